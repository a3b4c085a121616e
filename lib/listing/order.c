#include "listing/order.h"

#include <math.h>

#include "base/arithmetic.h"
#include "units/duration.h"

typedef struct {
	const Order *order;
	size_t row;
} SortItem;

Order order_by(Strings fields)
{
	Order order = {0};
	for (size_t i = 0; i < fields.n; i++) {
		bool downward = *fields.at[i] == '-';
		PUSH(order.keys, (SortKey){{.name = downward ? fields.at[i] + 1 : fields.at[i]}, downward});
	}
	return order;
}

void order_add(Order *order, const Record *record)
{
	Buf scratch = {0};
	for (size_t i = 0; i < order->keys.n; i++) {
		const Field *field = look_up(&order->keys.at[i].field, record);
		SortValue value = {field_number_or_nan(field), {NULL, 0}};
		/* Integers too long for a double keep their digits, to break ties. */
		if (!field_is_null(field) && !(fabs(value.number) < 0x1p53))
			value.text = arena_copy(&order->text, field_text(field, &scratch));
		if (isnan(value.number) && value.text.p && !duration_parse(value.text, &value.number))
			value.number = NAN;
		PUSH(order->values, value);
	}
	buf_release(&scratch);
}

typedef enum { SORTS_AS_NUMBER, SORTS_AS_TEXT, SORTS_AS_NULL } SortClass;

static SortClass class_of(const SortValue *value)
{
	if (!isnan(value->number))
		return SORTS_AS_NUMBER;
	return value->text.p ? SORTS_AS_TEXT : SORTS_AS_NULL;
}

static int compare_values(const SortValue *a, const SortValue *b, bool downward)
{
	if (class_of(a) != class_of(b))
		return class_of(a) < class_of(b) ? -1 : 1;
	int order = compare_doubles(a->number, b->number);
	if (!order)
		order = a->number < 0 ? str_compare(b->text, a->text) : str_compare(a->text, b->text);
	return downward ? -order : order;
}

static int compare_items(const void *left, const void *right)
{
	const SortItem *a = left, *b = right;
	const Order *order = a->order;
	for (size_t i = 0, n = order->keys.n; i < n; i++) {
		int result = compare_values(&order->values.at[a->row * n + i],
		                            &order->values.at[b->row * n + i], order->keys.at[i].downward);
		if (result)
			return result;
	}
	return compare_sizes(a->row, b->row);
}

void order_apply(const Order *order, void *items, size_t count, size_t size)
{
	if (!order->keys.n)
		return;
	SortItem *sorted = xcalloc(count, sizeof *sorted);
	char *before = xcopy(items, count, size);
	for (size_t i = 0; i < count; i++)
		sorted[i] = (SortItem){order, i};
	qsort(sorted, count, sizeof *sorted, compare_items);
	for (size_t i = 0; i < count; i++)
		memcpy((char *)items + i * size, before + sorted[i].row * size, size);
	free(before);
	free(sorted);
}

void order_release(Order *order)
{
	free(order->keys.at);
	free(order->values.at);
	arena_release(&order->text);
}

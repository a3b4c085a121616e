/* Sorting by fields: numbers by value, then text by bytes, and null last in either direction.
 * Stable. */
#include "base/arithmetic.h"
#include "io/path.h"
#include "listing/table.h"
#include "units/duration.h"

typedef struct {
	Lookup field;
	bool downward;
} SortKey;

typedef struct {
	double number; /* NAN unless it is one */
	Str text;
} SortValue;

typedef struct {
	VEC(SortKey) keys;
	VEC(SortValue) values; /* for each record, one for each key */
	Arena text;
	Buf scratch;
} Order;

static void add_values(Order *order, const Record *record)
{
	for (size_t i = 0; i < order->keys.n; i++) {
		const Field *field = look_up(&order->keys.at[i].field, record);
		SortValue value = {field_number_or_nan(field), {NULL, 0}};
		/* Integers too long for a double keep their digits, to break ties. */
		if (!field_is_null(field) && !(fabs(value.number) < 0x1p53))
			value.text = arena_copy(&order->text, field_text(field, &order->scratch));
		if (isnan(value.number) && value.text.p && !duration_parse(value.text, &value.number))
			value.number = NAN;
		PUSH(order->values, value);
	}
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

static int by_keys(const void *left, const void *right, void *context)
{
	const TableRow *a = left, *b = right;
	const Order *order = context;
	for (size_t i = 0, n = order->keys.n; i < n; i++) {
		int result =
		    compare_values(&order->values.at[a->number * n + i],
		                   &order->values.at[b->number * n + i], order->keys.at[i].downward);
		if (result)
			return result;
	}
	return compare_sizes(a->number, b->number);
}

static int by_group(const void *left, const void *right, void *order)
{
	const TableRow *a = left, *b = right;
	return a->group != b->group ? compare_sizes(a->group, b->group) : by_keys(a, b, order);
}

static const char *group_title(const TableOptions *options, const Record *record)
{
	if (options->group_by)
		return field_keep(record_get(record, options->group_by));
	return options->group_by_file ? keep(path_stem(record->place.file)) : "";
}

void table_arrange(Table *table, const TableOptions *options, size_t kept)
{
	KeySpec spec = {0};
	Map groups = {0};
	if (options->group_by)
		key_spec_add(&spec, options->group_by);
	feed_require_all(&table->feed, spec.parts);
	Order order = {0};
	for (size_t i = 0; i < options->sort.n; i++) {
		Str name = str(options->sort.at[i]);
		bool downward = str_take(&name, "-");
		feed_require(&table->feed, name.p);
		PUSH(order.keys, (SortKey){{.name = name.p}, downward});
	}
	TableRow *rows = xcalloc(table->rows, sizeof *rows);
	uint64_t offset = 0;
	for (size_t i = 0; table_next(table); i++, offset = table->next_offset) {
		const Record *record = &table->record;
		Str key = options->group_by_file ? str(record->place.file) : key_of(&spec, record);
		rows[i] = (TableRow){
		    {offset, (size_t)(table->next_offset - offset)}, map_intern(&groups, key), i};
		if (rows[i].group == table->groups.n)
			PUSH(table->groups, group_title(options, record));
		add_values(&order, record);
	}
	if (order.keys.n)
		qsort_r(rows, table->rows, sizeof *rows, by_keys, &order);
	if (table->groups.n > 1)
		qsort_r(rows, kept, sizeof *rows, by_group, &order);
	table->index = rows;
	table_rewind(table);
	key_spec_release(&spec);
	map_release(&groups);
	free(order.keys.at);
	free(order.values.at);
	arena_release(&order.text);
	buf_release(&order.scratch);
}

#include "listing/table.h"

#include "history/file.h"
#include "io/path.h"
#include "listing/order.h"

static void add_column(Table *table, Str name, Str title)
{
	PUSH(table->columns, (Column){keep(name), str(keep(title))});
}

static void choose_columns(Table *table, Strings choices)
{
	table->chosen_columns = choices.n > 0;
	for (size_t i = 0; i < choices.n; i++) {
		Str title = str(choices.at[i]), name = str_trim(str_cut(&title, '='));
		if (str_ends(name, "?") && !feed_saw(&table->feed, keep(name))) {
			name.n--;
			if (!feed_saw(&table->feed, keep(name)))
				continue;
		}
		feed_require(&table->feed, keep(name));
		add_column(table, name, title.n ? str_trim(title) : name);
	}
	for (size_t i = 0; !choices.n && i < table->feed.names.keys.n; i++)
		add_column(table, table->feed.names.keys.at[i], table->feed.names.keys.at[i]);
	table->cells = xcalloc(table->columns.n, sizeof(const Field *));
}

typedef struct {
	KeySpec spec;
	Map keys;
} Grouping;

static size_t group_of(Table *table, const TableOptions *options, Grouping *grouping,
                       const Record *record)
{
	const char *file = table->feed.reader.files.at[table->feed.reader.file];
	size_t group = map_intern(&grouping->keys,
	                          options->group_by_file ? str(file) : key_of(&grouping->spec, record));
	if (group < table->groups.n)
		return group;
	if (options->group_by)
		PUSH(table->groups, field_keep(record_get(record, options->group_by)));
	else
		PUSH(table->groups, options->group_by_file ? keep(path_stem(source_name(file))) : "");
	return group;
}

/* A counting sort, which keeps the order within each group. */
static void gather_groups(Table *table)
{
	size_t *next = xcalloc(table->groups.n + 1, sizeof *next);
	TableRow *rows = xcopy(table->index.at, table->rows, sizeof *rows);
	for (size_t i = 0; i < table->rows; i++)
		next[rows[i].group + 1]++;
	for (size_t group = 0; group < table->groups.n; group++)
		next[group + 1] += next[group];
	for (size_t i = 0; i < table->rows; i++)
		table->index.at[next[rows[i].group]++] = rows[i];
	free(rows);
	free(next);
}

static Place place_after(const TableJump *jump, size_t number)
{
	return (Place){jump->place.file, jump->place.line + (number - jump->number)};
}

static void note_place(Table *table, size_t number, Place place)
{
	Place next = table->jumps.n ? place_after(&LAST(table->jumps), number) : (Place){0};
	if (!table->jumps.n || next.file != place.file || next.line != place.line)
		PUSH(table->jumps, (TableJump){number, place});
}

static Place place_of(const Table *table, size_t number)
{
	size_t low = 0, high = table->jumps.n;
	while (high - low > 1) {
		size_t middle = low + (high - low) / 2;
		if (table->jumps.at[middle].number > number)
			high = middle;
		else
			low = middle;
	}
	return place_after(&table->jumps.at[low], number);
}

void table_load(Table *table, const TableOptions *options, Operands files)
{
	*table = (Table){.indexed = options->sort.n || options->group_by || options->group_by_file};
	Grouping grouping = {0};
	Order order = order_by(options->sort);
	if (options->group_by)
		key_spec_add(&grouping.spec, options->group_by);
	HeldHistories held = histories_hold(files.at, files.n);
	feed_open(&table->feed, files, options->partial);
	size_t number = 0;
	for (const Record *record; (record = feed_next(&table->feed)); number++) {
		note_place(table, number, record->place);
		if (options->watch)
			options->watch(record);
		SpoolEntry entry = spool_add(&table->spool, record->text);
		if (table->indexed) {
			PUSH(table->index,
			     (TableRow){entry, group_of(table, options, &grouping, record), number});
			order_add(&order, record);
		}
	}
	histories_release(&held);
	if (!table->groups.n)
		PUSH(table->groups, "");
	feed_require_all(&table->feed, grouping.spec.parts);
	for (size_t i = 0; i < order.keys.n; i++)
		feed_require(&table->feed, order.keys.at[i].field.name);
	choose_columns(table, options->columns);

	size_t count = table->feed.count;
	table->rows = option_given("limit") && options->limit < count ? options->limit : count;
	table->rows_cut = count - table->rows;
	if (table->rows_cut)
		inform("--limit leaves out %zu of %zu rows", table->rows_cut, count);
	order_apply(&order, table->index.at, table->index.n, sizeof *table->index.at);
	if (table->indexed)
		gather_groups(table);
	order_release(&order);
	key_spec_release(&grouping.spec);
	map_release(&grouping.keys);
}

static void place_cells(Table *table)
{
	const Record *record = &table->record;
	table->cells_shape = record->shape;
	for (size_t i = 0; i < table->columns.n; i++)
		table->cells[i] =
		    table->chosen_columns ? record_get(record, table->columns.at[i].name) : NULL;
	for (size_t i = 0; !table->chosen_columns && i < record->fields.n; i++)
		table->cells[map_find(&table->feed.names, record->fields.at[i].name)] =
		    &record->fields.at[i];
}

bool table_next(Table *table)
{
	if (table->next_row == table->rows)
		return false;
	const TableRow *row = table->indexed ? &table->index.at[table->next_row] : NULL;
	table->group = row ? row->group : 0;
	table->record.place = place_of(table, row ? row->number : table->next_row);
	table->next_row++;
	record_rescan(&table->record, row ? spool_read(&table->spool, row->entry)
	                                  : spool_read_next(&table->spool, &table->next_offset));
	if (table->record.shape != table->cells_shape)
		place_cells(table);
	return true;
}

void table_rewind(Table *table)
{
	table->next_row = 0;
	table->next_offset = 0;
}

const Record *table_record(Table *table, size_t row)
{
	if (table->indexed && table->next_row != row + 1)
		table->next_row = row;
	else if (table->next_row > row + 1)
		table_rewind(table);
	while (table->next_row <= row && table_next(table))
		;
	return &table->record;
}

size_t table_group_end(const Table *table, size_t group, size_t first)
{
	size_t end = table->indexed ? first : table->rows;
	while (end < table->rows && table->index.at[end].group == group)
		end++;
	return end;
}

void table_release(Table *table)
{
	free(table->columns.at);
	free(table->groups.at);
	free(table->cells);
	free(table->index.at);
	free(table->jumps.at);
	feed_close(&table->feed);
	record_release(&table->record);
	spool_release(&table->spool);
}

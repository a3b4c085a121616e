#include "listing/table.h"

#include "history/file.h"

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
	bool is_arranged = options->sort.n || options->group_by || options->group_by_file;
	*table = (Table){.is_shaped = is_arranged || options->columns.n || option_given("limit")};
	Gate gate = {0};
	HeldHistories held = histories_hold(files.at, files.n);
	feed_open(&table->feed, files, options->partial);
	for (const Record *record; (record = feed_next(&table->feed)); table->rows++) {
		note_place(table, table->rows, record->place);
		if (options->exit_status)
			gate_add_record(&gate, record);
		spool_add(&table->spool, record->text);
	}
	histories_release(&held);
	choose_columns(table, options->columns);
	size_t kept =
	    option_given("limit") && options->limit < table->rows ? options->limit : table->rows;
	if (is_arranged)
		table_arrange(table, options, kept);
	if (!table->groups.n)
		PUSH(table->groups, "");
	if (kept < table->rows)
		inform("--limit leaves out %zu of %zu rows", table->rows - kept, table->rows);
	table->rows = kept;
	if (options->exit_status)
		table->exit_status = gate_exit_status(&gate, &table->feed);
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
	const TableRow *row = table->index ? &table->index[table->next_row] : NULL;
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
	if (table->index && table->next_row != row + 1)
		table->next_row = row;
	else if (table->next_row > row + 1)
		table_rewind(table);
	while (table->next_row <= row && table_next(table))
		;
	return &table->record;
}

size_t table_group_end(const Table *table, size_t group, size_t first)
{
	size_t end = table->index ? first : table->rows;
	while (end < table->rows && table->index[end].group == group)
		end++;
	return end;
}

void table_release(Table *table)
{
	free(table->columns.at);
	free(table->groups.at);
	free(table->cells);
	free(table->index);
	free(table->jumps.at);
	feed_close(&table->feed);
	record_release(&table->record);
	spool_release(&table->spool);
}

/* Such a record kept every column of its row, so the row can be read again. */
#include "migrate_table.h"

#include "arms.h"
#include "migrate.h"
#include "records/role.h"
#include "schema/identity.h"
#include "scorecard/scorecard.h"
#include "table.h"

/* These were no columns, and stay as they are. */
static const Words added_fields =
    WORDS("section", "arm", "source", "line", "logged", "reason", "devname", "archname");

/* A record with any of these was read by more than its fields' names, which is all that is left. */
static bool is_row(const Record *record)
{
	for (Words field = WORDS("verbatim", "directions", "cautions", "key_fields", "study"); *field;
	     field++)
		if (record_get(record, *field))
			return false;
	return record_get(record, "source") && !is_scorecard_row(record) && !is_imported_result(record);
}

static bool starts_with_field(const Record *record, Str text)
{
	return str_find(text, "=") && record_find(record, str_cut(&text, '='));
}

/* Whether an earlier release made it of other fields, or of the order of the rows. */
static bool was_made(const Record *record, const Field *field, const Map *in_case)
{
	Str text = field_bare(field);
	if (str_is(field->name, "run"))
		return record_get(record, "line") && field->type == VALUE_NUMBER;
	if (str_is(field->name, "case"))
		return starts_with_field(record, text) || str_starts(text, "occurrence=");
	if (!str_is(field->name, "name") || field != record->fields.at)
		return false;
	for (const Field *other = field + 1; other < field + record->fields.n; other++)
		if (str_eq(field_bare(other), text) && !reserved_role(other->name) &&
		    map_find(in_case, other->name) == NOT_FOUND && !metric_is_known(other->name))
			return true;
	return starts_with_field(record, text);
}

static OldTable *table_for(OldTables *old, GridRow header)
{
	Buf key = {0};
	for (size_t i = 0; i < header.n; i++)
		buf_printf(&key, "%.*s\n", STR_ARG(header.cells[i]));
	size_t number = map_intern(&old->headers, buf_str(&key));
	buf_release(&key);
	if (number == old->tables.n)
		PUSH(old->tables, (OldTable){.grid = {old->document.file, GRID_JSON, .header = header}});
	PUSH(old->table_of_record, number);
	return &old->tables.at[number];
}

void old_tables_add(OldTables *old, const Record *record)
{
	if (!is_row(record)) {
		PUSH(old->table_of_record, NOT_FOUND);
		return;
	}
	Map in_case = {0};
	add_parameters_in(&in_case, record, "case");
	VEC(const Field *) columns = {0};
	for (const Field *field = record->fields.at; field < END(record->fields); field++)
		if (!is_one_of(field->name, added_fields) && !was_made(record, field, &in_case))
			PUSH(columns, field);
	size_t line = record->place.line;
	for (size_t i = 0; i < columns.n; i++)
		document_add_cell(&old->document, columns.at[i]->name, line);
	OldTable *table = table_for(old, document_end_row(&old->document, line));
	Buf scratch = {0};
	for (size_t i = 0; i < columns.n; i++)
		document_add_cell(&old->document, field_text(columns.at[i], &scratch), line);
	PUSH(table->grid.rows, document_end_row(&old->document, line));
	for (size_t i = 0; i < in_case.keys.n; i++)
		map_intern(&table->in_case, in_case.keys.at[i]);
	buf_release(&scratch);
	map_release(&in_case);
	free(columns.at);
}

/* Rows that were apart must not become samples of one test unnoticed. */
static void open_table(OldTable *table)
{
	table->schema = tables_schema(&table_reader, schema_guess(&table->grid, -1), &(TableJob){0});
	for (size_t i = 0; i < table->schema.columns.n; i++) {
		Column *column = &table->schema.columns.at[i];
		column->may_be_key &= map_find(&table->in_case, str(column->own)) != NOT_FOUND;
	}
	settle_doubtful_keys(&table->schema);
}

/* The row's identity of today as a record, with what only the old record knows. */
static void make_identity(OldTable *table, const Record *old, Buf *text)
{
	const Schema *schema = &table->schema;
	const GridRow *row = &table->grid.rows.at[table->next_row++];
	Buf case_text = {0};
	buf_char(text, '{');
	put_row_name(text, schema, row);
	for (const Column *column = schema->columns.at; column < END(schema->columns); column++) {
		bool is_own_field = column->role == COLUMN_KEY && !column->part;
		if (!is_own_field && column->role != COLUMN_REPEAT)
			continue;
		put_name(text, str(column->field));
		buf_add(text, field_json(record_find(old, column->header)));
	}
	put_field(text, record_get(old, "section"));
	put_field(text, record_get(old, "arm"));
	add_row_case(&case_text, schema, row);
	Str old_case = field_bare(record_get(old, "case"));
	const char *occurrence = str_find(old_case, "occurrence=");
	if (occurrence) {
		Str rest = str_between(occurrence, str_end(old_case));
		buf_separate(&case_text, " ");
		buf_add(&case_text, str_cut(&rest, ' '));
	}
	if (case_text.n)
		put_text(text, "case", buf_str(&case_text));
	put_if_any(text, "key_fields", schema->key_fields);
	if (schema->is_corrected)
		put_json(text, "verbatim", STR("[]"));
	buf_char(text, '}');
	buf_release(&case_text);
}

static bool have_one_identity(const Record *a, const Record *b)
{
	Buf first = {0};
	buf_add(&first, identity_key(a));
	bool is_same = str_eq(buf_str(&first), identity_key(b));
	buf_release(&first);
	return is_same;
}

bool old_tables_migrate_next(OldTables *old, Builder *builder)
{
	size_t number = old->table_of_record.at[old->next_record++];
	if (number == NOT_FOUND)
		return false;
	OldTable *table = &old->tables.at[number];
	if (!table->next_row)
		open_table(table);
	const Record *record = &builder->record;
	Buf text = {0};
	Record today = {0};
	make_identity(table, record, &text);
	record_rescan(&today, buf_str(&text).p);
	bool has_changed = !have_one_identity(record, &today);
	if (has_changed) {
		Builder merged = {0};
		builder_set_fields(&merged, &today);
		for (const Field *field = record->fields.at; field < END(record->fields); field++)
			if (!is_identity_field(field->name))
				builder_set_json(&merged, field->name, field->json);
		builder_release(builder);
		*builder = merged;
	}
	record_release(&today);
	buf_release(&text);
	return has_changed;
}

void old_tables_release(OldTables *old)
{
	for (OldTable *table = old->tables.at; table < END(old->tables); table++) {
		map_release(&table->in_case);
		free(table->schema.columns.at);
		free(table->grid.rows.at);
	}
	free(old->tables.at);
	free(old->table_of_record.at);
	map_release(&old->headers);
	document_release(&old->document);
}

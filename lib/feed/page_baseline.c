#include "feed/page_baseline.h"

#include "records/key.h"
#include "records/write.h"

static const Words remade_fields = WORDS("name", "case", "run");

/* A row of the candidate that the baseline does not have. */
typedef struct {
	Str name, identity; /* as JSON; the second has all of remade_fields */
	size_t next;        /* with the same cells; NOT_FOUND for the last */
} LoneRow;

typedef struct {
	size_t first, last;
} RowQueue;

/* The lone rows whose identity was made from one set of columns. */
typedef struct {
	KeySpec cells;
	Map keys;
	VEC(RowQueue) queues; /* for each key */
} RowIndex;

typedef struct {
	VEC(LoneRow) rows;
	Map column_sets;
	VEC(RowIndex) indexes; /* for each set */
	Arena text;
} LoneRows;

/* Adds each FIELD of "FIELD=value FIELD=value", and a space. */
static void add_named_columns(Buf *columns, const Record *row, const char *field)
{
	for (Str rest = field_bare(record_get(row, field)); rest.n;) {
		Str word = str_cut(&rest, ' '), column = str_cut(&word, '=');
		if (word.n && record_find(row, column))
			buf_printf(columns, "%.*s ", STR_ARG(column));
	}
}

/* The fields that the row's name and case were made from, with a space after each. */
static void find_columns(Buf *columns, const Record *row)
{
	const Field *name = record_get(row, "name");
	add_named_columns(columns, row, "name");
	for (size_t i = 0; name && !columns->n && i < row->fields.n; i++)
		if (&row->fields.at[i] != name && str_eq(field_bare(&row->fields.at[i]), field_bare(name)))
			buf_printf(columns, "%.*s ", STR_ARG(row->fields.at[i].name));
	if (!columns->n)
		buf_puts(columns, "name ");
	add_named_columns(columns, row, "case");
}

static void index_row(LoneRows *lone, const Record *row)
{
	enum { MAX_COLUMNS_IN_KEY = 40 };
	Buf text = {0};
	find_columns(&text, row);
	if (map_add(&lone->column_sets, buf_str(&text))) {
		PUSH(lone->indexes, (RowIndex){0});
		KeySpec *cells = &LAST(lone->indexes).cells;
		key_spec_identity(cells, remade_fields);
		for (Str rest = buf_str(&text); rest.n && cells->parts.n < MAX_COLUMNS_IN_KEY;)
			key_spec_add(cells, keep(str_cut(&rest, ' ')));
	}
	RowIndex *index = &lone->indexes.at[map_find(&lone->column_sets, buf_str(&text))];
	size_t number = lone->rows.n, key = map_intern(&index->keys, key_of(&index->cells, row));
	if (key == index->queues.n)
		PUSH(index->queues, (RowQueue){number, number});
	else
		index->queues.at[key].last = lone->rows.at[index->queues.at[key].last].next = number;
	text.n = 0;
	for (Words field = remade_fields; *field; field++)
		put_field(&text, record_get(row, *field));
	/* A row with a case differs from the baseline's even where its name does not. */
	Str name = record_get(row, "case") ? STR("") : field_json(record_get(row, "name"));
	PUSH(lone->rows, (LoneRow){arena_copy(&lone->text, name),
	                           arena_copy(&lone->text, buf_str(&text)), NOT_FOUND});
	buf_release(&text);
}

/* NULL if there is none, or if the two rows differ in `run` alone: then a row has come or gone. */
static const LoneRow *take_twin(LoneRows *lone, const Record *row)
{
	for (size_t i = 0; i < lone->indexes.n; i++) {
		RowIndex *index = &lone->indexes.at[i];
		size_t key = map_find(&index->keys, key_of(&index->cells, row));
		if (key == NOT_FOUND || index->queues.at[key].first == NOT_FOUND)
			continue;
		const LoneRow *twin = &lone->rows.at[index->queues.at[key].first];
		if (str_eq(twin->name, field_json(record_get(row, "name"))))
			continue;
		index->queues.at[key].first = twin->next;
		return twin;
	}
	return NULL;
}

static void release_lone_rows(LoneRows *lone)
{
	for (size_t i = 0; i < lone->indexes.n; i++) {
		key_spec_release(&lone->indexes.at[i].cells);
		map_release(&lone->indexes.at[i].keys);
		free(lone->indexes.at[i].queues.at);
	}
	free(lone->indexes.at);
	free(lone->rows.at);
	map_release(&lone->column_sets);
	arena_release(&lone->text);
}

static Map identities_of(Backlog records, KeySpec *identity)
{
	Map found = {0};
	Record row = {0};
	while (backlog_pop(&records, &row))
		map_intern(&found, key_of(identity, &row));
	record_release(&row);
	return found;
}

void update_page_baseline(Feed *baseline, const Feed *candidate)
{
	if (!feed_saw(baseline, "line") || !feed_saw(candidate, "line") || feed_saw(baseline, "case"))
		return;
	KeySpec identity = {0};
	key_spec_identity(&identity, NULL);
	Map before = identities_of(baseline->ahead, &identity);
	Map after = identities_of(candidate->ahead, &identity);
	LoneRows lone = {0};
	Record row = {0};
	for (Backlog rows = candidate->ahead; backlog_pop(&rows, &row);)
		if (map_find(&before, key_of(&identity, &row)) == NOT_FOUND)
			index_row(&lone, &row);
	Backlog updated = {0};
	Buf text = {0};
	while (backlog_pop(&baseline->ahead, &row)) {
		bool is_lone = map_find(&after, key_of(&identity, &row)) == NOT_FOUND;
		const LoneRow *twin = is_lone ? take_twin(&lone, &row) : NULL;
		text.n = 0;
		buf_char(&text, '{');
		put_fields_except(&text, &row, twin ? remade_fields : NULL);
		put_members(&text, twin ? twin->identity : STR(""));
		buf_char(&text, '}');
		backlog_push(&updated, buf_str(&text), row.place);
	}
	feed_replace_ahead(baseline, updated);
	buf_release(&text);
	record_release(&row);
	release_lone_rows(&lone);
	map_release(&before);
	map_release(&after);
	key_spec_release(&identity);
}

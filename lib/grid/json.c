/*
 * An array's items are rows, and so are the members of an object that has only objects or lists of
 * them; their keys fill a column. Any other object is a row whose nested names join with "_". The
 * rows inside it inherit its values, and its arrays of numbers are samples.
 */
#include "grid/json.h"

#include "base/arithmetic.h"
#include "base/map.h"
#include "base/number.h"
#include "ndjson/scan.h"

/* Rows with names of their own make a table as wide as it is long. */
enum { MAX_JSON_CELLS = 50000000 };

/* A member of this name holds the rows, and says nothing about them. */
static const Words list_names = WORDS("results", "benchmarks", "benches", "data", "rows", "records",
                                      "tests", "runs", "measurements", "entries", "cases", "items");

typedef struct {
	size_t column;
	Str text;
	const json_t *samples; /* NULL unless the value is an array */
} Value;

typedef struct {
	Str name;
	const json_t *json;
} Member;

typedef VEC(Member) Members;

typedef struct {
	Document *document;
	Map columns;
	VEC(Value) values; /* of the objects that are open, outermost first */
	GridRows rows;
	size_t line, cells, keys;
	size_t shared; /* columns that the outermost object fills */
} JsonReader;

static bool is_container(const json_t *json)
{
	return json_is_object(json) || json_is_array(json);
}

/* Whether it is an array of containers, or an object with nothing but objects and such arrays. */
static bool holds_rows(const json_t *json)
{
	if (json_is_array(json))
		return is_container(json_array_get(json, 0));
	const char *key;
	json_t *value;
	json_object_foreach((json_t *)json, key, value)
	{
		if (!json_is_object(value) && !(json_is_array(value) && holds_rows(value)))
			return false;
	}
	return json_object_size(json) > 0;
}

static Str text_of(JsonReader *reader, const json_t *json)
{
	static Buf text;
	text.n = 0;
	if (json_is_integer(json))
		buf_printf(&text, "%" JSON_INTEGER_FORMAT, json_integer_value(json));
	else if (json_is_real(json))
		number_format(&text, json_real_value(json));
	else if (json_is_boolean(json))
		buf_puts(&text, json_is_true(json) ? "true" : "false");
	else
		buf_add(&text, str_trim(str(json_string_value(json))));
	return arena_copy(&reader->document->text, buf_str(&text));
}

static size_t column_named(JsonReader *reader, Str name)
{
	size_t column = map_intern(&reader->columns, name);
	if (column == MAX_FIELDS)
		die_at((Place){reader->document->file, reader->line}, "more columns than the limit of %d",
		       MAX_FIELDS);
	return column;
}

static Str joined(JsonReader *reader, Str outer, Str inner)
{
	static Buf name;
	if (!outer.n)
		return inner;
	name.n = 0;
	buf_printf(&name, "%.*s_%.*s", STR_ARG(outer), STR_ARG(inner));
	return arena_copy(&reader->document->text, buf_str(&name));
}

/* A name that one of the first `inherited` values has gets "inner_" before it. */
static void add_value(JsonReader *reader, Str name, Value value, size_t inherited)
{
	value.column = column_named(reader, name);
	for (size_t i = 0; i < inherited; i++)
		if (reader->values.at[i].column == value.column)
			value.column = column_named(reader, name = joined(reader, STR("inner"), name));
	PUSH(reader->values, value);
}

/* The items as one cell, as for a command's arguments. */
static Str list_text(JsonReader *reader, const json_t *array)
{
	Buf text = {0};
	for (size_t i = 0; i < json_array_size(array); i++) {
		buf_separate(&text, json_is_string(json_array_get(array, i)) ? " " : ", ");
		buf_add(&text, text_of(reader, json_array_get(array, i)));
	}
	Str copy = arena_copy(&reader->document->text, buf_str(&text));
	buf_release(&text);
	return copy;
}

/* As a data frame is saved by columns. */
static bool has_only_arrays(const json_t *object)
{
	const char *key;
	json_t *value;
	json_object_foreach((json_t *)object, key, value)
	{
		if (!json_is_array(value))
			return false;
	}
	return true;
}

/* Adds an object's values, and leaves the members that hold rows in `lists`. */
static void add_members(JsonReader *reader, const json_t *object, Str prefix, size_t inherited,
                        Members *lists)
{
	bool is_frame = has_only_arrays(object);
	const char *key;
	json_t *json;
	json_object_foreach((json_t *)object, key, json)
	{
		Str name = joined(reader, prefix, str(key));
		if (holds_rows(json))
			PUSH(*lists, (Member){name, json});
		else if (json_is_object(json))
			add_members(reader, json, name, inherited, lists);
		else if (!json_is_array(json))
			add_value(reader, name, (Value){.text = text_of(reader, json)}, inherited);
		else if (json_is_string(json_array_get(json, 0)) && !is_frame)
			add_value(reader, name, (Value){.text = list_text(reader, json)}, inherited);
		else
			add_value(reader, name, (Value){.samples = json}, inherited);
	}
}

static void add_row(JsonReader *reader, size_t sample)
{
	Cells *row = &reader->document->row;
	if ((reader->cells += reader->columns.keys.n) > MAX_JSON_CELLS)
		die_at((Place){reader->document->file, reader->line},
		       "as a table it has more cells than the limit of %d; pick the results with jq",
		       MAX_JSON_CELLS);
	while (row->n < reader->columns.keys.n)
		PUSH(*row, STR(""));
	for (const Value *value = reader->values.at; value < END(reader->values); value++)
		row->at[value->column] =
		    value->samples ? text_of(reader, json_array_get(value->samples, sample)) : value->text;
	PUSH(reader->rows, document_end_row(reader->document, reader->line));
}

static void add_samples(JsonReader *reader)
{
	size_t count = 1;
	for (size_t i = 0; i < reader->values.n; i++)
		count = size_max(count, json_array_size(reader->values.at[i].samples));
	for (size_t sample = 0; sample < count && reader->values.n; sample++)
		add_row(reader, sample);
}

static void add_rows(JsonReader *reader, const json_t *json, bool is_item);

static void add_keyed_rows(JsonReader *reader, Str key, const json_t *json)
{
	size_t before = reader->values.n;
	Buf name = {0};
	buf_puts(&name, "key");
	if (++reader->keys > 1)
		buf_printf(&name, "_%zu", reader->keys);
	Value value = {.text = arena_copy(&reader->document->text, key)};
	add_value(reader, buf_str(&name), value, before);
	buf_release(&name);
	add_rows(reader, json, false);
	reader->keys--;
	reader->values.n = before;
}

static bool has_list(const json_t *object)
{
	for (Words name = list_names; *name; name++)
		if (holds_rows(json_object_get(object, *name)))
			return true;
	return false;
}

static void add_object(JsonReader *reader, const json_t *object, bool is_item)
{
	size_t inherited = reader->values.n;
	bool is_outermost = !reader->columns.keys.n && !is_item;
	Members lists = {0};
	add_members(reader, object, STR(""), inherited, &lists);
	if (is_outermost && lists.n)
		reader->shared = reader->columns.keys.n;
	/* An array beside rows describes them, and holds no samples of theirs. */
	for (size_t i = inherited; i < reader->values.n && lists.n; i++) {
		Value *value = &reader->values.at[i];
		if (value->samples)
			*value = (Value){value->column, .text = list_text(reader, value->samples)};
	}
	for (size_t i = 0; i < lists.n; i++) {
		if (is_one_of(lists.at[i].name, list_names))
			add_rows(reader, lists.at[i].json, false);
		else
			add_keyed_rows(reader, lists.at[i].name, lists.at[i].json);
	}
	if (!lists.n)
		add_samples(reader);
	reader->values.n = inherited;
	free(lists.at);
}

/* An array of values that is an item of another is a row with no names. */
static void add_array_row(JsonReader *reader, const json_t *array)
{
	size_t inherited = reader->values.n;
	Buf name = {0};
	for (size_t i = 0; i < json_array_size(array); i++) {
		name.n = 0;
		buf_printf(&name, "column_%zu", i + 1);
		Value value = {.text = text_of(reader, json_array_get(array, i))};
		add_value(reader, buf_str(&name), value, inherited);
	}
	add_samples(reader);
	reader->values.n = inherited;
	buf_release(&name);
}

static void add_rows(JsonReader *reader, const json_t *json, bool is_item)
{
	const char *key;
	json_t *member;
	if (json_is_array(json) && holds_rows(json)) {
		for (size_t i = 0; i < json_array_size(json); i++)
			add_rows(reader, json_array_get(json, i), true);
	} else if (json_is_array(json)) {
		add_array_row(reader, json);
	} else if (holds_rows(json) && !is_item && !has_list(json)) {
		json_object_foreach((json_t *)json, key, member)
		{
			add_keyed_rows(reader, str(key), member);
		}
	} else {
		add_object(reader, json, is_item);
	}
}

/* Puts the shared columns last, where they take no part in naming a row. */
static GridRow rotated(JsonReader *reader, const GridRow *row)
{
	size_t width = reader->columns.keys.n;
	for (size_t i = 0; i < width; i++)
		PUSH(reader->document->row, grid_cell(row, (i + reader->shared) % width));
	return document_end_row(reader->document, row->line);
}

void read_json(Document *document, const json_t *json, Sizes lines)
{
	JsonReader reader = {.document = document};
	for (size_t i = 0; i < lines.n; i++) {
		reader.line = lines.at[i];
		add_rows(&reader, json_array_get(json, i), true);
	}
	if (!lines.n)
		add_rows(&reader, json, false);
	bool has_name = map_find(&reader.columns, STR("name")) != NOT_FOUND;
	for (size_t i = 0; i < reader.columns.keys.n; i++) {
		Str name = reader.columns.keys.at[i];
		bool names_rows = str_is(name, "key") && i == reader.shared && !has_name;
		document_add_cell(document, names_rows ? STR("name") : name, 0);
	}
	Grid grid = {.kind = GRID_JSON, .header = document_end_row(document, 0), .rows = reader.rows};
	if ((grid.shared = reader.shared)) {
		grid.header = rotated(&reader, &grid.header);
		for (size_t i = 0; i < grid.rows.n; i++)
			grid.rows.at[i] = rotated(&reader, &grid.rows.at[i]);
	}
	document_add_grid(document, grid);
	map_release(&reader.columns);
	free(reader.values.at);
}

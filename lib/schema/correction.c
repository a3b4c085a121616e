#include "schema/correction.h"

#include <fnmatch.h>

#include "base/snake_case.h"
#include "records/directions.h"
#include "records/role.h"
#include "schema/column.h"

#define ROLE_WORDS "key, repeat, lower, higher, equal, spread, status, context, ignore or unknown"

static const char *const role_words[] = {
    [COLUMN_UNKNOWN] = "unknown", [COLUMN_SPREAD] = "spread", [COLUMN_KEY] = "key",
    [COLUMN_REPEAT] = "repeat",   [COLUMN_STATUS] = "status", [COLUMN_CONTEXT] = "context",
    [COLUMN_IGNORE] = "ignore"};

const char *role_word(const Column *column)
{
	return column->role == COLUMN_METRIC ? better_word(column->better) : role_words[column->role];
}

/* "key" or "lower:ms". */
static bool parse_role(Correction *correction, Str text)
{
	Str word = str_trim(str_cut(&text, ':'));
	if (str_trim(text).n)
		correction->unit = keep(str_trim(text));
	correction->has_role = true;
	correction->role = COLUMN_METRIC;
	if ((correction->better = better_parse(word)))
		return true;
	for (ColumnRole role = 0; role < COUNT(role_words); role++) {
		if (role_words[role] && str_eq_nocase(word, str(role_words[role]))) {
			correction->role = role;
			return true;
		}
	}
	return false;
}

static void add(Corrections *corrections, Correction correction)
{
	Unit unit;
	if (correction.unit && strcmp(correction.unit, UNIT_OF_ROW) != 0 &&
	    !unit_parse(&unit, str(correction.unit)))
		die("%s: '%s' is not a known unit; write one such as ms, MB or ops/s, or none",
		    correction.origin, correction.unit);
	PUSH(corrections->list, correction);
}

static void load_column(Corrections *corrections, const Node *row)
{
	static const Option table = {.name = "table", .type = OPT_POSITIVE};
	node_expect(row, NODE_MAPPING, "a column");
	node_allow_keys(row, WORDS("header", "table", "field", "role", "unit", "why"));
	Correction correction = {.field = node_text(row, "field"), .unit = node_text(row, "unit")};
	const char *role = node_text(row, "role");
	if (role && !parse_role(&correction, str(role)))
		die_at(row->place, "a role is " ROLE_WORDS ", got '%s'", role);
	if (correction.field && !*correction.field)
		die_at(row->place, "the field is empty; name one, or drop the key");
	if (node_get(row, "table"))
		node_parse_option(node_get(row, "table"), &table, &correction.table);
	Strings headers = node_texts(node_get(row, "header"), "header");
	if (!headers.n)
		die_at(row->place, "the column has no \"header\"");
	for (size_t i = 0; i < headers.n; i++) {
		correction.pattern = headers.at[i];
		correction.origin = keepf("%s:%zu: '%s'", row->place.file, row->place.line, headers.at[i]);
		add(corrections, correction);
	}
	free(headers.at);
}

void corrections_load(Corrections *corrections, const Node *root)
{
	node_expect(root, NODE_MAPPING, "a schema, as --show-schema prints it,");
	node_allow_keys(root, WORDS("when", "columns"));
	if (node_get(root, "when"))
		corrections->when = node_require(root, "when", NODE_LIST);
	const Node *columns = node_require(root, "columns", NODE_LIST);
	for (size_t i = 0; i < columns->count; i++)
		load_column(corrections, columns->items[i].value);
}

Corrections *shipped_schema(Corrections *corrections, const char *yaml)
{
	if (!corrections->list.n)
		corrections_load(corrections, yaml_load_text("a shipped schema", str(yaml)));
	return corrections;
}

void corrections_add_role(Corrections *corrections, const char *argument)
{
	const char *equals = strrchr(argument, '=');
	Correction correction = {.origin = keepf("--column '%s'", argument)};
	if (!equals || !parse_role(&correction, str(equals + 1)))
		usage_error("--column takes PATTERN=ROLE, where ROLE is " ROLE_WORDS "; got '%s'",
		            argument);
	correction.pattern = keep(str_trim(str_between(argument, equals)));
	add(corrections, correction);
}

void corrections_add_field(Corrections *corrections, const char *argument)
{
	const char *equals = strrchr(argument, '=');
	if (!equals || !equals[1])
		usage_error("--map takes HEADER=FIELD, got '%s'", argument);
	Buf header = {0};
	snake_case(&header, without_footnotes(str_between(argument, equals)));
	Correction correction = {buf_keep(&header), .field = equals + 1,
	                         .origin = keepf("--map '%s'", argument)};
	for (size_t i = 0; i < corrections->list.n; i++) {
		const Correction *other = &corrections->list.at[i];
		if (!other->has_role && other->field && strcmp(other->pattern, correction.pattern) == 0 &&
		    strcmp(other->field, correction.field) != 0)
			die("%s: that header is mapped to \"%s\" too; drop one", correction.origin,
			    other->field);
	}
	add(corrections, correction);
}

static bool matches(const char *pattern, Str header)
{
	static Buf text;
	text.n = 0;
	buf_add(&text, without_footnotes(header));
	return fnmatch(pattern, buf_str(&text).p, FNM_CASEFOLD) == 0;
}

static bool grid_has_header(const Grid *grid, const char *pattern)
{
	for (size_t i = 0; i < grid->header.n; i++)
		if (matches(pattern, grid->header.cells[i]))
			return true;
	return false;
}

static bool grid_has_any_header(const Grid *grid, const Node *patterns)
{
	Strings texts = node_texts(patterns, "a header");
	bool found = false;
	for (size_t i = 0; i < texts.n && !found; i++)
		found = grid_has_header(grid, texts.at[i]);
	free(texts.at);
	return found;
}

bool corrections_are_for(const Corrections *corrections, const Grid *grid)
{
	for (size_t i = 0; corrections->when && i < corrections->when->count; i++) {
		const Node *headers = node_expect(corrections->when->items[i].value, NODE_LIST, "a layout");
		size_t found = 0;
		while (found < headers->count && grid_has_any_header(grid, headers->items[found].value))
			found++;
		if (found == headers->count)
			return true;
	}
	return !corrections->when;
}

bool corrections_find_metric(const Corrections *corrections, const Grid *grid)
{
	for (size_t i = 0; i < corrections->list.n; i++)
		if (corrections->list.at[i].better &&
		    grid_has_header(grid, corrections->list.at[i].pattern))
			return true;
	return false;
}

/* A field that comes with no role brings its own. */
static void take_role_of_field(Column *column, const char *field)
{
	column->better = metric_better(str(field));
	column->role = column->better ? COLUMN_METRIC : COLUMN_UNKNOWN;
	if (is_identity_field(str(field)))
		column->role = COLUMN_KEY;
	else if (reserved_role(str(field)))
		column->role = strcmp(field, "status") == 0 ? COLUMN_STATUS : COLUMN_CONTEXT;
}

/* What only repeats the guess changes nothing, so a schema that was printed can be fed back. */
static bool correct(Column *column, const Correction *correction)
{
	bool is_new_role = correction->has_role &&
	                   (correction->role != column->role || correction->better != column->better);
	bool is_new_unit = correction->unit && !str_is(str(column->unit), correction->unit);
	bool is_new_field = correction->field && strcmp(correction->field, column->field) != 0;
	column->may_be_key &= !correction->has_role;
	if (!is_new_role && !is_new_unit && !is_new_field)
		return false;
	const char *unit = is_new_unit ? correction->unit : NULL;
	if (is_new_role)
		column_set_role(column, correction->role, correction->better, unit);
	else if (is_new_unit)
		column_set_role(column, column->role, column->better, unit);
	if (is_new_field && !correction->has_role)
		take_role_of_field(column, correction->field);
	if (is_new_field)
		column->field = correction->field;
	column->why = "was given";
	column->caution = NULL;
	column->yields_to_row = false;
	return true;
}

static bool is_named(const Column *column, const char *name)
{
	return str_is(column->header, name) || strcmp(column->own, name) == 0;
}

/* One that names this table stands in for those of its header that name none. */
static bool is_for_table(const Corrections *corrections, const Correction *correction, size_t table)
{
	for (const Correction *later = correction; !correction->table && later < END(corrections->list);
	     later++)
		if (later->table == table && strcmp(later->pattern, correction->pattern) == 0)
			return false;
	return !correction->table || correction->table == table;
}

/* "*=lower" is for the results, and would be of no use if it took the rows' names too. */
static bool matches_column(const char *pattern, const Column *column)
{
	if (strcmp(pattern, "*") == 0)
		return holds_results(column) && column->role != COLUMN_SPREAD;
	return matches(pattern, column->header) || matches(pattern, str(column->own));
}

/* A header such as "Time [ms]" is no pattern for itself, so an exact name comes first. */
bool corrections_apply(Corrections *corrections, Schema *schema, size_t table)
{
	bool has_changed = false;
	Column *end = END(schema->columns);
	if (!corrections_are_for(corrections, schema->grid))
		return false;
	for (size_t i = 0; i < corrections->list.n; i++) {
		Correction *correction = &corrections->list.at[i];
		const char *pattern = correction->pattern;
		if (!is_for_table(corrections, correction, table))
			continue;
		Column *named = schema->columns.at;
		while (named < end && !is_named(named, pattern))
			named++;
		for (Column *column = schema->columns.at; column < end; column++) {
			if (named < end ? column != named : !matches_column(pattern, column))
				continue;
			correction->has_matched = true;
			has_changed |= correct(column, correction);
		}
	}
	return has_changed;
}

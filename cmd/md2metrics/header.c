/* One header: its role, field and unit. */
#include "base/map.h"
#include "columns.h"
#include "records/metric.h"

/* Headers, in snake case, that are not measurements. A leading * matches any start. */
static const struct {
	const char *spellings, *field;
	Role role;
} named_columns[] = {
    {"model|models|model_name|network", "model", ROLE_MODEL},
    {"name|benchmark|benchmark_name|case|case_name", "name", ROLE_NAME},
    {"test|test_name", "test", ROLE_NAME},
    {"hardware|device|hw", "hardware", ROLE_HARDWARE},
    {"batch|batch_size|bs", "batch", ROLE_BATCH},
    {"vllm*release|vllm*commit", "vllm_repo_release", ROLE_TEXT},
    {"*release", "release", ROLE_TEXT},
    {"*version|*date|*commit|*status|section|mode|package|layer|arm|level|run", NULL, ROLE_TEXT},
};

#define TTFT_NAMES "ttft|avg_ttft|average_ttft|mean_ttft|time_to_first_token"
#define THROUGHPUT_WORDS "throughput|speed|perf|performance"
#define NEUTRAL_WORDS "end-to-end|e2e|decode|measured"
#define DEVICE_WORDS "device|on-device"
#define HARDWARE_WORDS "gs|wh|bh|tg|t3k|galaxy|grayskull|wormhole|blackhole|quietbox|loudbox"

static Map headers_seen;
static Map renames_used;

static const char *snake(Str text)
{
	Buf name = {0};
	snake_case(&name, text);
	return buf_keep(&name);
}

static bool matches_any(Str name, const char *patterns)
{
	for (Str rest = str(patterns); rest.n;) {
		Str end = str_cut(&rest, '|');
		bool wild = str_find(end, "*");
		Str start = str_cut(&end, '*');
		if (wild ? name.n >= start.n + end.n && str_eq((Str){name.p, start.n}, start) &&
		               str_eq(str_skip(name, name.n - end.n), end) &&
		               (name.n == end.n || name.p[name.n - end.n - 1] == '_')
		         : str_eq(name, start))
			return true;
	}
	return false;
}

static bool assign_role(TableColumn *column)
{
	for (size_t i = 0; i < COUNT(named_columns); i++) {
		if (matches_any(str(column->field), named_columns[i].spellings)) {
			column->role = named_columns[i].role;
			column->field = named_columns[i].field ? named_columns[i].field : column->field;
			return true;
		}
	}
	return false;
}

/* Finds the unit in "Speed (t/s/u)", "ttft ms" or "Token/s/u (avg)", and leaves the rest
 * in `name`. */
static Unit take_unit(Str *name)
{
	Str base, inside;
	split_bracket(*name, &base, &inside);
	Unit unit = unit_parse(base);
	if (unit.kind == UNIT_RATE) {
		name->n = 0;
		return unit;
	}
	if ((unit = unit_parse(inside)).kind) {
		*name = base;
		return unit;
	}
	const char *space = str_last(*name, ' '), *last = space ? space : str_last(*name, '_');
	if (last && (unit = unit_parse(str_between(last + 1, str_end(*name)))).kind)
		*name = str_between(name->p, last);
	return unit;
}

/* A known word, or a product code such as N300. */
static bool names_hardware(Str word)
{
	return str_among(word, HARDWARE_WORDS) ||
	       (word.n > 2 && is_letter(word.p[0]) && is_digit(word.p[1]) &&
	        is_digit(word.p[word.n - 1]) && to_lower(*word.p) != 'p');
}

/* Sorts the words of "Target GS end-to-end throughput". Returns whether it is a throughput. */
static bool read_qualifiers(TableColumn *column, Str name)
{
	Buf prefix = {0}, rest = {0};
	bool throughput = !name.n, target = false, device = false;
	while (name.n) {
		Str word = str_cut(&name, ' ');
		if (str_eq_nocase(word, STR("target")))
			target = true;
		else if (str_among(word, THROUGHPUT_WORDS))
			throughput = true;
		else if (str_among(word, DEVICE_WORDS))
			device = true;
		else if (!str_among(word, NEUTRAL_WORDS))
			buf_printf(&rest, "%s%.*s", rest.n ? " " : "", STR_ARG(word));
	}
	Str others = buf_str(&rest), scan = others;
	buf_printf(&prefix, "%s%s", target ? "target_" : "", device ? "device_" : "");
	if (throughput && names_hardware(str_cut(&scan, ' ')))
		column->hardware = keep(others);
	else if (others.n)
		buf_printf(&prefix, "%s_", snake(others));
	column->prefix = buf_keep(&prefix);
	buf_release(&rest);
	return throughput || !others.n;
}

static void read_value_header(TableColumn *column, Str name)
{
	column->unit = take_unit(&name);
	column->takes_row_unit = read_qualifiers(column, name) && !column->unit.kind;
	column->stem = name.n                 ? snake(name)
	               : column->unit.name[0] ? keep(str(column->unit.name))
	                                      : column->field;
	Str base, remark;
	split_bracket(name, &base, &remark);
	Str plain = str(snake(base));
	const char *target = str_take(&plain, "target_") ? "target_" : "";
	if (column->unit.kind == UNIT_RATE) {
		column->field = keepf("%s%s", column->prefix, column->unit.name);
	} else if (str_among(plain, TTFT_NAMES)) {
		column->stem = column->field = keepf("%sttft", target);
		column->time_unit = unit_parse(STR("ms"));
	} else if (column->unit.kind == UNIT_TIME) {
		column->time_unit = column->unit;
	}
	if (column->unit.kind == UNIT_TIME)
		column->field =
		    keepf("%s%s%s", name.n ? column->stem : "time", "_", column->time_unit.name);
	column->is_metric =
	    column->unit.kind || column->time_unit.kind || metric_better(str(column->field));
}

/* The user's name stands as given; a time is converted to the unit that it ends in. */
static void apply_rename(TableColumn *column, Str name, const char *field)
{
	column->stem = column->field = field;
	if (assign_role(column))
		return;
	Str stem = str(field);
	Unit wanted = take_unit(&stem);
	column->unit = take_unit(&name);
	column->is_metric = true;
	column->is_renamed = true;
	if (wanted.kind == UNIT_TIME) {
		column->time_unit = wanted;
		column->stem = keep(stem);
		column->unit = column->unit.kind == UNIT_TIME ? column->unit : wanted;
	}
}

static const char *renamed_field(const TableRules *rules, const char *header)
{
	for (size_t i = rules->renames.n; i--;) {
		Str rule = str(rules->renames.at[i]);
		const char *equals = str_last(rule, '=');
		if (equals && strcmp(snake(without_footnotes(str_between(rule.p, equals))), header) == 0) {
			map_intern(&renames_used, rule);
			return equals + 1;
		}
	}
	return NULL;
}

TableColumn column_of_header(Str header, const TableRules *rules)
{
	Str name = without_footnotes(header);
	TableColumn column = {.header = header, .field = snake(name), .prefix = ""};
	column.stem = column.field;
	map_intern(&headers_seen, header);
	const char *renamed = renamed_field(rules, column.field);
	if (renamed)
		apply_rename(&column, name, renamed);
	else if (!assign_role(&column) && *column.field)
		read_value_header(&column, name);
	return column;
}

void check_renames_used(const TableRules *rules)
{
	for (size_t i = 0; i < rules->renames.n; i++) {
		if (map_find(&renames_used, str(rules->renames.at[i])) != NOT_FOUND)
			continue;
		die("--map '%s': no table has that header; the headers are: %s", rules->renames.at[i],
		    map_list(&headers_seen));
	}
}

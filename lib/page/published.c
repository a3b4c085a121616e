/* A header on a page: its use, field and unit, with the names that scorecards of models have. */
#include "base/map.h"
#include "page/columns.h"
#include "records/metric.h"

/* Headers, in snake case, that are not measurements. A leading * matches any start. */
static const struct {
	Words spellings;
	const char *field;
	ColumnUse use;
} named_columns[] = {
    {WORDS("model", "models", "model_name", "network"), "model", USE_MODEL},
    {WORDS("name", "benchmark", "benchmark_name", "case", "case_name"), "name", USE_NAME},
    {WORDS("test", "test_name"), "test", USE_NAME},
    {WORDS("hardware", "device", "hw"), "hardware", USE_HARDWARE},
    {WORDS("batch", "batch_size", "bs"), "batch", USE_BATCH},
    {WORDS("vllm*release", "vllm*commit"), "vllm_repo_release", USE_TEXT},
    {WORDS("*release"), "release", USE_TEXT},
    {WORDS("*version", "*date", "*commit", "*status", "section", "mode", "package", "layer", "arm",
           "level", "run"),
     NULL, USE_TEXT},
};

static const Words ttft_names =
    WORDS("ttft", "avg_ttft", "average_ttft", "mean_ttft", "time_to_first_token");
static const Words throughput_words = WORDS("throughput", "speed", "perf", "performance");
static const Words neutral_words = WORDS("end-to-end", "e2e", "decode", "measured");
static const Words device_words = WORDS("device", "on-device");
static const Words hardware_words = WORDS("gs", "wh", "bh", "tg", "t3k", "galaxy", "grayskull",
                                          "wormhole", "blackhole", "quietbox", "loudbox");

static Map headers_seen;
static Map renames_used;

static bool matches_any(Str name, Words patterns)
{
	for (; *patterns; patterns++) {
		Str end = str(*patterns);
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

static bool assign_use(GridColumn *column, PageColumn *page)
{
	for (size_t i = 0; i < COUNT(named_columns); i++) {
		if (matches_any(str(column->field), named_columns[i].spellings)) {
			page->use = named_columns[i].use;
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
	Unit unit;
	if (!unit_parse(&unit, base) || !is_published_rate(&unit))
		return take_header_unit(name);
	name->n = 0;
	return unit;
}

/* A known word, or a product code such as N300. */
static bool names_hardware(Str word)
{
	return is_one_of(word, hardware_words) ||
	       (word.n > 2 && is_letter(word.p[0]) && is_digit(word.p[1]) &&
	        is_digit(word.p[word.n - 1]) && to_lower(*word.p) != 'p');
}

/* Sorts the words of "Target GS end-to-end throughput". Returns whether it is a throughput. */
static bool read_qualifiers(GridColumn *column, PageColumn *page, Str name)
{
	Buf prefix = {0}, rest = {0};
	bool throughput = !name.n, target = false, device = false;
	while (name.n) {
		Str word = str_cut(&name, ' ');
		if (str_eq_nocase(word, STR("target")))
			target = true;
		else if (is_one_of(word, throughput_words))
			throughput = true;
		else if (is_one_of(word, device_words))
			device = true;
		else if (!is_one_of(word, neutral_words))
			buf_printf(&rest, "%s%.*s", rest.n ? " " : "", STR_ARG(word));
	}
	Str others = buf_str(&rest), scan = others;
	buf_printf(&prefix, "%s%s", target ? "target_" : "", device ? "device_" : "");
	if (throughput && names_hardware(str_cut(&scan, ' ')))
		page->hardware = keep(others);
	else if (others.n)
		buf_printf(&prefix, "%s_", field_name_of(others));
	column->prefix = buf_keep(&prefix);
	buf_release(&rest);
	return throughput || !others.n;
}

/* Names that are stored were made by this rule, so it takes no more units than it does. */
static bool ends_labels(const GridColumn *column)
{
	Str field = str(column->field), unit = str(column->unit.name);
	const char *last = str_last(field, '_');
	return is_one_of(unit, WORDS("pct", "gb", "gib", "cycles")) ||
	       unit_is_set(&column->time_unit) ||
	       (last && is_one_of(str(last + 1), WORDS("ns", "us", "ms", "s", "bytes", "kb", "mb"))) ||
	       str_find(field, "_per_sec") || str_find(field, "_per_cycle") ||
	       str_starts(field, "sec_per_") || is_published_rate(&column->unit) ||
	       is_one_of(field, WORDS("score", "cycles", "macs", "max_error", "mape_pct"));
}

static void read_value_header(GridColumn *column, PageColumn *page, Str name)
{
	const char *as_written = column->field;
	column->magnitude = take_header_magnitude(&name);
	column->field = field_name_of(name);
	column->unit = take_unit(&name);
	column->takes_row_unit = read_qualifiers(column, page, name) && !unit_is_set(&column->unit);
	if (column->magnitude && !is_published_rate(&column->unit) &&
	    !str_ends(str(as_written), "_bytes"))
		column->unscaled_field = as_written;
	column->stem = name.n                 ? field_name_of(name)
	               : column->unit.name[0] ? keep(str(column->unit.name))
	                                      : column->field;
	Str base, remark;
	split_bracket(name, &base, &remark);
	Str plain = str(field_name_of(base));
	const char *target = str_take(&plain, "target_") ? "target_" : "";
	if (is_published_rate(&column->unit)) {
		column->field = keepf("%s%s", column->prefix, column->unit.name);
	} else if (is_one_of(plain, ttft_names)) {
		column->stem = column->field = keepf("%sttft", target);
		column->time_unit = unit_named("ms");
	} else if (unit_is_plain_time(&column->unit)) {
		column->time_unit = column->unit;
	}
	if (unit_is_plain_time(&column->unit))
		column->field =
		    keepf("%s%s%s", name.n ? column->stem : "time", "_", column->time_unit.name);
	column->is_metric = unit_is_set(&column->time_unit) || is_published_rate(&column->unit) ||
	                    metric_better(str(column->field));
	page->ends_labels = ends_labels(column);
}

/* The user's name stands as given; a time is converted to the unit that it ends in. */
static void apply_rename(GridColumn *column, PageColumn *page, Str name, const char *field)
{
	column->stem = column->field = field;
	if (assign_use(column, page))
		return;
	Str stem = str(field);
	Unit wanted = take_unit(&stem);
	column->unit = take_unit(&name);
	column->is_metric = page->ends_labels = true;
	column->is_fixed = true;
	if (unit_is_plain_time(&wanted)) {
		column->time_unit = wanted;
		column->stem = keep(stem);
		column->unit = unit_is_plain_time(&column->unit) ? column->unit : wanted;
	}
}

static const char *renamed_field(const TableRules *rules, const char *header)
{
	const char *field = NULL;
	for (size_t i = 0; i < rules->renames.n; i++) {
		Str rule = str(rules->renames.at[i]);
		const char *equals = str_last(rule, '=');
		if (!equals ||
		    strcmp(field_name_of(without_footnotes(str_between(rule.p, equals))), header) != 0)
			continue;
		if (field && strcmp(field, equals + 1) != 0)
			die("--map '%s': that header is mapped to \"%s\" too; drop one", rule.p, field);
		map_intern(&renames_used, rule);
		field = equals + 1;
	}
	return field;
}

PageColumn read_page_header(GridColumn *column, Str header, const TableRules *rules)
{
	Str name = without_footnotes(header);
	PageColumn page = {0};
	*column = (GridColumn){.header = header, .field = field_name_of(name), .prefix = ""};
	column->stem = column->field;
	map_intern(&headers_seen, header);
	const char *renamed = renamed_field(rules, column->field);
	if (renamed)
		apply_rename(column, &page, name, renamed);
	else if (!assign_use(column, &page) && *column->field &&
	         (rules->numbers_rows || !header_is_amount(name)))
		read_value_header(column, &page, name);
	return page;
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

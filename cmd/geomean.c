/* The geometric mean of a field, by group, in constant space for each. */
#include <math.h>

#include "comparison/combine.h"
#include "comparison/verdict.h"
#include "feed/feed.h"
#include "ndjson/write.h"

static const Words own_fields = WORDS("geomean", "n", "excluded", "missing", "regressions", "min",
                                      "max", "ci_low", "ci_high", "ci_low_pct", "ci_high_pct");

static struct {
	const char *field;
	Strings by;
	bool skip_invalid, partial;
	bool of_comparisons;
} settings = {.field = "ratio"};

static const Option options[] = {
    {"field", 'f', "F", OPT_TEXT, &settings.field, "the field to average (default ratio)"},
    {"by", 0, "F,...", OPT_COMMAS, &settings.by, "group by these (default metric,arm,level)"},
    {"skip-invalid", 0, NULL, OPT_FLAG, &settings.skip_invalid,
     "exclude values that are not positive numbers"},
    PARTIAL_OPTION(settings.partial),
    {0},
};

static const Tool tool = {"geomean",
                          "[-f F] [--by F,...] [--skip-invalid] [FILE...]",
                          "Write the geometric mean of a field for each group of records.",
                          "joincorr old.ndjson new.ndjson | geomean | benchgate",
                          options,
                          true};

typedef struct {
	const Record *identity;
	Geomean mean;
	double min, max;
	size_t excluded, missing, judged, regressions;
	Combination combination;
} MeanGroup;

typedef struct {
	Lookup value, baseline, verdict;
	ComparisonReader comparisons;
} MeanFields;

static void add_record(MeanGroup *group, MeanFields *fields, const Record *record)
{
	const Field *field = look_up(&fields->value, record);
	double value = settings.skip_invalid ? field_number_or_nan(field) : field_number(record, field);
	if (value <= 0 && !settings.skip_invalid)
		die_at(record->place, "\"%s\" must be positive, got %.*s", settings.field,
		       STR_ARG(field->json));
	bool counts = !settings.of_comparisons ||
	              combine_ratio(&group->combination, &fields->comparisons, record, value);
	if (look_up(&fields->verdict, record)) {
		group->judged++;
		if (str_is(field_bare(fields->verdict.field), verdict_meanings[VERDICT_REGRESSION].word))
			group->regressions++;
	}
	if (counts && value > 0) {
		group->min = value < group->min ? value : group->min;
		group->max = value > group->max ? value : group->max;
		geomean_add(&group->mean, value);
	} else {
		group->excluded++;
		if (!field_is_null(look_up(&fields->baseline, record)))
			group->missing++;
	}
}

static void put_identity(Buf *out, const Record *identity)
{
	for (size_t i = 0; i < identity->fields.n; i++) {
		const Field *field = &identity->fields.at[i];
		if (!is_one_of(field->name, own_fields) &&
		    !(settings.of_comparisons && is_combination_field(field->name)))
			put_field(out, field);
	}
}

static void write_group(const MeanGroup *group)
{
	Interval interval = geomean_interval(&group->mean);
	Buf *out = record_begin();
	put_identity(out, group->identity);
	put_number(out, "geomean", geomean_value(&group->mean));
	put_count(out, "n", group->mean.n);
	put_count(out, "excluded", group->excluded);
	put_count(out, "missing", group->missing);
	if (group->judged)
		put_count(out, "regressions", group->regressions);
	put_number(out, "min", group->min);
	put_number(out, "max", group->max);
	put_number(out, "ci_low", interval.low);
	put_number(out, "ci_high", interval.high);
	if (settings.of_comparisons)
		put_combination(
		    out, &group->combination, group->mean.n || group->missing ? 1 : NAN,
		    geomean_value(&group->mean),
		    (Interval){change_pct_of(1, interval.low), change_pct_of(1, interval.high)});
	record_end();
}

int main(int argc, char **argv)
{
	static const char *default_by[] = {"metric", "arm", "level"};
	Operands files = tool_start(&tool, argc, argv);
	settings.of_comparisons = strcmp(settings.field, "ratio") == 0;
	KeySpec spec = {0};
	key_spec_add_all(&spec,
	                 settings.by.n ? settings.by : (Strings){default_by, COUNT(default_by), 0});
	MeanFields fields = {
	    .value.name = settings.field, .baseline.name = "baseline", .verdict.name = "verdict"};
	Map keys = {0};
	VEC(MeanGroup) groups = {0};
	Feed feed;
	feed_open(&feed, files, settings.partial);
	for (const Record *record; (record = feed_next(&feed));) {
		size_t group = map_intern(&keys, key_of(&spec, record));
		if (group >= groups.n)
			PUSH(
			    groups,
			    (MeanGroup){.identity = key_keep_fields(&spec), .min = INFINITY, .max = -INFINITY});
		add_record(&groups.at[group], &fields, record);
	}
	feed_require_records(&feed);
	feed_require(&feed, settings.field);
	feed_require_all(&feed, settings.by);
	for (size_t i = 0; i < groups.n; i++) {
		write_group(&groups.at[i]);
		combination_release(&groups.at[i].combination);
	}
	free(groups.at);
	map_release(&keys);
	key_spec_release(&spec);
	comparison_reader_release(&fields.comparisons);
	feed_close(&feed);
	return tool_finish(EXIT_SUCCESS);
}

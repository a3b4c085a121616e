/* The geometric mean of a field, by group, in constant space for each. */
#include <math.h>

#include "feed/feed.h"
#include "records/comparison.h"
#include "records/write.h"
#include "stats/summary.h"

#define OWN_FIELDS \
	"geomean", "n", "excluded", "missing", "regressions", "min", "max", "ci_low", "ci_high"

static struct {
	const char *field;
	Strings by;
	bool skip_invalid, partial;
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

/* A field that carries over to the group's record if all of its records agree on it. */
typedef struct {
	Str json;
	bool mixed;
} Shared;

typedef struct {
	const Record *identity;
	Geomean mean;
	double min, max;
	size_t excluded, missing, failed, judged, regressions;
	Shared metric, better;
} Group;

typedef struct {
	Lookup value, baseline, metric, better, baseline_status, candidate_status, failed_candidate,
	    verdict;
} Lookups;

static void share(Shared *shared, const Field *field)
{
	if (!shared->json.p)
		shared->json = str(keep(field_json(field)));
	else if (!shared->mixed)
		shared->mixed = !str_eq(shared->json, field_json(field));
}

static bool candidate_failed(Lookups *fields, const Record *record)
{
	Str status = field_bare(look_up(&fields->candidate_status, record));
	if (status.n && status_is_lost(field_bare(look_up(&fields->baseline_status, record)), status) &&
	    status_parse(status) != STATUS_ABSENT)
		return true;
	const Field *failed = look_up(&fields->failed_candidate, record);
	return failed && field_number_or_nan(failed) > 0;
}

static void add_record(Group *group, Lookups *fields, const Record *record)
{
	const Field *field = look_up(&fields->value, record);
	double value = settings.skip_invalid ? field_number_or_nan(field) : field_number(record, field);
	if (value <= 0 && !settings.skip_invalid)
		die_at(record->place, "\"%s\" must be positive, got %.*s", settings.field,
		       STR_ARG(field->json));
	share(&group->metric, look_up(&fields->metric, record));
	share(&group->better, look_up(&fields->better, record));
	group->failed += candidate_failed(fields, record);
	if (look_up(&fields->verdict, record)) {
		group->judged++;
		group->regressions += str_is(field_bare(fields->verdict.field), "regression");
	}
	if (value > 0) {
		group->min = value < group->min ? value : group->min;
		group->max = value > group->max ? value : group->max;
		geomean_add(&group->mean, value);
	} else {
		group->excluded++;
		group->missing += !field_is_null(look_up(&fields->baseline, record));
	}
}

static Str agreed_text(Shared shared)
{
	return shared.mixed ? STR("") : json_bare(shared.json);
}

static void put_as_comparison(Buf *out, const Group *group, Interval interval)
{
	Better better = better_parse(agreed_text(group->better));
	if (group->better.mixed)
		warn("a group mixes metrics that improve in different directions; add metric to --by");
	bool any = group->mean.n > 0;
	put_comparison(out, &(Comparison){
	                        .metric_json = group->metric.mixed ? STR("null") : group->metric.json,
	                        .better = better ? better : metric_better(agreed_text(group->metric)),
	                        .baseline = any || group->missing ? 1 : NAN,
	                        .candidate = geomean_value(&group->mean),
	                    });
	put_number(out, "ci_low_pct", change_pct_of(1, interval.low));
	put_number(out, "ci_high_pct", change_pct_of(1, interval.high));
	if (group->failed)
		put_count(out, "failed_candidate", group->failed);
}

static void write_group(const Group *group)
{
	bool is_comparison = strcmp(settings.field, "ratio") == 0;
	Interval interval = geomean_interval(&group->mean);
	Buf *out = record_begin();
	put_fields_except(out, group->identity,
	                  is_comparison ? WORDS(OWN_FIELDS, "metric", "better", "baseline", "candidate",
	                                        "ratio", "change_pct", "match")
	                                : WORDS(OWN_FIELDS));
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
	if (is_comparison)
		put_as_comparison(out, group, interval);
	record_end();
}

int main(int argc, char **argv)
{
	static const char *default_by[] = {"metric", "arm", "level"};
	Operands files = tool_start(&tool, argc, argv);
	KeySpec spec = {0};
	key_spec_add_all(&spec,
	                 settings.by.n ? settings.by : (Strings){default_by, COUNT(default_by), 0});
	Lookups fields = {{.name = settings.field},     {.name = "baseline"},
	                  {.name = "metric"},           {.name = "better"},
	                  {.name = "baseline_status"},  {.name = "candidate_status"},
	                  {.name = "failed_candidate"}, {.name = "verdict"}};
	Map keys = {0};
	VEC(Group) groups = {0};
	Feed feed;
	feed_open(&feed, files, settings.partial);
	for (const Record *record; (record = feed_next(&feed));) {
		size_t group = map_intern(&keys, key_of(&spec, record));
		if (group >= groups.n)
			PUSH(groups,
			     (Group){.identity = key_keep_fields(&spec), .min = INFINITY, .max = -INFINITY});
		add_record(&groups.at[group], &fields, record);
	}
	feed_require_records(&feed);
	feed_require(&feed, settings.field);
	feed_require_all(&feed, settings.by);
	for (size_t i = 0; i < groups.n; i++)
		write_group(&groups.at[i]);
	free(groups.at);
	map_release(&keys);
	key_spec_release(&spec);
	feed_close(&feed);
	return tool_finish(EXIT_SUCCESS);
}

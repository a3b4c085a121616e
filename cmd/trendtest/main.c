/* Does a value rise or fall steadily, with a level or over time? */
#include <math.h>

#include "comparison/comparison.h"
#include "feed/feed.h"
#include "history/position.h"
#include "ndjson/write.h"
#include "records/outcome.h"
#include "trend.h"

static const Words own_fields =
    WORDS("x", "y", "n", "excluded", "tau", "p", "method", "trend", "windows", "first", "last",
          "drift_pct", "spread_tau", "spread_p", "spread_ratio", "spread_grows", "note");

static const double least_tau = 0.3;

static struct {
	const char *x, *y;
	Strings by;
	double alpha;
	bool partial;
} settings = {.alpha = 0.01};

static const Option options[] = {
    {"y-field", 'y', "F", OPT_TEXT, &settings.y, "the value that may have a trend"},
    {"x-field", 'x', "F", OPT_TEXT, &settings.x,
     "a number, a duration or a date (default: the order of the records)"},
    {"by", 0, "F,...", OPT_COMMAS, &settings.by,
     "group by these (default: identity and metric, less x)"},
    {"alpha", 0, "A", OPT_FRACTION, &settings.alpha,
     "the level at which a trend is called (default 0.01)"},
    PARTIAL_OPTION(settings.partial),
    {0},
};

static const Tool tool = {"trendtest",
                          "[-x F] -y F [--by F,...] [FILE...]",
                          "Test each group for a monotonic trend, drift and growing spread.",
                          "abtest --per-round study.ndjson | trendtest -x level -y change_pct",
                          options,
                          true};

typedef struct {
	const Record *identity;
	Points points;
	size_t excluded;
} TrendGroup;

typedef struct {
	Lookup x, y, round;
	KeySpec round_key;
	Map rounds;
} TrendFields;

static void add_point(TrendGroup *group, TrendFields *fields, const Record *record)
{
	if (status_voids_values(record_status(record))) {
		group->excluded++;
		return;
	}
	double y = field_number(record, look_up(&fields->y, record)),
	       x = settings.x ? position_of(record, look_up(&fields->x, record)) : 0;
	if (isnan(x) || isnan(y)) {
		group->excluded++;
		return;
	}
	PUSH(group->points.y, y);
	if (settings.x)
		PUSH(group->points.x, x);
	if (settings.x && !field_is_null(look_up(&fields->round, record)))
		PUSH(group->points.strata,
		     (double)map_intern(&fields->rounds, key_of(&fields->round_key, record)));
}

static bool is_called(double tau, double p)
{
	return p < settings.alpha && fabs(tau) > least_tau;
}

static const char *direction(double change)
{
	if (change == 0)
		return "none";
	return change > 0 ? "rising" : "falling";
}

static void write_group(const TrendGroup *group)
{
	Trend trend = trend_of(&group->points);
	bool called = is_called(trend.tau, trend.p);
	if (!called && trend.plain_change != 0)
		trend.note = "the level moved far beyond any noise, whatever p says; steptest tells where";
	Buf *out = record_begin();
	put_fields_except(out, group->identity, own_fields);
	put_string(out, "x", settings.x);
	put_string(out, "y", settings.y);
	put_count(out, "n", group->points.y.n);
	put_count(out, "excluded", group->excluded);
	put_number(out, "tau", trend.tau);
	put_number(out, "p", trend.p);
	put_string(out, "method", trend.method);
	put_string(out, "trend", direction(called ? trend.tau : trend.plain_change));
	put_number(out, "windows", trend.windows ? (double)trend.windows : NAN);
	put_number(out, "first", trend.first);
	put_number(out, "last", trend.last);
	put_number(out, "drift_pct", change_pct_of(trend.first, trend.last));
	put_number(out, "spread_ratio", trend.spread_ratio);
	put_number(out, "spread_tau", trend.spread_tau);
	put_number(out, "spread_p", trend.spread_p);
	put_bool(out, "spread_grows",
	         is_called(trend.spread_tau, trend.spread_p) && trend.spread_tau > 0);
	if (trend.note)
		put_string(out, "note", trend.note);
	record_end();
}

int main(int argc, char **argv)
{
	Operands files = tool_start(&tool, argc, argv);
	if (!settings.y)
		usage_error("-y is required");
	KeySpec spec = {0};
	key_spec_add_all(&spec, settings.by);
	if (!settings.by.n) {
		key_spec_identity(&spec, WORDS(settings.y, settings.x));
		key_spec_add(&spec, "metric");
	}
	TrendFields fields = {
	    .x = {.name = settings.x}, .y = {.name = settings.y}, .round = {.name = "round"}};
	key_spec_add(&fields.round_key, "study");
	key_spec_add(&fields.round_key, "round");
	Map keys = {0};
	VEC(TrendGroup) groups = {0};
	Feed feed;
	feed_open(&feed, files, settings.partial);
	for (const Record *record; (record = feed_next(&feed));) {
		size_t group = map_intern(&keys, key_of(&spec, record));
		if (group >= groups.n)
			PUSH(groups, (TrendGroup){.identity = key_keep_fields(&spec)});
		add_point(&groups.at[group], &fields, record);
	}
	feed_require_records(&feed);
	feed_require(&feed, settings.y);
	feed_require(&feed, settings.x ? settings.x : settings.y);
	feed_require_all(&feed, settings.by);
	for (size_t i = 0; i < groups.n; i++) {
		write_group(&groups.at[i]);
		free(groups.at[i].points.x.at);
		free(groups.at[i].points.y.at);
		free(groups.at[i].points.strata.at);
	}
	free(groups.at);
	map_release(&keys);
	map_release(&fields.rounds);
	key_spec_release(&fields.round_key);
	key_spec_release(&spec);
	feed_close(&feed);
	return tool_finish(EXIT_SUCCESS);
}

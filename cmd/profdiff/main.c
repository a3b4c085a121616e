/* Says which parts of a whole, such as the functions of a program, have changed in cost. */
#include <math.h>

#include "difference.h"
#include "io/quote.h"
#include "ndjson/write.h"

static DiffOptions settings = {.limit = 20};

static const Option options[] = {
    {"metric", 'm', "M", OPT_TEXT, &settings.metric,
     "the cost (default: the first that a part has)"},
    {"by", 0, "F,...", OPT_COMMAS, &settings.by, "what a part is (default: layer and op)"},
    {"limit", 'n', "N", OPT_COUNT, &settings.limit,
     "add parts with no finding up to N (default 20; 0 for all)"},
    {"baseline", 0, "ARM", OPT_TEXT, &settings.baseline,
     "the control (default: as marked, else the first)"},
    PARTIAL_OPTION(settings.partial),
    {0},
};

static const Tool tool = {
    "profdiff",
    "[OPTION...] [SAMPLES]\n[OPTION...] OLD NEW",
    "Say which functions, ops or layers have grown, beyond the noise of their runs.",
    "devbench --profile perf ./old ./new | profdiff | json2txt",
    options,
    true};

typedef struct {
	Difference difference;
	double all_deltas; /* the sum of their sizes */
	Cautions cautions;
} DiffWriter;

static void put_callers(Buf *out, const PartChange *change)
{
	enum { MOST_NAMED = 3 };
	static const double least_share = 0.1;
	size_t n = 0;
	for (; n < change->callers.n && n < MOST_NAMED &&
	       change->callers.at[n].delta / change->delta >= least_share;
	     n++) {
		if (!n)
			put_json(out, "callers", STR("{"));
		put_name(out, str(change->callers.at[n].caller));
		add_number(out, change->callers.at[n].delta);
	}
	buf_puts(out, n ? "}" : "");
}

static void write_change(const DiffWriter *writer, const PartChange *change, const char *members)
{
	static const char *const words[] = {
	    [FOUND_GREW] = "grew", [FOUND_SHRANK] = "shrank", [FOUND_MOVED] = "moved"};
	const Difference *difference = &writer->difference;
	const RunsOfArm *control = difference->arms[BASELINE], *arm = difference->arms[CANDIDATE];
	const Gathering *all = &difference->runs->all;
	Str metric = str(all->metrics.names.at[0]);
	static Buf metric_json;
	metric_json.n = 0;
	quote_json(&metric_json, metric);
	Buf *out = record_begin();
	put_members(out, str(difference->runs->benchmarks.at[arm->benchmark]));
	put_members(out, str(members));
	put_members(out, str(arm->members));
	if (control->name)
		put_json(out, "baseline_arm", str(control->name));
	double before = change->costs[BASELINE], delta = change->delta, margin = change->margin;
	put_comparison(out, &(Comparison){buf_str(&metric_json), BETTER_LOWER, before,
	                                  change->costs[CANDIDATE], .match = MATCH_BOTH});
	put_number(out, "ci_low_pct", 100 * (delta - margin) / before);
	put_number(out, "ci_high_pct", 100 * (delta + margin) / before);
	put_number(out, "delta", delta);
	put_number(out, "delta_low", delta - margin);
	put_number(out, "delta_high", delta + margin);
	put_number(out, "share_pct",
	           change == &difference->total ? NAN : 100 * fabs(delta) / writer->all_deltas);
	put_string(out, "finding", words[change->finding]);
	put_count(out, "n_baseline", difference->counts[BASELINE]);
	put_count(out, "n_candidate", difference->counts[CANDIDATE]);
	if (change->finding == FOUND_GREW || change->finding == FOUND_SHRANK)
		put_callers(out, change);
	if (change->finding && change->moved > 0) {
		put_number(out, "moved", change->moved);
		put_string(out, delta > 0 ? "moved_from" : "moved_to",
		           part_in(difference, &difference->parts.at[change->partner])->name);
	}
	if (fabs(delta) <= margin && delta != 0)
		put_bool(out, "within_noise", true);
	Pair pair = {metric, .cautions = &writer->cautions};
	for (Side side = BASELINE; side < SIDES; side++)
		pair.sides[side] =
		    (PairSide){.present = true,
		               .setup = all->subjects.at[difference->arms[side]->subjects.at[0]].setup};
	put_pair_doubts(out, &pair);
	record_end();
}

static Cautions cautions_on(const Difference *difference)
{
	Cautions cautions = {0};
	cautions_merge(&cautions, &difference->runs->cautions);
	for (Side side = BASELINE; side < SIDES; side++) {
		Sizes subjects = difference->arms[side]->subjects;
		for (size_t i = 0; i < subjects.n; i++)
			cautions_merge(&cautions, &difference->runs->all.subjects.at[subjects.at[i]].cautions);
	}
	for (const PartChange *one = difference->parts.at; one < END(difference->parts); one++)
		if (one->finding == FOUND_GREW && strcmp(part_in(difference, one)->name, "(unknown)") == 0)
			cautions_add(&cautions,
			             "code with no symbols grew; to name it, do not strip the build");
	if (difference->method == JOINT_TOO_FEW_RUNS)
		cautions_add(
		    &cautions,
		    keepf("%zu and %zu profiles cannot tell a change from noise; it takes %d rounds, 4 "
		          "runs a side, or 2 of counts that repeat exactly",
		          difference->counts[BASELINE], difference->counts[CANDIDATE],
		          FEWEST_JOINT_ROUNDS));
	return cautions;
}

static bool has_layer(const Difference *difference, Side side, const char *layer)
{
	for (const PartChange *one = difference->parts.at; one < END(difference->parts); one++)
		if (one->costs[side] != 0 && str_is(json_bare(part_in(difference, one)->layer), layer))
			return true;
	return false;
}

/* Or every function would seem to have gone, and to have come anew. */
static void require_like_profiles(const Difference *difference)
{
	for (Side side = BASELINE; side < SIDES; side++)
		if (has_layer(difference, side, "") && !has_layer(difference, side, "(program)") &&
		    has_layer(difference, side == BASELINE ? CANDIDATE : BASELINE, "(program)"))
			die("only one side's profiles name object files; use one profiler for both, or --by "
			    "op");
}

static void write_difference(const Runs *runs, const RunsOfArm *control, const RunsOfArm *arm)
{
	DiffWriter writer = {.difference = difference_of(runs, control, arm)};
	Difference *difference = &writer.difference;
	require_like_profiles(difference);
	find_moves(difference);
	writer.cautions = cautions_on(difference);
	size_t written = 0, left = 0;
	for (const PartChange *one = difference->parts.at; one < END(difference->parts); one++) {
		writer.all_deltas += fabs(one->delta);
		written += one->finding ? 1 : 0;
	}
	PartChange rest = {.margin = NAN};
	for (const PartChange *one = difference->parts.at; one < END(difference->parts); one++) {
		if (one->finding || !settings.limit || (one->delta != 0 && written++ < settings.limit)) {
			write_change(&writer, one, part_in(difference, one)->members);
			continue;
		}
		left++;
		for (Side side = BASELINE; side < SIDES; side++)
			rest.costs[side] += one->costs[side];
	}
	rest.delta = rest.costs[CANDIDATE] - rest.costs[BASELINE];
	if (left)
		write_change(&writer, &rest, "\"op\":\"(rest)\"");
	write_change(&writer, &difference->total, "\"op\":\"(total)\"");
	map_release(&writer.cautions);
	difference_release(difference);
}

/* Returns how many arms were compared. */
static size_t compare_arms(const Runs *runs, bool must_be_marked)
{
	const RunsOfArm **controls = xcalloc(runs->benchmarks.n, sizeof(RunsOfArm *));
	size_t *compared = xcalloc(runs->benchmarks.n, sizeof *compared), total = 0;
	for (const RunsOfArm *arm = runs->arms.at; arm < END(runs->arms); arm++) {
		const RunsOfArm **control = &controls[arm->benchmark];
		if (*control ? arm->is_control && !(*control)->is_control
		             : arm->is_control || !must_be_marked)
			*control = arm;
	}
	for (const RunsOfArm *arm = runs->arms.at; arm < END(runs->arms); arm++) {
		if (controls[arm->benchmark] && controls[arm->benchmark] != arm) {
			write_difference(runs, controls[arm->benchmark], arm);
			compared[arm->benchmark]++;
			total++;
		}
	}
	for (size_t i = 0; i < runs->benchmarks.n && total; i++)
		if (!compared[i])
			alert("only one side has {%s}", runs->benchmarks.at[i]);
	free(compared);
	free(controls);
	return total;
}

int main(int argc, char **argv)
{
	Operands files = operands_or_stdin(tool_start(&tool, argc, argv));
	if (files.n > SIDES || (files.n == SIDES && settings.baseline))
		usage_error("give one file of samples, or the old and the new without --baseline");
	Runs runs = {0};
	runs_read(&runs, &settings, files);
	if (!compare_arms(&runs, settings.baseline || files.n == SIDES || runs.marks_control))
		die("no benchmark has profiles of both a control and another arm%s%s",
		    runs.cautions.keys.n ? "; " : "", map_list(&runs.cautions));
	runs_release(&runs);
	return tool_finish(EXIT_SUCCESS);
}

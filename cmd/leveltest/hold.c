#include "hold.h"

#include "base/arithmetic.h"
#include "history/suite.h"
#include "speed.h"
#include "stats/sort.h"

/* How many times its noise the speed of a suite must be off. It does not fall with more runs, which
 * mostly come from one machine. */
static const double suite_bar = 1.5;

typedef struct {
	Tracks members;   /* the noisy tracks, or if those are too few, all that have logarithms */
	bool shows_speed; /* they are the noisy ones */
	PastSpeeds past;
	RunSpeeds runs;
	Level level;
	size_t series;
	double repeated;                                  /* see level_bar */
	double bars[LEVEL_POINTS + 1][SETTLING_RUNS + 1]; /* by points and runs; 0 until asked for */
} SuiteTest;

static bool is_exact(const Track *track)
{
	return is_exact_series(track->past, track->points);
}

static void choose_members(SuiteTest *test, Track *tracks, size_t n)
{
	for (size_t i = 0; i < n; i++)
		if (tracks[i].logarithmic && !is_exact(&tracks[i]))
			PUSH(test->members, &tracks[i]);
	test->shows_speed = test->members.n >= SMALLEST_SUITE;
	for (size_t i = 0; i < n && !test->shows_speed; i++)
		if (tracks[i].logarithmic && is_exact(&tracks[i]))
			PUSH(test->members, &tracks[i]);
	if (test->members.n < SMALLEST_SUITE)
		test->members.n = 0;
}

/* A short series cannot show how noisy it is, so it is taken to be no quieter than most. */
static void share_noise(Tracks members)
{
	enum { ENOUGH_POINTS = 12 };
	Doubles noises = {0};
	for (size_t i = 0; i < members.n; i++)
		if (members.at[i]->points > 1)
			PUSH(noises, members.at[i]->level.noise);
	double usual = noises.n ? median_of(noises.at, noises.n) : 0;
	for (size_t i = 0; i < members.n; i++)
		if (members.at[i]->points < ENOUGH_POINTS)
			members.at[i]->level.noise = fmax(members.at[i]->level.noise, usual);
	free(noises.at);
}

/* Takes the speed out of the past of the tracks that follow it, and finds every level. */
static void find_levels(SuiteTest *test, Track *tracks, size_t n)
{
	test->past = past_speeds_of(test->members);
	for (size_t t = 0; t < test->members.n && test->shows_speed; t++) {
		Track *track = test->members.at[t];
		track->follows_speed = true;
		for (size_t i = 0; i < track->points; i++)
			track->past[i] -= past_speed(&test->past, track, i);
	}
	for (Track *track = tracks; track < tracks + n; track++)
		track->level = level_of(track->past, track->points, timeline_worse_side(track->timeline),
		                        track->since);
	if (test->shows_speed)
		share_noise(test->members);
}

/* How much of a run's error its reruns have repeated, where commits were logged more than once. A
 * rerun of one build on one machine repeats much, and then says little that is new. */
static double part_repeated(const SuiteTest *test, const Track *tracks, size_t n)
{
	enum { FEWEST = 10 };
	Doubles parts = {0};
	for (const Track *track = tracks; track < tracks + n; track++) {
		const Rerun *run = track->timeline->reruns.at, *end = track->runs;
		for (; run + 1 < end; run++) {
			bool is_first = run == track->timeline->reruns.at || run[-1].point != run->point;
			if (!is_first || run->point < track->first || track->level.is_exact)
				continue;
			size_t i = run->point - track->first;
			double expected = track->past[i] - track->level.residuals[i] +
			                  (track->follows_speed ? past_speed(&test->past, track, i) : 0);
			double error = track_scale(track, run->value) - expected;
			if (fabs(error) > track->level.noise)
				PUSH(parts, (track_scale(track, run[1].value) - expected) / error);
		}
	}
	double part = parts.n >= FEWEST ? clamped(median_of(parts.at, parts.n), 0, 1) : 0;
	free(parts.at);
	return part;
}

/* One point is no level. But if the runs are where the newest logged point went, then so was the
 * code before them, and they are not to blame. */
static bool was_so_before(double change, double newest, int worse, double margin)
{
	return is_on_worse_side(newest, worse) && fabs(newest) > margin &&
	       fabs(change - newest) <= margin;
}

/* The three sizes are logarithms or differences. */
static void set_values(Held *held, bool logarithmic, double change, double margin, double missed)
{
	if (logarithmic) {
		held->change_pct = (Interval){100 * expm1(change - margin), 100 * expm1(change + margin)};
		held->could_miss_pct = 100 * fabs(expm1(missed));
	} else {
		double low = 100 * (change - margin) / held->baseline,
		       high = 100 * (change + margin) / held->baseline;
		held->change_pct = (Interval){fmin(low, high), fmax(low, high)};
		held->could_miss_pct = 100 * fabs(missed / held->baseline);
	}
}

static double missed_change(const Level *level, double margin, int worse)
{
	return (margin + level_sure_margin * level->noise) * (worse < 0 ? -1 : 1);
}

/* Without noise, runs that disagree do not clear each other. */
static SharedChange worst_change(const double *changes, size_t n, int worse)
{
	size_t worst = 0;
	for (size_t i = 1; i < n; i++)
		if (worse ? (changes[i] - changes[worst]) * worse > 0
		          : fabs(changes[i]) > fabs(changes[worst]))
			worst = i;
	return (SharedChange){worst, changes[worst]};
}

static void decide(Held *held, double change, double margin, int worse, bool is_exact)
{
	held->is_worse = is_on_worse_side(change, worse);
	held->is_beyond_noise = fabs(change) > margin;
	held->is_suspect =
	    held->is_worse && held->is_beyond_noise && !is_exact && held->runs < SETTLING_RUNS;
}

static double usual_allowance(Tracks members)
{
	Doubles allowances = {0};
	for (size_t i = 0; i < members.n; i++)
		PUSH(allowances, members.at[i]->allowance);
	double usual = select_rank(allowances.at, allowances.n, (allowances.n - 1) / 2);
	free(allowances.at);
	return usual;
}

/* Returns how far the suite has moved. */
static double hold_whole(SuiteTest *test, Held *whole)
{
	int worse = timeline_worse_side(test->members.at[0]->timeline);
	double speeds[LEVEL_POINTS] = {0}, usual = 0;
	size_t n =
	    test->shows_speed ? size_max(past_speeds_in_order(&test->past, speeds), 1) : SMALLEST_SUITE;
	Level *level = &test->level;
	*level = level_of(speeds, n, worse, 0);
	double margin = suite_bar * level->noise,
	       speed = median_of(test->runs.speeds.at, test->runs.speeds.n);
	*whole = (Held){.in_level = level->in_level, .runs = test->runs.runs.n};
	whole->was_so_before =
	    was_so_before(speed - level->level, speeds[n - 1] - level->level, worse, margin);
	if (whole->was_so_before)
		level->level = speeds[n - 1];
	for (size_t i = 0; i < test->members.n; i++)
		usual += test->members.at[i]->level.level / (double)test->members.n;
	whole->baseline = exp(usual + level->level);
	whole->candidate = exp(usual + speed);
	double allowance = usual_allowance(test->members);
	whole->is_accepted = allowance > 0 && is_on_worse_side(speed - level->level, worse);
	if (whole->is_accepted)
		whole->baseline = accepted_level(whole->baseline, whole->candidate, allowance);
	double change = log(whole->candidate / whole->baseline);
	decide(whole, change, margin, worse, !test->shows_speed);
	set_values(whole, true, change, margin, missed_change(level, margin, worse));
	return change;
}

static double margin_for(SuiteTest *test, const Level *level, size_t runs)
{
	/* Spikes come in bursts, which a series that is otherwise quiet does not foretell. */
	static const double part_of_spike = 0.7;
	double *bar = &test->bars[level->points][runs];
	if (*bar == 0)
		*bar = fmax(level_bar(level->points, runs, test->repeated, test->series), 1);
	return fmax(*bar * level->noise, part_of_spike * level->spike);
}

static double speed_to_take_out(const SuiteTest *test, const Track *track, size_t run)
{
	if (!track->follows_speed)
		return 0;
	double usual = test->level.level, reach = suite_bar * test->level.noise;
	return test->runs.runs.n ? clamped(run_speed(&test->runs, run), usual - reach, usual + reach)
	                         : usual;
}

/* `moved` is how far the suite went for the worse, or 0. */
static Held hold_track(SuiteTest *test, const Track *track, double moved)
{
	const Level *level = &track->level;
	int worse = timeline_worse_side(track->timeline);
	Held held = {.in_level = level->in_level, .runs = track->n_runs};
	double *changes = xcalloc(track->n_runs, sizeof *changes);
	for (size_t i = 0; i < track->n_runs; i++)
		changes[i] = track_scale(track, track->runs[i].value) -
		             speed_to_take_out(test, track, track->runs[i].run) - level->level;
	SharedChange shared = level->is_exact ? worst_change(changes, track->n_runs, worse)
	                                      : shared_change(changes, track->n_runs);
	/* Runs on both sides are cleared by the best of them, which is then the one to show. */
	held.runs_disagree =
	    shared.change == 0 && fabs(changes[shared.run]) > margin_for(test, level, SETTLING_RUNS);
	if (held.runs_disagree && worse)
		shared.run = worst_change(changes, track->n_runs, -worse).run;
	double change = changes[shared.run];
	free(changes);
	/* A loss will be run again, and a gain will not. */
	size_t runs =
	    is_on_worse_side(change, worse) ? SETTLING_RUNS : size_min(track->n_runs, SETTLING_RUNS);
	double margin = margin_for(test, level, runs);
	double newest = track->past[track->points - 1] - level->level;
	held.was_so_before = was_so_before(shared.change, newest, worse, margin);
	if (held.was_so_before)
		shared.change = change -= newest;
	held.candidate = track->runs[shared.run].value;
	if (level->is_exact) /* to the last digit */
		held.baseline = track->timeline->values.at[track->timeline->values.n - 2];
	else
		held.baseline = track->logarithmic ? held.candidate / exp(change) : held.candidate - change;
	held.is_accepted = track->allowance > 0 && is_on_worse_side(shared.change, worse);
	if (held.is_accepted) {
		held.baseline = accepted_level(held.baseline, held.candidate, track->allowance);
		shared.change = change =
		    track_scale(track, held.candidate) - track_scale(track, held.baseline);
	}
	decide(&held, shared.change, margin, worse, level->is_exact);
	set_values(&held, track->logarithmic, change,
	           shared.change != 0 ? margin : fmax(margin, fabs(change)),
	           missed_change(level, margin_for(test, level, SETTLING_RUNS), worse));
	held.with_suite =
	    track->logarithmic && change * moved > 0 && fabs(change) <= 2 * fabs(moved) + margin;
	return held;
}

size_t hold_suite(Track *tracks, size_t n, size_t series, Held *held, Held *whole)
{
	SuiteTest test = {.series = series};
	choose_members(&test, tracks, n);
	find_levels(&test, tracks, n);
	test.repeated = part_repeated(&test, tracks, n);
	test.runs = run_speeds_of(test.members);
	size_t size = test.runs.runs.n ? test.members.n : 0;
	double moved = size ? hold_whole(&test, whole) : 0;
	for (size_t i = 0; i < n; i++)
		held[i] = hold_track(&test, &tracks[i],
		                     size && whole->is_worse && whole->is_beyond_noise ? moved : 0);
	free(test.members.at);
	free(test.past.at);
	run_speeds_release(&test.runs);
	return size;
}

#include "stats/sequence.h"

#include <math.h>
#include <string.h>

#include "stats/estimate.h"

/* Fewer rounds may agree by chance, on a coarse clock or between two rare stalls. */
enum { FEWEST_ROUNDS = 6, MOST_ROUNDS = 10000000 };

static const double alpha = 0.05;
/* The mixture's weight, in rounds. With 1 it is quickest where the change lies about one standard
 * deviation of a round from the limit, and it loses little further off. */
static const double prior_rounds = 1;
/* A change that is at the limit but for rounding is at the limit, as it is for the gate. */
static const double rounding_pct = 1e-10;

static void add_value(RunningMean *running, size_t n, double value)
{
	double distance = value - running->mean;
	running->mean += distance / (double)n;
	running->squares += distance * (value - running->mean);
}

bool sequence_uses_ratios(const Sequence *sequence)
{
	return !sequence->has_zero && !sequence->has_negative;
}

void sequence_add(Sequence *sequence, double baseline, double candidate)
{
	size_t n = ++sequence->rounds;
	sequence->has_zero |= baseline == 0 || candidate == 0;
	sequence->has_negative |= baseline < 0 || candidate < 0;
	add_value(&sequence->baselines, n, baseline);
	add_value(&sequence->differences, n, candidate - baseline);
	if (sequence_uses_ratios(sequence))
		add_value(&sequence->log_ratios, n, log(candidate / baseline));
}

bool is_count_of_work(const char *metric)
{
	return strcmp(metric, "instructions") == 0 || strcmp(metric, "cycles") == 0;
}

/* But for the few instructions that a process's number or the like makes. */
static bool repeats_exactly(const Sequence *sequence)
{
	static const double stray_share = 1e-5;
	double most = stray_share * sequence->baselines.mean;
	return sequence->counts_work && sequence->rounds > 1 && sequence_uses_ratios(sequence) &&
	       sqrt(sequence->baselines.squares) <= most && sqrt(sequence->differences.squares) <= most;
}

static RunningMean changes_of(const Sequence *sequence)
{
	return sequence_uses_ratios(sequence) ? sequence->log_ratios : sequence->differences;
}

/* How far from the mean, in standard deviations, the evidence reaches 1 / error. NAN if n rounds
 * cannot give that much. */
static double radius(double n, double error)
{
	double weight = n + prior_rounds;
	double shortfall = -expm1(log(error * error * prior_rounds / weight) / n);
	double room = n - weight * shortfall;
	return room > 0 ? sqrt(weight * shortfall / room) : NAN;
}

/* In percent of the baseline's size, so that a rise is positive. */
static double as_rise_pct(const Sequence *sequence, double change)
{
	if (sequence_uses_ratios(sequence))
		return expm1(change) * 100;
	if (change == 0)
		return 0;
	double rise = change / fabs(sequence->baselines.mean) * 100;
	return !sequence->has_negative && rise < -100 ? -100 : rise;
}

static double rise_of_totals(const Sequence *sequence)
{
	return sequence->differences.mean / sequence->baselines.mean;
}

bool sequence_has_stalls(const Sequence *sequence, SequenceGoal goal)
{
	return goal.counts_stalls && sequence_uses_ratios(sequence) &&
	       geomean_hides_stalls(sequence->log_ratios.mean, 1 + rise_of_totals(sequence));
}

/* The interval that `rounds` rounds give with the present mean and spread. */
static Interval rise_after(const Sequence *sequence, SequenceGoal goal, size_t rounds)
{
	double shared = alpha / fmax((double)goal.family, 1), n = (double)rounds;
	RunningMean changes = changes_of(sequence);
	if (rounds < FEWEST_ROUNDS || isnan(radius(n, shared))) {
		double stray = repeats_exactly(sequence) ? 2 * sqrt(changes.squares) : NAN;
		return (Interval){as_rise_pct(sequence, changes.mean - stray),
		                  as_rise_pct(sequence, changes.mean + stray)};
	}
	double sd = sqrt(changes.squares / (double)sequence->rounds);
	double below = sd * radius(n, goal.rise_harms ? shared : alpha);
	double above = sd * radius(n, goal.fall_harms ? shared : alpha);
	Interval rise = {as_rise_pct(sequence, changes.mean - below),
	                 as_rise_pct(sequence, changes.mean + above)};
	if (sequence_has_stalls(sequence, goal)) {
		double reach = sqrt(sequence->differences.squares / (double)sequence->rounds) *
		               radius(n, alpha) / sequence->baselines.mean;
		rise.high = fmax(rise.high, (rise_of_totals(sequence) + reach) * 100);
	}
	return rise;
}

static SequenceSide side_after(const Sequence *sequence, SequenceGoal goal, size_t rounds)
{
	Interval rise = rise_after(sequence, goal, rounds);
	double limit = goal.limit_pct > 0 ? goal.limit_pct + rounding_pct : 0;
	if (isnan(rise.low) || isnan(rise.high))
		return SEQUENCE_UNDECIDED;
	if ((goal.rise_harms && rise.low > limit) || (goal.fall_harms && rise.high < -limit))
		return SEQUENCE_PAST_LIMIT;
	if ((goal.rise_harms && rise.high > limit) || (goal.fall_harms && rise.low < -limit))
		return SEQUENCE_UNDECIDED;
	return SEQUENCE_WITHIN_LIMIT;
}

Interval sequence_interval(const Sequence *sequence, SequenceGoal goal)
{
	Interval rise = rise_after(sequence, goal, sequence->rounds);
	return sequence->baselines.mean < 0 ? (Interval){-rise.high, -rise.low} : rise;
}

bool sequence_seems_past(const Sequence *sequence, SequenceGoal goal)
{
	double rise = sequence_has_stalls(sequence, goal)
	                  ? rise_of_totals(sequence) * 100
	                  : as_rise_pct(sequence, changes_of(sequence).mean);
	return (goal.rise_harms && rise > goal.limit_pct) ||
	       (goal.fall_harms && rise < -goal.limit_pct);
}

SequenceSide sequence_side(const Sequence *sequence, SequenceGoal goal)
{
	return side_after(sequence, goal, sequence->rounds);
}

double sequence_p(const Sequence *sequence)
{
	RunningMean changes = changes_of(sequence);
	if (changes.mean == 0)
		return 1;
	if (repeats_exactly(sequence) && fabs(changes.mean) > 2 * sqrt(changes.squares))
		return 0;
	double n = (double)sequence->rounds, weight = n + prior_rounds;
	double signal = n * changes.mean * changes.mean;
	double explained = n / weight * signal / (signal + changes.squares);
	double log_evidence = (log(prior_rounds / weight) - n * log1p(-explained)) / 2;
	return fmin(1, exp(-log_evidence));
}

double sequence_rounds_needed(const Sequence *sequence, SequenceGoal goal)
{
	size_t too_few = sequence->rounds, enough = MOST_ROUNDS;
	if (sequence->rounds < 2 || side_after(sequence, goal, enough) == SEQUENCE_UNDECIDED)
		return NAN;
	while (too_few + 1 < enough) {
		size_t middle = too_few + (enough - too_few) / 2;
		if (side_after(sequence, goal, middle) == SEQUENCE_UNDECIDED)
			too_few = middle;
		else
			enough = middle;
	}
	return (double)enough;
}

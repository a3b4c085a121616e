/* The order of the blocks. A stored study is resumed by working it out again, so it must never
 * change. */
#include <math.h>

#include "ndjson/write.h"
#include "study.h"
#include "units/duration.h"

enum { MAX_BLOCKS = 5000000 };

/* A longer level would add more waiting than a user expects who has not asked for it. */
static const double longest_implied_period = 5;

static double period_of(const Trial *trial)
{
	double level;
	if (!isnan(trial->settings.period))
		return trial->settings.period;
	bool polls = trial->argv[BACKGROUND] && duration_parse(str(trial->level), &level);
	return polls && level <= longest_implied_period ? level : 0;
}

/* A whole number of the arm's own periods, and as near as may be to the other arms' wait. */
double phase_span(const PlannedBlock *block)
{
	double own = period_of(block->trial), longest = block->rotation->period;
	if (!block->opens || longest == 0)
		return 0;
	return own > 0 ? own * round(longest / own) : longest;
}

static void add_turn(Study *study, size_t arm, PlannedBlock block, const bool *wanted)
{
	const Rotation *rotation = block.rotation;
	size_t start = study->blocks.n;
	for (size_t t = rotation->first + arm; t < rotation->first + rotation->count;
	     t += rotation->arms) {
		if (wanted && !wanted[t])
			continue;
		if (study->blocks.n == MAX_BLOCKS)
			die("the study has more blocks than the limit of %d", MAX_BLOCKS);
		block.trial = study->trials.at[t];
		block.opens = study->blocks.n == start;
		PUSH(study->blocks, block);
	}
	if (study->blocks.n > start)
		LAST(study->blocks).closes = true;
}

/* The numbers below `n`, which the caller frees. */
static size_t *order_of(Study *study, size_t n, bool shuffles)
{
	size_t *order = xcalloc(n, sizeof *order);
	for (size_t i = 0; i < n; i++) {
		size_t place = shuffles ? random_below(&study->shuffler, i + 1) : i;
		order[i] = order[place];
		order[place] = i;
	}
	return order;
}

static void add_round(Study *study, const Rotation *rotation, size_t round, const bool *wanted)
{
	bool bracketed = study->trials.at[rotation->first]->settings.order == ORDER_BRACKETED;
	size_t *order = order_of(study, rotation->arms, !bracketed);
	for (size_t i = 0; i < rotation->arms; i++)
		add_turn(study, order[i],
		         (PlannedBlock){.rotation = rotation,
		                        .round = round,
		                        .position = bracketed && !i ? "before" : NULL,
		                        .first_of_workload = round == 1 && !i},
		         wanted);
	if (bracketed)
		add_turn(study, 0,
		         (PlannedBlock){.rotation = rotation, .round = round, .position = "after"}, wanted);
	free(order);
}

static size_t rounds_of(const Study *study, const Rotation *rotation)
{
	return study->trials.at[rotation->first]->settings.rounds;
}

/* The values of --param are compared with each other too, so they take turns as arms do. */
static bool mixes_rotations(const Study *study)
{
	return !invocation.plan && !invocation.by_earlier_release && study->rotations.n > 1 &&
	       given_settings.order == ORDER_SHUFFLED;
}

/* Each rotation has its turn in each round, so that none uses up the time of the others. */
static void add_all_rotations(Study *study, size_t round, const bool *wanted)
{
	/* Readers list the cases in the order of the first round. */
	size_t *order = order_of(study, study->rotations.n, mixes_rotations(study) && round > 1);
	for (size_t i = 0; i < study->rotations.n; i++)
		if (round <= rounds_of(study, &study->rotations.at[order[i]]))
			add_round(study, &study->rotations.at[order[i]], round, wanted);
	free(order);
}

void schedule_round(Study *study, const bool *wanted)
{
	study->earlier_blocks += study->blocks.n;
	study->blocks.n = 0;
	add_all_rotations(study, ++study->round, wanted);
}

static void survey(const Study *study, Rotation *rotation)
{
	for (size_t arm = 0; arm < rotation->arms; arm++) {
		const Trial *trial = study->trials.at[rotation->first + arm];
		if (!study->by_first_release)
			rotation->period = fmax(rotation->period, period_of(trial));
		if (!rotation->with_ready_check && trial->argv[READY])
			rotation->with_ready_check = trial;
	}
}

void schedule_start(Study *study)
{
	study->shuffler = (Random){study->seed};
	for (size_t r = 0; r < study->rotations.n; r++)
		survey(study, &study->rotations.at[r]);
	if (invocation.has_time_limit) {
		schedule_round(study, NULL);
		return;
	}
	for (size_t round = 1; mixes_rotations(study) && round <= rounds_of(study, study->rotations.at);
	     round++)
		add_all_rotations(study, round, NULL);
	for (size_t r = 0; !mixes_rotations(study) && r < study->rotations.n; r++)
		for (size_t round = 1; round <= rounds_of(study, &study->rotations.at[r]); round++)
			add_round(study, &study->rotations.at[r], round, NULL);
}

void put_block_identity(Buf *out, const PlannedBlock *block)
{
	put_trial_identity(out, block->trial);
	put_count(out, "round", block->round);
	if (block->position)
		put_string(out, "position", block->position);
}

/* The order of the blocks. A stored study is resumed by working it out again, so it must never
 * change. */
#include "base/digest.h"
#include "base/duration.h"
#include "process/words.h"
#include "records/write.h"
#include "stats/random.h"
#include "study.h"

enum { MAX_BLOCKS = 5000000 };

const char *study_fingerprint(const Study *study)
{
	Digest digest = digest_start();
	for (size_t c = 0; c < study->contests.n; c++) {
		for (size_t t = 0; t < study->contests.at[c].trials.n; t++) {
			const Trial *trial = &study->contests.at[c].trials.at[t];
			const Settings *s = &trial->settings;
			digest_item(&digest,
			            str(keepf("%zu %s/%s/%s/%s %zu %zu %g %d %d", c, str(trial->phase).p,
			                      str(trial->name).p, trial->arm, str(trial->level).p, s->rounds,
			                      s->samples, s->seconds, s->order, s->self_timed)));
			for (CommandKind kind = WORKLOAD; kind <= BACKGROUND; kind++)
				for (const char *const *word = trial->argv[kind]; word && *word; word++)
					digest_item(&digest, str(*word));
		}
	}
	Buf hex = {0};
	digest_format(&hex, digest);
	hex.n = 16;
	return buf_keep(&hex);
}

static void add_turn(Study *study, const Contest *contest, size_t arm, Block block)
{
	for (size_t t = arm; t < contest->trials.n; t += contest->arms) {
		if (study->blocks.n == MAX_BLOCKS)
			die("the study has more blocks than the limit of %d", MAX_BLOCKS);
		block.trial = &contest->trials.at[t];
		block.opens = t == arm;
		block.closes = t + contest->arms >= contest->trials.n;
		PUSH(study->blocks, block);
	}
}

static void add_round(Study *study, const Contest *contest, size_t round, Random *random)
{
	bool bracketed = contest->trials.at[0].settings.order == ORDER_BRACKETED;
	size_t *order = xcalloc(contest->arms, sizeof *order);
	for (size_t i = 0; i < contest->arms; i++) {
		size_t place = bracketed ? i : random_below(random, i + 1);
		order[i] = order[place];
		order[place] = i;
	}
	for (size_t i = 0; i < contest->arms; i++)
		add_turn(study, contest, order[i],
		         (Block){.contest = contest,
		                 .round = round,
		                 .position = bracketed && !i ? "before" : NULL,
		                 .first_of_workload = round == 1 && !i});
	if (bracketed)
		add_turn(study, contest, 0,
		         (Block){.contest = contest, .round = round, .position = "after"});
	free(order);
}

void study_schedule(Study *study)
{
	Random random = {study->seed};
	for (size_t c = 0; c < study->contests.n; c++)
		for (size_t round = 1; round <= study->contests.at[c].trials.at[0].settings.rounds; round++)
			add_round(study, &study->contests.at[c], round, &random);
}

void put_block_identity(Buf *out, const Block *block)
{
	const Trial *trial = block->trial;
	if (trial->name)
		put_string(out, "name", trial->name);
	if (trial->phase)
		put_string(out, "section", trial->phase);
	put_string(out, "arm", trial->arm);
	if (trial->level)
		put_string(out, "level", trial->level);
	put_bool(out, "control", trial->control);
	put_count(out, "round", block->round);
	if (block->position)
		put_string(out, "position", block->position);
}

static bool waits_for_ready(const Contest *contest)
{
	for (size_t arm = 0; arm < contest->arms; arm++)
		if (contest->trials.at[arm].argv[READY])
			return true;
	return false;
}

void write_dry_run(const Study *study)
{
	double least = 0, most = 0, runs = 0;
	for (size_t i = 0; i < study->blocks.n; i++) {
		const Block *block = &study->blocks.at[i];
		const Settings *s = &block->trial->settings;
		double wait = (block->opens ? s->cooldown + s->settle : 0) +
		              (block->first_of_workload ? s->workload_cooldown : 0) + s->seconds;
		double ready = block->opens && waits_for_ready(block->contest)
		                   ? (double)s->ready_tries * s->ready_interval
		                   : 0;
		least += wait;
		most += wait + ready;
		runs += s->seconds > 0 ? 0 : (double)samples_wanted(s);
		Buf *out = record_begin(), command = {0};
		put_block_identity(out, block);
		put_count(out, "block", i + 1);
		put_number(out, "wait_s", wait);
		put_number(out, "longest_wait_s", wait + ready);
		for (CommandKind kind = WORKLOAD; kind <= BACKGROUND && block->trial->argv[kind]; kind++) {
			command.n = 0;
			join_words(&command, block->trial->argv[kind]);
			put_text(out, command_names[kind], buf_str(&command));
		}
		record_end();
		buf_release(&command);
	}
	Buf waits = {0};
	duration_format(&waits, least);
	if (most > least) {
		buf_puts(&waits, " (");
		duration_format(&waits, most);
		buf_puts(&waits, " if every ready check takes all its tries)");
	}
	inform("%zu blocks: %s of waits and timed runs, and up to %.0f runs of the workload",
	       study->blocks.n, buf_keep(&waits), runs);
}

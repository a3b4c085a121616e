#include "fingerprint.h"

#include "base/digest.h"
#include "process/words.h"

enum { DIGEST_DIGITS = 16 };

/* Time limits, retries and the log are not among them: they may be eased when a study goes on. */
static const Words binding_options = WORDS(
    "metric", "warmup", "warmup-cv", "warmup-max", "prepare", "ready", "health", "reset", "setup",
    "cleanup", "requires", "cooldown", "settle", "period", "until", "count", "param");

static const char *shortened(Digest digest)
{
	Buf hex = {0};
	digest_format(&hex, digest);
	hex.n = DIGEST_DIGITS;
	return buf_keep(&hex);
}

static void digest_command(Digest *digest, const Trial *trial, CommandKind kind)
{
	for (const char *const *word = trial->argv[kind]; word && *word; word++)
		digest_item(digest, str(*word));
}

const char *digest_of_plan(const Study *study)
{
	/* Under --until, --rounds is a budget as the time is, and so may be raised. */
	bool rounds_bind = !invocation.until.n || (invocation.plan && !option_given("rounds"));
	Digest digest = digest_start();
	for (size_t r = 0; r < study->rotations.n; r++) {
		const Rotation *rotation = &study->rotations.at[r];
		for (size_t t = rotation->first; t < rotation->first + rotation->count; t++) {
			const Trial *trial = study->trials.at[t];
			const Settings *s = &trial->settings;
			digest_item(&digest, str(keepf("%zu %s/%s/%s/%s %zu %zu %g %d %d", r,
			                               str(trial->phase).p, str(trial->name).p, trial->arm,
			                               str(trial->level).p, rounds_bind ? s->rounds : 0,
			                               s->samples, s->seconds, s->order, s->self_timed)));
			digest_command(&digest, trial, WORKLOAD);
			digest_command(&digest, trial, BACKGROUND);
		}
	}
	return shortened(digest);
}

const char *digest_of_settings(const Study *study, const char *counter)
{
	Digest digest = digest_start();
	digest_item(&digest, str(keepf("%s %d %s", invocation.until.n ? invocation.until.at[0] : "",
	                               invocation.count, str(counter).p)));
	if (is_profiling())
		digest_item(&digest, str(keepf("profile %d", invocation.profile)));
	if (invocation.has_time_limit && !invocation.until.n)
		digest_item(&digest, STR("max-time"));
	for (size_t t = 0; t < study->trials.n; t++) {
		const Trial *trial = study->trials.at[t];
		const Settings *s = &trial->settings;
		if (trial->input || s->ignore_failure)
			digest_item(&digest, str(keepf("%d %s", s->ignore_failure, str(trial->input).p)));
		digest_item(
		    &digest,
		    str(keepf("%s/%s %zu %g %d %g %g %g", str(trial->case_name).p, s->metric,
		              s->warmup_count, s->auto_warmup ? s->warmup_cv : -1,
		              s->samples_given && s->self_timed, s->cooldown, s->settle, s->period)));
		for (CommandKind kind = WORKLOAD; kind < COMMAND_KINDS; kind++) {
			digest_item(&digest, str(command_names[kind]));
			digest_command(&digest, trial, kind);
		}
	}
	return shortened(digest);
}

/* The value that the words give `option`, if it takes one; NULL if they give none. */
static const char *value_in(Strings words, const Option *option)
{
	const char *value = NULL, *long_form = keepf("--%s", option->name);
	for (size_t i = 0; i < words.n; i++) {
		Str word = str(words.at[i]);
		bool is_short = option->letter && str_take(&word, keepf("-%c", option->letter));
		if (!is_short && !str_take(&word, long_form))
			continue;
		if (!word.n && i + 1 < words.n)
			value = words.at[i + 1];
		else if (is_short || str_take(&word, "="))
			value = word.p;
	}
	return value;
}

const char *differing_option(const char *line, const char *const *argv)
{
	Strings words = {0}, other_words = {0};
	split_words(str(line), &words);
	for (; *argv; argv++)
		PUSH(other_words, *argv);
	const char *found = NULL;
	for (const Option *option = all_options(); option->name && !found; option++)
		if (is_one_of(str(option->name), binding_options) &&
		    !str_eq(str(value_in(words, option)), str(value_in(other_words, option))))
			found = option->name;
	free(words.at);
	free(other_words.at);
	return found;
}

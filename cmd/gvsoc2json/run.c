/* A run ends where something that a run prints once comes a second time. */
#include "run.h"

#include <math.h>
#include <stdio.h>

#include "base/number.h"
#include "io/quote.h"
#include "text/numeral.h"

enum { MAX_NOTES = 1000 };

/* What has been seen of the current run besides its figures. */
typedef struct {
	unsigned passed_by; /* a bit for each toolchain */
	bool failed, has_verdict, in_final_block;
	bool cycles_open_line, error_opens_line;
	double max_diff;
} Evidence;

typedef struct {
	const char *path;
	const LogOptions *options;
	void (*deliver)(Run *run, void *context);
	void *context;
	size_t delivered;
	Run run;
	Evidence seen;
	Buf block_title;
} Log;

void run_note(Run *run, Str text)
{
	Buf note = {0};
	buf_add(&note, str_excerpt(str_trim(text)));
	if (run->notes.n < MAX_NOTES && !str_find(buf_str(&run->notes), buf_str(&note).p)) {
		buf_separate(&run->notes, "; ");
		buf_add(&run->notes, buf_str(&note));
	}
	buf_release(&note);
}

bool has_pattern_for(const LogOptions *options, const char *field)
{
	for (size_t i = 0; i < options->patterns.n; i++)
		if (strcmp(options->patterns.at[i].field, field) == 0)
			return true;
	return false;
}

static void begin_run(Log *log)
{
	log->run =
	    (Run){.max_error = NAN, .user_values = xcalloc(log->options->patterns.n, sizeof(Buf))};
	log->seen = (Evidence){.max_diff = NAN};
}

static double value_of(const Number *number)
{
	double value;
	return number_parse(str(number->json), &value) ? value : NAN;
}

/* Empties a count that measures nothing, and says why. */
static bool drop_if_void(Run *run, Number *count, const char *what, bool may_be_zero)
{
	const char *fault = NULL;
	if (count->garbled)
		fault = "not a plain whole number";
	else if (value_of(count) < 0)
		fault = "negative, so the counter overflowed";
	else if (value_of(count) == 0 && !may_be_zero)
		fault = "0, so the counter did not run";
	if (!fault)
		return false;
	char note[80];
	snprintf(note, sizeof note, "%s are %s", what, fault);
	run_note(run, str(note));
	*count = (Number){0};
	return true;
}

static RunStatus judge(Run *run, const Evidence *seen)
{
	const DialectTraits *traits = &dialects[run->dialect];
	bool void_cycles = drop_if_void(run, &run->cycles, "cycles", false),
	     void_macs = drop_if_void(run, &run->macs, "MACs", true);
	for (size_t i = 0; i < run->layers.list.n; i++)
		for (size_t column = 0; column < MAX_CAPTURES; column++)
			drop_if_void(run, &run->layers.list.at[i].numbers[column], "a layer's counts", true);
	if (seen->failed)
		return RUN_FAIL;
	if (void_cycles || void_macs)
		return RUN_UNKNOWN;
	if (!run->dialect)
		run_note(run, STR("no known dialect"));
	else if (run->cut_off || (traits->needs_cycles && !*run->cycles.json) ||
	         (traits->needs_macs && !*run->macs.json))
		run_note(run, STR("the log is cut off, or lacks its figures"));
	else if (!(seen->passed_by & 1U << traits->toolchain))
		run_note(run, STR("no verdict in the log"));
	else
		return RUN_PASS;
	return RUN_UNKNOWN;
}

static void end_run(Log *log, bool is_last)
{
	Run *run = &log->run;
	run->number = is_last && !log->delivered ? 0 : ++log->delivered;
	run->status = judge(run, &log->seen);
	if (isnan(run->max_error))
		run->max_error = log->seen.max_diff;
	if (run->checksum_failures) {
		buf_separate(&run->notes, "; ");
		buf_printf(&run->notes, "%zu layer checksum%s failed", run->checksum_failures,
		           plural(run->checksum_failures));
	}
	log->deliver(run, log->context);
	for (size_t i = 0; i < log->options->patterns.n; i++)
		buf_release(&run->user_values[i]);
	free(run->user_values);
	buf_release(&run->notes);
	layers_release(&run->layers);
}

static bool is_of_this_run(const Log *log, const Hit *hit)
{
	return dialects[log->run.dialect].toolchain == dialects[hit->rule->dialect].toolchain;
}

static void new_run_if(Log *log, const Hit *hit, bool repeats)
{
	if (repeats && !dialects[hit->rule->dialect].one_run && is_of_this_run(log, hit)) {
		end_run(log, false);
		begin_run(log);
	}
}

/* The dialect that gave the cycles is the run's; until one has, the latest to be seen. */
static void note_dialect(Log *log, const Hit *hit)
{
	if (hit->rule->dialect && !log->run.states_cycles)
		log->run.dialect = hit->rule->dialect;
}

static void take_layer(Log *log, const Hit *hit, Str name, size_t columns)
{
	new_run_if(log, hit, log->run.states_cycles);
	note_dialect(log, hit);
	if (!log->options->layers)
		return;
	Layer *layer = layers_add(&log->run.layers, name, log->path);
	layer->has_perf_columns = hit->rule->meaning == PERF_LAYER;
	memcpy(layer->numbers, hit->numbers, columns * sizeof(Number));
}

/* ARES prints a network's figures on lines of their own: "DMA Total cycles" is something else. */
static bool opens_line(const Hit *hit)
{
	return !str_trim(hit->before).n;
}

static bool is_outranked(const Log *log, const Hit *hit)
{
	const Run *run = &log->run;
	if (!run->states_cycles || hit->rule->dialect != ARES)
		return false;
	if (run->dialect != ARES)
		return true;
	return hit->rule->meaning != CLUSTER_CYCLES &&
	       (run->cluster_cycles || (log->seen.cycles_open_line && !opens_line(hit)));
}

static void take_cycles(Log *log, const Hit *hit)
{
	Run *run = &log->run;
	if (is_outranked(log, hit))
		return;
	/* Deeploy's runner says the figure again, in colour. */
	if (hit->coloured && run->dialect == DEEPLOY &&
	    strcmp(run->cycles.json, hit->numbers[0].json) == 0)
		return;
	bool in_final_block = log->seen.in_final_block;
	new_run_if(log, hit, run->states_cycles);
	log->seen.in_final_block = in_final_block;
	log->seen.cycles_open_line = opens_line(hit);
	run->dialect = hit->rule->dialect;
	run->cycles = hit->numbers[0];
	run->states_cycles = true;
	run->cluster_cycles = hit->rule->meaning == CLUSTER_CYCLES;
}

static void take_block_figure(Log *log, const Hit *hit)
{
	if (hit->rule->meaning == CYCLES && log->block_title.n)
		take_layer(log, hit, buf_str(&log->block_title), 1);
	else if (hit->rule->meaning == MACS && log->run.layers.list.n && log->run.dialect == DORY_NEW)
		LAST(log->run.layers.list).numbers[1] = hit->numbers[0];
}

static void take_verdict(Log *log, const Hit *hit, bool passed)
{
	/* TrainLib checks several tensors in a run, and a coloured line is the runner's echo. */
	bool once_a_run =
	    hit->rule->dialect != TRAINLIB && hit->rule->dialect != AUTOTILER && !hit->coloured;
	new_run_if(log, hit, log->seen.has_verdict && once_a_run);
	if (!log->run.dialect)
		note_dialect(log, hit);
	log->seen.has_verdict |= is_of_this_run(log, hit);
	log->seen.failed |= !passed;
	if (passed)
		log->seen.passed_by |= 1U << dialects[hit->rule->dialect].toolchain;
	else
		run_note(&log->run, hit->text);
}

static void take_error_size(Log *log, const Hit *hit)
{
	double size = value_of(&hit->numbers[0]);
	if (isnan(size)) {
		take_verdict(log, hit, false); /* an error of nan or inf would otherwise vanish */
	} else if (hit->rule->meaning == MAX_DIFF) {
		log->seen.max_diff = fmax(log->seen.max_diff, size);
	} else if (opens_line(hit) || !log->seen.error_opens_line) {
		log->run.max_error = size;
		log->seen.error_opens_line = opens_line(hit);
	}
}

static void take_table_row(Log *log, const Hit *hit)
{
	Str name = str_trim(hit->before);
	if (str_ends(name, ":"))
		name.n--;
	if (!str_is(name, "Total") && !str_ends(name, " Total")) {
		take_layer(log, hit, name, 2);
		return;
	}
	take_cycles(log, hit);
	log->run.macs = hit->numbers[1];
}

static void on_hit(const Hit *hit, void *context)
{
	Log *log = context;
	LineMeaning meaning = hit->rule->meaning;
	if (hit->cut_off && meaning != ERROR_COUNT) {
		log->run.cut_off = true;
		note_dialect(log, hit);
		return;
	}
	switch (meaning) {
	case CYCLES:
	case CLUSTER_CYCLES:
	case MACS:
		if (hit->rule->dialect == DORY_NEW && !log->seen.in_final_block)
			take_block_figure(log, hit);
		else if (meaning != MACS)
			take_cycles(log, hit);
		else
			log->run.macs = hit->numbers[0];
		break;
	case TABLE_ROW:
		take_table_row(log, hit);
		break;
	case BLOCK_TITLE:
		log->block_title.n = 0;
		buf_add(&log->block_title, str_trim(hit->before));
		log->seen.in_final_block = str_is(buf_str(&log->block_title), "Final") ||
		                           str_ends(buf_str(&log->block_title), " Final");
		break;
	case LAYER:
		take_layer(log, hit, hit->word, 2);
		break;
	case PERF_LAYER:
		take_layer(log, hit, hit->word, MAX_CAPTURES);
		break;
	case MAX_ERROR:
	case MAX_DIFF:
		take_error_size(log, hit);
		break;
	case ERROR_COUNT:
		take_verdict(log, hit, value_of(&hit->numbers[0]) == 0 && value_of(&hit->numbers[1]) > 0);
		break;
	case LAYER_OK:
	case LAYER_FAILED:
		new_run_if(log, hit, log->run.states_cycles);
		note_dialect(log, hit);
		if (meaning == LAYER_FAILED)
			log->run.checksum_failures++;
		break;
	case PASSED:
	case FAILED:
	case CRASHED:
	case KILLED:
		take_verdict(log, hit, meaning == PASSED);
		break;
	}
}

static void on_line(const char *line, void *context)
{
	const Log *log = context;
	for (size_t i = 0; i < log->options->patterns.n; i++) {
		regmatch_t groups[2];
		if (regexec(&log->options->patterns.at[i].expression, line, COUNT(groups), groups, 0) !=
		        0 ||
		    groups[1].rm_so < 0)
			continue;
		Str text = str_trim(str_between(line + groups[1].rm_so, line + groups[1].rm_eo));
		Buf *value = &log->run.user_values[i];
		value->n = 0;
		if (!written_number(value, text, DECIMAL_POINT))
			quote_json(value, text);
	}
}

void read_runs(const char *path, const LogOptions *options,
               void (*deliver)(Run *run, void *context), void *context)
{
	Log log = {.path = path, .options = options, .deliver = deliver, .context = context};
	begin_run(&log);
	search_log(path, &(Listener){on_hit, options->patterns.n ? on_line : NULL, &log});
	end_run(&log, true);
	buf_release(&log.block_title);
}

/* A run ends where something that a run prints once comes a second time. */
#include "run.h"

#include <math.h>

#include "io/quote.h"
#include "judge.h"
#include "text/numeral.h"

/* Where the reading of the current run stands. */
typedef struct {
	bool has_verdict, in_final_block;
	bool cycles_open_line, error_opens_line;
} Progress;

typedef struct {
	const char *path;
	const LogOptions *options;
	void (*deliver)(Run *run, void *context);
	void *context;
	size_t delivered;
	Run run;
	Evidence seen;
	Progress progress;
	Buf block_title;
} Log;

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
	log->progress = (Progress){0};
}

static void end_run(Log *log, bool is_last)
{
	Run *run = &log->run;
	run->number = is_last && !log->delivered ? 0 : ++log->delivered;
	judge_run(run, &log->seen);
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
	       (run->cluster_cycles || (log->progress.cycles_open_line && !opens_line(hit)));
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
	bool in_final_block = log->progress.in_final_block;
	new_run_if(log, hit, run->states_cycles);
	log->progress.in_final_block = in_final_block;
	log->progress.cycles_open_line = opens_line(hit);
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
	new_run_if(log, hit, log->progress.has_verdict && once_a_run);
	if (!log->run.dialect)
		note_dialect(log, hit);
	log->progress.has_verdict |= is_of_this_run(log, hit);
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
	} else if (opens_line(hit) || !log->progress.error_opens_line) {
		log->run.max_error = size;
		log->progress.error_opens_line = opens_line(hit);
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
		if (hit->rule->dialect == DORY_NEW && !log->progress.in_final_block)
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
		log->progress.in_final_block = str_is(buf_str(&log->block_title), "Final") ||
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

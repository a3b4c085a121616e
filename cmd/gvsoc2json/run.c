/* A run ends where something that a run prints once comes a second time. */
#include "run.h"

#include <math.h>

#include "base/number.h"
#include "io/quote.h"
#include "text/written.h"

enum { MAX_LAYERS = 30000, MAX_NOTES = 1000, MAX_LAYER_NAME = 120 };

/* What has been seen of the current run besides its figures. */
typedef struct {
	unsigned passed_by; /* a bit for each dialect */
	bool failed, has_verdict, cut_off, in_final_block;
	size_t failed_checksums;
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
	Map layer_stems;
	Sizes stem_counts;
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

static void begin_run(Log *log)
{
	log->run =
	    (Run){.max_error = NAN, .user_values = xcalloc(log->options->patterns.n, sizeof(Buf))};
	log->seen = (Evidence){.max_diff = NAN};
}

static RunStatus judge(Run *run, const Evidence *seen)
{
	const DialectTraits *traits = &dialects[run->dialect];
	if (seen->failed)
		return RUN_FAIL;
	if (!run->dialect)
		run_note(run, STR("no known dialect"));
	else if (seen->cut_off || (traits->needs_cycles && !*run->cycles.json) ||
	         (traits->needs_macs && !*run->macs.json))
		run_note(run, STR("the log is cut off, or lacks its figures"));
	else if (!(seen->passed_by >> run->dialect & 1))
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
	if (log->seen.failed_checksums) {
		buf_separate(&run->notes, "; ");
		buf_printf(&run->notes, "%zu layer checksum%s failed", log->seen.failed_checksums,
		           plural(log->seen.failed_checksums));
	}
	log->deliver(run, log->context);
	for (size_t i = 0; i < log->options->patterns.n; i++)
		buf_release(&run->user_values[i]);
	free(run->user_values);
	free(run->layers.at);
	buf_release(&run->notes);
	map_release(&run->layer_names);
	map_release(&log->layer_stems);
	log->stem_counts.n = 0;
}

static void new_run_if(Log *log, const Hit *hit, bool repeats)
{
	if (repeats && !dialects[hit->rule->dialect].one_run &&
	    log->run.dialect == hit->rule->dialect) {
		end_run(log, false);
		begin_run(log);
	}
}

/* The dialect that gave the cycles is the run's; until one has, the latest to be seen. */
static void note_dialect(Log *log, const Hit *hit)
{
	if (hit->rule->dialect && !*log->run.cycles.json)
		log->run.dialect = hit->rule->dialect;
}

/* A name that comes again gets a number, but in a dialect where the last figure counts. */
static Layer *add_layer(Log *log, const Hit *hit, Str name)
{
	new_run_if(log, hit, *log->run.cycles.json);
	note_dialect(log, hit);
	if (!log->options->layers)
		return NULL;
	name = str_trim(name);
	name = str_skip(name, name.n > MAX_LAYER_NAME ? name.n - MAX_LAYER_NAME : 0);
	size_t stem = map_intern(&log->layer_stems, name);
	if (stem >= log->stem_counts.n)
		PUSH(log->stem_counts, 0);
	Buf unique = {0};
	buf_add(&unique, name);
	if (++log->stem_counts.at[stem] > 1 && !dialects[hit->rule->dialect].one_run)
		buf_printf(&unique, " #%zu", log->stem_counts.at[stem]);
	size_t layer = map_intern(&log->run.layer_names, buf_str(&unique));
	buf_release(&unique);
	if (layer == MAX_LAYERS)
		die_at((Place){log->path, 0}, "a run has more layers than the limit of %d", MAX_LAYERS);
	if (layer >= log->run.layers.n)
		PUSH(log->run.layers, (Layer){0});
	return &log->run.layers.at[layer];
}

static void take_layer(Log *log, const Hit *hit, Str name)
{
	Layer *layer = add_layer(log, hit, name);
	if (!layer)
		return;
	layer->has_perf_columns = hit->rule->meaning == PERF_LAYER;
	memcpy(layer->numbers, hit->numbers,
	       (layer->has_perf_columns        ? MAX_CAPTURES
	        : hit->rule->meaning == CYCLES ? 1
	                                       : 2) *
	           sizeof(Number));
}

static void take_cycles(Log *log, const Hit *hit)
{
	Run *run = &log->run;
	bool cluster = hit->rule->meaning == CLUSTER_CYCLES;
	if (*run->cycles.json && (hit->rule->dialect != run->dialect ? hit->rule->dialect == ARES
	                                                             : run->cluster_cycles && !cluster))
		return;
	/* Deeploy's runner says the figure again, in colour. */
	if (hit->coloured && run->dialect == DEEPLOY &&
	    strcmp(run->cycles.json, hit->numbers[0].json) == 0)
		return;
	bool in_final_block = log->seen.in_final_block;
	new_run_if(log, hit, *run->cycles.json);
	log->seen.in_final_block = in_final_block;
	run->dialect = hit->rule->dialect;
	run->cycles = hit->numbers[0];
	run->cluster_cycles = cluster;
}

static void take_block_figure(Log *log, const Hit *hit)
{
	if (hit->rule->meaning == CYCLES && log->block_title.n)
		take_layer(log, hit, buf_str(&log->block_title));
	else if (hit->rule->meaning == MACS && log->run.layers.n && log->run.dialect == DORY_NEW)
		LAST(log->run.layers).numbers[1] = hit->numbers[0];
}

static void take_verdict(Log *log, const Hit *hit, bool passed)
{
	/* TrainLib checks several tensors in a run, and a coloured line is the runner's echo. */
	bool once_a_run =
	    hit->rule->dialect != TRAINLIB && hit->rule->dialect != AUTOTILER && !hit->coloured;
	new_run_if(log, hit, log->seen.has_verdict && once_a_run);
	if (!log->run.dialect)
		note_dialect(log, hit);
	log->seen.has_verdict |= hit->rule->dialect == log->run.dialect;
	log->seen.failed |= !passed;
	if (passed)
		log->seen.passed_by |= 1U << hit->rule->dialect;
	else
		run_note(&log->run, hit->text);
}

static double value_of(const Number *number)
{
	double value;
	return number_parse(str(number->json), &value) ? value : NAN;
}

static void take_error_size(Log *log, const Hit *hit)
{
	double size = value_of(&hit->numbers[0]);
	if (isnan(size))
		take_verdict(log, hit, false); /* an error of nan or inf would otherwise vanish */
	else if (hit->rule->meaning == MAX_ERROR)
		log->run.max_error = size;
	else
		log->seen.max_diff = fmax(log->seen.max_diff, size);
}

static void take_table_row(Log *log, const Hit *hit)
{
	Str name = str_trim(hit->before);
	name.n -= str_ends(name, ":");
	if (!str_is(name, "Total") && !str_ends(name, " Total")) {
		take_layer(log, hit, name);
		return;
	}
	take_cycles(log, hit);
	log->run.macs = hit->numbers[1];
}

static void on_hit(const Hit *hit, void *context)
{
	Log *log = context;
	Meaning meaning = hit->rule->meaning;
	if (hit->cut_off && meaning != ERROR_COUNT) {
		log->seen.cut_off = true;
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
	case PERF_LAYER:
		take_layer(log, hit, hit->word);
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
		new_run_if(log, hit, *log->run.cycles.json);
		note_dialect(log, hit);
		log->seen.failed_checksums += meaning == LAYER_FAILED;
		break;
	case PASSED:
	case FAILED:
	case CRASHED:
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
	free(log.stem_counts.at);
}

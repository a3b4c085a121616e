#include "test.h"

#include <fnmatch.h>
#include <math.h>

#include "base/number.h"
#include "io/path.h"
#include "io/quote.h"
#include "io/source.h"
#include "ndjson/write.h"

enum { MAX_REPORT_MB = 16 };

static const char *const status_names[] = {"UNKNOWN", "PASS", "FAIL", "MISSING_LOG",
                                           "MISSING_TEST_DIR"};

/* Cycles come from the first of these that has them. */
static const char *const log_order[] = {"gvsoc_run.log", "gvsoc_run_validation*.log",
                                        "gvsoc_run_perf*.log", "gvsoc_run_autotune.log",
                                        "gvsoc_run*.log"};

typedef struct {
	TestCollector *collector;
	const char *name, *path;
	/* From the test's other files. */
	Number macs;
	double max_error;
	const char *failed_log;
} Test;

static void put_figure(Buf *out, const char *name, const Number *number)
{
	put_json(out, name, *number->json ? str(number->json) : STR("null"));
}

static void put_work(Buf *out, const Number *cycles, const Number *macs)
{
	double cycle_count, mac_count;
	bool both =
	    number_parse(str(cycles->json), &cycle_count) && number_parse(str(macs->json), &mac_count);
	put_figure(out, "cycles", cycles);
	put_figure(out, "macs", macs);
	put_number(out, "macs_per_cycle", both ? mac_count / cycle_count : NAN);
	put_json(out, "verbatim", STR("[\"macs_per_cycle\"]"));
}

static void put_caution(Buf *out, Str text)
{
	put_name(out, STR("cautions"));
	buf_char(out, '[');
	quote_json(out, text);
	buf_char(out, ']');
}

static Buf *begin_record(const Test *test, const Run *run, const Str *layer)
{
	Buf *out = record_begin();
	put_string(out, "test", test->name);
	if (layer)
		put_text(out, "layer", *layer);
	if (run->number)
		put_count(out, "run", run->number);
	put_string(out, "status", status_names[run->status]);
	return out;
}

static void write_layer(const Test *test, const Run *run, size_t number)
{
	const Layer *layer = &run->layers.list.at[number];
	Buf *out = begin_record(test, run, &run->layers.names.keys.at[number]);
	const Number absent = {0};
	put_work(out, &layer->numbers[0], layer->has_perf_columns ? &absent : &layer->numbers[1]);
	for (size_t i = 0; layer->has_perf_columns && perf_columns[i]; i++)
		put_figure(out, perf_columns[i], &layer->numbers[i + 1]);
	put_string(out, "dialect", dialects[run->dialect].name);
	put_string(out, "log_path", test->path);
	record_end();
}

static void write_run(Run *run, void *context)
{
	const Test *test = context;
	const LogOptions *options = &test->collector->options;
	if (test->failed_log && run->status != RUN_FAIL) {
		run->status = RUN_FAIL;
		run_note(run, str(keepf("failed in %.*s", STR_ARG(path_name(test->failed_log)))));
	}
	const Number *macs = *run->macs.json ? &run->macs : &test->macs;
	bool has_cycles = *run->cycles.json;
	if (!has_cycles || run->cut_off ||
	    (!*macs->json && run->dialect != DEEPLOY && run->dialect != TRAINLIB))
		test->collector->incomplete++;
	bool is_doubtful =
	    test->path && run->status == RUN_UNKNOWN && (!run->dialect || !has_cycles || run->cut_off);
	if (is_doubtful)
		warn_at((Place){test->path, 0}, "%s",
		        run->dialect ? buf_str(&run->notes).p : "no known dialect in this log");
	else if (run->status != RUN_PASS)
		explain("%s: %s %s", test->name, status_names[run->status], buf_str(&run->notes).p);

	Buf *out = begin_record(test, run, NULL);
	put_work(out, &run->cycles, macs);
	put_number(out, "max_error", fmax(run->max_error, test->max_error));
	if (dialects[run->dialect].checks_layers && !has_pattern_for(options, "checksum_failures"))
		put_count(out, "checksum_failures", run->checksum_failures);
	for (size_t i = 0; i < options->patterns.n; i++) {
		put_name(out, str(options->patterns.at[i].field));
		buf_add(out, run->user_values && run->user_values[i].n ? buf_str(&run->user_values[i])
		                                                       : STR("null"));
	}
	put_string(out, "dialect", dialects[run->dialect].name);
	const char *cycles_source = run->cluster_cycles ? "cluster" : "total";
	put_string(out, "cycles_source", has_cycles ? cycles_source : NULL);
	put_string(out, "log_path", test->path);
	put_text(out, "notes", buf_str(&run->notes));
	if (is_doubtful)
		put_caution(out, buf_str(&run->notes));
	record_end();
	for (size_t i = 0; i < run->layers.list.n; i++)
		write_layer(test, run, i);
}

void collect_log(TestCollector *collector, const char *name, const char *path)
{
	read_runs(
	    path, &collector->options, write_run,
	    &(Test){.collector = collector, .name = name, .path = source_name(path), .max_error = NAN});
}

void collect_absent(TestCollector *collector, const char *name, RunStatus status)
{
	Run run = {.status = status, .max_error = NAN};
	write_run(&run, &(Test){.collector = collector, .name = name, .max_error = NAN});
	buf_release(&run.notes);
}

static Number macs_in_report(const char *path)
{
	Number macs = {0};
	if (!is_file(path))
		return macs;
	Buf report = source_read_log(path, MAX_REPORT_MB);
	const char *label = str_find(buf_str(&report), "Total MACs");
	if (label) {
		label += strlen("Total MACs");
		Str rest = str(label + strspn(label, ":* \t"));
		take_count(&rest, &macs);
	}
	buf_release(&report);
	return macs;
}

static Strings logs_in_order(const char *folder)
{
	Strings logs = {0}, paths = is_folder(folder) ? folder_list(folder) : (Strings){0};
	for (size_t rank = 0; rank < COUNT(log_order); rank++) {
		for (size_t i = 0; i < paths.n; i++) {
			if (paths.at[i] && fnmatch(log_order[rank], path_name(paths.at[i]).p, 0) == 0) {
				PUSH(logs, paths.at[i]);
				paths.at[i] = NULL;
			}
		}
	}
	free(paths.at);
	return logs;
}

typedef struct {
	Test *test;
	const char *path;
} Preview;

static void preview_run(Run *run, void *context)
{
	const Preview *preview = context;
	Test *test = preview->test;
	test->max_error = fmax(test->max_error, run->max_error);
	if (!test->path && (run->states_cycles || run->cut_off))
		test->path = preview->path;
	if (!test->failed_log && run->status == RUN_FAIL)
		test->failed_log = preview->path;
}

void collect_test_folder(TestCollector *collector, const char *name, const char *folder)
{
	const char *generated = path_join(folder, "generated");
	Strings logs = logs_in_order(generated);
	if (!logs.n) {
		collect_absent(collector, name, RUN_MISSING_LOG);
		return;
	}
	Test test = {.collector = collector,
	             .name = name,
	             .macs = macs_in_report(path_join(generated, "optimization_report.md")),
	             .max_error = NAN};
	if (!*test.macs.json)
		test.macs = macs_in_report(path_join(folder, "optimization_report.md"));
	for (size_t i = 0; logs.n > 1 && i < logs.n; i++)
		read_runs(logs.at[i], &(LogOptions){0}, preview_run, &(Preview){&test, logs.at[i]});
	if (!test.path)
		test.path = logs.at[0];
	read_runs(test.path, &collector->options, write_run, &test);
	free(logs.at);
}

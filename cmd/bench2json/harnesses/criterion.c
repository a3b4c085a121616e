/* What criterion saves: the folder of a benchmark, and the messages of cargo-criterion. */
#include "cargo_bench.h"
#include "io/path.h"

enum { MAX_NESTED_FOLDERS = 3 }; /* a group, a function and a value */

/* What one iteration does. All zero if it is not stated. */
typedef struct {
	double amount;
	Str unit;
} CriterionWork;

typedef struct {
	Str name, unit;
	const json_t *iterations, *totals; /* a sample is a total over its iterations */
	double typical;                    /* stands in if there are none */
	CriterionWork work[2];             /* elements and bytes may both be stated */
} CriterionRun;

static void write_value(Input *input, const CriterionRun *run, double value)
{
	begin_result(input, run->name);
	set_quantity(input, STR(""), value, run->unit);
	for (const CriterionWork *work = run->work; work < run->work + COUNT(run->work); work++) {
		if (!(work->amount > 0) || !is_unit_for("time_s", run->unit))
			continue;
		Buf rate = {0};
		buf_printf(&rate, "%.*s/s", STR_ARG(work->unit));
		double seconds = in_unit_of(input, "time_s", value, run->unit);
		mark_verbatim(input, set_quantity(input, STR(""), work->amount / seconds, buf_str(&rate)));
		buf_release(&rate);
	}
	end_result(input);
}

static void write_run(Input *input, const CriterionRun *run)
{
	size_t count = json_array_size(run->totals);
	if (count != json_array_size(run->iterations))
		refuse(input, "'%.*s' has %zu times and %zu counts of iterations", STR_ARG(run->name),
		       count, json_array_size(run->iterations));
	for (size_t i = 0; i < count; i++)
		write_value(input, run,
		            number_of(input, json_array_get(run->totals, i), "times") /
		                number_of(input, json_array_get(run->iterations, i), "iters"));
	if (!count)
		write_value(input, run, run->typical);
}

static CriterionWork work_in(const Input *input, const json_t *message, size_t index)
{
	const json_t *work = json_array_get(json_object_get(message, "throughput"), index);
	return (CriterionWork){number_at(input, work, "per_iteration"),
	                       str(optional_text(work, "unit"))};
}

static bool recognise_messages(Input *input)
{
	return any_object_has(input, "reason") && any_object_has(input, "typical");
}

static void import_messages(Input *input)
{
	const json_t *message;
	for (size_t i = 0; (message = json_object_at(input, i)); i++) {
		if (!str_is(str(optional_text(message, "reason")), "benchmark-complete"))
			continue;
		const json_t *typical = required_object(input, message, "typical");
		const json_t *totals = json_object_get(message, "measured_values");
		write_run(input, &(CriterionRun){
		                     .name = str(required_text(input, message, "id")),
		                     .unit = str(required_text(
		                         input, json_array_size(totals) ? message : typical, "unit")),
		                     .iterations = json_object_get(message, "iteration_count"),
		                     .totals = totals,
		                     .typical = number_at(input, typical, "estimate"),
		                     .work = {work_in(input, message, 0), work_in(input, message, 1)}});
	}
	report_cargo_failure(input);
}

/* The figure that criterion prints is the slope, where it has one. */
static double typical_of(const Input *input, const json_t *estimates)
{
	for (Words key = WORDS("slope", "Slope", "mean", "Mean"); *key; key++)
		if (json_is_object(json_object_get(estimates, *key)))
			return number_at(input, json_object_get(estimates, *key), "point_estimate");
	return NAN;
}

static void import_saved_run(Input *input, const char *folder)
{
	json_t *benchmark = load_json_file(path_join(folder, "benchmark.json")),
	       *sample = load_json_file(path_join(folder, "sample.json")),
	       *estimates = load_json_file(path_join(folder, "estimates.json"));
	input->place = (Place){folder, 0};
	if (!sample && !estimates)
		refuse(input, "there is neither sample.json nor estimates.json; was the run cut off?");
	/* Before version 0.3.3 the samples are a pair of arrays. */
	CriterionRun run = {.name = str(required_text(input, benchmark, "full_id")),
	                    .unit = STR("ns"),
	                    .iterations = json_is_array(sample) ? json_array_get(sample, 0)
	                                                        : json_object_get(sample, "iters"),
	                    .totals = json_is_array(sample) ? json_array_get(sample, 1)
	                                                    : json_object_get(sample, "times"),
	                    .typical = typical_of(input, estimates)};
	const json_t *throughput = json_object_get(benchmark, "throughput"),
	             *both = json_object_get(throughput, "ElementsAndBytes");
	Member work = MEMBERS_OF(both ? both : throughput);
	for (size_t i = 0; i < COUNT(run.work) && next_member(&work); i++)
		run.work[i] =
		    (CriterionWork){json_number_value(work.value),
		                    str_starts(str(work.key), "Bytes") ? STR("bytes") : str(work.key)};
	write_run(input, &run);
	json_decref(benchmark);
	json_decref(sample);
	json_decref(estimates);
}

static bool is_saved_run(const char *folder)
{
	return is_file(path_join(folder, "benchmark.json")) &&
	       (str_is(path_name(folder), "new") || is_file(path_join(folder, "estimates.json")) ||
	        is_file(path_join(folder, "sample.json")));
}

/* A benchmark's folder has "new", and beside it older runs, saved as baselines. Returns the one to
 * read, or NULL if there is none; `count` is how many could be meant. */
static const char *find_saved_run(const char *folder, size_t *count)
{
	const char *found = path_join(folder, "new");
	*count = 1;
	if (is_saved_run(found))
		return found;
	if (is_saved_run(folder))
		return folder;
	Strings paths = folder_list(folder);
	found = NULL;
	*count = 0;
	for (size_t i = 0; i < paths.n; i++) {
		if (is_saved_run(paths.at[i])) {
			found = paths.at[i];
			++*count;
		}
	}
	free(paths.at);
	return found;
}

static bool recognise_folder(Input *input)
{
	size_t count;
	return find_saved_run(input->path, &count);
}

static void import_nested(Input *input, const char *folder, int depth)
{
	size_t count;
	const char *run = find_saved_run(folder, &count);
	if (count > 1)
		die_at((Place){folder, 0},
		       "there are %zu saved baselines and no folder 'new'; name the one to read", count);
	if (run)
		import_saved_run(input, run);
	Strings paths = folder_list(folder);
	for (size_t i = 0; i < paths.n && depth < MAX_NESTED_FOLDERS; i++)
		if (is_folder(paths.at[i]) && !is_saved_run(paths.at[i]))
			import_nested(input, paths.at[i], depth + 1);
	free(paths.at);
}

static void import_folder(Input *input)
{
	import_nested(input, input->path, 1);
}

const Format cargo_criterion_format = {"cargo-criterion", recognise_messages, import_messages};
const Format criterion_format = {"criterion", recognise_folder, import_folder};

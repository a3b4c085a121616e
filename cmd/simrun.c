/* Runs a simulator for each record, at each point of a grid. */
#include "base/secret.h"
#include "io/output.h"
#include "ndjson/write.h"
#include "records/metric.h"
#include "records/role.h"
#include "sim/echo.h"
#include "sim/simulator.h"

/* Every job is planned, and held in memory, before the first runs. */
enum { MAX_GRID_POINTS = 100000, MAX_GRID_JOBS = 1000000 };

typedef struct {
	const char *name;
	Strings values;
} GridAxis;

static Simulator simulator = SIMULATOR_DEFAULTS;
static Strings kept_fields, grid_arguments;
static bool dry_run;

static VEC(GridAxis) grid;
static VEC(Job) jobs;
static VEC(Str) heads; /* for each job, the fields that its record starts with, as an object */
static size_t written, cached, with_status[JOB_SKIPPED + 1];

static const Option options[] = {
    {"grid", 0, "NAME=V,...", OPT_LIST, &grid_arguments, "run each record at each of these values"},
    {"dry-run", 'n', NULL, OPT_FLAG, &dry_run, "show what would run, and run nothing"},
    {"keep", 0, "F,...", OPT_COMMAS, &kept_fields,
     "copy these input fields as well as the identity"},
    SIMULATOR_OPTIONS(simulator),
    {0},
};

static const Tool tool = {
    "simrun",
    "[OPTION...] [FILE...] -- CMD [ARG...]\n[OPTION...] --polaris DIR [FILE...]",
    "Run a simulator for each record, and write its result under the record's identity.",
    "simrun -j 4 -- ./model --batch {batch} < hw.ndjson",
    options,
    true};

static void read_axis(const char *argument)
{
	Str rest = str(argument);
	PUSH(grid, (GridAxis){.name = keep(str_trim(str_cut(&rest, '=')))});
	GridAxis *axis = &LAST(grid);
	if (option_parse(&(Option){.type = OPT_COMMAS}, rest.p, &axis->values))
		usage_error("--grid must be NAME=V,V..., got '%s'", argument);
	simulator_check_name("--grid", str(axis->name));
	for (size_t i = 0; i + 1 < grid.n; i++)
		if (str_eq_nocase(str(grid.at[i].name), str(axis->name)))
			usage_error("--grid names '%s' twice", axis->name);
	const char *repeated = first_repeated(axis->values);
	if (repeated)
		usage_error("--grid %s has '%s' twice", axis->name, repeated);
	simulator_expect_parameter(&simulator, axis->name);
}

/* Returns the number of points. */
static size_t read_grid(void)
{
	size_t points = 1;
	for (size_t i = 0; i < grid_arguments.n; i++) {
		read_axis(grid_arguments.at[i]);
		points *= LAST(grid).values.n;
		if (points > MAX_GRID_POINTS)
			usage_error("the grid has more than %d points", MAX_GRID_POINTS);
	}
	return points;
}

/* A kept metric would come back as the simulator's, and compare as a perfect match. */
static void check_kept_fields(void)
{
	for (size_t i = 0; i < kept_fields.n; i++)
		if (metric_is_known(str(kept_fields.at[i])) ||
		    is_one_of(str(kept_fields.at[i]), WORDS("status", "reason", "log")))
			usage_error("--keep cannot take \"%s\": it would pass for the simulator's own",
			            kept_fields.at[i]);
}

static void put_copied_fields(Buf *out, const Record *record, Words except)
{
	for (size_t i = 0; i < record->fields.n; i++) {
		const Field *field = &record->fields.at[i];
		bool is_copied =
		    is_identity_field(field->name) || is_listed_nocase(kept_fields, field->name);
		if (is_copied && !is_one_of(field->name, except))
			put_field(out, field);
	}
}

static void add_job(const Record *record, Buf *head)
{
	Job job = simulator_plan(&simulator, record);
	if (job.status == JOB_PENDING && dry_run)
		job_skip(&job, keepf("dry run: would run %s", job.description));
	PUSH(jobs, job);
	buf_char(head, '}');
	PUSH(heads, str(buf_keep(head)));
}

static void plan_as_it_is(const Record *record)
{
	Buf head = {0};
	buf_char(&head, '{');
	put_copied_fields(&head, record, NULL);
	add_job(record, &head);
}

/* Points are numbered so that the last axis changes fastest. */
static void plan_at_point(const Record *record, size_t point, size_t points)
{
	Builder input = {0}, parameters = {0};
	Buf arm = {0}, head = {0};
	builder_set_fields(&input, record);
	buf_puts(&arm, field_keep(record_get(record, "arm")));
	for (size_t i = 0, stride = points; i < grid.n; i++) {
		const GridAxis *axis = &grid.at[i];
		stride /= axis->values.n;
		const char *value = axis->values.at[point / stride % axis->values.n];
		set_parameter(&input, axis->name, value);
		set_parameter(&parameters, axis->name, value);
		buf_separate(&arm, " ");
		buf_printf(&arm, "%s=%s", axis->name, value);
	}
	input.record.place = record->place;
	buf_char(&head, '{');
	put_copied_fields(&head, &input.record, WORDS("arm", "parameters"));
	put_text(&head, "arm", buf_str(&arm));
	put_json(&head, "parameters", builder_finish(&parameters)->text);
	add_job(builder_finish(&input), &head);
	builder_release(&input);
	builder_release(&parameters);
	buf_release(&arm);
}

static void plan_jobs(Operands files)
{
	size_t points = read_grid();
	Feed feed;
	feed_open(&feed, files, false);
	for (const Record *record; (record = feed_next(&feed));) {
		if (!grid.n)
			plan_as_it_is(record);
		else if (jobs.n + points > MAX_GRID_JOBS)
			die_at(record->place, "the grid makes more than %d jobs of these records",
			       MAX_GRID_JOBS);
		for (size_t point = 0; grid.n && point < points; point++)
			plan_at_point(record, point, points);
	}
	feed_require_all(&feed, kept_fields);
	simulator_check_input(&simulator, &feed);
	feed_close(&feed);
}

static void put_result(Buf *out, const Job *job, const Record *head)
{
	static Record result;
	record_rescan(&result, job->result.p);
	for (size_t i = 0; i < result.fields.n; i++) {
		const Field *field = &result.fields.at[i];
		if (!record_find(head, field->name) && !is_one_of(field->name, WORDS("status", "reason")))
			put_field(out, field);
	}
	if (job->op_stats)
		put_string(out, "op_stats", job->op_stats);
	if (simulator.runner.backend->review)
		simulator.runner.backend->review(job, &result);
}

static void write_job(const Job *job, Str head_text)
{
	static const char *const status_names[] = {[JOB_OK] = "ok",
	                                           [JOB_FAILED] = "failed",
	                                           [JOB_TIMEOUT] = "timeout",
	                                           [JOB_SKIPPED] = "skipped"};
	static Record head;
	with_status[job->status]++;
	if (job->cached)
		cached++;
	if (job->status == JOB_FAILED || job->status == JOB_TIMEOUT)
		warn_at(job->place, "%s", job_complaint(job));
	record_rescan(&head, head_text.p);
	Buf *out = record_begin();
	put_members(out, record_members(&head));
	put_string(out, "status", status_names[job->status]);
	put_string(out, "reason", job->status == JOB_OK ? NULL : without_secrets(job->reason));
	if (job->status == JOB_OK)
		put_result(out, job, &head);
	else if (job->log)
		put_string(out, "log", job->log);
	record_end();
}

/* In input order, so it stops at a job that is still pending, unless that will never finish. */
static void write_finished_jobs(bool interrupted)
{
	for (; written < jobs.n && (interrupted || jobs.at[written].status != JOB_PENDING); written++)
		if (jobs.at[written].status != JOB_PENDING)
			write_job(&jobs.at[written], heads.at[written]);
	output_push();
}

int main(int argc, char **argv)
{
	Operands files = simulator_open(&simulator, options, tool_start(&tool, argc, argv));
	check_kept_fields();
	plan_jobs(files);
	if (!dry_run) {
		simulator_start(&simulator);
		run_jobs(&simulator.runner, jobs.at, jobs.n, "jobs", write_finished_jobs);
		simulator_close();
	}
	write_finished_jobs(false);
	output_flush();
	warn_of_exact_matches();
	inform("%zu ok (%zu from the cache), %zu failed, %zu timed out, %zu skipped",
	       with_status[JOB_OK], cached, with_status[JOB_FAILED], with_status[JOB_TIMEOUT],
	       with_status[JOB_SKIPPED]);
	return tool_finish(with_status[JOB_FAILED] || with_status[JOB_TIMEOUT] ? EXIT_NO
	                                                                       : EXIT_SUCCESS);
}

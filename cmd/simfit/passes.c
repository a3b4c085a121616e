#include "passes.h"

#include <float.h>
#include <math.h>

#include "base/number.h"
#include "records/metric.h"
#include "records/outcome.h"
#include "records/role.h"

double error_factor_of(const double *errors, size_t count)
{
	double sum = 0;
	for (size_t i = 0; i < count; i++)
		sum += fabs(errors[i]);
	return exp(sum / (double)count);
}

/* As "compute=0.5 memory=1". Valid until the next call. */
static Str describe(const Calibration *calibration, const Point *point)
{
	static Buf text;
	text.n = 0;
	for (size_t i = 0; i < calibration->parameters.n; i++) {
		buf_separate(&text, " ");
		buf_printf(&text, "%s=", calibration->parameters.at[i].name);
		number_format(&text, point->value[i]);
	}
	return buf_str(&text);
}

/* The measured value is withheld, so that a result which equals it cannot be an echo. */
static Job plan_job(const Calibration *calibration, const Record *row, const Point *point)
{
	Builder input = {0};
	Buf value = {0};
	const Field *measured =
	    calibration->metric ? record_find_metric(row, calibration->metric) : NULL;
	for (size_t i = 0; i < row->fields.n; i++)
		if (&row->fields.at[i] != measured)
			builder_set_json(&input, row->fields.at[i].name, row->fields.at[i].json);
	for (size_t i = 0; i < calibration->parameters.n; i++) {
		value.n = 0;
		number_format(&value, point->value[i]);
		set_parameter(&input, calibration->parameters.at[i].name, buf_str(&value).p);
	}
	input.record.place = row->place;
	Job job = simulator_plan(calibration->simulator, builder_finish(&input));
	builder_release(&input);
	buf_release(&value);
	return job;
}

/* Valid until the next call. */
static const Record *result_of(const Job *job)
{
	static Record result;
	record_rescan(&result, job->result.p);
	return &result;
}

/* NAN if the record has no positive value of it. */
static double value_of(const Record *record, const char *metric)
{
	const Field *field = record_find_metric(record, metric);
	double value = field_number_or_nan(field);
	return value > 0 ? metric_convert(value, field->name, str(metric)) : NAN;
}

/* Returns why the job gives its row no error, or NULL. */
static const char *read_error(const char *metric, const Record *row, const Job *job, double *error)
{
	if (job->status != JOB_OK)
		return job_complaint(job);
	*error = log(value_of(result_of(job), metric)) - log(value_of(row, metric));
	return isfinite(*error) ? NULL
	                        : keepf("the result has no positive \"%s\"; the table and the "
	                                "simulator must give the metric one name",
	                                metric);
}

/* 0.01 for 1.01 or for 10100, near enough. */
static double grain_of(double value)
{
	enum { MOST_DIGITS = 15 };
	int power = (int)floor(log10(value));
	for (int digits = 1; digits < MOST_DIGITS; digits++) {
		double whole = number_shift(value, digits - 1 - power);
		if (whole == floor(whole))
			return 1 / whole;
	}
	return DBL_EPSILON;
}

static void note_grains(Calibration *calibration, const Job *jobs, const double *errors)
{
	for (size_t i = 0; i < calibration->rows.n; i++) {
		if (errors[i] == calibration->passes.at[0]->errors[i])
			continue;
		double grain = grain_of(value_of(result_of(&jobs[i]), calibration->metric));
		if (calibration->grains[i] == 0 || grain < calibration->grains[i])
			calibration->grains[i] = grain;
	}
}

static const Pass *add_pass(Calibration *calibration, const Point *point, const Job *jobs)
{
	Pass *pass = keep_alloc(sizeof *pass);
	double *errors = keep_alloc(calibration->rows.n * sizeof *errors);
	pass->point = *point;
	PUSH(calibration->passes, pass);
	for (size_t i = 0; i < calibration->rows.n; i++) {
		const Record *row = &calibration->rows.at[i];
		const char *problem = read_error(calibration->metric, row, &jobs[i], &errors[i]);
		if (!problem)
			continue;
		problem = keepf("%s:%zu at %s: %s", row->place.file, row->place.line,
		                describe(calibration, point).p, problem);
		explain("%s", problem);
		if (!calibration->failed_passes++)
			calibration->first_failure = problem;
		return pass;
	}
	pass->errors = errors;
	note_grains(calibration, jobs, errors);
	double factor = error_factor_of(errors, calibration->rows.n);
	calibration->least_error_factor = fmin(calibration->least_error_factor, factor);
	explain("pass %zu, %s: error factor %.4f", calibration->passes.n,
	        describe(calibration, point).p, factor);
	return pass;
}

void run_together(Calibration *calibration, const Point *points, size_t count)
{
	VEC(const Point *) fresh = {0};
	VEC(Job) jobs = {0};
	for (size_t i = 0; i < count; i++) {
		if (map_find(&calibration->points, describe(calibration, &points[i])) != NOT_FOUND)
			continue;
		if (calibration->points.keys.n == calibration->max_passes) {
			calibration->out_of_passes = true;
			break;
		}
		map_intern(&calibration->points, describe(calibration, &points[i]));
		PUSH(fresh, &points[i]);
		for (size_t row = 0; row < calibration->rows.n; row++)
			PUSH(jobs, plan_job(calibration, &calibration->rows.at[row], &points[i]));
	}
	if (jobs.n) {
		run_jobs(&calibration->simulator->runner, jobs.at, jobs.n,
		         keepf("jobs up to pass %zu, error factor %.3f", calibration->points.keys.n,
		               calibration->least_error_factor),
		         NULL);
		for (size_t i = 0; i < fresh.n; i++)
			add_pass(calibration, fresh.at[i], jobs.at + i * calibration->rows.n);
	}
	free(fresh.at);
	free(jobs.at);
}

const Pass *pass_at(Calibration *calibration, const Point *point)
{
	static const Pass not_run;
	run_together(calibration, point, 1);
	size_t number = map_find(&calibration->points, describe(calibration, point));
	return number == NOT_FOUND ? &not_run : calibration->passes.at[number];
}

static void read_rows(Calibration *calibration, Feed *feed)
{
	for (const Record *record; (record = feed_next(feed));) {
		PUSH(calibration->rows, (Record){0});
		record_rescan(&LAST(calibration->rows), keep(record->text));
		LAST(calibration->rows).place = record->place;
	}
	feed_require_records(feed);
}

/* "score" if both sides have it, else the only metric that they share. */
static const char *choose_metric(const Calibration *calibration, const Job *jobs)
{
	Map shared = {0};
	for (size_t i = 0; i < calibration->rows.n; i++) {
		const Record *row = &calibration->rows.at[i];
		for (size_t j = 0; jobs[i].status == JOB_OK && j < row->fields.n; j++) {
			Str name = row->fields.at[j].name;
			if (role_in(row, name) == ROLE_METRIC &&
			    record_find_metric(result_of(&jobs[i]), keep(name)))
				map_intern(&shared, name);
		}
	}
	if (!shared.keys.n)
		die("the table and the simulator's results share no known metric; name one with --metric");
	bool has_score = map_find(&shared, STR("score")) != NOT_FOUND;
	if (!has_score && shared.keys.n > 1)
		die("choose one of these with --metric: %s", map_list(&shared));
	const char *metric = has_score ? "score" : keep(shared.keys.at[0]);
	map_release(&shared);
	return metric;
}

static const char *why_unmeasured(const char *metric, const Record *row)
{
	if (status_voids_values(record_status(row)))
		return keepf("its status is %.*s", STR_ARG(record_status_word(row)));
	return metric && isnan(value_of(row, metric)) ? keepf("it has no positive \"%s\"", metric)
	                                              : NULL;
}

/* Drops the rows that are unmeasured or skipped, with their jobs. Dies if none is left. */
static void leave_out_rows(Calibration *calibration, Job *jobs)
{
	size_t kept = 0;
	const char *reason = NULL;
	for (size_t i = 0; i < calibration->rows.n; i++) {
		Record *row = &calibration->rows.at[i];
		reason = jobs[i].status == JOB_SKIPPED ? jobs[i].reason
		                                       : why_unmeasured(calibration->metric, row);
		if (reason) {
			explain("%s:%zu: left out: %s", row->place.file, row->place.line, reason);
			calibration->rows_left_out++;
			record_release(row);
		} else {
			jobs[kept] = jobs[i];
			calibration->rows.at[kept++] = *row;
		}
	}
	calibration->rows.n = kept;
	if (!kept)
		die("no row can be fitted; of the last: %s", reason);
}

const Pass *calibration_start(Calibration *calibration, Operands files)
{
	Point start = {0};
	for (size_t i = 0; i < calibration->parameters.n; i++)
		start.value[i] = calibration->parameters.at[i].start;
	Feed feed;
	feed_open(&feed, files, false);
	read_rows(calibration, &feed);
	Job *jobs = keep_alloc(calibration->rows.n * sizeof *jobs);
	for (size_t i = 0; i < calibration->rows.n; i++)
		jobs[i] = plan_job(calibration, &calibration->rows.at[i], &start);
	simulator_check_input(calibration->simulator, &feed);
	feed_close(&feed);

	leave_out_rows(calibration, jobs);
	simulator_start(calibration->simulator);
	run_jobs(&calibration->simulator->runner, jobs, calibration->rows.n, "jobs of pass 1", NULL);
	leave_out_rows(calibration, jobs);
	for (size_t i = 0; i < calibration->rows.n; i++)
		if (jobs[i].status != JOB_OK)
			die_at(jobs[i].place, "a job fails at the start, %s: %s",
			       describe(calibration, &start).p, job_complaint(&jobs[i]));
	if (!calibration->metric) {
		calibration->metric = choose_metric(calibration, jobs);
		leave_out_rows(calibration, jobs);
	}
	calibration->grains = keep_alloc(calibration->rows.n * sizeof *calibration->grains);
	calibration->least_error_factor = INFINITY;
	map_intern(&calibration->points, describe(calibration, &start));
	const Pass *pass = add_pass(calibration, &start, jobs);
	if (!pass->errors)
		die("%s", calibration->first_failure);
	return pass;
}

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

double metric_error_factor(const Calibration *calibration, const Pass *pass, size_t metric)
{
	Doubles errors = {0};
	for (size_t i = 0; i < calibration->terms.n; i++)
		if (calibration->terms.at[i].metric == metric)
			PUSH(errors, pass->errors[i]);
	double factor = error_factor_of(errors.at, errors.n);
	free(errors.at);
	return factor;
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
	for (const Choice *one = calibration->choices.at; one < END(calibration->choices); one++) {
		buf_separate(&text, " ");
		buf_printf(&text, "%s=%s", one->name, word_in(one, point->combination));
	}
	return buf_str(&text);
}

static bool is_fitted(const Calibration *calibration, const Record *row, const Field *field)
{
	for (size_t i = 0; i < calibration->metrics.n; i++)
		if (field == record_find_metric(row, calibration->metrics.at[i].measured))
			return true;
	return false;
}

/* The measured value is withheld, so that a result which equals it cannot be an echo. */
static Job plan_job(const Calibration *calibration, const Record *row, const Point *point)
{
	Builder input = {0};
	Buf value = {0};
	for (size_t i = 0; i < row->fields.n; i++)
		if (!is_fitted(calibration, row, &row->fields.at[i]))
			builder_set_json(&input, row->fields.at[i].name, row->fields.at[i].json);
	for (size_t i = 0; i < calibration->parameters.n; i++) {
		value.n = 0;
		number_format(&value, point->value[i]);
		set_parameter(&input, calibration->parameters.at[i].name, buf_str(&value).p);
	}
	for (const Choice *one = calibration->choices.at; one < END(calibration->choices); one++)
		set_parameter(&input, one->name, word_in(one, point->combination));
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

/* In the unit of the measured one; NAN if the record has no positive value of it. */
static double value_of(const Record *record, const char *name, const FittedMetric *metric)
{
	const Field *field = record_find_metric(record, name);
	double value = field_number_or_nan(field);
	return value > 0 ? metric_convert(value, field->name, str(metric->measured)) : NAN;
}

static double measured(const Record *row, const FittedMetric *metric)
{
	return value_of(row, metric->measured, metric);
}

static double simulated(const Calibration *calibration, FitTerm term, const Job *jobs)
{
	const FittedMetric *metric = &calibration->metrics.at[term.metric];
	return value_of(result_of(&jobs[term.row]), metric->simulated, metric);
}

/* Returns why the jobs give the term no error, or NULL. */
static const char *read_error(const Calibration *calibration, FitTerm term, const Job *jobs,
                              double *error)
{
	const FittedMetric *metric = &calibration->metrics.at[term.metric];
	if (jobs[term.row].status != JOB_OK)
		return job_complaint(&jobs[term.row]);
	*error = log(simulated(calibration, term, jobs)) -
	         log(measured(&calibration->rows.at[term.row], metric));
	return isfinite(*error) ? NULL
	                        : keepf("the result has no positive \"%s\"; if the simulator calls it "
	                                "otherwise, give --metric %s=NAME",
	                                metric->simulated, metric->measured);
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
	for (size_t i = 0; i < calibration->terms.n; i++) {
		if (errors[i] == calibration->passes.at[0]->errors[i])
			continue;
		double grain = grain_of(simulated(calibration, calibration->terms.at[i], jobs));
		if (calibration->grains[i] == 0 || grain < calibration->grains[i])
			calibration->grains[i] = grain;
	}
}

static const Pass *add_pass(Calibration *calibration, const Point *point, const Job *jobs)
{
	Pass *pass = keep_alloc(sizeof *pass);
	double *errors = keep_alloc(calibration->terms.n * sizeof *errors);
	pass->point = *point;
	PUSH(calibration->passes, pass);
	for (size_t i = 0; i < calibration->terms.n; i++) {
		const Record *row = &calibration->rows.at[calibration->terms.at[i].row];
		const char *problem = read_error(calibration, calibration->terms.at[i], jobs, &errors[i]);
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
	double factor = error_factor_of(errors, calibration->terms.n);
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
		die("choose one or more of these with --metric: %s", map_list(&shared));
	const char *metric = has_score ? "score" : keep(shared.keys.at[0]);
	map_release(&shared);
	return metric;
}

static const char *why_unmeasured(const Calibration *calibration, const Record *row)
{
	if (status_voids_values(record_status(row)))
		return keepf("its status is %.*s", STR_ARG(record_status_word(row)));
	for (size_t i = 0; i < calibration->metrics.n; i++)
		if (!isnan(measured(row, &calibration->metrics.at[i])))
			return NULL;
	return calibration->metrics.n
	           ? keepf("it has no positive \"%s\"", calibration->metrics.at[0].measured)
	           : NULL;
}

static void list_terms(Calibration *calibration)
{
	for (size_t m = 0; m < calibration->metrics.n; m++) {
		size_t before = calibration->terms.n;
		for (size_t row = 0; row < calibration->rows.n; row++)
			if (!isnan(measured(&calibration->rows.at[row], &calibration->metrics.at[m])))
				PUSH(calibration->terms, (FitTerm){row, m});
		if (calibration->terms.n == before)
			die("no row that can be fitted has a positive \"%s\"",
			    calibration->metrics.at[m].measured);
	}
}

/* Drops the rows that are unmeasured or skipped, with their jobs. Dies if none is left. */
static void leave_out_rows(Calibration *calibration, Job *jobs)
{
	size_t kept = 0;
	const char *reason = NULL;
	for (size_t i = 0; i < calibration->rows.n; i++) {
		Record *row = &calibration->rows.at[i];
		reason = jobs[i].status == JOB_SKIPPED ? jobs[i].reason : why_unmeasured(calibration, row);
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
	if (!calibration->metrics.n) {
		const char *metric = choose_metric(calibration, jobs);
		PUSH(calibration->metrics, (FittedMetric){metric, metric});
		leave_out_rows(calibration, jobs);
	}
	list_terms(calibration);
	for (size_t i = 0; i < calibration->rows.n; i++)
		cautions_take(&calibration->cautions,
		              field_json(record_get(result_of(&jobs[i]), "cautions")));
	calibration->grains = keep_alloc(calibration->terms.n * sizeof *calibration->grains);
	calibration->least_error_factor = INFINITY;
	map_intern(&calibration->points, describe(calibration, &start));
	const Pass *pass = add_pass(calibration, &start, jobs);
	if (!pass->errors)
		die("%s", calibration->first_failure);
	return pass;
}

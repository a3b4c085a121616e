/* Fits a simulator's parameters to measurements. */
#include <math.h>

#include "base/arithmetic.h"
#include "certainty.h"
#include "jitter.h"
#include "ndjson/write.h"
#include "records/key.h"
#include "search.h"
#include "stats/distribution.h"

enum { PASSES_PER_PARAMETER = 100, ROWS_PER_PARAMETER = 5, FEWEST_ROWS = 10 };

/* A row is named if scatter like the other rows' would put any row so far out with under this
 * chance, and it is off by more than this factor. */
static const double outlier_chance = 0.001, least_outlier_factor = 1.25;

static Simulator simulator = SIMULATOR_DEFAULTS;
static Calibration calibration = {.simulator = &simulator};
static Strings parameter_arguments, choice_arguments, metric_arguments, integers, holdout_fields;
static size_t max_runs;

static const Option options[] = {
    {"param", 0, "NAME=LOW:HIGH[:START]", OPT_LIST, &parameter_arguments,
     "fit {NAME} within these bounds"},
    {"integer", 0, "NAME,...", OPT_COMMAS, &integers, "give these parameters whole numbers only"},
    {"choice", 0, "NAME=A,B", OPT_LIST, &choice_arguments,
     "find the best of these words for {NAME}"},
    {"metric", 'm', "M|BASE=CAND", OPT_COMMAS, &metric_arguments,
     "what to fit (default score, or the one that both sides have)"},
    {"holdout", 0, "F,...", OPT_COMMAS, &holdout_fields,
     "also fit without each value of F, and test on it"},
    {"max-runs", 0, "N", OPT_POSITIVE, &max_runs, "stop after N passes over the table"},
    SIMULATOR_OPTIONS(simulator),
    {0},
};

static const Tool tool = {
    "simfit",
    "--param NAME=LOW:HIGH... [OPTION...] [HARDWARE] -- CMD [ARG...]\n"
    "--param NAME=LOW:HIGH... [OPTION...] --polaris DIR [HARDWARE]",
    "Find the parameters with which a simulator best matches the measurements.",
    "simfit --param efficiency=0.05:1 hw.ndjson -- ./model {efficiency}",
    options,
    true};

typedef struct {
	const Pass *start, *best;
	Certainty certainties[MAX_PARAMETERS];
	double costs[MAX_COMBINATIONS], rise; /* see allowed_rise */
	bool converged;
	double holdout_error_factor;
	Buf warning;
} FitOutcome;

/* The rows, grouped by their values of the --holdout fields. */
typedef struct {
	size_t count;
	size_t *of_row;
} Folds;

static void read_parameters(void)
{
	if ((!parameter_arguments.n && !choice_arguments.n) || parameter_arguments.n > MAX_PARAMETERS)
		usage_error("give from 1 to %d parameters, each with --param", MAX_PARAMETERS);
	Strings names = {0};
	for (size_t i = 0; i < parameter_arguments.n; i++) {
		Parameter parameter = parameter_parse(parameter_arguments.at[i], integers);
		if (is_listed_nocase(names, str(parameter.name)))
			usage_error("--param names '%s' twice", parameter.name);
		simulator_expect_parameter(&simulator, parameter.name);
		PUSH(calibration.parameters, parameter);
		PUSH(names, parameter.name);
	}
	for (size_t i = 0; i < integers.n; i++)
		if (!is_listed(names, integers.at[i]))
			usage_error("--integer names '%s', which no --param does", integers.at[i]);
	for (size_t i = 0; i < choice_arguments.n; i++) {
		choices_add(&calibration.choices, choice_arguments.at[i]);
		const char *name = LAST(calibration.choices).name;
		if (is_listed_nocase(names, str(name)))
			usage_error("--choice names '%s', which is a parameter already", name);
		simulator_expect_parameter(&simulator, name);
		PUSH(names, name);
	}
	free(names.at);
}

static void read_metrics(void)
{
	for (size_t i = 0; i < metric_arguments.n; i++) {
		Str simulated = str(metric_arguments.at[i]), measured = str_cut(&simulated, '=');
		if (!measured.n || str_ends(str(metric_arguments.at[i]), "="))
			usage_error("--metric takes a name, or MEASURED_NAME=SIMULATED_NAME");
		for (size_t earlier = 0; earlier < i; earlier++)
			if (str_is(measured, calibration.metrics.at[earlier].measured))
				usage_error("--metric names '%.*s' twice", STR_ARG(measured));
		PUSH(calibration.metrics,
		     (FittedMetric){keep(measured), keep(simulated.n ? simulated : measured)});
	}
}

static Folds form_folds(void)
{
	Folds folds = {.of_row = keep_alloc(calibration.rows.n * sizeof *folds.of_row)};
	KeySpec spec = {0};
	Map values = {0};
	key_spec_add_all(&spec, holdout_fields);
	for (size_t i = 0; holdout_fields.n && i < calibration.rows.n; i++) {
		const Record *row = &calibration.rows.at[i];
		for (size_t f = 0; f < holdout_fields.n; f++)
			if (field_is_null(record_get(row, holdout_fields.at[f])))
				die_at(row->place, "--holdout: the row has no \"%s\"", holdout_fields.at[f]);
		folds.of_row[i] = map_intern(&values, key_of(&spec, row));
	}
	folds.count = values.keys.n;
	if (folds.count == 1)
		die("--holdout leaves nothing to fit: every row has %s",
		    key_describe(&spec, values.keys.at[0]));
	map_release(&values);
	key_spec_release(&spec);
	return folds;
}

/* Each fit begins at the start: the best point has already seen the rows that are held out. */
static double holdout_error_factor(const Folds *folds, const Pass *start)
{
	size_t rows = calibration.terms.n;
	double costs[MAX_COMBINATIONS];
	bool *held_out = keep_alloc(rows * sizeof *held_out);
	double *errors = keep_alloc(rows * sizeof *errors);
	for (size_t fold = 0; fold < folds->count && !calibration.out_of_passes; fold++) {
		for (size_t row = 0; row < rows; row++)
			held_out[row] = folds->of_row[calibration.terms.at[row].row] == fold;
		Fit fit = fit_start(&calibration, held_out);
		const Pass *best = search(&fit, start, costs);
		fit_release(&fit);
		for (size_t row = 0; row < rows; row++)
			if (held_out[row])
				errors[row] = best->errors[row];
	}
	return folds->count && !calibration.out_of_passes ? error_factor_of(errors, rows) : NAN;
}

/* For the records too, since they are what gets kept and shown. */
static void caution(FitOutcome *outcome, const char *text)
{
	alert("%s", text);
	buf_separate(&outcome->warning, "; ");
	buf_puts(&outcome->warning, text);
}

static void check_rows(FitOutcome *outcome)
{
	size_t rows = calibration.rows.n, count = calibration.parameters.n + calibration.choices.n;
	size_t wanted = size_max(count * ROWS_PER_PARAMETER, FEWEST_ROWS);
	if (calibration.rows_left_out)
		caution(outcome,
		        keepf("%zu of %zu rows are left out, as skipped or not measured (-v says why)",
		              calibration.rows_left_out, calibration.rows_left_out + rows));
	size_t gaps = rows * calibration.metrics.n - calibration.terms.n;
	if (gaps)
		caution(outcome, keepf("%zu measurement%s missing or not positive", gaps,
		                       gaps == 1 ? " is" : "s are"));
	if (rows < wanted)
		caution(outcome, keepf("too few rows: %zu for %zu parameter%s can show that the workflow "
		                       "runs, but not that the fit holds; give it %zu or more",
		                       rows, count, plural(count), wanted));
}

/* Such a field describes the row, and a parameter of its name hides it from the simulator. */
static void check_hidden_field(FitOutcome *outcome, const char *name)
{
	const Field *first = record_get(&calibration.rows.at[0], name);
	for (size_t i = 1; i < calibration.rows.n; i++) {
		if (!str_eq(field_json(record_get(&calibration.rows.at[i], name)), field_json(first))) {
			caution(outcome,
			        keepf("the parameter %s hides a field that differs between rows", name));
			return;
		}
	}
}

/* Under least squares, one slip of a unit in the table moves every parameter. */
static void check_worst_row(FitOutcome *outcome)
{
	const double *errors = outcome->best->errors;
	size_t rows = calibration.terms.n, worst = 0;
	if (rows <= calibration.parameters.n + 1)
		return;
	for (size_t i = 1; i < rows; i++)
		if (fabs(errors[i]) > fabs(errors[worst]))
			worst = i;
	double error = fabs(errors[worst]), spare = (double)(rows - calibration.parameters.n - 1);
	double scatter = sqrt(fmax(dot_product(errors, errors, rows) - error * error, 0) / spare);
	if (error <= log(least_outlier_factor) ||
	    error <= scatter * t_quantile(1 - outlier_chance / (double)rows / 2, spare))
		return;
	Place place = calibration.rows.at[calibration.terms.at[worst].row].place;
	caution(outcome, keepf("%s:%zu is off by a factor of %.3g, far more than the other rows, and "
	                       "pulls the fit toward it",
	                       place.file, place.line, exp(error)));
}

static const char *note_on(const Parameter *parameter, double value, const Certainty *certainty)
{
	const struct {
		bool holds;
		const char *text;
	} notes[] = {
	    {value == parameter->low || value == parameter->high, "at a bound"},
	    {certainty->undetermined, "not determined by the data"},
	    {certainty->beside_failure, "next to values at which a job fails"},
	};
	Buf note = {0};
	for (size_t i = 0; i < COUNT(notes); i++) {
		if (notes[i].holds) {
			buf_separate(&note, "; ");
			buf_puts(&note, notes[i].text);
		}
	}
	return note.n ? buf_keep(&note) : NULL;
}

static void end_fit_record(Buf *out, FitOutcome *outcome)
{
	put_number(out, "start_error_factor",
	           error_factor_of(outcome->start->errors, calibration.terms.n));
	put_number(out, "error_factor", error_factor_of(outcome->best->errors, calibration.terms.n));
	put_number(out, "holdout_error_factor", outcome->holdout_error_factor);
	put_count(out, "n", calibration.rows.n);
	put_count(out, "runs", calibration.passes.n);
	put_json(out, "error_factors", STR("{"));
	for (size_t i = 0; i < calibration.metrics.n; i++) {
		put_name(out, str(calibration.metrics.at[i].measured));
		add_number(out, metric_error_factor(&calibration, outcome->best, i));
	}
	buf_char(out, '}');
	if (outcome->warning.n)
		put_text(out, "warning", buf_str(&outcome->warning));
	put_cautions(out, &calibration.cautions);
	record_end();
}

static void write_parameter(FitOutcome *outcome, size_t j)
{
	const Parameter *parameter = &calibration.parameters.at[j];
	const Certainty *certainty = &outcome->certainties[j];
	double value = outcome->best->point.value[j];
	Buf *out = record_begin();
	put_string(out, "name", parameter->name);
	put_number(out, "value", value);
	put_number(out, "ci_low", certainty->low);
	put_number(out, "ci_high", certainty->high);
	put_string(out, "note",
	           outcome->converged ? note_on(parameter, value, certainty) : "not converged");
	put_number(out, "start", parameter->start);
	end_fit_record(out, outcome);
}

static void write_choice(FitOutcome *outcome, const Choice *choice)
{
	size_t best = outcome->best->point.combination;
	const char *word = word_in(choice, best), *rival = NULL;
	for (size_t i = 0; i < combinations_of(calibration.choices); i++)
		if (word_in(choice, i) != word &&
		    outcome->costs[i] <= outcome->costs[best] + fmax(outcome->rise, 0))
			rival = keepf("not determined by the data: %s fits as well", word_in(choice, i));
	Buf *out = record_begin();
	put_string(out, "name", choice->name);
	put_string(out, "value", word);
	put_number(out, "ci_low", NAN);
	put_number(out, "ci_high", NAN);
	put_string(out, "note", outcome->converged ? rival : "not converged");
	put_string(out, "start", choice->words.at[0]);
	end_fit_record(out, outcome);
}

/* Returns whether the search came to its own end. */
static bool fit_all_rows(FitOutcome *outcome)
{
	Fit fit = fit_start(&calibration, NULL);
	double jitter = allow_for_jitter(&fit, outcome->start);
	if (jitter > 0)
		caution(outcome, keepf("the results jitter by about %.2g%% between points that are almost "
		                       "the same, so slopes are taken over longer steps",
		                       100 * jitter));
	outcome->best = search(&fit, outcome->start, outcome->costs);
	assess(&fit, outcome->best, outcome->certainties);
	outcome->rise = allowed_rise(&fit, outcome->best);
	fit_release(&fit);
	outcome->converged = !calibration.out_of_passes;
	bool unhindered = outcome->converged;
	for (size_t j = 0; j < calibration.parameters.n; j++) {
		if (!outcome->converged)
			outcome->certainties[j] = (Certainty){.low = NAN, .high = NAN};
		unhindered &= !outcome->certainties[j].beside_failure;
	}
	return unhindered;
}

int main(int argc, char **argv)
{
	static FitOutcome outcome;
	Operands files = simulator_open(&simulator, options, tool_start(&tool, argc, argv));
	read_parameters();
	read_metrics();
	outcome.start = calibration_start(&calibration, files);
	Folds folds = form_folds();
	check_rows(&outcome);
	for (size_t j = 0; j < calibration.parameters.n; j++)
		check_hidden_field(&outcome, calibration.parameters.at[j].name);
	calibration.max_passes = max_runs
	                             ? max_runs
	                             : PASSES_PER_PARAMETER * size_max(calibration.parameters.n, 1) *
	                                   combinations_of(calibration.choices) * (1 + folds.count);
	bool unhindered = fit_all_rows(&outcome);
	outcome.holdout_error_factor = holdout_error_factor(&folds, outcome.start);
	simulator_close();

	if (outcome.converged)
		check_worst_row(&outcome);
	if (calibration.failed_passes)
		caution(&outcome,
		        keepf("%zu of %zu passes failed, and their points were rejected; first %s",
		              calibration.failed_passes, calibration.passes.n, calibration.first_failure));
	if (calibration.out_of_passes)
		caution(&outcome, keepf("stopped after %zu pass%s, before the end; raise --max-runs",
		                        calibration.max_passes, calibration.max_passes == 1 ? "" : "es"));
	for (size_t j = 0; j < calibration.parameters.n; j++)
		write_parameter(&outcome, j);
	for (size_t j = 0; j < calibration.choices.n; j++)
		write_choice(&outcome, &calibration.choices.at[j]);
	return tool_finish(unhindered && !calibration.out_of_passes ? EXIT_SUCCESS : EXIT_NO);
}

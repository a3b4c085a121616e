/* How much a column looks like a parameter of the runs, and not like a result or a remark. */
#include "tabular/parameters.h"

#include "records/role.h"
#include "units/grammar.h"

static const Words parameter_words =
    WORDS("n", "m", "k", "size", "length", "len", "dim", "dims", "width", "height", "depth",
          "threads", "thread", "workers", "cores", "procs", "processes", "ranks", "nodes", "gpus",
          "clients", "connections", "concurrency", "users", "batch", "bs", "seq", "seqlen",
          "context", "ctx", "block", "chunk", "payload", "input", "buffer", "message", "msg",
          "file", "array", "resolution", "tp");
/* A header made of these and of parameter_words alone surely names a parameter: "Matrix size" does,
 * and "Compressed size" does not. */
static const Words subject_words =
    WORDS("matrix", "kernel", "window", "tile", "vector", "problem", "data", "grid", "image",
          "beam", "sequence", "prompt", "num", "nr", "number", "of", "count", "nthreads", "nprocs",
          "elements", "dataset", "precision", "dtype", "quantization", "shape", "distribution",
          "workload", "operation", "scenario", "variant", "param", "args");
/* The last word of a column that says when or how a run went. */
static const Words outcome_words = WORDS(
    "timestamp", "date", "datetime", "commit", "sha", "pid", "uuid", "status", "result", "results",
    "note", "notes", "comment", "comments", "remarks", "reason", "error", "output", "response",
    "correct", "verified", "valid", "success", "passed", "ok", "winner", "checksum", "rank", "unit",
    "units", "speedup", "ratio", "relative", "change", "improvement", "value");
static const Words index_fields = WORDS("column_1", "index", "idx", "no", "nr", "unnamed_0");

/* "N" and "Block K" have one, but not "Q4_K_M". Under "4 threads" and "N=100" stand results. */
static bool has_parameter_word(const GridColumn *column)
{
	Terms terms;
	bool found = false, is_split = terms_split(&terms, column->header);
	for (size_t i = 0; is_split && i < terms.n; i++) {
		Str word = terms.at[i].text;
		if (is_digit(*word.p))
			return false;
		found |= is_one_of(word, parameter_words) && (word.n > 1 || !i || terms.n == 2);
	}
	return found;
}

bool is_outcome(const GridColumn *column)
{
	Str field = str(column->field);
	const char *last = str_last(field, '_');
	return is_one_of(last ? str(last + 1) : field, outcome_words) ||
	       column->dates * 2 > column->texts || meaning_of(field)->is_spread ||
	       metric_is_target(field) ||
	       is_one_of(field, WORDS("branch", "iterations", "rounds", "samples", "runs"));
}

bool column_is_identity(const GridColumn *column)
{
	return column->is_label || (is_identity_field(str(column->field)) && !column->counts_repeats);
}

bool is_note(const GridColumn *column)
{
	return is_one_of(str(column->field),
	                 WORDS("note", "notes", "comment", "comments", "remark", "remarks"));
}

bool is_derived(const GridColumn *column)
{
	return header_has_word(column, WORDS("diff", "difference", "delta", "vs", "gain", "advantage",
	                                     "winner", "speedup", "ratio", "relative", "improvement",
	                                     "change", "reduction", "savings"));
}

bool is_derived_or_given(const GridColumn *column)
{
	return is_outcome(column) || is_derived(column) || has_parameter_word(column) ||
	       header_has_word(column, WORDS("count", "pct", "%"));
}

bool may_be_given_size(const GridColumn *column)
{
	const Meaning *meaning = meaning_of(str(column->field));
	bool is_size =
	    !meaning->per &&
	    (meaning->dimension == DIMENSION_SIZE ||
	     (column->cell_unit.dimension == DIMENSION_SIZE && !column->cell_unit.has_divisor));
	return is_size && !column->stated && !metric_better(str(column->stem)) &&
	       (has_parameter_word(column) || !meaning->better);
}

bool holds_results(const GridColumn *column)
{
	return column->is_metric && !may_be_given_size(column) && !holds_clock_speeds(column);
}

static bool surely_names_parameter(const GridColumn *column)
{
	Terms terms;
	size_t telling = 0;
	if (!terms_split(&terms, column->header))
		return false;
	for (size_t i = 0; i < terms.n; i++) {
		Str word = terms.at[i].text;
		bool is_size_unit =
		    terms.at[i].kind == TERM_UNIT && terms.at[i].dimension == DIMENSION_SIZE;
		if (!is_size_unit && !is_one_of(word, parameter_words) && !is_one_of(word, subject_words))
			return false;
		/* "Size (KB)" and "File size (KB)" are as often what a run made. */
		bool is_vague =
		    is_size_unit || is_one_of(word, WORDS("num", "nr", "number", "of", "count")) ||
		    (column->is_metric && is_one_of(word, WORDS("size", "file", "data", "image")));
		telling += is_vague ? 0 : 1;
	}
	return telling > 0;
}

bool is_bare_statistic(const GridColumn *column)
{
	Str field = str(column->field);
	return term_of(field).kind == TERM_CENTRE || (str_starts(field, "p") && is_digit(field.p[1]));
}

bool seems_chosen(const GridColumn *column)
{
	if (is_bare_statistic(column))
		return false;
	return column_is_round(column) ||
	       (has_parameter_word(column) && strcmp(column->field, "size") != 0 &&
	        !str_ends(str(column->field), "_size"));
}

bool leads_sweep(const Grid *grid, const GridColumn *column)
{
	return column == grid->columns.at && grid->columns.n > 1 && column->is_metric &&
	       !metric_is_known(str(column->field)) && !column->stated && column_is_round(column) &&
	       !is_bare_statistic(column);
}

Likelihood likelihood_of(const Grid *grid, const GridColumn *column, bool precedes_results)
{
	Str field = str(column->field);
	if (column_is_identity(column) || column->counts_repeats || column->is_contender)
		return NO_PARAMETER;
	if (leads_sweep(grid, column))
		return LIKELY_PARAMETER;
	/* A "Range" that comes first is no spread, and a "Read ratio" before the results no result. */
	if ((column == grid->columns.at && meaning_of(field)->is_spread) ||
	    (precedes_results && str_ends(field, "ratio") &&
	     (column_is_wordy(column) || column_is_round(column))))
		return LIKELY_PARAMETER;
	if (is_note(column) && column->texts == grid->rows.n)
		return NOTE_ON_ROW;
	/* A harness picks uneven counts, and a person round ones. */
	if (str_is(field, "iterations") && precedes_results && column->round_numbers == grid->rows.n &&
	    !grid->has_dates)
		return POSSIBLE_PARAMETER;
	/* In a history the version changes with the commit. */
	if (is_outcome(column) || (is_derived(column) && !precedes_results) ||
	    (grid->commit_column && str_ends(field, "version")))
		return NO_PARAMETER;
	if (holds_clock_speeds(column))
		return precedes_results ? LIKELY_PARAMETER : POSSIBLE_PARAMETER;
	if (column->is_metric && !(precedes_results && may_be_given_size(column)))
		return NO_PARAMETER;
	bool is_chosen = column_is_wordy(column) || seems_chosen(column);
	/* An uneven "Size" may be that of what the run made. */
	if (precedes_results && surely_names_parameter(column) &&
	    (is_chosen || !str_is(str(column->stem), "size")))
		return SURE_PARAMETER;
	if (!column->is_metric && is_one_of(field, index_fields) && !column_is_wordy(column))
		return ROW_NUMBER;
	bool is_named = column->is_metric || column_is_wordy(column) || has_parameter_word(column);
	if (!precedes_results && column_is_wordy(column))
		return POSSIBLE_PARAMETER;
	if (!precedes_results)
		return is_named ? DOUBTFUL_PARAMETER : BALANCED_PARAMETER;
	if (!is_chosen)
		return DOUBTFUL_PARAMETER;
	if (column_is_wordy(column))
		return LIKELY_PARAMETER;
	return is_named ? NAMED_PARAMETER : POSSIBLE_PARAMETER;
}

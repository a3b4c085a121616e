/*
 * Tables whose headers name contenders, such as libraries or machines, and not what was measured.
 * That is then said by the row, as under "Metric", or by the corner cell, or by the caption.
 */
#include "base/arithmetic.h"
#include "records/directions.h"
#include "records/restated.h"
#include "records/role.h"
#include "tabular/grid.h"
#include "units/grammar.h"

/* Headers that say what they hold, though the grammar has no direction for it. */
static const Words self_describing_words =
    WORDS("accuracy", "acc", "map", "top1", "top5", "top", "recall", "f1", "auc", "bleu", "wer",
          "ppl", "perplexity", "psnr", "ssim", "price", "year", "stars", "layers", "params",
          "parameters", "loc", "lines", "freq", "frequency", "clock", "utilization", "num");

static bool can_be_contender(const GridColumn *column)
{
	return column->numbers && !column->is_text && !column->is_label && !column->counts_repeats &&
	       !is_identity_field(str(column->field));
}

/* "Latency (ms)" and "Peak memory" do, but memory_copy and alloc are likelier benchmarks. */
static bool names_metric(Str label)
{
	const Meaning *meaning = meaning_of(label);
	Terms terms;
	if (!meaning->better || !terms_split(&terms, label) || !terms.n)
		return false;
	const Term *last = &terms.at[terms.n - 1];
	bool ends_in_quantity =
	    last->kind == TERM_GAIN || (last->kind == TERM_COST && !(last->traits & TRAIT_PART));
	return meaning->has_unit || meaning->per || ends_in_quantity;
}

/* The first column, left of all results, in which half of the cells are such as "Latency (ms)". */
static const GridColumn *column_of_metrics(const Grid *grid)
{
	size_t surveyed = size_min(grid->rows.n, MAX_SURVEYED_ROWS);
	for (size_t i = 1; i < grid->columns.n; i++)
		if (metric_better(str(grid->columns.at[i].field)))
			return NULL;
	for (size_t i = 0; i + 1 < grid->columns.n; i++) {
		const GridColumn *column = &grid->columns.at[i];
		if (column->is_metric || column->fractions > column->texts)
			break;
		if (!column_is_wordy(column) || column->is_text || column->is_verbatim)
			continue;
		size_t known = 0;
		for (size_t row = 0; row < surveyed; row++)
			known += names_metric(str_trim(grid_cell(grid, row, column))) ? 1 : 0;
		if (known * 2 >= surveyed)
			return column;
	}
	return NULL;
}

void grid_find_contenders(Grid *grid)
{
	if (!grid->metric_column)
		grid->metric_column = column_of_metrics(grid);
	if (!grid->metric_column)
		return;
	/* Under a header such as Metric, readers know by themselves that a value is restated. */
	bool is_named = is_one_of(str(grid->metric_column->field), metric_column_names);
	for (size_t i = 0; i < grid->columns.n && is_named; i++)
		if (is_value_column(str(grid->columns.at[i].field)))
			return;
	for (GridColumn *column = grid->columns.at + (grid->metric_column - grid->columns.at) + 1;
	     column < grid->columns.at + grid->columns.n; column++) {
		Str field = str(column->field);
		column->is_contender = can_be_contender(column) && !metric_better(field) &&
		                       (is_value_column(field) || !is_derived_or_given(column));
		column->is_verbatim = column->is_contender && !is_named;
	}
}

static bool describes_itself(const GridColumn *column, bool table_has_mean)
{
	Str field = str(column->field);
	return column->with_units * 2 > column->numbers ||
	       header_has_word(column, self_describing_words) ||
	       (is_derived_or_given(column) && !is_value_column(field)) ||
	       header_has_kind(column, TERM_PROPORTION) || header_has_kind(column, TERM_SPREAD) ||
	       (table_has_mean && header_has_kind(column, TERM_EXTREME));
}

/* Settings such as 1, 2, 4 may stand between the names and the results. */
static size_t first_captioned(const Grid *grid)
{
	for (size_t i = 1; i < grid->columns.n; i++) {
		const GridColumn *column = &grid->columns.at[i];
		if (column->numbers > column->texts &&
		    !(column_is_round(column) && repeats_values(grid, column)))
			return i;
	}
	return grid->columns.n > 1 ? 1 : 0;
}

static Caption caption_of_corner(const Grid *grid)
{
	const GridColumn *corner = grid->columns.at;
	return corner->is_verbatim && column_is_wordy(corner) ? caption_read(corner->header)
	                                                      : (Caption){0};
}

static bool has_metrics(const Grid *grid)
{
	for (size_t i = 0; i < grid->columns.n; i++)
		if (grid->columns.at[i].is_metric && !may_be_given_size(&grid->columns.at[i]))
			return true;
	return false;
}

void grid_apply_caption(Grid *grid)
{
	if (!grid->columns.n || grid->metric_column || grid->unit_column)
		return;
	Caption corner = caption_of_corner(grid);
	Caption caption = corner.force == CAPTION_STATES ? corner : caption_join(grid->caption, corner);
	bool is_for_all = corner.force == CAPTION_STATES || !has_metrics(grid);
	bool is_for_statistics = unit_is_set(&caption.unit) && !caption.is_inherited;
	if (!caption.better)
		return;
	bool has_mean = false;
	for (size_t i = 0; i < grid->columns.n; i++)
		has_mean |= header_has_kind(&grid->columns.at[i], TERM_CENTRE);
	Buf taken = {0};
	for (size_t i = first_captioned(grid); i < grid->columns.n; i++) {
		GridColumn *column = &grid->columns.at[i];
		if (!can_be_contender(column) || describes_itself(column, has_mean) ||
		    (caption.is_inherited && header_has_kind(column, TERM_WORK)))
			continue;
		if (!is_for_all && !(is_for_statistics && !column->is_metric && is_bare_statistic(column)))
			continue;
		column->is_metric = true;
		column->stated = caption.better;
		/* With the unit in its name, a field is converted when another run states another. */
		StatedMetric metric = metric_in_unit(str(column->field), &caption.unit);
		if (unit_is_set(&caption.unit) && metric.better == caption.better)
			column->captioned = metric;
		buf_separate(&taken, ", ");
		buf_add(&taken, str_trim(column->header));
	}
	if (taken.n)
		inform("%s:%zu: by the words '%.*s', %s is better for %s", grid->file, grid->rows.at->line,
		       STR_ARG(caption.words), better_word(caption.better), buf_str(&taken).p);
	buf_release(&taken);
}

/* Columns that say whether a run went right, such as Verified or Exit code. */
#include "base/number.h"
#include "records/role.h"
#include "records/status.h"
#include "tabular/grid.h"

ColumnCheck check_of(const GridColumn *column)
{
	Str field = str(column->field);
	Terms terms;
	Str last = terms_split(&terms, column->header) && terms.n ? terms.at[terms.n - 1].text : field;
	if (is_one_of(field, WORDS("exit_code", "exitcode", "exit_status", "return_code", "returncode",
	                           "retcode")))
		return CHECK_EXIT_CODE;
	if (is_one_of(field, WORDS("crashed", "crash", "oom", "timeout", "timed_out", "timedout",
	                           "killed", "aborted", "failed")) &&
	    !column->fractions && !column->has_counts)
		return CHECK_FLAG;
	if (is_note(column))
		return CHECK_NOTE;
	if (column->is_metric)
		return CHECK_NONE;
	if (is_one_of(field, WORDS("error", "error_message", "error_msg", "exception")))
		return column->numbers ? CHECK_NONE : CHECK_MESSAGE;
	if (is_one_of(last, WORDS("ok", "success", "pass", "passed", "verified", "valid", "correct",
	                          "completed", "finished")))
		return column->fractions || column->has_counts ? CHECK_WORD : CHECK_TRUTH;
	return is_one_of(last, WORDS("result", "outcome", "verdict", "check", "correctness",
	                             "verification", "validation", "status"))
	           ? CHECK_WORD
	           : CHECK_NONE;
}

/* As "3/10" is, and "10/10" is not. */
static bool is_part_of_all(Str cell)
{
	double part, all;
	return number_parse(str_trim(str_cut(&cell, '/')), &part) &&
	       number_parse(str_trim(cell), &all) && part < all;
}

static bool fails_check(const GridColumn *column, Str cell)
{
	if (is_blank_cell(cell))
		return false;
	bool is_denial = is_one_of(cell, WORDS("no", "n", "wrong", "incorrect", "mismatch", "invalid"));
	switch (column->check) {
	case CHECK_TRUTH:
		return is_denial || is_part_of_all(cell) || str_is(cell, "0") || is_failure_cell(cell) ||
		       status_parse(cell) == STATUS_FAILED;
	case CHECK_WORD:
		return is_denial || is_failure_cell(cell) || status_parse(cell) == STATUS_FAILED;
	case CHECK_FLAG:
		return is_one_of(cell, WORDS("true", "yes", "y")) ||
		       (str_is(cell, "1") && !column->is_metric && !str_is(str(column->field), "timeout"));
	case CHECK_NOTE:
		return is_one_of(cell,
		                 WORDS("oom", "out of memory", "segfault", "timed out", "killed", "dnf")) ||
		       (status_parse(cell) == STATUS_FAILED && !str_eq_nocase(cell, STR("false")));
	case CHECK_EXIT_CODE:
		return !status_reports_success(cell) && !str_is(cell, "0.0");
	case CHECK_MESSAGE:
		return is_letter(*cell.p) && !is_one_of(cell, WORDS("no", "n", "false", "ok", "success"));
	default:
		return false;
	}
}

/* A solver may exit 10 and a search may find nothing, so the status is not "failed". It is in the
 * table's own words, which fail the gate unless the baseline has them too. */
void row_check(RowWriter *writer)
{
	const Grid *grid = writer->grid;
	for (size_t i = 0; i < grid->columns.n && grid->has_checks; i++) {
		const GridColumn *column = &grid->columns.at[i];
		Str cell = row_cell(writer, column);
		if (column == grid->status_column || !fails_check(column, cell))
			continue;
		buf_separate(&writer->doubts, " ");
		buf_printf(&writer->doubts, "%s=%.*s", column->field, STR_ARG(str_excerpt(cell)));
	}
	if (!writer->doubts.n || !grid->status_column)
		return;
	/* A Status of "ok" may only mean that the program ran. */
	Str own = row_cell(writer, grid->status_column);
	if (!status_voids_values(status_parse(own))) {
		row_set_text(writer, "status", buf_str(&writer->doubts));
		row_set_text(writer, displaced_name(STR("status")), own);
	}
}

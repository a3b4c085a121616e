/*
 * A report: its answer, then groups of rows under columns. A writer lays it out without knowing
 * what it is about. All text is plain and may hold anything, so each writer escapes it.
 *
 * A builder adds columns, then the groups that share them, then perhaps other columns and groups.
 * A cell is made when a writer asks for it, so a group's source must outlive the report.
 */
#pragma once

#include "records/cautions.h"
#include "report/names.h"

/* From the most urgent to the least. */
typedef enum { TONE_BAD = -3, TONE_DOUBTFUL, TONE_GOOD, TONE_PLAIN } Tone;

typedef enum {
	COLUMN_NAME,   /* what the row is about */
	COLUMN_LABEL,  /* the rest of its identity */
	COLUMN_COMMIT, /* whole: a writer shortens it, and may link it */
	COLUMN_ANSWER, /* the number that stays beside the name, however narrow the page */
	COLUMN_NUMBER,
	COLUMN_TEXT,    /* may be cut */
	COLUMN_PICTURE, /* a writer draws it in its own way, or skips it */
	COLUMN_REMARK,  /* sentences, which may go under the row */
} ColumnKind;

/* Where room is short, the columns that are needed least are left out. */
typedef enum { NEED_SLIGHT, NEED_LOW, NEED_MIDDLE, NEED_HIGH, NEED_UTMOST } Need;

typedef enum { PICTURE_NONE, PICTURE_GAUGE, PICTURE_SPARKLINE, PICTURE_HISTOGRAM } PictureKind;

/* In percent, counted toward worse. What it lacks is NAN. */
typedef struct {
	double change, low, high, limit;
	double farthest; /* that the scale should reach; the same for all rows */
	bool limits_both_ways;
} Gauge;

typedef struct {
	Buf text;
	double value; /* to sort by; NAN to sort by the text */
	Tone tone;
	const char *link; /* an anchor in the same page, or NULL */
	Str previous;     /* of a commit: the one measured before it, if that is known */
	PictureKind picture;
	Gauge gauge;
	Doubles values; /* borrowed, and none NAN: a sparkline's oldest first, a histogram's rising */
} ReportCell;

typedef struct {
	const void *source;    /* the group's */
	size_t row;            /* of the source */
	size_t which;          /* the column's */
	const RowNames *names; /* the group's */
} CellPlace;

typedef struct {
	const char *title;
	ColumnKind kind;
	Need need;
	void (*fill)(ReportCell *cell, CellPlace at); /* is given an empty cell */
	size_t which;                                 /* tells apart columns with one function */
} ReportColumn;

typedef enum {
	GROUP_USUAL,
	GROUP_URGENT,  /* comes before any chart */
	GROUP_ROUTINE, /* asks nothing of the reader, and may be folded away */
} Prominence;

typedef struct {
	const char *heading, *note; /* either may be NULL */
	const char *counted_as;     /* follows the count of its rows: "regressions"; or NULL */
	Tone tone;
	Prominence prominence;
	bool is_listing; /* of records: empty columns stay, and a writer says if it leaves any out */

	const void *source;
	size_t count;
	const size_t *rows; /* of the source; NULL for those from `first` on */
	size_t first;
	const RowNames *names; /* of the source's rows, if they are to have anchors */

	/* Set by report_add_group, as places in the report's columns: */
	size_t first_column, end_column; /* all that it shares with its neighbours */
	Sizes columns;                   /* those in which it has something */
} ReportGroup;

/* All zero is empty. Texts that are pointers last as long as the program. */
typedef struct {
	const char *answer; /* the gate's: "PASS", "FAIL" or "NOTHING COMPARED"; else NULL */
	Tone tone;
	Buf headline;    /* what the reader came to learn, with no full stop; may be empty */
	Strings details; /* further such lines */
	Buf context;     /* what all rows share */
	Strings cautions;
	const char *footnote;
	const char *snippet_title;
	Strings snippet; /* lines to copy, which are never folded */
	VEC(ReportColumn) columns;
	VEC(ReportGroup) groups;
	Cautions known_cautions;
} Report;

void report_add_column(Report *report, ReportColumn column);
/* A column for the name and for each label that varies, but for `except`; failing those, for the
 * field `fallback`. The groups must have these `names`. Returns the labels that are still to say.
 */
LabelSet report_add_name_columns(Report *report, const RowNames *names, LabelSet except,
                                 const char *fallback);
/* Adds those that it does not have yet. */
void report_add_cautions(Report *report, const Cautions *cautions);
/* A group with no rows is left out. */
void report_add_group(Report *report, ReportGroup group);
void report_release(Report *report);

/* "2 regressions, 7 unchanged". With `pools_routine`, the routine groups are "9 passed". */
void report_add_counts(Buf *out, const Report *report, bool pools_routine);

/* The row of the source that stands at this place in the group. */
static inline size_t group_row(const ReportGroup *group, size_t place)
{
	return group->rows ? group->rows[place] : group->first + place;
}

/* Makes a cell in `cell`, which starts as all zero and can be used again. The caller releases its
 * text. */
void group_cell(const ReportGroup *group, size_t place, const ReportColumn *column,
                ReportCell *cell);

static inline bool column_is_numeric(const ReportColumn *column)
{
	return column->kind == COLUMN_ANSWER || column->kind == COLUMN_NUMBER;
}

/* Whether this is the last of the urgent groups, which come first. */
static inline bool report_ends_urgent(const Report *report, size_t group)
{
	return report->groups.at[group].prominence == GROUP_URGENT &&
	       (group + 1 == report->groups.n ||
	        report->groups.at[group + 1].prominence != GROUP_URGENT);
}

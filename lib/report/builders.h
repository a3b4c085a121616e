/* What fills a Report from each kind of records. What a builder is given must outlive the report.
 */
#pragma once

#include "report/findings.h"
#include "report/history.h"
#include "report/samples.h"

/* The answer and the cautions alone. */
void report_answer(Report *report, const Findings *all);
void answer_for_parts(Report *report, const Findings *all);
/* Those, and a group for each topic. */
void report_comparisons(Report *report, const Findings *all);
/* The records of joincorr --stats. It fills `names`. */
void report_agreement(Report *report, Table *table, RowNames *names,
                      const char *const sides[SIDES]);
/* "simulated against measured (cycles): error factor 1.25×, MAPE 21.3%, over 4 rows". */
void add_agreement(Buf *out, const char *const sides[SIDES], const char *subject,
                   Agreement agreement);
/* "error factor 1.25×, MAPE 21.3%". It lasts as long as the program. */
const char *agreement_text(Agreement agreement);

/* A ranking by each metric. */
void report_samples(Report *report, const Samples *samples);
/* The parameters that simfit found, and what they did for the error. */
void report_fit(Report *report, Table *table);

typedef struct {
	Table *table;
	int digits;
	bool is_headed;     /* each group has its title in the table */
	const char *hidden; /* a field that gets no column; or NULL */
	/* How many rows to look at for each column's kind and need. With none, all columns are text. */
	size_t surveyed;
	bool is_glance; /* values are in the units that suit them, and notes go under their rows */
	struct ColumnSurvey *surveys;
} Listing;

/* Any records, with a column for each field and a group for each of the table's. */
void report_listing(Report *report, Listing *listing, ReportGroup like);

/* Records, read as what they are. The caller sets all but the last two, and releases the whole. */
typedef struct {
	Listing listing;   /* has the table */
	Findings findings; /* from findings_start */
	ShownOptions options;
	bool lists_all; /* as for report_history */
	Samples samples;
	ShownHistory history;
} Contents;

/* Calls the builder for that kind. Records of which it has no more to show are listed. */
void report_contents(Report *report, Contents *contents, InputKind kind);
void contents_release(Contents *contents);

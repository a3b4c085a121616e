/* The part of the page that one input file makes. */
#pragma once

#include "chart/draw.h"
#include "report/report.h"

typedef struct {
	const char *commit_url; /* NULL for no links */
	size_t recent, max_bytes;
	Strings metrics, sides;
} PageSettings;

typedef struct {
	const char *title; /* which also scopes its anchors */
	const char *anchor;
	Report report;       /* its answer, headline, details and cautions go to the top of the page */
	bool withholds_pass; /* it is empty or partly judged, so the page cannot say PASS */
	Buf body;            /* HTML */
} PageSection;

/* Lays out the section's report in its body. `figures` is HTML, and follows the urgent groups. */
void add_report(PageSection *section, const PageSettings *settings, Str figures);

/* A card for each series. */
void add_dashboard(PageSection *section, const ShownHistory *history, const PageSettings *settings);
/* Those and the charts, as far as they suit the records. */
void add_contents(PageSection *section, Table *input, InputKind kind, const PageSettings *settings);

/* The verdict, then the sections: those that failed, and then the others, each in their order. */
void write_page(Buf *out, const char *title, const PageSection *sections, size_t count);

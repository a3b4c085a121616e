/* The part of the page that one input file makes. */
#pragma once

#include "chart/draw.h"

/* From the most urgent to the least. */
typedef enum { TONE_BAD, TONE_DOUBTFUL, TONE_GOOD, TONE_PLAIN } Tone;

typedef struct {
	ChartStyle style;
	const char *commit_url; /* NULL for no links */
	size_t recent;
	Strings metrics;
} PageSettings;

typedef struct {
	size_t number;
	const char *title;
	Tone tone;
	const char *answer;  /* the gate's; NULL if it gave none */
	bool withholds_pass; /* it is empty or partly judged, so the page cannot say PASS */
	Buf headline;        /* plain text for the top of the page; may be empty */
	Buf caution;         /* the same */
	Buf body;            /* HTML */
} PageSection;

void add_comparisons(PageSection *section, ChartInput *input, const PageSettings *settings);
void add_samples(PageSection *section, ChartInput *input, const PageSettings *settings);
void add_dashboard(PageSection *section, ChartInput *input, InputKind kind,
                   const PageSettings *settings);
/* Every field of every record, as a table. */
void add_records(Buf *out, ChartInput *input, const PageSettings *settings);

/* The verdict, then the sections: those that failed, and then the others, each in their order. */
void write_page(Buf *out, const char *title, const PageSection *sections, size_t count);

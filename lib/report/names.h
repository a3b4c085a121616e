/* What reports and charts call their rows. What all rows share is said once, and left out of each.
 */
#pragma once

#include "base/map.h"
#include "ndjson/field.h"
#include "stats/sort.h"

/* One part of the rows' names. */
typedef struct {
	Lookup field;
	Map values;             /* the first is empty */
	VEC(uint32_t) value_of; /* by row; it ends after the last one that has a value */
	size_t filled;
	size_t hidden_start, hidden_end; /* bytes of every value that are not shown */
} Label;

enum { MOST_MORE_LABELS = 12 }; /* a LabelSet has no more bits to spare */

/* All zero is empty. */
typedef struct {
	Words more;        /* fields that label rows besides their identity; set it first, or never */
	VEC(Label) labels; /* the name, the rest of the identity, `more`, and the metric */
	size_t rows;
	VEC(Lookup) name_fields;
	Buf name, scratch;
} RowNames;

/* Appends "size=10 env=a" for the fields that the record lists in "key_fields". */
void add_key_values(Buf *out, const Record *record);
/* Adds a row, named by the record less the fields in `except`, which may be NULL. */
void row_names_add(RowNames *names, const Record *record, Words except, Str metric);
/* Of the values of two labels, such as paths, shows only the components that tell them apart. */
void labels_shorten_paths(Label *a, Label *b);
void row_names_release(RowNames *names);

/* The label of a field that it has, once it has a row. */
Label *row_names_label(const RowNames *names, const char *field);
bool label_varies(const RowNames *names, const Label *label);
/* "Package". */
const char *label_title(const Label *label);
/* The number of the row's value in `values`. */
static inline size_t label_number(const Label *label, size_t row)
{
	return row < label->value_of.n ? label->value_of.at[row] : 0;
}
static inline Str label_value(const Label *label, size_t row)
{
	return label->values.keys.at[label_number(label, row)];
}
/* The same as people read it: a commit or a path is shortened, and a date is its day. */
Str label_shown(const Label *label, size_t row);
/* "package example/p". */
void add_qualified(Buf *out, const Label *label, Str value);

/* The longest start of both that ends in one of `joints`, and is not all of `name`. */
Str shared_start(Str start, Str name, const char *joints);

/* A bit for each label, by its place. */
typedef uint32_t LabelSet;
#define ALL_LABELS UINT32_MAX
LabelSet varying_labels(const RowNames *names);
/* Those of them that it takes to tell `rows` apart; NULL means the first `count`. */
LabelSet needed_labels(const RowNames *names, const Ranked *rows, size_t count);
LabelSet labels_of(const RowNames *names, Words fields);
/* Bytes that two rows share exactly when they agree in these labels. */
void add_row_key(Buf *out, const RowNames *names, size_t row, LabelSet labels);
/* "ResNet, n150, batch 16". */
void add_row_name(Buf *out, const RowNames *names, size_t row, LabelSet labels);

/* The texts below last as long as the program. */

const char *row_name(const RowNames *names, size_t row, LabelSet labels);
/* What sets the row apart, or all of its name if nothing does. */
const char *row_name_own(const RowNames *names, size_t row);
const char *row_name_whole(const RowNames *names, size_t row);
/* "package example/p, metric cycles": what all rows share, of these labels or of all. */
const char *row_names_shared_of(const RowNames *names, LabelSet labels);
const char *row_names_shared(const RowNames *names);

/* An id for a part of a page, of letters, digits and hyphens. It depends only on the title of the
 * part's file and on `what` it is, so a link to it outlives changes to the rest of the page. */
const char *anchor_for(const char *title, Str what);
/* The same for a row, by its identity and metric. */
const char *row_anchor(const char *title, const RowNames *names, size_t row);

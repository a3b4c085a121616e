/* What a table's columns mean, from their headers and what is under them. */
#pragma once

#include "document.h"
#include "quantity.h"

typedef struct {
	Strings renames; /* HEADER=FIELD */
	int decimal;
} TableRules;

typedef enum { ROLE_VALUE, ROLE_MODEL, ROLE_NAME, ROLE_HARDWARE, ROLE_BATCH, ROLE_TEXT } Role;

typedef struct {
	Role role;
	Str header;
	const char *field;    /* for a value in the header's own unit */
	const char *stem;     /* the field without a unit */
	const char *prefix;   /* for a rate: "", "target_", "device_" */
	const char *hardware; /* if the header names it */
	Unit unit;            /* the header's */
	Unit time_unit;       /* that times are written in, if the field fixes one */
	bool takes_row_unit;  /* a "throughput" whose unit is in the model cell or the value */
	bool is_renamed;      /* the field is fixed, whatever unit a cell gives */
	bool is_metric;       /* the header says that it is a measurement */
	bool is_measured;     /* that, or it holds numbers and is no label */
	bool is_label;        /* part of the name of a row that has none */
	size_t numbers, texts;
} TableColumn;

typedef struct {
	VEC(TableColumn) columns;
	bool has_model, has_labels, has_measurements;
	bool mark_in_doubt; /* some cells use the other decimal mark, and none this one */
	Str hardware;       /* from the heading */
} Layout;

TableColumn column_of_header(Str header, const TableRules *rules);
/* The caller frees columns.at. */
Layout layout_of(const TextTable *table, const TableRules *rules);
/* Dies if a --map was for a header that no table had. */
void check_renames_used(const TableRules *rules);

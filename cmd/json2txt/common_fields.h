/* The parts of the identity that all records share. They are said once, and left out of names. */
#pragma once

#include "listing/table.h"

typedef struct {
	Words names;
	const char *title; /* "package strconv, batch 8" */
} CommonFields;

/* Reads the table through, and returns to its start. The result lasts as long as the program. */
CommonFields common_fields_of(Table *table);

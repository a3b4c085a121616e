/* Notices a test whose "case" has other parameters on one side than on the other, as when an
 * earlier release wrote one side. All zero is empty. */
#pragma once

#include "comparison/comparison.h"
#include "records/key.h"

typedef struct {
	KeySpec test;
	Map tests, forms[SIDES];
	VEC(unsigned) sides; /* for each test, a bit for each side that has it, and one if they agree */
	Buf form, text;
} CaseForms;

void case_forms_add(CaseForms *all, const Record *record, Side side);
/* Releases `all`. Returns a caution that names the migration, or NULL if there is no such test. */
const char *case_forms_finish(CaseForms *all);

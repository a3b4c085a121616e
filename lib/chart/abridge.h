/*
 * Shortens the names of a chart's rows so that they still differ. First go the labels that are not
 * needed to tell the rows apart, and a path that all start with. Then, names with the same first
 * word are a family, and a word that the whole family has tells nothing about a member:
 * "matmul_M256_N512_cuda_float16" may become "matmul_M256…float16". Nor does a word that always
 * comes together with the one before it.
 */
#pragma once

#include "report/names.h"
#include "stats/sort.h"

typedef struct {
	Map words;       /* a first word, or an earlier word's number and a word */
	Sizes members;   /* how many names have each */
	Sizes last_name; /* that was counted for each */
	size_t names;
} NameFamilies;

typedef struct {
	const RowNames *names;
	LabelSet labels;
	Str path; /* "BenchmarkSort/" */
	NameFamilies families;
} ShortNames;

/* `rows` are those to be told apart; NULL means the first `count`. */
ShortNames short_names_for(const RowNames *names, const Ranked *rows, size_t count);
void short_names_release(ShortNames *brief);

/* The texts below last as long as the program. */

const char *short_name(const ShortNames *brief, size_t row);
/* The same, shortened further if it is wider than `width`. */
const char *short_name_within(const ShortNames *brief, size_t row, double width);
/* What the rows share, with the path. */
const char *short_names_shared(const ShortNames *brief);

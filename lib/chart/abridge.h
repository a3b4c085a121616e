/* Shortens the names of a chart's rows so that they still differ. */
#pragma once

#include "report/names.h"
#include "stats/sort.h"

/* Names without the labels that are not needed to tell some rows apart, and without the path that
 * they all start with. */
typedef struct {
	const RowNames *names;
	LabelSet labels;
	Str path; /* "BenchmarkSort/" */
} ShortNames;

/* `rows` are those to be told apart; NULL means the first `count`. */
ShortNames short_names_for(const RowNames *names, const Ranked *rows, size_t count);
/* These two last as long as the program. */
const char *short_name(const ShortNames *brief, size_t row);
const char *short_names_shared(const ShortNames *brief);

/*
 * Replaces each name by one within `width`, unless that would make two alike: then it changes
 * nothing, and returns false. Names with the same first word are a family, and a word that the
 * whole family has tells nothing about a member, so such words go first:
 * "matmul_M256_N512_cuda_float16" may become "matmul_M256…float16". So does a word that always
 * comes together with the one before it.
 */
bool abridge(Strings names, double width);

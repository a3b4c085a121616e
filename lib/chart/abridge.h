/*
 * Shortens long names so that they still differ. Names with the same first word are a family, and
 * a word that the whole family has tells nothing about a member, so such words go first:
 * "matmul_M256_N512_cuda_float16" may become "matmul_M256…float16". So does a word that always
 * comes together with the one before it.
 */
#pragma once

#include "base/map.h"

/* All zero is empty. */
typedef struct {
	Map words;       /* a first word, or an earlier word's number and a word */
	Sizes members;   /* how many names have each */
	Sizes last_name; /* that was counted for each */
	size_t names;
} NameFamilies;

void families_add(NameFamilies *families, Str name);
/* A name that was added, within `width`. It lasts as long as the program. */
const char *abridged(const NameFamilies *families, Str name, double width);
void families_release(NameFamilies *families);

/* An orthonormal basis, for taking from a vector what a linear fit on other vectors explains. */
#pragma once

#include "base/mem.h"

/* With `length` set and all else zero, it is empty; free(units.at) releases it. */
typedef struct {
	size_t length, rank;
	Doubles units;
} Basis;

double dot_product(const double *a, const double *b, size_t length);
/* Adds the direction of `vector` that the basis lacks, unless that is under `least_share` of it. */
void basis_add(Basis *basis, const double *vector, double least_share);
/* Leaves in `vector` the residual of its least-squares fit on the basis. */
void basis_remove(const Basis *basis, double *vector);

/* How two series move together. NAN where one of them is constant. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

double pearson(const double *x, const double *y, size_t n);
double spearman(const double *x, const double *y, size_t n);

/* p is exact up to this many pairs (50 points), and with ties for strata up to this size. */
enum { KENDALL_EXACT_PAIRS = 1225, KENDALL_EXACT_TIED = 8 };

/* Kendall's test over strata: only points of one stratum are compared. All zero is empty. */
typedef struct {
	double score; /* concordant pairs less discordant ones */
	double variance, untied_x, untied_y;
	bool approximate;
	size_t pairs;
	double chance[2 * KENDALL_EXACT_PAIRS +
	              1]; /* of each score from -pairs up, if there is no trend */
} Kendall;

/* Takes n log n time. */
void kendall_add_stratum(Kendall *kendall, const double *x, const double *y, size_t n);
double kendall_tau(const Kendall *kendall); /* tau-b */
double kendall_p(const Kendall *kendall);   /* two-sided */

#include "stats/basis.h"

#include <math.h>

double dot_product(const double *a, const double *b, size_t length)
{
	double sum = 0;
	for (size_t i = 0; i < length; i++)
		sum += a[i] * b[i];
	return sum;
}

void basis_remove(const Basis *basis, double *vector)
{
	for (size_t k = 0; k < basis->rank; k++) {
		const double *unit = basis->units.at + k * basis->length;
		double share = dot_product(unit, vector, basis->length);
		for (size_t i = 0; i < basis->length; i++)
			vector[i] -= share * unit[i];
	}
}

void basis_add(Basis *basis, const double *vector, double least_share)
{
	double *rest = xcopy(vector, basis->length, sizeof *vector);
	basis_remove(basis, rest);
	double size = sqrt(dot_product(rest, rest, basis->length));
	if (size > least_share * sqrt(dot_product(vector, vector, basis->length))) {
		for (size_t i = 0; i < basis->length; i++)
			PUSH(basis->units, rest[i] / size);
		basis->rank++;
	}
	free(rest);
}

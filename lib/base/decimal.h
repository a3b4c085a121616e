/* Doubles as decimal digits and a power of ten, and back, exactly. For number.c alone. */
#pragma once

#include <stdint.h>

/* digits * 10^exponent */
typedef struct {
	uint64_t digits;
	int exponent;
} Decimal;

/* The nearest double. */
double decimal_value(Decimal d);
/* The fewest digits that read back as `value`, which is positive and finite. */
Decimal shortest_decimal(double value);

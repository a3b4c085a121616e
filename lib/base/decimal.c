/*
 * strtod and printf are exact but slow. Numbers of everyday size are done here in 128-bit
 * integers, which is just as exact, and the rest are left to them.
 */
#include "base/decimal.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

#include "base/number.h"

enum {
	MAX_FIVES = 27,         /* 5^27 is the greatest power of five in 63 bits */
	ROUND_TRIP_DIGITS = 17, /* as many always tell one double from its neighbours */
	MANTISSA_BITS = 52,
	EXPONENT_BIAS = 1023
};

#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 Wide;

/* clang-format off */
static const uint64_t fives[MAX_FIVES + 1] = {
	1U, 5U, 25U, 125U, 625U, 3125U, 15625U, 78125U, 390625U, 1953125U, 9765625U, 48828125U,
	244140625U, 1220703125U, 6103515625U, 30517578125U, 152587890625U, 762939453125U,
	3814697265625U, 19073486328125U, 95367431640625U, 476837158203125U, 2384185791015625U,
	11920928955078125U, 59604644775390625U, 298023223876953125U, 1490116119384765625U,
	7450580596923828125U};
/* clang-format on */

static double power_of_two(int exponent)
{
	uint64_t bits = (uint64_t)(exponent + EXPONENT_BIAS) << MANTISSA_BITS;
	double power;
	memcpy(&power, &bits, sizeof power);
	return power;
}

static bool quick_value(Decimal d, double *value)
{
	if (d.exponent > 0 || d.exponent < -MAX_FIVES)
		return false;
	if (!d.exponent) {
		*value = (double)d.digits;
		return true;
	}
	/* Dividing by 10^n is dividing by 5^n, and by 2^n, which is exact. */
	uint64_t divisor = fives[-d.exponent];
	if ((d.digits | divisor) >> (MANTISSA_BITS + 1) == 0 || !d.digits) {
		*value = (double)(int64_t)d.digits / (double)(int64_t)divisor * power_of_two(d.exponent);
		return true;
	}
	/* A quotient of 62 or 63 bits, with the remainder as a sticky last bit, rounds correctly. */
	enum { QUOTIENT_BITS = 62 };
	int shift = QUOTIENT_BITS + __builtin_clzll(d.digits) - __builtin_clzll(divisor);
	Wide dividend = (Wide)d.digits << shift;
	uint64_t quotient = (uint64_t)(dividend / divisor);
	if ((Wide)quotient * divisor != dividend)
		quotient |= 1;
	*value = (double)(int64_t)quotient * power_of_two(d.exponent - shift);
	return true;
}

/* floor(binary * log10(2)): the power of ten at or just under 2^binary. */
static int decimal_exponent(int binary)
{
	enum { LOG10_OF_2 = 30103, ONE = 100000 }; /* 0.30103 */
	int scaled = binary * LOG10_OF_2;
	return (scaled < 0 ? scaled - (ONE - 1) : scaled) / ONE;
}

/*
 * Every number between the midpoints to the neighbouring doubles reads back as `value`. This scales
 * that interval to integers of 18 digits or so, then drops digits while it still holds one.
 */
static bool quick_decimal(double value, Decimal *d)
{
	enum { QUARTER_BITS = 2 };        /* the midpoints lie on quarters of the last place */
	static const double least = 1e-9; /* a smaller one would need more than MAX_FIVES */
	if (value < least || value >= EXACT_INTEGERS)
		return false;
	uint64_t bits;
	memcpy(&bits, &value, sizeof bits);
	const uint64_t hidden = (uint64_t)1 << MANTISSA_BITS;
	uint64_t mantissa = (bits & (hidden - 1)) | hidden;
	int binary = (int)(bits >> MANTISSA_BITS) - EXPONENT_BIAS;
	/* 10^scale is 5^scale, which is multiplied in, times 2^scale, which shortens the shift. */
	int scale = ROUND_TRIP_DIGITS - decimal_exponent(binary);
	int shift = MANTISSA_BITS + QUARTER_BITS - binary - scale;
	Wide quarter = fives[scale], middle = quarter * mantissa << QUARTER_BITS;
	/* Below a power of two the doubles lie twice as close. */
	Wide below = mantissa == hidden ? quarter : quarter * 2, above = quarter * 2;
	/* The ends have more than 17 digits, so whether they belong to the interval cannot matter. */
	uint64_t low = (uint64_t)((middle - below) >> shift),
	         high = (uint64_t)((middle + above) >> shift);
	uint64_t digits = (uint64_t)(middle >> shift), dropped = 0;
	bool inexact = (Wide)digits << shift != middle;
	for (; low / 10 < high / 10; low /= 10, high /= 10, digits /= 10, scale--) {
		inexact |= dropped != 0;
		dropped = digits % 10;
	}
	/* To the nearest, a tie to the even one, and never out of the interval. */
	if (digits == low || dropped > 5 || (dropped == 5 && (inexact || digits % 2)))
		digits++;
	*d = (Decimal){digits > high ? high : digits, -scale};
	return true;
}
#else
#define quick_value(d, value) ((void)(d), false)
#define quick_decimal(value, d) false
#endif

static __attribute__((noinline)) double value_by_strtod(Decimal d)
{
	char text[sizeof "18446744073709551615e-2147483648"];
	snprintf(text, sizeof text, "%llue%d", (unsigned long long)d.digits, d.exponent);
	return strtod(text, NULL);
}

double decimal_value(Decimal d)
{
	double value = 0;
	return quick_value(d, &value) ? value : value_by_strtod(d);
}

Decimal shortest_decimal(double value)
{
	Decimal d = {0, 0};
	if (quick_decimal(value, &d))
		return d;
	char text[32];
	/* A normal double always keeps DBL_DIG digits, so shorter forms show as trailing zeros. */
	int decimals = isnormal(value) ? DBL_DIG - 1 : 0;
	for (;; decimals++) {
		snprintf(text, sizeof text, "%.*e", decimals, value);
		if (strtod(text, NULL) == value)
			break;
	}
	const char *p = text;
	for (; *p != 'e'; p++)
		if (*p != '.')
			d.digits = d.digits * 10 + (uint64_t)(*p - '0');
	d.exponent = (int)strtol(p + 1, NULL, 10) - decimals;
	for (; d.digits % 10 == 0; d.digits /= 10)
		d.exponent++;
	return d;
}

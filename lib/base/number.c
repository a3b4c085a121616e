/*
 * strtod and printf are exact but slow. Numbers of everyday size are done here in 128-bit
 * integers, which is just as exact, and the rest are left to them.
 */
#include "base/number.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>

enum {
	MAX_FIVES = 27,         /* 5^27 is the greatest power of five in 63 bits */
	MAX_DIGITS = 19,        /* as many always fit in 64 bits */
	ROUND_TRIP_DIGITS = 17, /* as many always tell one double from its neighbours */
	MANTISSA_BITS = 52,
	EXPONENT_BIAS = 1023,
	HUGE_EXPONENT = 100000, /* far past any double, and far from overflowing an int */
	/* A number is written out in full while its point is no further from its first digit, as in
	 * JavaScript. */
	MOST_WHOLE_DIGITS = 21,
	MOST_LEADING_ZEROS = 5
};

/* Under this, every integer is a double, with room to spare. */
static const double exact_integers = 1e15;

/* digits * 10^exponent */
typedef struct {
	uint64_t digits;
	int exponent;
} Decimal;

#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 Wide;

static const uint64_t fives[MAX_FIVES + 1] = {1U,
                                              5U,
                                              25U,
                                              125U,
                                              625U,
                                              3125U,
                                              15625U,
                                              78125U,
                                              390625U,
                                              1953125U,
                                              9765625U,
                                              48828125U,
                                              244140625U,
                                              1220703125U,
                                              6103515625U,
                                              30517578125U,
                                              152587890625U,
                                              762939453125U,
                                              3814697265625U,
                                              19073486328125U,
                                              95367431640625U,
                                              476837158203125U,
                                              2384185791015625U,
                                              11920928955078125U,
                                              59604644775390625U,
                                              298023223876953125U,
                                              1490116119384765625U,
                                              7450580596923828125U};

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
	if (value < least || value >= exact_integers)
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

static inline bool four_digits(const char *p, uint32_t *value)
{
	uint32_t a = (uint32_t)(p[0] - '0'), b = (uint32_t)(p[1] - '0'), c = (uint32_t)(p[2] - '0'),
	         d = (uint32_t)(p[3] - '0');
	*value = (a * 10 + b) * 100 + (c * 10 + d);
	return (a < 10) & (b < 10) & (c < 10) & (d < 10);
}

static inline const char *read_digits(const char *p, const char *end, uint64_t *digits)
{
	uint64_t value = *digits;
	for (uint32_t four; end - p >= 4 && four_digits(p, &four); p += 4)
		value = value * 10000 + four;
	for (; p < end && is_digit(*p); p++)
		value = value * 10 + (uint64_t)(*p - '0');
	*digits = value;
	return p;
}

static bool read_exponent(Str text, int *exponent)
{
	if (to_lower(*text.p) != 'e')
		return false;
	text = str_skip(text, 1);
	bool negative = str_take(&text, "-");
	if (!negative)
		str_take(&text, "+");
	int power = 0;
	for (size_t i = 0; i < text.n; i++) {
		if (!is_digit(text.p[i]))
			return false;
		if (power < HUGE_EXPONENT)
			power = power * 10 + (text.p[i] - '0');
	}
	*exponent += negative ? -power : power;
	return text.n > 0;
}

static double slow_value(Str text)
{
	Buf copy = {0};
	buf_add(&copy, text);
	double value = strtod(buf_str(&copy).p, NULL);
	buf_release(&copy);
	return value;
}

bool number_parse(Str text, double *value)
{
	if (!text.n)
		return false;
	const char *start = text.p + (*text.p == '-' || *text.p == '+'), *end = str_end(text);
	Decimal d = {0, 0};
	const char *p = read_digits(start, end, &d.digits);
	ptrdiff_t length = p - start;
	if (p < end && *p == '.') {
		const char *fraction = p + 1;
		p = read_digits(fraction, end, &d.digits);
		d.exponent = (int)(fraction - p);
		length += p - fraction;
	}
	if (!length || (p < end && !read_exponent(str_between(p, end), &d.exponent)))
		return false;
	for (p = start; length > MAX_DIGITS && (*p == '0' || *p == '.'); p++)
		if (*p == '0') /* leading zeros take no room */
			length--;
	if (length > MAX_DIGITS || !quick_value(d, value))
		*value = slow_value(str_between(start, end));
	if (*text.p == '-')
		*value = -*value;
	return isfinite(*value);
}

/* `value` is positive and finite. */
static Decimal shortest_decimal(double value)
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

static Str spell_digits(uint64_t digits, char *end)
{
	/* Two digits a division. */
	static const char pairs[] = "00010203040506070809101112131415161718192021222324"
	                            "25262728293031323334353637383940414243444546474849"
	                            "50515253545556575859606162636465666768697071727374"
	                            "75767778798081828384858687888990919293949596979899";
	char *p = end;
	for (; digits >= 100; digits /= 100)
		memcpy(p -= 2, pairs + digits % 100 * 2, 2);
	*--p = (char)('0' + digits % 10);
	if (digits >= 10)
		*--p = (char)('0' + digits / 10);
	return str_between(p, end);
}

void number_format(Buf *out, double value)
{
	if (value < 0)
		buf_char(out, '-');
	value = fabs(value);
	char room[MAX_DIGITS + 1];
	if (value < exact_integers && value == (double)(int64_t)value) {
		buf_add(out, spell_digits((uint64_t)value, room + sizeof room));
		return;
	}
	Decimal d = shortest_decimal(value);
	Str digits = spell_digits(d.digits, room + sizeof room);
	int whole = (int)digits.n + d.exponent;
	if (whole > MOST_WHOLE_DIGITS || whole < -MOST_LEADING_ZEROS) {
		buf_printf(out, "%c%s%.*se%d", *digits.p, digits.n > 1 ? "." : "",
		           STR_ARG(str_skip(digits, 1)), whole - 1);
	} else if (d.exponent >= 0) {
		buf_add(out, digits);
		buf_repeat(out, '0', (size_t)d.exponent);
	} else if (whole > 0) {
		buf_add(out, (Str){digits.p, (size_t)whole});
		buf_char(out, '.');
		buf_add(out, str_skip(digits, (size_t)whole));
	} else {
		buf_add(out, STR("0."));
		buf_repeat(out, '0', (size_t)-whole);
		buf_add(out, digits);
	}
}

void number_format_rounded(Buf *out, double value, int digits)
{
	char text[48];
	if (fabs(value) < exact_integers && fabs(value) >= pow(10, digits))
		snprintf(text, sizeof text, "%.0f", value);
	else
		snprintf(text, sizeof text, "%.*e", digits - 1, value);
	double rounded = strtod(text, NULL);
	number_format(out, isfinite(rounded) ? rounded : value);
}

void number_format_change(Buf *out, double percent)
{
	if (percent == 0)
		buf_puts(out, "0.00%");
	else
		buf_printf(out,
		           fabs(percent) < 0.005 || fabs(percent) >= exact_integers ? "%+.2g%%" : "%+.2f%%",
		           percent);
}

double number_shift(double value, int power)
{
	if (!power || value == 0 || !isfinite(value))
		return value;
	Decimal d = shortest_decimal(fabs(value));
	d.exponent += power;
	double shifted = 0;
	if (!quick_value(d, &shifted)) {
		char text[48];
		snprintf(text, sizeof text, "%llue%d", (unsigned long long)d.digits, d.exponent);
		shifted = strtod(text, NULL);
	}
	return copysign(shifted, value);
}

bool number_is_integer(Str text)
{
	size_t start = text.n && *text.p == '-';
	for (size_t i = start; i < text.n; i++)
		if (!is_digit(text.p[i]))
			return false;
	return text.n > start;
}

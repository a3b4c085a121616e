/*
 * strtod and printf are exact but slow. Numbers of everyday size are done here in 128-bit
 * integers, which is just as exact, and the rest are left to them.
 */
#include "base/number.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>

enum {
	MAX_FIVES = 27,
	MAX_DIGITS = 19,
	MANTISSA_BITS = 52,
	EXPONENT_BIAS = 1023,
	HUGE_EXPONENT = 100000
};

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
	uint64_t divisor = fives[-d.exponent];
	if ((d.digits | divisor) >> (MANTISSA_BITS + 1) == 0 || !d.digits) {
		*value = (double)(int64_t)d.digits / (double)(int64_t)divisor * power_of_two(d.exponent);
		return true;
	}
	/* A quotient of 62 or 63 bits, with the remainder as a sticky last bit, rounds correctly. */
	int shift = 62 + __builtin_clzll(d.digits) - __builtin_clzll(divisor);
	Wide dividend = (Wide)d.digits << shift;
	uint64_t quotient = (uint64_t)(dividend / divisor);
	quotient |= (Wide)quotient * divisor != dividend;
	*value = (double)(int64_t)quotient * power_of_two(d.exponent - shift);
	return true;
}

/* Scales the interval that rounds to `value` to 18 digits or so, then drops digits while it holds
 * an integer. */
static bool quick_decimal(double value, Decimal *d)
{
	if (value < 1e-9 || value >= 1e15)
		return false;
	uint64_t bits;
	memcpy(&bits, &value, sizeof bits);
	const uint64_t hidden = (uint64_t)1 << MANTISSA_BITS;
	uint64_t mantissa = (bits & (hidden - 1)) | hidden;
	int binary = (int)(bits >> MANTISSA_BITS) - EXPONENT_BIAS;
	int scale = 17 - ((binary + 1000) * 30103 + 97000) / 100000 + 302;
	int shift = MANTISSA_BITS + 2 - binary - scale;
	Wide five = fives[scale], middle = five * mantissa * 4;
	/* The ends have more than 17 digits, so whether they belong to the interval cannot matter. */
	uint64_t low = (uint64_t)((middle - five * (mantissa == hidden ? 1 : 2)) >> shift);
	uint64_t high = (uint64_t)((middle + five * 2) >> shift);
	uint64_t digits = (uint64_t)(middle >> shift), dropped = 0;
	bool inexact = (Wide)digits << shift != middle;
	for (; low / 10 < high / 10; low /= 10, high /= 10, digits /= 10, scale--) {
		inexact |= dropped != 0;
		dropped = digits % 10;
	}
	digits += digits == low || dropped > 5 || (dropped == 5 && (inexact || digits % 2));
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
		length -= *p == '0';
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
	int decimals = isnormal(value) ? 14 : 0;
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
	static const char pairs[] = "000102030405060708091011121314151617181920212223242526272829303132"
	                            "33343536373839404142434445464748495"
	                            "051525354555657585960616263646566676869707172737475767778798081828"
	                            "384858687888990919293949596979899";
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
	if (value < 1e15 && value == (double)(int64_t)value) {
		buf_add(out, spell_digits((uint64_t)value, room + sizeof room));
		return;
	}
	Decimal d = shortest_decimal(value);
	Str digits = spell_digits(d.digits, room + sizeof room);
	int whole = (int)digits.n + d.exponent;
	if (whole > 21 || whole < -5) {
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
		buf_add(out, (Str){"0.00000", (size_t)(2 - whole)});
		buf_add(out, digits);
	}
}

void number_format_rounded(Buf *out, double value, int digits)
{
	char text[48];
	if (fabs(value) < 1e15 && fabs(value) >= pow(10, digits))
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
		buf_printf(out, fabs(percent) < 0.005 || fabs(percent) >= 1e15 ? "%+.2g%%" : "%+.2f%%",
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

#include "base/number.h"

#include <endian.h>
#include <math.h>
#include <stdio.h>

#include "base/decimal.h"
#include "base/span.h"

enum {
	MAX_DIGITS = 19,        /* as many always fit in 64 bits */
	HUGE_EXPONENT = 100000, /* far past any double, and far from overflowing an int */
	/* A number is written out in full while its point is no further from its first digit, as in
	 * JavaScript. */
	MOST_WHOLE_DIGITS = 21,
	MOST_LEADING_ZEROS = 5
};

/* Reads eight digits at once, as the bytes of one word. False if any of them is no digit. */
static inline bool eight_digits(const char *p, uint64_t *value)
{
	const uint64_t each_byte = 0x0101010101010101U, every_second_byte = 0x00ff00ff00ff00ffU,
	               every_second_pair = 0x0000ffff0000ffffU;
	uint64_t digits = le64toh(load_word(p)) ^ '0' * each_byte;
	/* A byte over 9 has its top bit set already, or gains it here. */
	if ((digits | (digits + (INT8_MAX - 9) * each_byte)) & (INT8_MAX + 1) * each_byte)
		return false;
	/* The first digit is the lowest byte. Neighbours join into pairs, fours, and then the whole. */
	uint64_t pairs = (digits * 10 + (digits >> 8)) & every_second_byte;
	uint64_t fours = (pairs * 100 + (pairs >> 16)) & every_second_pair;
	*value = (uint32_t)(fours * 10000 + (fours >> 32));
	return true;
}

static inline const char *read_digits(const char *p, const char *end, uint64_t *digits)
{
	uint64_t value = *digits;
	for (uint64_t eight; end - p >= 8 && eight_digits(p, &eight); p += 8)
		value = value * 100000000 + eight;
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
	bool has_sign = *text.p == '-' || *text.p == '+';
	const char *start = has_sign ? text.p + 1 : text.p, *end = str_end(text);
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
	if (length > MAX_DIGITS)
		*value = slow_value(str_between(start, end));
	else
		*value = d.exponent ? decimal_value(d) : (double)d.digits;
	if (*text.p == '-')
		*value = -*value;
	return isfinite(*value);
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
	if (value < EXACT_INTEGERS && value == (double)(int64_t)value) {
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
	if (fabs(value) < EXACT_INTEGERS && fabs(value) >= pow(10, digits))
		snprintf(text, sizeof text, "%.0f", value);
	else
		snprintf(text, sizeof text, "%.*e", digits - 1, value);
	double rounded = strtod(text, NULL);
	number_format(out, isfinite(rounded) ? rounded : value);
}

void number_format_change(Buf *out, double percent)
{
	const double least_shown = 0.005; /* by two decimals */
	if (percent == 0)
		buf_puts(out, "0.00%");
	else if (fabs(percent) < least_shown || fabs(percent) >= EXACT_INTEGERS)
		buf_printf(out, "%+.2g%%", percent);
	else
		buf_printf(out, "%+.2f%%", percent);
}

double number_shift(double value, int power)
{
	if (!power || value == 0 || !isfinite(value))
		return value;
	Decimal d = shortest_decimal(fabs(value));
	d.exponent += power;
	return copysign(decimal_value(d), value);
}

bool number_is_integer(Str text)
{
	if (text.n && *text.p == '-')
		text = str_skip(text, 1);
	for (size_t i = 0; i < text.n; i++)
		if (!is_digit(text.p[i]))
			return false;
	return text.n > 0;
}

bool number_parse_percent(Str text, double *percent)
{
	text = str_trim(text);
	if (str_ends(text, "%"))
		text.n--;
	return number_parse(str_trim(text), percent);
}

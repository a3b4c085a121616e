/* Numbers against the C library, and the digest against its published vectors. */
#include <math.h>

#include "base/digest.h"
#include "base/number.h"
#include "check.h"
#include "oracle.h"
#include "stats/random.h"

enum { CASES = 200000 };

static void significant_digits(char *digits, const char *text)
{
	size_t n = 0;
	for (; *text && *text != 'e'; text++)
		if (is_digit(*text) && (n || *text != '0'))
			digits[n++] = *text;
	while (n && digits[n - 1] == '0')
		n--;
	digits[n] = '\0';
}

/* printf rounds correctly, so the first precision that reads back has the digits to match, or to
 * beat. */
static void check_shortest(double value)
{
	char expected[40], ours[40], theirs[40];
	for (int precision = 0; precision < 17; precision++) {
		snprintf(expected, sizeof expected, "%.*e", precision, value);
		if (strtod(expected, NULL) == value)
			break;
	}
	Buf text = {0};
	number_format(&text, value);
	significant_digits(ours, buf_str(&text).p);
	significant_digits(theirs, expected);
	CHECK(strtod(text.p, NULL) == value &&
	          (strcmp(ours, theirs) == 0 || strlen(ours) < strlen(theirs)),
	      "%s, not %s", text.p, expected);
	buf_release(&text);
}

static void check_random_numbers(void)
{
	Random random = {7};
	Buf text = {0};
	for (size_t i = 0; i < CASES; i++) {
		double fraction = 1 + (double)(random_bits(&random) >> 12) * 0x1p-52;
		check_shortest(ldexp(fraction, i % 20 ? (int)random_below(&random, 100) - 40
		                                      : (int)random_below(&random, 2090) - 1070));
		text.n = 0;
		buf_printf(&text, "%llue-%zu",
		           (unsigned long long)(random_bits(&random) >> random_below(&random, 64)),
		           random_below(&random, 32));
		double value;
		CHECK(number_parse(buf_str(&text), &value) && number_agrees(buf_str(&text)), "%s", text.p);
		if (i % 4 == 0)
			check_shortest(value);
	}
	for (int power = -60; power < 70; power++)
		check_shortest(ldexp(1, power));
	buf_release(&text);
}

static void check_spellings(void)
{
	static const char *const unchanged[] = {
	    "0",    "0.1",   "-1.5", "7.000000000000001", "0.000001", "1e-7", "100000000000000000000",
	    "1e21", "5e-324"};
	static const char *const no_numbers[] = {"",     "-",   ".",     "1e", "1e+", "1,5",
	                                         "0x10", "nan", "1e999", "1 ", "--1"};
	double value;
	for (size_t i = 0; i < COUNT(unchanged); i++) {
		Buf text = {0};
		number_format(&text, number_parse(str(unchanged[i]), &value) ? value : 42);
		CHECK(str_is(buf_str(&text), unchanged[i]), "%s became %s", unchanged[i], text.p);
		buf_release(&text);
	}
	for (size_t i = 0; i < COUNT(no_numbers); i++)
		CHECK(!number_parse(str(no_numbers[i]), &value), "'%s' is no number", no_numbers[i]);
	CHECK(number_agrees(STR("9999999999999999999")), "19 digits that fill 64 bits");
	CHECK(number_shift(44.6, -3) == 0.0446 && number_shift(0.07, 3) == 70, "shifts are decimal");
}

static void check_digest(void)
{
	Digest digest = digest_start();
	Buf hex = {0};
	digest_bytes(&digest, STR("foobar"));
	digest_format(&hex, digest);
	CHECK(str_is(buf_str(&hex), "343e1662793c64bf6f0d3597ba446f18"), "FNV-1a of foobar is %s",
	      hex.p);
	buf_release(&hex);
}

int main(void)
{
	check_random_numbers();
	check_spellings();
	check_digest();
	return check_status();
}

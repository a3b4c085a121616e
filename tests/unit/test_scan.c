/* The scanner against jansson on seeded records, whole and damaged; and each vector loop against
 * its twin. */
#include "base/span.h"
#include "base/utf8.h"
#include "check.h"
#include "oracle.h"
#include "stats/random.h"

enum { SHAPES = 6000, RECORDS_A_SHAPE = 8 };

#define PICK(random, choices) ((choices)[random_below(random, COUNT(choices))])

static const char *const spaces[] = {"", "", "", " ", "\t", "\r\n  "};
static const char *const scalars[] = {"0",
                                      "-1",
                                      "0.1",
                                      "12345678901234567",
                                      "-2.5E+3",
                                      "1e-9",
                                      "true",
                                      "false",
                                      "null",
                                      "\"\"",
                                      "\"a longer string, with {braces} and [more]\"",
                                      "\"\\\"\\\\\\/\\b\\n\"",
                                      "\"\\u00e9\\ud83d\\ude00\"",
                                      "\"größe\""};
static const char *const names[] = {"n", "time_us", "a rather long field name ", "\\u0041\\t", "é"};

static void add_value(Buf *out, Random *random, int depth);

/* `shape` decides names and spaces, and `values` the rest, so that a shape can repeat. */
static void add_container(Buf *out, Random *shape, Random *values, int depth, bool is_object)
{
	buf_char(out, is_object ? '{' : '[');
	for (size_t i = 0, count = random_below(shape, 6); i < count; i++) {
		buf_printf(out, "%s%s", i ? "," : "", PICK(shape, spaces));
		if (is_object) {
			buf_printf(out, "\"%s%zu\":", PICK(shape, names), i);
			buf_puts(out, PICK(shape, spaces));
		}
		add_value(out, values, depth);
	}
	buf_printf(out, "%s%c", PICK(shape, spaces), is_object ? '}' : ']');
}

static void add_value(Buf *out, Random *random, int depth)
{
	if (depth < 3 && random_below(random, 6) == 0)
		add_container(out, random, random, depth + 1, random_below(random, 2));
	else
		buf_puts(out, PICK(random, scalars));
}

static void damage(Buf *text, Random *random)
{
	static const char bytes[] = "{}[]\",:\\ 0-+.eut\n";
	size_t at = random_below(random, text->n);
	if (random_below(random, 4) == 0)
		text->n = at;
	else if (is_ascii(text->p[at]))
		text->p[at] = bytes[random_below(random, sizeof bytes - 1)];
	text->n = utf8_valid_prefix(buf_str(text));
}

static void check_against_jansson(void)
{
	Random values = {11};
	Record record = {0};
	Buf text = {0};
	ScanError error;
	for (uint64_t seed = 0; seed < SHAPES; seed++) {
		for (size_t i = 0; i < RECORDS_A_SHAPE; i++) {
			text.n = 0;
			add_container(&text, &(Random){seed}, &values, 0, true);
			CHECK(record_scan(&record, buf_str(&text).p, &error) == text.p + text.n, "rejected %s",
			      text.p);
			if (i % 2)
				damage(&text, &values);
			CHECK(scanner_agrees(&record, buf_str(&text)), "disagree on %s", text.p);
		}
	}
	record_release(&record);
	buf_release(&text);
}

static void check_twins(void)
{
	for (int byte = 0; byte < 256; byte++) {
		for (size_t length = 0; length < 40; length++) {
			Buf text = {0};
			buf_repeat(&text, '7', length);
			buf_char(&text, (char)byte);
			const char *start = buf_str(&text).p;
			CHECK(span_plain(start) == span_plain_portable(start), "plain: %d after %zu", byte,
			      length);
			CHECK(span_digits(start) == span_digits_portable(start), "digits: %d after %zu", byte,
			      length);
			buf_release(&text);
		}
	}
}

int main(void)
{
	check_against_jansson();
	check_twins();
	return check_status();
}

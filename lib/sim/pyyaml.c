#include "sim/pyyaml.h"

#include <errno.h>
#include <math.h>
#include <regex.h>

#include "base/number.h"
#include "io/quote.h"

typedef enum {
	SCALAR_NULL,
	SCALAR_TRUE,
	SCALAR_FALSE,
	SCALAR_INTEGER,
	SCALAR_FLOAT,
	SCALAR_BEYOND_JSON,
	SCALAR_TEXT
} ScalarType;

/* The types of YAML 1.1, as far as PyYAML resolves them. */
static const struct {
	ScalarType type;
	const char *pattern;
} forms[] = {
    {SCALAR_NULL, "(~|null|Null|NULL)?"},
    {SCALAR_TRUE, "[Yy]es|YES|[Tt]rue|TRUE|[Oo]n|ON"},
    {SCALAR_FALSE, "[Nn]o|NO|[Ff]alse|FALSE|[Oo]ff|OFF"},
    {SCALAR_INTEGER, "[-+]?(0b[01_]+|0x[0-9a-fA-F_]+|0[0-7_]*|[1-9][0-9_]*)"},
    {SCALAR_FLOAT, "([-+]?[0-9][0-9_]*\\.[0-9_]*|\\.[0-9][0-9_]*)([eE][-+][0-9]+)?"},
    {SCALAR_BEYOND_JSON, "[-+]?\\.([Ii]nf|INF)|\\.(nan|NaN|NAN)"},
    {SCALAR_BEYOND_JSON, "[-+]?[0-9][0-9_]*(:[0-5]?[0-9])+(\\.[0-9_]*)?"}, /* base 60 */
    {SCALAR_BEYOND_JSON, "[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}([Tt ][-+0-9:. Z]*[0-9Z])?"},
};

static ScalarType type_of(const Node *node)
{
	static regex_t compiled[COUNT(forms)];
	static size_t ready;
	for (; ready < COUNT(forms); ready++)
		if (regcomp(&compiled[ready], keepf("^(%s)$", forms[ready].pattern),
		            REG_EXTENDED | REG_NOSUB) != 0)
			die("out of memory");
	for (size_t i = 0; !node->quoted && i < COUNT(forms); i++)
		if (regexec(&compiled[i], node->text, 0, NULL, 0) == 0)
			return forms[i].type;
	return SCALAR_TEXT;
}

/* PyYAML takes a float only with a point, and an exponent only with a sign. */
static void add_float(Buf *out, double value)
{
	Buf shortest = {0};
	if (signbit(value))
		buf_char(out, '-');
	number_format(&shortest, fabs(value));
	Str exponent = buf_str(&shortest), digits = str_cut(&exponent, 'e');
	buf_add(out, digits);
	if (!str_find(digits, "."))
		buf_puts(out, ".0");
	if (exponent.n)
		buf_printf(out, "e%s%.*s", is_digit(*exponent.p) ? "+" : "", STR_ARG(exponent));
	buf_release(&shortest);
}

/* False if it is too large to convert. */
static bool add_integer(Buf *out, Str digits)
{
	bool negative = str_take(&digits, "-");
	str_take(&digits, "+");
	int base = str_take(&digits, "0b") ? 2 : 0; /* with 0, C reads 0x10 and 010 as YAML does */
	errno = 0;
	unsigned long long value = strtoull(digits.p, NULL, base);
	if (errno)
		return false;
	buf_printf(out, "%s%llu", negative && value ? "-" : "", value);
	return true;
}

static void add_numeral(Buf *out, const char *text, ScalarType type)
{
	Buf digits = {0};
	double value;
	for (const char *p = text; *p; p++)
		if (*p != '_')
			buf_char(&digits, *p);
	if (type == SCALAR_FLOAT && number_parse(buf_str(&digits), &value))
		add_float(out, value);
	else if (type == SCALAR_FLOAT || !add_integer(out, buf_str(&digits)))
		buf_puts(out, text);
	buf_release(&digits);
}

static void add_scalar(Buf *out, const Node *node)
{
	ScalarType type = type_of(node);
	switch (type) {
	case SCALAR_NULL:
		buf_puts(out, "null");
		break;
	case SCALAR_TRUE:
	case SCALAR_FALSE:
		buf_puts(out, type == SCALAR_TRUE ? "true" : "false");
		break;
	case SCALAR_INTEGER:
	case SCALAR_FLOAT:
		add_numeral(out, node->text, type);
		break;
	case SCALAR_BEYOND_JSON:
		buf_puts(out, node->text);
		break;
	case SCALAR_TEXT:
		quote_json(out, str(node->text));
		break;
	}
}

void pyyaml_put_key(Buf *out, const Node *key)
{
	if (out->n && out->p[out->n - 1] != '{')
		buf_char(out, ',');
	add_scalar(out, key);
	buf_puts(out, out->p[out->n - 1] == '"' ? ":" : ": ");
}

void pyyaml_add(Buf *out, const Node *node)
{
	node_write(out, node, add_scalar, pyyaml_put_key);
}

Node pyyaml_scalar(const char *text)
{
	Node scalar = {.kind = NODE_SCALAR, .text = text};
	double value;
	if (type_of(&scalar) == SCALAR_TEXT && number_parse(str(text), &value)) {
		Buf spelling = {0};
		add_float(&spelling, value);
		scalar.text = buf_keep(&spelling);
	}
	return scalar;
}

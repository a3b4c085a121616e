#include "sim/formula.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
	Str rest;
	const Record *record;
	size_t operators, depth;
	bool is_wrong;
} Formula;

static bool take(Formula *formula, const char *sign)
{
	formula->rest = str_trim(formula->rest);
	bool found = str_take(&formula->rest, sign);
	formula->operators += found && *sign != '{' ? 1 : 0;
	return found;
}

static double sum(Formula *formula);

static double factor(Formula *formula)
{
	enum { DEEPEST = 100 };
	double value = NAN;
	if (++formula->depth > DEEPEST) {
		formula->rest.n = 0;
	} else if (take(formula, "-")) {
		value = -factor(formula);
	} else if (take(formula, "(")) {
		value = sum(formula);
		formula->is_wrong |= !take(formula, ")");
	} else if (take(formula, "{")) {
		value = field_number_or_nan(record_find(formula->record, str_cut(&formula->rest, '}')));
	} else if (formula->rest.n && (is_digit(*formula->rest.p) || *formula->rest.p == '.')) {
		char *end;
		value = strtod(formula->rest.p, &end);
		formula->rest = str_between(end, str_end(formula->rest));
	}
	formula->depth--;
	formula->is_wrong |= isnan(value);
	return value;
}

static double product(Formula *formula)
{
	for (double value = factor(formula);;) {
		if (take(formula, "*"))
			value *= factor(formula);
		else if (take(formula, "/"))
			value /= factor(formula);
		else
			return value;
	}
}

static double sum(Formula *formula)
{
	for (double value = product(formula);;) {
		if (take(formula, "+"))
			value += product(formula);
		else if (take(formula, "-"))
			value -= product(formula);
		else
			return value;
	}
}

bool formula_value(const char *text, const Record *record, double *value)
{
	Formula formula = {.rest = str(text), .record = record};
	*value = sum(&formula);
	return !formula.is_wrong && !formula.rest.n && formula.operators && strpbrk(text, "{*");
}

#include "counters.h"

#include <fnmatch.h>

#include "base/arithmetic.h"
#include "config/node.h"
#include "records/role.h"
#include "units/grammar.h"

static const Words source_names = WORDS("ncu", "gpgpusim", "gem5", "perf");

typedef struct {
	const char *name, *pattern;
	double scale;
	bool takes_largest;
	Sizes readings; /* that it matches */
} Addend;

typedef struct {
	const char *field;
	size_t first, end; /* its terms */
} Formula;

typedef struct {
	double value; /* NAN if the result has none */
	const char *unit;
	bool is_used, is_taken;
} Reading;

typedef struct {
	VEC(Addend) terms;
	VEC(Formula) formulas; /* those of one field follow each other, the first choice first */
	Map names;             /* that have been asked about */
	VEC(Reading) readings; /* for each of those */
	Sizes taken;
} Counters;

static Counters all[COUNTER_SOURCES];
static bool is_loaded;
static Map passed;

Str shipped_counters(void)
{
	static const char *const lines[] = {
#include "counters.inc"
	};
	Buf text = {0};
	for (size_t i = 0; i < COUNT(lines); i++)
		buf_puts(&text, lines[i]);
	return str(buf_keep(&text));
}

/* GPGPU-Sim's names are full of brackets. */
static const char *pattern_for(Str name)
{
	Buf pattern = {0};
	for (size_t i = 0; i < name.n; i++)
		buf_printf(&pattern, "%s%c", strchr("[?\\", name.p[i]) ? "\\" : "", name.p[i]);
	return buf_keep(&pattern);
}

static Addend parse_term(Str text, const Node *place)
{
	Addend term = {.scale = 1, .takes_largest = str_take(&text, "max ")};
	Str name = text, number;
	bool divides = split_at(text, " / ", &name, &number);
	if ((divides || split_at(text, " * ", &name, &number)) &&
	    !(number_parse(number, &term.scale) && (term.scale > 0 || (term.scale == 0 && !divides))))
		die_at(place->place, "a counter is scaled by a number above 0, got '%.*s'",
		       STR_ARG(number));
	if (!name.n || str_find(name, " - "))
		die_at(place->place, "expected a counter or a sum of them, got '%s'", place->text);
	term.scale = divides ? 1 / term.scale : term.scale;
	term.name = keep(name);
	term.pattern = pattern_for(name);
	return term;
}

static void add_formulas(Counters *counters, const char *field, const Node *node)
{
	Strings texts = node_texts(node, field);
	for (size_t i = 0; i < texts.n; i++) {
		const Node *place = node->kind == NODE_LIST ? node->items[i].value : node;
		size_t first = counters->terms.n;
		Str rest = str(texts.at[i]), term;
		while (split_at(rest, " + ", &term, &rest))
			PUSH(counters->terms, parse_term(term, place));
		PUSH(counters->terms, parse_term(rest, place));
		PUSH(counters->formulas, (Formula){field, first, counters->terms.n});
	}
	free(texts.at);
}

void use_counters(const char *path)
{
	const Node *root = path ? yaml_load(path) : yaml_load_text("counters", shipped_counters());
	node_expect(root, NODE_MAPPING, "the table of counters");
	for (const NodeItem *row = root->items; row < root->items + root->count; row++) {
		const char *field = node_expect(row->key, NODE_SCALAR, "a counter's name")->text;
		if (reserved_role(str(field)))
			die_at(row->key->place, "\"%s\" has another meaning, and cannot name a counter", field);
		node_allow_keys(node_expect(row->value, NODE_MAPPING, field), source_names);
		for (CounterSource source = 0; source < COUNTER_SOURCES; source++)
			if (node_get(row->value, source_names[source]))
				add_formulas(&all[source], field, node_get(row->value, source_names[source]));
	}
	is_loaded = true;
}

static Counters *counters_of(CounterSource source)
{
	if (!is_loaded)
		use_counters(NULL);
	return &all[source];
}

static Reading *reading_of(Counters *counters, Str name)
{
	size_t number = map_intern(&counters->names, name);
	if (number < counters->readings.n)
		return &counters->readings.at[number];
	PUSH(counters->readings, (Reading){.value = NAN});
	for (Addend *term = counters->terms.at; term < END(counters->terms); term++) {
		if (fnmatch(term->pattern, counters->names.keys.at[number].p, 0) == 0) {
			PUSH(term->readings, number);
			LAST(counters->readings).is_used = true;
		}
	}
	return &LAST(counters->readings);
}

bool is_counter(CounterSource source, Str name)
{
	return reading_of(counters_of(source), name)->is_used;
}

void take_counter(CounterSource source, Str name, double value, Str unit)
{
	static Map units;
	Counters *counters = counters_of(source);
	Reading *reading = reading_of(counters, name);
	if (!reading->is_taken)
		PUSH(counters->taken, (size_t)(reading - counters->readings.at));
	reading->is_taken = true;
	if (value <= reading->value || isnan(value))
		return;
	size_t number = map_intern(&units, unit);
	reading->value = value;
	reading->unit = units.keys.at[number].p;
}

/* NAN if the result has nothing that it matches. A counter that is scaled is taken as a count. */
static double value_of(const Input *input, const Counters *counters, const Addend *term,
                       const char *field)
{
	bool has_unit = str_ends(str(field), "_us") || str_ends(str(field), "_bytes");
	double total = NAN;
	for (const size_t *number = term->readings.at; number < END(term->readings); number++) {
		const Reading *reading = &counters->readings.at[*number];
		double value = reading->value * term->scale;
		if (isnan(value))
			continue;
		if (has_unit && term->scale == 1 && *reading->unit)
			value = in_unit_of(input, field, value, str(reading->unit));
		total = term->takes_largest || isnan(total) ? fmax(total, value) : total + value;
	}
	return total;
}

void set_counters(Input *input, CounterSource source, Words judged)
{
	const Counters *counters = counters_of(source);
	for (const Formula *one = counters->formulas.at; one < END(counters->formulas); one++) {
		double sum = NAN;
		for (size_t i = one->first; i < one->end && !is_set(input, one->field); i++) {
			double value = value_of(input, counters, &counters->terms.at[i], one->field);
			sum = isnan(value) ? sum : (isnan(sum) ? 0 : sum) + value;
		}
		if (isnan(sum))
			continue;
		set_number(input, one->field, sum);
		/* A simulator's misses and traffic have no noise, and restate nothing. */
		const Meaning *meaning = meaning_of(str(one->field));
		bool is_exact_cost = (source == FROM_GEM5 || source == FROM_GPGPUSIM) &&
		                     (meaning->is_harm || meaning->dimension == DIMENSION_SIZE);
		if (!is_exact_cost && !is_one_of(str(one->field), judged))
			mark_verbatim(input, one->field);
	}
	forget_counters(source);
}

void forget_counters(CounterSource source)
{
	Counters *counters = counters_of(source);
	for (; counters->taken.n; counters->taken.n--) {
		counters->readings.at[LAST(counters->taken)].value = NAN;
		counters->readings.at[LAST(counters->taken)].is_taken = false;
	}
}

void pass_over_counter(Str name)
{
	map_intern(&passed, name);
}

void report_passed_counters(void)
{
	enum { MOST_NAMED = 3 };
	size_t n = passed.keys.n;
	Buf names = {0};
	for (size_t i = 0; i < size_min(n, MOST_NAMED); i++)
		buf_printf(&names, "%s%s", i ? ", " : "", passed.keys.at[i].p);
	if (n > MOST_NAMED)
		buf_printf(&names, " and %zu more (-v names them)", n - MOST_NAMED);
	if (n)
		inform("passed over %s; --counters can take any of them", buf_keep(&names));
	for (size_t i = MOST_NAMED; i < n; i++)
		explain("passed over %s", passed.keys.at[i].p);
}

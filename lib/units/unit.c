#include "units/unit.h"

#include <stdio.h>

#include "base/map.h"
#include "base/snake_case.h"
#include "units/grammar.h"

/* What values are written in when the name must not depend on the unit that a file chose. */
static const char *const base_units[] = {
    [DIMENSION_TIME] = "us",       [DIMENSION_SIZE] = "bytes",  [DIMENSION_BITS] = "bits",
    [DIMENSION_ENERGY] = "joules", [DIMENSION_POWER] = "watts", [DIMENSION_FREQUENCY] = "hz",
    [DIMENSION_PERCENT] = "pct",
};

/* Short forms that mean this only within a unit. */
static const struct {
	const char *written, *meant;
	bool is_divisor;
} short_forms[] = {
    {"t", "tokens", false}, {"sent", "sentences", false}, {"u", "user", true},
    {"usr", "user", true},  {"c", "cycle", true},
};

typedef struct {
	Buf name, base;
	Unit unit;
} UnitDraft;

static Term term_in_unit(Str word, bool is_divisor, bool has_divisor)
{
	for (size_t i = 0; i < COUNT(short_forms); i++)
		if (short_forms[i].is_divisor == is_divisor &&
		    str_eq_nocase(word, str(short_forms[i].written)))
			return term_of(str(short_forms[i].meant));
	/* Letter case tells these from bytes and milliseconds. */
	static const char *const cased[][2] = {
	    {"MS", "msamples"}, {"GS", "gsamples"}, {"kS", "ksamples"}, {"Mb", "mbit"},
	    {"Gb", "gbit"},     {"Kb", "kbit"},     {"b", "bit"}};
	for (size_t i = 0; i < COUNT(cased); i++)
		if (str_is(word, cased[i][0]) && !is_divisor && has_divisor)
			return term_of(str(cased[i][1]));
	return term_of_unit(word);
}

static bool is_plain_word(Str word)
{
	for (size_t i = 0; i < word.n; i++)
		if (!is_alnum(word.p[i]) && word.p[i] != '-' && word.p[i] != '_')
			return false;
	return word.n > 0 && is_letter(*word.p);
}

static bool has_usual_name(const Term *term)
{
	return term->kind == TERM_UNIT || term->kind == TERM_WORK ||
	       term->dimension == DIMENSION_CYCLES || term->dimension == DIMENSION_INSTRUCTIONS;
}

static void add_name(Buf *out, const Term *term)
{
	if (term->kind == TERM_UNIT && term->dimension == DIMENSION_SIZE && term->scale.times == 1 &&
	    !term->scale.power)
		buf_puts(out, "bytes");
	else if (has_usual_name(term) && (term->kind == TERM_UNIT || !term->scale.power))
		buf_puts(out, term->name);
	else
		snake_case(out, term->text);
}

static void add_dividend(UnitDraft *draft, Term term)
{
	Unit *unit = &draft->unit;
	/* Before a slash, the "Mops" that is a rate by itself is a count. */
	if (unit->is_rate && (term.traits & TRAIT_RATE) &&
	    is_one_of(str_skip(term.text, 1), WORDS("ops", "flops"))) {
		char prefix = (char)(to_lower(*term.text.p) - ('a' - 'A'));
		Str written = term.text;
		term = term_of(str_skip(written, 1));
		term.text = written;
		term.scale.power = magnitude_of((Str){&prefix, 1});
	}
	unit->dimension = has_usual_name(&term) ? term.dimension : DIMENSION_NONE;
	unit->scale = unit->is_rate ? term_scale_in_rate(&term) : term.scale;
	add_name(&draft->name, &term);
	if (term.kind == TERM_UNIT) {
		buf_puts(&draft->base, base_units[term.dimension]);
		unit->scale = unit_scale_over(unit->scale, term_of(buf_str(&draft->base)).scale);
	} else if (has_usual_name(&term)) {
		buf_puts(&draft->base, term.name);
	} else {
		snake_case(&draft->base, term.text);
	}
}

static void add_divisor(UnitDraft *draft, const Term *term)
{
	Buf word = {0};
	add_name(&word, term);
	bool is_time = term->kind == TERM_UNIT && term->dimension == DIMENSION_TIME;
	if (is_time && unit_scale_is_one(term->scale))
		buf_puts(&word, "ec");
	else if (str_is(buf_str(&word), "queries"))
		word.n = (size_t)sprintf(word.p, "query");
	else if (has_usual_name(term) && word.n > 2 && str_ends(buf_str(&word), "s"))
		word.n--;
	buf_printf(&draft->name, "_per_%s", buf_str(&word).p);
	buf_printf(&draft->base, "_per_%s", is_time ? "sec" : buf_str(&word).p);
	if (is_time)
		draft->unit.scale = unit_scale_over(draft->unit.scale, term->scale);
	buf_release(&word);
}

static Str take_part(Str *text)
{
	const char *per = str_find_nocase(*text, " per "), *slash = str_find(*text, "/");
	if (!per || (slash && slash < per))
		return str_trim(str_cut(text, '/'));
	Str part = str_between(text->p, per);
	*text = str_between(per + strlen(" per "), str_end(*text));
	return str_trim(part);
}

/* The "M" of "M items/s". */
static int take_magnitude(Str *part)
{
	Str rest = *part;
	int power = magnitude_of(str_cut(&rest, ' '));
	if (!power || !rest.n)
		return 0;
	*part = str_trim(rest);
	return power;
}

static bool stands_alone(const Term *term)
{
	return term->kind == TERM_UNIT || term->dimension == DIMENSION_CYCLES ||
	       term->dimension == DIMENSION_INSTRUCTIONS || (term->traits & TRAIT_RATE);
}

static bool read_unit(UnitDraft *draft, Str text)
{
	enum { MAX_PARTS = 4 };
	Term parts[MAX_PARTS];
	size_t n = 0;
	int power = take_magnitude(&text);
	for (; text.n && n < MAX_PARTS; n++) {
		Str word = take_part(&text);
		if (!n && text.n && (!word.n || str_is(word, "1") || str_is(word, "#")))
			word = STR("count");
		parts[n] = term_in_unit(word, n > 0, text.n > 0);
		if (parts[n].kind != TERM_UNIT && !is_plain_word(word))
			return false;
		draft->unit.is_rate |= n && stands_alone(&parts[n]) &&
		                       parts[n].dimension != DIMENSION_SIZE &&
		                       parts[n].dimension != DIMENSION_INSTRUCTIONS;
	}
	bool counts_per_work = n > 1 && parts[1].kind == TERM_WORK;
	if (!n || text.n || !(stands_alone(&parts[0]) || draft->unit.is_rate || counts_per_work))
		return false;
	add_dividend(draft, parts[0]);
	for (size_t i = 1; i < n; i++)
		add_divisor(draft, &parts[i]);
	draft->unit.has_divisor = n > 1;
	draft->unit.is_rate |= (parts[0].traits & TRAIT_RATE) != 0;
	draft->unit.scale.power += power;
	return true;
}

/* Two units go by the names that records have always had for them. */
static const char *customary(const char *name)
{
	if (strcmp(name, "frames_per_sec") == 0)
		return "fps";
	return strcmp(name, "s_per_image") == 0 ? "sec_per_image" : name;
}

bool unit_parse(Unit *unit, Str text)
{
	UnitDraft draft = {0};
	text = str_trim(text);
	bool is_unit = text.n < MAX_UNIT_NAME / 2 && read_unit(&draft, text) &&
	               draft.name.n < MAX_UNIT_NAME && draft.base.n < MAX_UNIT_NAME;
	*unit = is_unit ? draft.unit : (Unit){0};
	if (is_unit) {
		snprintf(unit->name, sizeof unit->name, "%s", customary(buf_str(&draft.name).p));
		snprintf(unit->base, sizeof unit->base, "%s", customary(buf_str(&draft.base).p));
	}
	buf_release(&draft.name);
	buf_release(&draft.base);
	return is_unit;
}

/* Adds the unit, unless the label ends in it, as "Elapsed Cycles" does. */
static void add_suffix(Buf *field, const char *suffix)
{
	Str label = buf_str(field), stem = {label.p, label.n - strlen(suffix)};
	if (!*suffix || (str_ends(label, suffix) && (!stem.n || str_ends(stem, "_"))))
		return;
	buf_separate(field, "_");
	buf_puts(field, suffix);
}

/* `other_unit` is text that is no known unit. */
static StatedMetric name_metric(Str label, const Unit *unit, Str other_unit)
{
	Buf field = {0}, suffix = {0};
	snake_case(&field, label);
	if (is_one_of(str(unit->base), WORDS("us_per_op", "us_per_iteration")))
		buf_puts(&suffix, "us");
	else if (unit_is_set(unit))
		buf_puts(&suffix, unit->base);
	else
		snake_case(&suffix, other_unit);
	if (!field.n && is_one_of(buf_str(&suffix), WORDS("us", "bytes")))
		buf_puts(&field, unit->dimension == DIMENSION_TIME ? "time" : "size");
	add_suffix(&field, buf_str(&suffix).p);
	buf_release(&suffix);
	if (!field.n)
		buf_puts(&field, "value");
	const char *name = buf_keep(&field);
	return (StatedMetric){name, unit_is_set(unit) ? unit->scale : POWER_OF_TEN(0),
	                      meaning_of(str(name))->better};
}

Better better_in_unit(const Unit *unit)
{
	bool is_size = unit->dimension == DIMENSION_SIZE && !unit->has_divisor;
	return is_size ? BETTER_LOWER : meaning_of(str(unit->base))->better;
}

StatedMetric metric_from_unit(Str label, Str unit)
{
	static Map asked;
	static VEC(StatedMetric) answers;
	static Buf key;
	key.n = 0;
	buf_add(&key, label);
	buf_char(&key, '\0');
	buf_add(&key, unit);
	size_t number = map_intern(&asked, buf_str(&key));
	if (number == answers.n) {
		Unit known;
		unit_parse(&known, unit);
		StatedMetric answer = name_metric(label, &known, unit);
		PUSH(answers, answer);
	}
	return answers.at[number];
}

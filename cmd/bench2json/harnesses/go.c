/* The text that `go test -bench` prints. Each result line is a sample. */
#include <math.h>

#include "../format.h"
#include "base/map.h"
#include "base/number.h"

static const struct {
	const char *unit, *field;
	int power;
} units[] = {
    {"ns/op", "time_us", -3},
    {"sec/op", "time_us", 6},
    {"B/op", "alloc_bytes", 0},
};

/* Lines like "goos: linux", which hold until they are set again. */
typedef struct {
	Map keys;
	VEC(Str) values;
} Settings;

static bool is_benchmark_name(Str word)
{
	return str_take(&word, "Benchmark") && !(word.n && *word.p >= 'a' && *word.p <= 'z');
}

static bool is_result(Str line)
{
	return is_benchmark_name(next_word(&line)) && number_is_integer(next_word(&line)) && line.n;
}

static bool is_failure(Str line, Str *name)
{
	const char *mark = str_find(line, "--- FAIL: ");
	if (mark)
		line = str_between(mark + strlen("--- FAIL: "), str_end(line));
	return mark && is_benchmark_name(*name = next_word(&line));
}

static bool recognise(Input *input)
{
	Str name;
	for (Str rest = input->text; rest.n && !input->json;) {
		Str line = str_cut_line(&rest);
		if (is_result(line) || is_failure(line, &name))
			return true;
	}
	return false;
}

static void take_setting(Settings *settings, Str line)
{
	Str value = line, key = str_cut(&value, ':');
	if (key.n == line.n || !key.n || *key.p < 'a' || *key.p > 'z' || str_find(key, " ") ||
	    (value.n && !is_space(*value.p)))
		return;
	Buf field = {0};
	snake_case(&field, str_is(key, "pkg") ? STR("package") : key);
	if (is_one_of(buf_str(&field),
	              WORDS("name", "arm", "status", "reason", "source", "iterations")))
		buf_puts(&field, "_setting");
	size_t number = map_intern(&settings->keys, buf_str(&field));
	if (number >= settings->values.n)
		PUSH(settings->values, value);
	settings->values.at[number] = str_trim(value);
	buf_release(&field);
}

static void begin_line(Input *input, const Settings *settings, Str name)
{
	begin_result(input, name);
	for (size_t i = 0; i < settings->values.n; i++)
		set_text(input, settings->keys.keys.at[i].p, settings->values.at[i]);
}

static void put_pair(Input *input, Map *fields, Place place, Str value, Str unit)
{
	double number;
	if (!unit.n ||
	    (!number_parse(value, &number) && !is_one_of(value, WORDS("nan", "+inf", "-inf"))))
		die_at(place, "expected a value and its unit, got '%.*s%s%.*s'",
		       STR_ARG(str_excerpt(value)), unit.n ? " " : "", STR_ARG(str_excerpt(unit)));
	Buf field = {0};
	int power = 0;
	for (size_t i = 0; i < COUNT(units); i++) {
		if (str_is(unit, units[i].unit)) {
			buf_puts(&field, units[i].field);
			power = units[i].power;
		}
	}
	if (!field.n)
		snake_case(&field, unit);
	size_t count = fields->keys.n;
	if (map_intern(fields, buf_str(&field)) < count)
		die_at(place, "the line gives \"%s\" twice", field.p);
	set_number(input, buf_str(&field).p,
	           number_parse(value, &number) ? number_shift(number, power) : NAN);
	buf_release(&field);
}

static void import_result(Input *input, const Settings *settings, Str line, Place place)
{
	static const char *const own[] = {"name", "arm", "iterations", "source"};
	Map fields = {0};
	for (size_t i = 0; i < COUNT(own) + settings->values.n; i++)
		map_intern(&fields, i < COUNT(own) ? str(own[i]) : settings->keys.keys.at[i - COUNT(own)]);
	begin_line(input, settings, next_word(&line));
	double iterations;
	set_number(input, "iterations", number_parse(next_word(&line), &iterations) ? iterations : NAN);
	for (Str value; (value = next_word(&line)).n;)
		put_pair(input, &fields, place, value, next_word(&line));
	end_result(input);
	map_release(&fields);
}

static void import(Input *input)
{
	Settings settings = {0};
	Place place = {input->path, 1};
	for (Str rest = input->text, name; rest.n; place.line++) {
		Str line = str_trim(str_cut_line(&rest));
		bool panicked = str_starts(line, "panic: ");
		if (is_result(line)) {
			import_result(input, &settings, line, place);
		} else if (panicked || is_failure(line, &name)) {
			begin_line(input, &settings, panicked ? STR("panic") : name);
			set_failed(input, line);
			end_result(input);
		} else if (str_starts(line, "Benchmark") &&
		           (str_ends(line, "/op") || str_ends(line, "/s"))) {
			die_at(place, "other output has broken into this result: '%.*s'",
			       STR_ARG(str_excerpt(line)));
		} else {
			take_setting(&settings, line);
		}
	}
	map_release(&settings.keys);
	free(settings.values.at);
}

const Format go_format = {"go", recognise, import};

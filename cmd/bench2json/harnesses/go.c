/*
 * The text that `go test -bench` prints. Each result line is a sample.
 *
 * Go prints a benchmark's name before it runs, and the numbers after. Whatever the benchmark
 * prints, a panic too, comes in between. So a name stays open until its numbers come, and one that
 * never gets them has failed.
 */
#include "go.h"

#include "base/secret.h"
#include "records/role.h"

enum { MAX_SETTINGS = 1000 };

/* The fields that units have had since the first release, where snake case would give another. */
static const struct {
	const char *unit, *field, *amount_unit;
} named_units[] = {
    {"ns/op", "time_us", "ns"}, {"sec/op", "time_us", "sec"}, {"B/op", "alloc_bytes", "B"}};

static const char *const own_fields[] = {"name",     "arm",        "status", "reason",
                                         "source",   "iterations", "case",   "directions",
                                         "verbatim", "cautions",   NULL};

/* What a unit's values become. */
typedef struct {
	const char *field;
	const char *amount_unit; /* to convert from; NULL if the value stands as it is */
	Better better;           /* as a Unit line states it */
} GoUnit;

typedef struct {
	Str text;
	const char *second_field; /* or NULL */
	bool is_time_stamp;
} GoSetting;

typedef struct {
	Input *input;
	Map settings; /* lines like "goos: linux", which hold until they are set again */
	VEC(GoSetting) values;
	Map unit_names;
	VEC(GoUnit) units;
	Str open_name;
	bool package_failed, any_failed, ended;
} GoRun;

static GoSetting describe_setting(Str key)
{
	GoSetting setting = {.is_time_stamp = str_ends(key, "_time") || str_ends(key, "_date") ||
	                                      str_ends(key, "stamp")};
	/* A name that perfpipe has another use for, such as "note", would not keep samples apart. */
	Role role = reserved_role(key);
	if ((role == ROLE_BOOKKEEPING || role == ROLE_COMPARISON) && !setting.is_time_stamp &&
	    !is_one_of(key, setup_fields()))
		setting.second_field = displaced_name(key);
	return setting;
}

static void set_setting(GoRun *run, Str key, Str value)
{
	Buf field = {0};
	snake_case(&field, key);
	if (is_one_of(buf_str(&field), own_fields))
		buf_puts(&field, "_setting");
	size_t number = map_intern(&run->settings, buf_str(&field));
	if (number == MAX_SETTINGS)
		refuse(run->input, "more kinds of configuration line than the limit of %d", MAX_SETTINGS);
	if (number == run->values.n)
		PUSH(run->values, describe_setting(buf_str(&field)));
	field.n = 0;
	buf_add(&field, str_trim(value));
	const char *safe = without_secrets(buf_str(&field).p);
	run->values.at[number].text = safe == field.p ? str_trim(value) : str(safe);
	buf_release(&field);
}

static bool split_setting(Str line, Str *key, Str *value)
{
	if (!line.n || *line.p < 'a' || *line.p > 'z')
		return false;
	*value = line;
	*key = str_cut(value, ':');
	return key->n < line.n && !str_find(*key, " ") && !str_ends(*key, ".go") &&
	       (!value->n || is_space(*value->p));
}

static void take_setting(GoRun *run, Str line)
{
	Str key, value;
	if (split_setting(line, &key, &value))
		set_setting(run, str_is(key, "pkg") ? STR("package") : key, value);
}

static void begin_line(const GoRun *run, Str name)
{
	begin_sample(run->input, name);
	for (size_t i = 0; i < run->values.n; i++) {
		const char *field = run->settings.keys.at[i].p;
		const GoSetting *setting = &run->values.at[i];
		set_text(run->input, field, setting->text);
		if (setting->second_field)
			set_text(run->input, setting->second_field, setting->text);
		if (setting->is_time_stamp)
			mark_verbatim(run->input, field);
	}
}

static void fail(GoRun *run, Str name, Str reason)
{
	begin_line(run, name);
	set_failed(run->input, reason);
	end_result(run->input);
	run->open_name.n = 0;
	run->package_failed = run->any_failed = run->ended = true;
}

static GoUnit describe_unit(Str unit)
{
	for (size_t i = 0; i < COUNT(named_units); i++)
		if (str_is(unit, named_units[i].unit))
			return (GoUnit){.field = named_units[i].field,
			                .amount_unit = named_units[i].amount_unit};
	Buf snake = {0};
	snake_case(&snake, unit);
	const char *field = buf_keep(&snake);
	return (GoUnit){.field =
	                    is_one_of(str(field), own_fields) ? displaced_name(str(field)) : field};
}

static GoUnit *unit_named(GoRun *run, Str name)
{
	size_t number = map_intern(&run->unit_names, name);
	if (number == run->units.n)
		PUSH(run->units, describe_unit(name));
	return &run->units.at[number];
}

static void set_pair(GoRun *run, Str value, Str unit_name)
{
	Input *input = run->input;
	double number = NAN;
	if (!unit_name.n ||
	    (!number_parse(value, &number) && !is_one_of(value, WORDS("nan", "+inf", "-inf"))))
		refuse(input, "expected a value and its unit, got '%.*s%s%.*s'",
		       STR_ARG(str_excerpt(value)), unit_name.n ? " " : "",
		       STR_ARG(str_excerpt(unit_name)));
	const GoUnit *unit = unit_named(run, unit_name);
	if (is_set(input, unit->field))
		refuse(input, "the line gives \"%s\" twice", unit->field);
	if (unit->amount_unit)
		number = in_unit_of(input, unit->field, number, str(unit->amount_unit));
	set_number(input, unit->field, number);
	set_direction(input, unit->field, unit->better);
}

static void write_sample(GoRun *run, Str name, Str numbers)
{
	begin_line(run, name);
	set_number(run->input, "iterations",
	           printed_number(run->input, next_word(&numbers), DECIMAL_POINT));
	for (Str value; (value = next_word(&numbers)).n;)
		set_pair(run, value, next_word(&numbers));
	if (is_set(run->input, "time_us"))
		mark_verbatim(run->input, "mb_per_sec");
	end_result(run->input);
	run->open_name.n = 0;
	run->ended = false;
}

/* "Unit NAME better=lower" holds for the whole file. */
static void read_unit_lines(GoRun *run, Lines at)
{
	while (next_line(&at)) {
		if (!str_take(&at.line, "Unit "))
			continue;
		for (Str unit = next_word(&at.line), word; (word = next_word(&at.line)).n;) {
			if (!str_take(&word, "better="))
				continue;
			if (!better_parse(word))
				refuse(run->input, "\"better\" must be lower or higher, got '%.*s'",
				       STR_ARG(str_excerpt(word)));
			GoUnit *known = unit_named(run, unit);
			if (!known->better)
				known->better = better_parse(word);
		}
	}
}

static void end_package(GoRun *run, Str line)
{
	Str rest = line;
	next_word(&rest);
	if (run->open_name.n) {
		fail(run, run->open_name, line);
	} else if (!run->package_failed) {
		set_setting(run, STR("package"), next_word(&rest));
		fail(run, str(WHOLE_RUN), line);
	}
	run->package_failed = false;
	run->ended = true;
}

static bool is_death(Str line)
{
	return str_starts(line, "panic: ") || str_starts(line, "fatal error: ") ||
	       str_starts(line, "signal: ");
}

/* A line that starts with no benchmark's name, or what follows one. */
static void take_other(GoRun *run, Str line)
{
	Str name, numbers = closing_numbers(line);
	if (is_marked_benchmark(line, "--- FAIL: ", &name)) {
		fail(run, name, line);
	} else if (str_starts(line, "panic: ") && !run->open_name.n) {
		fail(run, STR("panic"), line);
	} else if (run->open_name.n && is_death(line)) {
		fail(run, run->open_name, line);
	} else if (is_go_package_failure(line)) {
		end_package(run, line);
	} else if (str_is(line, "FAIL") && !run->any_failed) {
		fail(run, str(WHOLE_RUN), line);
	} else if (str_is(line, "PASS") || str_starts(line, "ok  ") ||
	           is_marked_benchmark(line, "--- SKIP: ", &name)) {
		run->open_name.n = 0;
		run->ended = true;
	} else if (numbers.n && run->open_name.n) {
		write_sample(run, run->open_name, numbers);
	} else if (numbers.n ||
	           (str_starts(line, "Benchmark") && (str_ends(line, "/op") || str_ends(line, "/s")))) {
		refuse(run->input, "other output has broken into this result: '%.*s'",
		       STR_ARG(str_excerpt(line)));
	} else if (str_starts(line, "goos: ") && run->open_name.n) {
		fail(run, run->open_name, STR("the run ends before its result"));
		take_setting(run, line);
	} else if (!run->open_name.n) {
		take_setting(run, line);
	}
}

static void refuse_cut_unit(Input *input, Str line)
{
	Str unit = last_word(&line);
	for (Words whole = WORDS("ns/op", "B/op", "allocs/op", "MB/s"); *whole; whole++)
		if (unit.n < strlen(*whole) && memcmp(*whole, unit.p, unit.n) == 0)
			refuse(input, "the file ends in '%.*s'; is it cut off?", STR_ARG(unit));
}

bool import_go_lines(Lines at, Str package)
{
	GoRun run = {.input = at.input};
	if (package.n)
		set_setting(&run, STR("package"), package);
	if (text_has(at.input, "better="))
		read_unit_lines(&run, at);
	while (next_line(&at)) {
		Str line = str_trim(at.line);
		/* What a benchmark prints after its name may start with a number too. */
		if (is_go_result(line) && (go_result_has_value(line) || str_count(line, '\t') != 1)) {
			if (is_open_end(&at))
				refuse_cut_unit(at.input, line);
			Str name = next_word(&line);
			write_sample(&run, name, line);
			continue;
		}
		Str name = take_open_name(&line);
		if (name.n)
			run.open_name = name;
		take_other(&run, str_trim(line));
	}
	if (run.open_name.n)
		fail(&run, run.open_name, STR("the file ends before its result"));
	else if (!run.ended && map_find(&run.settings, STR("goos")) != NOT_FOUND)
		fail(&run, str(WHOLE_RUN), STR("the log ends with no PASS or ok; was the run killed?"));
	map_release(&run.settings);
	map_release(&run.unit_names);
	free(run.values.at);
	free(run.units.at);
	return run.any_failed;
}

static void import(Input *input)
{
	import_go_lines(lines_of(input), STR(""));
}

const Format go_format = {"go", is_go_text, import};

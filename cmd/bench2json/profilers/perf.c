#include "perf.h"
#include "base/secret.h"

#include <signal.h>
#include <time.h>

#include "counters.h"
#include "support.h"

/* Events that are times, and the fields that other readers give the same. */
static const struct {
	const char *event, *field;
} clocks[] = {
    {"duration_time", "time_us"},    {"user_time", "user_us"},      {"system_time", "system_us"},
    {"task-clock", "task_clock_us"}, {"cpu-clock", "cpu_clock_us"},
};

bool perf_add(PerfRun *run, const PerfCount *count)
{
	Buf key = {0};
	buf_printf(&key, "%.*s\n%.*s", STR_ARG(count->place), STR_ARG(count->event));
	size_t before = run->counts_seen.keys.n;
	bool is_new = map_intern(&run->counts_seen, buf_str(&key)) == before;
	buf_release(&key);
	if (!is_new)
		return false;
	size_t event = map_intern(&run->events, count->event);
	if (event == run->totals.n)
		PUSH(run->totals, (PerfTotal){.unit = STR(""), .total = NAN});
	PerfTotal *total = &run->totals.at[event];
	if (isnan(total->total))
		*total = (PerfTotal){.unit = arena_copy(&run->text, count->unit), .total = count->value};
	else if (!isnan(count->value))
		total->total += count->value;
	if (!isnan(count->value) && count->running_pct > 0) {
		total->running_pct += count->running_pct;
		total->counts++;
	}
	return true;
}

void perf_add_or_start_run(Input *input, PerfRun *run, const PerfCount *count)
{
	if (!perf_add(run, count) && map_find(&run->events, count->event) == 0) {
		perf_write(input, run);
		perf_add(run, count);
	}
}

static const char *clock_field(Str event)
{
	for (size_t i = 0; i < COUNT(clocks); i++)
		if (str_is(event, clocks[i].event))
			return clocks[i].field;
	return NULL;
}

/* Without the right to count in the kernel, perf adds ":u" to each event by itself. */
static bool counts_user_mode_only(const PerfRun *run)
{
	bool any = false;
	for (size_t i = 0; i < run->events.keys.n; i++) {
		Str event = run->events.keys.at[i];
		if (str_ends(event, ":u") || str_ends(event, "/u") || str_ends(event, ":u/"))
			any = true;
		else if (!clock_field(event))
			return false;
	}
	return any;
}

/* "cycles:k" and "cpu_core/cycles/" are better the way that "cycles" is. */
static Str bare_event(Str event)
{
	Str first = str_cut(&event, '/'), name = event.n ? str_cut(&event, '/') : first;
	return str_cut(&name, ':');
}

/* perf scales up a count that ran for part of the time. From a sliver, as on the kind of core that
 * a program hardly used, that gives noise. */
static void set_running_share(Input *input, const char *field, const PerfTotal *total)
{
	const double whole_pct = 100, least_judged_pct = 5;
	double share = total->counts > 0 ? total->running_pct / total->counts : whole_pct;
	if (share >= whole_pct)
		return;
	Buf name = {0};
	buf_printf(&name, "%s_running_pct", field);
	set_number(input, buf_str(&name).p, share);
	mark_verbatim(input, name.p);
	buf_release(&name);
	if (share < least_judged_pct) {
		mark_verbatim(input, field);
		add_caution(input, "%s is not judged: it was counted for under %g%% of the time", field,
		            least_judged_pct);
	} else {
		add_caution(input, "%s is scaled up from part of the time", field);
	}
}

static void set_count(Input *input, Str event, const PerfTotal *total)
{
	const char *clock = clock_field(event);
	if (clock) {
		/* Old versions print milliseconds with no unit, and the newest whole nanoseconds. */
		Str implied = total->total == floor(total->total) ? STR("ns") : STR("ms");
		set_converted(input, clock, total->total, total->unit.n ? total->unit : implied);
		set_direction(input, clock, BETTER_LOWER);
		return;
	}
	if (total->unit.n) {
		set_running_share(input, set_quantity(input, event, total->total, total->unit), total);
		return;
	}
	/* A slash here does not mean "per", as it does in a header. */
	Buf field = {0};
	for (size_t i = 0; i < event.n; i++)
		if (is_alnum(event.p[i]))
			buf_char(&field, to_lower(event.p[i]));
		else if (field.n && i + 1 < event.n && is_alnum(event.p[i + 1]))
			buf_char(&field, '_');
	keep_number(input, buf_str(&field), total->total);
	set_direction(input, buf_str(&field).p, metric_better(bare_event(event)));
	set_running_share(input, field.p, total);
	buf_release(&field);
}

/* On a processor with two kinds of core, perf scales each kind's count up to the whole run. Then
 * their shares of the time add up to no more than all of it. */
static double own_part(const PerfRun *run, size_t event)
{
	const double whole_pct = 100.5;
	double own = 0, shares = 0;
	for (size_t i = 0; i < run->totals.n; i++) {
		const PerfTotal *total = &run->totals.at[i];
		if (!str_starts(run->events.keys.at[i], "cpu_") || isnan(total->total) ||
		    !str_eq(bare_event(run->events.keys.at[i]), bare_event(run->events.keys.at[event])))
			continue;
		double share = total->counts > 0 ? total->running_pct / total->counts : 100;
		shares += share;
		own += i == event ? share : 0;
	}
	return own > 0 && shares <= whole_pct ? own / shares : 1;
}

void perf_begin_sample(Input *input, const PerfRun *run)
{
	begin_result(input, str(run->command.n ? without_secrets(keep(run->command)) : "perf stat"));
	if (!run->command.n)
		state_path(input, input->within);
	state_workload(input);
	if (!run->failure.n)
		set_text(input, "counter", counts_user_mode_only(run) ? STR("perf:u") : STR("perf"));
}

void perf_begin_result(Input *input, const PerfRun *run)
{
	perf_begin_sample(input, run);
	if (run->failure.n) {
		set_failed(input, run->failure);
		return;
	}
	bool user_mode = counts_user_mode_only(run);
	Buf uncounted = {0};
	for (size_t i = 0; i < run->totals.n; i++) {
		Str event = run->events.keys.at[i];
		if (user_mode && str_ends(event, ":u"))
			event.n -= strlen(":u");
		if (isnan(run->totals.at[i].total))
			buf_printf(&uncounted, "%s%.*s", uncounted.n ? ", " : "not counted: ", STR_ARG(event));
		else
			set_count(input, event, &run->totals.at[i]);
		if (user_mode && str_ends(event, "/u"))
			event.n--;
		take_counter(FROM_PERF, event, run->totals.at[i].total * own_part(run, i),
		             run->totals.at[i].unit);
	}
	set_counters(input, FROM_PERF, NULL);
	if (is_set(input, "task_clock_us") || is_set(input, "cpu_clock_us")) {
		mark_verbatim(input, "user_us");
		mark_verbatim(input, "system_us");
	}
	if (run->stray.n)
		add_caution(input, "passed over '%s', which is no count",
		            without_secrets(keep(str_excerpt(run->stray))));
	set_text(input, "notes", buf_str(&uncounted));
	buf_release(&uncounted);
}

void perf_write(Input *input, PerfRun *run)
{
	if (run->totals.n || run->failure.n) {
		perf_begin_result(input, run);
		end_result(input);
	}
	perf_release(run);
}

void perf_release(PerfRun *run)
{
	map_release(&run->events);
	map_release(&run->counts_seen);
	arena_release(&run->text);
	free(run->totals.at);
	*run = (PerfRun){0};
}

bool perf_reports_signal(Str line)
{
	const char *colon = str_last(line, ':');
	Str words = colon ? str_trim(str_between(colon + 1, str_end(line))) : STR("");
	/* An interrupt is how people end a count that has no end of its own. */
	for (int number = 1; words.n && is_letter(*words.p) && number <= SIGSYS; number++)
		if (number != SIGINT && str_is(words, strsignal(number)))
			return true;
	return false;
}

bool perf_take_date(Input *input, Str line)
{
	if (!str_take(&line, "# started on "))
		return false;
	char given[64], date[sizeof "2000-01-01T00:00:00"] = "";
	struct tm parts = {0};
	snprintf(given, sizeof given, "%.*s", STR_ARG(str_excerpt(line)));
	if (!strptime(given, "%a %b %d %T %Y", &parts) || !strftime(date, sizeof date, "%FT%T", &parts))
		*date = '\0';
	state_date(input, str(date));
	return true;
}

/* perf prints two, six or nine decimals, so a mark before three digits groups thousands. */
bool perf_parse_count(Str text, double *value)
{
	static Buf plain;
	*value = NAN;
	if (is_one_of(text, WORDS("<not counted>", "<not supported>")))
		return true;
	if (!text.n || !is_digit(*text.p) || !is_digit(text.p[text.n - 1]))
		return false;
	size_t decimals = 0;
	while (decimals < text.n && is_digit(text.p[text.n - 1 - decimals]))
		decimals++;
	plain.n = 0;
	for (size_t i = 0; i < text.n; i++) {
		char c = text.p[i];
		if (is_digit(c))
			buf_char(&plain, c);
		else if ((c == '.' || c == ',') && i + 1 + decimals == text.n && decimals != 3)
			buf_char(&plain, '.');
		else if (is_ascii(c) && !strchr(".,' ", c))
			return false;
	}
	return number_parse(buf_str(&plain), value);
}

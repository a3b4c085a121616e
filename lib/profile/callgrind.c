/* Callgrind's format, of which Cachegrind's is a part. */
#include <math.h>

#include "base/arithmetic.h"
#include "base/snake_case.h"
#include "profile/profile.h"

static const struct {
	const char *event, *field;
} fields[] = {
    {"Ir", "instructions"},
    {"Dr", "data_reads"},
    {"Dw", "data_writes"},
    {"I1mr", "i1_misses"},
    {"D1mr", "d1_read_misses"},
    {"D1mw", "d1_write_misses"},
    {"ILmr", "ll_fetch_misses"},
    {"DLmr", "ll_read_misses"},
    {"DLmw", "ll_write_misses"},
    {"Bc", "branches"},
    {"Bcm", "branch_misses"},
    {"Bi", "indirect_branches"},
    {"Bim", "indirect_branch_misses"},
};

/* "(7) name" gives a name a number, and "(7)" uses it. */
typedef struct {
	Map numbers;
	Sizes meanings;
	size_t (*add)(Profile *profile, Str text);
} Numbered;

typedef struct {
	Profile *profile;
	Numbered objects, names;
	size_t events[MAX_EVENTS], event_count, positions;
	size_t object, function, called_object, called_name; /* NOT_FOUND for none */
	bool is_call; /* the next costs are a call's, inclusive */
	bool is_valgrinds, owes_total;
	double totals[MAX_EVENTS], summary[MAX_EVENTS]; /* of this part, by column */
	Map arc_keys;
	VEC(Call) arcs; /* with inclusive costs */
	Doubles own;    /* by function */
} Callgrind;

static size_t meaning_of(Callgrind *file, Numbered *table, Str text)
{
	text = str_trim(text);
	if (text.n < 2 || *text.p != '(' || !is_digit(text.p[1]))
		return table->add(file->profile, text);
	Str number = str_cut(&text, ')');
	size_t place = map_intern(&table->numbers, number);
	if (place == table->meanings.n && !text.n)
		die_at(file->profile->place, "%.*s) has not been given a name",
		       STR_ARG(str_excerpt(number)));
	if (text.n > 2 && str_starts(text, " (") && is_digit(text.p[2]))
		die_at(file->profile->place, "the names are numbers; run without --compress-mangled");
	if (place == table->meanings.n)
		PUSH(table->meanings, 0);
	if (text.n)
		table->meanings.at[place] = table->add(file->profile, str_trim(text));
	return table->meanings.at[place];
}

static Str next_word(Str *line)
{
	*line = str_skip(*line, str_span(*line, is_space).n);
	Str word = {line->p, 0};
	while (word.n < line->n && !is_space(word.p[word.n]))
		word.n++;
	*line = str_skip(*line, word.n);
	return word;
}

/* Cachegrind has printed a dot for 0, and Xdebug prints memory that was freed. */
static double count_in(const Callgrind *file, Str word)
{
	enum { SURELY_EXACT_DIGITS = 15 };
	double count = 0;
	if (word.n <= SURELY_EXACT_DIGITS && str_span(word, is_digit).n == word.n) {
		for (size_t i = 0; i < word.n; i++)
			count = 10 * count + (word.p[i] - '0');
		return count;
	}
	char *end;
	count = strtod(word.p, &end);
	if ((end != str_end(word) || !isfinite(count)) && !str_is(word, "."))
		die_at(file->profile->place, "expected a count, got '%.*s'", STR_ARG(str_excerpt(word)));
	return count;
}

static void add_arc(Callgrind *file, double cost)
{
	if (file->called_name == NOT_FOUND)
		die_at(file->profile->place, "a call has no cfn= before it");
	size_t object = file->called_object == NOT_FOUND ? file->object : file->called_object;
	size_t callee = profile_function(file->profile, object, file->called_name);
	size_t arc = map_intern_pair(&file->arc_keys, callee, file->function);
	if (arc == file->arcs.n)
		PUSH(file->arcs, (Call){callee, file->function, 0});
	file->arcs.at[arc].cost += callee == file->function ? 0 : fmax(cost, 0);
	file->is_call = false;
	file->called_object = NOT_FOUND;
}

static void take_costs(Callgrind *file, Str line)
{
	if (file->function == NOT_FOUND || !file->event_count)
		die_at(file->profile->place, "costs come before any %s",
		       file->event_count ? "fn=" : "events:");
	for (size_t i = 0; i < file->positions; i++)
		next_word(&line);
	if (file->is_call) {
		add_arc(file, count_in(file, next_word(&line)));
		return;
	}
	file->owes_total = file->is_valgrinds;
	for (size_t i = 0; line.n; i++) {
		if (i == file->event_count)
			die_at(file->profile->place, "the line has more costs than there are events");
		double cost = count_in(file, next_word(&line));
		profile_add_cost(file->profile, file->function, file->events[i], cost);
		file->totals[i] += cost;
		file->own.at[file->function] += i ? 0 : cost;
	}
}

static void take_events(Callgrind *file, Str names)
{
	Buf field = {0};
	file->event_count = 0;
	for (Str name; (name = next_word(&names)).n; field.n = 0) {
		for (size_t i = 0; i < COUNT(fields); i++)
			buf_puts(&field, str_is(name, fields[i].event) ? fields[i].field : "");
		if (!field.n)
			snake_case(&field, name);
		if (file->event_count == MAX_EVENTS || !field.n)
			die_at(file->profile->place, "expected up to %d names of events", MAX_EVENTS);
		file->events[file->event_count++] = profile_event(file->profile, buf_str(&field));
	}
	buf_release(&field);
}

/* Callgrind's summary may be a little more than its functions have. */
static void take_total(Callgrind *file, Str value)
{
	Profile *profile = file->profile;
	double total = count_in(file, next_word(&value));
	if (file->owes_total && fabs(total - file->totals[0]) > 1e-9 * total)
		die_at(profile->place, "the costs add up to %.0f, and not to this total; are lines lost?",
		       file->totals[0]);
	for (size_t i = 0; i < file->event_count; i++) {
		if (file->owes_total && file->summary[i] > file->totals[i])
			profile_add_cost(profile,
			                 profile_function(profile, profile_object(profile, STR("???")),
			                                  profile_name(profile, STR(""))),
			                 file->events[i], file->summary[i] - file->totals[i]);
		file->totals[i] = file->summary[i] = 0;
	}
	file->owes_total = false;
}

static void take_header(Callgrind *file, Str key, Str value)
{
	if (str_is(key, "events")) {
		take_events(file, value);
	} else if (str_is(key, "positions")) {
		for (file->positions = 0; next_word(&value).n;)
			file->positions++;
	} else if (str_is(key, "totals") || (str_is(key, "summary") && file->owes_total)) {
		take_total(file, value);
	} else if (str_is(key, "summary")) { /* Cachegrind's ends the file, and Callgrind's starts it */
		for (size_t i = 0; i < file->event_count; i++)
			file->summary[i] = count_in(file, next_word(&value));
	} else if (str_is(key, "creator") || str_is(key, "desc")) {
		file->is_valgrinds |= str_find(value, "callgrind-") || str_find(value, "I1 cache");
	} else if (str_is(key, "cmd") && !file->event_count && file->profile->place.line == 1) {
		file->is_valgrinds = true; /* Cachegrind, when it simulates no cache */
	}
}

static void take_name(Callgrind *file, Str key, Str value)
{
	if (str_is(key, "fn")) {
		file->function =
		    profile_function(file->profile, file->object, meaning_of(file, &file->names, value));
		while (file->own.n < file->profile->functions.n)
			PUSH(file->own, 0);
	} else if (str_is(key, "cfn")) {
		file->called_name = meaning_of(file, &file->names, value);
	} else if (str_is(key, "calls")) {
		file->is_call = true;
	} else if (str_is(key, "cob")) {
		file->called_object = meaning_of(file, &file->objects, value);
	} else if (str_is(key, "ob")) {
		file->object = meaning_of(file, &file->objects, value);
	} else if (str_is(key, "jfn")) {
		meaning_of(file, &file->names, value);
	}
}

static int by_callee(const void *left, const void *right)
{
	return compare_sizes(((const Call *)left)->callee, ((const Call *)right)->callee);
}

/* There are no stacks, so a function's cost is shared out as that of the calls to it is. */
typedef struct {
	const Callgrind *file;
	const size_t *first_arc;
	const double *inclusive; /* of all calls to each function */
	size_t leaf;
} Sharing;

static void share_out(const Sharing *sharing, size_t function, double share, size_t depth)
{
	enum { DEEPEST = 12 };
	static const double least_followed = 0.01;
	const Callgrind *file = sharing->file;
	for (size_t i = sharing->first_arc[function]; i < sharing->first_arc[function + 1]; i++) {
		const Call *arc = &file->arcs.at[i];
		if (arc->cost == 0)
			continue;
		double part = share * arc->cost / sharing->inclusive[function];
		bool is_inner = is_inner_caller(file->profile, sharing->leaf, arc->caller);
		if (is_inner && part >= least_followed && depth < DEEPEST &&
		    sharing->inclusive[arc->caller] > 0)
			share_out(sharing, arc->caller, part, depth + 1);
		else if (arc->caller != sharing->leaf)
			profile_add_call(file->profile, sharing->leaf, arc->caller,
			                 round(part * file->own.at[sharing->leaf]));
	}
}

static void find_callers(Callgrind *file)
{
	size_t n = file->profile->functions.n, *first_arc = xcalloc(n + 1, sizeof *first_arc);
	double *inclusive = xcalloc(n, sizeof *inclusive);
	qsort(file->arcs.at, file->arcs.n, sizeof(Call), by_callee);
	for (const Call *arc = file->arcs.at; arc < END(file->arcs); arc++) {
		first_arc[arc->callee + 1]++;
		inclusive[arc->callee] += arc->cost;
	}
	for (size_t i = 0; i < n; i++)
		first_arc[i + 1] += first_arc[i];
	for (size_t leaf = 0; leaf < file->own.n; leaf++)
		if (file->own.at[leaf] > 0)
			share_out(&(Sharing){file, first_arc, inclusive, leaf}, leaf, 1, 0);
	free(inclusive);
	free(first_arc);
}

void read_callgrind(Profile *profile, ProfileLines *lines)
{
	Callgrind file = {profile,
	                  .objects.add = profile_object,
	                  .names.add = profile_name,
	                  .positions = 1,
	                  .object = profile_object(profile, STR("")),
	                  .function = NOT_FOUND,
	                  .called_object = NOT_FOUND,
	                  .called_name = NOT_FOUND};
	while (profile_next_line(lines)) {
		Str line = lines->line, key = str_span(line, is_letter), rest = str_skip(line, key.n);
		if (!line.n || *line.p == '#')
			continue;
		if (is_digit(*line.p) || *line.p == '+' || *line.p == '-' || *line.p == '*')
			take_costs(&file, line);
		else if (key.n && str_take(&rest, "="))
			take_name(&file, key, rest);
		else if (key.n && str_take(&rest, ":"))
			take_header(&file, key, rest);
		else if (!str_starts(line, "==== NEW PROFILING FILE"))
			die_at(profile->place, "'%.*s' is no line of Callgrind's%s", STR_ARG(str_excerpt(line)),
			       lines->is_open_end ? "; is the file cut off?" : "");
	}
	if (file.owes_total || file.is_call)
		die_at(profile->place, "the file is cut off: it ends before its %s",
		       file.is_call ? "last call" : "total");
	if (file.arcs.n)
		find_callers(&file);
	Map *maps[] = {&file.objects.numbers, &file.names.numbers, &file.arc_keys};
	for (size_t i = 0; i < COUNT(maps); i++)
		map_release(maps[i]);
	free(file.objects.meanings.at);
	free(file.names.meanings.at);
	free(file.arcs.at);
	free(file.own.at);
}

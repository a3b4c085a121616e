#include "profile/profile.h"

#include <math.h>

#include "base/arithmetic.h"
#include "ndjson/write.h"
#include "profile/names.h"
#include "records/metric.h"
#include "records/role.h"
#include "stats/sort.h"

size_t profile_event(Profile *profile, Str field)
{
	bool is_taken = reserved_role(field);
	size_t event = map_intern(&profile->events, is_taken ? str(displaced_name(field)) : field);
	if (event == MAX_EVENTS)
		die_at(profile->place, "more than the limit of %d events", MAX_EVENTS);
	return event;
}

static size_t number_of(ProfileNames *names, Str raw, void (*add_plain)(Buf *out, Str raw))
{
	size_t number = map_intern(&names->raw, raw);
	if (number == names->plain_of.n) {
		Buf plain = {0};
		add_plain(&plain, raw);
		PUSH(names->plain_of, map_intern(&names->plain, buf_str(&plain)));
		buf_release(&plain);
	}
	return names->plain_of.at[number];
}

size_t profile_object(Profile *profile, Str path)
{
	return number_of(&profile->objects, path, add_plain_object);
}

size_t profile_name(Profile *profile, Str symbol)
{
	return number_of(&profile->names, symbol, add_plain_symbol);
}

size_t profile_function(Profile *profile, size_t object, size_t name)
{
	size_t function = map_intern_pair(&profile->function_keys, object, name);
	if (function < profile->functions.n)
		return function;
	if (function == MAX_FUNCTIONS)
		die_at(profile->place, "more than the limit of %d functions", MAX_FUNCTIONS);
	Str file = profile->objects.plain.keys.at[object];
	PUSH(profile->functions,
	     (Function){object, name, is_runtime(file, profile->names.plain.keys.at[name]),
	                str_ends(file, ".so")});
	return function;
}

void profile_add_cost(Profile *profile, size_t function, size_t event, double cost)
{
	while (profile->costs[event].n <= function)
		PUSH(profile->costs[event], 0);
	profile->costs[event].at[function] += cost;
}

void profile_add_call(Profile *profile, size_t callee, size_t caller, double cost)
{
	size_t call = map_intern_pair(&profile->call_keys, callee, caller);
	if (call == profile->calls.n)
		PUSH(profile->calls, (Call){callee, caller, 0});
	profile->calls.at[call].cost += cost;
}

bool is_inner_caller(const Profile *profile, size_t callee, size_t caller)
{
	const Function *own = &profile->functions.at[callee], *other = &profile->functions.at[caller];
	return callee == caller || (own->is_runtime && other->is_runtime) ||
	       (own->is_shared && own->object == other->object);
}

void stack_add_frame(StackWalk *walk, const Profile *profile, size_t function)
{
	if (!walk->frames++) {
		walk->leaf = walk->caller = function;
		return;
	}
	walk->is_settled = !is_inner_caller(profile, walk->leaf, function);
	if (walk->is_settled || walk->caller == walk->leaf)
		walk->caller = function;
}

void stack_add_cost(const StackWalk *walk, Profile *profile, size_t event, double cost)
{
	profile_add_cost(profile, walk->leaf, event, cost);
	if (!event && walk->caller != walk->leaf)
		profile_add_call(profile, walk->leaf, walk->caller, cost);
}

static double cost_of(const Profile *profile, size_t function, size_t event)
{
	return function < profile->costs[event].n ? profile->costs[event].at[function] : 0;
}

static Str name_of(const Profile *profile, size_t function)
{
	return profile->names.plain.keys.at[profile->functions.at[function].name];
}

/* Without the digits that adding and dividing leave. */
static double per_run(double cost, size_t runs)
{
	enum { THOUSANDTHS = 1000 };
	double mean = cost / (double)runs;
	return mean == floor(mean) || mean < 1 ? mean : round_to(mean, THOUSANDTHS);
}

static int by_callee_and_cost(const void *left, const void *right)
{
	const Call *a = left, *b = right;
	if (a->callee != b->callee)
		return compare_sizes(a->callee, b->callee);
	return a->cost != b->cost ? compare_doubles(b->cost, a->cost)
	                          : compare_sizes(a->caller, b->caller);
}

/* `calls` starts with those of the function. */
static void put_callers(Buf *out, const Profile *profile, const Call *calls, const Call *end,
                        size_t runs)
{
	enum { CHIEF_CALLERS = 5 };
	Map named = {0};
	put_json(out, "callers", STR("{"));
	for (const Call *call = calls;
	     call < end && call->callee == calls->callee && named.keys.n < CHIEF_CALLERS; call++) {
		if (call->cost > 0 && !str_is(name_of(profile, call->caller), "(unknown)") &&
		    map_add(&named, name_of(profile, call->caller))) {
			put_name(out, name_of(profile, call->caller));
			add_number(out, per_run(call->cost, runs));
		}
	}
	buf_char(out, '}');
	map_release(&named);
}

/* Of the events whose names do not say that they are costs; empty if there are none. */
static const char *directions_of(const Profile *profile)
{
	Buf out = {0};
	for (const Str *field = profile->events.keys.at; field < END(profile->events.keys); field++) {
		if (metric_is_known(*field) && metric_better(*field) == BETTER_LOWER)
			continue;
		buf_puts(&out, out.n ? "" : "{");
		put_string(&out, field->p, "lower");
	}
	buf_puts(&out, out.n ? "}" : "");
	return buf_keep(&out);
}

void profile_list(const Profile *profile, size_t runs, void (*take)(void *taker, Str members),
                  void *taker)
{
	size_t n = profile->functions.n;
	Call *calls = xcopy(profile->calls.at, profile->calls.n, sizeof *calls),
	     *end = calls + profile->calls.n;
	qsort(calls, profile->calls.n, sizeof *calls, by_callee_and_cost);
	const Call **first_call = xcalloc(n, sizeof(Call *));
	for (const Call *call = end; call-- > calls;)
		first_call[call->callee] = call;
	double *cheapness = xcalloc(n, sizeof *cheapness);
	for (size_t i = 0; i < n; i++)
		cheapness[i] = -cost_of(profile, i, 0);
	Ranked *order = sorted_with_places(cheapness, n);
	Str directions = str(directions_of(profile));
	Buf out = {0};
	for (size_t i = 0; i < n; i++, out.n = 0) {
		size_t function = order[i].index;
		Str object = profile->objects.plain.keys.at[profile->functions.at[function].object];
		if (object.n)
			put_text(&out, "layer", object);
		put_text(&out, "op", name_of(profile, function));
		bool has_cost = false;
		for (size_t event = 0; event < profile->events.keys.n; event++) {
			put_number(&out, profile->events.keys.at[event].p,
			           per_run(cost_of(profile, function, event), runs));
			has_cost |= cost_of(profile, function, event) != 0;
		}
		if (first_call[function])
			put_callers(&out, profile, first_call[function], end, runs);
		if (directions.n)
			put_json(&out, "directions", directions);
		put_cautions(&out, &profile->cautions);
		if (has_cost)
			take(taker, buf_str(&out));
	}
	buf_release(&out);
	free(order);
	free(cheapness);
	free(first_call);
	free(calls);
}

bool profile_is_empty(const Profile *profile)
{
	for (size_t event = 0; event < profile->events.keys.n; event++)
		for (size_t i = 0; i < profile->costs[event].n; i++)
			if (profile->costs[event].at[i] != 0)
				return false;
	return true;
}

static void names_release(ProfileNames *names)
{
	map_release(&names->raw);
	map_release(&names->plain);
	free(names->plain_of.at);
}

void profile_release(Profile *profile)
{
	names_release(&profile->objects);
	names_release(&profile->names);
	Map *maps[] = {&profile->events, &profile->function_keys, &profile->call_keys,
	               &profile->cautions};
	for (size_t i = 0; i < COUNT(maps); i++)
		map_release(maps[i]);
	for (size_t i = 0; i < MAX_EVENTS; i++)
		free(profile->costs[i].at);
	free(profile->functions.at);
	free(profile->calls.at);
	*profile = (Profile){0};
}

#include "choice.h"

#include <math.h>

#include "ndjson/write.h"

static void add_part(Designs *designs, Entrant *entrant, Str name, Str value, bool is_parameter)
{
	Buf text = {0};
	buf_printf(&text, "%.*s=%.*s", STR_ARG(name), STR_ARG(value));
	size_t part = map_intern(&designs->parts, buf_str(&text));
	if (part == designs->kinds.n)
		PUSH(designs->kinds, is_parameter ? map_intern(&designs->parameters, name) : NOT_FOUND);
	PUSH(entrant->parts, part);
	buf_release(&text);
}

/* A word with no "=" belongs to the value before it. */
static void add_parameters(Designs *designs, Entrant *entrant, Str text, Str chosen)
{
	while (text.n) {
		Str parameter = str_cut(&text, ' ');
		for (Str rest = text, word; (word = str_cut(&rest, ' ')).n && !str_find(word, "=");
		     text = rest)
			parameter = str_between(parameter.p, str_end(word));
		Str value = parameter, name = str_cut(&value, '=');
		if (!str_find(parameter, "="))
			add_part(designs, entrant, STR("case"), parameter, false);
		else if (!str_eq_nocase(name, chosen))
			add_part(designs, entrant, name, value, true);
	}
}

static Str value_in(Designs *designs, const Pairing *pairing, size_t slot)
{
	designs->scratch.n = 0;
	add_pairing_value(&designs->scratch, pairing, slot);
	return buf_str(&designs->scratch);
}

size_t designs_add(Designs *designs, const Pairing *pairing)
{
	const Join *join = pairing->join;
	const char *chosen = join->options->choose;
	Entrant entrant = {.design = keep(value_in(designs, pairing, join_slot_of(join, chosen)))};
	for (size_t i = 0; i < join->spec.parts.n; i++) {
		Str name = str(join->spec.parts.at[i]), json = value_in(designs, pairing, SLOT_KEY + i);
		/* A table's "device" is its "hardware" too. */
		bool is_copy = json.p[0] == '"' && str_is(json, entrant.design);
		if (str_is(name, chosen) || is_copy || str_is(json, "null"))
			continue;
		if (str_is(name, "case"))
			add_parameters(designs, &entrant, json_bare(json), str(chosen));
		else
			add_part(designs, &entrant, name, json_bare(json), false);
	}
	PUSH(designs->entrants, entrant);
	return designs->entrants.n - 1;
}

static bool is_kept(const Designs *designs, size_t part)
{
	size_t parameter = designs->kinds.at[part];
	return parameter == NOT_FOUND || !designs->is_dropped.at[parameter];
}

typedef struct {
	size_t workloads, rows; /* that can be told apart */
} Census;

static Census assign_workloads(Designs *designs)
{
	Map workloads = {0}, rows = {0};
	for (Entrant *one = designs->entrants.at; one < END(designs->entrants); one++) {
		designs->scratch.n = 0;
		for (const size_t *part = one->parts.at; part < END(one->parts); part++)
			if (is_kept(designs, *part))
				buf_add(&designs->scratch, BYTES_OF(*part));
		one->workload = map_intern(&workloads, buf_str(&designs->scratch));
		map_intern_under(&rows, one->workload, str(one->design));
	}
	Census census = {workloads.keys.n, rows.keys.n};
	map_release(&workloads);
	map_release(&rows);
	return census;
}

/* A table's "case" also holds columns that describe the design, such as its number of cores. They
 * show by never telling two rows of one design apart. */
void designs_finish(Designs *designs, const JoinOptions *options, Cautions *cautions)
{
	while (designs->is_dropped.n < designs->parameters.keys.n)
		PUSH(designs->is_dropped, false);
	Census kept = assign_workloads(designs);
	for (size_t i = designs->is_dropped.n; !options->on.n && i--;) {
		designs->is_dropped.at[i] = true;
		Census without = assign_workloads(designs);
		designs->is_dropped.at[i] = without.rows == kept.rows && without.workloads < kept.workloads;
		if (!designs->is_dropped.at[i])
			continue;
		kept = without;
		cautions_add(
		    cautions,
		    keepf("\"%s\" is taken to describe the %s, and not the workload; --on overrules",
		          designs->parameters.keys.at[i].p, options->choose));
	}
	if (assign_workloads(designs).rows == kept.workloads)
		die("--choose: no workload has two values of \"%s\"; name it and the workload's fields "
		    "with --on",
		    options->choose);
}

/* Of one workload. */
typedef struct {
	const Offer *best, *chosen;
	size_t offers;
} Contest;

static double cost_of(const Offer *offer, Side side, Better better)
{
	double value = offer->values[side];
	return isnan(value) ? INFINITY : value * (better == BETTER_LOWER ? 1 : -1);
}

/* Where the candidate cannot tell designs apart, it is taken to choose the worst of them. */
static void enter(Contest *contest, const Offer *offer, Better better)
{
	if (!contest->offers++)
		contest->best = contest->chosen = offer;
	double measured = cost_of(offer, BASELINE, better), said = cost_of(offer, CANDIDATE, better),
	       to_beat = cost_of(contest->chosen, CANDIDATE, better);
	if (measured < cost_of(contest->best, BASELINE, better))
		contest->best = offer;
	if (said < to_beat ||
	    (said == to_beat && measured > cost_of(contest->chosen, BASELINE, better)))
		contest->chosen = offer;
}

static void add_wrong_choice(Buf *list, const Designs *designs, const Contest *contest,
                             double regret)
{
	const Entrant *chosen = &designs->entrants.at[contest->chosen->entrant];
	buf_puts(list, list->n ? ",{\"workload\":\"" : "[{\"workload\":\"");
	size_t start = list->n;
	for (const size_t *part = chosen->parts.at; part < END(chosen->parts); part++)
		if (is_kept(designs, *part))
			buf_printf(list, "%s%s", list->n > start ? " " : "", designs->parts.keys.at[*part].p);
	buf_printf(list, "\",\"chosen\":%s,\"best\":%s,\"regret_pct\":", chosen->design,
	           designs->entrants.at[contest->best->entrant].design);
	add_number(list, regret);
	buf_char(list, '}');
}

void put_choices(Buf *out, const Designs *designs, Offers offers, Better better)
{
	Map workloads = {0};
	VEC(Contest) contests = {0};
	for (const Offer *offer = offers.at; offer < END(offers); offer++) {
		size_t number =
		    map_intern(&workloads, BYTES_OF(designs->entrants.at[offer->entrant].workload));
		if (number >= contests.n)
			PUSH(contests, (Contest){0});
		enter(&contests.at[number], offer, better);
	}
	size_t choices = 0, right = 0;
	double regrets = 0;
	Buf wrong = {0};
	for (const Contest *contest = contests.at; contest < END(contests); contest++) {
		if (contest->offers < 2)
			continue;
		double regret =
		    fabs(change_pct_of(contest->best->values[BASELINE], contest->chosen->values[BASELINE]));
		choices++;
		regrets += regret;
		if (regret == 0)
			right++;
		else
			add_wrong_choice(&wrong, designs, contest, regret);
	}
	buf_puts(&wrong, wrong.n ? "]" : "[]");
	put_count(out, "choices", choices);
	put_count(out, "right_choices", right);
	put_number(out, "regret_pct", choices ? regrets / (double)choices : NAN);
	put_json(out, "wrong_choices", buf_str(&wrong));
	buf_release(&wrong);
	free(contests.at);
	map_release(&workloads);
}

void designs_release(Designs *designs)
{
	for (size_t i = 0; i < designs->entrants.n; i++)
		free(designs->entrants.at[i].parts.at);
	free(designs->entrants.at);
	free(designs->kinds.at);
	free(designs->is_dropped.at);
	map_release(&designs->parts);
	map_release(&designs->parameters);
	buf_release(&designs->scratch);
}

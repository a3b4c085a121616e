/* Corrects p-values for the number of comparisons in their family. */
#include <math.h>

#include "feed/feed.h"
#include "io/spool.h"
#include "ndjson/write.h"
#include "stats/adjust.h"

static struct {
	const char *field;
	double alpha;
	Strings by;
	int method;
	bool partial;
} settings = {.field = "p", .alpha = 0.05};

static const Option options[] = {
    {"field", 'f', "F", OPT_TEXT, &settings.field, "the field with the p-value (default p)"},
    {"alpha", 0, "A", OPT_FRACTION, &settings.alpha, "the significance level (default 0.05)"},
    {"by", 0, "F,...", OPT_COMMAS, &settings.by, "a family for each value of these (default: one)"},
    {"method", 0, "holm|bonferroni|bh", OPT_CHOICE, &settings.method,
     "the correction (default holm)"},
    PARTIAL_OPTION(settings.partial),
    {0},
};

static const Tool tool = {"holm",
                          "[-f F] [--alpha A] [--by F,...] [--method M] [FILE...]",
                          "Add p_adj, reject and family_size to each record.",
                          "abtest old.ndjson new.ndjson | holm | benchgate",
                          options,
                          true};

typedef struct {
	Doubles p;
	size_t written;
	double least_p; /* the least that any of its tests could have given; 0 if one does not say */
} Family;

typedef struct {
	uint32_t family;
	bool tested;
} Membership;

typedef struct {
	VEC(Family) families;
	VEC(Membership) members;
	Spool texts; /* the fields of each record, less the three that are ours to write */
} Families;

static void add_test(Family *family, double p, const Field *least)
{
	PUSH(family->p, p);
	double least_p = least ? field_number_or_nan(least) : 0;
	if (!(least_p >= family->least_p))
		family->least_p = least_p > 0 && least_p <= p ? least_p : 0;
}

/* A gate that no result could have turned red must not look like one that found nothing. */
static void check_reach(const Family *family)
{
	size_t n = family->p.n;
	double best = family->least_p * (settings.method == ADJUST_BH ? 1 : (double)n);
	if (n && best > settings.alpha)
		alert("no test could have been significant: with so few samples p is at least %.2g, and a "
		      "family of %zu needs %.2g; measure more",
		      family->least_p, n, settings.alpha * family->least_p / best);
}

static void read_input(Families *input, Operands files)
{
	Lookup p_field = {.name = settings.field}, least_field = {.name = "least_p"};
	Replaced replaced = {.names = WORDS("p_adj", "reject", "family_size")};
	KeySpec spec = {0};
	Map keys = {0};
	Buf text = {0};
	Feed feed;
	key_spec_add_all(&spec, settings.by);
	feed_open(&feed, files, settings.partial);
	for (const Record *record; (record = feed_next(&feed));) {
		double p = field_number(record, look_up(&p_field, record));
		if (p < 0 || p > 1)
			die_at(record->place, "\"%s\" must be from 0 to 1, got %.*s", settings.field,
			       STR_ARG(field_json(p_field.field)));
		size_t family = settings.by.n ? map_intern(&keys, key_of(&spec, record)) : 0;
		while (family >= input->families.n)
			PUSH(input->families, (Family){.least_p = 1});
		if (!isnan(p))
			add_test(&input->families.at[family], p, look_up(&least_field, record));
		PUSH(input->members, (Membership){(uint32_t)family, !isnan(p)});
		text.n = 0;
		pass_on_fields(&text, record, &replaced);
		spool_add(&input->texts, buf_str(&text));
	}
	if (feed.count)
		feed_require_records(&feed);
	feed_require(&feed, settings.field);
	feed_require_all(&feed, settings.by);
	feed_close(&feed);
	buf_release(&text);
	map_release(&keys);
	key_spec_release(&spec);
}

static void write_records(Families *input)
{
	uint64_t offset = 0;
	for (size_t i = 0; i < input->members.n; i++) {
		Membership member = input->members.at[i];
		Family *family = &input->families.at[member.family];
		double adjusted = member.tested ? family->p.at[family->written++] : NAN;
		Buf *out = record_begin();
		buf_puts(out, spool_read_next(&input->texts, &offset));
		put_number(out, "p_adj", adjusted);
		if (member.tested)
			put_bool(out, "reject", adjusted <= settings.alpha);
		else
			put_json(out, "reject", STR("null"));
		put_count(out, "family_size", family->p.n);
		record_end();
	}
}

int main(int argc, char **argv)
{
	Families input = {0};
	read_input(&input, tool_start(&tool, argc, argv));
	for (size_t i = 0; i < input.families.n; i++) {
		Family *family = &input.families.at[i];
		check_reach(family);
		adjust_p_values(family->p.at, family->p.n, (Adjustment)settings.method);
	}
	write_records(&input);
	for (size_t i = 0; i < input.families.n; i++)
		free(input.families.at[i].p.at);
	free(input.families.at);
	free(input.members.at);
	spool_release(&input.texts);
	return tool_finish(EXIT_SUCCESS);
}

/* Corrects p-values for the number of comparisons in their family. */
#include <math.h>

#include "feed/feed.h"
#include "io/spool.h"
#include "records/write.h"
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
} Family;

typedef struct {
	uint32_t family;
	bool tested;
} Member;

typedef struct {
	VEC(Family) families;
	VEC(Member) members;
	Spool texts; /* the fields of each record, less the three that are ours to write */
} Input;

static void read_input(Input *input, Operands files)
{
	Lookup p_field = {.name = settings.field};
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
			PUSH(input->families, (Family){0});
		if (!isnan(p))
			PUSH(input->families.at[family].p, p);
		PUSH(input->members, (Member){(uint32_t)family, !isnan(p)});
		text.n = 0;
		pass_on_fields(&text, record, &replaced);
		spool_add(&input->texts, buf_str(&text));
	}
	feed_require(&feed, settings.field);
	feed_require_all(&feed, settings.by);
	feed_close(&feed);
	buf_release(&text);
	map_release(&keys);
	key_spec_release(&spec);
}

static void write_records(Input *input)
{
	uint64_t offset = 0;
	for (size_t i = 0; i < input->members.n; i++) {
		Member member = input->members.at[i];
		Family *family = &input->families.at[member.family];
		double adjusted = member.tested ? family->p.at[family->written++] : NAN;
		Buf *out = record_begin();
		buf_puts(out, spool_read_next(&input->texts, &offset));
		put_number(out, "p_adj", adjusted);
		put_json(out, "reject",
		         !member.tested               ? STR("null")
		         : adjusted <= settings.alpha ? STR("true")
		                                      : STR("false"));
		put_count(out, "family_size", family->p.n);
		record_end();
	}
}

int main(int argc, char **argv)
{
	Input input = {0};
	read_input(&input, tool_start(&tool, argc, argv));
	for (size_t i = 0; i < input.families.n; i++)
		adjust_p_values(input.families.at[i].p.at, input.families.at[i].p.n,
		                (Adjustment)settings.method);
	write_records(&input);
	for (size_t i = 0; i < input.families.n; i++)
		free(input.families.at[i].p.at);
	free(input.families.at);
	free(input.members.at);
	spool_release(&input.texts);
	return tool_finish(EXIT_SUCCESS);
}

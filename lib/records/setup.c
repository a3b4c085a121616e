/* A packed setup has a line for each field's name, then one for its value, escaped as in JSON. */
#include "records/setup.h"

#include "records/metric.h"
#include "records/role.h"

/* The metric that a field such as cycles_source describes; empty if it is no such field. */
static Str described_metric(Str name)
{
	const char *last = str_last(name, '_');
	bool describes =
	    last && is_one_of(str_between(last + 1, str_end(name)), WORDS("source", "metric"));
	return describes ? str_between(name.p, last) : STR("");
}

Str setup_of(SetupReader *reader, const Record *record)
{
	if (reader->shape != record->shape) {
		reader->shape = record->shape;
		reader->fields.n = 0;
		for (size_t i = 0; i < record->fields.n; i++) {
			Str name = str_trim(record->fields.at[i].name);
			if (is_one_of(name, setup_fields()) || described_metric(name).n)
				PUSH(reader->fields, &record->fields.at[i]);
		}
	}
	reader->text.n = 0;
	for (size_t i = 0; i < reader->fields.n; i++) {
		const Field *field = reader->fields.at[i];
		if (field->type != VALUE_STRING || !field_bare(field).n)
			continue;
		buf_add_lower(&reader->text, str_trim(field->name));
		buf_char(&reader->text, '\n');
		buf_add(&reader->text, field_bare(field));
		buf_char(&reader->text, '\n');
	}
	return (Str){reader->text.p, reader->text.n};
}

void setup_reader_release(SetupReader *reader)
{
	free(reader->fields.at);
	buf_release(&reader->text);
}

static Str value_in(Str setup, Str wanted)
{
	while (setup.n) {
		Str name = str_cut(&setup, '\n'), value = str_cut(&setup, '\n');
		if (str_eq(name, wanted))
			return value;
	}
	return STR("");
}

/* A sample is any piece of work, be it an image or a token. */
static bool stands_for(Str general, Str particular)
{
	if (!str_take(&general, "samples_per_sec"))
		return false;
	if (str_is(particular, "fps"))
		particular = STR("frames_per_sec");
	const char *per_second = str_find(particular, "_per_sec");
	return per_second &&
	       str_eq(general, str_between(per_second + strlen("_per_sec"), str_end(particular)));
}

/* A source may be spelt out with its tool and its metric: "total" is "perf_total_cycles". */
static bool spells_out(Str longer, Str shorter, Str metric)
{
	if (!metric.n || longer.n <= metric.n || !str_eq(str_skip(longer, longer.n - metric.n), metric))
		return false;
	longer.n -= metric.n + 1;
	const char *last = str_last(longer, '_');
	return str_eq(last ? str_between(last + 1, str_end(longer)) : longer, shorter);
}

static bool words_agree(Str a, Str b, Str metric)
{
	return str_eq(a, b) || stands_for(a, b) || stands_for(b, a) || spells_out(a, b, metric) ||
	       spells_out(b, a, metric);
}

bool setup_describe_difference(Buf *out, Str baseline, Str candidate, Str metric)
{
	if (str_eq(baseline, candidate))
		return false;
	bool differs = false;
	while (baseline.n) {
		Str name = str_cut(&baseline, '\n'), before = str_cut(&baseline, '\n');
		if (described_metric(name).n && !metric_same_quantity(described_metric(name), metric))
			continue;
		Str after = value_in(candidate, name);
		if (!after.n || words_agree(before, after, described_metric(name)))
			continue;
		buf_printf(out, "%s%.*s differs: ", differs ? "; " : "", STR_ARG(name));
		unescape_json(out, before);
		buf_puts(out, " against ");
		unescape_json(out, after);
		differs = true;
	}
	return differs;
}

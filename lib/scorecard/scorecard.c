#include "scorecard/scorecard.h"

#include <math.h>

#include "ndjson/write.h"

const Headline headlines[HEADLINE_COUNT] = {
    {"tokens_per_sec_per_user", "llm", false},
    {"images_per_sec", "vision", false},
    {"fps", "detection", false},
    {"sentences_per_sec", "nlp", false},
    {"sec_per_image", "diffusion", true},
};

const Headline *headline_of(const Record *row)
{
	for (size_t i = 0; i < HEADLINE_COUNT; i++)
		if (!isnan(record_number_or_nan(row, headlines[i].metric)))
			return &headlines[i];
	return NULL;
}

bool is_scorecard_row(const Record *row)
{
	for (Words field = WORDS("score_metric", "tokens_per_sec_per_user", "target_tokens_per_sec");
	     *field; field++)
		if (record_get(row, *field))
			return true;
	return record_get(row, "ttft_ms") && record_get(row, "line");
}

void split_hardware(Str hardware, Str *devname, Str *archname)
{
	*devname = str_trim(str_cut(&hardware, '('));
	*archname = str_trim(str_cut(&hardware, ')'));
	if (str_find(*archname, "=")) /* "(DP=4)" says how it was used, not what it is */
		archname->n = 0;
}

static void put_device(Buf *out, const Record *row)
{
	Buf text = {0}, lower = {0};
	Str devname, archname;
	split_hardware(field_text(record_get(row, "hardware"), &text), &devname, &archname);
	buf_add_lower(&lower, devname);
	if (devname.n && field_is_null(record_get(row, "devname")))
		put_text(out, "devname", buf_str(&lower));
	if (archname.n && field_is_null(record_get(row, "archname")))
		put_text(out, "archname", archname);
	buf_release(&text);
	buf_release(&lower);
}

static void put_score(Buf *out, const Record *row, const char *prefix, const Headline *headline)
{
	Buf name = {0};
	buf_printf(&name, "%s%s", prefix, headline->metric);
	double value = field_number_or_nan(record_find(row, buf_str(&name)));
	name.n = 0;
	buf_printf(&name, "%sscore", prefix);
	if (!record_find(row, buf_str(&name)))
		put_number(out, name.p, headline->inverted ? 1 / value : value);
	buf_release(&name);
}

void put_scorecard(Buf *out, const Record *row)
{
	put_device(out, row);
	const Headline *headline = headline_of(row);
	if (!headline || record_get(row, "score"))
		return;
	if (!record_get(row, "category"))
		put_string(out, "category", headline->category);
	put_score(out, row, "", headline);
	put_score(out, row, "target_", headline);
	if (!record_get(row, "score_metric"))
		put_string(out, "score_metric", headline->metric);
}

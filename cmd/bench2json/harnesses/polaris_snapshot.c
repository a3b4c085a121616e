/* A file of a Polaris snapshot, in the current form or the older one made from HTML. */
#include "../arms.h"
#include "base/utf8.h"
#include "config/node.h"
#include "io/quote.h"
#include "ndjson/backlog.h"
#include "records/runs.h"
#include "scorecard/scorecard.h"

static const struct {
	const char *older, *current;
} keys[] = {
    {"wlname", "model"}, {"system", "hardware"},          {"gpu_batch_size", "batch"},
    {"perf", "score"},   {"target_perf", "target_score"}, {"metric", "score_metric"},
};

static bool recognise(Input *input)
{
	return (text_has(input, " model:") && text_has(input, " hardware:")) ||
	       (text_has(input, " wlname:") && text_has(input, " perf:"));
}

static void put_item(Buf *out, const NodeItem *item)
{
	const char *name = item->key->text;
	for (size_t i = 0; i < COUNT(keys); i++)
		if (strcmp(name, keys[i].older) == 0)
			name = keys[i].current;
	/* Most keys are null, only because every category has them all. */
	if (node_is_null(item->value) || strcmp(name, "source") == 0)
		return;
	put_name(out, str(name));
	if (!is_one_of(str(name), WORDS("model", "hardware", "release", "vllm_repo_release"))) {
		node_to_json(out, item->value);
		return;
	}
	Buf folded = {0};
	utf8_fold_spaces(&folded, str(node_expect(item->value, NODE_SCALAR, name)->text));
	quote_json(out, buf_str(&folded));
	buf_release(&folded);
}

static void add_row(Input *input, Backlog *records, const Node *row)
{
	Record record = {.place = row->place};
	Buf json = {0}, bare = {0};
	buf_char(&json, '{');
	for (size_t j = 0; j < row->count; j++)
		put_item(&json, &row->items[j]);
	buf_printf(&bare, "%s}", buf_str(&json).p);
	record_rescan(&record, buf_str(&bare).p);
	put_scorecard(&json, &record);
	put_string(&json, "source", input->path);
	buf_char(&json, '}');
	backlog_push(records, buf_str(&json), row->place);
	buf_release(&json);
	buf_release(&bare);
	record_release(&record);
}

static void import(Input *input)
{
	const Node *rows =
	    node_expect(yaml_load_text(input->path, input->text), NODE_LIST, "a snapshot");
	Backlog records = {0};
	for (size_t i = 0; i < rows->count; i++, input->records++)
		add_row(input, &records,
		        node_expect(rows->items[i].value, NODE_MAPPING, "a snapshot's row"));
	Backlog numbered = number_runs(&records);
	Record record = {0};
	while (backlog_pop(&numbered, &record))
		write_with_arm(record_members(&record), STR(""));
	record_release(&record);
	backlog_release(&numbered);
}

const Format polaris_snapshot_format = {"polaris-snapshot", recognise, import};

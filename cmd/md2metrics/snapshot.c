#include "snapshot.h"

#include <errno.h>
#include <math.h>
#include <time.h>
#include <unistd.h>
#include <yaml.h>

#include "base/number.h"
#include "base/secret.h"
#include "io/file.h"
#include "io/path.h"

typedef enum { AS_FLOAT, AS_INTEGER, AS_TEXT } Typing;

/* Polaris refuses any key but these. */
static const struct {
	const char *key;
	Typing typing;
	const char *fallback;
} keys[] = {
    {"batch", AS_INTEGER, NULL},
    {"fps", AS_FLOAT, NULL},
    {"gpu", AS_TEXT, "Tensix"},
    {"hardware", AS_TEXT, NULL},
    {"id", AS_TEXT, "metal"},
    {"images_per_sec", AS_FLOAT, NULL},
    {"input_dtype", AS_TEXT, "bf8"},
    {"model", AS_TEXT, NULL},
    {"precision", AS_TEXT, "bf8"},
    {"release", AS_TEXT, NULL},
    {"sec_per_image", AS_FLOAT, NULL},
    {"sentences_per_sec", AS_FLOAT, NULL},
    {"target_fps", AS_FLOAT, NULL},
    {"target_images_per_sec", AS_FLOAT, NULL},
    {"target_sec_per_image", AS_FLOAT, NULL},
    {"target_sentences_per_sec", AS_FLOAT, NULL},
    {"target_tokens_per_sec_per_user", AS_FLOAT, NULL},
    {"tokens_per_sec", AS_FLOAT, NULL},
    {"tokens_per_sec_per_user", AS_FLOAT, NULL},
    {"ttft_ms", AS_FLOAT, NULL},
    {"vllm_repo_release", AS_TEXT, NULL},
};

static const char *lacking_identity(const Record *record)
{
	if (field_is_null(record_get(record, "model")))
		return "model";
	if (field_is_null(record_get(record, "hardware")))
		return "hardware";
	return number_is_integer(field_json(record_get(record, "batch"))) ? NULL : "whole batch size";
}

void snapshot_add(Snapshot *snapshot, Backlog records)
{
	Record record = {0};
	while (backlog_pop(&records, &record)) {
		const Headline *headline = headline_of(&record);
		const char *lacks = headline ? lacking_identity(&record) : "metric of its five categories";
		if (lacks)
			warn_at(record.place, "left out of the snapshot: the row has no %s", lacks);
		else
			backlog_push(&snapshot->categories[headline - headlines], record.text, record.place);
	}
	record_release(&record);
}

static int write_bytes(void *file, unsigned char *bytes, size_t size)
{
	draft_write(file, (Str){(const char *)bytes, size});
	return 1;
}

/* Of a call that builds a document. */
static int checked(int result)
{
	if (!result)
		die("cannot write the snapshot: a value is not UTF-8");
	return result;
}

/* Text is always quoted: left bare, "no" and "010" would come back as something else. */
static int add_scalar(yaml_document_t *document, Str text, bool is_text)
{
	return checked(yaml_document_add_scalar(
	    document, NULL, (const yaml_char_t *)text.p, (int)text.n,
	    is_text ? YAML_SINGLE_QUOTED_SCALAR_STYLE : YAML_PLAIN_SCALAR_STYLE));
}

static void add_pair(yaml_document_t *document, int mapping, const char *key, Str value,
                     bool is_text)
{
	checked(yaml_document_append_mapping_pair(document, mapping,
	                                          add_scalar(document, str(key), false),
	                                          add_scalar(document, value, is_text)));
}

/* Takes the document. */
static void write_document(Draft *file, const char *path, yaml_document_t *document)
{
	yaml_emitter_t emitter;
	draft_open(file, path);
	if (!yaml_emitter_initialize(&emitter))
		die("out of memory");
	yaml_emitter_set_output(&emitter, write_bytes, file);
	yaml_emitter_set_unicode(&emitter, 1);
	yaml_emitter_set_width(&emitter, -1);
	if (!yaml_emitter_dump(&emitter, document) || !yaml_emitter_close(&emitter))
		die("cannot write '%s': %s", path, str(emitter.problem).p);
	yaml_emitter_delete(&emitter);
	draft_sync(file);
}

/* PyYAML takes a number for a float only with a point, and a sign on any exponent. */
static Str spell_float(Buf *text, double value)
{
	text->n = 0;
	number_format(text, value);
	if (str_find(buf_str(text), "e")) {
		text->n = 0;
		buf_printf(text, "%.16e", value);
	}
	buf_puts(text, str_find(buf_str(text), ".") ? "" : ".0");
	return buf_str(text);
}

static int add_record(yaml_document_t *document, const Record *record)
{
	Buf text = {0};
	int mapping = checked(yaml_document_add_mapping(document, NULL, YAML_BLOCK_MAPPING_STYLE));
	for (size_t i = 0; i < COUNT(keys); i++) {
		const Field *field = record_get(record, keys[i].key);
		double number = field_number_or_nan(field);
		Str value = str(keys[i].fallback ? keys[i].fallback : "null");
		if (keys[i].typing == AS_FLOAT && !isnan(number))
			value = spell_float(&text, number);
		else if (keys[i].typing != AS_FLOAT && !field_is_null(field))
			value = field_text(field, &text);
		add_pair(document, mapping, keys[i].key, value,
		         keys[i].typing == AS_TEXT && !field_is_null(field));
	}
	buf_release(&text);
	return mapping;
}

static void write_category(Draft *file, const char *path, Backlog *records)
{
	yaml_document_t document;
	Record record = {0};
	checked(yaml_document_initialize(&document, NULL, NULL, NULL, 1, 1));
	int list = checked(yaml_document_add_sequence(&document, NULL, YAML_BLOCK_SEQUENCE_STYLE));
	while (backlog_pop(records, &record))
		checked(
		    yaml_document_append_sequence_item(&document, list, add_record(&document, &record)));
	write_document(file, path, &document);
	record_release(&record);
}

static void write_metadata(Draft *file, const char *path, const SnapshotOptions *options)
{
	double epoch;
	time_t now = number_parse(str(getenv("SOURCE_DATE_EPOCH")), &epoch) && fabs(epoch) < 1e11
	                 ? (time_t)epoch
	                 : time(NULL);
	char date[32];
	struct tm parts;
	strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%S+00:00", gmtime_r(&now, &parts));
	yaml_document_t document;
	checked(yaml_document_initialize(&document, NULL, NULL, NULL, 1, 1));
	int root = checked(yaml_document_add_mapping(&document, NULL, YAML_BLOCK_MAPPING_STYLE));
	add_pair(&document, root, "tag", str(options->tag), true);
	/* To Polaris this names the form of the files. */
	add_pair(&document, root, "data_source", STR("md"), false);
	add_pair(&document, root, "input_url", str(without_secrets(options->input_url)), true);
	add_pair(&document, root, "parsed_date", str(date), true);
	add_pair(&document, root, "use_cache", options->cached ? STR("true") : STR("false"), false);
	write_document(file, path, &document);
}

/* Every file is on the disk before the first replaces an old one. */
void snapshot_save(Snapshot *snapshot, const SnapshotOptions *options)
{
	size_t filled = 0;
	for (size_t i = 0; i < HEADLINE_COUNT; i++)
		filled += snapshot->categories[i].bytes.n > 0;
	if (!filled)
		die("no row can go into a snapshot, so none is saved");
	const char *folder = path_join(options->folder, options->tag), *paths[HEADLINE_COUNT];
	Draft files[HEADLINE_COUNT], metadata;
	folder_make(folder);
	for (size_t i = 0; i < HEADLINE_COUNT; i++) {
		paths[i] =
		    path_join(folder, keepf("tensix_md_perf_metrics_%s.yaml", headlines[i].category));
		if (snapshot->categories[i].bytes.n)
			write_category(&files[i], paths[i], &snapshot->categories[i]);
	}
	write_metadata(&metadata, path_join(folder, "_metadata.yaml"), options);
	for (size_t i = 0; i < HEADLINE_COUNT; i++) {
		if (snapshot->categories[i].bytes.n)
			draft_commit(&files[i]);
		else if (unlink(paths[i]) != 0 && errno != ENOENT)
			die_errno("cannot remove the outdated", paths[i]);
		backlog_release(&snapshot->categories[i]);
	}
	draft_commit(&metadata);
}

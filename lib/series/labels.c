#include "series/labels.h"

#include "io/quote.h"
#include "ndjson/write.h"
#include "records/outcome.h"

Labels labels_start(Strings key, const char *arm_field)
{
	Labels labels = {0};
	key_spec_add_all(&labels.test, key);
	key_spec_identity(&labels.cell, NULL);
	key_spec_add_all(&labels.cell, key);
	key_spec_add(&labels.cell, arm_field);
	return labels;
}

static void find_fields(Labels *labels, const Record *record)
{
	labels->shape = record->shape;
	labels->fields.n = 0;
	labels->key_fields = record_get(record, "key_fields");
	for (size_t i = 0; i < record->fields.n; i++) {
		const Field *field = &record->fields.at[i];
		if (field->type == VALUE_STRING && role_in(record, field->name) == ROLE_UNKNOWN)
			PUSH(labels->fields, field);
	}
}

static size_t label_called(Labels *labels, Str name)
{
	size_t label = map_intern(&labels->names, name);
	if (label == labels->uses.n)
		PUSH(labels->uses, (LabelUse){0});
	return label;
}

/* Returns one that was not yet known to tell tests apart, or NULL. */
static const char *add_key_fields(Labels *labels, Str list)
{
	const char *added = NULL;
	for (Str item; array_next(&list, &item);) {
		labels->key.n = 0;
		unescape_json(&labels->key, json_bare(item));
		size_t label = label_called(labels, buf_str(&labels->key));
		LabelUse *use = &labels->uses.at[label];
		if (!use->varies || !use->repeats)
			added = labels->names.keys.at[label].p;
		*use = (LabelUse){true, true};
	}
	return added;
}

const char *labels_add(Labels *labels, const Record *record, size_t file)
{
	if (record->shape != labels->shape)
		find_fields(labels, record);
	const char *newly_varying = NULL;
	if (labels->key_fields && labels->key_fields->type == VALUE_ARRAY)
		newly_varying = add_key_fields(labels, labels->key_fields->json);
	if (!labels->fields.n || status_voids_values(record_status(record)))
		return newly_varying;
	Str run_key = key_of(&labels->run, record);
	if (labels->run.parts.n && !run_key.n)
		return newly_varying;
	size_t run = map_intern(&labels->runs, run_key);
	size_t test = map_intern(&labels->tests, key_of(&labels->test, record));
	size_t cell = map_intern_under(&labels->cells, file, key_of(&labels->cell, record));
	for (size_t i = 0; i < labels->fields.n; i++) {
		const Field *field = labels->fields.at[i];
		size_t label = label_called(labels, field->name), known = labels->values.keys.n;
		size_t owner = map_intern_pair(&labels->owners, test, label);
		size_t value = map_intern_under(&labels->values, owner, field->json);
		size_t first = map_intern_pair(&labels->first_keys, cell, label);
		if (first == labels->first_values.n)
			PUSH(labels->first_values, (FirstValue){run, value});
		if (labels->first_values.at[first].run != run)
			labels->first_values.at[first] = (FirstValue){run, value};
		LabelUse *use = &labels->uses.at[label];
		use->repeats |= value < known;
		if (!use->varies && value != labels->first_values.at[first].value) {
			use->varies = true;
			newly_varying = labels->names.keys.at[label].p;
		}
	}
	return newly_varying;
}

size_t labels_survey(Labels *labels, Feed *feed, size_t file, size_t most)
{
	Record record = {0};
	size_t seen = 0;
	for (size_t wanted = DECIDING_RECORDS; seen < wanted; wanted = most) {
		Backlog ahead = feed_look_ahead(feed, wanted);
		for (size_t i = 0; backlog_pop(&ahead, &record); i++)
			if (i >= seen)
				labels_add(labels, &record, file);
		seen = feed->count;
		if (seen < wanted || !labels->names.keys.n)
			break;
	}
	record_release(&record);
	return seen;
}

const char *key_widened(const Record *identity, const char *more)
{
	Buf list = {0};
	for (const Field *field = identity->fields.at; field < END(identity->fields); field++)
		if (!str_is(field->name, "arm"))
			buf_printf(&list, "%.*s,", STR_ARG(field->name));
	buf_puts(&list, more);
	return buf_keep(&list);
}

void labels_check(Labels *labels, const Record *record, size_t file, const char *option)
{
	const char *label = labels_add(labels, record, file);
	if (!label)
		return;
	key_of(&labels->test, record);
	die_at(record->place,
	       "samples of one test differ in \"%s\"; widen the key with --%s %s, or set it aside "
	       "with --ignore",
	       label, option, key_widened(key_keep_fields(&labels->test), label));
}

static Map widened;
static Buf widened_json;

void widen_key(Strings *key, const char *name)
{
	PUSH(*key, name);
	if (!is_identity_field(str(name)) && map_add(&widened, str(name)))
		array_add_text(&widened_json, str(name));
}

void labels_widen_key(const Labels *labels, Strings *key, Cautions *cautions)
{
	for (size_t i = 0; i < labels->uses.n; i++) {
		const char *name = keep(labels->names.keys.at[i]);
		if (labels->uses.at[i].varies && labels->uses.at[i].repeats)
			widen_key(key, name);
		else if (labels->uses.at[i].varies && cautions)
			cautions_add(
			    cautions,
			    keepf("each sample has its own \"%s\", so that tells no tests apart", name));
	}
}

void put_key_fields(Buf *out)
{
	put_if_any(out, "key_fields", buf_str(&widened_json));
}

void labels_release(Labels *labels)
{
	Map *maps[] = {&labels->names,  &labels->tests,      &labels->cells, &labels->runs,
	               &labels->owners, &labels->first_keys, &labels->values};
	for (size_t i = 0; i < COUNT(maps); i++)
		map_release(maps[i]);
	key_spec_release(&labels->test);
	key_spec_release(&labels->run);
	key_spec_release(&labels->cell);
	free(labels->uses.at);
	free(labels->fields.at);
	free(labels->first_values.at);
	buf_release(&labels->key);
}

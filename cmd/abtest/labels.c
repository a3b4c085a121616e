#include "labels.h"

#include "records/status.h"

Labels labels_start(Strings key, const char *arm_field)
{
	Labels labels = {0};
	key_spec_add_all(&labels.test, key);
	key_spec_identity(&labels.arm, NULL);
	key_spec_add(&labels.arm, arm_field);
	return labels;
}

static void find_fields(Labels *labels, const Record *sample)
{
	labels->shape = sample->shape;
	labels->fields.n = 0;
	for (size_t i = 0; i < sample->fields.n; i++) {
		const Field *field = &sample->fields.at[i];
		if (field->type == VALUE_STRING && role_in(sample, field->name) == ROLE_UNKNOWN)
			PUSH(labels->fields, field);
	}
}

static size_t number_in(Map *map, Buf *key, size_t owner, Str text)
{
	key->n = 0;
	buf_add(key, BYTES_OF(owner));
	buf_add(key, text);
	return map_intern(map, buf_str(key));
}

const char *labels_add(Labels *labels, const Record *sample, size_t file)
{
	if (sample->shape != labels->shape)
		find_fields(labels, sample);
	if (!labels->fields.n || status_voids_values(record_status(sample)))
		return NULL;
	const char *newly_varying = NULL;
	size_t test = map_intern(&labels->tests, key_of(&labels->test, sample));
	size_t cell = number_in(&labels->cells, &labels->key, file, key_of(&labels->arm, sample));
	for (size_t i = 0; i < labels->fields.n; i++) {
		const Field *field = labels->fields.at[i];
		size_t label = map_intern(&labels->names, field->name), known = labels->values.keys.n;
		if (label == labels->uses.n)
			PUSH(labels->uses, (LabelUse){0});
		size_t owner = map_intern_pair(&labels->owners, test, label);
		size_t value = number_in(&labels->values, &labels->key, owner, field->json);
		size_t first = map_intern_pair(&labels->first_keys, cell, label);
		if (first == labels->first_values.n)
			PUSH(labels->first_values, value);
		LabelUse *use = &labels->uses.at[label];
		use->repeats |= value < known;
		if (!use->varies && value != labels->first_values.at[first]) {
			use->varies = true;
			newly_varying = labels->names.keys.at[label].p;
		}
	}
	return newly_varying;
}

void labels_release(Labels *labels)
{
	Map *maps[] = {&labels->names,  &labels->tests,      &labels->cells,
	               &labels->owners, &labels->first_keys, &labels->values};
	for (size_t i = 0; i < COUNT(maps); i++)
		map_release(maps[i]);
	key_spec_release(&labels->test);
	key_spec_release(&labels->arm);
	free(labels->uses.at);
	free(labels->fields.at);
	free(labels->first_values.at);
	buf_release(&labels->key);
}

#include "report/names.h"

#include "base/digest.h"
#include "base/number.h"
#include "records/role.h"
#include "report/figure.h"

static bool is_of(const Label *label, const char *field)
{
	return strcmp(label->field.name, field) == 0;
}

static void add_label(RowNames *names, const char *field)
{
	PUSH(names->labels, (Label){.field.name = field});
	map_intern(&LAST(names->labels).values, STR(""));
}

static void start_labels(RowNames *names)
{
	add_label(names, "name");
	for (Words field = identity_fields(); *field; field++) {
		if (is_one_of(str(*field), naming_fields()) || is_one_of(str(*field), part_fields()))
			PUSH(names->name_fields, (Lookup){.name = *field});
		else
			add_label(names, *field);
	}
	for (Words field = names->more; field && *field; field++)
		add_label(names, *field);
	add_label(names, "metric");
}

static void set_label(Label *label, size_t row, Str text)
{
	if (!text.n)
		return;
	while (label->value_of.n < row)
		PUSH(label->value_of, 0);
	PUSH(label->value_of, (uint32_t)map_intern(&label->values, text));
	label->filled++;
}

/* "model", "test / layer" or "suite: geomean of 12". */
static Str name_of(RowNames *names, const Record *record)
{
	Buf *name = &names->name;
	name->n = 0;
	for (size_t i = 0; i < names->name_fields.n; i++) {
		Str text = field_text(look_up(&names->name_fields.at[i], record), &names->scratch);
		if (text.n)
			buf_separate(name, " / ");
		buf_add(name, text);
	}
	if (record_get(record, "geomean") &&
	    (record_get(record, "baseline") || record_get(record, "verdict"))) {
		buf_separate(name, ": ");
		buf_printf(name, "geomean of %.*s", STR_ARG(field_bare(record_get(record, "n"))));
	}
	return buf_str(name);
}

void add_key_values(Buf *out, const Record *record)
{
	const Field *list = record_get(record, "key_fields");
	Buf scratch = {0};
	for (Str rest = field_json(list), item;
	     list && list->type == VALUE_ARRAY && array_next(&rest, &item);) {
		const Field *field = record_find(record, json_bare(item));
		if (field_is_null(field))
			continue;
		Str value = field_text(field, &scratch);
		buf_separate(out, " ");
		/* A field of settings names them itself. */
		if (!str_find(value, "="))
			buf_printf(out, "%.*s=", STR_ARG(field->name));
		buf_add(out, value);
	}
	buf_release(&scratch);
}

/* With whatever else the record's key has. */
static Str case_of(RowNames *names, const Record *record, const Field *field)
{
	names->name.n = 0;
	buf_add(&names->name, field_text(field, &names->scratch));
	add_key_values(&names->name, record);
	return buf_str(&names->name);
}

void row_names_add(RowNames *names, const Record *record, Words except, Str metric)
{
	if (!names->labels.n)
		start_labels(names);
	set_label(names->labels.at, names->rows, name_of(names, record));
	for (Label *label = names->labels.at + 1; label < &LAST(names->labels); label++) {
		const Field *field = look_up(&label->field, record);
		if (is_of(label, "case"))
			set_label(label, names->rows, case_of(names, record, field));
		else if (field && !is_one_of(str(label->field.name), except))
			set_label(label, names->rows, field_text(field, &names->scratch));
	}
	set_label(&LAST(names->labels), names->rows++, metric);
}

/* A command has blanks, and "./old" is short enough. */
static bool is_whole_path(Str text)
{
	return !str_count(text, ' ') && str_count(text, '/') > (str_starts(text, "./") ? 1U : 0U);
}

void labels_shorten_paths(Label *a, Label *b)
{
	if (a->values.keys.n < 2 || b->values.keys.n < 2)
		return;
	Label *both[] = {a, b};
	Str first = a->values.keys.at[1];
	size_t start = first.n, end = first.n, shortest = first.n;
	for (size_t side = 0; side < COUNT(both); side++) {
		for (size_t i = 1; i < both[side]->values.keys.n; i++) {
			Str path = both[side]->values.keys.at[i];
			size_t head = 0, tail = 0;
			if (!is_whole_path(path))
				return;
			while (head < start && head < path.n && path.p[head] == first.p[head])
				head++;
			while (tail < end && tail < path.n &&
			       path.p[path.n - 1 - tail] == first.p[first.n - 1 - tail])
				tail++;
			start = head;
			end = tail;
			shortest = path.n < shortest ? path.n : shortest;
		}
	}
	while (start && (first.p[start - 1] != '/' || start >= shortest))
		start--;
	while (end && (first.p[first.n - end] != '/' || start + end >= shortest))
		end--;
	a->hidden_start = b->hidden_start = start;
	a->hidden_end = b->hidden_end = end;
}

void row_names_release(RowNames *names)
{
	for (size_t i = 0; i < names->labels.n; i++) {
		map_release(&names->labels.at[i].values);
		free(names->labels.at[i].value_of.at);
	}
	free(names->labels.at);
	free(names->name_fields.at);
	buf_release(&names->name);
	buf_release(&names->scratch);
}

Label *row_names_label(const RowNames *names, const char *field)
{
	Label *label = names->labels.at;
	while (!is_of(label, field))
		label++;
	return label;
}

bool label_varies(const RowNames *names, const Label *label)
{
	return label->filled && (label->filled < names->rows || label->values.keys.n > 2);
}

const char *label_title(const Label *label)
{
	if (is_of(label, "input_metric"))
		return "Of";
	return is_of(label, "baseline_arm") ? "Against" : capitalised(label->field.name);
}

Str label_shown(const Label *label, size_t row)
{
	Str value = label_value(label, row);
	if (is_of(label, "commit"))
		return commit_abbreviated(value);
	if (is_of(label, "date"))
		return str_cut(&value, 'T');
	if (!value.n)
		return value;
	return str_between(value.p + label->hidden_start, str_end(value) - label->hidden_end);
}

void add_qualified(Buf *out, const Label *label, Str value)
{
	/* A case names its own fields. */
	if (!is_of(label, "case") && !is_of(label, "name")) {
		bool has_title = is_of(label, "input_metric") || is_of(label, "baseline_arm");
		buf_add_lower(out, str(has_title ? label_title(label) : label->field.name));
		buf_char(out, ' ');
	}
	buf_add(out, value);
}

Str shared_start(Str start, Str name, const char *joints)
{
	size_t n = 0;
	while (n < start.n && n + 1 < name.n && name.p[n] == start.p[n] && name.p[n])
		n++;
	while (n && !strchr(joints, start.p[n - 1]))
		n--;
	return (Str){start.p, n};
}

LabelSet varying_labels(const RowNames *names)
{
	LabelSet set = 0;
	for (size_t i = 0; i < names->labels.n; i++)
		if (label_varies(names, &names->labels.at[i]))
			set |= 1U << i;
	return set;
}

LabelSet labels_of(const RowNames *names, Words fields)
{
	LabelSet set = 0;
	for (; *fields; fields++)
		set |= 1U << (row_names_label(names, *fields) - names->labels.at);
	return set;
}

void add_row_key(Buf *out, const RowNames *names, size_t row, LabelSet labels)
{
	for (size_t i = 0; i < names->labels.n; i++) {
		uint32_t number = (uint32_t)label_number(&names->labels.at[i], row);
		if (labels & (1U << i))
			buf_add(out, BYTES_OF(number));
	}
}

static size_t count_distinct(const RowNames *names, const Ranked *rows, size_t count,
                             LabelSet labels)
{
	Map seen = {0};
	Buf key = {0};
	for (size_t i = 0; i < count; i++) {
		key.n = 0;
		add_row_key(&key, names, rows ? rows[i].index : i, labels);
		map_intern(&seen, buf_str(&key));
	}
	size_t distinct = seen.keys.n;
	map_release(&seen);
	buf_release(&key);
	return distinct;
}

LabelSet needed_labels(const RowNames *names, const Ranked *rows, size_t count)
{
	LabelSet needed = varying_labels(names);
	size_t distinct = 0;
	for (size_t i = names->labels.n; i-- > 1;) {
		LabelSet fewer = needed & ~(1U << i);
		Str field = str(names->labels.at[i].field.name);
		if (!fewer || fewer == needed ||
		    is_one_of(field, WORDS("arm", "level", "commit", "date", "metric")))
			continue;
		distinct = distinct ? distinct : count_distinct(names, rows, count, needed);
		if (count_distinct(names, rows, count, fewer) == distinct)
			needed = fewer;
	}
	return needed;
}

/* A number means nothing without its field. */
static void add_labels(Buf *out, const RowNames *names, size_t row, LabelSet labels, bool qualified)
{
	for (size_t i = 0; i < names->labels.n; i++) {
		const Label *label = &names->labels.at[i];
		if (!label_number(label, row) || !(labels & (1U << i)))
			continue;
		Str value = label_shown(label, row);
		double number;
		buf_separate(out, ", ");
		if (qualified || is_of(label, "baseline_arm") || number_parse(value, &number))
			add_qualified(out, label, value);
		else
			buf_add(out, value);
	}
}

void add_row_name(Buf *out, const RowNames *names, size_t row, LabelSet labels)
{
	add_labels(out, names, row, labels, false);
}

const char *row_name(const RowNames *names, size_t row, LabelSet labels)
{
	Buf name = {0};
	add_row_name(&name, names, row, labels);
	return keep_text(&name);
}

const char *row_name_own(const RowNames *names, size_t row)
{
	const char *own = row_name(names, row, varying_labels(names));
	return *own ? own : row_name_whole(names, row);
}

const char *row_name_whole(const RowNames *names, size_t row)
{
	return row_name(names, row, ALL_LABELS);
}

const char *row_names_shared_of(const RowNames *names, LabelSet labels)
{
	Buf shared = {0};
	add_labels(&shared, names, 0, labels & ~varying_labels(names), true);
	return keep_text(&shared);
}

const char *row_names_shared(const RowNames *names)
{
	return names->rows > 1 ? row_names_shared_of(names, ALL_LABELS) : "";
}

/* The words are for people, and the digest tells apart what they do not. */
static const char *anchor_with(const char *title, Str words, Digest digest)
{
	enum { LONGEST_WORDS = 60, DIGEST_DIGITS = 8 };
	Buf anchor = {0};
	Str parts[] = {str(title), STR(" "), words, STR(" ")};
	for (size_t part = 0; part < COUNT(parts); part++) {
		for (size_t i = 0; i < parts[part].n && anchor.n < LONGEST_WORDS; i++) {
			if (is_alnum(parts[part].p[i]))
				buf_char(&anchor, to_lower(parts[part].p[i]));
			else if (anchor.n && anchor.p[anchor.n - 1] != '-')
				buf_char(&anchor, '-');
		}
	}
	digest_item(&digest, str(title));
	digest_abbreviate(&anchor, digest, DIGEST_DIGITS);
	return buf_keep(&anchor);
}

const char *anchor_for(const char *title, Str what)
{
	Digest digest = digest_start();
	digest_item(&digest, what);
	return anchor_with(title, what, digest);
}

const char *row_anchor(const char *title, const RowNames *names, size_t row)
{
	Digest digest = digest_start();
	for (size_t i = 0; i < names->labels.n; i++) {
		const Label *label = &names->labels.at[i];
		if (label_value(label, row).n && !is_of(label, "baseline_arm")) {
			digest_item(&digest, str(label->field.name));
			digest_item(&digest, label_value(label, row));
		}
	}
	const char *words = keepf("%s %s", label_value(names->labels.at, row).p,
	                          label_value(&LAST(names->labels), row).p);
	return anchor_with(title, str(words), digest);
}

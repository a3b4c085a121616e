#include "records/shortlist.h"

#include "records/metric.h"

#define ANY_LENGTH SIZE_MAX
#define ANYWHERE SIZE_MAX
#define WILDCARDS "*?[\\"

static const ClueForm whole_text = {.length = ANY_LENGTH};

typedef struct {
	const Condition *condition; /* NULL for the metric */
	ClueForm form;
	Str text;
	size_t entries; /* that are filed under it */
} Clue;

/* These three keys last until the next. */
static Str text_key(Shortlist *list, Str field, ClueForm form, Str text)
{
	list->key.n = 0;
	buf_char(&list->key, 't');
	buf_add(&list->key, BYTES_OF(form));
	buf_add_lower(&list->key, str_trim(field));
	buf_char(&list->key, '\0');
	buf_add(&list->key, text);
	return buf_str(&list->key);
}

static Str quantity_key(Shortlist *list, Str metric)
{
	list->key.n = 0;
	buf_char(&list->key, 'q');
	metric_quantity_key(&list->key, metric);
	return buf_str(&list->key);
}

/* Names that differ only in case are one metric too, even where the grammar reads them apart. */
static Str spelling_key(Shortlist *list, Str metric)
{
	list->key.n = 0;
	buf_char(&list->key, 's');
	buf_add_lower(&list->key, metric);
	return buf_str(&list->key);
}

static Sizes entries_under(const Shortlist *list, Str key)
{
	size_t clue = map_find(&list->clues, key);
	if (clue == NOT_FOUND)
		return (Sizes){0};
	return list->entries.at[clue];
}

static void file_under(Shortlist *list, Str key, size_t entry)
{
	size_t clue = map_intern(&list->clues, key);
	if (clue == list->entries.n)
		PUSH(list->entries, (Sizes){0});
	PUSH(list->entries.at[clue], entry);
}

/* Returns what follows the wildcard at `p`, or NULL if that is not plain to see. */
static const char *skip_wildcard(const char *p)
{
	if (*p == '*' || *p == '?')
		return p + 1;
	if (*p != '[')
		return NULL;
	const char *first = p[1] == '!' || p[1] == '^' ? p + 2 : p + 1;
	size_t members = strcspn(first, "][\\");
	return members && first[members] == ']' ? first + members + 1 : NULL;
}

/* This keeps the many names such as test[small] from being tried on all that starts with test. */
static size_t length_matched(const char *pattern)
{
	size_t length = 0;
	for (const char *p = pattern; *p; length++)
		if (*p == '*' || !(p = strchr(WILDCARDS, *p) ? skip_wildcard(p) : p + 1))
			return ANY_LENGTH;
	return length;
}

static bool has_wildcard(const char *pattern)
{
	return strpbrk(pattern, WILDCARDS) != NULL;
}

static Clue clue_of(Shortlist *list, const Condition *condition, ClueForm form, Str text)
{
	return (Clue){condition, form, text,
	              entries_under(list, text_key(list, str(condition->field), form, text)).n};
}

static Clue better_clue(Clue a, Clue b)
{
	if (a.entries != b.entries)
		return a.entries < b.entries ? a : b;
	return a.text.n >= b.text.n ? a : b;
}

static Clue best_clue(Shortlist *list, const Condition *condition)
{
	const char *pattern = condition->pattern;
	Clue whole = clue_of(list, condition, whole_text, str(pattern)), best = {.entries = SIZE_MAX};
	if (!has_wildcard(pattern))
		return whole;
	size_t text_length = length_matched(pattern);
	for (const char *p = pattern; p && *p; p = skip_wildcard(p)) {
		Str run = {p, strcspn(p, WILDCARDS)};
		ClueForm form = {run.n, p == pattern ? 0 : ANYWHERE, text_length};
		if (run.n || p == pattern)
			best = better_clue(best, clue_of(list, condition, form, run));
		p += run.n;
	}
	/* A name such as test[small] is meant as it stands, and hardly any text has its other clue. */
	if (text_length < strlen(pattern))
		best.entries = whole.entries;
	return best;
}

static void file_by_clue(Shortlist *list, const Clue *clue, size_t entry)
{
	Str field = str(clue->condition->field);
	file_under(list, text_key(list, field, whole_text, str(clue->condition->pattern)), entry);
	if (!has_wildcard(clue->condition->pattern))
		return;
	file_under(list, text_key(list, field, clue->form, clue->text), entry);
	if (map_add(&list->form_keys, BYTES_OF(clue->form)))
		PUSH(list->forms, clue->form);
}

void shortlist_add(Shortlist *list, size_t entry, const Condition *conditions, size_t count,
                   const char *metric)
{
	Clue best = {.entries = SIZE_MAX};
	if (metric)
		best.entries = entries_under(list, quantity_key(list, str(metric))).n;
	for (size_t i = 0; i < count; i++)
		best = better_clue(best, best_clue(list, &conditions[i]));
	if (best.condition) {
		file_by_clue(list, &best, entry);
	} else if (metric) {
		file_under(list, quantity_key(list, str(metric)), entry);
		file_under(list, spelling_key(list, str(metric)), entry);
		list->has_metrics = true;
	} else {
		PUSH(list->unconditional, entry);
	}
}

static void add_found(Shortlist *list, Sizes entries)
{
	for (size_t i = 0; i < entries.n; i++)
		PUSH(list->found, entries.at[i]);
}

void shortlist_begin(Shortlist *list, Str metric)
{
	list->found.n = 0;
	add_found(list, list->unconditional);
	if (list->has_metrics) {
		add_found(list, entries_under(list, quantity_key(list, metric)));
		add_found(list, entries_under(list, spelling_key(list, metric)));
	}
}

void shortlist_find(Shortlist *list, Str field, Str text)
{
	add_found(list, entries_under(list, text_key(list, field, whole_text, text)));
	for (size_t i = 0; i < list->forms.n; i++) {
		ClueForm form = list->forms.at[i];
		if (form.text_length != ANY_LENGTH && form.text_length != text.n)
			continue;
		for (size_t start = 0; start <= form.last_start && start + form.length <= text.n; start++) {
			Str run = {text.p + start, form.length};
			add_found(list, entries_under(list, text_key(list, field, form, run)));
		}
	}
}

void shortlist_release(Shortlist *list)
{
	for (size_t i = 0; i < list->entries.n; i++)
		free(list->entries.at[i].at);
	free(list->entries.at);
	free(list->forms.at);
	free(list->found.at);
	free(list->unconditional.at);
	map_release(&list->clues);
	map_release(&list->form_keys);
	buf_release(&list->key);
}

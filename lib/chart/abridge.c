#include "chart/abridge.h"

#include "chart/lettering.h"

#define ELLIPSIS "…"

typedef struct {
	Map words;       /* a first word, or an earlier word's number and a word */
	Sizes members;   /* how many names have each */
	Sizes last_name; /* that was counted for each */
	size_t names;
} NameFamilies;

static bool is_joint(char c)
{
	return c && strchr("_/., ", c);
}

/* Removes and returns the joints at the start of `text` and the word after them. */
static Str take_word(Str *text)
{
	size_t n = 0;
	while (n < text->n && is_joint(text->p[n]))
		n++;
	while (n < text->n && !is_joint(text->p[n]))
		n++;
	Str word = {text->p, n};
	*text = str_skip(*text, n);
	return word;
}

/* A word is counted under the number of its family's first word, and of the word before it. */
static size_t count_word(NameFamilies *families, size_t under, Str word)
{
	size_t number = map_intern_under(&families->words, under, word);
	if (number == families->members.n) {
		PUSH(families->members, 0);
		PUSH(families->last_name, 0);
	}
	if (families->last_name.at[number] != families->names)
		families->members.at[number]++;
	families->last_name.at[number] = families->names;
	return number;
}

static void families_add(NameFamilies *families, Str name)
{
	families->names++;
	size_t family = count_word(families, NOT_FOUND, take_word(&name));
	for (size_t previous = family; name.n;) {
		Str word = take_word(&name);
		count_word(families, previous, word);
		previous = count_word(families, family, word);
	}
}

static size_t members_with(const NameFamilies *families, size_t word)
{
	return word < families->members.n ? families->members.at[word] : 0;
}

static const char *abridged(const NameFamilies *families, Str name, double width)
{
	Buf text = {0};
	double excess = text_width(name) - width;
	buf_add(&text, take_word(&name));
	size_t family = map_find_under(&families->words, NOT_FOUND, buf_str(&text));
	size_t members = members_with(families, family);
	bool in_gap = false;
	for (size_t previous = family; name.n;) {
		Str word = take_word(&name);
		size_t number = map_find_under(&families->words, family, word);
		size_t pair = map_find_under(&families->words, previous, word);
		size_t uses = members_with(families, number);
		bool goes_with_previous =
		    uses == members_with(families, pair) && uses == members_with(families, previous);
		bool drops = excess > 0 && uses > 1 && (uses == members || goes_with_previous);
		previous = number;
		if (drops && !in_gap) {
			buf_puts(&text, ELLIPSIS);
			excess += text_width(STR(ELLIPSIS));
		}
		if (drops)
			excess -= text_width(word);
		else
			buf_add(&text, in_gap ? str_skip(word, 1) : word);
		in_gap = drops;
	}
	return text_fit(buf_keep(&text), width);
}

bool abridge(Strings names, double width)
{
	NameFamilies families = {0};
	Map whole = {0}, cut = {0};
	for (size_t i = 0; i < names.n; i++)
		if (map_add(&whole, str(names.at[i])))
			families_add(&families, str(names.at[i]));
	for (size_t i = 0; i < whole.keys.n; i++)
		map_intern(&cut, str(abridged(&families, whole.keys.at[i], width)));
	bool differ = cut.keys.n == whole.keys.n;
	for (size_t i = 0; differ && cut.keys.at && i < names.n; i++)
		names.at[i] = keep(cut.keys.at[map_find(&whole, str(names.at[i]))]);
	map_release(&whole);
	map_release(&cut);
	map_release(&families.words);
	free(families.members.at);
	free(families.last_name.at);
	return differ;
}

/* The longest start, ending in a slash, of every row's name. */
static Str shared_path(const RowNames *names)
{
	const Label *label = names->labels.at;
	if (label->filled < names->rows || !label_varies(names, label))
		return STR("");
	Str path = label_value(label, 0);
	for (size_t i = 1; i < label->values.keys.n; i++)
		path = shared_start(path, label->values.keys.at[i], "/");
	return path;
}

ShortNames short_names_for(const RowNames *names, const Ranked *rows, size_t count)
{
	return (ShortNames){.names = names,
	                    .labels = needed_labels(names, rows, count),
	                    .path = names->rows ? shared_path(names) : STR("")};
}

const char *short_name(const ShortNames *brief, size_t row)
{
	const char *name = row_name(brief->names, row, brief->labels);
	return *name ? name + brief->path.n : row_name_whole(brief->names, row);
}

const char *short_names_shared(const ShortNames *brief)
{
	const char *shared = row_names_shared(brief->names);
	if (!brief->path.n)
		return shared;
	return keepf("%.*s…%s%s", STR_ARG(brief->path), *shared ? ", " : "", shared);
}

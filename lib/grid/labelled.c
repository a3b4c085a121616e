#include "grid/labelled.h"

#include "text/quantity.h"

/* More is a sentence that has a colon in it. */
enum { MAX_LABEL_WORDS = 6 };

/* The next "=", or ":" that is not one of 12:30, std::sort or http://. NULL if there is none. */
static const char *next_mark(Str text)
{
	for (const char *at = text.p + 1; at + 1 < str_end(text); at++)
		if (*at == '=' ? at[1] != '=' && !strchr("=<>", at[-1])
		               : *at == ':' && (is_space(at[1]) || (is_digit(at[1]) && is_letter(at[-1]))))
			return at;
	return NULL;
}

/* Takes a value from the text before `mark`, which leaves the label. That of "n=5" is one word. */
static Str take_value(Str *text, const char *mark)
{
	bool is_one_word = *mark == '=' && !is_space(mark[-1]);
	for (Words gap = WORDS("|", "; ", ", ", "\t", "  ", " ", ","); *gap; gap++) {
		for (size_t at = text->n; at--;) {
			if (is_one_word ? !strchr("|;, \t", text->p[at])
			                : !str_starts(str_skip(*text, at), *gap))
				continue;
			Str value = {text->p, at};
			while (value.n && strchr("|;, \t", value.p[value.n - 1]))
				value.n--;
			*text = str_trim(str_skip(*text, at + 1));
			return value;
		}
	}
	return STR("");
}

static bool is_label(Str text)
{
	return text.n && (is_letter(*text.p) || !is_ascii(*text.p)) &&
	       str_count(text, ' ') < MAX_LABEL_WORDS;
}

/* Where the time or the rate starts in "Write took 1.2 s" or "500 rows in 3ms"; else NULL. */
static const char *speed_after_verb(Str text)
{
	for (Words verb = WORDS(" took ", " in ", " takes ", " was ", " is "); *verb; verb++) {
		const char *at = str_find(text, *verb);
		if (at && is_speed(str_trim(str_between(at + strlen(*verb), str_end(text)))))
			return at + strlen(*verb);
	}
	return NULL;
}

void labelled_parse(LabelledValues *values, Str line)
{
	values->n = 0;
	const char *mark = next_mark(line), *speed = speed_after_verb(line);
	if (speed && is_letter(*line.p) && !(mark && next_mark(str_between(mark + 1, str_end(line))))) {
		PUSH(*values, (Labelled){str_trim(str_between(line.p, speed)),
		                         str_trim(str_between(speed, str_end(line)))});
		return;
	}
	if (!mark)
		return;
	Str label = str_trim(str_between(line.p, mark)), rest = str_between(mark + 1, str_end(line));
	Str name =
	    *mark == '=' && !is_space(mark[-1]) && next_mark(rest) ? take_value(&label, mark) : STR("");
	if (name.n)
		PUSH(*values, (Labelled){STR("name"), name});
	for (; is_label(label) && (mark = next_mark(rest));
	     rest = str_between(mark + 1, str_end(line))) {
		Str next = str_trim(str_between(rest.p, mark)), value = take_value(&next, mark);
		PUSH(*values, value.n ? (Labelled){label, value} : (Labelled){STR("name"), label});
		label = next;
	}
	PUSH(*values, (Labelled){label, str_trim(rest)});
	if (!is_label(label))
		values->n = 0;
}

static bool read_number(Quantity *number, Str text)
{
	Str remark;
	split_bracket(text, &text, &remark);
	text.n -= str_ends(text, "x") ? 1 : 0;
	return quantity_parse(number, text, DECIMAL_POINT);
}

bool labelled_is_number(Labelled one)
{
	Quantity unused;
	return read_number(&unused, one.value);
}

bool is_speed(Str text)
{
	Quantity number;
	return read_number(&number, text) &&
	       (number.unit.is_rate || number.unit.dimension == DIMENSION_TIME);
}

GridRow labelled_row(Document *document, LabelledValues values, bool of_labels, size_t line)
{
	for (size_t i = 0; i < values.n; i++)
		document_add_cell(document, of_labels ? values.at[i].label : values.at[i].value, line);
	return document_end_row(document, line);
}

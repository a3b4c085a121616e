#include "chart/names.h"

#include "chart/lettering.h"
#include "records/role.h"

#define BETWEEN_PARTS " · "

enum { FIRST_FIELD_MARK = 'A' };
/* A name shorter than this is not worth abridging word by word. */
enum { LONG_NAME = 20 };

typedef enum { PARTS_OWN, PARTS_SHARED, PARTS_ALL } PartChoice;

static size_t first_part(const RowNames *names, size_t row)
{
	return row ? names->ends.at[row - 1] : 0;
}

static void start_part(RowNames *names, size_t field)
{
	names->part.n = 0;
	buf_char(&names->part, (char)(FIRST_FIELD_MARK + field));
}

static void end_part(RowNames *names)
{
	size_t number = map_intern(&names->parts, buf_str(&names->part));
	if (number == names->uses.n) {
		PUSH(names->uses, 0);
		if (names->listed.n == first_part(names, names->ends.n) && names->part.n > LONG_NAME)
			families_add(&names->families, str_skip(buf_str(&names->part), 1));
	}
	names->uses.at[number]++;
	PUSH(names->listed, number);
}

void row_names_add(RowNames *names, const Record *record, Words except, Str suffix)
{
	Words fields = identity_fields();
	size_t i = 0;
	for (; fields[i]; i++) {
		const Field *field = record_get(record, fields[i]);
		if (field_is_null(field) || is_one_of(str(fields[i]), except))
			continue;
		start_part(names, i);
		if (field->type == VALUE_NUMBER)
			buf_printf(&names->part, "%s ", fields[i]);
		buf_add(&names->part, field_text(field, &names->scratch));
		end_part(names);
	}
	if (suffix.n) {
		start_part(names, i);
		buf_add(&names->part, suffix);
		end_part(names);
	}
	PUSH(names->ends, names->listed.n);
}

/* A NUL would end the name early wherever it is handed on as a C string. */
static void add_part(Buf *out, Str part)
{
	for (size_t i = 0; i < part.n; i++)
		if (part.p[i])
			buf_char(out, part.p[i]);
		else
			buf_puts(out, "\\u0000");
}

static uint32_t field_bit(Str part)
{
	return 1U << (unsigned)(*part.p - FIRST_FIELD_MARK);
}

/* False if there were none. */
static bool add_parts(Buf *out, const ShortNames *brief, size_t row, PartChoice choice)
{
	const RowNames *names = brief->names;
	bool any = false;
	for (size_t i = first_part(names, row); i < names->ends.at[row]; i++) {
		size_t number = names->listed.at[i];
		Str part = names->parts.keys.at[number];
		bool shared = names->uses.at[number] == names->ends.n;
		if ((choice == PARTS_OWN && shared) || (choice == PARTS_SHARED && !shared) ||
		    (brief->dropped & field_bit(part)))
			continue;
		buf_puts(out, any ? BETWEEN_PARTS : "");
		add_part(out, str_skip(part, 1 + (i == first_part(names, row) ? brief->path.n : 0)));
		any = true;
	}
	return any;
}

const char *short_name(const ShortNames *brief, size_t row)
{
	Buf name = {0};
	if (!add_parts(&name, brief, row, PARTS_OWN))
		add_parts(&name, brief, row, PARTS_ALL);
	return buf_keep(&name);
}

const char *short_name_within(const ShortNames *brief, size_t row, double width)
{
	const RowNames *names = brief->names;
	const char *whole = short_name(brief, row);
	if (text_width(str(whole)) <= width || first_part(names, row) == names->ends.at[row])
		return text_fit(whole, width);
	Str first = str_skip(names->parts.keys.at[names->listed.at[first_part(names, row)]], 1);
	Str rest = str(whole);
	/* The first part may be left out, or have lost its path. Nor may the rest crowd it out. */
	if (!str_take(&rest, first.p) || text_width(rest) > width / 2)
		return text_fit(whole, width);
	return keepf("%s%s", abridged(&names->families, first, width - text_width(rest)), rest.p);
}

const char *row_name_own(const RowNames *names, size_t row)
{
	return short_name(&(ShortNames){.names = names}, row);
}

const char *row_name_whole(const RowNames *names, size_t row)
{
	Buf name = {0};
	add_parts(&name, &(ShortNames){.names = names}, row, PARTS_ALL);
	return buf_keep(&name);
}

const char *row_names_shared(const RowNames *names)
{
	Buf shared = {0};
	if (names->ends.n > 1)
		add_parts(&shared, &(ShortNames){.names = names}, 0, PARTS_SHARED);
	return buf_keep(&shared);
}

const char *short_names_shared(const ShortNames *brief)
{
	const char *shared = row_names_shared(brief->names);
	if (!brief->path.n)
		return shared;
	return keepf("%.*s…%s%s", STR_ARG(brief->path), *shared ? BETWEEN_PARTS : "", shared);
}

static size_t count_distinct(const RowNames *names, const Ranked *rows, size_t count,
                             uint32_t dropped)
{
	Map seen = {0};
	Buf key = {0};
	for (size_t i = 0; i < count; i++) {
		size_t row = rows ? rows[i].index : i;
		key.n = 0;
		for (size_t at = first_part(names, row); at < names->ends.at[row]; at++)
			if (!(dropped & field_bit(names->parts.keys.at[names->listed.at[at]])))
				buf_add(&key, BYTES_OF(names->listed.at[at]));
		map_intern(&seen, buf_str(&key));
	}
	size_t distinct = seen.keys.n;
	map_release(&seen);
	buf_release(&key);
	return distinct;
}

/* The longest start, ending in a slash, of every row's first part. */
static Str shared_path(const RowNames *names)
{
	Str path = STR("");
	for (size_t row = 0; row < names->ends.n; row++) {
		if (first_part(names, row) == names->ends.at[row])
			return STR("");
		size_t number = names->listed.at[first_part(names, row)], same = 0;
		Str text = str_skip(names->parts.keys.at[number], 1);
		if (names->uses.at[number] == names->ends.n)
			return STR("");
		path = row ? path : text;
		while (same < path.n && same + 1 < text.n && path.p[same] == text.p[same])
			same++;
		path.n = same;
	}
	const char *slash = str_last(path, '/');
	return slash ? str_between(path.p, slash + 1) : STR("");
}

ShortNames short_names_for(const RowNames *names, const Ranked *rows, size_t count)
{
	ShortNames brief = {.names = names, .path = shared_path(names)};
	uint32_t present = 0, first_fields = 0;
	for (size_t i = 0; i < names->parts.keys.n; i++)
		present |= field_bit(names->parts.keys.at[i]);
	for (size_t row = 0; row < names->ends.n; row++)
		if (first_part(names, row) < names->ends.at[row])
			first_fields |=
			    field_bit(names->parts.keys.at[names->listed.at[first_part(names, row)]]);
	Words fields = identity_fields();
	size_t field = 0, distinct = count_distinct(names, rows, count, 0);
	while (fields[field])
		field++;
	while (field-- > 0) {
		uint32_t bit = 1U << field;
		Str name = str(fields[field]);
		bool is_needed = (first_fields & bit) || is_one_of(name, naming_fields()) ||
		                 is_one_of(name, WORDS("arm", "level"));
		if ((present & bit) && !is_needed &&
		    count_distinct(names, rows, count, brief.dropped | bit) == distinct)
			brief.dropped |= bit;
	}
	return brief;
}

void row_names_release(RowNames *names)
{
	map_release(&names->parts);
	families_release(&names->families);
	free(names->uses.at);
	free(names->listed.at);
	free(names->ends.at);
	buf_release(&names->part);
	buf_release(&names->scratch);
}

#include "ndjson/scan.h"

#include "base/map.h"
#include "base/span.h"

typedef struct {
	ScanError *error;
	bool loose;   /* saw a line break, NaN or Infinity */
	bool escaped; /* the last string had a backslash */
} Scan;

static const char *const non_finite[] = {"NaN", "-NaN", "Infinity", "-Infinity"};

static const char *fail(const Scan *scan, const char *at, const char *problem)
{
	*scan->error = (ScanError){at, problem, STR("")};
	return NULL;
}

static const char *skip_space(Scan *scan, const char *p)
{
	for (; *p == ' ' || *p == '\t' || *p == '\n' || *p == '\r'; p++)
		scan->loose |= *p == '\n' || *p == '\r';
	return p;
}

static const char *scan_escaped_string(Scan *scan, const char *p)
{
	scan->escaped = true;
	while (*p == '\\') {
		uint32_t code;
		const char *end = read_json_escape(p, &code);
		if (!end)
			return fail(scan, p, "bad escape in a string");
		p = span_plain(end);
	}
	return *p == '"' ? p + 1 : fail(scan, p, "a line break or control character in a string");
}

static inline const char *scan_string(Scan *scan, const char *p)
{
	scan->escaped = false;
	p = span_plain(p + 1);
	return *p == '"' ? p + 1 : scan_escaped_string(scan, p);
}

/* NULL if `p` does not start a number. */
static inline const char *scan_number(const char *p)
{
	const char *digits = p + (*p == '-');
	p = span_digits(digits);
	if (p == digits || (*digits == '0' && p - digits > 1))
		return NULL;
	if (*p == '.') {
		digits = p + 1;
		p = span_digits(digits);
	}
	if (p != digits && (*p == 'e' || *p == 'E')) {
		digits = p + 1 + (p[1] == '-' || p[1] == '+');
		p = span_digits(digits);
	}
	return p == digits ? NULL : p;
}

static size_t non_finite_length(const char *p)
{
	for (size_t i = 0; i < COUNT(non_finite); i++)
		if (*p == *non_finite[i] && strncmp(p, non_finite[i], strlen(non_finite[i])) == 0)
			return strlen(non_finite[i]);
	return 0;
}

static const char *scan_container(Scan *scan, const char *p, int depth);

static const char *scan_other_value(Scan *scan, const char *p, ValueType *type, int depth)
{
	if (*p == '{' || *p == '[') {
		*type = *p == '{' ? VALUE_OBJECT : VALUE_ARRAY;
		return scan_container(scan, p, depth + 1);
	}
	*type = *p == 't' || *p == 'f' ? VALUE_BOOL : VALUE_NULL;
	if (memcmp(p, "null", 4) == 0 || memcmp(p, "true", 4) == 0)
		return p + 4;
	if (memcmp(p, "false", 5) == 0)
		return p + 5;
	size_t length = non_finite_length(p);
	scan->loose = true;
	return length ? p + length : fail(scan, p + strspn(p, "+-.0123456789"), "expected a value");
}

__attribute__((always_inline)) static inline const char *scan_value(Scan *scan, const char *p,
                                                                    ValueType *type, int depth)
{
	if (*p == '"') {
		*type = VALUE_STRING;
		return scan_string(scan, p);
	}
	const char *end = scan_number(p);
	*type = VALUE_NUMBER;
	return end ? end : scan_other_value(scan, p, type, depth);
}

/* From a member's name to the start of its value. */
static const char *scan_name(Scan *scan, const char *p, Str *name)
{
	if (*p != '"')
		return fail(scan, p, "expected a name in double quotes");
	const char *end = scan_string(scan, p);
	if (!end)
		return NULL;
	*name = str_between(p + 1, end - 1);
	p = skip_space(scan, end);
	return *p == ':' ? skip_space(scan, p + 1) : fail(scan, p, "expected ':'");
}

/* From the end of a value to the start of the next item, or to `closer`. */
static const char *scan_separator(Scan *scan, const char *p, char closer)
{
	p = skip_space(scan, p);
	if (*p == closer)
		return p;
	if (*p != ',')
		return fail(scan, p, closer == '}' ? "expected ',' or '}'" : "expected ',' or ']'");
	p = skip_space(scan, p + 1);
	return *p == closer ? fail(scan, p, "a comma with nothing after it") : p;
}

static const char *scan_container(Scan *scan, const char *p, int depth)
{
	if (depth > MAX_NESTING)
		return fail(scan, p, "nested deeper than the limit of 200");
	char closer = *p == '{' ? '}' : ']';
	for (p = skip_space(scan, p + 1); *p != closer;) {
		Str name;
		ValueType type;
		if ((closer == '}' && !(p = scan_name(scan, p, &name))) ||
		    !(p = scan_value(scan, p, &type, depth)) || !(p = scan_separator(scan, p, closer)))
			return NULL;
	}
	return p + 1;
}

__attribute__((always_inline)) static inline const char *scan_field(Scan *scan, const char *p,
                                                                    Field *field)
{
	const char *end = scan_value(scan, p, &field->type, 1);
	field->json = str_between(p, end ? end : p);
	field->escaped = scan->escaped && field->type == VALUE_STRING;
	return end;
}

/* Word by word, so that it reads no further than the padding after a NUL. */
static inline bool starts_with_gap(const char *p, Str gap)
{
	/* From its place 8 - n on, this has n bytes of ones and then zeros. */
	static const char mask[16] = "\377\377\377\377\377\377\377\377";
	for (; gap.n > 8; p += 8, gap = str_skip(gap, 8))
		if (load_word(p) != load_word(gap.p))
			return false;
	return !((load_word(p) ^ load_word(gap.p)) & load_word(mask + 8 - gap.n));
}

static const char *scan_known_shape(Scan *scan, const Record *record, const char *p)
{
	const Str *gap = record->gaps.at;
	Field *field = record->fields.at;
	for (size_t left = record->fields.n; left; left--, gap++, field++)
		if (!starts_with_gap(p, *gap) || !(p = scan_field(scan, p + gap->n, field)))
			return NULL;
	return starts_with_gap(p, *gap) ? p + gap->n : NULL;
}

static const Field *repeated_field(const Record *record)
{
	enum { FEW = 48 }; /* so many are compared sooner than a map is made */
	const Field *fields = record->fields.at, *repeated = NULL;
	if (record->fields.n <= FEW) {
		for (size_t i = 0; i < record->fields.n; i++)
			for (size_t j = 0; j < i; j++)
				if (str_eq(fields[i].name, fields[j].name))
					return &fields[i];
		return NULL;
	}
	Map seen = {0};
	for (size_t i = 0; i < record->fields.n && !repeated; i++)
		if (!map_add(&seen, fields[i].name))
			repeated = &fields[i];
	map_release(&seen);
	return repeated;
}

/* Copies names and gaps, which point into `text`, to where they outlive it. */
static void remember_shape(Record *record, Str text)
{
	record->gap_text.n = record->name_text.n = 0;
	buf_room(&record->gap_text, text.n);
	buf_room(&record->name_text, text.n + record->fields.n);
	const char *from = text.p;
	for (size_t i = 0; i <= record->fields.n; i++) {
		Str gap =
		    str_between(from, i < record->fields.n ? record->fields.at[i].json.p : str_end(text));
		PUSH(record->gaps, (Str){record->gap_text.p + record->gap_text.n, gap.n});
		buf_add(&record->gap_text, gap);
		if (i == record->fields.n)
			break;
		Field *field = &record->fields.at[i];
		size_t start = record->name_text.n;
		unescape_json(&record->name_text, field->name);
		field->name = str_skip(buf_str(&record->name_text), start);
		buf_char(&record->name_text, '\0');
		from = str_end(field->json);
	}
}

uint64_t new_shape(void)
{
	static uint64_t shapes;
	return ++shapes;
}

static const char *scan_new_shape(Scan *scan, Record *record, const char *text)
{
	record->shape = new_shape();
	record->fields.n = record->gaps.n = 0;
	if (*text != '{')
		return fail(scan, text, "expected a JSON object");
	const char *p = skip_space(scan, text + 1);
	while (*p != '}') {
		Field field;
		if (record->fields.n == MAX_FIELDS)
			return fail(scan, p, "more fields than the limit of 16384");
		if (!(p = scan_name(scan, p, &field.name)) || !(p = scan_field(scan, p, &field)) ||
		    !(p = scan_separator(scan, p, '}')))
			return NULL;
		PUSH(record->fields, field);
	}
	if (scan->loose)
		return p + 1;
	remember_shape(record, str_between(text, p + 1));
	const Field *repeated = repeated_field(record);
	if (!repeated)
		return p + 1;
	record->gaps.n = 0;
	*scan->error = (ScanError){text, "the record has two fields named", repeated->name};
	return NULL;
}

const char *record_scan(Record *record, const char *text, ScanError *error)
{
	Scan scan = {.error = error};
	const char *end = record->gaps.n ? scan_known_shape(&scan, record, text) : NULL;
	if (!end) {
		scan.loose = false;
		if (!(end = scan_new_shape(&scan, record, text)))
			return NULL;
	}
	record->text = str_between(text, end);
	if (!scan.loose)
		return end;
	record->tidied.n = 0;
	tidy_json(&record->tidied, record->text, true);
	if (record_scan(record, buf_str(&record->tidied).p, error))
		return end;
	error->at = text;
	return NULL;
}

void record_rescan(Record *record, const char *text)
{
	ScanError error;
	if (!record_scan(record, text, &error))
		die_at(record->place, "%s %.*s", error.problem, STR_ARG(error.subject));
}

void record_release(Record *record)
{
	free(record->fields.at);
	free(record->gaps.at);
	buf_release(&record->gap_text);
	buf_release(&record->name_text);
	buf_release(&record->tidied);
	*record = (Record){0};
}

bool array_next(Str *items, Str *element)
{
	ScanError error;
	Scan scan = {.error = &error};
	ValueType type;
	const char *start = *items->p == ']' ? items->p : skip_space(&scan, items->p + 1);
	const char *end = *start == ']' ? NULL : scan_value(&scan, start, &type, 1);
	if (!end)
		return false;
	*element = str_between(start, end);
	*items = str_between(skip_space(&scan, end), str_end(*items));
	return true;
}

void tidy_json(Buf *out, Str json, bool compact)
{
	bool in_string = false;
	for (const char *p = json.p, *end = str_end(json); p < end; p++) {
		size_t length = in_string ? 0 : non_finite_length(p);
		if (length) {
			buf_puts(out, "null");
			p += length - 1;
		} else if (in_string || !compact || !is_space(*p)) {
			buf_char(out, *p);
			if (in_string && *p == '\\' && p + 1 < end)
				buf_char(out, *++p);
			else if (*p == '"')
				in_string = !in_string;
		}
	}
}

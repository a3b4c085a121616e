/*
 * What a format is written against. A format is one file that defines a Format, and one row in a
 * formats.def that says what shape of input it takes and how large that may be. It recognises its
 * input by content, and writes each result between begin_result() and end_result().
 */
#pragma once

#include <jansson.h>
#include <math.h>

#include "base/number.h"
#include "base/snake_case.h"
#include "grid/grid.h"
#include "ndjson/write.h"
#include "records/builder.h"
#include "records/metric.h"
#include "text/failure.h"
#include "text/numeral.h"

/* The text under a heading, or in a block of code, of a Markdown page. */
typedef struct {
	size_t first_line;
	Str name;
} PagePart;

typedef struct {
	bool are_known;
	VEC(PagePart) list;
	Arena names;
} PageParts;

typedef struct {
	const char *path;
	Str within;   /* its path below the folder that was named; empty if the file itself was */
	Place place;  /* for messages: next_line(), json_object_at() and read_xml() move it */
	Str text;     /* UTF-8; empty for a folder */
	json_t *json; /* NULL unless all the text is one JSON value */
	int decimal;  /* a DecimalMark, or -1 to work it out */
	bool is_zip;  /* then `text` is empty */
	bool paths_may_be_arms; /* the command line has other paths, and names no arm */
	size_t records, passed_over;
	Builder result; /* the one being written */

	/* The rest belongs to the helpers below. */
	Buf bytes, plain, members, case_text, settings, options, verbatim, cautions, commit, date;
	Buf left_out;
	const char *doubt; /* a caution for every result; may be NULL */
	bool *noted_runs;
	Str part;
	size_t occurrence;
	PageParts parts;
	Occurrences occurrences;
	Builder directions;
	bool looks_like_json, is_plain_known, run_failed, format_is_guessed;
	json_error_t json_error, objects_error; /* `text` is empty if there was none */
	json_t *objects;
	Sizes object_lines;
} Input;

typedef struct {
	const char *name;
	bool (*recognise)(Input *input); /* writes nothing, and does not die */
	void (*import)(Input *input);    /* --format calls it on input that was not recognised */
} Format;

/* Dies, naming the file and the line that was read last. */
#define refuse(input, ...) die_at((input)->place, __VA_ARGS__)

/* Results: result.c. A field that is set again is replaced. */

/* Starts a record with `name`, unless that is empty. Each sample is a result of its own. */
void begin_result(Input *input, Str name);
/* The same for a sample that has an arm whenever there are several paths. */
void begin_sample(Input *input, Str name);
/* Adds `case`, `settings`, `options`, `directions`, `verbatim`, `cautions`, `commit`, `date`, `arm`
 * and `source`, and writes the record. */
void end_result(Input *input);
void set_text(Input *input, const char *field, Str text);            /* empty text sets nothing */
void set_number(Input *input, const char *field, double value);      /* NAN is null */
void set_json(Input *input, const char *field, const json_t *value); /* NULL sets nothing */
bool is_set(const Input *input, const char *field);
/* A field that the file names. If this record has that name already, or perfpipe gives it a
 * meaning, it goes under displaced_name(). So set the format's own fields first. */
void keep_number(Input *input, Str name, double value);
void keep_field(Input *input, Str name, Str json);
/* The members of `object` but for those in `except`. These may set what perfpipe has a name for. */
void keep_members(Input *input, const json_t *object, Words except);
/* Adds NAME=value to `case`, which tells results of one name apart. Whether to call it must
 * follow from this result alone, so that no other result can rename it. */
void add_case(Input *input, Str name, Str value);
void add_case_json(Input *input, Str name, const json_t *value);
/* The headings above this line, if the text is a page: pasted.c. They join `case`. */
Str part_of_page(Input *input, size_t line);
/* Adds NAME=value to `settings`, which two runs must agree on. Empty text adds nothing. */
void note_setting(Input *input, const char *name, Str value);
/* The same for `options`: two runs may differ in these, but are then not samples of one test. */
void note_option(Input *input, const char *name, Str value);
/* A string, a number, or 1 or 0 for a truth value; empty for NULL. Lasts until the next call. */
Str setting_text(const json_t *value);
/* Where a name that repeats in a file is no sample: adds occurrence=N from the second on. */
void set_occurrence(Input *input, size_t occurrence);
/* How many results of this input have had the identity that is set so far, this one included. */
size_t occurrence_of_result(Input *input);
/* How many times it has been asked about the formatted key for this input, this time included. */
size_t count_occurrence(Input *input, const char *format, ...) PRINTF_LIKE(2);
/* A doubt about this result that could not change a verdict. */
void add_caution(Input *input, const char *format, ...) PRINTF_LIKE(2);
/* Says what the input has that may be results, and is not read. The run then fails, unless --format
 * chose what to read. */
void note_left_out(Input *input, const char *format, ...) PRINTF_LIKE(2);
/* The file's own word on which way is better. Nothing is written where the name says the same. */
void set_direction(Input *input, const char *metric, Better better);
/* Sets `status`, and `reason` unless it is empty. */
void set_failed(Input *input, Str reason);
void set_skipped(Input *input, Str reason);
/* A whole record that says that `name` failed, or that the run did not end, which is said once. */
#define WHOLE_RUN "(run)" /* the name where no benchmark can be blamed */
void write_failure(Input *input, Str name, Str reason);
/* These hold for the results that follow; empty text or NAN takes them back. A date is ISO 8601,
 * perhaps with a space for the T; any other is left out. */
void state_commit(Input *input, Str commit);
void state_date(Input *input, Str date);
void state_unix_date(Input *input, double seconds);

/* Values with their units: quantity.c. The grammar in lib/units says what a unit means. */

/* `value`, stated in `unit`, in the unit that `field` is named for: "time_us", 3, "ms" gives 3000.
 * A unit that is unknown, or of another kind, is fatal. */
double in_unit_of(const Input *input, const char *field, double value, Str unit);
/* Whether it can be converted. */
bool is_unit_for(const char *field, Str unit);
/* Sets `field` to that. */
void set_converted(Input *input, const char *field, double value, Str unit);
/* For a value whose kind only the file knows. The field is named from `label`, which may be empty,
 * and `unit`, and is the same whatever multiple of the unit a run chose. Returns the field, which
 * lasts as long as the program. */
const char *set_quantity(Input *input, Str label, double value, Str unit);
/* Sets METRIC_KIND, where `kind` is "sd", "min", "max", "median" or "error". `unit` is empty if the
 * value is in the metric's own. NAN sets nothing. */
void set_spread(Input *input, const char *metric, const char *kind, double value, Str unit);
/* Sets the spreads that `object` has under these keys. */
typedef struct {
	const char *sd, *median, *min, *max;
} SpreadKeys;
void set_spreads(Input *input, const char *metric, const json_t *object, SpreadKeys keys, Str unit);
/* Sets METRIC_error to a value that was worked out, without the digits that arithmetic adds. */
void set_computed_error(Input *input, const char *metric, double value);

/* Lines and words: lines.c. */

typedef struct {
	Input *input;
	Str rest, line; /* `line` keeps its indent, and has no blanks at its end */
	size_t number;
	bool is_derived; /* from text that is not the file's own, so that its numbers place nothing */
} Lines;

/* The text without colour codes or no-break spaces. */
Str plain_text(Input *input);
/* Its lines, without the time stamps of a CI log:
 * for (Lines at = lines_of(input); next_line(&at);) ... */
Lines lines_of(Input *input);
bool next_line(Lines *lines);
/* The line after this one, trimmed, without moving on. */
Str peek_line(const Lines *lines);
/* Whether the last line was read, and has no line end: it may be cut off. */
bool is_open_end(const Lines *lines);
/* Removes and returns the first or the last word; empty if there is none. */
Str next_word(Str *line);
Str last_word(Str *line);
/* Splits `text` at the first `mark` and trims both parts. False, with nothing set, if it has none.
 */
bool split_at(Str text, const char *mark, Str *before, Str *after);
/* Removes `suffix` from `text` if it is there. */
bool take_end(Str *text, const char *suffix);
/* `text` without `quote` at both its ends, if it has them. */
Str unquoted(Str text, char quote);
/* Like str_take(), in any letter case. */
bool take_nocase(Str *text, const char *prefix);
/* A number as a program prints it, perhaps with groups of thousands. */
bool parse_printed(Str text, DecimalMark mark, double *value);
/* The same, and fatal if it is none. */
double printed_number(const Input *input, Str text, DecimalMark mark);
/* A number with either decimal mark, from a program that groups no digits. */
bool parse_ungrouped(Str text, double *value);
/* The same, with NAN for a placeholder. Other text is fatal. */
double ungrouped_number(const Input *input, Str text);

/* Quick searches of the plain text, for telling formats apart: marks.c. */

bool text_has(Input *input, const char *mark);
/* False only if the text lacks `mark` in any letter case. */
bool text_may_have(Input *input, const char *mark);
/* A line that is wanted must have one of `marks`: a text with none is not walked. */
bool any_line_is(Input *input, bool (*is_wanted)(Str line), Words marks);

/* JSON: json.c. */

/* Parses part of the text, as for JSON behind a prefix. Faults are fatal. The caller frees it. */
json_t *parse_json(const Input *input, Str text);
/* An array of the input's objects: the elements of one array, or each object that starts a line,
 * as in NDJSON, with other text between them passed over. */
const json_t *json_objects(Input *input);
/* One of those, or NULL past the last. Messages then name its line. */
const json_t *json_object_at(Input *input, size_t index);
/* Whether any of them has `key`. */
bool any_object_has(Input *input, const char *key);
/* Members of objects. Those that are required die, naming the file and the key, if absent or of
 * another type. */
const char *optional_text(const json_t *object, const char *key); /* "" if absent */
const char *required_text(const Input *input, const json_t *object, const char *key);
const json_t *required_array(const Input *input, const json_t *object, const char *key);
const json_t *required_object(const Input *input, const json_t *object, const char *key);
/* A number, or a string that holds one; NAN for null and NULL. Anything else is fatal. */
double number_of(const Input *input, const json_t *value, const char *what);
double number_at(const Input *input, const json_t *object, const char *key);
/* true, or a string that spells it. */
bool says_true(const json_t *value);
/* The first element of the array under `key`, or NULL. */
const json_t *first_in(const json_t *object, const char *key);
/* for (Member at = MEMBERS_OF(object); next_member(&at);) ... in the order of the file. */
typedef struct {
	const json_t *object, *value;
	const char *key;
	void *position;
} Member;
#define MEMBERS_OF(json) ((Member){.object = (json)})
bool next_member(Member *member);
void add_json(Buf *out, const json_t *value);

/* XML: xml.c. */

typedef struct {
	/* `attributes` is name, value, name, value... and NULL. */
	void (*open)(Input *input, void *context, Str element, Words attributes);
	void (*close)(Input *input, void *context, Str element);
} XmlHandlers;

/* Reads the document that starts `text`, a part of the input. Faults are fatal. */
void read_xml(Input *input, Str text, XmlHandlers handlers, void *context);
Str xml_attribute(Words attributes, const char *name); /* empty if absent */

/* The file's own columns: verbatim.c. `row` is an object of strings, as row_object() gives. */

/* Keeps the cells whose fields the result has not set. Those in `verbatim`, or all if that is
 * NULL, are marked. */
void keep_cells(Input *input, const json_t *row, Words verbatim);
/* Says that a field, if it is set, is bookkeeping or restates another: it is compared only when
 * named, and tells no samples apart. */
void mark_verbatim(Input *input, const char *field);

/* Markdown tables that a program printed: printed.c. */

/* The caller releases it. */
Document printed_tables(Input *input);
/* The ones that a format reads. Any other is read as the user's own. */
bool is_dotnet_report(const Grid *grid);
bool is_llama_table(const Grid *grid);
/* Dies unless the row is as wide as the header. */
void require_whole_row(const Grid *grid, const GridRow *row);

/* Files: input.c. */

/* For a format that reads a folder, or a file beside its own. */
void input_open(Input *input, const char *path);
void input_close(Input *input);
/* NULL if there is no such file. Faults are fatal. The caller frees it. */
json_t *load_json_file(const char *path);

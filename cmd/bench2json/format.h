/* A file that another tool saved, and the interface of a format that may read it. */
#pragma once

#include <jansson.h>

#include "records/backlog.h"
#include "records/write.h"
#include "sheet.h"

typedef struct {
	const char *path;
	Str text;
	json_t *json;    /* NULL unless the text is JSON */
	const char *arm; /* for samples; NULL if there is none */
	int decimal;     /* a DecimalMark, or -1 to work it out */
	Sheet sheet;     /* parsed on first use */
	size_t records, passed_over;
} Input;

typedef struct {
	const char *name;
	bool (*recognise)(Input *input);
	void (*import)(Input *input);
} Format;

extern const Format gap9_format, gbench_format, hyperfine_format, pytest_format, pyperf_format,
    pytorch_json_format, polaris_summary_format, polaris_snapshot_format, go_format,
    pytorch_csv_format, csv_format;

/* Starts a record. A sample gets the input's arm. */
Buf *begin_measurement(Input *input);
Buf *begin_sample(Input *input, Str name);
/* Adds "source", and ends it. */
void end_record(const Input *input);
/* The same, unless the sheet has a column of that name. */
void end_sheet_record(const Input *input);
/* The text read as separated values; NULL if it is JSON. */
Sheet *sheet_of(Input *input);
/* A time given in units of 10^power seconds, in microseconds. */
void put_microseconds(Buf *out, const char *name, double value, int power);
/* The power of ten of "ns", "us", "ms" or "s"; anything else is fatal. */
int time_unit_power(const Input *input, const char *unit);

/* Members of JSON objects. Those that are required die, naming the file and the key, if absent or
 * of another type. */
const char *optional_text(const json_t *object, const char *key); /* "" if absent */
const char *required_text(const Input *input, const json_t *object, const char *key);
const json_t *required_array(const Input *input, const json_t *object, const char *key);
/* A number, or a string that holds one; NAN for null and NULL. */
double number_of(const Input *input, const json_t *value, const char *what);
/* The first element of the array under `key`, or NULL. */
const json_t *first_in(const json_t *object, const char *key);
void put_json_value(Buf *out, Str name, const json_t *value);
/* The members of `object`, but for those named in `except`, which reads "a|b". */
void put_json_members(Buf *out, const json_t *object, const char *except);

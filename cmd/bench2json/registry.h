/* The formats, in the order in which they are tried. */
#pragma once

#include "format.h"

/* What an input must be before a format is asked about it. */
typedef enum {
	FROM_ANY,         /* any file */
	FROM_JSON,        /* one JSON value, in input->json */
	FROM_LAX_JSON,    /* the same, in which a key may repeat: the last holds */
	FROM_OBJECTS,     /* json_objects(): an array, one object, or NDJSON amid other text */
	FROM_LAX_OBJECTS, /* the same, in which a key may repeat */
	FROM_TEXT,        /* anything but one JSON value, XML too */
	FROM_SHEET,       /* separated values: text that does not start like JSON */
	FROM_FOLDER,      /* input->path is a folder, and the format reads all that is in it */
} Shape;

/* No row may allow more. */
enum { MAX_INPUT_MB = 1024 };

typedef struct {
	const Format *format;
	Shape shape;
	size_t limit_mb;
} Registered;

/* As --format takes them, with bars between. */
const char *format_names(void);
const Registered *format_at(size_t index);
/* The first format that recognises the input, which has no text if it is a folder; else NULL. */
const Registered *identify(Input *input, bool is_folder);
/* For a format that was told by content: notes the output of other tools that the text also has. */
void note_other_formats(const Registered *chosen, Input *input);
/* Dies unless the input has the format's shape and is within its limit. */
void import_as(const Registered *row, Input *input);
/* Dies of the fault in the input's JSON, if it has one. */
void refuse_faulty_json(const Input *input);
/* Names output in the text that no format reads, and what to save instead; NULL if there is none.
 */
const char *unread_output(Input *input);
/* The same, but for output that only sums up what this format reads. */
const char *unread_output_beside(Input *input, const char *format);

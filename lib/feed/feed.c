#include "feed/feed.h"

void feed_open(Feed *feed, Operands files, bool partial)
{
	*feed = (Feed){.partial = partial};
	reader_open(&feed->reader, files);
}

void feed_open_file(Feed *feed, const char **path, bool partial)
{
	feed_open(feed, (Operands){path, 1, 1}, partial);
}

/* An envelope is one object that keeps its records in "tests", beside a summary or its date. */
static bool may_be_envelope(const Record *record)
{
	if (!record_get(record, "tests") ||
	    !(record_get(record, "generated_at") || record_get(record, "summary")))
		return false;
	/* What has a name or a value of its own is a record, whatever else it holds. */
	for (size_t i = 0; i < record->fields.n; i++) {
		Str name = record->fields.at[i].name;
		Role role = role_in(record, name);
		if (role == ROLE_IDENTITY || role == ROLE_METRIC || str_is(name, "candidate"))
			return false;
	}
	return true;
}

/* If the record is one, adds its tests to `records` and returns true. */
static bool envelope_open(const Record *record, Backlog *records)
{
	const Field *tests = record_get(record, "tests");
	if (tests->type != VALUE_ARRAY)
		return false;
	Str items = tests->json, item;
	bool any = array_next(&items, &item);
	if (any ? *item.p != '{' : !record_get(record, "generated_at"))
		return false;
	for (; any; any = array_next(&items, &item))
		backlog_push(records, item, record->place);
	return true;
}

/* With --partial, samples wait until their block is whole. Returns whether this one was
 * set aside. */
static bool enter_sample(Feed *feed, const Record *sample)
{
	size_t block = studies_add(&feed->studies, sample);
	feed->reader.tolerates_cut_off = feed->partial;
	feed->reader.cut_off_advice = "; finish the study with devbench --resume, or pass --partial";
	if (!feed->partial)
		return false;
	if (block != feed->held_block)
		backlog_release(&feed->held);
	feed->held_block = block;
	backlog_push(&feed->held, sample->text, sample->place);
	if (studies_block_is_whole(&feed->studies, block)) {
		backlog_release(&feed->ready);
		feed->ready = feed->held;
		feed->held = (Backlog){0};
	}
	return true;
}

static bool set_aside(Feed *feed, const Record *record)
{
	if (record->shape != feed->known_shape) {
		feed->known_shape = record->shape;
		if (is_study_sample(record))
			feed->kind = SHAPE_SAMPLE;
		else
			feed->kind = may_be_envelope(record) ? SHAPE_ENVELOPE : SHAPE_PLAIN;
	}
	if (feed->kind == SHAPE_SAMPLE)
		return enter_sample(feed, record);
	return feed->kind == SHAPE_ENVELOPE && envelope_open(record, &feed->ready);
}

static void note_names(Feed *feed, const Record *record)
{
	feed->named_shape = record->shape;
	for (size_t i = 0; i < record->fields.n; i++)
		if (map_intern(&feed->names, record->fields.at[i].name) >= MAX_FIELDS)
			die_at(record->place, "more field names than the limit of %d", MAX_FIELDS);
}

static inline const Record *hand_out(Feed *feed, const Record *record)
{
	if (record->shape != feed->named_shape)
		note_names(feed, record);
	if (feed->files_with_records == feed->reader.file)
		feed->files_with_records++;
	feed->count++;
	return record;
}

static inline const Record *read_next(Feed *feed)
{
	for (;;) {
		if (feed->ready.bytes.n && backlog_pop(&feed->ready, &feed->waiting))
			return hand_out(feed, &feed->waiting);
		const Record *record = reader_next(&feed->reader);
		if (!record)
			break;
		if (!set_aside(feed, record))
			return hand_out(feed, record);
	}
	studies_check(&feed->studies, feed->partial);
	studies_release(&feed->studies);
	feed->studies = (Studies){0};
	return NULL;
}

const Record *feed_next(Feed *feed)
{
	if (feed->ahead.taken < feed->ahead.bytes.n && backlog_pop(&feed->ahead, &feed->waiting))
		return &feed->waiting;
	return read_next(feed);
}

Backlog feed_look_ahead(Feed *feed, size_t count)
{
	for (const Record *record; feed->count < count && (record = read_next(feed));)
		backlog_push(&feed->ahead, record->text, record->place);
	return feed->ahead;
}

void feed_close(Feed *feed)
{
	backlog_release(&feed->ahead);
	reader_close(&feed->reader);
	record_release(&feed->waiting);
	map_release(&feed->names);
	studies_release(&feed->studies);
	backlog_release(&feed->ready);
	backlog_release(&feed->held);
}

const char *feed_name(const Feed *feed)
{
	return feed->reader.files.n == 1 ? source_name(feed->reader.files.at[0]) : "the input";
}

bool feed_saw(const Feed *feed, const char *name)
{
	if (map_find(&feed->names, str(name)) != NOT_FOUND)
		return true;
	for (size_t i = 0; i < feed->names.keys.n; i++)
		if (str_eq_nocase(str_trim(feed->names.keys.at[i]), str(name)))
			return true;
	return false;
}

const char *feed_field_list(const Feed *feed)
{
	return map_list(&feed->names);
}

void feed_require(const Feed *feed, const char *name)
{
	if (feed->count && !feed_saw(feed, name))
		die("%s: no record has the field \"%s\"; the fields are: %s", feed_name(feed), name,
		    feed_field_list(feed));
}

void feed_require_all(const Feed *feed, Strings names)
{
	for (size_t i = 0; i < names.n; i++)
		feed_require(feed, names.at[i]);
}

void feed_require_records(const Feed *feed)
{
	if (feed->files_with_records < feed->reader.files.n)
		die("%s: no records", source_name(feed->reader.files.at[feed->files_with_records]));
}

#include "arms.h"

#include "ndjson/backlog.h"
#include "records/key.h"
#include "records/outcome.h"

typedef struct {
	size_t records, failures;
	bool overlaps; /* has an identity that another path has */
} PathTally;

/* What waits to learn whether the paths are arms. A record's place holds its arm. */
static struct {
	Backlog records;
	Map identities;
	Sizes first_path; /* of each identity */
	VEC(PathTally) paths;
} unarmed;

static const char *current_arm;
static bool uses_arms;

static const Record *scan_members(Str members, Str case_text)
{
	static Buf text;
	static Record record;
	text.n = 0;
	buf_char(&text, '{');
	buf_add(&text, members);
	if (case_text.n)
		put_text(&text, "case", case_text);
	buf_char(&text, '}');
	record_rescan(&record, buf_str(&text).p);
	return &record;
}

Str identity_key(const Record *record)
{
	static KeySpec spec;
	if (!spec.parts.n)
		key_spec_identity(&spec, NULL);
	return key_of(&spec, record);
}

static void write_record(const Record *record, const char *arm)
{
	Buf *out = record_begin();
	put_members(out, record_members(record));
	if (arm && !record_get(record, "arm"))
		put_string(out, "arm", arm);
	record_end();
}

static void write_unarmed(void)
{
	Record record = {0};
	while (backlog_pop(&unarmed.records, &record))
		write_record(&record, uses_arms ? record.place.file : NULL);
	record_release(&record);
	backlog_release(&unarmed.records);
	map_release(&unarmed.identities);
}

void arms_require(void)
{
	if (uses_arms)
		return;
	uses_arms = true;
	write_unarmed();
}

static void hold_for_arm(const Record *record)
{
	size_t path = unarmed.paths.n - 1,
	       number = map_intern(&unarmed.identities, identity_key(record));
	if (number == unarmed.first_path.n)
		PUSH(unarmed.first_path, path);
	PathTally *own = &unarmed.paths.at[path],
	          *first = &unarmed.paths.at[unarmed.first_path.at[number]];
	if (first != own)
		first->overlaps = own->overlaps = true;
	own->records++;
	if (record_status(record) == STATUS_FAILED)
		own->failures++;
	backlog_push(&unarmed.records, record->text, (Place){current_arm, 0});
}

void write_with_arm(Str members, Str case_text)
{
	if (!current_arm) {
		Buf *out = record_begin();
		put_members(out, members);
		if (case_text.n)
			put_text(out, "case", case_text);
		record_end();
	} else if (uses_arms) {
		write_record(scan_members(members, case_text), current_arm);
	} else {
		hold_for_arm(scan_members(members, case_text));
	}
}

/* A run that died at its start has nothing in common with the other arm. */
static bool are_arms(void)
{
	bool all_overlap = true;
	for (const PathTally *path = unarmed.paths.at; path < unarmed.paths.at + unarmed.paths.n;
	     path++) {
		if (path->records && path->failures == path->records)
			return true;
		all_overlap &= path->overlaps;
	}
	return all_overlap;
}

void arms_begin_path(const char *arm, bool arm_is_certain)
{
	current_arm = arm;
	uses_arms |= arm_is_certain;
	PUSH(unarmed.paths, (PathTally){0});
}

void arms_finish(void)
{
	uses_arms |= are_arms();
	if (!uses_arms && unarmed.paths.n == 2)
		inform("the two paths have no benchmark in common, so they are read as parts of one run, "
		       "with no arm");
	write_unarmed();
}

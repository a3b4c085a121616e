#include "pairs.h"

#include "records/write.h"

/* What a cell's identity says, taken apart. */
typedef struct {
	const Cell *cell;
	const char *arm, *arm_json, *level, *level_json;
} Member;

typedef struct {
	Str fields;
	VEC(Member) members;
} Group;

typedef VEC(Group) Groups;

static Str members_of(const Record *record)
{
	Buf members = {0};
	put_fields_except(&members, record, NULL);
	return str(buf_keep(&members));
}

static Groups group_cells(const Samples *samples, const char *arm_field, Words except)
{
	Groups groups = {0};
	KeySpec spec = {0};
	Map keys = {0};
	key_spec_identity(&spec, except);
	for (size_t i = 0; i < samples->cells.n; i++) {
		const Record *identity = samples->cells.at[i].identity;
		size_t group = map_intern(&keys, key_of(&spec, identity));
		if (group >= groups.n)
			PUSH(groups, (Group){.fields = members_of(key_keep_fields(&spec))});
		const Field *arm = record_get(identity, arm_field), *level = record_get(identity, "level");
		PUSH(groups.at[group].members,
		     (Member){&samples->cells.at[i], field_keep(arm), keep(field_json(arm)),
		              field_keep(level), level ? keep(level->json) : NULL});
	}
	map_release(&keys);
	key_spec_release(&spec);
	return groups;
}

static void release_groups(Groups *groups)
{
	for (size_t i = 0; i < groups->n; i++)
		free(groups->at[i].members.at);
	free(groups->at);
}

/* Returns a cell that would share its pair with another from the same file, or NULL. */
static const Cell *pair_across_files(const Samples *samples, Words except, Pairs *pairs)
{
	Groups groups = group_cells(samples, "arm", except);
	const Cell *clash = NULL;
	pairs->n = 0;
	for (size_t g = 0; g < groups.n; g++) {
		const Cell *sides[2] = {NULL, NULL};
		for (size_t i = 0; i < groups.at[g].members.n; i++) {
			const Cell *cell = groups.at[g].members.at[i].cell;
			clash = sides[cell->file] ? cell : clash;
			sides[cell->file] = cell;
		}
		PUSH(*pairs, (Pair){groups.at[g].fields, sides[0], sides[1]});
	}
	release_groups(&groups);
	return clash;
}

/* The files are the arms. Their own arms count only where a file has several for one identity. */
static Pairs pair_two_files(const Samples *samples)
{
	Strings except = {0};
	PUSH(except, "arm");
	for (Words field = identity_fields(); *field; field++) {
		const char *name = *field;
		bool in_old = feed_saw(&samples->feeds[0], name);
		if (in_old == feed_saw(&samples->feeds[1], name))
			continue;
		PUSH(except, name);
		inform("only %s has \"%s\", so it is not part of the key",
		       feed_name(&samples->feeds[!in_old]), name);
	}
	PUSH(except, NULL);
	Pairs pairs = {0};
	const Cell *clash = pair_across_files(samples, except.at, &pairs);
	if (clash && (clash = pair_across_files(samples, except.at + 1, &pairs)))
		die_at(clash->place,
		       "these samples differ from earlier ones only in a field that the other file lacks");
	free(except.at);
	return pairs;
}

static void add_pair(Pairs *pairs, const Group *group, const Member *control, const Member *named,
                     const Cell *candidate)
{
	Buf fields = {0};
	put_members(&fields, group->fields);
	if (named)
		put_json(&fields, "arm", str(named->arm_json));
	if (named && named->level_json)
		put_json(&fields, "level", str(named->level_json));
	if (control)
		put_json(&fields, "baseline_arm", str(control->arm_json));
	PUSH(*pairs, (Pair){str(buf_keep(&fields)), control ? control->cell : NULL, candidate});
}

/* The member of `arm` at `level`, or else its first. */
static const Member *find_member(const Group *group, const char *arm, const char *level)
{
	const Member *found = NULL;
	for (size_t i = 0; i < group->members.n; i++) {
		const Member *member = &group->members.at[i];
		if (strcmp(member->arm, arm) == 0 &&
		    (!found || (level && strcmp(member->level, level) == 0)))
			found = member;
	}
	return found;
}

static const Member *flagged_control(const Group *group)
{
	for (size_t i = 0; i < group->members.n; i++)
		if (group->members.at[i].cell->control)
			return &group->members.at[i];
	return NULL;
}

/* `arms` has the first member of each arm in the whole input. */
static void pair_group(Pairs *pairs, const Group *group, const Group *arms, const char *control_arm)
{
	const Member *flagged = flagged_control(group);
	control_arm = flagged && !option_given("baseline") ? flagged->arm : control_arm;
	const Member *control = find_member(group, control_arm, NULL);
	size_t before = pairs->n;
	for (size_t i = 0; i < group->members.n; i++) {
		const Member *member = &group->members.at[i];
		if (strcmp(member->arm, control_arm) != 0)
			add_pair(pairs, group, find_member(group, control_arm, member->level), member,
			         member->cell);
	}
	/* With a single arm, its levels are set against its first. */
	for (size_t i = 1, others = pairs->n - before; !others && i < group->members.n; i++)
		add_pair(pairs, group, control, &group->members.at[i], group->members.at[i].cell);
	/* A planned study says itself what it holds; elsewhere an arm that other groups have is missing
	 * here. */
	for (size_t i = 0; control && !flagged && i < arms->members.n; i++)
		if (!find_member(group, arms->members.at[i].arm, NULL))
			add_pair(pairs, group, control, &arms->members.at[i], NULL);
	if (pairs->n == before)
		add_pair(pairs, group, control, NULL, NULL);
}

static Pairs pair_arms(const Samples *samples, const AbOptions *options)
{
	const Feed *feed = &samples->feeds[0];
	if (!feed_saw(feed, options->arm_field))
		die("%s: no record has the field \"%s\"; give two files, or name the arms' field with "
		    "--arm; the fields are: %s",
		    feed_name(feed), options->arm_field, feed_field_list(feed));
	Groups groups =
	    group_cells(samples, options->arm_field, WORDS("arm", "level", options->arm_field));
	Group arms = {0};
	Map names = {0};
	for (size_t g = 0; g < groups.n; g++)
		for (size_t i = 0; i < groups.at[g].members.n; i++)
			if (map_intern(&names, str(groups.at[g].members.at[i].arm)) >= arms.members.n)
				PUSH(arms.members, groups.at[g].members.at[i]);
	const char *control_arm = options->baseline ? options->baseline : "control";
	if (map_find(&names, str(control_arm)) == NOT_FOUND) {
		if (options->baseline || !arms.members.n)
			die("%s: no arm is named '%s'; the arms are: %s", feed_name(feed), control_arm,
			    map_list(&names));
		control_arm = arms.members.at[0].arm;
	}
	if (groups.n == samples->cells.n && names.keys.n == 1)
		die("%s: there is only one arm, '%s', and so nothing to compare", feed_name(feed),
		    control_arm);
	Pairs pairs = {0};
	for (size_t g = 0; g < groups.n; g++)
		pair_group(&pairs, &groups.at[g], &arms, control_arm);
	release_groups(&groups);
	free(arms.members.at);
	map_release(&names);
	return pairs;
}

Pairs pairs_of(const Samples *samples, const AbOptions *options)
{
	return samples->file_count == 2 ? pair_two_files(samples) : pair_arms(samples, options);
}

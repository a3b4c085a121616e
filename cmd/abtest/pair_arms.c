#include "io/path.h"
#include "ndjson/write.h"
#include "pairs.h"

/* A cell, with the arm and level of its identity taken out. */
typedef struct {
	const SampleCell *cell;
	const Field *arm, *level;
	size_t arm_number;
} ArmCell;

typedef VEC(ArmCell) ArmCells;

/* The cells of one test. */
typedef struct {
	const Record *identity;
	ArmCells members;
	size_t plan; /* its place among the plans */
} CellGroup;

/* The arms, each at each of its levels, that take turns in one section of a planned study. */
typedef struct {
	Map keys;
	ArmCells members;
	size_t control_arm; /* NOT_FOUND if none is marked */
} PlannedArms;

typedef struct {
	VEC(CellGroup) groups;
	Map arm_names;
	ArmCells arms; /* the first cell of each arm */
	VEC(PlannedArms) plans;
} CellGroups;

static CellGroups group_cells(const Samples *samples, KeySpec *spec, const char *arm_field)
{
	CellGroups all = {0};
	Map keys = {0};
	Buf scratch = {0};
	for (size_t i = 0; i < samples->cells.n; i++) {
		const SampleCell *cell = &samples->cells.at[i];
		size_t group = map_intern(&keys, key_of(spec, cell->subject->identity));
		if (group >= all.groups.n)
			PUSH(all.groups, (CellGroup){.identity = key_keep_fields(spec)});
		ArmCell member = {cell, record_get(cell->subject->identity, arm_field),
		                  record_get(cell->subject->identity, "level"), 0};
		member.arm_number = map_intern(&all.arm_names, field_text(member.arm, &scratch));
		if (member.arm_number == all.arms.n)
			PUSH(all.arms, member);
		PUSH(all.groups.at[group].members, member);
	}
	buf_release(&scratch);
	map_release(&keys);
	return all;
}

static void release_groups(CellGroups *all)
{
	for (size_t i = 0; i < all->groups.n; i++)
		free(all->groups.at[i].members.at);
	for (size_t i = 0; i < all->plans.n; i++) {
		map_release(&all->plans.at[i].keys);
		free(all->plans.at[i].members.at);
	}
	free(all->plans.at);
	free(all->groups.at);
	free(all->arms.at);
	map_release(&all->arm_names);
}

/* `named` gives the arm and level to write. */
static void add_pair(CellPairs *pairs, const CellGroup *group, const ArmCell *control,
                     const ArmCell *named, const SampleCell *candidate)
{
	Buf fields = {0};
	put_identity(&fields, group->identity);
	if (named)
		put_json(&fields, "arm", field_json(named->arm));
	if (named && named->level)
		put_json(&fields, "level", named->level->json);
	if (control)
		put_json(&fields, "baseline_arm", field_json(control->arm));
	PUSH(*pairs, (CellPair){str(buf_keep(&fields)), {control ? control->cell : NULL, candidate}});
}

static const ArmCell *flagged_control(const CellGroup *group)
{
	for (size_t i = 0; i < group->members.n; i++)
		if (group->members.at[i].cell->control)
			return &group->members.at[i];
	return NULL;
}

/* Each arm meets the control at its own level, or else at the control's first. Returns that one. */
static const ArmCell *pair_with_control(CellPairs *pairs, const CellGroup *group,
                                        size_t control_arm)
{
	const ArmCell *start = group->members.at, *end = start + group->members.n;
	Map levels = {0};
	VEC(const ArmCell *) controls = {0};
	for (const ArmCell *member = start; member < end; member++)
		if (member->arm_number == control_arm &&
		    map_intern(&levels, field_bare(member->level)) == controls.n)
			PUSH(controls, member);
	const ArmCell *first = controls.n ? controls.at[0] : NULL;
	for (const ArmCell *member = start; member < end; member++) {
		size_t level = map_find(&levels, field_bare(member->level));
		if (member->arm_number != control_arm)
			add_pair(pairs, group, level < controls.n ? controls.at[level] : first, member,
			         member->cell);
	}
	map_release(&levels);
	free(controls.at);
	return first;
}

/* Pairs the control with each of `expected` that the group lacks. */
static void add_missing(CellPairs *pairs, const CellGroup *group, const ArmCell *control,
                        ArmCells expected, bool at_each_level)
{
	Map present = {0};
	for (const ArmCell *arm = group->members.at; arm < END(group->members); arm++)
		map_intern_under(&present, arm->arm_number, field_bare(at_each_level ? arm->level : NULL));
	for (const ArmCell *arm = expected.at; arm < END(expected); arm++)
		if (map_find_under(&present, arm->arm_number,
		                   field_bare(at_each_level ? arm->level : NULL)) == NOT_FOUND)
			add_pair(pairs, group, control, arm, NULL);
	map_release(&present);
}

static void gather_plans(CellGroups *all)
{
	Map keys = {0};
	Buf key = {0};
	for (size_t g = 0; g < all->groups.n; g++) {
		CellGroup *group = &all->groups.at[g];
		const SampleCell *first = group->members.at[0].cell;
		key.n = 0;
		buf_printf(&key, "%s\n%.*s", first->study,
		           STR_ARG(field_bare(record_get(first->subject->identity, "section"))));
		group->plan = map_intern(&keys, buf_str(&key));
		if (group->plan == all->plans.n)
			PUSH(all->plans, (PlannedArms){.control_arm = NOT_FOUND});
		PlannedArms *plan = &all->plans.at[group->plan];
		for (size_t i = 0; i < group->members.n; i++) {
			const ArmCell *member = &group->members.at[i];
			if (strcmp(member->cell->study, first->study) != 0)
				continue;
			if (member->cell->control)
				plan->control_arm = member->arm_number;
			if (*first->study && map_intern_under(&plan->keys, member->arm_number,
			                                      field_bare(member->level)) == plan->members.n)
				PUSH(plan->members, *member);
		}
	}
	buf_release(&key);
	map_release(&keys);
}

/* `expected` has the arms that every group should have; NULL if there is no telling. */
static void pair_group(CellPairs *pairs, const CellGroup *group, const ArmCells *expected,
                       const PlannedArms *plan, size_t control_arm)
{
	const ArmCell *flagged = flagged_control(group);
	size_t marked = flagged ? flagged->arm_number : plan->control_arm;
	if (marked != NOT_FOUND && !option_given("baseline"))
		control_arm = marked;
	size_t before = pairs->n;
	const ArmCell *control = pair_with_control(pairs, group, control_arm);
	/* With a single arm, its levels are set against its first. */
	for (size_t i = 1, others = pairs->n - before; !others && i < group->members.n; i++)
		add_pair(pairs, group, control, &group->members.at[i], group->members.at[i].cell);
	/* A planned study says itself what it holds. Where the workload is a harness, one arm may not
	 * report a benchmark that the others do. */
	if (control && flagged && !option_given("arm"))
		add_missing(pairs, group, control, plan->members, true);
	if (control && !flagged && expected)
		add_missing(pairs, group, control, *expected, false);
	if (pairs->n == before)
		add_pair(pairs, group, control, NULL, NULL);
}

/* As a shell would sort them in any locale: some skip punctuation and letter case. */
static bool is_sorted(const char *first, const char *second)
{
	if (strcmp(first, second) < 0)
		return true;
	for (;; first++, second++) {
		while (*first && !is_alnum(*first))
			first++;
		while (*second && !is_alnum(*second))
			second++;
		if (!*first || to_lower(*first) != to_lower(*second))
			return to_lower(*first) < to_lower(*second);
	}
}

/* A shell's pattern puts new.json before old.json, which would turn each regression into a gain.
 * And where every arm says that it is no control, the real one has been lost. */
static bool is_first_by_chance(const CellGroups *all)
{
	for (size_t i = 0; i < all->plans.n; i++)
		if (all->plans.at[i].control_arm != NOT_FOUND)
			return false;
	const SampleCell *first = all->arms.at[0].cell;
	bool are_listed_files = all->arms.n > 1;
	for (size_t i = 1; i < all->arms.n; i++)
		are_listed_files &=
		    is_sorted(all->arms.at[i - 1].cell->source, all->arms.at[i].cell->source);
	return are_listed_files || first->says_role ||
	       is_one_of(path_stem(all->arm_names.keys.at[0].p),
	                 WORDS("new", "after", "candidate", "head", "pr"));
}

CellPairs pair_arms(Samples *samples, const AbOptions *options)
{
	const Feed *feed = &samples->feeds[0];
	if (!feed_saw(feed, options->arm_field))
		die("%s: no record has the field \"%s\"; give two files, or name the arms' field with "
		    "--arm; the fields are: %s",
		    feed_name(feed), options->arm_field, feed_field_list(feed));
	KeySpec spec = {0};
	for (size_t i = 0; i < samples->key.n; i++)
		if (!is_one_of(str(samples->key.at[i]), WORDS("arm", "level", options->arm_field)))
			key_spec_add(&spec, samples->key.at[i]);
	CellGroups all = group_cells(samples, &spec, options->arm_field);
	size_t control =
	    map_find(&all.arm_names, str(options->baseline ? options->baseline : "control"));
	if (control == NOT_FOUND && options->baseline)
		die("%s: no arm is named '%s'; the arms are: %s", feed_name(feed), options->baseline,
		    map_list(&all.arm_names));
	if (all.groups.n == samples->cells.n && all.arms.n == 1)
		die("%s: there is only one arm, '%s', and so nothing to compare", feed_name(feed),
		    map_list(&all.arm_names));
	bool grid = arms_form_grid(all.groups.n, all.arms.n, samples->cells.n);
	if (!grid)
		cautions_add(&samples->cautions,
		             "most arms are in few of the tests, so no test is said to lack one");
	CellPairs pairs = {0};
	gather_plans(&all);
	samples->assumes_control = control == NOT_FOUND && all.arms.n && is_first_by_chance(&all);
	if (samples->assumes_control)
		cautions_add(&samples->cautions,
		             keepf("'%s' is the control only because it comes first; abtest --baseline "
		                   "names one",
		                   all.arm_names.keys.at[0].p));
	for (size_t g = 0; g < all.groups.n; g++)
		pair_group(&pairs, &all.groups.at[g], grid ? &all.arms : NULL,
		           &all.plans.at[all.groups.at[g].plan], control == NOT_FOUND ? 0 : control);
	release_groups(&all);
	key_spec_release(&spec);
	return pairs;
}

#include "groups.h"
#include "io/path.h"
#include "ndjson/write.h"
#include "pairs.h"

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

static void add_missing_arms(CellPairs *pairs, const CellGroup *group, const ArmCell *control,
                             const ArmCells *arms)
{
	bool *present = xcalloc(arms->n, sizeof *present);
	for (size_t i = 0; i < group->members.n; i++)
		present[group->members.at[i].arm_number] = true;
	for (size_t i = 0; i < arms->n; i++)
		if (!present[i])
			add_pair(pairs, group, control, &arms->at[i], NULL);
	free(present);
}

/* The member's number among the plan's arms and levels. */
static size_t place_in_plan(PlannedArms *plan, const ArmCell *member)
{
	Buf key = {0};
	buf_printf(&key, "%zu %.*s", member->arm_number, STR_ARG(field_bare(member->level)));
	size_t place = map_intern(&plan->keys, buf_str(&key));
	buf_release(&key);
	return place;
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
			if (*first->study && place_in_plan(plan, member) == plan->members.n)
				PUSH(plan->members, *member);
		}
	}
	buf_release(&key);
	map_release(&keys);
}

/* Where the workload is a harness, one arm may not report a benchmark that the others do. */
static void add_unreported(CellPairs *pairs, const CellGroup *group, const ArmCell *control,
                           PlannedArms *plan)
{
	bool *present = xcalloc(plan->members.n, sizeof *present);
	for (size_t i = 0; i < group->members.n; i++) {
		size_t place = place_in_plan(plan, &group->members.at[i]);
		if (place < plan->members.n)
			present[place] = true;
	}
	for (size_t i = 0; i < plan->members.n; i++)
		if (!present[i])
			add_pair(pairs, group, control, &plan->members.at[i], NULL);
	free(present);
}

/* `expected` has the arms that every group should have; NULL if there is no telling. */
static void pair_group(CellPairs *pairs, const CellGroup *group, const ArmCells *expected,
                       PlannedArms *plan, size_t control_arm)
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
	/* A planned study says itself what it holds. */
	if (control && flagged && !option_given("arm"))
		add_unreported(pairs, group, control, plan);
	if (control && !flagged && expected)
		add_missing_arms(pairs, group, control, expected);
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

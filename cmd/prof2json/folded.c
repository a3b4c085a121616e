/* Folded stacks: "root;child;leaf COUNT". */
#include "base/number.h"
#include "formats.h"

/* Removes the last word, if it is a number. */
static bool take_count(Str *line, double *count)
{
	size_t start = line->n;
	while (start && !is_space(line->p[start - 1]))
		start--;
	if (!start || !number_parse(str_skip(*line, start), count))
		return false;
	line->n = start - 1;
	return true;
}

bool is_folded_stack(Str line)
{
	double count;
	return take_count(&line, &count);
}

/* A collapser may add a process's number to its command, which is the root. */
static Str without_process(Str root)
{
	const char *dash = str_last(root, '-');
	bool has_number = dash && dash + 1 < str_end(root) &&
	                  dash + 1 + strspn(dash + 1, "0123456789/?") >= str_end(root);
	return has_number ? str_between(root.p, dash) : root;
}

static void add_stack(Profile *profile, Str stack, size_t event, double count)
{
	StackWalk walk = {0};
	for (bool is_root = false; !is_root && !walk.is_settled;) {
		const char *mark = str_last(stack, ';');
		is_root = !mark;
		Str frame = mark ? str_between(mark + 1, str_end(stack)) : without_process(stack);
		stack.n = mark ? (size_t)(mark - stack.p) : 0;
		size_t object =
		    profile_object(profile, str_ends(frame, "_[k]") ? STR("[kernel]") : STR(""));
		stack_add_frame(&walk, profile,
		                profile_function(profile, object, profile_name(profile, frame)));
	}
	stack_add_cost(&walk, profile, event, count);
}

void read_folded(Profile *profile, ProfileLines *lines)
{
	size_t event = profile_event(profile, STR("samples")), stacks = 0, with_two_counts = 0;
	while (profile_next_line(lines)) {
		Str stack = lines->line;
		double count;
		if (!stack.n || *stack.p == '#')
			continue;
		if (memchr(stack.p, '\r', stack.n))
			die_at(profile->place, "the lines end in CR alone; convert them to LF");
		if (!take_count(&stack, &count) || count < 0)
			die_at(profile->place, "the stack does not end in a count of 0 or more%s",
			       lines->is_open_end ? "; is the file cut off?" : "");
		if (lines->is_open_end)
			cautions_add(&profile->cautions,
			             "the last stack has no line end, so the file may be cut off");
		stacks++;
		with_two_counts += is_folded_stack(stack) ? 1 : 0;
		add_stack(profile, str_trim(stack), event, count);
	}
	if (stacks && with_two_counts == stacks)
		die_at(profile->place,
		       "each stack has two counts, as difffolded writes them; give the two profiles");
}

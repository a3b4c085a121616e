#include "history/logged.h"

#include "history/commit.h"
#include "history/git.h"

/* Marks the logged names that stand for this hash, whole or shortened, and counts them. */
static size_t mark_names_of(const Map *commits, Str hash, bool *chosen)
{
	size_t count = 0;
	for (; hash.n >= SHORTEST_HASH; hash.n--) {
		size_t commit = map_find(commits, hash);
		if (commit != NOT_FOUND) {
			chosen[commit] = true;
			count++;
		}
	}
	return count;
}

/* With a `revision`, says so if it takes another. */
static bool choose_ancestor(const Map *commits, const char *revision, const char *hash,
                            bool *chosen)
{
	Buf ancestors = {0};
	git_ancestors(&ancestors, hash);
	bool found = false;
	for (Str rest = buf_str(&ancestors); rest.n && !found;) {
		Str ancestor = str_cut_line(&rest);
		found = mark_names_of(commits, ancestor, chosen) > 0;
		if (found && revision && !str_is(ancestor, hash))
			inform("%s is not logged; taking its ancestor %.*s", revision, STR_ARG(ancestor));
	}
	buf_release(&ancestors);
	return found;
}

/* Without git, a hash may still be the start of one that is logged. */
static bool choose_by_start(const Map *commits, const char *revision, bool *chosen)
{
	if (!is_commit_hash(revision))
		return false;
	size_t count = mark_names_of(commits, str(revision), chosen);
	for (size_t i = 0; i < commits->keys.n; i++) {
		if (str_starts(commits->keys.at[i], revision)) {
			chosen[i] = true;
			count++;
		}
	}
	if (count > 1)
		die("'%s' could be any of %zu logged commits", revision, count);
	return count == 1;
}

bool *choose_logged(const Map *commits, const char *history, const char *revision)
{
	bool *chosen = xcalloc(commits->keys.n, sizeof *chosen);
	size_t exact = map_find(commits, str(revision));
	const char *hash = git_commit(revision);
	if (exact != NOT_FOUND) {
		chosen[exact] = true;
		mark_names_of(commits, str(hash), chosen);
	} else if (hash && !choose_ancestor(commits, revision, hash, chosen)) {
		die("%s: neither %s nor any of its ancestors is logged; is the clone shallow?", history,
		    revision);
	} else if (!hash && !choose_by_start(commits, revision, chosen)) {
		die("%s: '%s' is not logged, and git knows no such commit here", history, revision);
	}
	return chosen;
}

static bool has_hash(Commits commits)
{
	for (size_t i = 0; i < commits.n; i++)
		if (is_commit_hash(keep(commits.at[i])))
			return true;
	return false;
}

/* The logged name that the run builds on; empty if nothing tells. */
static Str find_base(NewRun *run, Commits commits)
{
	Map names = {0};
	for (size_t i = 0; i < commits.n; i++)
		map_intern(&names, commits.at[i]);
	bool *chosen = run->at ? choose_logged(&names, run->history, run->at)
	                       : xcalloc(names.keys.n, sizeof *chosen);
	size_t own = run->commit.n ? map_find(&names, run->commit) : NOT_FOUND;
	if (!run->at && own != NOT_FOUND) {
		chosen[own] = true;
	} else if (!run->at && has_hash(commits)) {
		bool is_ours = is_any_in_repository(commits);
		const char *head = is_ours ? git_commit("HEAD") : NULL;
		bool found = head && choose_ancestor(&names, NULL, head, chosen);
		if (!found && git_is_shallow())
			die("%s: this clone is too shallow to show which logged commit HEAD builds on; fetch "
			    "more of it, or name that commit with --at",
			    run->history);
		run->is_unrelated = is_ours && !found;
	}
	Str base = STR("");
	for (size_t i = 0; i < names.keys.n; i++)
		if (chosen[i])
			base = str(keep(names.keys.at[i]));
	free(chosen);
	map_release(&names);
	return base;
}

bool *choose_past_of(NewRun *run, Commits commits)
{
	if (!run->base.p)
		run->base = find_base(run, commits);
	size_t base = commits.n;
	while (base && !(run->base.n && str_eq(commits.at[base - 1], run->base)))
		base--;
	bool *past = base ? lineage_of(commits, base - 1) : xcalloc(commits.n, sizeof *past);
	size_t others = 0;
	for (size_t i = 0; i < commits.n; i++) {
		past[i] |= !base;
		others += past[i] && i + 1 != base ? 1 : 0;
	}
	/* Held against its own earlier runs, a slow commit would pass on the second try. */
	if (base && others && !run->at && str_eq(run->base, run->commit))
		past[base - 1] = false;
	return past;
}

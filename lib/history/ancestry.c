#include "history/ancestry.h"

#include "base/arithmetic.h"
#include "base/map.h"
#include "history/commit.h"
#include "history/git.h"
#include "stats/sort.h"

typedef struct {
	size_t child, parent;
} Edge;

/* The commits that git was asked about, and all their ancestors. Asking may take a second, so the
 * answer is kept. */
static struct {
	Map names;
	Sizes node_of;   /* for each name; NOT_FOUND if git does not know it */
	Map hashes;      /* the nodes, children before their parents */
	VEC(Edge) edges; /* in the order of their children */
} graph;

static bool is_hash(Str name)
{
	return name.n >= SHORTEST_HASH && strspn(name.p, "0123456789abcdef") >= name.n;
}

static void read_graph(Str lines)
{
	for (Str rest = lines; rest.n;) {
		Str line = str_cut_line(&rest);
		map_intern(&graph.hashes, str_cut(&line, ' '));
	}
	for (size_t child = 0; lines.n; child++) {
		Str line = str_cut_line(&lines);
		for (str_cut(&line, ' '); line.n;)
			PUSH(graph.edges, (Edge){child, map_intern(&graph.hashes, str_cut(&line, ' '))});
	}
}

/* A name may be the start of a hash. */
static void find_nodes(void)
{
	enum { LONGEST_HASH = 64 };
	bool has_length[LONGEST_HASH + 1] = {0};
	for (size_t i = 0; i < graph.names.keys.n; i++) {
		has_length[size_min(graph.names.keys.at[i].n, LONGEST_HASH)] = true;
		PUSH(graph.node_of, NOT_FOUND);
	}
	for (size_t node = 0; node < graph.hashes.keys.n; node++) {
		for (Str start = graph.hashes.keys.at[node]; start.n >= SHORTEST_HASH; start.n--) {
			bool may_be_name = start.n <= LONGEST_HASH && has_length[start.n];
			size_t name = may_be_name ? map_find(&graph.names, start) : NOT_FOUND;
			if (name != NOT_FOUND)
				graph.node_of.at[name] = node;
		}
	}
}

static void load_graph(Commits commits)
{
	bool has_new = false;
	for (size_t i = 0; i < commits.n; i++)
		has_new |= is_hash(commits.at[i]) && map_add(&graph.names, commits.at[i]);
	if (!has_new)
		return;
	Buf names = {0}, lines = {0};
	for (size_t i = 0; i < graph.names.keys.n; i++)
		buf_printf(&names, "%s\n", graph.names.keys.at[i].p);
	git_graph(&lines, buf_str(&names));
	map_release(&graph.hashes);
	graph.hashes = (Map){0};
	graph.node_of.n = graph.edges.n = 0;
	read_graph(buf_str(&lines));
	find_nodes();
	buf_release(&names);
	buf_release(&lines);
}

static size_t node_of(Str commit)
{
	size_t name = map_find(&graph.names, commit);
	return name == NOT_FOUND ? NOT_FOUND : graph.node_of.at[name];
}

bool is_any_in_repository(Commits commits)
{
	load_graph(commits);
	for (size_t i = 0; i < commits.n; i++)
		if (node_of(commits.at[i]) != NOT_FOUND)
			return true;
	return false;
}

void order_by_ancestry(Commits commits, size_t *sequence)
{
	if (!is_any_in_repository(commits))
		return;
	size_t nodes = graph.hashes.keys.n;
	/* For each node, the latest place that it or any of its ancestors has by date. */
	size_t *latest = xcalloc(nodes, sizeof *latest);
	for (size_t place = 0; place < commits.n; place++)
		if (node_of(commits.at[sequence[place]]) != NOT_FOUND)
			latest[node_of(commits.at[sequence[place]])] = place;
	for (const Edge *edge = END(graph.edges); edge != graph.edges.at;) {
		edge--;
		latest[edge->child] = size_max(latest[edge->child], latest[edge->parent]);
	}
	double *places = xcalloc(commits.n, sizeof *places);
	for (size_t place = 0; place < commits.n; place++) {
		size_t commit = sequence[place], node = node_of(commits.at[commit]);
		/* The fraction puts a parent before the children that have moved up to its place. */
		places[commit] =
		    node == NOT_FOUND ? (double)place : (double)latest[node] - (double)node / (double)nodes;
	}
	sort_sequence(sequence, places, commits.n);
	free(places);
	free(latest);
}

bool *lineage_of(Commits commits, size_t last)
{
	load_graph(commits);
	size_t start = node_of(commits.at[last]);
	bool *is_ancestor = xcalloc(graph.hashes.keys.n, sizeof *is_ancestor);
	if (start != NOT_FOUND)
		is_ancestor[start] = true;
	for (const Edge *edge = graph.edges.at; edge < END(graph.edges); edge++)
		is_ancestor[edge->parent] |= is_ancestor[edge->child];
	bool *leads_up = xcalloc(commits.n, sizeof *leads_up);
	for (size_t i = 0; i <= last; i++) {
		size_t node = node_of(commits.at[i]);
		leads_up[i] = start == NOT_FOUND || node == NOT_FOUND || is_ancestor[node];
	}
	free(is_ancestor);
	return leads_up;
}

size_t *first_to_have(Commits commits, Commits names)
{
	Str head = str(git_commit("HEAD"));
	load_graph(names);
	load_graph((Commits){&head, 1, 1});
	size_t *first = xcalloc(graph.hashes.keys.n, sizeof *first);
	for (size_t node = 0; node < graph.hashes.keys.n; node++)
		first[node] = NOT_FOUND;
	for (size_t i = commits.n + 1; i--;) {
		size_t node = node_of(i < commits.n ? commits.at[i] : head);
		if (node != NOT_FOUND)
			first[node] = i;
	}
	for (const Edge *edge = graph.edges.at; edge < END(graph.edges); edge++)
		first[edge->parent] = size_min(first[edge->parent], first[edge->child]);
	size_t *found = xcalloc(names.n, sizeof *found);
	for (size_t i = 0; i < names.n; i++)
		found[i] = node_of(names.at[i]) == NOT_FOUND ? NOT_FOUND : first[node_of(names.at[i])];
	free(first);
	return found;
}

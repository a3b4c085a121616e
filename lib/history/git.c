#include "history/git.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "io/file.h"
#include "io/path.h"

enum { CHUNK = 1 << 16, NOT_INSTALLED = -1, NO_INPUT = -1 };

/* Adds one of git's two streams to `out`, drops the other, and returns its wait status. */
static int capture(Buf *out, int stream, int input, Words argv)
{
	int ends[2];
	if (pipe2(ends, O_CLOEXEC) != 0)
		die_errno("cannot run", "git");
	posix_spawn_file_actions_t actions;
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
	if (input != NO_INPUT)
		posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
	int other = stream == STDOUT_FILENO ? STDERR_FILENO : STDOUT_FILENO;
	posix_spawn_file_actions_addopen(&actions, other, "/dev/null", O_WRONLY, 0);
	pid_t pid;
	bool started = posix_spawnp(&pid, argv[0], &actions, NULL, (char *const *)argv, environ) == 0;
	posix_spawn_file_actions_destroy(&actions);
	close(ends[1]);
	for (ssize_t got; (got = read(ends[0], buf_room(out, CHUNK), CHUNK)) != 0;) {
		if (got > 0)
			out->n += (size_t)got;
		else if (errno != EINTR)
			die_errno("cannot read from", "git");
	}
	close(ends[0]);
	int status;
	return started && waitpid(pid, &status, 0) == pid ? status : NOT_INSTALLED;
}

/* git exits alike outside any repository and in one that it refuses. Only its words differ. */
static void require_no_repository(Words argv)
{
	Buf said = {0}, cause = {0};
	setenv("LC_ALL", "C", true);
	capture(&said, STDERR_FILENO, NO_INPUT, argv);
	for (Str rest = buf_str(&said); rest.n;) {
		Str line = str_trim(str_cut_line(&rest));
		if (line.n)
			buf_printf(&cause, " %.*s", STR_ARG(line));
	}
	buf_release(&said);
	const char *text = buf_keep(&cause);
	if (!strstr(text, "not a git repository (or any"))
		die("git cannot use the repository here:%s", text);
	explain("git:%s", text);
}

/* Adds git's output to `out`. False if its answer is no, or there is no git or no repository. */
static bool run_git(Buf *out, Words argv)
{
	int status = capture(out, STDOUT_FILENO, NO_INPUT, argv);
	if (status == NOT_INSTALLED)
		return false;
	if (!WIFEXITED(status) || WEXITSTATUS(status) > EXIT_NO)
		require_no_repository(argv);
	return status == 0;
}

static const char *ask_git(Words argv)
{
	Buf out = {0};
	const char *answer = run_git(&out, argv) ? keep(str_trim(buf_str(&out))) : NULL;
	buf_release(&out);
	return answer;
}

const char *git_commit(const char *revision)
{
	if (*revision == '-' || *revision == '^') /* an option, or a range */
		return NULL;
	return ask_git(
	    WORDS("git", "rev-parse", "--verify", "--quiet", keepf("%s^{commit}", revision)));
}

const char *git_date(const char *commit)
{
	return ask_git(WORDS("git", "log", "-1", "--no-show-signature", "--format=%cI", commit, "--"));
}

void git_ancestors(Buf *out, const char *commit)
{
	if (!run_git(out, WORDS("git", "rev-list", "--first-parent", commit, "--")) ||
	    !run_git(out, WORDS("git", "rev-list", "--date-order", commit, "--")))
		die("git cannot list the ancestors of %s", commit);
}

/* A shallow clone hides the parents of its oldest commits, though their objects name them. */
static void add_hidden_parents(Buf *line, Str commit)
{
	Buf object = {0};
	capture(&object, STDOUT_FILENO, NO_INPUT, WORDS("git", "cat-file", "commit", keep(commit)));
	Str rest = buf_str(&object);
	str_cut_line(&rest);
	while (str_take(&rest, "parent ")) {
		buf_char(line, ' ');
		buf_add(line, str_cut_line(&rest));
	}
	buf_release(&object);
}

void git_graph(Buf *out, Str commits)
{
	int input = anonymous_file();
	if (!write_all(input, commits) || lseek(input, 0, SEEK_SET) != 0)
		die_errno("cannot write to", temporary_directory());
	Buf listed = {0};
	/* Without --missing, a partial clone would ask its remote for each commit that it lacks. */
	int status = capture(&listed, STDOUT_FILENO, input,
	                     WORDS("git", "rev-list", "--topo-order", "--parents", "--ignore-missing",
	                           "--missing=allow-any", "--stdin"));
	close(input);
	for (Str rest = buf_str(&listed); rest.n && status == 0;) {
		Str line = str_cut_line(&rest);
		buf_add(out, line);
		if (!memchr(line.p, ' ', line.n))
			add_hidden_parents(out, line);
		buf_char(out, '\n');
	}
	buf_release(&listed);
}

const char *git_newest_since(const char *commit)
{
	return ask_git(WORDS("git", "rev-list", "-1", "--no-merges", keepf("%s..HEAD", commit), "--"));
}

void git_blame(Buf *out, const char *path)
{
	capture(out, STDOUT_FILENO, NO_INPUT,
	        WORDS("git", "blame", "--first-parent", "-l", "-s", "-w", "-M", "--", path));
}

bool git_is_shallow(void)
{
	return str_is(str(ask_git(WORDS("git", "rev-parse", "--is-shallow-repository"))), "true");
}

const char *git_branch(void)
{
	return ask_git(WORDS("git", "branch", "--show-current"));
}

/* The file itself need not exist: a history that was deleted is about to be written again. */
static bool is_history(const char *path, const char *history)
{
	Str name = path_name(path);
	if (is_same_file(path, history))
		return true;
	return str_eq(name, path_name(history)) &&
	       is_same_file(keepf("%.*s.", (int)(name.p - path), path),
	                    keepf("%.*s.", (int)(path_name(history).p - history), history));
}

/* Each line of a history ends with when it was logged. */
static bool is_any_history(const char *path)
{
	enum { END_BYTES = 64 };
	Buf end = {0};
	bool is = is_file(path) && file_read_tail(path, END_BYTES, &end) &&
	          str_find(buf_str(&end), ",\"logged\":\"");
	buf_release(&end);
	return is;
}

/* An entry of git status --porcelain=v2 ends in its path. A conflict has two more fields. */
static Str path_of_entry(Str entry)
{
	enum { FIELDS_OF_CHANGE = 8, FIELDS_OF_CONFLICT = 10 };
	int fields = str_starts(entry, "u") ? FIELDS_OF_CONFLICT : FIELDS_OF_CHANGE;
	while (fields--)
		str_cut(&entry, ' ');
	return entry;
}

static const char *edited_file_under(const char *top, const char *history)
{
	static const char edits_within_submodule[] = "1 .M S.M";
	Buf entries = {0};
	if (!run_git(&entries,
	             WORDS("git", "-C", top, "--no-optional-locks", "status", "--porcelain=v2", "-z",
	                   "--no-renames", "--untracked-files=no", "--ignore-submodules=untracked")))
		die("git cannot say whether files in '%s' are edited; pass --commit", top);
	const char *edited = NULL;
	for (Str rest = buf_str(&entries); rest.n && !edited;) {
		Str entry = str_cut(&rest, '\0');
		if (str_starts(entry, "#"))
			continue;
		const char *path = path_join(top, keep(path_of_entry(entry)));
		if (str_starts(entry, edits_within_submodule))
			edited = edited_file_under(path, history);
		else if (!is_history(path, history) && !is_any_history(path))
			edited = path;
	}
	buf_release(&entries);
	return edited;
}

const char *git_edited_file(const char *history)
{
	if (!str_is(str(ask_git(WORDS("git", "rev-parse", "--is-inside-work-tree"))), "true"))
		return NULL;
	return edited_file_under(ask_git(WORDS("git", "rev-parse", "--show-toplevel")), history);
}

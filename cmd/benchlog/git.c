#include "git.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHUNK = 1 << 16 };

/* Adds git's output to `out`, and returns whether it succeeded. Its messages show with -v. */
static bool run_git(Buf *out, Words argv)
{
	int ends[2];
	if (pipe2(ends, O_CLOEXEC) != 0)
		die_errno("cannot run", "git");
	posix_spawn_file_actions_t actions;
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
	if (verbosity() != VERBOSE)
		posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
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
	return started && waitpid(pid, &status, 0) == pid && status == 0;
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
		die("git cannot list the ancestors of %s; -v shows why", commit);
}

const char *git_branch(void)
{
	return ask_git(WORDS("git", "branch", "--show-current"));
}

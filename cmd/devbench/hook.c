#include "hook.h"

#include <errno.h>
#include <math.h>

const char *hook_start(Child *child, const Trial *trial, CommandKind kind, int log)
{
	child_finish(child);
	if (child_start(child, &(Command){.argv = trial->argv[kind], .out = log, .err = log}))
		return NULL;
	return keepf("%s: cannot run '%s': %s", command_names[kind], trial->argv[kind][0],
	             strerror(errno));
}

const char *hook_describe_end(const Child *child, CommandKind kind)
{
	Buf text = {0};
	buf_printf(&text, "the %s command ", command_names[kind]);
	child_describe(&text, child);
	return buf_keep(&text);
}

const char *hook_run(Child *child, const Trial *trial, CommandKind kind, int log)
{
	if (!trial->argv[kind])
		return NULL;
	const char *problem = hook_start(child, trial, kind, log);
	if (problem)
		return problem;
	double limit = trial->settings.hook_timeout;
	if (child_wait(child, limit > 0 ? child->started + limit : INFINITY))
		return child_succeeded(child) ? NULL : hook_describe_end(child, kind);
	child_finish(child);
	return keepf("the %s command timed out", command_names[kind]);
}

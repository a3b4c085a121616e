#include "files.h"

static bool has_hooks(const Study *study)
{
	for (size_t t = 0; t < study->trials.n; t++)
		for (CommandKind kind = WORKLOAD; kind < COMMAND_KINDS; kind++)
			if (is_hook(kind) && study->trials.at[t]->argv[kind])
				return true;
	return false;
}

static void merge_command(Inputs *into, const char *const *argv, const char *input)
{
	Inputs found = inputs_of(argv, (Strings){&input, input != NULL, 1});
	inputs_merge(into, found);
	free(found.files.at);
}

StudyFiles files_of_study(const Study *study)
{
	StudyFiles files = {0};
	bool may_rebuild = has_hooks(study);
	for (size_t t = 0; t < study->trials.n; t++) {
		const Trial *trial = study->trials.at[t];
		for (CommandKind kind = WORKLOAD; kind < COMMAND_KINDS; kind++)
			if (trial->argv[kind])
				merge_command(&files.all, trial->argv[kind],
				              kind == WORKLOAD ? trial->input : NULL);
		Inputs program = inputs_of(WORDS(trial->argv[WORKLOAD][0]), (Strings){0});
		program.files.n = may_rebuild ? 0 : program.named;
		inputs_merge(&files.programs, program);
		free(program.files.at);
	}
	return files;
}

const char *files_new_stamp(StudyFiles *files)
{
	const char *changed = inputs_changed_code(files->programs);
	if (changed)
		die("'%s' changed while it was being measured; start a new study", changed);
	Buf stamp = {0};
	inputs_stamp(&stamp, files->all, 0);
	if (files->stamp && str_is(buf_str(&stamp), files->stamp)) {
		buf_release(&stamp);
		return NULL;
	}
	return files->stamp = buf_keep(&stamp);
}

void files_require_same(const StudyFiles *files, const char *path)
{
	const char *culprit = inputs_differ(files->all, str(files->stamp));
	if (culprit)
		die_at((Place){path, 0},
		       "%s since this study began, so its samples are of something else; remove the "
		       "study, or name another file",
		       *culprit ? keepf("'%s' has changed", culprit) : "a file that it used has gone");
}

void files_release(StudyFiles *files)
{
	free(files->all.files.at);
	free(files->programs.files.at);
}

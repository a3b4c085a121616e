/* Output that people save and that no format reads, and what to save instead. */
#include "registry.h"

static const struct {
	const char *mark, *what, *instead;
	const char *sums_up; /* the format whose results it repeats */
} unread[] = {
    {"Name (time in ", "pytest-benchmark's table", "run pytest with --benchmark-json", ""},
    {"Time (mean ± σ):", "what hyperfine prints", "run it with --export-json", ""},
    {": Mean +- std dev: ", "what pyperf prints", "run it with -o FILE.json", ""},
    {"Section: GPU Speed Of Light", "Nsight Compute's text page", "run ncu with --csv", ""},
    {"vs base ", "benchstat's table", "save what go test prints", "go"},
    {"maxresident)k", "GNU time's short report", "run time with -v", ""},
    {" (groupid=", "fio's report for people", "run it with --output-format=json", "fio"},
    {"iteration_duration....", "what k6 prints", "run it with --summary-export FILE", "k6"},
    {"Self CPU time total: ", "the PyTorch profiler's table", "call export_chrome_trace()", ""},
};

const char *unread_output_beside(Input *input, const char *format)
{
	for (size_t i = 0; i < COUNT(unread); i++)
		if (strcmp(format, unread[i].sums_up) != 0 && text_has(input, unread[i].mark))
			return keepf("%s is not read; %s", unread[i].what, unread[i].instead);
	return NULL;
}

const char *unread_output(Input *input)
{
	return unread_output_beside(input, "none");
}

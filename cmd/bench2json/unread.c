/* Output that people save and that no format reads, and what to save instead. */
#include "registry.h"

static const struct {
	Words marks; /* it has them all */
	const char *what, *instead;
	const char *sums_up; /* the format whose results it repeats */
} unread[] = {
    {WORDS("Name (time in "), "pytest-benchmark's table", "run pytest with --benchmark-json", ""},
    {WORDS("Time (mean ± σ):"), "what hyperfine prints", "run it with --export-json", ""},
    {WORDS(": Mean +- std dev: "), "what pyperf prints", "run it with -o FILE.json", ""},
    {WORDS("Section: GPU Speed Of Light"), "Nsight Compute's text page", "run ncu with --csv", ""},
    {WORDS("Section: Command line profiler metrics"), "Nsight Compute's text page",
     "run ncu with --csv", ""},
    {WORDS("vs base "), "benchstat's table", "save what go test prints", "go"},
    {WORDS("sec/op", "│"), "benchstat's table", "save what go test prints", "go"},
    {WORDS("benchmarking ", " R² "), "what Haskell's criterion prints", "run it with --csv FILE",
     ""},
    {WORDS("maxresident)k"), "GNU time's short report", "run time with -v", ""},
    {WORDS(" (groupid="), "fio's report for people", "run it with --output-format=json", "fio"},
    {WORDS("iteration_duration...."), "what k6 prints", "run it with --summary-export FILE", "k6"},
    {WORDS("Self CPU time total: "), "the PyTorch profiler's table", "call export_chrome_trace()",
     ""},
};

const char *unread_output_beside(Input *input, const char *format)
{
	for (size_t i = 0; i < COUNT(unread); i++) {
		Words mark = unread[i].marks;
		while (*mark && text_has(input, *mark))
			mark++;
		if (!*mark && strcmp(format, unread[i].sums_up) != 0)
			return keepf("%s is not read; %s", unread[i].what, unread[i].instead);
	}
	return NULL;
}

const char *unread_output(Input *input)
{
	return unread_output_beside(input, "none");
}

#include "text/failure.h"

static const Words failure_words =
    WORDS("oom", "out of memory", "fail", "failed", "failure", "err", "error", "timeout",
          "timed out", "crash", "crashed", "killed", "dnf", "segfault", "abort", "aborted", "wrong",
          "incorrect", "invalid", "segmentation fault", "core dumped");

bool is_failure_word(Str text)
{
	return is_one_of(text, failure_words);
}

bool tells_of_failure(Str text)
{
	for (Words word = failure_words; *word; word++)
		if (str_find_nocase(text, *word))
			return true;
	return false;
}

bool has_failure_word(Str text)
{
	for (Words word = failure_words; *word; word++) {
		const char *at = str_find_nocase(text, *word), *end = at ? at + strlen(*word) : NULL;
		if (at && (at == text.p || !is_letter(at[-1])) &&
		    (end == str_end(text) || !is_letter(*end)))
			return true;
	}
	return false;
}

static bool is_word_byte(char c)
{
	return !is_space(c);
}

bool is_crash_line(Str line)
{
	static const char *const marks[] = {"Segmentation fault",
	                                    "(core dumped)",
	                                    "terminate called",
	                                    "Illegal instruction",
	                                    "Bus error",
	                                    "Floating point exception",
	                                    "Abort trap",
	                                    "*** Aborted at",
	                                    "ERROR: AddressSanitizer",
	                                    "Process completed with exit code",
	                                    "FATAL ERROR: "};
	for (size_t i = 0; i < COUNT(marks); i++)
		if (str_find(line, marks[i]))
			return true;
	line = str_trim(line);
	Str word = str_span(line, is_word_byte), rest = str_skip(line, word.n);
	return (!rest.n && is_one_of(word, WORDS("Aborted", "Killed", "Terminated"))) ||
	       (str_starts(word, "make") && str_starts(rest, " *** "));
}

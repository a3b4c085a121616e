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

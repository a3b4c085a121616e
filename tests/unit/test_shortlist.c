/* A shortlist must hold every entry that fnmatch would accept, and few besides. */
#include <fnmatch.h>

#include "records/shortlist.h"
#include "stats/random.h"

enum { PATTERNS = 1500, TEXTS = 1500, LONGEST = 7, MOST_FOUND = 8 };

static const char *random_text(Random *random, const char *alphabet)
{
	Buf text = {0};
	for (size_t n = random_below(random, LONGEST + 1); n; n--)
		buf_char(&text, alphabet[random_below(random, strlen(alphabet))]);
	return buf_keep(&text);
}

static void search(Shortlist *list, const char *text)
{
	shortlist_begin(list, STR("time_us"));
	shortlist_find(list, STR("Name"), str(text));
}

static void misses_nothing(void)
{
	static const char *patterns[PATTERNS];
	Random random = {1};
	Shortlist list = {0};
	for (size_t i = 0; i < PATTERNS; i++) {
		patterns[i] = random_text(&random, "aabbc*?[[]]!^-:\\");
		shortlist_add(&list, i, &(Condition){"name", patterns[i]}, 1, NULL);
	}
	for (size_t t = 0; t < TEXTS; t++) {
		const char *text = t % 4 ? random_text(&random, "aaabbbc[]!") : patterns[t];
		bool found[PATTERNS] = {false};
		search(&list, text);
		for (size_t i = 0; i < list.found.n; i++)
			found[list.found.at[i]] = true;
		for (size_t i = 0; i < PATTERNS; i++)
			if (!found[i] && (strcmp(patterns[i], text) == 0 || fnmatch(patterns[i], text, 0) == 0))
				die("the pattern '%s' is not listed for '%s'", patterns[i], text);
	}
	shortlist_release(&list);
}

static void lists_few(const char *before, const char *after, const char *text)
{
	Shortlist list = {0};
	for (size_t i = 0; i < PATTERNS; i++) {
		Condition condition = {"name", keepf("%s%04zu%s", before, i, after)};
		shortlist_add(&list, i, &condition, 1, "time_ms");
	}
	search(&list, text);
	if (!list.found.n || list.found.n > MOST_FOUND)
		die("%zu entries are listed for '%s'", list.found.n, text);
	shortlist_release(&list);
}

int main(void)
{
	misses_nothing();
	lists_few("*", "*", "case_0700_fp32");
	lists_few("a_long_start*_", "", "a_long_start_0700");
	lists_few("test[", "]", "test[0700]");
	return EXIT_SUCCESS;
}

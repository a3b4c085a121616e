#include "series/renamed.h"

enum { ON_BOTH_SIDES = (1 << SIDES) - 1, SIDES_AGREE = 1 << SIDES };

void case_forms_add(CaseForms *all, const Record *record, Side side)
{
	if (!all->test.parts.n)
		key_spec_identity(&all->test, WORDS("case", "arm", "run"));
	size_t test = map_intern(&all->tests, key_of(&all->test, record));
	if (test == all->sides.n)
		PUSH(all->sides, 0);
	all->form.n = 0;
	buf_add(&all->form, BYTES_OF(test));
	for (Str rest = field_text(record_get(record, "case"), &all->text); rest.n;) {
		Str word = str_cut(&rest, ' ');
		if (str_find(word, "="))
			buf_add(&all->form, str_cut(&word, '='));
	}
	map_intern(&all->forms[side], buf_str(&all->form));
	all->sides.at[test] |= 1U << side;
	if (map_find(&all->forms[!side], buf_str(&all->form)) != NOT_FOUND)
		all->sides.at[test] |= SIDES_AGREE;
}

const char *case_forms_finish(CaseForms *all)
{
	bool is_renamed = false;
	for (size_t i = 0; i < all->sides.n; i++)
		is_renamed |= all->sides.at[i] == ON_BOTH_SIDES;
	key_spec_release(&all->test);
	map_release(&all->tests);
	for (Side side = BASELINE; side < SIDES; side++)
		map_release(&all->forms[side]);
	free(all->sides.at);
	buf_release(&all->form);
	buf_release(&all->text);
	return is_renamed ? "a test has other parameters than before; if an earlier release wrote the "
	                    "old records, migrate them with 'bench2json OLD > NEW'"
	                  : NULL;
}

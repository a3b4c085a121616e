#include "choice.h"

#include "sim/simulator.h"

size_t combinations_of(Choices choices)
{
	return choices.n ? LAST(choices).stride * LAST(choices).words.n : 1;
}

void choices_add(Choices *choices, const char *argument)
{
	Str rest = str(argument);
	Choice choice = {keep(str_trim(str_cut(&rest, '='))), .stride = combinations_of(*choices)};
	simulator_check_name("--choice", str(choice.name));
	while (rest.n) {
		const char *word = keep(str_trim(str_cut(&rest, ',')));
		if (!*word || is_listed(choice.words, word))
			usage_error("--choice %s: a word is empty or given twice", argument);
		PUSH(choice.words, word);
	}
	if (choice.words.n < 2)
		usage_error("--choice must be NAME=A,B with two words or more, got '%s'", argument);
	PUSH(*choices, choice);
	if (combinations_of(*choices) > MAX_COMBINATIONS)
		usage_error("--choice gives more than %d combinations", MAX_COMBINATIONS);
}

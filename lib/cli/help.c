#include "cli/help.h"

enum { HELP_COLUMN = 28 };

static void print_option(Buf *out, const Option *option)
{
	size_t start = out->n;
	if (option->letter)
		buf_printf(out, "  -%c, --%s", option->letter, option->name);
	else
		buf_printf(out, "      --%s", option->name);
	if (option->argument)
		buf_printf(out, " %s", option->argument);
	if (out->n - start + 2 > HELP_COLUMN) {
		buf_char(out, '\n');
		start = out->n;
	}
	buf_repeat(out, ' ', HELP_COLUMN - (out->n - start));
	buf_printf(out, "%s\n", option->help);
}

static void list_option(Buf *out, const Option *option)
{
	buf_printf(out, "%s\t%.1s\t%s\t%s\n", option->name, &option->letter, str(option->argument).p,
	           option->help);
}

static void each_option(Buf *out, const Option *table, void (*show)(Buf *, const Option *))
{
	for (; table->name; table++)
		if (table->help)
			show(out, table);
}

void help_print(Buf *out, const Tool *tool, const Option *common)
{
	const char *lead = "usage:";
	for (Str forms = str(tool->usage); forms.n; lead = "      ") {
		Str form = str_cut(&forms, '\n');
		buf_printf(out, "%s %s %.*s\n", lead, tool->name, STR_ARG(form));
	}
	buf_printf(out, "\n%s\n\n", tool->purpose);
	each_option(out, tool->options, print_option);
	each_option(out, common, print_option);
	buf_printf(out, "\nexample:\n  %s\n\nSee %s(1) and perfpipe(7).\n", tool->example, tool->name);
}

void help_list_options(Buf *out, const Tool *tool, const Option *common)
{
	each_option(out, tool->options, list_option);
	each_option(out, common, list_option);
}

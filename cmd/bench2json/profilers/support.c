#include "support.h"

#include "io/path.h"

/* The Itanium ABI writes each part of a name after its length, and several parts after an N. */
static Str mangled_function(Str name)
{
	Str rest = str_skip(name, strlen("_Z")), part = name;
	bool nested = str_take(&rest, "N");
	str_take(&rest, "L");
	while (rest.n && is_digit(*rest.p)) {
		size_t length = 0;
		for (; rest.n && is_digit(*rest.p) && length <= rest.n; rest = str_skip(rest, 1))
			length = length * 10 + (size_t)(*rest.p - '0');
		if (!length || length > rest.n)
			return name;
		part = (Str){rest.p, length};
		rest = nested ? str_skip(rest, length) : STR("");
	}
	return part;
}

Str kernel_function(Str name)
{
	if (str_starts(name, "_Z"))
		return mangled_function(name);
	/* It is the last word outside angle brackets before the arguments. */
	Str word = {name.p, 0};
	size_t depth = 0;
	for (Str rest = name; rest.n;) {
		if (str_take(&rest, "(anonymous namespace)"))
			continue;
		char c = *rest.p;
		if (c == '(' && !depth)
			break;
		if (c == '<')
			depth++;
		else if (c == '>' && depth)
			depth--;
		else if (!depth && c != ' ' && c != ':')
			word = word.p + word.n == rest.p ? (Str){word.p, word.n + 1} : (Str){rest.p, 1};
		rest = str_skip(rest, 1);
	}
	return word.n ? word : name;
}

void set_kernel(Input *input, Str name, size_t launch)
{
	Buf layer = {0};
	buf_add(&layer, name);
	if (launch > 1)
		buf_printf(&layer, " #%zu", launch);
	set_text(input, "layer", buf_str(&layer));
	set_text(input, "op", kernel_function(name));
	buf_release(&layer);
}

void count_launch(Input *input, Str run)
{
	Str op = field_bare(record_get(&input->result.record, "op"));
	set_number(input, "launch",
	           (double)count_occurrence(input, "%.*s\n%.*s", STR_ARG(run), STR_ARG(op)));
	mark_verbatim(input, "launch");
}

void set_verbatim(Input *input, const char *field, Str text)
{
	set_text(input, field, text);
	mark_verbatim(input, field);
}

void put_parameter(json_t *parameters, const char *name, Str text)
{
	double number;
	if (number_parse(text, &number))
		json_object_set_new(parameters, name, json_real(number));
	else if (text.n)
		json_object_set_new(parameters, name, json_stringn(text.p, text.n));
}

void set_parameters(Input *input, json_t *parameters)
{
	if (json_object_size(parameters))
		set_json(input, "parameters", parameters);
	json_decref(parameters);
}

void state_path(Input *input, Str path)
{
	if (!str_find(input->within, "/"))
		set_text(input, "file", path);
	else if (path.n)
		add_case(input, STR("path"), path);
}

void state_workload(Input *input)
{
	Str path = input->within;
	const char *slash = str_last(path, '/');
	if (path.n)
		set_verbatim(input, "workload", slash ? str_between(path.p, slash) : path_stem(keep(path)));
}

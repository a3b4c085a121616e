#include "support.h"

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

void offer_path(Input *input)
{
	offer_case(input, STR("path"), input->within);
}

void offer_number(Input *input, const char *name, double value)
{
	Buf text = {0};
	if (isfinite(value))
		number_format(&text, value);
	offer_case(input, str(name), buf_str(&text));
	buf_release(&text);
}

void advise_direction(Input *input, const char *metric)
{
	if (!metric_better(str(metric)) && is_first_mention(input, metric))
		alert_at(
		    (Place){input->path, 0},
		    "nothing says which way %s is better; give joincorr or abtest --better %s=lower or "
		    "--better %s=higher",
		    metric, metric, metric);
}

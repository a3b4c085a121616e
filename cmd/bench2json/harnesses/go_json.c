/* go test -json. Its events hold the ordinary text in pieces, with those of several packages mixed.
 */
#include "go.h"

typedef struct {
	Buf text;
	bool failed, ended;
} GoPackage;

static bool recognise(Input *input)
{
	return any_object_has(input, "Action") &&
	       (any_object_has(input, "Package") || any_object_has(input, "Output"));
}

static void take_event(GoPackage *package, const json_t *event)
{
	Str action = str(optional_text(event, "Action"));
	if (is_one_of(action, WORDS("output", "bench")))
		buf_puts(&package->text, optional_text(event, "Output"));
	if (json_object_get(event, "Test"))
		return;
	package->failed |= str_is(action, "fail");
	package->ended = is_one_of(action, WORDS("pass", "fail", "skip"));
}

static void import_package(Input *input, Str name, GoPackage *package)
{
	Lines lines = {.input = input, .rest = buf_str(&package->text), .is_derived = true};
	if (!import_go_lines(lines, name) && (package->failed || !package->ended)) {
		begin_sample(input, str(WHOLE_RUN));
		set_text(input, "package", name);
		set_failed(input, str(package->failed ? "the package failed"
		                                      : "the file ends before the package does"));
		end_result(input);
	}
	buf_release(&package->text);
}

static void import(Input *input)
{
	Map names = {0};
	VEC(GoPackage) packages = {0};
	const json_t *event;
	for (size_t i = 0; (event = json_object_at(input, i)); i++) {
		/* A failed build has events of its own, and then fails its package. */
		if (!json_object_get(event, "Action") || json_object_get(event, "ImportPath"))
			continue;
		size_t number = map_intern(&names, str(optional_text(event, "Package")));
		if (number >= packages.n)
			PUSH(packages, (GoPackage){0});
		take_event(&packages.at[number], event);
	}
	for (size_t i = 0; i < packages.n; i++)
		import_package(input, names.keys.at[i], &packages.at[i]);
	/* Before Go 1.24, a failed build is a plain line among the events. */
	for (Lines at = lines_of(input); next_line(&at);)
		if (str_starts(at.line, "FAIL\t"))
			import_go_lines((Lines){.input = input, .rest = at.line, .is_derived = true}, STR(""));
	map_release(&names);
	free(packages.at);
}

const Format go_json_format = {"go-json", recognise, import};

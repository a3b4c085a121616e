#include "profile/names.h"

#include <regex.h>

#include "base/arithmetic.h"
#include "base/mem.h"

/* Matching takes time by the square of the length, and templates have no limit. */
enum { LONGEST_NAME = 1000 };

typedef struct {
	const char *marks; /* it has one of these characters, or cannot match */
	const char *pattern;
	regex_t compiled;
	bool is_compiled;
} Noise;

/* Each match is dropped, but for its first group. */
static Noise in_symbols[] = {
    /* Callgrind's depth of recursion, and its callers. */
    {.marks = "'", .pattern = "([][:alnum:]_)>])'.+$"},
    /* perf's offset, a collapser's mark, and a symbol's version. */
    {.marks = "+[@", .pattern = "()(\\+0x[0-9a-f]+|_\\[[kjiw]\\]|@@?[A-Z]+_[A-Z0-9_.]+)$"},
    {.marks = "[", .pattern = "() \\[clone [^]]*\\]"},
    {.marks = ".",
     .pattern = "()(\\.(constprop|isra|part|cold|lto_priv|llvm|localalias|__uniq|specialized)(\\.["
                "0-9]+)?)+$"},
    /* Rust's hashes of a function and of a crate, and the JVM's numbers of a lambda. */
    {.marks = ":[", .pattern = "()(::h[0-9a-f]{16}$|\\[[0-9a-f]{8,16}\\])"},
    {.marks = "$", .pattern = "(\\$\\$Lambda)(\\$[0-9]+)?[/.](0x)?[0-9a-f]+"},
    /* The folder and line of a source file, as in "load (/srv/app/db.py:12)". */
    {.marks = "/", .pattern = "(^|[ (])/[^ ()]*/"},
    {.marks = ":", .pattern = "(\\.[a-z]+)(:[0-9]+)+"},
};

static Noise in_objects[] = {
    {.marks = ".", .pattern = "(\\.so)(\\.[0-9]+)+$"},
    {.marks = "-", .pattern = "()-([0-9]+(\\.[0-9]+)+|[0-9a-f]{8,})"},
};

static void drop_noise(Buf *name, Noise *noises, size_t count)
{
	for (Noise *noise = noises; noise < noises + count; noise++) {
		if (!strpbrk(buf_str(name).p, noise->marks))
			continue;
		if (!noise->is_compiled && regcomp(&noise->compiled, noise->pattern, REG_EXTENDED) != 0)
			die("out of memory");
		noise->is_compiled = true;
		regmatch_t found[2];
		for (size_t at = 0; regexec(&noise->compiled, buf_str(name).p + at, COUNT(found), found,
		                            at ? REG_NOTBOL : 0) == 0;) {
			size_t end = at + (size_t)found[0].rm_eo;
			at += (size_t)found[1].rm_eo;
			memmove(name->p + at, name->p + end, name->n - end);
			name->n -= end - at;
		}
	}
}

void add_plain_symbol(Buf *out, Str symbol)
{
	symbol = str_trim(symbol);
	Str rest = symbol, first = str_cut(&rest, '\'');
	bool is_address = str_starts(first, "0x") && !str_find(first, " ");
	if (!symbol.n || is_address || is_one_of(symbol, WORDS("???", "[unknown]")))
		symbol = STR("(unknown)");
	buf_add(out, (Str){symbol.p, size_min(symbol.n, LONGEST_NAME)});
	drop_noise(out, in_symbols, COUNT(in_symbols));
	buf_puts(out, out->n ? "" : "(unknown)");
}

/* Whatever is no library is the program, so that ./old meets ./new. */
void add_plain_object(Buf *out, Str path)
{
	const char *slash = str_last(path, '/');
	Str name = slash ? str_between(slash + 1, str_end(path)) : path;
	name = str_trim(str_cut(&name, '(')); /* "(deleted)" */
	if (!path.n)
		return;
	if (str_starts(name, "[kernel") || str_starts(name, "vmlinu") || str_find(name, ".ko")) {
		buf_puts(out, "(kernel)");
	} else if (str_starts(name, "jitted-") ||
	           (str_starts(name, "perf-") && str_ends(name, ".map"))) {
		buf_puts(out, "(jit)");
	} else if (is_one_of(name, WORDS("???", "[unknown]", "unknown"))) {
		buf_puts(out, "(unknown)");
	} else if (str_starts(name, "[") || str_ends(name, ".so") || str_find(name, ".so.")) {
		buf_add(out, (Str){name.p, size_min(name.n, LONGEST_NAME)});
		drop_noise(out, in_objects, COUNT(in_objects));
	} else {
		buf_puts(out, "(program)");
	}
}

bool is_runtime(Str object, Str symbol)
{
	if (str_starts(object, "ld-") || str_starts(object, "[") || str_ends(object, "malloc.so") ||
	    is_one_of(object, WORDS("(kernel)", "ld.so", "libc.so", "libm.so", "libpthread.so",
	                            "libgcc_s.so", "libstdc++.so", "libc++.so", "libstd.so")))
		return true;
	str_take(&symbol, "<");
	for (Words start = WORDS("runtime.", "internal/", "aeshashbody", "memeqbody", "cmpbody",
	                         "indexbytebody", "std::", "core::", "alloc::", "__rust", "__rdl_");
	     *start; start++)
		if (str_starts(symbol, *start))
			return true;
	return false;
}

/* A record for each function of a profile. */
#include "cli/tool.h"
#include "formats.h"
#include "ndjson/write.h"

typedef enum { CALLGRIND, PERF, FOLDED, PPROF } ProfileFormat;

static int chosen_format = -1;

static const Option options[] = {
    {"format", 'f', "callgrind|perf|folded|pprof", OPT_CHOICE, &chosen_format,
     "read this format (default: tell by content)"},
    {0},
};

static const Tool tool = {
    "prof2json",
    "[FILE...]",
    "Write what each function costs in a profile of Callgrind, perf or pprof.",
    "prof2json callgrind.out.* > old.ndjson",
    options,
    true};

/* No text has these, and a protocol buffer is full of them. */
static bool is_binary(Str text)
{
	enum { LOOKED_AT = 256, LAST_TAG = 0x1a };
	for (size_t i = 0; i < text.n && i < LOOKED_AT; i++)
		if ((unsigned char)text.p[i] <= LAST_TAG && !is_space(text.p[i]))
			return true;
	return false;
}

static ProfileFormat format_of(Source *source, Place place)
{
	enum { LOOKED_AT = 1 << 20 };
	while (source->text.n < LOOKED_AT && source_fill(source))
		continue;
	if (chosen_format >= 0)
		return (ProfileFormat)chosen_format;
	Str text = source_pending(source), line;
	if (str_starts(text, "PERFILE2"))
		die_at(place, "this is perf's own data; pass it through 'perf script -i'");
	if (is_binary(text))
		return PPROF;
	do
		line = str_trim(str_cut_line(&text));
	while (text.n && (!line.n || *line.p == '#'));
	Str rest = line;
	if (str_find(line, ":") &&
	    is_one_of(str_cut(&rest, ':'),
	              WORDS("version", "creator", "desc", "cmd", "events", "positions", "pid", "part")))
		return CALLGRIND;
	if (str_starts(line, "==== NEW PROFILING FILE"))
		return CALLGRIND;
	if (is_perf_sample(line) && !(is_folded_stack(line) && str_find(line, ";")))
		return PERF;
	if (line.n && *line.p != '#' && !is_folded_stack(line))
		die_at(place,
		       "not the output of Callgrind, Cachegrind, perf script or pprof, nor folded stacks; "
		       "it starts with '%.*s'",
		       STR_ARG(str_excerpt(line)));
	return FOLDED;
}

/* Callgrind writes a file for each dump and thread of a process, and these are one run. */
typedef struct {
	Profile profile;
	const char *source, *process;
	Map pieces;
} ProfiledRun;

/* The lines of a file's head that start with one of `keys`. */
static const char *head_lines(Str text, Words keys)
{
	Buf found = {0};
	for (Str line; text.n && !str_starts(line = str_cut_line(&text), "events:");)
		for (Words key = keys; *key; key++)
			buf_add(&found, str_starts(line, *key) ? line : STR(""));
	return buf_keep(&found);
}

static void write_function(void *run, Str members)
{
	Buf *out = record_begin();
	put_members(out, members);
	put_string(out, "source", ((const ProfiledRun *)run)->source);
	record_end();
}

static void end_run(ProfiledRun *run)
{
	const Profile *profile = &run->profile;
	if (!run->source)
		return;
	if (profile_is_empty(profile))
		die_at((Place){run->source, 0}, "the profile has no costs");
	for (size_t i = 0; i < profile->cautions.keys.n; i++)
		warn("%s: %.*s", run->source, STR_ARG(json_bare(profile->cautions.keys.at[i])));
	profile_list(profile, 1, write_function, run);
	profile_release(&run->profile);
	map_release(&run->pieces);
	*run = (ProfiledRun){0};
}

static void read_file(ProfiledRun *run, const char *path, const char *next)
{
	static void (*const readers[])(Profile *, ProfileLines *) = {[CALLGRIND] = read_callgrind,
	                                                             [PERF] = read_perf_script,
	                                                             [FOLDED] = read_folded,
	                                                             [PPROF] = read_pprof};
	ProfileLines lines;
	profile_lines_open(&lines, &run->profile, path);
	Place place = run->profile.place;
	ProfileFormat format = format_of(&lines.source, place);
	Str text = source_pending(&lines.source);
	/* Beside the files of the threads, it leaves an empty one. */
	if (text.n || !str_starts(str(next), path)) {
		const char *process = format == CALLGRIND ? head_lines(text, WORDS("pid:", "cmd:")) : "";
		Str piece = str(*process ? head_lines(text, WORDS("part:", "thread:")) : "");
		if (!piece.n || !str_is(str(run->process), process) ||
		    map_find(&run->pieces, piece) != NOT_FOUND) {
			end_run(run);
			*run = (ProfiledRun){.profile.place = place, .source = place.file, .process = process};
		}
		map_add(&run->pieces, piece);
		readers[format](&run->profile, &lines);
	}
	source_close(&lines.source);
}

int main(int argc, char **argv)
{
	Operands files = operands_or_stdin(tool_start(&tool, argc, argv));
	ProfiledRun run = {0};
	for (size_t i = 0; i < files.n; i++)
		read_file(&run, files.at[i], i + 1 < files.n ? files.at[i + 1] : NULL);
	end_run(&run);
	return tool_finish(EXIT_SUCCESS);
}

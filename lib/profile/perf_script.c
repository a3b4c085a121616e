/*
 * What perf script prints. A sample is "COMMAND THREAD [CPU] TIME: PERIOD EVENT:", of which several
 * parts may be absent, and then its one frame, or a line for each frame and an empty one.
 */
#include "base/number.h"
#include "base/snake_case.h"
#include "profile/profile.h"

typedef struct {
	Str event, period, frame;
} SampleHead;

typedef struct {
	Profile *profile;
	Map event_keys;
	Sizes events;
	bool is_open; /* the sample's frames follow it */
	size_t event;
	double cost, lost;
	bool has_functions;
	char first_clock; /* the initial of its name */
	StackWalk walk;
	Buf last_frame;
	Buf inlined, inlined_at; /* a frame that waits for the one it is inlined in, and its address */
	Map roots;               /* the frames that stacks have ended in */
} PerfScript;

static bool is_number(Str word, const char *characters)
{
	return word.n && strspn(word.p, characters) >= word.n;
}

static Str next_word(Str *line)
{
	*line = str_trim(*line);
	return str_cut(line, ' ');
}

/* A command may hold spaces and colons, so the head is found from the thread's number on. */
static bool parse_head(Str line, SampleHead *head)
{
	*head = (SampleHead){STR(""), STR(""), STR("")};
	bool has_thread = false, has_time = false;
	for (Str word, before = next_word(&line); (word = next_word(&line)).n; before = word) {
		bool is_label = word.p[word.n - 1] == ':';
		Str bare = {word.p, word.n - (is_label ? 1 : 0)};
		if (str_starts(word, "PERF_RECORD_") && has_thread) {
			*head = (SampleHead){word, STR(""), line};
			return true;
		}
		if (is_label && is_number(bare, "0123456789.") && str_find(bare, ".")) {
			has_time = has_thread = true;
		} else if (is_label && has_thread) {
			*head = (SampleHead){bare, head->period, str_trim(line)};
			return is_alnum(*word.p);
		} else {
			bool follows_thread =
			    has_time || str_starts(before, "[") || is_number(before, "0123456789/-");
			head->period = follows_thread && is_number(word, "0123456789") ? word : STR("");
			has_thread |= is_number(bare, "0123456789/-");
		}
	}
	/* With -F, the event may be left out. */
	return has_time;
}

bool is_perf_sample(Str line)
{
	SampleHead head;
	return parse_head(line, &head);
}

static void add_function(PerfScript *script, Str symbol, Str object)
{
	Profile *profile = script->profile;
	if (!script->walk.is_settled)
		stack_add_frame(&script->walk, profile,
		                profile_function(profile, profile_object(profile, object),
		                                 profile_name(profile, symbol)));
}

/* perf also calls a function inlined, and names no object, if its symbol is not its name in the
 * source. Most that are so are the C library's, whose own names start in this way. */
static void add_outermost_inlined(PerfScript *script)
{
	Str symbol = buf_str(&script->inlined);
	if (symbol.n)
		add_function(script, symbol, str_starts(symbol, "__") ? STR("libc.so") : STR("unknown"));
	script->inlined.n = 0;
}

/* "ADDRESS SYMBOL (OBJECT)", where both may hold spaces and brackets. */
static bool add_frame(PerfScript *script, Str line)
{
	Str address = next_word(&line), object = STR("");
	if (!is_number(address, "0123456789abcdefx"))
		return false;
	line = str_trim(line);
	size_t depth = 0;
	for (size_t i = str_ends(line, ")") ? line.n : 0; i-- && !object.n;) {
		depth += line.p[i] == ')' ? 1 : 0;
		depth -= line.p[i] == '(' ? 1 : 0;
		if (!depth && i && line.p[i - 1] != ' ')
			break;
		if (!depth) {
			object = (Str){line.p + i + 1, line.n - i - 2};
			line.n = i;
		}
	}
	line = str_trim(line);
	const char *offset = str_last(line, '+');
	if (offset && str_starts(str_between(offset, str_end(line)), "+0x"))
		line = str_between(line.p, offset);
	/* Code that was inlined belongs to the last frame at its address, as it does in perf report. */
	if (!str_eq(address, buf_str(&script->inlined_at)))
		add_outermost_inlined(script);
	script->inlined.n = script->inlined_at.n = 0;
	if (str_is(object, "inlined")) {
		buf_add(&script->inlined, line);
		buf_add(&script->inlined_at, address);
	} else {
		add_function(script, line, object);
	}
	return true;
}

static void end_sample(PerfScript *script)
{
	add_outermost_inlined(script);
	script->has_functions |= script->walk.frames > 0;
	if (!script->walk.frames)
		add_function(script, STR(""), STR("unknown"));
	stack_add_cost(&script->walk, script->profile, script->event, script->cost);
	script->is_open = false;
}

static Str root_of(PerfScript *script)
{
	Str frame = buf_str(&script->last_frame);
	next_word(&frame);
	return str_cut(&frame, '+');
}

static void take_frame_line(PerfScript *script, Str line)
{
	script->last_frame.n = 0;
	buf_add(&script->last_frame, line);
	if (!script->walk.is_settled)
		add_frame(script, line); /* or it is a line of the source */
}

static bool is_clock(Str event)
{
	return str_starts(event, "cpu-clock") || str_starts(event, "task-clock");
}

/* "cycles:ppp" and "cpu_core/cycles/P" are cycles; "sched:sched_switch" is all name. */
static void add_field_of(Buf *out, SampleHead head, bool is_first)
{
	Str name = head.event, rest = name;
	const char *colon = str_last(name, ':');
	if (str_count(name, '/') == 2 && str_starts(str_cut(&rest, '/'), "cpu"))
		name = str_cut(&rest, '/');
	else if (colon && is_number(str_between(colon + 1, str_end(name)), "ukhpPGHSDIWe"))
		name = str_between(name.p, colon);
	Buf words = {0};
	for (size_t i = 0; i < name.n && (head.period.n || !is_first); i++)
		buf_char(&words, (char)(is_alnum(name.p[i]) ? name.p[i] : ' '));
	buf_puts(&words, head.period.n && words.n ? "" : " samples");
	snake_case(out, is_clock(name) && head.period.n ? STR("cpu us") : buf_str(&words));
	buf_release(&words);
}

static void begin_sample(PerfScript *script, SampleHead head)
{
	enum { NS_PER_US = 1000 };
	size_t number = map_intern_under(&script->event_keys, head.period.n > 0, head.event);
	if (number == script->events.n) {
		Buf field = {0};
		if (is_clock(head.event) && !script->first_clock)
			script->first_clock = *head.event.p;
		/* The two clocks measure the same time, which must not be added up. */
		if (is_clock(head.event) && head.period.n && *head.event.p != script->first_clock)
			buf_puts(&field, *head.event.p == 't' ? "task_clock_us" : "cpu_clock_us");
		else
			add_field_of(&field, head, !number);
		PUSH(script->events, profile_event(script->profile, buf_str(&field)));
		buf_release(&field);
	}
	script->event = script->events.at[number];
	script->cost = 1;
	if (head.period.n && !number_parse(head.period, &script->cost))
		die_at(script->profile->place, "the period is out of range");
	script->cost /= head.period.n && is_clock(head.event) ? NS_PER_US : 1;
	script->walk = (StackWalk){0};
	script->is_open = true;
	if (str_ends(head.frame, ")") && add_frame(script, head.frame))
		end_sample(script);
}

static void take_notice(PerfScript *script, SampleHead head)
{
	const char *space = str_last(head.frame, ' ');
	double count;
	if (str_starts(head.event, "PERF_RECORD_LOST") && space &&
	    number_parse(str_between(space + 1, str_end(head.frame)), &count))
		script->lost += count;
}

/* The fields insn and insnlen follow a sample's last frame, on its line or on the empty one. */
static Str without_code(Str line)
{
	if (!line.n || *line.p == '\t')
		return line;
	const char *code = str_find(line, " ilen: ");
	if (!code && !(code = str_find(line, " insn: ")))
		return line;
	line = str_between(line.p, code);
	while (line.n && is_space(line.p[line.n - 1]))
		line.n--;
	return line;
}

void read_perf_script(Profile *profile, ProfileLines *lines)
{
	PerfScript script = {.profile = profile};
	while (profile_next_line(lines)) {
		Str line = without_code(lines->line);
		SampleHead head;
		if (script.is_open && !line.n) {
			map_intern(&script.roots, root_of(&script));
			end_sample(&script);
		} else if (!line.n || *line.p == '#') {
			continue;
		} else if (*line.p != '\t' && parse_head(line, &head)) {
			if (script.is_open)
				end_sample(&script);
			if (str_starts(head.event, "PERF_RECORD_"))
				take_notice(&script, head);
			else
				begin_sample(&script, head);
		} else if (script.is_open && (is_space(*line.p) || str_ends(line, ")"))) {
			take_frame_line(&script, line);
		} else if (!is_space(*line.p)) {
			die_at(profile->place, "'%.*s' is no sample of perf's%s", STR_ARG(str_excerpt(line)),
			       lines->is_open_end ? "; is the file cut off?" : "");
		}
	}
	if (script.events.n && !script.has_functions && !script.walk.frames)
		die_at(profile->place, "no sample names its function; print the fields ip, sym and dso");
	/* An editor drops the empty line at the end. The stack then ends where another has. */
	if (script.is_open &&
	    (!script.walk.frames || map_find(&script.roots, root_of(&script)) == NOT_FOUND))
		die_at(profile->place, "the file is cut off: no empty line ends its last sample");
	if (script.is_open)
		end_sample(&script);
	if (script.lost > 0)
		cautions_add(&profile->cautions,
		             "perf lost samples, so some costs are too low; record with "
		             "a larger -m, or a lower frequency");
	map_release(&script.event_keys);
	map_release(&script.roots);
	buf_release(&script.last_frame);
	buf_release(&script.inlined);
	buf_release(&script.inlined_at);
	free(script.events.at);
}

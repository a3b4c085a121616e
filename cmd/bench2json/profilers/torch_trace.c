/*
 * A trace from PyTorch's profiler. The durations of events of one category and name are added up:
 * for each ProfilerStep, which is then a sample, or else for the whole trace.
 */
#include "base/arithmetic.h"
#include "stats/sort.h"
#include "support.h"

#define STEP_PREFIX "ProfilerStep#"

typedef struct {
	size_t kind, thread, step;
	double start, duration;
	const json_t *correlation; /* what a GPU's event shares with the call that launched it */
	bool on_gpu;
} Event;

typedef struct {
	VEC(Event) events;
	Map kinds; /* category, a line break, name */
	Map threads, launches;
	Doubles launch_times, step_starts;
	Buf key;
	size_t unpaired;
} TorchTrace;

/* The oldest profiler wrote the bare array. */
static const json_t *events_of(const Input *input)
{
	return json_is_array(input->json) ? input->json : json_object_get(input->json, "traceEvents");
}

static bool recognise(Input *input)
{
	const json_t *events = events_of(input), *first = json_array_get(events, 0);
	if (events != input->json)
		return json_is_array(events);
	return json_object_get(first, "ph") && json_object_get(first, "pid");
}

static Str key_of_values(TorchTrace *trace, const json_t *first, const json_t *second)
{
	trace->key.n = 0;
	add_json(&trace->key, first);
	buf_char(&trace->key, ' ');
	add_json(&trace->key, second);
	return buf_str(&trace->key);
}

static void take_event(Input *input, TorchTrace *trace, const json_t *json)
{
	Str phase = str(optional_text(json, "ph")), category = str(optional_text(json, "cat")),
	    name = str(optional_text(json, "name"));
	if (str_is(phase, "B"))
		trace->unpaired++;
	/* The names of Python's frames hold line numbers and addresses, which no two runs share. */
	if (!str_is(phase, "X") || !name.n ||
	    is_one_of(category, WORDS("Trace", "python_function", "overhead")))
		return;
	Event event = {.start = number_at(input, json, "ts"),
	               .duration = number_at(input, json, "dur"),
	               .correlation = json_object_get(json_object_get(json, "args"), "correlation"),
	               .on_gpu = str_starts(category, "gpu_") ||
	                         is_one_of(category, WORDS("kernel", "memcpy", "memset"))};
	if (isnan(event.start) || !(event.duration >= 0))
		refuse(input, "the event '%.*s' lacks its ts, or a dur of 0 or more",
		       STR_ARG(str_excerpt(name)));
	if (str_starts(name, STEP_PREFIX)) {
		name.n = strlen(STEP_PREFIX) - 1;
		if (!event.on_gpu)
			PUSH(trace->step_starts, event.start);
	}
	event.thread = map_intern(&trace->threads, key_of_values(trace, json_object_get(json, "pid"),
	                                                         json_object_get(json, "tid")));
	if (event.correlation && !event.on_gpu &&
	    map_intern(&trace->launches, key_of_values(trace, event.correlation, NULL)) ==
	        trace->launch_times.n)
		PUSH(trace->launch_times, event.start);
	trace->key.n = 0;
	buf_add_lower(&trace->key, category);
	buf_printf(&trace->key, "\n%.*s", STR_ARG(name));
	event.kind = map_intern(&trace->kinds, buf_str(&trace->key));
	PUSH(trace->events, event);
}

/* A kernel may run long after its step has ended on the CPU, and belongs to it all the same. */
static size_t step_of(TorchTrace *trace, const Event *event)
{
	size_t launch = event->on_gpu && event->correlation
	                    ? map_find(&trace->launches, key_of_values(trace, event->correlation, NULL))
	                    : NOT_FOUND;
	double time = launch == NOT_FOUND ? event->start : trace->launch_times.at[launch];
	size_t low = 0, high = trace->step_starts.n;
	while (low + 1 < high) {
		size_t middle = (low + high) / 2;
		if (trace->step_starts.at[middle] <= time)
			low = middle;
		else
			high = middle;
	}
	return low;
}

static int by_stream_and_start(const void *left, const void *right)
{
	const Event *a = left, *b = right;
	return a->thread != b->thread ? compare_sizes(a->thread, b->thread)
	                              : compare_doubles(a->start, b->start);
}

/* A label on a GPU's stream was launched by nothing. It goes with the first kernel under it. */
static void find_steps(TorchTrace *trace)
{
	qsort(trace->events.at, trace->events.n, sizeof(Event), by_stream_and_start);
	const Event *kernel = trace->events.at, *end = END(trace->events);
	for (Event *event = trace->events.at; event < end; event++) {
		bool is_label = event->on_gpu && !event->correlation;
		while (
		    is_label && kernel < end &&
		    (!kernel->correlation || kernel->thread < event->thread ||
		     (kernel->thread == event->thread && kernel->start + kernel->duration <= event->start)))
			kernel++;
		bool covers = is_label && kernel < end && kernel->thread == event->thread &&
		              kernel->start < event->start + event->duration;
		event->step = step_of(trace, covers ? kernel : event);
	}
}

static int compare_events(const void *left, const void *right)
{
	const Event *a = left, *b = right;
	if (a->kind != b->kind)
		return compare_sizes(a->kind, b->kind);
	if (a->step != b->step)
		return compare_sizes(a->step, b->step);
	if (a->thread != b->thread)
		return compare_sizes(a->thread, b->thread);
	if (a->start != b->start)
		return compare_doubles(a->start, b->start);
	return compare_doubles(b->duration, a->duration); /* a caller before what it calls */
}

/* Writes the events from `first` that are of its kind and step, and returns the next. */
static const Event *write_total(Input *input, const TorchTrace *trace, const Event *first)
{
	const Event *event = first, *outer = NULL, *end = trace->events.at + trace->events.n;
	double total = 0, calls = 0;
	for (; event < end && event->kind == first->kind && event->step == first->step; event++) {
		calls++;
		/* An op that calls itself has that time already. Its middle is tested, as ends are rounded.
		 */
		if (outer && !event->on_gpu && outer->thread == event->thread &&
		    event->start - outer->start + event->duration / 2 < outer->duration)
			continue;
		outer = event;
		total += event->duration;
	}
	Str name = trace->kinds.keys.at[first->kind], category = str_cut(&name, '\n');
	begin_result(input, STR(""));
	set_text(input, "section", category);
	set_text(input, "layer", name);
	set_text(input, "op", str_is(category, "kernel") ? kernel_function(name) : name);
	/* The profiler counts nanoseconds; further digits come of adding. */
	set_number(input, "time_us", number_shift(round(number_shift(total, 3)), -3));
	set_number(input, "calls", calls);
	set_direction(input, "calls", BETTER_LOWER);
	if (trace->step_starts.n)
		set_number(input, "sample", (double)first->step + 1);
	note_setting(input, "gpu",
	             str(optional_text(first_in(input->json, "deviceProperties"), "name")));
	const json_t *rank = json_object_get(json_object_get(input->json, "distributedInfo"), "rank");
	if (rank)
		add_case_json(input, STR("rank"), rank);
	end_result(input);
	return event;
}

static void import(Input *input)
{
	const json_t *events = json_is_array(input->json)
	                           ? input->json
	                           : required_array(input, input->json, "traceEvents");
	TorchTrace trace = {0};
	for (size_t i = 0; i < json_array_size(events); i++)
		take_event(input, &trace, json_array_get(events, i));
	if (trace.unpaired)
		note_left_out(input, "it has %zu event%s of phase B, which PyTorch does not write",
		              trace.unpaired, plural(trace.unpaired));
	sort_doubles(trace.step_starts.at, trace.step_starts.n);
	if (trace.events.n) {
		find_steps(&trace);
		qsort(trace.events.at, trace.events.n, sizeof(Event), compare_events);
		for (const Event *next = trace.events.at; next < trace.events.at + trace.events.n;)
			next = write_total(input, &trace, next);
	}
	free(trace.events.at);
	free(trace.launch_times.at);
	free(trace.step_starts.at);
	map_release(&trace.kinds);
	map_release(&trace.threads);
	map_release(&trace.launches);
	buf_release(&trace.key);
}

const Format torch_trace_format = {"torch-trace", recognise, import};

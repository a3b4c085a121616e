/*
 * What each function cost by itself, and under which callers. It holds no stacks, so its size does
 * not depend on the length of a run. All zero is empty, and reading more into it adds up.
 */
#pragma once

#include "io/source.h"
#include "records/cautions.h"

enum { MAX_EVENTS = 32, MAX_FUNCTIONS = 5000000, MAX_PROFILE_LINE_MB = 16 };

/* Texts as they were read, and the fewer that they come to once they are comparable. */
typedef struct {
	Map raw, plain;
	Sizes plain_of;
} ProfileNames;

typedef struct {
	size_t object, name;
	bool is_runtime; /* of the kernel, the C library or a language's own */
	bool is_shared;  /* of a shared library */
} Function;

typedef struct {
	size_t callee, caller;
	double cost; /* the callee's own, of the first event */
} Call;

typedef struct {
	Map events; /* as fields */
	ProfileNames objects, names;
	Map function_keys, call_keys;
	VEC(Function) functions;
	Doubles costs[MAX_EVENTS]; /* by function; may end early */
	VEC(Call) calls;
	Cautions cautions;
	Place place; /* of the reader, for messages */
} Profile;

/* For readers. Each returns a number for what it is given. An object may be empty. */
size_t profile_event(Profile *profile, Str field);
size_t profile_object(Profile *profile, Str path);
size_t profile_name(Profile *profile, Str symbol);
size_t profile_function(Profile *profile, size_t object, size_t name);
void profile_add_cost(Profile *profile, size_t function, size_t event, double cost);
void profile_add_call(Profile *profile, size_t callee, size_t caller, double cost);
/* Whether a search for the callee's caller goes on past this one: what called malloc is of more
 * use than that malloc called _int_malloc. */
bool is_inner_caller(const Profile *profile, size_t callee, size_t caller);

/* Follows a stack from its leaf, which is the first frame, until the caller is found. */
typedef struct {
	size_t frames, leaf, caller;
	bool is_settled; /* further frames change nothing */
} StackWalk;

void stack_add_frame(StackWalk *walk, const Profile *profile, size_t function);
void stack_add_cost(const StackWalk *walk, Profile *profile, size_t event, double cost);

/* Calls `take` with the fields of each function that cost anything, the dearest first. Costs are
 * divided by `runs`. */
void profile_list(const Profile *profile, size_t runs, void (*take)(void *taker, Str members),
                  void *taker);
bool profile_is_empty(const Profile *profile);
void profile_release(Profile *profile);

/* The formats of text. Each reads from the first line, and dies of a fault. */
typedef struct {
	Source source;
	Place *place;
	Str line;         /* without its end; valid until the next */
	bool is_open_end; /* the input ends within it */
} ProfileLines;

void profile_lines_open(ProfileLines *lines, Profile *profile, const char *path);
bool profile_next_line(ProfileLines *lines);
void read_callgrind(Profile *profile, ProfileLines *lines);
void read_perf_script(Profile *profile, ProfileLines *lines);
bool is_perf_sample(Str line);

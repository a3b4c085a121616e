/* What `cargo bench` prints. One log may hold several harnesses, so each is shown every line. */
#pragma once

#include "../format.h"

typedef struct {
	Input *input;
	Lines at;
	Str target;       /* the program that is running, if cargo's own messages were saved */
	Str previous;     /* the last line that was not empty */
	Str running;      /* a benchmark that has begun, and has no result yet */
	Str heading;      /* the last line that could name a gungraun benchmark */
	size_t tests_due; /* that libtest has announced, and not yet reported */
	bool failed;
} CargoLog;

/* Whether the line shows that a harness wrote the text. */
bool is_libtest_result(Str line);
bool is_criterion_result(Str line);
bool is_iai_result(Str line);
/* Each returns false if the current line is not its own. It may read on. */
bool take_libtest_line(CargoLog *log);
bool take_criterion_line(CargoLog *log);
bool take_iai_line(CargoLog *log);

void begin_cargo_result(CargoLog *log, Str name);
void write_cargo_failure(CargoLog *log, Str name, Str reason);
/* Sets one of Valgrind's counts, by the label that gungraun prints for it. `tool` may be empty. */
void set_valgrind_count(Input *input, Str tool, Str label, double count);
/* For JSON among cargo's own lines: writes a failure if those say that the run died. */
void report_cargo_failure(Input *input);

/* gem5's stats.txt: a block of statistics for each dump. */
#include "counters.h"
#include "support.h"

#define BEGIN_MARK "Begin Simulation Statistics"

typedef struct {
	double cycles, ipc;
} Core;

typedef struct {
	bool open;
	size_t number; /* from 1; 0 if it is the only one */
	double ticks, frequency, seconds, packet_latency;
	Map paths;
	VEC(Core) cores;
} Dump;

static bool recognise(Input *input)
{
	return text_has(input, BEGIN_MARK);
}

static Core *core_of(Dump *dump, Str statistic)
{
	size_t number = map_intern(&dump->paths, str_between(statistic.p, str_last(statistic, '.')));
	if (number == dump->cores.n)
		PUSH(dump->cores, (Core){NAN, NAN});
	return &dump->cores.at[number];
}

/* Names went to camel case in version 21. */
static double *slot_of(Dump *dump, Str name)
{
	if (str_ends(name, ".numCycles"))
		return &core_of(dump, name)->cycles;
	if (str_ends(name, ".ipc"))
		return &core_of(dump, name)->ipc;
	if (str_ends(name, ".network.average_packet_latency"))
		return &dump->packet_latency;
	if (!str_starts(name, "sim"))
		return NULL;
	if (is_one_of(name, WORDS("simTicks", "sim_ticks")))
		return &dump->ticks;
	if (is_one_of(name, WORDS("simFreq", "sim_freq")))
		return &dump->frequency;
	return is_one_of(name, WORDS("simSeconds", "sim_seconds")) ? &dump->seconds : NULL;
}

static void begin_dump_result(Input *input, const Dump *dump)
{
	begin_result(input, STR("gem5"));
	if (dump->number)
		set_number(input, "run", (double)dump->number);
	set_text(input, "simulator", STR("gem5"));
	state_path(input, input->within);
	state_workload(input);
}

static void set_known(Input *input, const char *field, double value)
{
	if (!isnan(value))
		set_number(input, field, value);
}

/* Synthetic traffic runs for as long as it is told to, so its time measures nothing. */
static void write_network(Input *input, const Dump *dump)
{
	if (!isnan(dump->packet_latency)) {
		begin_dump_result(input, dump);
		set_text(input, "layer", STR("network"));
		set_number(input, "packet_latency", dump->packet_latency);
		end_result(input);
	}
}

static void write_dump(Input *input, const Dump *dump)
{
	size_t busy = 0;
	Core longest = {NAN, NAN};
	for (size_t i = 0; i < dump->cores.n; i++) {
		Core core = dump->cores.at[i];
		if (core.cycles > 0)
			busy++;
		if (core.cycles > fmax(longest.cycles, 0))
			longest = core;
	}
	/* The seconds have only six decimals. */
	double time_us = dump->frequency > 0 ? number_shift(dump->ticks, 6) / dump->frequency : NAN;
	if (isnan(time_us))
		time_us = in_unit_of(input, "time_us", dump->seconds, STR("s"));
	if (isnan(time_us))
		refuse(input, "this dump has neither simTicks and simFreq nor simSeconds");
	begin_dump_result(input, dump);
	set_number(input, "time_us", time_us);
	set_counters(input, FROM_GEM5, WORDS("cycles", "instructions"));
	if (busy == 1)
		set_known(input, "ipc", longest.ipc);
	if (is_set(input, "instructions"))
		mark_verbatim(input, "ipc");
	if (!busy && !(record_number_or_nan(&input->result.record, "instructions") > 0) &&
	    isnan(dump->packet_latency))
		add_caution(input, "no core ran, so time_us may be only the length that the run was given");
	end_result(input);
	write_network(input, dump);
	for (size_t i = 0; busy > 1 && i < dump->cores.n; i++) {
		if (!(dump->cores.at[i].cycles > 0))
			continue;
		begin_dump_result(input, dump);
		set_text(input, "layer", dump->paths.keys.at[i]);
		set_number(input, "cycles", dump->cores.at[i].cycles);
		set_known(input, "ipc", dump->cores.at[i].ipc);
		end_result(input);
	}
}

static void close_dump(Input *input, Dump *dump, bool whole)
{
	if (dump->open && whole) {
		write_dump(input, dump);
	} else if (dump->open) {
		begin_dump_result(input, dump);
		set_failed(input, STR("the statistics are cut off"));
		end_result(input);
	}
	forget_counters(FROM_GEM5);
	map_release(&dump->paths);
	free(dump->cores.at);
	*dump = (Dump){.ticks = NAN, .frequency = NAN, .seconds = NAN, .packet_latency = NAN};
}

static void take_statistic(const Input *input, Dump *dump, Str name, Str text)
{
	double *slot = slot_of(dump, name);
	bool is_in_table = is_counter(FROM_GEM5, name);
	if (!slot && !is_in_table && name.n)
		pass_over_counter(name);
	if ((!slot && !is_in_table) || is_one_of(text, WORDS("nan", "-nan", "inf", "no_value")))
		return;
	double value = printed_number(input, text, DECIMAL_POINT);
	if (slot)
		*slot = value;
	/* A core that was switched out has no cycles. */
	if (is_in_table && (value > 0 || !str_ends(name, ".numCycles")))
		take_counter(FROM_GEM5, name, value, STR(""));
}

static void import(Input *input)
{
	const char *first = str_find(input->text, BEGIN_MARK);
	bool several = first && str_find(str_between(first + 1, str_end(input->text)), BEGIN_MARK);
	size_t dumps = 0;
	Dump dump = {0};
	for (Lines at = lines_of(input); next_line(&at);) {
		Str rest = at.line, name = next_word(&rest);
		if (str_starts(name, "--") && str_find(rest, BEGIN_MARK)) {
			close_dump(input, &dump, false);
			dump.open = true;
			dump.number = several ? ++dumps : 0;
		} else if (str_starts(name, "--") && str_find(rest, "End Simulation Statistics")) {
			close_dump(input, &dump, true);
		} else if (dump.open && at.rest.n) {
			take_statistic(input, &dump, name, next_word(&rest));
		}
	}
	close_dump(input, &dump, false);
}

const Format gem5_format = {"gem5", recognise, import};

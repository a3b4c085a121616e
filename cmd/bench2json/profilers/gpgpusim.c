/* What GPGPU-Sim and Accel-Sim print: options, then statistics after each kernel. */
#include "counters.h"
#include "support.h"

typedef struct {
	Str name;
	double cycles, instructions, ipc, occupancy;
} Kernel;

typedef struct {
	Kernel kernel;
	double core_mhz;
	bool owes_exit_line, exited, has_limit;
	Str fault;
	Map counters;
	Doubles totals; /* for each of those, after the last kernel */
} Simulation;

static bool recognise(Input *input)
{
	return text_has(input, "GPGPU-Sim Simulator Version") ||
	       (text_has(input, "kernel_launch_uid") && text_has(input, "gpu_sim_cycle"));
}

static void write_kernel(Input *input, Simulation *simulation)
{
	const Kernel *kernel = &simulation->kernel;
	if (!kernel->name.n)
		return;
	begin_result(input, STR(""));
	set_kernel(input, kernel->name, count_occurrence(input, "%.*s", STR_ARG(kernel->name)));
	count_launch(input, STR(""));
	set_text(input, "simulator", STR("GPGPU-Sim"));
	if (isnan(kernel->cycles) || isnan(kernel->instructions)) {
		set_failed(input, STR("the statistics are cut off"));
		forget_counters(FROM_GPGPUSIM);
	} else {
		if (simulation->core_mhz > 0)
			set_number(input, "time_us", kernel->cycles / simulation->core_mhz);
		set_counters(input, FROM_GPGPUSIM, WORDS("cycles", "thread_instructions"));
		set_number(input, "ipc", kernel->ipc);
		if (is_set(input, "time_us"))
			mark_verbatim(input, "cycles");
		if (simulation->has_limit)
			add_caution(input, "the simulation stopped at its limit, so go by ipc and not by time");
		else
			mark_verbatim(input, "ipc");
		if (!isnan(kernel->occupancy))
			set_parameters(input, json_pack("{sf}", "occupancy_pct", kernel->occupancy));
	}
	state_path(input, input->within);
	state_workload(input);
	end_result(input);
	simulation->kernel.name.n = 0;
}

static void end_simulation(Input *input, Simulation *simulation)
{
	write_kernel(input, simulation);
	if (!simulation->fault.n && simulation->owes_exit_line && !simulation->exited)
		simulation->fault = STR("the log ends before \"exit detected\"");
	if (simulation->fault.n) {
		state_path(input, input->within);
		state_workload(input);
		set_text(input, "simulator", STR("GPGPU-Sim"));
		write_failure(input, STR(WHOLE_RUN), simulation->fault);
	}
	simulation->fault.n = 0;
	for (size_t i = 0; i < simulation->totals.n; i++)
		simulation->totals.at[i] = 0;
	simulation->exited = false;
}

static double statistic(const Input *input, Str value)
{
	take_end(&value, "%");
	if (is_one_of(value, WORDS("nan", "-nan", "inf")))
		return NAN;
	return printed_number(input, value, DECIMAL_POINT);
}

/* Nearly all that it prints after a kernel is counted from the start of the simulation. */
static void take_own_part(Simulation *simulation, Str key, double value)
{
	size_t number = map_intern(&simulation->counters, key);
	if (number == simulation->totals.n)
		PUSH(simulation->totals, 0);
	take_counter(FROM_GPGPUSIM, key, value - simulation->totals.at[number], STR(""));
	if (!str_starts(key, "gpu_sim_") && !is_one_of(key, WORDS("gpu_ipc", "gpu_occupancy")))
		simulation->totals.at[number] = value;
}

static void take_statistic(Input *input, Simulation *simulation, Str key, Str value)
{
	Kernel *kernel = &simulation->kernel;
	double number;
	if (kernel->name.n && is_counter(FROM_GPGPUSIM, key))
		take_own_part(simulation, key, statistic(input, next_word(&(Str){value.p, value.n})));
	else if (kernel->name.n && number_parse(value, &number) &&
	         !is_one_of(key, WORDS("kernel_launch_uid", "gpu_ipc")))
		pass_over_counter(key);
	if (str_is(key, "kernel_name")) {
		write_kernel(input, simulation);
		*kernel = (Kernel){value, NAN, NAN, NAN, NAN};
	} else if (str_is(key, "gpu_sim_cycle")) {
		kernel->cycles = statistic(input, value);
	} else if (str_is(key, "gpu_sim_insn")) {
		kernel->instructions = statistic(input, value);
	} else if (str_is(key, "gpu_ipc")) {
		kernel->ipc = statistic(input, value);
	} else if (str_is(key, "gpu_occupancy")) {
		kernel->occupancy = statistic(input, value);
	}
}

static void take_message(Input *input, Simulation *simulation, Str line)
{
	Str before, version;
	if (split_at(line, "GPGPU-Sim Simulator Version", &before, &version)) {
		end_simulation(input, simulation);
		/* Version 3 does not always say that it has ended. */
		simulation->owes_exit_line = !str_starts(version, "3.");
	} else if (str_find(line, "*** exit detected ***")) {
		simulation->exited = true;
	} else if (str_find(line, "deadlock detected")) {
		simulation->fault = line;
	}
}

static void import(Input *input)
{
	Simulation simulation = {.has_limit = text_has(input, "break due to reaching the maximum")};
	for (Lines at = lines_of(input); next_line(&at);) {
		Str line = str_trim(at.line), key, value;
		if (str_take(&line, "-gpgpu_clock_domains "))
			simulation.core_mhz = printed_number(input, str_cut(&line, ':'), DECIMAL_POINT);
		else if (is_crash_line(line))
			simulation.fault = line;
		else if (str_find(line, "GPGPU-Sim"))
			take_message(input, &simulation, line);
		else if (!is_open_end(&at) &&
		         split_at(line, " = ", &key, &value)) /* the last may be cut off */
			take_statistic(input, &simulation, key, value);
	}
	end_simulation(input, &simulation);
	map_release(&simulation.counters);
	free(simulation.totals.at);
}

const Format gpgpusim_format = {"gpgpusim", recognise, import};

/*
 * tt-metal's op profiler: ops_perf_results*.csv, with a row for each call of an op on each device.
 * The nth call of an op on one device is its nth call on the others, and in each replay of a trace.
 */
#include "../known_csv.h"
#include "support.h"

#define KERNEL_DURATION "device_kernel_duration_ns"

static const Words required = WORDS("op_code", "op_type", KERNEL_DURATION);

typedef struct {
	size_t layer, devices, timed_devices;
	Str op, signpost, replay;
	bool on_host;
	double slowest_ns, total_ns;
	json_t *parameters, *slowest_row;
} Call;

typedef struct {
	Map layers, call_keys;
	VEC(Call) calls;
	Arena text;
	Str signpost;
	Buf key;
} Profile;

static bool recognise(Input *input)
{
	return has_csv_header(input, required);
}

static json_t *describe(const KnownCsv *row)
{
	json_t *parameters = json_object();
	put_parameter(parameters, "cores", cell_text(row, "core_count"));
	put_parameter(parameters, "fidelity", cell_text(row, "math_fidelity"));
	put_parameter(parameters, "datatype", cell_text(row, "input_0_datatype"));
	Buf shape = {0};
	for (const char *axis = "wzyx"; *axis; axis++) {
		char header[sizeof "input_0_w_pad_logical"];
		snprintf(header, sizeof header, "input_0_%c_pad_logical", *axis);
		if (!cell_text(row, header).n)
			header[strlen("input_0_w")] = '\0';
		buf_separate(&shape, "x");
		buf_add(&shape, cell_text(row, header));
	}
	put_parameter(parameters, "input_0", buf_str(&shape));
	buf_release(&shape);
	return parameters;
}

static Call *call_of(Profile *profile, const KnownCsv *row, bool on_host)
{
	Str op = cell_text(row, "op_code"), replay = cell_text(row, "metal_trace_replay_session_id");
	if (!op.n)
		refuse(row->input, "a row has no OP CODE");
	Buf *key = &profile->key;
	key->n = 0;
	buf_printf(key, "%.*s\n%s\n%s\n", STR_ARG(op), cell_text(row, "op_type").p,
	           cell_text(row, "metal_trace_id").p);
	size_t op_length = key->n;
	buf_printf(key, "%s\n%s", replay.p, cell_text(row, "device_id").p);
	size_t nth = count_occurrence(row->input, "%s", buf_str(key).p);
	key->n = op_length;
	buf_printf(key, "%zu", nth);
	size_t layer = map_intern(&profile->layers, buf_str(key));
	buf_printf(key, "\n%s", replay.p);
	size_t number = map_intern(&profile->call_keys, buf_str(key));
	if (number == profile->calls.n)
		PUSH(profile->calls, (Call){.layer = layer,
		                            .op = arena_copy(&profile->text, op),
		                            .signpost = profile->signpost,
		                            .replay = arena_copy(&profile->text, replay),
		                            .on_host = on_host,
		                            .slowest_ns = NAN,
		                            .parameters = describe(row)});
	return &profile->calls.at[number];
}

static void take_row(Profile *profile, const KnownCsv *row)
{
	Str type = cell_text(row, "op_type");
	if (str_eq_nocase(type, STR("signpost"))) {
		profile->signpost = arena_copy(&profile->text, cell_text(row, "op_code"));
		return;
	}
	if (!type.n)
		refuse(row->input, "a row has no OP TYPE");
	bool on_host = !str_ends_nocase(type, "device") && !cell_text(row, KERNEL_DURATION).n;
	Call *call = call_of(profile, row, on_host);
	double ns = cell_number(row, on_host ? "host_duration_ns" : KERNEL_DURATION);
	if (!call->devices++ || ns > call->slowest_ns) {
		json_decref(call->slowest_row);
		call->slowest_row = row_object(row);
	}
	if (!isnan(ns)) {
		call->timed_devices++;
		call->slowest_ns = fmax(call->slowest_ns, ns);
		call->total_ns += ns;
	}
}

/* Devices wait for each other in a collective, so the slowest shows only who came first. */
static double duration_ns(const Call *call)
{
	if (call->timed_devices < call->devices)
		return NAN;
	bool collective = str_find(call->op, "AllGather") || str_find(call->op, "ReduceScatter") ||
	                  str_find(call->op, "AllReduce");
	return collective ? call->total_ns / (double)call->devices : call->slowest_ns;
}

static void write_call(Input *input, const Call *call)
{
	Str op = call->op;
	if (!str_is(op, "DeviceOperation"))
		take_end(&op, "DeviceOperation");
	begin_result(input, STR(""));
	set_number(input, "layer", (double)call->layer);
	set_text(input, "op", op);
	set_converted(input, call->on_host ? "host_time_us" : "time_us", duration_ns(call), STR("ns"));
	set_text(input, "sample", call->replay);
	set_text(input, "signpost", call->signpost);
	if (!call->on_host)
		json_object_set_new(call->parameters, "devices", json_integer((json_int_t)call->devices));
	set_parameters(input, call->parameters);
	state_path(input, input->within);
	set_text(input, "arch", str(optional_text(call->slowest_row, "device_arch")));
	if (isnan(duration_ns(call)))
		add_caution(input, "the profiler has no duration for this op");
	keep_cells(input, call->slowest_row, NULL);
	end_result(input);
	json_decref(call->slowest_row);
}

static void import(Input *input)
{
	Profile profile = {0};
	KnownCsv csv;
	for (known_csv_open(&csv, input, required); known_csv_next(&csv);)
		take_row(&profile, &csv);
	for (size_t i = 0; i < profile.calls.n; i++)
		write_call(input, &profile.calls.at[i]);
	known_csv_close(&csv);
	map_release(&profile.layers);
	map_release(&profile.call_keys);
	free(profile.calls.at);
	arena_release(&profile.text);
	buf_release(&profile.key);
}

const Format tt_ops_format = {"tt-ops", recognise, import};

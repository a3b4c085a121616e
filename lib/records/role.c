#include "records/role.h"

#include <fnmatch.h>

#include "records/directions.h"
#include "records/restated.h"

typedef enum {
	NAMES_IT = 1 << 0,
	IS_PART = 1 << 1,
	IS_SETUP = 1 << 2,
	COUNTS_REPEATS = 1 << 3,
	/* Elsewhere the name is free: a user's "elapsed" or "load" may well be a measurement. */
	ONLY_IN_STUDY = 1 << 4,
	OF_AGREEMENT = 1 << 5,
} Trait;

typedef struct {
	const char *name;
	Role role;
	unsigned traits;
} Reserved;

static const Reserved reserved[] = {
    {"name", ROLE_IDENTITY, NAMES_IT},
    {"test", ROLE_IDENTITY, NAMES_IT},
    {"model", ROLE_IDENTITY, NAMES_IT},
    {"section", ROLE_IDENTITY, 0},
    {"hardware", ROLE_IDENTITY, 0},
    {"batch", ROLE_IDENTITY, 0},
    {"mode", ROLE_IDENTITY, 0},
    {"package", ROLE_IDENTITY, 0},
    {"case", ROLE_IDENTITY, 0},
    {"layer", ROLE_IDENTITY, NAMES_IT | IS_PART},
    {"op", ROLE_IDENTITY, IS_PART},
    {"run", ROLE_IDENTITY, 0},
    {"arm", ROLE_IDENTITY, 0},
    {"level", ROLE_IDENTITY, 0},

    {"commit", ROLE_CONTEXT, 0},
    {"date", ROLE_CONTEXT, 0},
    {"branch", ROLE_CONTEXT, 0},
    {"host", ROLE_CONTEXT, 0},
    {"source", ROLE_CONTEXT, 0},
    {"logged", ROLE_CONTEXT, 0},

    {"status", ROLE_BOOKKEEPING, 0},
    {"reason", ROLE_BOOKKEEPING, 0},
    {"notes", ROLE_BOOKKEEPING, 0},
    {"directions", ROLE_BOOKKEEPING, 0},
    {"cautions", ROLE_BOOKKEEPING, 0},
    {"verbatim", ROLE_BOOKKEEPING, 0},
    {"key_fields", ROLE_BOOKKEEPING, 0},
    {"parameters", ROLE_BOOKKEEPING, 0},
    {"exit_code", ROLE_BOOKKEEPING, 0},
    {"line", ROLE_BOOKKEEPING, 0},
    {"log_path", ROLE_BOOKKEEPING, 0},
    {"timestamp", ROLE_BOOKKEEPING, 0},
    {"iterations", ROLE_BOOKKEEPING, 0},
    {"rounds", ROLE_BOOKKEEPING, 0},
    {"control", ROLE_BOOKKEEPING, 0},
    {"position", ROLE_BOOKKEEPING, 0},
    {"process", ROLE_BOOKKEEPING, 0},
    {"study", ROLE_BOOKKEEPING, 0},
    {"callers", ROLE_BOOKKEEPING, 0},
    {"cpu", ROLE_UNKNOWN, IS_SETUP},
    {"arch", ROLE_UNKNOWN, IS_SETUP},
    {"benchmark_version", ROLE_UNKNOWN, IS_SETUP},
    {"goos", ROLE_UNKNOWN, IS_SETUP},
    {"goarch", ROLE_UNKNOWN, IS_SETUP},
    {"counter", ROLE_UNKNOWN, IS_SETUP},
    {"settings", ROLE_UNKNOWN, IS_SETUP},

    {"n", ROLE_BOOKKEEPING, OF_AGREEMENT},
    {"n_parts", ROLE_BOOKKEEPING, OF_AGREEMENT},
    {"baseline_only", ROLE_BOOKKEEPING, OF_AGREEMENT},
    {"candidate_only", ROLE_BOOKKEEPING, OF_AGREEMENT},
    {"excluded", ROLE_BOOKKEEPING, OF_AGREEMENT},
    {"failed_candidate", ROLE_BOOKKEEPING, OF_AGREEMENT},
    {"invalid_candidate", ROLE_BOOKKEEPING, OF_AGREEMENT},
    {"broken_rows", ROLE_BOOKKEEPING, OF_AGREEMENT},
    {"geomean", ROLE_BOOKKEEPING, OF_AGREEMENT},
    {"error_factor_low", ROLE_BOOKKEEPING, OF_AGREEMENT},
    {"error_factor_high", ROLE_BOOKKEEPING, OF_AGREEMENT},
    {"worst_factor", ROLE_BOOKKEEPING, OF_AGREEMENT},
    {"within_10_pct", ROLE_BOOKKEEPING, OF_AGREEMENT},
    {"aggregate_error_pct", ROLE_BOOKKEEPING, OF_AGREEMENT},
    {"pearson", ROLE_BOOKKEEPING, OF_AGREEMENT},
    {"pearson_raw", ROLE_BOOKKEEPING, OF_AGREEMENT},
    {"spearman", ROLE_BOOKKEEPING, OF_AGREEMENT},
    {"kendall", ROLE_BOOKKEEPING, OF_AGREEMENT},
    {"choices", ROLE_BOOKKEEPING, OF_AGREEMENT},
    {"right_choices", ROLE_BOOKKEEPING, OF_AGREEMENT},
    {"wrong_choices", ROLE_BOOKKEEPING, OF_AGREEMENT},

    {"round", ROLE_BOOKKEEPING, COUNTS_REPEATS},
    {"sample", ROLE_BOOKKEEPING, COUNTS_REPEATS},
    {"trial", ROLE_BOOKKEEPING, COUNTS_REPEATS},
    {"iteration", ROLE_BOOKKEEPING, COUNTS_REPEATS},
    {"repetition", ROLE_BOOKKEEPING, COUNTS_REPEATS},
    {"repeat", ROLE_BOOKKEEPING, COUNTS_REPEATS},
    {"rep", ROLE_BOOKKEEPING, COUNTS_REPEATS},
    {"seed", ROLE_BOOKKEEPING, COUNTS_REPEATS},

    {"block", ROLE_BOOKKEEPING, ONLY_IN_STUDY},
    {"blocks", ROLE_BOOKKEEPING, ONLY_IN_STUDY},
    {"block_samples", ROLE_BOOKKEEPING, ONLY_IN_STUDY},
    {"elapsed", ROLE_BOOKKEEPING, ONLY_IN_STUDY},
    {"plan", ROLE_BOOKKEEPING, ONLY_IN_STUDY},
    {"invocation", ROLE_BOOKKEEPING, ONLY_IN_STUDY},
    {"warmups", ROLE_BOOKKEEPING, ONLY_IN_STUDY},
    {"attempt", ROLE_BOOKKEEPING, ONLY_IN_STUDY},
    {"system", ROLE_BOOKKEEPING, ONLY_IN_STUDY},
    {"cpus", ROLE_BOOKKEEPING, ONLY_IN_STUDY},
    {"load", ROLE_BOOKKEEPING, ONLY_IN_STUDY},
    {"settings_digest", ROLE_BOOKKEEPING, ONLY_IN_STUDY},
    {"files_digest", ROLE_BOOKKEEPING, ONLY_IN_STUDY},
    {"background_cpu_pct", ROLE_BOOKKEEPING, ONLY_IN_STUDY},
    {"until_metric", ROLE_BOOKKEEPING, 0},
    {"until_pct", ROLE_BOOKKEEPING, 0},
    {"until_comparisons", ROLE_BOOKKEEPING, 0},
    {"until_elapsed", ROLE_BOOKKEEPING, 0},

    {"metric", ROLE_COMPARISON, 0},
    {"better", ROLE_COMPARISON, 0},
    {"baseline", ROLE_COMPARISON, 0},
    {"candidate", ROLE_COMPARISON, 0},
    {"ratio", ROLE_COMPARISON, 0},
    {"change_pct", ROLE_COMPARISON, 0},
    {"match", ROLE_COMPARISON, 0},
    {"note", ROLE_COMPARISON, 0},
    {"setup_differs", ROLE_COMPARISON, 0},
    {"within_noise", ROLE_COMPARISON, 0},
    {"with_suite", ROLE_COMPARISON, 0},
    {"suite_size", ROLE_COMPARISON, 0},
    {"settled", ROLE_COMPARISON, 0},
    {"stall_one_in", ROLE_COMPARISON, 0},
    {"creep_pct", ROLE_COMPARISON, 0},
    {"baseline_status", ROLE_COMPARISON, 0},
    {"candidate_status", ROLE_COMPARISON, 0},
    {"candidate_reason", ROLE_COMPARISON, 0},
};

static const Reserved *find_reserved(Str name)
{
	static Map rows;
	static Buf lower;
	while (rows.keys.n < COUNT(reserved))
		map_intern(&rows, str(reserved[rows.keys.n].name));
	lower.n = 0;
	buf_add_lower(&lower, str_trim(name));
	size_t row = map_find(&rows, buf_str(&lower));
	return row == NOT_FOUND ? NULL : &reserved[row];
}

Role reserved_role(Str name)
{
	const Reserved *row = find_reserved(name);
	return row ? row->role : ROLE_UNKNOWN;
}

/* "verbatim":["score"] lists fields that repeat, as a file had it, what other fields hold. */
static bool is_verbatim(const Record *record, Str name)
{
	static Buf quoted;
	const Field *list = record_get(record, "verbatim");
	if (!list || list->type != VALUE_ARRAY)
		return false;
	quoted.n = 0;
	buf_printf(&quoted, "\"%.*s\"", STR_ARG(name));
	return str_find(list->json, quoted.p);
}

static Strings ignored;

void ignore_fields(Strings patterns)
{
	ignored = patterns;
}

bool is_ignored(Str name)
{
	static Buf text;
	text.n = 0;
	buf_add(&text, str_trim(name));
	for (size_t i = 0; i < ignored.n; i++)
		if (fnmatch(ignored.at[i], buf_str(&text).p, FNM_CASEFOLD) == 0)
			return true;
	return false;
}

bool is_part_of_sum(const Record *record, Str name)
{
	return is_one_of(name, WORDS("user_us", "system_us")) && !metric_declared_better(name) &&
	       (record_get(record, "cpu_us") || record_get(record, "study"));
}

Role role_in(const Record *record, Str name)
{
	name = str_trim(name);
	const Reserved *row = find_reserved(name);
	if (row && row->role == ROLE_IDENTITY)
		return ROLE_IDENTITY;
	if (is_ignored(name))
		return ROLE_IGNORED;
	if (!metric_declared_better(name) && is_verbatim(record, name))
		return ROLE_VERBATIM;
	if (metric_declared_better(name) || stated_better(record_directions(record), name))
		return ROLE_METRIC;
	if (row && row->role && (!(row->traits & ONLY_IN_STUDY) || record_get(record, "study")))
		return row->role;
	if (metric_is_restated(record, name))
		return ROLE_BOOKKEEPING;
	if (metric_is_spread(record, name))
		return ROLE_SPREAD;
	return metric_is_known(name) && !metric_is_description(record, name) ? ROLE_METRIC
	                                                                     : ROLE_UNKNOWN;
}

/* Fills `list` on first use. ROLE_UNKNOWN stands for any role. */
static Words names_with(Strings *list, Role role, unsigned traits)
{
	if (list->n)
		return list->at;
	for (size_t i = 0; i < COUNT(reserved); i++)
		if ((!role || reserved[i].role == role) && (reserved[i].traits & traits) == traits)
			PUSH(*list, reserved[i].name);
	PUSH(*list, NULL);
	return list->at;
}

Words identity_fields(void)
{
	static Strings list;
	return names_with(&list, ROLE_IDENTITY, 0);
}

Words naming_fields(void)
{
	static Strings list;
	return names_with(&list, ROLE_IDENTITY, NAMES_IT);
}

Words part_fields(void)
{
	static Strings list;
	return names_with(&list, ROLE_IDENTITY, IS_PART);
}

Words context_fields(void)
{
	static Strings list;
	return names_with(&list, ROLE_CONTEXT, 0);
}

Words setup_fields(void)
{
	static Strings list;
	return names_with(&list, ROLE_UNKNOWN, IS_SETUP);
}

bool is_part(const Record *record)
{
	static uint64_t shape;
	static VEC(const Field *) fields;
	if (shape != record->shape) {
		shape = record->shape;
		fields.n = 0;
		for (Words name = part_fields(); *name; name++)
			PUSH(fields, record_get(record, *name));
	}
	for (size_t i = 0; i < fields.n; i++)
		if (!field_is_null(fields.at[i]))
			return true;
	return false;
}

bool counts_repeats(Str name)
{
	const Reserved *row = find_reserved(name);
	return row && (row->traits & COUNTS_REPEATS);
}

bool is_agreement_field(Str name)
{
	const Reserved *row = find_reserved(name);
	return row && (row->traits & OF_AGREEMENT);
}

void add_parameters_in(Map *names, const Record *record, const char *field)
{
	Buf scratch = {0}, name = {0};
	for (Str rest = field_text(record_get(record, field), &scratch); rest.n;) {
		Str word = str_cut(&rest, ' ');
		const char *equals = str_find(word, "=");
		if (!equals)
			continue;
		name.n = 0;
		buf_add_lower(&name, str_between(word.p, equals));
		map_intern(names, buf_str(&name));
	}
	buf_release(&scratch);
	buf_release(&name);
}

const char *displaced_name(Str name)
{
	static Map names;
	static Buf displaced;
	displaced.n = 0;
	buf_printf(&displaced, "input_%.*s", STR_ARG(name));
	size_t number = map_intern(&names, buf_str(&displaced));
	return names.keys.at[number].p;
}

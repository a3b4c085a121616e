/*
 * The first rule that fits a column gives its role. A rule sees the header, the column's place, the
 * types of its cells and the caption. It never sees a value, so no row can rename another.
 */
#include "base/number.h"
#include "records/directions.h"
#include "records/restated.h"
#include "records/role.h"
#include "schema/caption.h"
#include "schema/column.h"
#include "schema/figures.h"
#include "text/header.h"
#include "units/grammar.h"

/* A column, and what the rules may know of its table. */
typedef struct {
	const Schema *schema;
	const Record *fields;
	Caption caption;
	bool lacks_metric;    /* false until all columns have been looked at */
	bool follows_unknown; /* fractions that no rule could place stand left of the column */
	bool has_metric, has_named_metric, has_time, has_words, has_commit, has_name;
	const Column *metric_column, *unit_column, *value_column;

	Column *column;
	size_t place;
	Terms terms;
} Subject;

/* What a rule asks of a column. */
enum {
	FIRST = 1 << 0,
	LEFT = 1 << 1,    /* of the first metric */
	NUMBERS = 1 << 2, /* some cell is one, or none is a word */
	TEXT = 1 << 3,    /* not so, or the column is empty */
	FILLED = 1 << 4,
	VOID = 1 << 5, /* it has no header either */
	METRIC_COLUMN = 1 << 6,
	UNIT_COLUMN = 1 << 7,
	IN_UNNAMED_TABLE = 1 << 8,
	FACTS = (1 << 9) - 1,
	LAST_WORD = 1 << 9, /* of the header is among the rule's names; else all of it is */
	ANY_WORD = 1 << 10,
};

/* What it says besides the role. */
enum { IS_TEXT = 1 << 11, IS_LABEL = 1 << 12, MAY_BE_KEY = 1 << 13, IS_DOUBTFUL = 1 << 14 };

typedef struct {
	const char *why;
	Words names;
	unsigned traits;
	ColumnRole role;
	const char *field;
	bool (*fits)(const Subject *subject);
	Better (*better)(const Subject *subject); /* the rule fits only if this gives a direction */
} Rule;

static const Words commit_names =
    WORDS("commit", "commit_id", "commit_hash", "commit_sha", "git_commit", "git_hash", "git_sha",
          "git_rev", "git", "sha", "revision", "commit_short", "short_sha");
/* These are settings wherever they stand. */
static const Words setting_words =
    WORDS("threads", "nthreads", "workers", "cores", "procs", "nprocs", "processes", "ranks",
          "gpus", "clients", "concurrency", "parallelism", "batch", "param", "dataset", "precision",
          "dtype", "quantization", "shape", "resolution", "use", "enable");
/* These are, before the results. After them they may count what a run made. */
static const Words size_words = WORDS(
    "n", "m", "k", "size", "sz", "length", "len", "dim", "dims", "dimension", "dimensions", "width",
    "height", "depth", "thread", "nodes", "connections", "users", "seq", "seqlen", "context", "ctx",
    "block", "chunk", "payload", "input", "buffer", "message", "file", "array", "tp", "num", "nr",
    "number", "elements", "keys", "scale", "stride", "level", "id", "args");

static Str own(const Subject *s)
{
	return str(s->column->own);
}

static bool has_numbers(const Column *column)
{
	return (column->cells & (CELLS_NUMBER | CELLS_AMOUNT)) || !(column->cells & CELLS_WORD);
}

/* "Trial" and "Run id". A bare "Run" or "Frame" after the results, or with fractions, is a time. */
static bool counts_samples(const Subject *s)
{
	Words counters = WORDS("id", "no", "nr", "num", "number", "index", "idx");
	bool is_numbered = s->terms.n == 2 && is_one_of(s->terms.at[1].text, counters);
	if (s->terms.n != 1 && !is_numbered)
		return false;
	bool may_count = s->column->cells == CELLS_NUMBER && s->place < s->schema->first_result;
	return counts_repeats(s->terms.at->text) ||
	       ((is_numbered || may_count) &&
	        is_one_of(s->terms.at->text,
	                  WORDS("run", "iter", "attempt", "replicate", "frame", "epoch")));
}

static bool is_text(const Subject *s)
{
	unsigned cells = s->column->cells;
	return (!cells || cells & (CELLS_WORD | CELLS_FIGURE)) &&
	       !(cells & (CELLS_LOWER | CELLS_HIGHER));
}

/* Where no metric shows where the results start, the first fractions do. */
static bool may_start_results(const Subject *s)
{
	return s->lacks_metric && (s->column->cells & CELLS_FRACTION);
}

static bool is_text_before_results(const Subject *s)
{
	return is_text(s) && !may_start_results(s);
}

static bool has_words(const Subject *s)
{
	return !s->column->cells || s->column->cells & CELLS_WORD;
}

/* Numbers under Commit, Release or Host may well be times. */
static bool holds_no_results(const Subject *s)
{
	return is_text(s) || !s->place || (s->has_metric && s->place < s->schema->first_result);
}

static bool is_further(const Subject *s)
{
	return is_further_figure(s->column->header);
}

static bool is_identity(const Subject *s)
{
	return is_identity_field(own(s)) && (!str_is(own(s), "run") || is_text(s));
}

static bool dates_commits(const Subject *s)
{
	return s->has_commit && (s->column->cells & CELLS_ISO_DATE);
}

static bool holds_dates(const Subject *s)
{
	return (s->column->cells & CELLS_DATE) && !(s->column->cells & (CELLS_NUMBER | CELLS_WORD));
}

static bool is_only_name(const Subject *s)
{
	return s->schema->columns.n > 1 && !s->has_words && !meaning_of(own(s))->better &&
	       !is_value_column(own(s)) && !(s->terms.n && is_statistic(s->terms.at));
}

static bool is_row_number(const Subject *s)
{
	return !s->terms.n || is_one_of(own(s), WORDS("index", "idx", "no", "nr", "rank", "unnamed_0"));
}

static bool is_reserved(const Subject *s)
{
	return has_own_meaning(own(s)) && reserved_role(own(s)) != ROLE_COMPARISON && s->column->cells;
}

static bool is_setup(const Subject *s)
{
	return is_one_of(own(s), setup_fields());
}

static bool is_target(const Subject *s)
{
	return metric_is_target(own(s));
}

static bool is_shared(const Subject *s)
{
	return s->place + s->schema->grid->shared >= s->schema->columns.n &&
	       !(s->column->cells & (CELLS_NUMBER | CELLS_AMOUNT));
}

static bool is_bare_statistic(const Subject *s)
{
	bool is_percentage =
	    s->terms.n > 1 && is_digit(*s->terms.at->text.p) && str_ends(own(s), "_pct");
	return is_percentage ||
	       (s->terms.n == 1 && (s->terms.at->kind == TERM_CENTRE || is_percentile(s->terms.at)));
}

/* As in "Ratio" and "vs C": it holds other columns against each other. */
static bool is_derived(const Subject *s)
{
	return (s->terms.traits & TRAIT_SIGNED) ||
	       (s->terms.kinds & (1U << TERM_PROPORTION | 1U << TERM_SETTING));
}

/* "Value" and "Mean" beside a Unit or a Metric, or "Ours" and "Theirs" after a Metric. */
static bool takes_unit_of_row(const Subject *s)
{
	if ((!s->metric_column && !s->unit_column) || s->column->unit)
		return false;
	bool is_time =
	    s->unit_column && s->terms.n == 1 && meaning_of(own(s))->dimension == DIMENSION_TIME;
	if (is_value_column(own(s)) || is_time || (s->terms.n == 1 && is_statistic(s->terms.at)))
		return true;
	/* The "heap" of "B+Tree (heap)" says less than the row does. */
	Str label, remark;
	split_bracket(s->column->header, &label, &remark);
	return s->metric_column && s->metric_column == s->schema->columns.at && !s->value_column &&
	       !str_ends(str(s->metric_column->own), "_name") && !meaning_of(label)->better &&
	       !is_derived(s) && !has_word(&s->terms, setting_words);
}

static bool is_spread(const Subject *s)
{
	return metric_is_spread(s->fields, str(s->column->field));
}

static bool is_amount(const Subject *s)
{
	return s->place && !(s->column->cells & (CELLS_WORD | CELLS_FIGURE));
}

/* Under "4 threads" and "N=100" stand results. */
static bool names_no_result(const Subject *s)
{
	for (size_t i = 0; i < s->terms.n; i++)
		if (number_is_integer(s->terms.at[i].text))
			return false;
	const Meaning *meaning = meaning_of(own(s));
	bool is_size = meaning->dimension == DIMENSION_SIZE && !meaning->per;
	return !meaning->better || (is_size && !meaning_of(str(s->column->stem))->better);
}

static bool precedes_results(const Subject *s)
{
	return names_no_result(s) && !may_start_results(s) && !(s->lacks_metric && s->follows_unknown);
}

static bool has_no_result_unit(const Subject *s)
{
	return names_no_result(s) && !meaning_of(own(s))->better &&
	       !(s->column->cells & (CELLS_LOWER | CELLS_HIGHER));
}

static Better by_saying(const Subject *s)
{
	Str header = s->column->header;
	bool points_down = str_find(header, "↓"), points_up = str_find(header, "↑");
	/* Where the name has a direction, an arrow may mean a download or the order of the rows. */
	if (caption_says(header) || points_down == points_up || meaning_of(own(s))->better)
		return caption_says(header);
	return points_up ? BETTER_HIGHER : BETTER_LOWER;
}

static Better by_caption_saying(const Subject *s)
{
	return is_value_column(own(s)) ? caption_says(s->caption.words) : BETTER_UNKNOWN;
}

static Better by_name(const Subject *s)
{
	const Column *column = s->column;
	Str header = column->header, subject = without_condition(header);
	if (!has_numbers(column) && (!column->unit || !s->place))
		return BETTER_UNKNOWN;
	/* Only the header has the letter case that tells "MS/s" from "ms/s". */
	Better better = meaning_of(column->scale ? str(column->field) : subject)->better;
	return better || subject.n < header.n ? better : meaning_of(str(column->field))->better;
}

static Better by_cells(const Subject *s)
{
	/* As under "Free memory" and "Time saved". */
	if (!is_further(s) && ((s->terms.traits & TRAIT_UNUSED) ||
	                       (s->terms.n && s->terms.at[s->terms.n - 1].kind == TERM_SETTING)))
		return BETTER_UNKNOWN;
	unsigned ways = s->place ? s->column->cells & (CELLS_LOWER | CELLS_HIGHER) : 0;
	if (ways == CELLS_LOWER)
		return BETTER_LOWER;
	return ways == CELLS_HIGHER ? BETTER_HIGHER : BETTER_UNKNOWN;
}

/* Whether its header says that it holds something other than what the table is about. */
static bool describes_itself(const Subject *s)
{
	Words other_things =
	    WORDS("top", "ppl", "price", "stars", "params", "lines", "count", "points", "%", "pct");
	return is_derived(s) || (s->terms.kinds & 1U << TERM_WORK) || (s->terms.traits & TRAIT_MERIT) ||
	       has_word(&s->terms, other_things) || !(s->column->cells & CELLS_NUMBER) ||
	       (!s->place && s->schema->columns.n > 1);
}

static Better by_caption(const Subject *s)
{
	bool has_other_source = s->has_metric && !(s->caption.unit.n && is_bare_statistic(s));
	return has_other_source || describes_itself(s) ? BETTER_UNKNOWN : s->caption.better;
}

static Better by_time_beside(const Subject *s)
{
	bool is_centre = s->terms.n && s->terms.at->kind == TERM_CENTRE;
	return s->has_time && is_bare_statistic(s) && !is_centre ? BETTER_LOWER : BETTER_UNKNOWN;
}

static Better higher(const Subject *s)
{
	(void)s;
	return BETTER_HIGHER;
}

static const Rule rules[] = {
    {"is empty", NULL, VOID, .role = COLUMN_IGNORE},
    {"has a direction by the unit in its cells", NULL, 0, .role = COLUMN_METRIC, .fits = is_further,
     .better = by_cells},
    {"is a further number in a cell", NULL, 0, .role = COLUMN_UNKNOWN, .fits = is_further},
    {"counts repeats", NULL, 0, .role = COLUMN_REPEAT, .fits = counts_samples},

    {"names the test", WORDS("case"), IN_UNNAMED_TABLE | IS_TEXT, .role = COLUMN_KEY,
     .field = "name"},
    {"is a field of the identity", WORDS("batch", "layer", "op"), 0, .role = COLUMN_KEY},
    {"is a field of the identity", NULL, IS_TEXT, .role = COLUMN_KEY, .fits = is_identity},
    {"names the test", WORDS("benchmark", "benchmark_name", "case_name"), IS_TEXT,
     .role = COLUMN_KEY, .field = "name"},
    {"names the test", WORDS("test_name"), IS_TEXT, .role = COLUMN_KEY, .field = "test"},
    {"names the model", WORDS("models", "model_name", "network"), LEFT | IS_TEXT,
     .role = COLUMN_KEY, .field = "model"},
    {"names the hardware", WORDS("device"), LEFT | IS_TEXT, .role = COLUMN_KEY,
     .field = "hardware"},
    {"names the hardware", WORDS("device", "hw"), TEXT | IS_TEXT, .role = COLUMN_KEY,
     .field = "hardware"},
    {"is the batch size", WORDS("batch_size", "bs"), 0, .role = COLUMN_KEY, .field = "batch"},
    {"holds the keys of a JSON object", WORDS("key", "key_2", "key_3", "key_4"), 0,
     .role = COLUMN_KEY},
    {"names each row's metric", NULL, METRIC_COLUMN | IS_LABEL, .role = COLUMN_KEY},
    {"gives each row's unit", NULL, UNIT_COLUMN, .role = COLUMN_CONTEXT},

    {"says how the run went",
     WORDS("status", "exit_code", "exitcode", "exit_status", "return_code", "returncode",
           "retcode"),
     0, .role = COLUMN_STATUS},
    {"says how the run went",
     WORDS("status", "result", "outcome", "verdict", "check", "correctness", "verification",
           "validation", "ok", "success", "pass", "passed", "verified", "valid", "correct",
           "completed", "finished", "error", "exception", "failed", "crashed", "oom", "timeout"),
     LAST_WORD | TEXT, .role = COLUMN_STATUS},
    {"says how the run went", WORDS("error_message", "error_msg", "timed_out"), TEXT,
     .role = COLUMN_STATUS},

    {"names the commit", commit_names, IS_TEXT, .role = COLUMN_CONTEXT, .field = "commit",
     .fits = holds_no_results},
    {"dates the commit", NULL, IS_TEXT, .role = COLUMN_CONTEXT, .field = "date",
     .fits = dates_commits},
    {"holds dates", NULL, IS_TEXT, .role = COLUMN_CONTEXT, .fits = holds_dates},
    {"says when or where it ran", WORDS("date", "datetime", "timestamp", "pid", "uuid"), LAST_WORD,
     .role = COLUMN_CONTEXT},
    {"says when or where it ran",
     WORDS("build_id", "job_id", "exp_id", "experiment_id", "session_id", "reason", "line",
           "position"),
     0, .role = COLUMN_CONTEXT},
    {"counts processes", WORDS("process"), NUMBERS, .role = COLUMN_CONTEXT,
     .fits = holds_no_results},
    {"comes first, and nothing else names the rows", NULL, FIRST | IS_LABEL, .role = COLUMN_KEY,
     .fits = is_only_name},
    {"numbers the rows", NULL, FIRST | NUMBERS, .role = COLUMN_CONTEXT, .fits = is_row_number},
    {"says what was measured with", WORDS("version"), LAST_WORD | IS_TEXT | MAY_BE_KEY,
     .role = COLUMN_CONTEXT},
    {"says what was measured with", WORDS("release", "commit", "host", "hostname"),
     LAST_WORD | IS_TEXT | MAY_BE_KEY, .role = COLUMN_CONTEXT, .fits = holds_no_results},
    {"is a remark", WORDS("note", "notes", "comment", "remark", "remarks", "description"),
     LAST_WORD | MAY_BE_KEY, .role = COLUMN_CONTEXT, .fits = has_words},
    {"is a remark",
     WORDS("comments", "winner", "fastest", "best", "url", "link", "checksum", "hash", "output"),
     LAST_WORD | TEXT | MAY_BE_KEY, .role = COLUMN_CONTEXT},
    {"says how much was measured",
     WORDS("iterations", "iters", "rounds", "samples", "runs", "repeats", "repetitions", "trials"),
     MAY_BE_KEY, .role = COLUMN_CONTEXT},
    {"has its usual meaning", NULL, TEXT | MAY_BE_KEY, .role = COLUMN_CONTEXT, .fits = is_reserved},
    {"is a target", NULL, NUMBERS, .role = COLUMN_CONTEXT, .fits = is_target},

    {"says which way is better", NULL, NUMBERS, .role = COLUMN_METRIC, .better = by_saying},
    {"takes its unit from the row", NULL, NUMBERS, .role = COLUMN_UNKNOWN,
     .fits = takes_unit_of_row},
    {"is the spread of a column beside it", NULL, NUMBERS, .role = COLUMN_SPREAD,
     .fits = is_spread},
    {"may be a parameter or a result", WORDS("size"), MAY_BE_KEY, .role = COLUMN_UNKNOWN,
     .fits = is_amount},
    {"names a parameter", setting_words, ANY_WORD, .role = COLUMN_KEY, .fits = has_no_result_unit},
    {"names a parameter, before the results", size_words, ANY_WORD | LEFT, .role = COLUMN_KEY,
     .fits = precedes_results},
    {"says how much was measured", WORDS("n"), MAY_BE_KEY, .role = COLUMN_CONTEXT},

    {"takes its direction from the caption", NULL, NUMBERS | IS_DOUBTFUL, .role = COLUMN_METRIC,
     .better = by_caption_saying},
    {"has a direction by its name", NULL, 0, .role = COLUMN_METRIC, .better = by_name},
    {"has a direction by the unit in its cells", NULL, NUMBERS, .role = COLUMN_METRIC,
     .better = by_cells},
    {"has a direction by its name", WORDS("speedup"), ANY_WORD | NUMBERS, .role = COLUMN_METRIC,
     .better = higher},
    {"takes its direction from the caption", NULL, NUMBERS | IS_DOUBTFUL, .role = COLUMN_METRIC,
     .better = by_caption},
    {"is taken for a percentile of the time beside it", NULL, NUMBERS | IS_DOUBTFUL,
     .role = COLUMN_METRIC, .better = by_time_beside},

    {"names the processor", WORDS("processor", "cpu_model", "cpu_name"), TEXT,
     .role = COLUMN_CONTEXT, .field = "cpu", .fits = is_shared},
    {"describes the whole file", NULL, 0, .role = COLUMN_CONTEXT, .fits = is_shared},
    {"is text before the results", NULL, LEFT | IS_LABEL, .role = COLUMN_KEY,
     .fits = is_text_before_results},
    {"comes first", NULL, FIRST | LEFT | IS_LABEL, .role = COLUMN_KEY},
    {"says what was measured with", NULL, TEXT | MAY_BE_KEY, .role = COLUMN_CONTEXT,
     .fits = is_setup},
    {"is a remark", NULL, TEXT | FILLED, .role = COLUMN_CONTEXT, .fits = is_derived},
    {"is text", NULL, TEXT | FILLED, .role = COLUMN_KEY},
    {"may be a parameter or a result", NULL, LEFT | MAY_BE_KEY, .role = COLUMN_UNKNOWN},
    {"may be a parameter or a result", WORDS("size", "sz", "length", "len"), LAST_WORD | MAY_BE_KEY,
     .role = COLUMN_UNKNOWN},
    {"has no direction by its name", NULL, 0, .role = COLUMN_UNKNOWN},
};

static bool has_name_of(const Rule *rule, const Subject *s)
{
	if (rule->traits & ANY_WORD)
		return has_word(&s->terms, rule->names);
	if (rule->traits & LAST_WORD)
		return s->terms.n && is_one_of(s->terms.at[s->terms.n - 1].text, rule->names);
	return is_one_of(own(s), rule->names);
}

static unsigned facts_of(const Subject *s)
{
	const Column *column = s->column;
	unsigned facts = has_numbers(column) ? NUMBERS : TEXT;
	facts |= column->cells ? FILLED : TEXT;
	facts |= column->cells || column->header.n ? 0 : VOID;
	facts |= s->place ? 0 : FIRST;
	facts |= s->place < s->schema->first_result ? LEFT : 0;
	facts |= column == s->metric_column ? METRIC_COLUMN : 0;
	facts |= column == s->unit_column ? UNIT_COLUMN : 0;
	return s->has_name ? facts : facts | IN_UNNAMED_TABLE;
}

static bool fits(const Rule *rule, const Subject *s)
{
	return !(rule->traits & FACTS & ~facts_of(s)) && (!rule->names || has_name_of(rule, s)) &&
	       (!rule->fits || rule->fits(s)) && (!rule->better || rule->better(s));
}

static const Rule *rule_for(Subject *s, size_t place)
{
	s->place = place;
	s->column = &s->schema->columns.at[place];
	if (!terms_split(&s->terms, without_footnotes(s->column->header)))
		s->terms = (Terms){0};
	const Rule *rule = rules;
	while (!fits(rule, s))
		rule++;
	return rule;
}

static void apply_rule(const Rule *rule, const Subject *s)
{
	Column *column = s->column;
	const char *unit = rule->fits == takes_unit_of_row ? UNIT_OF_ROW : NULL;
	bool has_own_unit = unit || column->unit || column->scale;
	if (rule->better == by_caption && s->caption.unit.n && !column->unit)
		unit = keep(s->caption.unit);
	column_set_role(column, rule->role, rule->better ? rule->better(s) : BETTER_UNKNOWN, unit);
	column->field = rule->field ? rule->field : column->field;
	column->why = rule->why;
	if (rule->better == by_caption || rule->better == by_caption_saying)
		column->why = keepf("%s, '%.*s'", rule->why, STR_ARG(s->caption.words));
	column->is_text = rule->traits & IS_TEXT;
	column->is_label = (rule->traits & IS_LABEL) && !has_word(&s->terms, setting_words) &&
	                   !has_word(&s->terms, size_words);
	column->may_be_key = rule->traits & MAY_BE_KEY;
	column->yields_to_row = holds_results(column) && !s->has_named_metric && !has_own_unit &&
	                        !describes_itself(s) && !is_further(s) &&
	                        !(s->terms.kinds & 1U << TERM_SPREAD);
	if (rule->traits & IS_DOUBTFUL)
		column->caution = keepf("'%.*s' %s: %s is better", STR_ARG(column->header), column->why,
		                        better_word(column->better));
}

/* The nearest text that says anything decides. A corner such as "ops/s" is nearest of all. */
static Caption caption_of(const Schema *schema)
{
	const Column *corner = schema->columns.at;
	Caption caption = {0};
	if (schema->columns.n && !has_numbers(corner) && corner->unit)
		caption = (Caption){meaning_of(corner->header)->better, .unit = str(corner->unit),
		                    .words = corner->header};
	for (size_t i = 0; i < MAX_CAPTIONS && !caption.better && !caption.is_unclear; i++) {
		Str text = schema->grid->captions[i];
		caption = caption_read(text);
		if (caption.is_hint && i && text.p != schema->grid->heading.p)
			caption = (Caption){0};
	}
	return caption;
}

static const Column *text_column_among(const Schema *schema, Words names)
{
	const Column *column = column_among(schema, names);
	return column && !(column->cells & CELLS_NUMBER) && column->cells ? column : NULL;
}

/* Metrics show where the results start. Until one is found, every column counts as before them. */
static void find_results(Subject *s, Schema *schema)
{
	Caption caption = s->caption;
	s->caption = (Caption){0};
	schema->first_result = schema->columns.n ? schema->columns.n - 1 : 0;
	for (size_t i = 0; i < schema->columns.n; i++) {
		const Rule *rule = rule_for(s, i);
		bool is_metric = rule->role == COLUMN_METRIC;
		if (i < schema->first_result && (is_metric || rule->fits == takes_unit_of_row))
			schema->first_result = i;
		s->has_metric |= is_metric && rule->better != higher && !(s->terms.traits & TRAIT_MERIT);
		s->has_named_metric |= rule->better == by_name || rule->better == by_saying;
		s->has_time |= is_metric && meaning_of(own(s))->dimension == DIMENSION_TIME;
	}
	s->lacks_metric = !s->has_metric;
	s->caption = caption;
}

Schema schema_guess(const Grid *grid, int decimal)
{
	Schema schema = {.grid = grid};
	Builder fields = {0};
	add_columns(&schema, decimal);
	Subject subject = {
	    .schema = &schema,
	    .fields = record_of_fields(&fields, &schema),
	    .caption = caption_of(&schema),
	    .has_commit = column_among(&schema, commit_names),
	    .has_name =
	        column_among(&schema, naming_fields()) || column_among(&schema, WORDS("benchmark")),
	    .metric_column = text_column_among(&schema, metric_column_names),
	    .unit_column = text_column_among(&schema, unit_column_names),
	    .value_column = column_among(&schema, WORDS("value", "result", "score", "val")),
	};
	for (size_t i = 1; i < schema.columns.n; i++)
		subject.has_words |= !has_numbers(&schema.columns.at[i]) &&
		                     reserved_role(str(schema.columns.at[i].own)) != ROLE_CONTEXT;
	find_results(&subject, &schema);
	for (size_t i = 0; i < schema.columns.n; i++) {
		apply_rule(rule_for(&subject, i), &subject);
		subject.follows_unknown |=
		    subject.column->role == COLUMN_UNKNOWN && (subject.column->cells & CELLS_FRACTION);
	}
	builder_release(&fields);
	settle_fields(&schema);
	return schema;
}

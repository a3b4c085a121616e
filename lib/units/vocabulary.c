#include "units/vocabulary.h"

#include "base/map.h"

#define KIB 1024.0
#define MIB (KIB * KIB)
#define GIB (KIB * MIB)
#define TIB (KIB * GIB)

/* The first spelling is the usual one. A unit is 10^power * times of its dimension's base. */
static const struct {
	Words spellings;
	Dimension dimension;
	int power;
	double times;
	unsigned traits;
} units[] = {
    {WORDS("ps"), DIMENSION_TIME, -12, 1, TRAIT_AMBIGUOUS},
    {WORDS("picoseconds", "picosecond", "psec"), DIMENSION_TIME, -12, 1, 0},
    {WORDS("ns", "nsec", "nsecs", "nsecond", "nanos", "nanosecond", "nanoseconds"), DIMENSION_TIME,
     -9, 1, 0},
    {WORDS("us", "µs", "μs", "usec", "µsec", "μsec", "usecs", "usecond", "micros", "microsecond",
           "microseconds"),
     DIMENSION_TIME, -6, 1, 0},
    {WORDS("ms", "msec", "msecs", "msecond", "millis", "millisecond", "milliseconds"),
     DIMENSION_TIME, -3, 1, 0},
    {WORDS("s", "sec", "secs", "second", "seconds"), DIMENSION_TIME, 0, 1, 0},
    {WORDS("minutes", "minute", "mins"), DIMENSION_TIME, 0, 60, 0},
    {WORDS("hours", "hour", "hr", "hrs"), DIMENSION_TIME, 0, 3600, 0},
    {WORDS("day", "days"), DIMENSION_TIME, 0, 86400, TRAIT_AMBIGUOUS},
    {WORDS("h"), DIMENSION_TIME, 0, 3600, TRAIT_AMBIGUOUS},

    {WORDS("bytes", "byte"), DIMENSION_SIZE, 0, 1, 0},
    {WORDS("b"), DIMENSION_SIZE, 0, 1, TRAIT_AMBIGUOUS},
    {WORDS("kb", "kbytes", "kilobytes"), DIMENSION_SIZE, 0, KIB, TRAIT_DECIMAL},
    {WORDS("mb", "mbytes", "megabytes"), DIMENSION_SIZE, 0, MIB, TRAIT_DECIMAL},
    {WORDS("gb", "gbytes", "gigabytes"), DIMENSION_SIZE, 0, GIB, TRAIT_DECIMAL},
    {WORDS("tb", "tbytes", "terabytes"), DIMENSION_SIZE, 0, TIB, TRAIT_DECIMAL},
    {WORDS("kib"), DIMENSION_SIZE, 0, KIB, 0},
    {WORDS("mib"), DIMENSION_SIZE, 0, MIB, 0},
    {WORDS("gib"), DIMENSION_SIZE, 0, GIB, 0},
    {WORDS("tib"), DIMENSION_SIZE, 0, TIB, 0},
    /* Nsight's spellings, which count in 1000s. */
    {WORDS("kbyte"), DIMENSION_SIZE, 3, 1, 0},
    {WORDS("mbyte"), DIMENSION_SIZE, 6, 1, 0},
    {WORDS("gbyte"), DIMENSION_SIZE, 9, 1, 0},
    {WORDS("tbyte"), DIMENSION_SIZE, 12, 1, 0},

    {WORDS("bits", "bit"), DIMENSION_BITS, 0, 1, 0},
    {WORDS("kbit", "kbits"), DIMENSION_BITS, 3, 1, 0},
    {WORDS("mbit", "mbits"), DIMENSION_BITS, 6, 1, 0},
    {WORDS("gbit", "gbits"), DIMENSION_BITS, 9, 1, 0},

    {WORDS("pj"), DIMENSION_ENERGY, -12, 1, 0},
    {WORDS("nj"), DIMENSION_ENERGY, -9, 1, 0},
    {WORDS("uj", "µj", "μj"), DIMENSION_ENERGY, -6, 1, 0},
    {WORDS("mj"), DIMENSION_ENERGY, -3, 1, 0},
    {WORDS("joules", "joule"), DIMENSION_ENERGY, 0, 1, 0},
    {WORDS("j"), DIMENSION_ENERGY, 0, 1, TRAIT_AMBIGUOUS},
    {WORDS("kj"), DIMENSION_ENERGY, 3, 1, 0},
    {WORDS("wh"), DIMENSION_ENERGY, 0, 3600, TRAIT_AMBIGUOUS},
    {WORDS("kwh"), DIMENSION_ENERGY, 3, 3600, 0},
    {WORDS("mw"), DIMENSION_POWER, -3, 1, TRAIT_AMBIGUOUS},
    {WORDS("watts", "watt"), DIMENSION_POWER, 0, 1, 0},
    {WORDS("w"), DIMENSION_POWER, 0, 1, TRAIT_AMBIGUOUS},

    {WORDS("hz"), DIMENSION_FREQUENCY, 0, 1, 0},
    {WORDS("khz"), DIMENSION_FREQUENCY, 3, 1, 0},
    {WORDS("mhz"), DIMENSION_FREQUENCY, 6, 1, 0},
    {WORDS("ghz"), DIMENSION_FREQUENCY, 9, 1, 0},

    {WORDS("pct", "percent", "percentage", "%"), DIMENSION_PERCENT, 0, 1, 0},
};

/* In a row of work, of cycles or of instructions, the first word is the usual spelling of all. */
static const struct {
	Words spellings;
	TermKind kind;
	Dimension dimension;
	unsigned traits;
} words[] = {
    {WORDS("per", "/"), TERM_PER, 0, 0},

    {WORDS("time", "latency", "latencies", "lat", "duration", "elapsed", "dt", "runtime",
           "walltime", "wallclock", "cputime", "exectime", "makespan", "ttft", "tpot", "itl",
           "e2el", "ttfb", "rtt"),
     TERM_COST, DIMENSION_TIME, 0},
    {WORDS("wall", "timing", "timings", "times", "durations"), TERM_COST, DIMENSION_TIME,
     TRAIT_AMBIGUOUS},
    {WORDS("delay", "jitter", "pause", "utime", "stime", "downtime"), TERM_COST, DIMENSION_TIME,
     TRAIT_AMBIGUOUS | TRAIT_PART},
    {WORDS("cycles", "cycle", "cyc", "clk", "clks", "clocks"), TERM_COST, DIMENSION_CYCLES, 0},
    {WORDS("instructions", "instruction", "inst", "insts", "instr", "instrs", "insn", "insns"),
     TERM_COST, DIMENSION_INSTRUCTIONS, 0},
    {WORDS("memory", "mem", "ram", "vram", "rss", "maxrss", "pss", "heap", "footprint"), TERM_COST,
     DIMENSION_SIZE, TRAIT_AMBIGUOUS},
    {WORDS("allocated", "alloc", "allocs", "allocation", "allocations", "mallocs"), TERM_COST,
     DIMENSION_SIZE, TRAIT_AMBIGUOUS | TRAIT_PART},
    {WORDS("energy"), TERM_COST, DIMENSION_ENERGY, TRAIT_AMBIGUOUS},
    {WORDS("power", "wattage"), TERM_COST, DIMENSION_POWER, TRAIT_AMBIGUOUS},
    {WORDS("cost", "cpi", "cpb", "gas", "usd", "dollar", "dollars"), TERM_COST, 0, TRAIT_AMBIGUOUS},

    {WORDS("errors", "errs", "failures", "failure", "failed", "fail", "fails", "misses", "miss",
           "missed", "mpki", "stalls", "stall", "stalled", "faults", "fault", "pagefaults", "drops",
           "dropped", "retries", "retransmits", "timeouts", "mispredicts", "mispredictions",
           "mispredicted", "mispred", "misp", "lost", "violations", "conflicts", "collisions",
           "evictions", "spills", "switches", "pauses", "leaks", "leaked", "aborts", "crashes",
           "exceptions", "rejected", "mape", "mae", "mse", "rmse", "regret", "perplexity", "wer"),
     TERM_HARM, 0, TRAIT_PART},
    {WORDS("error", "err", "drop", "retry", "loss"), TERM_HARM, 0, TRAIT_PART | TRAIT_AMBIGUOUS},
    {WORDS("overhead", "slowdown", "penalty"), TERM_HARM, 0, TRAIT_PART | TRAIT_SIGNED},

    {WORDS("throughput", "thrpt", "tput", "goodput", "bandwidth", "bw", "algbw", "busbw", "ipc",
           "framerate", "coremark"),
     TERM_GAIN, 0, 0},
    {WORDS("fps", "qps", "rps", "tps", "tpm", "iops", "kiops", "kqps", "mips", "mflops", "gflops",
           "tflops", "pflops", "mops", "gops", "tops", "kbps", "mbps", "gbps", "mibps", "gibps",
           "mpps", "pps", "mlups", "dmips"),
     TERM_GAIN, 0, TRAIT_RATE},

    {WORDS("ops", "op", "operations", "operation"), TERM_WORK, 0, 0},
    {WORDS("tokens", "token", "tok", "toks"), TERM_WORK, 0, 0},
    {WORDS("requests", "request", "req", "reqs"), TERM_WORK, 0, 0},
    {WORDS("iterations", "iteration", "iter", "iters", "it"), TERM_WORK, 0, 0},
    {WORDS("images", "image", "img", "imgs"), TERM_WORK, 0, 0},
    {WORDS("messages", "msg", "msgs"), TERM_WORK, 0, 0},
    {WORDS("elements", "element", "elem", "elems"), TERM_WORK, 0, 0},
    {WORDS("frames", "frame"), TERM_WORK, 0, 0},
    {WORDS("sentences", "sentence", "sen"), TERM_WORK, 0, 0},
    {WORDS("samples", "sample"), TERM_WORK, 0, 0},
    {WORDS("queries", "query"), TERM_WORK, 0, 0},
    {WORDS("items", "item"), TERM_WORK, 0, 0},
    {WORDS("rows", "row"), TERM_WORK, 0, 0},
    {WORDS("records", "record"), TERM_WORK, 0, 0},
    {WORDS("events", "event"), TERM_WORK, 0, 0},
    {WORDS("calls", "call"), TERM_WORK, 0, 0},
    {WORDS("steps", "step"), TERM_WORK, 0, 0},
    {WORDS("packets", "packet", "pkts"), TERM_WORK, 0, 0},
    {WORDS("transactions", "transaction", "txn", "txns"), TERM_WORK, 0, 0},
    {WORDS("inferences", "inference"), TERM_WORK, 0, 0},
    {WORDS("flop", "flops"), TERM_WORK, 0, TRAIT_AMOUNT},
    {WORDS("macs", "mac"), TERM_WORK, 0, TRAIT_AMOUNT},
    {WORDS("params", "parameters", "param", "weights"), TERM_OTHER, 0, TRAIT_AMOUNT},

    {WORDS("limit", "cap", "timeout", "budget", "deadline", "threshold", "slo", "sla", "ttl",
           "interval", "capacity", "timestamp", "stamp", "uptime", "mtbf", "life", "lifetime",
           "remaining", "headroom", "slack", "speedup"),
     TERM_SETTING, 0, 0},
    {WORDS("saved", "saving", "savings", "improvement"), TERM_SETTING, 0,
     TRAIT_MERIT | TRAIT_AMBIGUOUS},
    {WORDS("efficiency", "reduction", "hit", "hits"), TERM_ATTRIBUTE, 0,
     TRAIT_MERIT | TRAIT_AMBIGUOUS},
    {WORDS("accuracy", "acc", "f1", "success"), TERM_OTHER, 0, TRAIT_MERIT | TRAIT_AMBIGUOUS},
    {WORDS("recall", "auc", "auroc", "bleu", "rouge", "psnr", "ssim", "ndcg", "mrr", "successful"),
     TERM_OTHER, 0, TRAIT_MERIT},
    {WORDS("unit", "units", "type", "kind", "name", "id", "source", "metric", "mode", "method",
           "version", "status", "zone", "format", "label", "rank", "index", "class", "complexity",
           "score", "gain", "series", "set", "ok", "valid", "match", "note", "notes", "tolerance",
           "scale", "window", "slice"),
     TERM_ATTRIBUTE, 0, 0},
    {WORDS("change", "delta", "diff", "difference", "drift", "offset", "skew", "regression"),
     TERM_ATTRIBUTE, 0, TRAIT_SIGNED},
    {WORDS("rate", "ratio", "factor", "fraction", "share", "relative", "vs"), TERM_PROPORTION, 0,
     0},

    {WORDS("mean", "avg", "average", "median", "med", "geomean"), TERM_CENTRE, 0, 0},
    {WORDS("min", "minimum", "max", "maximum", "fastest", "slowest", "lower", "upper", "low",
           "high", "q1", "q3"),
     TERM_EXTREME, 0, 0},
    {WORDS("sd", "stddev", "stdev", "pstdev", "σ", "±", "stderr", "deviation", "variance", "iqr",
           "rsd", "rme", "margin", "ratiosd", "uncertainty", "spread"),
     TERM_SPREAD, 0, 0},
    {WORDS("std", "var", "ci", "ci95", "ci99", "cv", "mad", "sem", "se", "moe", "sigma", "range"),
     TERM_SPREAD, 0, TRAIT_AMBIGUOUS},
    {WORDS("total", "sum", "peak", "best", "worst", "used", "usage", "use", "consumed",
           "consumption", "taken", "count", "num", "size", "percentile", "abs", "draw", "dev"),
     TERM_FILLER, 0, 0},

    {WORDS("user", "usr", "sys", "system", "idle", "wait", "waiting", "iowait", "queue", "queued",
           "blocked", "lock", "gc", "steal", "io", "dma", "sleep", "self", "swap", "other"),
     TERM_OTHER, 0, TRAIT_PART},
    {WORDS("start", "end", "begin", "finish", "stop", "date", "unix", "created", "current", "duty"),
     TERM_OTHER, 0, TRAIT_MOMENT},
    {WORDS("free", "available", "avail", "unused", "freed", "reclaimed"), TERM_OTHER, 0,
     TRAIT_UNUSED},
    {WORDS("theoretical", "nominal", "rated", "installed", "battery", "rsrc", "offered", "arrival",
           "injected", "think", "configured"),
     TERM_OTHER, 0, TRAIT_GIVEN},
};

/* Letter case matters for single letters: m is no million. */
static const struct {
	const char *letters;
	Words spellings;
	int power;
} magnitudes[] = {
    {"kK", WORDS("thousand", "thousands", "kilo", "1000", "1,000", "1000s", "000s", "1k", "1e3"),
     3},
    {"M", WORDS("million", "millions", "mega", "mn", "mio", "1000000", "1,000,000", "1e6"), 6},
    {"GB", WORDS("billion", "billions", "giga", "bn", "1e9"), 9},
    {"T", WORDS("trillion", "trillions", "tera", "1e12"), 12},
};

static Map spellings;
static VEC(Term) known_terms;

static void add_spellings(Words list, Term term)
{
	term.name = list[0];
	for (; *list; list++)
		if (map_intern(&spellings, str(*list)) == known_terms.n)
			PUSH(known_terms, term);
}

static void index_vocabulary(void)
{
	for (size_t i = 0; i < COUNT(units); i++)
		add_spellings(units[i].spellings, (Term){.kind = TERM_UNIT,
		                                         .dimension = units[i].dimension,
		                                         .traits = units[i].traits,
		                                         .scale = {units[i].power, units[i].times, 1}});
	for (size_t i = 0; i < COUNT(words); i++)
		add_spellings(words[i].spellings, (Term){.kind = words[i].kind,
		                                         .dimension = words[i].dimension,
		                                         .traits = words[i].traits,
		                                         .scale = POWER_OF_TEN(0)});
}

static const Term *find_term(Str word)
{
	static Buf lower;
	if (!known_terms.n)
		index_vocabulary();
	lower.n = 0;
	buf_add_lower(&lower, word);
	size_t row = map_find(&spellings, buf_str(&lower));
	return row == NOT_FOUND ? NULL : &known_terms.at[row];
}

int magnitude_of(Str word)
{
	if (str_take(&word, "x") || str_take(&word, "×") || str_take(&word, "*") ||
	    str_take(&word, "in ") || str_take(&word, "'"))
		word = str_trim(word);
	if (str_take(&word, "10^") && word.n == 1 && is_digit(*word.p))
		return *word.p - '0';
	for (size_t i = 0; i < COUNT(magnitudes); i++)
		if (word.n == 1 ? *word.p && strchr(magnitudes[i].letters, *word.p)
		                : is_one_of(word, magnitudes[i].spellings))
			return magnitudes[i].power;
	return 0;
}

/* As in kops, Melem and Gcycles. */
static const Term *find_prefixed_term(Str word, int *power)
{
	static const char prefixes[] = "kmgt";
	const char *prefix = word.n > 3 ? strchr(prefixes, to_lower(*word.p)) : NULL;
	const Term *rest = prefix && *prefix ? find_term(str_skip(word, 1)) : NULL;
	if (!rest || (rest->kind != TERM_WORK && rest->dimension != DIMENSION_CYCLES))
		return NULL;
	*power = 3 * (int)(prefix - prefixes + 1);
	return rest;
}

/* As in p99, 99th and 95. */
static bool is_ordinal(Str word)
{
	if (word.n && to_lower(*word.p) == 'p')
		word = str_skip(word, 1);
	size_t digits = str_span(word, is_digit).n;
	return digits && is_one_of(str_skip(word, digits), WORDS("", "th", "p"));
}

Term term_of(Str word)
{
	int power = 0;
	const Term *known = find_term(word);
	if (!known)
		known = find_prefixed_term(word, &power);
	Term term = known ? *known : (Term){.scale = POWER_OF_TEN(0)};
	term.text = word;
	term.scale.power += power;
	if (!known && is_ordinal(word))
		term.kind = TERM_FILLER;
	return term;
}

bool is_percentile(const Term *term)
{
	Str word = term->text;
	return is_ordinal(word) && (is_letter(*word.p) || is_letter(word.p[word.n - 1]));
}

bool is_statistic(const Term *term)
{
	return term->kind == TERM_CENTRE || term->kind == TERM_EXTREME || term->kind == TERM_SPREAD ||
	       is_percentile(term);
}

Term term_of_unit(Str word)
{
	return term_of(str_eq_nocase(word, STR("min")) || str_is(word, "m") ? STR("minutes") : word);
}

UnitScale term_scale_in_rate(const Term *term)
{
	if (!(term->traits & TRAIT_DECIMAL))
		return term->scale;
	int power = 0;
	for (uint64_t bytes = (uint64_t)term->scale.times; bytes > 1; bytes /= (uint64_t)KIB)
		power += 3;
	return POWER_OF_TEN(power);
}

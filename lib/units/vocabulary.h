/* The words that units and the names of metrics are made of. Each is a row in vocabulary.c. */
#pragma once

#include "base/buf.h"

typedef enum {
	DIMENSION_NONE,
	DIMENSION_TIME,
	DIMENSION_SIZE,
	DIMENSION_BITS,
	DIMENSION_ENERGY,
	DIMENSION_POWER,
	DIMENSION_FREQUENCY,
	DIMENSION_CYCLES,
	DIMENSION_INSTRUCTIONS,
	DIMENSION_PERCENT,
} Dimension;

/* 10^power * times / over. Kept in parts, so that 44.6 ms is exactly 0.0446 s. */
typedef struct {
	int power;
	double times, over;
} UnitScale;

#define POWER_OF_TEN(power) ((UnitScale){(power), 1, 1})

double unit_scale_apply(UnitScale scale, double value);
UnitScale unit_scale_times(UnitScale a, UnitScale b);
UnitScale unit_scale_over(UnitScale a, UnitScale b);
bool unit_scale_is_one(UnitScale scale);

typedef enum {
	TERM_OTHER,
	TERM_PER,
	TERM_UNIT,       /* ms, GB, J */
	TERM_COST,       /* time, memory, cycles */
	TERM_HARM,       /* errors, misses */
	TERM_GAIN,       /* throughput, QPS */
	TERM_WORK,       /* ops, tokens */
	TERM_SETTING,    /* limit, timeout: no result, even with a unit */
	TERM_ATTRIBUTE,  /* type, source: says something about a metric, and is none */
	TERM_PROPORTION, /* ratio, share */
	TERM_CENTRE,     /* mean, median */
	TERM_EXTREME,    /* min, max */
	TERM_SPREAD,     /* stddev */
	TERM_FILLER,     /* total, p99: leaves the meaning as it is */
} TermKind;

typedef enum {
	TRAIT_AMBIGUOUS = 1 << 0, /* also means something else, so it needs its neighbours' support */
	TRAIT_PART = 1 << 1,      /* of a whole, so it may be zero */
	TRAIT_SIGNED = 1 << 2,
	TRAIT_MOMENT = 1 << 3,  /* before "time", a point in time */
	TRAIT_UNUSED = 1 << 4,  /* of memory, what is left */
	TRAIT_RATE = 1 << 5,    /* a unit of rate in one word */
	TRAIT_DECIMAL = 1 << 6, /* a size that counts in 1024s, but in 1000s in a rate */
	TRAIT_AMOUNT = 1 << 7,  /* describes a model, in millions or billions */
	TRAIT_GIVEN = 1 << 8,   /* describes the equipment or the load, and not what a run took */
	TRAIT_MERIT = 1 << 9,   /* how good a result is */
} TermTrait;

typedef struct {
	Str text; /* as written */
	TermKind kind;
	Dimension dimension;
	unsigned traits;
	const char *name; /* the usual spelling, without a prefix such as the k of kops; else NULL */
	UnitScale scale;  /* to seconds, bytes, joules, or ones */
} Term;

/* One word, in any letter case. */
Term term_of(Str word);
/* The same where only a unit can stand, so that "min" and "m" are minutes. */
Term term_of_unit(Str word);
/* As p99 and 95th are. */
bool is_percentile(const Term *term);
/* The same, or such as mean, max and stddev. */
bool is_statistic(const Term *term);
/* The scale of a unit of size in a rate, where MB is a million bytes. */
UnitScale term_scale_in_rate(const Term *term);
/* The power of ten of "k", "M", "million" or "x1000"; 0 for other text. */
int magnitude_of(Str word);

enum { MAX_TERMS = 32 };

typedef struct {
	Term at[MAX_TERMS];
	size_t n;
	unsigned traits, kinds; /* of all of them; a bit for each TermKind */
} Terms;

/* The words of "timeMs", "time_ms" or "Time (ms)"; a slash is "per". False if they are too many. */
bool terms_split(Terms *terms, Str text);
bool has_word(const Terms *terms, Words words);

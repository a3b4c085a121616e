/*
 * When a function is inlined, taken out of its caller or renamed, one part loses what another
 * gains. Parts are matched by their calls, or by one coming in the place of another.
 */
#include <math.h>

#include "difference.h"

/* A call costs something itself, so the two sides of a move need not be nearer than this share. */
static const double slack = 0.25;
/* But growth of this share of the whole is growth, whatever else moved. */
static const double notable_share = 0.01;

static double unmatched(const PartChange *change)
{
	return fabs(change->delta) - change->moved;
}

static bool comes_or_goes(const PartChange *change)
{
	return change->costs[BASELINE] == 0 || change->costs[CANDIDATE] == 0;
}

static void match(Difference *difference, PartChange *a, PartChange *b, double amount)
{
	PartChange *both[] = {a, b};
	for (size_t i = 0; i < COUNT(both) && amount > 0; i++) {
		if (amount > both[i]->moved)
			both[i]->partner = (size_t)(both[1 - i] - difference->parts.at);
		both[i]->moved += amount;
	}
}

/* How much of the callee's change the caller could have taken over. A large caller's noise may hide
 * that it did, where the callee is gone altogether. */
static double room_in(const PartChange *caller, const PartChange *callee)
{
	double opposite = callee->delta > 0 ? -caller->delta : caller->delta;
	if (caller->finding)
		return opposite - caller->moved;
	return comes_or_goes(callee) ? opposite + caller->margin - caller->moved : 0;
}

typedef struct {
	Map names;
	VEC(PartChange *) parts;
} PartIndex;

/* A caller that came or went along with the callee stands for its own: both were inlined. */
static PartChange *host_of(const PartIndex *index, const PartChange *callee, const char *name)
{
	enum { DEEPEST = 12 };
	for (size_t depth = 0; depth < DEEPEST; depth++) {
		size_t place = map_find(&index->names, str(name));
		PartChange *caller = place < index->parts.n ? index->parts.at[place] : NULL;
		if (!caller || !comes_or_goes(caller) || caller->delta * callee->delta < 0 ||
		    !caller->callers.n)
			return caller;
		name = caller->callers.at[0].caller;
	}
	return NULL;
}

static void match_by_calls(Difference *difference)
{
	PartIndex index = {0};
	for (PartChange *one = difference->parts.at; one < END(difference->parts); one++)
		if (map_add(&index.names, str(part_in(difference, one)->name)))
			PUSH(index.parts, one);
	for (PartChange *callee = difference->parts.at; callee < END(difference->parts); callee++) {
		for (const CallerChange *under = callee->callers.at;
		     callee->finding && under < END(callee->callers); under++) {
			PartChange *caller = host_of(&index, callee, under->caller);
			if (caller && under->delta * callee->delta > 0)
				match(difference, callee, caller,
				      fmin(fmin(fabs(under->delta), unmatched(callee)), room_in(caller, callee)));
		}
	}
	map_release(&index.names);
	free(index.parts.at);
}

static bool may_be_renamed(const Difference *difference, const PartChange *a, const PartChange *b)
{
	return a->delta * b->delta < 0 && comes_or_goes(a) && comes_or_goes(b) &&
	       str_eq(part_in(difference, a)->layer, part_in(difference, b)->layer) &&
	       (!a->callers.n || !b->callers.n ||
	        strcmp(a->callers.at[0].caller, b->callers.at[0].caller) == 0);
}

/* The parts are in order of size, so a match is near. */
static void match_by_size(Difference *difference)
{
	enum { MOST_TRIED = 100 };
	PartChange *end = END(difference->parts);
	for (PartChange *a = difference->parts.at; a < end; a++) {
		for (PartChange *b = a + 1; a->finding && a->moved == 0 && b < end && b < a + MOST_TRIED &&
		                            fabs(b->delta) >= (1 - slack) * fabs(a->delta);
		     b++) {
			if (b->finding && b->moved == 0 && may_be_renamed(difference, a, b))
				match(difference, a, b, fabs(b->delta));
		}
	}
}

void find_moves(Difference *difference)
{
	match_by_calls(difference);
	match_by_size(difference);
	double notable = notable_share * difference->total.costs[BASELINE];
	for (PartChange *one = difference->parts.at; one < END(difference->parts); one++) {
		double allowed = one->delta > 0 ? fmin(slack * one->delta, notable) : -slack * one->delta;
		if (one->finding && one->moved > 0 && unmatched(one) <= fmax(one->margin, allowed))
			one->finding = FOUND_MOVED;
	}
}

/*
 * When a function is inlined, taken out of its caller or renamed, one part loses what another
 * gains. Parts are matched by their calls, and failing that by one of them coming or going whole.
 */
#include <math.h>

#include "difference.h"

/* A call costs something itself, so the two sides of a move need not be nearer than this share. */
static const double slack = 0.25;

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

static void match_by_calls(Difference *difference)
{
	Map names = {0};
	Sizes places = {0};
	for (size_t i = 0; i < difference->parts.n; i++)
		if (map_add(&names, str(part_in(difference, &difference->parts.at[i])->name)))
			PUSH(places, i);
	for (PartChange *callee = difference->parts.at; callee < END(difference->parts); callee++) {
		for (const CallerChange *under = callee->callers.at;
		     callee->finding && under < END(callee->callers); under++) {
			size_t name = map_find(&names, str(under->caller));
			if (name == NOT_FOUND || under->delta * callee->delta <= 0)
				continue;
			PartChange *caller = &difference->parts.at[places.at[name]];
			match(difference, callee, caller,
			      fmin(fmin(fabs(under->delta), unmatched(callee)), room_in(caller, callee)));
		}
	}
	map_release(&names);
	free(places.at);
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
			bool is_nearby = str_eq(part_in(difference, a)->layer, part_in(difference, b)->layer);
			if (b->finding && b->moved == 0 && a->delta * b->delta < 0 && is_nearby &&
			    (comes_or_goes(a) || comes_or_goes(b)))
				match(difference, a, b, fabs(b->delta));
		}
	}
}

void find_moves(Difference *difference)
{
	match_by_calls(difference);
	match_by_size(difference);
	for (PartChange *one = difference->parts.at; one < END(difference->parts); one++)
		if (one->finding && one->moved > 0 &&
		    unmatched(one) <= fmax(one->margin, slack * fabs(one->delta)))
			one->finding = FOUND_MOVED;
}

/* Holds the change between two values, and its interval, against the limit. */
#pragma once

#include "judging.h"

void judge_change(Judging *judging);
/* BETTER_UNKNOWN if nothing says. */
Better direction_to_judge(const Judging *judging);
/* Concludes that a change past the limit cannot be judged for want of a direction. */
void conclude_without_direction(Judging *judging);
/* Whether it is what devbench --until watched, and no aggregate of such. */
bool ran_until_sure(const Judging *judging);
/* Whether the interval reaches past the limit, or there is none. */
bool may_be_past_limit(const Judging *judging);

/* The verdict on one comparison. */
#pragma once

#include "judging.h"

/* Fills `judgement` from the policy, record, comparison and rule. */
void judge(Judging *judging);

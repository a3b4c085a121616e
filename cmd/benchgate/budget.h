/* Budgets hold a value itself, with or without a baseline. */
#pragma once

#include "judging.h"
#include "records/builder.h"

/* Fails the judgement if the candidate is outside its budget. It comes after all else. */
void judge_budget(Judging *judging);
/* The measurement's value of `metric`, as a comparison that has no baseline. */
const Record *as_comparison(Builder *builder, const Record *measurement, const char *metric);

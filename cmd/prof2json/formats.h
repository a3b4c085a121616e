/* The formats that only a file can have; lib/profile has those that devbench reads too. */
#pragma once

#include "profile/profile.h"

enum { MAX_PPROF_MB = 256 };

void read_folded(Profile *profile, ProfileLines *lines);
bool is_folded_stack(Str line);
void read_pprof(Profile *profile, ProfileLines *lines);

/* Dates, as seconds since 1970 in UTC. */
#pragma once

#include "base/str.h"

/* ISO 8601, from 2026-01-31 to 2026-01-31T23:59:59.5+01:00. A space may stand for the T and before
 * the zone, as git and many logs write it. With no zone it is UTC. */
bool date_parse(Str text, double *seconds);
/* To the microsecond, in UTC. It lasts as long as the program. */
const char *date_now(void);

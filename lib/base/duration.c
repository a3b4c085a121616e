#include "base/duration.h"

#include <math.h>
#include <time.h>

#include "base/number.h"

static const struct {
	const char *suffix;
	int power;
	double factor;
} units[] = {
    {"ns", -9, 1}, {"us", -6, 1}, {"µs", -6, 1},  {"μs", -6, 1},  {"ms", -3, 1},
    {"s", 0, 1},   {"m", 0, 60},  {"min", 0, 60}, {"h", 0, 3600},
};

bool duration_parse(Str text, double *seconds)
{
	for (size_t i = 0; i < COUNT(units); i++) {
		double count;
		if (!str_ends(text, units[i].suffix))
			continue;
		if (number_parse(str_trim((Str){text.p, text.n - strlen(units[i].suffix)}), &count)) {
			*seconds = number_shift(count, units[i].power) * units[i].factor;
			return count >= 0 && isfinite(*seconds);
		}
	}
	return false;
}

bool duration_parse_setting(Str text, double *seconds)
{
	return duration_parse(text, seconds) || (number_parse(text, seconds) && *seconds >= 0);
}

void duration_format(Buf *out, double seconds)
{
	double whole = round(seconds);
	if (whole >= 3600) {
		buf_printf(out, "%.0fh%02.0fm", floor(whole / 3600), floor(fmod(whole, 3600) / 60));
	} else if (whole >= 60) {
		buf_printf(out, "%.0fm%02.0fs", floor(whole / 60), fmod(whole, 60));
	} else {
		number_format_rounded(out, seconds, 3);
		buf_char(out, 's');
	}
}

double monotonic_seconds(void)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

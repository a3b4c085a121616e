#include "cli/progress.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"
#include "units/duration.h"

static const double redraw_seconds = 0.1;

Progress progress_start(const char *unit, size_t total, size_t done_before)
{
	return (Progress){.unit = unit,
	                  .total = total,
	                  .done_before = done_before,
	                  .started = monotonic_seconds(),
	                  .visible = verbosity() != QUIET && isatty(STDERR_FILENO)};
}

void progress_show(Progress *progress, size_t done)
{
	double now = monotonic_seconds();
	if (!progress->visible || now - progress->shown < redraw_seconds)
		return;
	progress->shown = now;
	Buf line = {0};
	buf_printf(&line, "\r\033[K%s: %zu/%zu %s", program_name(), done, progress->total,
	           progress->unit);
	if (done > progress->done_before) {
		double pace = (now - progress->started) / (double)(done - progress->done_before);
		buf_puts(&line, ", ");
		duration_format(&line, ceil(pace * (double)(progress->total - done)));
		buf_puts(&line, " left");
	}
	/* The cursor goes back, so that records on the same terminal overwrite the line. */
	fprintf(stderr, "%s\r", buf_str(&line).p);
	diag_line_is_open();
	buf_release(&line);
}

void progress_end(const Progress *progress)
{
	if (progress->shown > 0)
		fputs("\r\033[K", stderr);
}

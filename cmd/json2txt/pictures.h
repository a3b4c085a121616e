/* Gauges, sparklines and histograms, each drawn in a line of text. */
#pragma once

#include "report/report.h"

/* Draws the cell's picture, if it has one, in its text. */
void draw_picture(ReportCell *cell);

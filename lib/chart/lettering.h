/* How much room text takes in a chart's font, at its usual size. */
#pragma once

#include "base/buf.h"

double text_width(Str text);
double widest_text(Strings texts);
/* The text, or its two ends around an ellipsis. Lasts as long as the program. */
const char *text_fit(const char *text, double width);
/* Removes and returns the first line of `text`, broken at a space if there is one. */
Str text_take_line(Str *text, double width);

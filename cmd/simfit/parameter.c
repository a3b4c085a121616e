#include "parameter.h"

#include <math.h>

#include "base/arithmetic.h"
#include "base/number.h"
#include "sim/simulator.h"

/* The fine step is this share of the value, but within these shares of the whole scale. */
static const double step_of_value = 0.01, shortest_step = 1e-5, longest_step = 0.01;
enum { DIGITS_BELOW_STEP = 4 };

static bool is_logarithmic(const Parameter *parameter)
{
	return parameter->low > 0;
}

static double span_of(const Parameter *parameter)
{
	return is_logarithmic(parameter) ? log(parameter->high) - log(parameter->low)
	                                 : parameter->high - parameter->low;
}

/* How fast the value changes along the scale. */
static double stretch_at(const Parameter *parameter, double value)
{
	return is_logarithmic(parameter) ? value * span_of(parameter) : span_of(parameter);
}

double place_of(const Parameter *parameter, double value)
{
	double offset =
	    is_logarithmic(parameter) ? log(value) - log(parameter->low) : value - parameter->low;
	return offset / span_of(parameter);
}

double fine_step(const Parameter *parameter, double value)
{
	double step = step_of_value * fabs(value) / stretch_at(parameter, value);
	return parameter->coarseness * clamped(step, shortest_step, longest_step);
}

double resolution_at(const Parameter *parameter, double value)
{
	return number_shift(fine_step(parameter, value), -DIGITS_BELOW_STEP);
}

double value_at(const Parameter *parameter, double place)
{
	if (place <= 0 || place >= 1)
		return place <= 0 ? parameter->low : parameter->high;
	double offset = place * span_of(parameter);
	double value =
	    is_logarithmic(parameter) ? exp(log(parameter->low) + offset) : parameter->low + offset;
	double resolution = resolution_at(parameter, value) * stretch_at(parameter, value);
	int last_digit = parameter->integer ? 0 : (int)floor(log10(resolution));
	value = number_shift(round(number_shift(value, -last_digit)), last_digit);
	return value == 0 ? 0 : clamped(value, parameter->low, parameter->high); /* never -0 */
}

double value_beside(const Parameter *parameter, double value, double distance)
{
	double beside = value_at(parameter, place_of(parameter, value) + distance);
	if (parameter->integer && beside == value)
		beside = clamped(value + copysign(1, distance), parameter->low, parameter->high);
	return beside;
}

Parameter parameter_parse(const char *argument, Strings integers)
{
	Str rest = str(argument);
	Parameter parameter = {.name = keep(str_trim(str_cut(&rest, '='))), .coarseness = 1};
	size_t colons = str_count(rest, ':');
	if (!number_parse(str_trim(str_cut(&rest, ':')), &parameter.low) ||
	    !number_parse(str_trim(str_cut(&rest, ':')), &parameter.high) ||
	    (colons > 1 && !number_parse(str_trim(rest), &parameter.start)))
		usage_error("--param must be NAME=LOW:HIGH or NAME=LOW:HIGH:START, got '%s'", argument);
	simulator_check_name("--param", str(parameter.name));
	if (!(parameter.low < parameter.high) || !isnormal(span_of(&parameter)))
		usage_error("--param %s: LOW must be below HIGH, by a finite amount", argument);
	parameter.integer = is_listed(integers, parameter.name);
	if (colons == 1)
		parameter.start = value_at(&parameter, 0.5);
	if (parameter.start < parameter.low || parameter.start > parameter.high)
		usage_error("--param %s: START must be from LOW to HIGH", argument);
	if (parameter.integer && (fmod(parameter.low, 1) != 0 || fmod(parameter.high, 1) != 0 ||
	                          fmod(parameter.start, 1) != 0))
		usage_error("--param %s: --integer needs whole numbers here", argument);
	return parameter;
}

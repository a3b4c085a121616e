#include "chart/draw.h"
#include "cli/tool.h"

ChartStyle chart_style(double width, Strings sides)
{
	if (!sides.n)
		return (ChartStyle){
		    .width = width, .baseline_name = "baseline", .candidate_name = "candidate"};
	if (sides.n != 2)
		usage_error("--sides takes two names, as in measured,simulated");
	return (ChartStyle){
	    .width = width, .baseline_name = sides.at[0], .candidate_name = sides.at[1]};
}

Canvas chart_start(const ChartStyle *style, const char *own_title, const char *subtitle)
{
	return canvas_start(style->width, style->title ? style->title : own_title, subtitle);
}

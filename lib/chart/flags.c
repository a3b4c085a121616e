#include "chart/flags.h"

#include "chart/lettering.h"

enum { LANES = 2, POLE_GAP = 3 };

static bool covers(const Flag *flag, double x)
{
	return x > flag->left && x < flag->right;
}

static bool clashes(const Flag *a, const Flag *b)
{
	if (a->lane == b->lane)
		return a->left < b->right && b->left < a->right;
	return a->lane < b->lane ? covers(a, b->pole) : covers(b, a->pole);
}

static bool fits(const Flags *all, const Flag *flag)
{
	for (size_t i = 0; i < all->count; i++)
		if (clashes(flag, &all->flags[i]))
			return false;
	return flag->left >= 0 && flag->right <= all->width;
}

bool flags_add(Flags *all, const char *text, const char *colour, double pole, bool leftward)
{
	double length = text_width(str(text)) + 2 * POLE_GAP;
	double lefts[] = {leftward ? pole - length : pole, leftward ? pole : pole - length};
	for (int lane = 0; lane < LANES && all->count < MOST_FLAGS; lane++) {
		for (size_t side = 0; side < COUNT(lefts); side++) {
			Flag flag = {text, colour, pole, lefts[side], lefts[side] + length, lane};
			if (!fits(all, &flag))
				continue;
			all->flags[all->count++] = flag;
			all->lanes = lane < all->lanes ? all->lanes : lane + 1;
			return true;
		}
	}
	return false;
}

void flags_draw(const Flags *all, Canvas *canvas, Box plot)
{
	for (size_t i = 0; i < all->count; i++) {
		const Flag *flag = &all->flags[i];
		double y = plot.top - TEXT_DROP - LINE_HEIGHT * (flag->lane + 0.5);
		bool leftward = flag->left < flag->pole;
		canvas_line(canvas, (Spot){flag->pole, y - TEXT_DROP}, (Spot){flag->pole, plot.bottom},
		            keepf("dashed crowd %s", flag->colour));
		canvas_text(canvas, (Spot){flag->pole + (leftward ? -POLE_GAP : POLE_GAP), y},
		            keepf("%s %s", leftward ? "end" : "start", flag->colour), flag->text);
	}
}

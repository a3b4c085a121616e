#include "chart/labels.h"

#include <math.h>

#include "chart/lettering.h"

enum { HALF_HEIGHT = 7, NEAR = 8, FURTHER = 15, DISTANCES = 4, MARK_CLEARANCE = 5 };

/* In the order in which they read best. */
static const Spot directions[] = {{1, 0},   {-1, 0}, {1, -1}, {-1, 1},
                                  {-1, -1}, {1, 1},  {0, -1}, {0, 1}};

void labels_avoid(PointLabels *labels, Spot mark, double radius)
{
	PUSH(labels->taken, (Box){mark.x - radius, mark.y - radius, mark.x + radius, mark.y + radius});
}

static bool is_free(const PointLabels *labels, Box box)
{
	Box area = labels->area;
	if (box.left < area.left || box.right > area.right || box.top < area.top ||
	    box.bottom > area.bottom)
		return false;
	for (size_t i = 0; i < labels->taken.n; i++) {
		Box other = labels->taken.at[i];
		if (box.left < other.right && other.left < box.right && box.top < other.bottom &&
		    other.top < box.bottom)
			return false;
	}
	return true;
}

/* The box that touches `anchor` and lies on its far side. */
static Box box_beyond(Spot anchor, Spot direction, double width)
{
	double x = anchor.x + direction.x * width / 2;
	double y = direction.x == 0 ? anchor.y + direction.y * HALF_HEIGHT : anchor.y;
	return (Box){x - width / 2, y - HALF_HEIGHT, x + width / 2, y + HALF_HEIGHT};
}

static void draw_label(Canvas *canvas, Box box, Spot direction, const char *text)
{
	Spot at = {(box.left + box.right) / 2, (box.top + box.bottom) / 2};
	const char *anchor = "middle";
	if (direction.x > 0) {
		at.x = box.left + 1;
		anchor = "start";
	} else if (direction.x < 0) {
		at.x = box.right - 1;
		anchor = "end";
	}
	canvas_text(canvas, at, keepf("halo %s", anchor), text);
}

/* Keeps later names off the line. */
static void tie(PointLabels *labels, Canvas *canvas, Spot mark, Spot direction, int distance)
{
	Spot start = {mark.x + direction.x * MARK_CLEARANCE, mark.y + direction.y * MARK_CLEARANCE};
	Spot end = {mark.x + direction.x * (distance - 2), mark.y + direction.y * (distance - 2)};
	canvas_line(canvas, start, end, "plain crowd");
	for (int along = NEAR; along < distance; along += HALF_HEIGHT)
		labels_avoid(labels, (Spot){mark.x + direction.x * along, mark.y + direction.y * along}, 1);
}

/* Whether a line can go this way without crossing a name. Marks it may cross. */
static bool way_is_clear(const PointLabels *labels, Spot mark, Spot direction, int distance)
{
	for (size_t i = 0; i < labels->taken.n; i++) {
		Box box = labels->taken.at[i];
		bool is_name = box.bottom - box.top > 2 * HALF_HEIGHT - 1;
		for (int along = NEAR; is_name && along < distance; along += HALF_HEIGHT) {
			Spot on = {mark.x + direction.x * along, mark.y + direction.y * along};
			if (on.x > box.left && on.x < box.right && on.y > box.top && on.y < box.bottom)
				return false;
		}
	}
	return true;
}

bool labels_place(PointLabels *labels, Canvas *canvas, Spot mark, const char *text, bool leftward)
{
	double width = text_width(str(text)) + 2;
	for (int ring = 0; ring < DISTANCES; ring++) {
		int distance = NEAR + ring * FURTHER;
		for (size_t i = 0; i < COUNT(directions); i++) {
			Spot way = {leftward ? -directions[i].x : directions[i].x, directions[i].y};
			Box box = box_beyond((Spot){mark.x + way.x * distance, mark.y + way.y * distance}, way,
			                     width);
			if (!is_free(labels, box) || !way_is_clear(labels, mark, way, distance))
				continue;
			if (ring)
				tie(labels, canvas, mark, way, distance);
			draw_label(canvas, box, way, text);
			PUSH(labels->taken, box);
			return true;
		}
	}
	return false;
}

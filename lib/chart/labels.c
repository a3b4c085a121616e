/* Names beside marks, each put where it covers no other name and no mark, or left out. */
#include <math.h>

#include "chart/legend.h"
#include "chart/lettering.h"

enum { LABELS_IN_CROWD = 7, CLEARANCE = 2 };
enum { HALF_HEIGHT = 7, NEAR = 8, FURTHER = 15, DISTANCES = 4, MARK_CLEARANCE = 5 };

typedef struct {
	Box area; /* that names must stay in */
	VEC(Box) taken;
} PointLabels;

/* In the order in which they read best. */
static const Spot directions[] = {{1, 0},   {-1, 0}, {1, -1}, {-1, 1},
                                  {-1, -1}, {1, 1},  {0, -1}, {0, 1}};

static void labels_avoid(PointLabels *labels, Spot mark, double radius)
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

/* `leftward` is the side to try first. A name far from its mark is tied to it by a line. */
static void labels_place(PointLabels *labels, Canvas *canvas, Spot mark, const char *text,
                         bool leftward)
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
			return;
		}
	}
}

/* A second name for what looks like one mark would only confuse. */
static bool is_near_any(Spot spot, const Spot *others, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (hypot(spot.x - others[i].x, spot.y - others[i].y) < LINE_HEIGHT)
			return true;
	return false;
}

void label_furthest(Canvas *canvas, const Ratios *ratios, const PlacedFinding *placed, Box area)
{
	const Findings *all = ratios->all;
	size_t count = ratios->n;
	/* A name may take a share of the plot, which is greater if there are only two. */
	const double share = count > 2 ? 0.45 : 0.8, always_allowed = 170;
	const double widest = fmax((area.right - area.left) * share, always_allowed);
	PointLabels labels = {.area = area};
	double *nearness = xcalloc(count, sizeof *nearness);
	for (size_t i = 0; i < count; i++) {
		nearness[i] = -fabs(log(finding_ratio(&all->rows.at[placed[i].row])));
		labels_avoid(&labels, placed[i].at, mark_radius(count) + CLEARANCE);
	}
	Ranked *order = sorted_with_places(nearness, count);
	Strings texts = {0};
	for (size_t i = 0; i < count && i < MOST_HINTED; i++)
		PUSH(texts, short_name(&ratios->names, placed[order[i].index].row));
	abridge(texts, widest);
	Spot tried[FEW_ROWS];
	bool few = count <= FEW_ROWS;
	size_t wanted = few ? count : LABELS_IN_CROWD;
	for (size_t i = 0, n = 0; i < texts.n && n < wanted; i++) {
		PlacedFinding mark = placed[order[i].index];
		if (!few && is_near_any(mark.at, tried, n))
			continue;
		tried[n++] = mark.at;
		/* That side faces away from the diagonal, and from the curve. */
		bool leftward = finding_ratio(&all->rows.at[mark.row]) > 1;
		labels_place(&labels, canvas, mark.at, texts.at[i], leftward);
	}
	free(texts.at);
	free(order);
	free(nearness);
	free(labels.taken.at);
}

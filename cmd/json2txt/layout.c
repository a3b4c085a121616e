/* Shares the screen's width out among a grid's columns, in the order of their need. */
#include "base/utf8.h"
#include "grid.h"

/* Long text is cut to this before another column gives way. */
enum { CUT_TEXT_WIDTH = 24, LEAST_LABEL_WIDTH = 10 };

static size_t full_width(const GridColumn *column)
{
	size_t title = utf8_width(column->title);
	return column->widest && title > column->widest ? title : column->widest;
}

static size_t first_width(const GridColumn *column)
{
	size_t width = full_width(column);
	return column->kind == COLUMN_TEXT && width > CUT_TEXT_WIDTH ? CUT_TEXT_WIDTH : width;
}

/* Returns the room that is left. */
static size_t admit(Grid *grid, Need need, size_t room)
{
	for (size_t i = 0; i < grid->columns.n; i++) {
		GridColumn *column = &grid->columns.at[i];
		size_t width = first_width(column);
		if (column->kind != COLUMN_LABEL && column->need == need && width && !column->width &&
		    width + COLUMN_GAP <= room) {
			column->width = width;
			room -= width + COLUMN_GAP;
		}
	}
	return room;
}

static size_t capped_width(const GridColumn *column, size_t cap)
{
	return full_width(column) < cap ? full_width(column) : cap;
}

static size_t room_for_labels(const Grid *grid, size_t cap)
{
	size_t total = 0;
	for (size_t i = 0; i < grid->columns.n; i++) {
		const GridColumn *column = &grid->columns.at[i];
		if (column->kind == COLUMN_LABEL && capped_width(column, cap))
			total += capped_width(column, cap) + COLUMN_GAP;
	}
	return total;
}

/* The widest labels give way first. If none would be of use, the first is left as an indent. */
static size_t admit_labels(Grid *grid, size_t room)
{
	size_t cap = room;
	while (room_for_labels(grid, cap) > room)
		cap--;
	bool is_cramped = cap < LEAST_LABEL_WIDTH && room_for_labels(grid, SIZE_MAX) > room;
	for (size_t i = 0; i < grid->columns.n; i++) {
		GridColumn *column = &grid->columns.at[i];
		if (column->kind != COLUMN_LABEL || !column->widest || room <= COLUMN_GAP)
			continue;
		column->width = capped_width(column, is_cramped ? LEAST_LABEL_WIDTH : cap);
		if (column->width > room - COLUMN_GAP)
			column->width = room - COLUMN_GAP;
		room -= column->width + COLUMN_GAP;
		if (is_cramped)
			break;
	}
	return room;
}

static void widen_texts(Grid *grid, size_t room)
{
	for (size_t i = 0; i < grid->columns.n; i++) {
		GridColumn *column = &grid->columns.at[i];
		if (column->kind != COLUMN_TEXT || !column->width)
			continue;
		size_t width = capped_width(column, column->width + room);
		room -= width - column->width;
		column->width = width;
	}
}

void grid_fit(Grid *grid)
{
	/* The last column needs no gap after it. */
	size_t room = admit(grid, NEED_UTMOST, screen_width() + COLUMN_GAP);
	/* Labels that must go above their rows anyway leave more room for the rest. */
	if (room_for_labels(grid, SIZE_MAX) > room)
		room = admit(grid, NEED_HIGH, room);
	room = admit_labels(grid, room);
	for (Need need = NEED_UTMOST; need > NEED_SLIGHT; need--)
		room = admit(grid, need - 1, room);
	widen_texts(grid, room);
}

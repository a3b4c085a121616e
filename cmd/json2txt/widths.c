/* Shares the screen's width out among a grid's columns, in the order of their need. */
#include "base/arithmetic.h"
#include "base/utf8.h"
#include "grid.h"

/* Long text is cut to this before another column gives way. */
enum { CUT_TEXT_WIDTH = 24 };
/* If more than this share of the rows have labels that do not fit, all labels go above. */
static const double most_misfits = 0.25;

static size_t full_width(const TextColumn *column)
{
	size_t title = utf8_width(column->title);
	return column->widest && title > column->widest ? title : column->widest;
}

static size_t first_width(const TextColumn *column)
{
	size_t width = full_width(column);
	return column->kind == COLUMN_TEXT && width > CUT_TEXT_WIDTH ? CUT_TEXT_WIDTH : width;
}

/* Returns the room that is left. */
static size_t admit(TextGrid *grid, Need need, size_t room)
{
	for (size_t i = 0; i < grid->columns.n; i++) {
		TextColumn *column = &grid->columns.at[i];
		size_t width = first_width(column);
		if (column->kind != COLUMN_LABEL && column->need == need && width && !column->width &&
		    width + COLUMN_GAP <= room) {
			column->width = width;
			room -= width + COLUMN_GAP;
		}
	}
	return room;
}

static size_t capped_width(const TextColumn *column, size_t cap)
{
	return size_min(full_width(column), cap);
}

static size_t room_for_labels(const TextGrid *grid, size_t cap)
{
	size_t total = 0;
	for (size_t i = 0; i < grid->columns.n; i++) {
		const TextColumn *column = &grid->columns.at[i];
		if (column->kind == COLUMN_LABEL && capped_width(column, cap))
			total += capped_width(column, cap) + COLUMN_GAP;
	}
	return total;
}

bool grid_labels_fit(const TextGrid *grid, const TextCell *row)
{
	for (size_t i = 0; i < grid->columns.n; i++)
		if (grid->columns.at[i].kind == COLUMN_LABEL &&
		    utf8_width(row[i].text) > grid->columns.at[i].width)
			return false;
	return true;
}

static void cap_labels(TextGrid *grid, size_t cap)
{
	for (size_t i = 0; i < grid->columns.n; i++)
		if (grid->columns.at[i].kind == COLUMN_LABEL)
			grid->columns.at[i].width = capped_width(&grid->columns.at[i], cap);
}

static bool has_many_misfits(const TextGrid *grid)
{
	size_t rows = 0, misfits = 0;
	for (size_t i = 0; i < grid->lines.n; i++) {
		if (grid->lines.at[i].kind != LINE_ROW)
			continue;
		rows++;
		if (!grid_labels_fit(grid, &grid->cells.at[grid->lines.at[i].first_cell]))
			misfits++;
	}
	return (double)misfits > most_misfits * (double)rows;
}

/* The widest labels give way first. */
static size_t admit_labels(TextGrid *grid, size_t room)
{
	size_t cap = room;
	while (room_for_labels(grid, cap) > room)
		cap--;
	cap_labels(grid, cap);
	grid->is_stacked = has_many_misfits(grid);
	if (!grid->is_stacked)
		return room - room_for_labels(grid, cap);
	cap_labels(grid, 0);
	return room - STACKED_INDENT;
}

static void widen_texts(TextGrid *grid, size_t room)
{
	for (size_t i = 0; i < grid->columns.n; i++) {
		TextColumn *column = &grid->columns.at[i];
		if (column->kind != COLUMN_TEXT || !column->width)
			continue;
		size_t width = capped_width(column, column->width + room);
		room -= width - column->width;
		column->width = width;
	}
}

void grid_fit(TextGrid *grid)
{
	if (grid->is_fitted)
		return;
	grid->is_fitted = true;
	/* The last column needs no gap after it. Labels need at least an indent. */
	size_t room = screen_width() + COLUMN_GAP;
	size_t reserved = room_for_labels(grid, SIZE_MAX) ? STACKED_INDENT : 0;
	room = admit_labels(grid, admit(grid, NEED_UTMOST, room - reserved) + reserved);
	for (Need need = NEED_UTMOST; need > NEED_SLIGHT; need--)
		room = admit(grid, need - 1, room);
	widen_texts(grid, room);
}

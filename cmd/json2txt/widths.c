/* Shares the screen's width out among the columns, in the order of their need. */
#include "base/arithmetic.h"
#include "base/utf8.h"
#include "layout.h"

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
static size_t admit(TextColumns columns, Need need, size_t room)
{
	for (size_t i = 0; i < columns.n; i++) {
		TextColumn *column = &columns.at[i];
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

static size_t room_for_labels(TextColumns columns, size_t cap)
{
	size_t total = 0;
	for (size_t i = 0; i < columns.n; i++) {
		const TextColumn *column = &columns.at[i];
		if (column->kind == COLUMN_LABEL && capped_width(column, cap))
			total += capped_width(column, cap) + COLUMN_GAP;
	}
	return total;
}

static void widen_texts(TextColumns columns, size_t room)
{
	for (size_t i = 0; i < columns.n; i++) {
		TextColumn *column = &columns.at[i];
		if (column->kind != COLUMN_TEXT || !column->width)
			continue;
		size_t width = capped_width(column, column->width + room);
		room -= width - column->width;
		column->width = width;
	}
}

bool fit_columns(TextColumns columns, Sizes labels)
{
	/* The last column needs no gap after it. Labels need at least an indent. */
	size_t reserved = room_for_labels(columns, SIZE_MAX) ? STACKED_INDENT : 0;
	size_t room = admit(columns, NEED_UTMOST, screen_width() + COLUMN_GAP - reserved) + reserved;
	/* The widest labels give way first. */
	size_t cap = room, misfits = 0;
	while (room_for_labels(columns, cap) > room)
		cap--;
	for (size_t i = 0; i < labels.n; i++)
		misfits += labels.at[i] > cap ? 1 : 0;
	bool is_stacked = (double)misfits > most_misfits * (double)labels.n;
	for (size_t i = 0; !is_stacked && i < columns.n; i++)
		if (columns.at[i].kind == COLUMN_LABEL)
			columns.at[i].width = capped_width(&columns.at[i], cap);
	room -= is_stacked ? STACKED_INDENT : room_for_labels(columns, cap);
	for (Need need = NEED_UTMOST; need > NEED_SLIGHT; need--)
		room = admit(columns, need - 1, room);
	widen_texts(columns, room);
	return is_stacked;
}

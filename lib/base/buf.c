#include "base/buf.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/arithmetic.h"

void buf_grow(Buf *buf, size_t extra)
{
	size_t needed = buf->n + extra, doubled = buf->capacity ? buf->capacity * 2 : 64;
	buf->capacity = size_max(needed, doubled);
	buf->p = xrealloc(buf->p, buf->capacity + 1 + TEXT_PADDING, 1);
}

void buf_printf(Buf *buf, const char *format, ...)
{
	for (size_t room = 64;;) {
		va_list args;
		va_start(args, format);
		size_t length = (size_t)vsnprintf(buf_room(buf, room), room + 1, format, args);
		va_end(args);
		if (length <= room) {
			buf->n += length;
			return;
		}
		room = length;
	}
}

void buf_repeat(Buf *buf, char c, size_t count)
{
	memset(buf_room(buf, count), c, count);
	buf->n += count;
}

void buf_add_lower(Buf *buf, Str text)
{
	for (size_t i = 0; i < text.n; i++)
		buf_char(buf, to_lower(text.p[i]));
}

void buf_separate(Buf *buf, const char *separator)
{
	if (buf->n)
		buf_puts(buf, separator);
}

void buf_drop_front(Buf *buf, size_t count)
{
	buf->n -= count;
	if (count)
		memmove(buf->p, buf->p + count, buf->n);
}

void buf_release(Buf *buf)
{
	free(buf->p);
	*buf = (Buf){0};
}

const char *buf_keep(Buf *buf)
{
	const char *text = keep(buf_str(buf));
	buf_release(buf);
	return text;
}

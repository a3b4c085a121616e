/* Text that grows. All zero is empty. */
#pragma once

#include "base/mem.h"

typedef struct {
	char *p;
	size_t n, capacity;
} Buf;

void buf_grow(Buf *buf, size_t extra);
void buf_printf(Buf *buf, const char *format, ...) PRINTF_LIKE(2);
void buf_repeat(Buf *buf, char c, size_t count);
void buf_add_lower(Buf *buf, Str text);
/* Adds `separator` unless the buffer is empty: for building lists. */
void buf_separate(Buf *buf, const char *separator);
void buf_drop_front(Buf *buf, size_t count);
void buf_release(Buf *buf);
/* Moves the text to memory that lasts as long as the program. */
const char *buf_keep(Buf *buf);

/* Where `extra` more bytes may be written; the caller then adds to `n`. */
__attribute__((returns_nonnull)) static inline char *buf_room(Buf *buf, size_t extra)
{
	if (!buf->p || buf->capacity - buf->n < extra)
		buf_grow(buf, extra);
	return buf->p + buf->n;
}

static inline void buf_add(Buf *buf, Str text)
{
	char *to = buf_room(buf, text.n);
	buf->n += text.n;
	if (text.n)
		memcpy(to, text.p, text.n);
}

static inline void buf_char(Buf *buf, char c)
{
	*buf_room(buf, 1) = c;
	buf->n++;
}

static inline void buf_puts(Buf *buf, const char *text)
{
	buf_add(buf, str(text));
}

/* The text, followed by NUL and padding; valid until the buffer changes. */
static inline Str buf_str(Buf *buf)
{
	char *end = buf_room(buf, 0);
	*end = '\0';
	return (Str){end - buf->n, buf->n};
}

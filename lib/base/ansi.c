#include "base/ansi.h"

void strip_ansi(Buf *out, Str text)
{
	while (text.n) {
		buf_add(out, str_cut(&text, '\033'));
		if (!str_take(&text, "["))
			continue;
		while (text.n && *text.p >= ' ' && *text.p < '@')
			text = str_skip(text, 1);
		if (text.n && *text.p >= '@')
			text = str_skip(text, 1);
	}
}

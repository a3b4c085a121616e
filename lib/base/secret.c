#include "base/secret.h"

#include "base/digest.h"
#include "base/number.h"

/* A query or a key may be a mere parameter, so it leaves a few digits of a digest behind. Two
 * benchmarks that differ in it then do not become one. */
enum { TAG_DIGITS = 6 };
/* A shorter whole number, as in "--pass 2", is a setting. */
enum { LONGEST_COUNT = 5 };

/* These make a secret of any name that has them. */
static const Words secret_parts = WORDS("password", "passwd", "passphrase", "secret", "credential");
/* The rest count only at its end, so --max-tokens and --key-size are no secrets. */
static const Words secret_endings =
    WORDS("pwd", "authorization", "cookie", "signature", "apikey", "accesskey", "authtoken");
/* These are everyday words too: "sort --key 2", "unexpected token: x". */
static const Words doubtful_words = WORDS("token", "key", "auth", "pass", "pw", "sig");

typedef struct {
	Buf out;
	const char *copied; /* the text before this is in `out` */
} Hider;

static bool is_name_character(char c)
{
	return is_alnum(c) || c == '_' || c == '-' || c == '.';
}

static Str last_word_of(Str name)
{
	const char *start = str_end(name);
	while (start > name.p && is_letter(start[-1])) {
		start--;
		if (start > name.p && is_capital(*start) && !is_capital(start[-1]))
			break;
	}
	return str_between(start, str_end(name));
}

static bool names_a_secret(Str name, Str value)
{
	if (str_starts(name, "--no-") || str_ends_nocase(name, "per-token") ||
	    str_ends_nocase(name, "per_token"))
		return false;
	for (Words part = secret_parts; *part; part++)
		if (str_find_nocase(name, *part))
			return true;
	for (Words ending = secret_endings; *ending; ending++)
		if (str_ends_nocase(name, *ending))
			return true;
	bool is_count = number_is_integer(value) && value.n <= LONGEST_COUNT;
	return !is_count && (is_one_of(last_word_of(name), doubtful_words) ||
	                     str_find_nocase(name, "token_") || str_find_nocase(name, "token-"));
}

static void hide(Hider *hider, Str secret)
{
	buf_add(&hider->out, str_between(hider->copied, secret.p));
	buf_puts(&hider->out, "***");
	hider->copied = str_end(secret);
}

static void hide_query(Hider *hider, Str query)
{
	Digest digest = digest_start();
	bool has_parameter = false;
	for (Str rest = query; rest.n;) {
		Str pair = str_cut(&rest, '&'), value = pair, name = str_cut(&value, '=');
		if (names_a_secret(name, value))
			continue;
		digest_item(&digest, pair);
		has_parameter = true;
	}
	hide(hider, query);
	if (has_parameter)
		digest_abbreviate(&hider->out, digest, TAG_DIGITS);
}

/* `start` is after "://". Returns where to go on. */
static const char *hide_in_url(Hider *hider, const char *start)
{
	Str url = {start, strcspn(start, " \t\r\n'\"")};
	const char *mark = memchr(url.p, '?', url.n);
	Str address = mark ? str_between(start, mark) : url, path = address;
	Str authority = str_cut(&path, '/');
	const char *at = str_last(authority, '@'), *colon = memchr(authority.p, ':', authority.n);
	/* A password may hold a slash; what follows the colon is then no port. */
	if (!at && colon && !number_is_integer(str_between(colon + 1, str_end(authority))))
		at = str_last(address, '@');
	if (at)
		hide(hider, str_between(start, at));
	if (mark && mark + 1 < str_end(url) && mark[1] != '*')
		hide_query(hider, str_between(mark + 1, str_end(url)));
	return str_end(url);
}

/* A word as sh would end it, or the rest of the quotes that it stands in. */
static Str value_at(const char *start, const char *ends)
{
	const char *p = start;
	if (*p == '\'' || *p == '"') {
		const char *close = strchr(p + 1, *p);
		p = close ? close + 1 : p + strlen(p);
	}
	return str_between(start, p + strcspn(p, ends));
}

/* The value that follows `name` as --name V, NAME=V or "Name: V"; empty if none does. */
static Str value_after(Str name)
{
	const char *p = str_end(name);
	if (*p == '=')
		return value_at(p + 1, " \t\r\n");
	if (*name.p == '-' && is_space(*p)) {
		p += strspn(p, " \t");
		return *p == '-' ? STR("") : value_at(p, " \t\r\n");
	}
	bool is_quoted = *p == '"' && p[1] == ':';
	if (is_quoted)
		return value_at(p + 2 + strspn(p + 2, " "), ",} \r\n");
	if (*p == ':' && !is_one_of(name, doubtful_words))
		return value_at(p + 1 + strspn(p + 1, " "), "'\"\r\n");
	return STR("");
}

/* As in a database's "user:password@host", but not an image's "name:tag@sha256". */
static Str password_after(Str user)
{
	const char *colon = str_end(user);
	Str password = {colon + 1, *colon == ':' ? strcspn(colon + 1, "@ \t\r\n'\"/=") : 0};
	return password.n && *str_end(password) == '@' && !str_starts(str(str_end(password)), "@sha")
	           ? password
	           : STR("");
}

/* Returns where to go on. */
static const char *hide_value_of(Hider *hider, Str name)
{
	Str password = password_after(name), value = value_after(name);
	if (password.n && *password.p != '*') {
		hide(hider, password);
		return str_end(password);
	}
	bool is_login = is_one_of(name, WORDS("-u", "--user")) && str_find(value, ":");
	bool is_key = str_eq_nocase(last_word_of(name), STR("key"));
	/* As in the case "key=int". */
	bool is_parameter =
	    is_one_of(name, doubtful_words) && !is_capital(*name.p) && !str_is(name, "token");
	if (!value.n || *value.p == '*' || is_parameter || !(is_login || names_a_secret(name, value)))
		return str_end(name);
	hide(hider, value);
	if (is_key) {
		Digest digest = digest_start();
		digest_item(&digest, value);
		digest_abbreviate(&hider->out, digest, TAG_DIGITS);
	}
	return str_end(value);
}

const char *without_secrets(const char *text)
{
	Hider hider = {.copied = text};
	for (const char *p = text; *p;) {
		Str name = {p, 0};
		while (is_name_character(p[name.n]))
			name.n++;
		if (!name.n)
			p++;
		else if (strncmp(str_end(name), "://", strlen("://")) == 0)
			p = hide_in_url(&hider, str_end(name) + strlen("://"));
		else
			p = hide_value_of(&hider, name);
	}
	if (hider.copied == text)
		return text;
	buf_puts(&hider.out, hider.copied);
	return buf_keep(&hider.out);
}

#include "config/node.h"

#include "base/number.h"
#include "io/quote.h"
#include "ndjson/write.h"

bool node_is_null(const Node *node)
{
	return !node || (node->kind == NODE_SCALAR && !node->quoted &&
	                 (!*node->text || is_one_of(str(node->text), WORDS("~", "null"))));
}

const Node *node_expect(const Node *node, NodeKind kind, const char *what)
{
	static const char *const kinds[] = {"a single value", "a list", "a mapping"};
	if (node && node->kind != kind)
		die_at(node->place, "%s must be %s, got %s", what, kinds[kind],
		       node_is_null(node) ? "nothing" : kinds[node->kind]);
	return node;
}

const Node *node_get(const Node *mapping, const char *key)
{
	if (node_is_null(mapping))
		return NULL;
	node_expect(mapping, NODE_MAPPING, "this");
	const Node *value = NULL;
	for (size_t i = 0; i < mapping->count; i++) {
		NodeItem item = mapping->items[i];
		if (!str_eq_nocase(str_trim(str(item.key->text)), str(key)))
			continue;
		if (value)
			die_at(item.key->place, "the key \"%s\" is here twice, in two spellings", key);
		value = item.value;
	}
	return node_is_null(value) ? NULL : value;
}

const Node *node_require(const Node *mapping, const char *key, NodeKind kind)
{
	const Node *value = node_get(mapping, key);
	if (!value)
		die_at(mapping->place, "\"%s\" is missing", key);
	return node_expect(value, kind, keepf("\"%s\"", key));
}

const char *node_text(const Node *mapping, const char *key)
{
	return node_get(mapping, key) ? node_require(mapping, key, NODE_SCALAR)->text : NULL;
}

Strings node_texts(const Node *node, const char *what)
{
	Strings texts = {0};
	if (node && node->kind == NODE_SCALAR)
		PUSH(texts, node->text);
	else if (node_expect(node, NODE_LIST, what))
		for (size_t i = 0; i < node->count; i++)
			PUSH(texts, node_expect(node->items[i].value, NODE_SCALAR, what)->text);
	return texts;
}

static const char *list_of(Words words)
{
	Buf list = {0};
	for (; *words; words++) {
		buf_separate(&list, ", ");
		buf_puts(&list, *words);
	}
	return buf_keep(&list);
}

void node_allow_keys(const Node *mapping, Words allowed)
{
	if (node_is_null(mapping))
		return;
	node_expect(mapping, NODE_MAPPING, "this");
	for (size_t i = 0; i < mapping->count; i++) {
		const Node *key = mapping->items[i].key;
		if (!is_one_of(str_trim(str(key->text)), allowed))
			die_at(key->place, "unknown key \"%s\"; the keys here are %s", key->text,
			       list_of(allowed));
	}
}

void node_parse_option(const Node *node, const Option *option, void *target)
{
	const char *text = node_expect(node, NODE_SCALAR, option->name)->text;
	const char *expected = option_parse(option, text, target);
	if (expected)
		die_at(node->place, "\"%s\" must be %s, got '%s'", option->name, expected, text);
}

static void scalar_to_json(Buf *out, const Node *node)
{
	Str text = str(node->text), digits = text;
	double number;
	str_take(&digits, "-");
	if (node_is_null(node)) {
		buf_puts(out, "null");
	} else if (!node->quoted && is_one_of(text, WORDS("true", "yes", "on", "false", "no", "off"))) {
		buf_puts(out, is_one_of(text, WORDS("true", "yes", "on")) ? "true" : "false");
	} else if (node->quoted || !number_parse(text, &number)) {
		quote_json(out, text);
	} else if (number_is_integer(text) && *digits.p != '0') {
		buf_add(out, text);
	} else {
		size_t start = out->n;
		number_format(out, number);
		/* Python tells 2.0 from 2. */
		if (str_find(text, ".") && number_is_integer(str_skip(buf_str(out), start)))
			buf_puts(out, ".0");
	}
}

void node_write(Buf *out, const Node *node, NodeWriter add_scalar, NodeWriter put_key)
{
	if (node->kind == NODE_SCALAR) {
		add_scalar(out, node);
		return;
	}
	buf_char(out, node->kind == NODE_LIST ? '[' : '{');
	for (size_t i = 0; i < node->count; i++) {
		if (node->items[i].key)
			put_key(out, node->items[i].key);
		else if (i)
			buf_char(out, ',');
		node_write(out, node->items[i].value, add_scalar, put_key);
	}
	buf_char(out, node->kind == NODE_LIST ? ']' : '}');
}

static void put_json_key(Buf *out, const Node *key)
{
	put_name(out, str(key->text));
}

void node_to_json(Buf *out, const Node *node)
{
	if (node)
		node_write(out, node, scalar_to_json, put_json_key);
	else
		buf_puts(out, "null");
}

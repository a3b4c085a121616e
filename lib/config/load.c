/* Builds the tree from libyaml's events, so that limits apply before the work is done. */
#include <yaml.h>

#include "base/map.h"
#include "base/utf8.h"
#include "config/node.h"
#include "io/source.h"

enum { MAX_FILE_MB = 16, MAX_DEPTH = 64, MAX_WEIGHT = 64 << 20, NODE_WEIGHT = 32 };

typedef VEC(NodeItem) Items;

typedef struct {
	yaml_parser_t parser;
	yaml_event_t event;
	const char *name;
	Str text;
	Map anchor_names;
	VEC(const Node *) anchored; /* NULL while the node is still being read */
	size_t weight;
} YamlLoader;

static Place event_place(const YamlLoader *loader)
{
	return (Place){loader->name, loader->event.start_mark.line + 1};
}

static yaml_event_type_t advance(YamlLoader *loader)
{
	const yaml_parser_t *parser = &loader->parser;
	yaml_event_delete(&loader->event);
	if (yaml_parser_parse(&loader->parser, &loader->event))
		return loader->event.type;
	size_t line = parser->error == YAML_READER_ERROR
	                  ? str_count((Str){loader->text.p, parser->problem_offset}, '\n')
	                  : parser->problem_mark.line;
	Str rest = loader->text, culprit = STR("");
	for (size_t i = 0; i <= line && rest.n; i++)
		culprit = str_cut_line(&rest);
	die_at((Place){loader->name, line + 1}, "invalid YAML: %s%s%s%s",
	       parser->problem ? parser->problem : "out of memory", parser->context ? " " : "",
	       str(parser->context).p,
	       str_find(culprit, "\t") ? "; the line has a tab, where YAML takes spaces" : "");
}

static void add_weight(YamlLoader *loader, size_t weight)
{
	loader->weight += weight;
	if (loader->weight > MAX_WEIGHT)
		die_at(event_place(loader), "the document expands past the limit of %d MB",
		       MAX_WEIGHT >> 20);
}

static void check_depth(const YamlLoader *loader, size_t depth)
{
	if (depth > MAX_DEPTH)
		die_at(event_place(loader), "nested deeper than the limit of %d", MAX_DEPTH);
}

static const Node *read_alias(YamlLoader *loader, size_t depth)
{
	const char *name = (const char *)loader->event.data.alias.anchor;
	size_t anchor = map_find(&loader->anchor_names, str(name));
	if (anchor >= loader->anchored.n || !loader->anchored.at[anchor])
		die_at(event_place(loader), "the alias *%s %s", name,
		       anchor == NOT_FOUND ? "has no anchor" : "is inside its own anchor");
	const Node *node = loader->anchored.at[anchor];
	add_weight(loader, node->weight);
	check_depth(loader, depth + node->height);
	return node;
}

static void merge_from(Items *items, Map *keys, const Node *from)
{
	for (size_t i = 0; from->kind == NODE_LIST && i < from->count; i++)
		merge_from(items, keys, from->items[i].value);
	if (from->kind == NODE_LIST)
		return;
	node_expect(from, NODE_MAPPING, "what \"<<\" merges");
	for (size_t i = 0; i < from->count; i++)
		if (map_intern(keys, str(from->items[i].key->text)) == items->n)
			PUSH(*items, from->items[i]);
}

static const Node *read_node(YamlLoader *loader, size_t depth);

static Items read_mapping(YamlLoader *loader, size_t depth)
{
	Items items = {0}, merges = {0};
	Map keys = {0};
	while (advance(loader) != YAML_MAPPING_END_EVENT) {
		NodeItem item = {node_expect(read_node(loader, depth), NODE_SCALAR, "a key"), NULL};
		advance(loader);
		item.value = read_node(loader, depth);
		if (!item.key->quoted && strcmp(item.key->text, "<<") == 0)
			PUSH(merges, item);
		else if (map_intern(&keys, str(item.key->text)) == items.n)
			PUSH(items, item);
		else
			die_at(item.key->place, "the key \"%s\" is here twice", item.key->text);
	}
	for (size_t i = 0; i < merges.n; i++)
		merge_from(&items, &keys, merges.at[i].value);
	free(merges.at);
	map_release(&keys);
	return items;
}

static void read_collection(YamlLoader *loader, Node *node, size_t depth)
{
	check_depth(loader, depth);
	Items items = node->kind == NODE_MAPPING ? read_mapping(loader, depth) : (Items){0};
	while (node->kind == NODE_LIST && advance(loader) != YAML_SEQUENCE_END_EVENT) {
		const Node *element = read_node(loader, depth);
		PUSH(items, (NodeItem){NULL, element});
	}
	NodeItem *kept = keep_alloc(items.n * sizeof *kept);
	for (size_t i = 0; i < items.n; i++) {
		kept[i] = items.at[i];
		if (kept[i].value->height >= node->height)
			node->height = kept[i].value->height + 1;
	}
	node->items = kept;
	node->count = items.n;
	free(items.at);
}

static size_t open_anchor(YamlLoader *loader, const yaml_char_t *name)
{
	if (!name)
		return NOT_FOUND;
	size_t anchor = map_intern(&loader->anchor_names, str((const char *)name));
	if (anchor >= loader->anchored.n)
		PUSH(loader->anchored, NULL);
	loader->anchored.at[anchor] = NULL;
	return anchor;
}

static const Node *read_node(YamlLoader *loader, size_t depth)
{
	const yaml_event_t *event = &loader->event;
	if (event->type == YAML_ALIAS_EVENT)
		return read_alias(loader, depth);
	Node *node = keep_alloc(sizeof *node);
	node->place = event_place(loader);
	size_t weight_before = loader->weight, anchor;
	add_weight(loader, NODE_WEIGHT);
	if (event->type == YAML_SCALAR_EVENT) {
		anchor = open_anchor(loader, event->data.scalar.anchor);
		node->text = keep((Str){(const char *)event->data.scalar.value, event->data.scalar.length});
		node->quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE ||
		               str_is(str((const char *)event->data.scalar.tag), YAML_STR_TAG);
		add_weight(loader, event->data.scalar.length);
	} else {
		node->kind = event->type == YAML_MAPPING_START_EVENT ? NODE_MAPPING : NODE_LIST;
		anchor =
		    open_anchor(loader, node->kind == NODE_MAPPING ? event->data.mapping_start.anchor
		                                                   : event->data.sequence_start.anchor);
		read_collection(loader, node, depth + 1);
	}
	node->weight = loader->weight - weight_before;
	if (anchor != NOT_FOUND)
		loader->anchored.at[anchor] = node;
	return node;
}

const Node *yaml_load_text(const char *name, Str text)
{
	Buf plain = {0};
	buf_add(&plain, text);
	utf8_plain_spaces(&plain);
	text = buf_str(&plain);
	YamlLoader loader = {.name = name, .text = text};
	if (!yaml_parser_initialize(&loader.parser))
		die("out of memory");
	yaml_parser_set_input_string(&loader.parser, (const unsigned char *)text.p, text.n);
	Node *empty = keep_alloc(sizeof *empty);
	*empty = (Node){.place = {name, 1}, .text = ""};
	const Node *root = empty;
	while (advance(&loader) != YAML_STREAM_END_EVENT) {
		if (loader.event.type != YAML_DOCUMENT_START_EVENT)
			continue;
		advance(&loader);
		const Node *document = read_node(&loader, 0);
		if (node_is_null(root))
			root = document;
		else if (!node_is_null(document))
			die_at(document->place, "a second YAML document; one is expected");
	}
	yaml_event_delete(&loader.event);
	yaml_parser_delete(&loader.parser);
	map_release(&loader.anchor_names);
	free(loader.anchored.at);
	buf_release(&plain);
	return root;
}

const Node *yaml_load(const char *path)
{
	Buf text = source_read_all(path, MAX_FILE_MB);
	const Node *root = yaml_load_text(source_name(path), buf_str(&text));
	buf_release(&text);
	return root;
}

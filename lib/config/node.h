/* A YAML file as a tree that knows its lines. Aliases and "<<" are resolved. It lasts as long as
 * the program. */
#pragma once

#include "base/buf.h"
#include "cli/tool.h"

typedef enum { NODE_SCALAR, NODE_LIST, NODE_MAPPING } NodeKind;

typedef struct Node Node;

typedef struct {
	const Node *key; /* NULL in a list */
	const Node *value;
} NodeItem;

struct Node {
	NodeKind kind;
	Place place;
	const char *text; /* of a scalar */
	bool quoted;
	const NodeItem *items;
	size_t count;
	size_t weight, height; /* with every alias written out */
};

/* Of an empty file, a null scalar. */
const Node *yaml_load(const char *path);
const Node *yaml_load_text(const char *name, Str text);

bool node_is_null(const Node *node);
/* These take NULL for an absent node, and die at the node's line if it is not of the
 * kind needed. */
const Node *node_expect(const Node *node, NodeKind kind, const char *what);
const Node *node_get(const Node *mapping, const char *key);
const Node *node_require(const Node *mapping, const char *key, NodeKind kind);
/* NULL if the key is absent or null. */
const char *node_text(const Node *mapping, const char *key);
/* The scalars of a list, or the one scalar; the caller frees `at`. */
Strings node_texts(const Node *node, const char *what);
/* Dies on a key that is not among `allowed`. */
void node_allow_keys(const Node *mapping, Words allowed);
/* Reads a scalar as the command line would read it for `option`. */
void node_parse_option(const Node *node, const Option *option, void *target);
/* Writes it on one line, in brackets and braces. `put_key` adds a comma if one is due, the key and
 * the colon. */
typedef void (*NodeWriter)(Buf *out, const Node *scalar);
void node_write(Buf *out, const Node *node, NodeWriter add_scalar, NodeWriter put_key);
/* Types bare scalars as YAML 1.2's core schema does, but with yes, no, on and off as booleans. */
void node_to_json(Buf *out, const Node *node);

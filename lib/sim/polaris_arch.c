#include "sim/polaris_arch.h"

#include "base/number.h"
#include "sim/pyyaml.h"

static const char *trail_to(const char *trail, const Node *parent, size_t place)
{
	const NodeItem *item = &parent->items[place];
	const char *name = item->key ? item->key->text : NULL;
	if (!name && item->value->kind == NODE_MAPPING && !(name = node_text(item->value, "name")))
		name = node_text(item->value, "ipname");
	return keepf("%s%s%s", trail, *trail ? "." : "", name ? name : keepf("%zu", place));
}

static bool picks(const char *path, const char *trail)
{
	Str words = str(path), steps = str(trail), word = str_cut(&words, '.');
	while (steps.n) {
		if (!str_eq_nocase(str_cut(&steps, '.'), word))
			continue;
		if (!steps.n)
			return !words.n;
		if (words.n)
			word = str_cut(&words, '.');
	}
	return false;
}

static void list_trails(Strings *trails, const Node *node, const char *trail)
{
	if (node->kind == NODE_SCALAR)
		PUSH(*trails, trail);
	for (size_t i = 0; i < node->count; i++)
		list_trails(trails, node->items[i].value, trail_to(trail, node, i));
}

static const char *picked_among(Strings trails, const char *path)
{
	Buf list = {0};
	for (size_t i = 0; i < trails.n; i++) {
		if (picks(path, trails.at[i])) {
			buf_separate(&list, ", ");
			buf_puts(&list, trails.at[i]);
		}
	}
	return buf_keep(&list);
}

/* A device's "ip_overrides" win over the block's own values, so setting only those does nothing. */
static void warn_if_overridden(Strings trails, const char *path, Str trail)
{
	if (!str_take(&trail, "ipblocks."))
		return;
	Str block = str_cut(&trail, '.');
	const char *ending = keepf(".%.*s.ip_overrides.%.*s", STR_ARG(block), STR_ARG(trail));
	for (size_t i = 0; i < trails.n; i++)
		if (str_ends(str(trails.at[i]), ending) && !picks(path, trails.at[i]))
			alert("--arch-set %s is overridden by %s", path, trails.at[i]);
}

void architecture_set(Architecture *architecture, const char *assignment)
{
	Str value = str(assignment);
	const char *path = keep(str_trim(str_cut(&value, '=')));
	if (!*path || !str_trim(value).n)
		usage_error("--arch-set must be PATH=VALUE, got '%s'", assignment);
	Strings trails = {0};
	list_trails(&trails, architecture->file, "");
	for (size_t i = 0; i < architecture->settings.n; i++)
		if (strcmp(architecture->settings.at[i].path, path) == 0)
			usage_error("--arch-set gives '%s' twice", path);
	const char *picked = picked_among(trails, path);
	if (!*picked) {
		const char *dot = strrchr(path, '.'), *similar = picked_among(trails, dot ? dot + 1 : path);
		die("%s: --arch-set finds no value at '%s'%s%s", architecture->file->place.file, path,
		    *similar ? "; there are " : "", similar);
	}
	inform("--arch-set %s sets %s", path, picked);
	for (size_t i = 0; i < trails.n; i++)
		if (picks(path, trails.at[i]))
			warn_if_overridden(trails, path, str(trails.at[i]));
	free(trails.at);
	PUSH(architecture->settings, (ArchSetting){path, keep(str_trim(value))});
}

static double transfers_of(const Node *memory)
{
	double product = 1, factor;
	for (Words key = WORDS("freq_MHz", "stacks", "data_rate"); *key; key++)
		if (number_parse(str(node_text(memory, *key)), &factor))
			product *= factor;
	return product;
}

/* Polaris refuses a memory whose transfer rate is not what its other values come to. */
static void follow_transfer_rate(const Node *old, Node *new, NodeItem *items)
{
	for (size_t i = 0; old->kind == NODE_MAPPING && i < old->count; i++) {
		double rate;
		if (!str_is(str(items[i].key->text), "transfer_rate_GTs") ||
		    items[i].value->text != old->items[i].value->text ||
		    !number_parse(str(items[i].value->text), &rate) ||
		    transfers_of(new) == transfers_of(old))
			continue;
		Node *value = keep_alloc(sizeof *value);
		*value = pyyaml_scalar(keepf("%.15g", rate * transfers_of(new) / transfers_of(old)));
		items[i].value = value;
	}
}

/* A copy of the tree, with the values in their places. */
static const Node *overridden(const Architecture *architecture, const char *const *values,
                              const Node *node, const char *trail)
{
	Node *copy = keep_alloc(sizeof *copy);
	NodeItem *items = keep_alloc(node->count * sizeof *items);
	for (size_t i = 0; i < node->count; i++)
		items[i] =
		    (NodeItem){node->items[i].key, overridden(architecture, values, node->items[i].value,
		                                              trail_to(trail, node, i))};
	*copy = *node;
	copy->items = items;
	follow_transfer_rate(node, copy, items);
	for (size_t i = 0; node->kind == NODE_SCALAR && i < architecture->settings.n; i++)
		if (picks(architecture->settings.at[i].path, trail))
			*copy = pyyaml_scalar(values[i]);
	return copy;
}

void architecture_add(Buf *out, const Architecture *architecture, const char *const *values)
{
	pyyaml_add(out, overridden(architecture, values, architecture->file, ""));
	buf_char(out, '\n');
}

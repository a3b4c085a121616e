#include "rules.h"

#include <fnmatch.h>

#include "base/number.h"
#include "config/node.h"
#include "records/metric.h"

static const double default_limit = 5;
static const char *const limit_keys[] = {"max_regression", "max_drift", "max_absolute"};
static const char *const name_fields[] = {"name", "test", "model", "layer"};

static bool parse_limit(Str text, bool is_percentage, double *limit)
{
	text = str_trim(text);
	text.n -= is_percentage && str_ends(text, "%");
	return number_parse(str_trim(text), limit) && *limit >= 0;
}

static Rule rule_of_flag(const char *flag)
{
	const char *equals = strrchr(flag, '=');
	Rule rule = {.metric = equals ? keep(str_between(flag, equals)) : NULL};
	if (equals == flag || !parse_limit(str(equals ? equals + 1 : flag), true, &rule.limit))
		usage_error("--max-regression takes [METRIC=]PCT with PCT 0 or more, got '%s'", flag);
	return rule;
}

static Rule rule_of_node(const Node *node)
{
	Rule rule = {.names = node_texts(node_get(node, "name"), "\"name\""),
	             .metric = node_text(node, "metric"),
	             .place = node->place};
	size_t limits = 0;
	for (LimitKind kind = 0; kind < COUNT(limit_keys); kind++) {
		const char *text = node_text(node, limit_keys[kind]);
		if (!text)
			continue;
		if (!parse_limit(str(text), kind != LIMIT_ABSOLUTE, &rule.limit))
			die_at(node_get(node, limit_keys[kind])->place,
			       "\"%s\" must be a number, 0 or more, got '%s'", limit_keys[kind], text);
		rule.kind = kind;
		limits++;
	}
	if (limits != 1)
		die_at(node->place,
		       "a rule needs exactly one of max_regression, max_drift and max_absolute");
	if (node_get(node, "name") && !rule.names.n)
		die_at(node->place, "\"name\" is an empty list; leave it out to match every name");
	return rule;
}

static void add_file(Rules *rules, const char *path)
{
	const Node *file = yaml_load(path),
	           *list = node_expect(node_get(file, "rules"), NODE_LIST, "\"rules\"");
	node_allow_keys(file, "max_regression|rules|ignore");
	const Node *ignored = node_get(file, "ignore");
	Strings names = node_texts(ignored, "\"ignore\"");
	if (names.n)
		PUSH(*rules, (Rule){.names = names, .kind = LIMIT_IGNORE, .place = ignored->place});
	for (size_t i = 0; list && i < list->count; i++) {
		node_allow_keys(list->items[i].value, "name|metric|max_regression|max_drift|max_absolute");
		PUSH(*rules, rule_of_node(list->items[i].value));
	}
	if (node_get(file, "max_regression"))
		PUSH(*rules, rule_of_node(file));
}

Rules rules_load(Strings flags, const char *path)
{
	Rules given = {0}, rules = {0};
	for (size_t i = flags.n; i--;)
		PUSH(given, rule_of_flag(flags.at[i]));
	if (path)
		add_file(&given, path);
	PUSH(given, (Rule){.limit = default_limit});
	for (int breadth = 0; breadth < 3; breadth++)
		for (size_t i = 0; i < given.n; i++)
			if (breadth == (given.at[i].names.n ? 0 : given.at[i].metric ? 1 : 2))
				PUSH(rules, given.at[i]);
	free(given.at);
	return rules;
}

static bool name_matches(const Rule *rule, const Record *record)
{
	bool matches = !rule->names.n;
	Buf name = {0}, scratch = {0};
	for (size_t f = 0; f < COUNT(name_fields) && !matches; f++) {
		const Field *field = record_get(record, name_fields[f]);
		name.n = 0;
		buf_add(&name, field_text(field, &scratch));
		/* As it stands too: many names have brackets. */
		for (size_t i = 0; i < rule->names.n && name.n && !matches; i++)
			matches = str_is(buf_str(&name), rule->names.at[i]) ||
			          fnmatch(rule->names.at[i], name.p, 0) == 0;
	}
	buf_release(&name);
	buf_release(&scratch);
	return matches;
}

/* A percentage holds in any unit of the metric; an absolute limit only in its own. */
static bool metric_matches(const Rule *rule, Str metric)
{
	return !rule->metric || (rule->kind == LIMIT_ABSOLUTE ? str_eq_nocase : metric_same_quantity)(
	                            metric, str(rule->metric));
}

const Rule *rule_for(Rules *rules, const Record *record, Str metric)
{
	const Rule *first = NULL;
	for (size_t i = 0; i < rules->n; i++) {
		Rule *rule = &rules->at[i];
		if ((first && rule->matched) || !metric_matches(rule, metric) ||
		    !name_matches(rule, record))
			continue;
		rule->matched = true;
		first = first ? first : rule;
	}
	return first;
}

void rules_check_used(const Rules *rules, const char *metrics_seen)
{
	for (size_t i = 0; i < rules->n; i++) {
		const Rule *rule = &rules->at[i];
		if (!rule->matched && rule->place.file)
			warn_at(rule->place, "this rule matches no comparison");
		else if (!rule->matched)
			die("--max-regression: no comparison has the metric \"%s\"; the metrics are: %s",
			    rule->metric, metrics_seen);
	}
}

void rules_release(Rules *rules)
{
	for (size_t i = 0; i < rules->n; i++)
		free(rules->at[i].names.at);
	free(rules->at);
}

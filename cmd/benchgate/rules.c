#include "rules.h"

#include <fnmatch.h>
#include <math.h>

#include "base/number.h"
#include "base/utf8.h"
#include "comparison/verdict.h"
#include "config/node.h"
#include "records/role.h"

static const Budget no_budget = {NAN, NAN};

typedef VEC(Rule) RuleList;

static bool parse_limit(Str text, bool is_percentage, double *limit)
{
	bool is_number =
	    is_percentage ? number_parse_percent(text, limit) : number_parse(str_trim(text), limit);
	return is_number && *limit >= 0;
}

/* Each of these is looked for on its own. */
typedef enum { PART_LIMIT, PART_MOST, PART_LEAST, PARTS } RulePart;

static const char *const flag_names[PARTS] = {"--max-regression", "--max-value", "--min-value"};

static double *number_of(Rule *rule, RulePart part)
{
	double *numbers[PARTS] = {&rule->percent, &rule->budget.most, &rule->budget.least};
	return numbers[part];
}

static Rule rule_of_flag(const char *flag, RulePart part)
{
	const char *equals = strrchr(flag, '=');
	Rule rule = {.metric = equals ? keep(str_between(flag, equals)) : NULL,
	             .percent = NAN,
	             .absolute = NAN,
	             .budget = no_budget};
	Str number = str_trim(str(equals ? equals + 1 : flag));
	if (part == PART_LIMIT && (equals == flag || !parse_limit(number, true, &rule.percent)))
		usage_error("--max-regression takes [METRIC=]PCT with PCT 0 or more, got '%s'", flag);
	if (part != PART_LIMIT &&
	    (!str(rule.metric).n || !number_parse(number, number_of(&rule, part))))
		usage_error("%s takes METRIC=NUMBER, in the unit of that name, got '%s'", flag_names[part],
		            flag);
	return rule;
}

static void add_flags(RuleList *rules, Strings flags, RulePart part)
{
	size_t first = rules->n;
	for (size_t i = 0; i < flags.n; i++) {
		Rule rule = rule_of_flag(flags.at[i], part);
		for (size_t j = 0; j < i; j++) {
			Rule *earlier = &rules->at[first + j];
			bool same_scope = rule.metric && earlier->metric
			                      ? metric_same_quantity(str(rule.metric), str(earlier->metric))
			                      : rule.metric == earlier->metric;
			if (same_scope && *number_of(&rule, part) != *number_of(earlier, part))
				usage_error("%s sets one limit twice, as '%s' and '%s'; drop one", flag_names[part],
				            flags.at[j], flags.at[i]);
		}
		PUSH(*rules, rule);
	}
}

/* NAN if the key is absent. */
static double value_in(const Node *node, const char *key)
{
	const char *text = node_text(node, key);
	double value = NAN;
	if (text && !number_parse(str_trim(str(text)), &value))
		die_at(node_get(node, key)->place, "\"%s\" must be a number, got '%s'", key, text);
	return value;
}

/* NAN if the key is absent. */
static double limit_in(const Node *node, const char *key, bool is_percentage)
{
	const char *text = node_text(node, key);
	double limit = NAN;
	if (text && !parse_limit(str(text), is_percentage, &limit))
		die_at(node_get(node, key)->place, "\"%s\" must be a number, 0 or more, got '%s'", key,
		       text);
	return limit;
}

/* As a template leaves it when a variable is unset. A wider rule would then apply in its place. */
static void refuse_blank_keys(const Node *mapping)
{
	for (size_t i = 0; i < mapping->count; i++) {
		NodeItem item = mapping->items[i];
		if (node_is_null(item.value) && !is_one_of(str(item.key->text), WORDS("rules", "ignore")))
			die_at(item.key->place, "\"%s\" has no value; give it one, or leave it out",
			       item.key->text);
	}
}

static Rule rule_of_node(const Node *node)
{
	refuse_blank_keys(node);
	double regression = limit_in(node, "max_regression", true),
	       drift = limit_in(node, "max_drift", true);
	Rule rule = {.names = node_texts(node_get(node, "name"), "\"name\""),
	             .metric = node_text(node, "metric"),
	             .percent = isnan(drift) ? regression : drift,
	             .absolute = limit_in(node, "max_absolute", false),
	             .budget = {value_in(node, "min_value"), value_in(node, "max_value")},
	             .either_way = !isnan(drift),
	             .place = node->place};
	if ((isnan(rule.percent) && isnan(rule.absolute) && !has_budget(rule.budget)) ||
	    (!isnan(regression) && !isnan(drift)))
		die_at(node->place, "a rule needs one of max_regression and max_drift, or max_absolute, "
		                    "max_value or min_value");
	if (has_budget(rule.budget) && !rule.metric)
		die_at(node->place, "max_value and min_value need a \"metric\"");
	if (node_get(node, "name") && !rule.names.n)
		die_at(node->place, "\"name\" is an empty list; leave it out to match every name");
	return rule;
}

static void add_file(RuleList *rules, const char *path)
{
	const Node *file = yaml_load(path),
	           *list = node_expect(node_get(file, "rules"), NODE_LIST, "\"rules\"");
	node_allow_keys(file, WORDS("max_regression", "rules", "ignore"));
	refuse_blank_keys(file);
	size_t rules_before = rules->n;
	const Node *ignored = node_get(file, "ignore");
	Strings names = node_texts(ignored, "\"ignore\"");
	if (names.n)
		PUSH(*rules,
		     (Rule){names, NULL, NAN, NAN, no_budget, .ignores = true, .place = ignored->place});
	for (size_t i = 0; list && i < list->count; i++) {
		node_allow_keys(list->items[i].value, WORDS("name", "metric", "max_regression", "max_drift",
		                                            "max_absolute", "max_value", "min_value"));
		PUSH(*rules, rule_of_node(list->items[i].value));
	}
	if (node_get(file, "max_regression"))
		PUSH(*rules, rule_of_node(file));
	if (rules->n == rules_before)
		die_at((Place){file->place.file, 0}, "no rules in this file; write one, such as "
		                                     "\"max_regression: 5\", or leave out --rules");
}

/* Pasted names have no-break spaces, in rules and in records alike. */
static Str with_plain_spaces(Buf *out, Str name)
{
	out->n = 0;
	buf_add(out, name);
	utf8_plain_spaces(out);
	return buf_str(out);
}

static void add_selector(Rules *rules, const char *name)
{
	Selector selector = {.rule = rules->list.n - 1};
	if (name) {
		selector.name = keep(with_plain_spaces(&rules->scratch, str(name)));
		rules->has_names = true;
	}
	shortlist_add(&rules->shortlist, rules->selectors.n, &(Condition){"name", selector.name},
	              name ? 1 : 0, LAST(rules->list).metric);
	PUSH(rules->selectors, selector);
}

typedef enum { FOR_NAMES, FOR_METRIC, FOR_ALL, BREADTHS } Breadth;

static Breadth breadth_of(const Rule *rule)
{
	if (rule->names.n)
		return FOR_NAMES;
	return rule->metric ? FOR_METRIC : FOR_ALL;
}

static void note_budget(Rules *rules, const Rule *rule)
{
	for (size_t i = 0; i < rules->budgeted.n; i++)
		if (metric_same_quantity(str(rules->budgeted.at[i]), str(rule->metric)))
			return;
	PUSH(rules->budgeted, rule->metric);
}

Rules rules_load(const RuleArguments *arguments)
{
	RuleList given = {0};
	add_flags(&given, arguments->limits, PART_LIMIT);
	add_flags(&given, arguments->most, PART_MOST);
	add_flags(&given, arguments->least, PART_LEAST);
	for (size_t i = arguments->files.n; i--;)
		add_file(&given, arguments->files.at[i]);
	PUSH(given,
	     (Rule){
	         .percent = DEFAULT_LIMIT_PCT, .absolute = NAN, .budget = no_budget, .built_in = true});
	Rules rules = {0};
	for (Breadth breadth = FOR_NAMES; breadth < BREADTHS; breadth++) {
		for (const Rule *rule = given.at; rule < given.at + given.n; rule++) {
			if (breadth_of(rule) != breadth)
				continue;
			PUSH(rules.list, *rule);
			if (has_budget(rule->budget))
				note_budget(&rules, rule);
			for (size_t i = 0; i < rule->names.n; i++)
				add_selector(&rules, rule->names.at[i]);
			if (!rule->names.n)
				add_selector(&rules, NULL);
		}
	}
	free(given.at);
	return rules;
}

/* Marks the selector if its rule is for this metric, and keeps the earliest rule for each part. */
static void consider(Rules *rules, Selector *selector, const Comparison *c, size_t *first)
{
	const Rule *rule = &rules->list.at[selector->rule];
	if (rule->metric && !metric_same_quantity(c->metric, str(rule->metric)))
		return;
	/* A mean of ratios has no unit for an absolute limit or a budget to be in. */
	bool has_unit = !c->is_relative;
	bool sets[PARTS] = {
	    rule->ignores || !isnan(rule->percent) || (has_unit && !isnan(rule->absolute)),
	    has_unit && !isnan(rule->budget.most), has_unit && !isnan(rule->budget.least)};
	selector->matched |= has_unit || !has_budget(rule->budget);
	for (RulePart part = PART_LIMIT; part < PARTS; part++)
		if (sets[part] && selector->rule < first[part])
			first[part] = selector->rule;
}

static void add_names(Rules *rules, const Record *record, Words fields)
{
	for (; *fields; fields++) {
		Str text = field_text(record_get(record, *fields), &rules->scratch);
		if (!text.n)
			continue;
		if (rules->name_count == rules->names.n)
			PUSH(rules->names, (Buf){0});
		Str name = with_plain_spaces(&rules->names.at[rules->name_count++], text);
		shortlist_find(&rules->shortlist, STR("name"), name);
	}
}

/* A pattern also matches its own text: many names have brackets. */
static bool has_name(Rules *rules, const char *pattern)
{
	for (size_t i = 0; i < rules->name_count; i++) {
		Str name = buf_str(&rules->names.at[i]);
		if (str_is(name, pattern) || fnmatch(pattern, name.p, 0) == 0)
			return true;
	}
	return false;
}

static void find_rules(Rules *rules, const Record *record, const Comparison *comparison,
                       size_t *first)
{
	shortlist_begin(&rules->shortlist, comparison->metric);
	rules->name_count = 0;
	if (rules->has_names)
		add_names(rules, record, naming_fields());
	if (rules->has_names && !rules->name_count)
		add_names(rules, record, WORDS("op", "case"));
	for (size_t i = 0; i < rules->shortlist.found.n; i++) {
		Selector *selector = &rules->selectors.at[rules->shortlist.found.at[i]];
		bool could_matter = !selector->matched || selector->rule < first[PART_LIMIT] ||
		                    has_budget(rules->list.at[selector->rule].budget);
		if (could_matter && (!selector->name || has_name(rules, selector->name)))
			consider(rules, selector, comparison, first);
	}
}

Rule rule_for(Rules *rules, const Record *record, const Comparison *comparison)
{
	size_t first[PARTS] = {NOT_FOUND, NOT_FOUND, NOT_FOUND};
	find_rules(rules, record, comparison, first);
	Rule rule = rules->list.at[first[PART_LIMIT]];
	rule.budget = no_budget;
	for (RulePart part = PART_MOST; part < PARTS && !rule.ignores; part++) {
		if (first[part] == NOT_FOUND)
			continue;
		Rule *source = &rules->list.at[first[part]];
		*number_of(&rule, part) =
		    metric_convert(*number_of(source, part), str(source->metric), comparison->metric);
	}
	if (rule.built_in && comparison->until_pct >= 0)
		rule.percent = comparison->until_pct;
	if (comparison->is_relative)
		rule.absolute = NAN;
	else if (rule.metric && !isnan(rule.absolute))
		rule.absolute = metric_convert(rule.absolute, str(rule.metric), comparison->metric);
	return rule;
}

void rules_require_used(const Rules *rules, const char *metrics_seen)
{
	for (size_t i = 0; i < rules->selectors.n; i++) {
		const Selector *selector = &rules->selectors.at[i];
		const Rule *rule = &rules->list.at[selector->rule];
		if (selector->matched || (!selector->name && !rule->metric))
			continue;
		die_at(rule->place, "%s matches no comparison%s%s; mend it, or pass --allow-unused-rules%s",
		       rule->place.file ? "this rule" : "a limit or budget",
		       selector->name ? keepf(" named \"%s\"", selector->name) : "",
		       rule->metric ? keepf(" of the metric \"%s\"", rule->metric) : "",
		       rule->metric ? keepf("; the metrics are: %s", metrics_seen) : "");
	}
}

void rules_release(Rules *rules)
{
	for (size_t i = 0; i < rules->list.n; i++)
		free(rules->list.at[i].names.at);
	free(rules->list.at);
	free(rules->selectors.at);
	free(rules->budgeted.at);
	shortlist_release(&rules->shortlist);
	for (size_t i = 0; i < rules->names.n; i++)
		buf_release(&rules->names.at[i]);
	free(rules->names.at);
	buf_release(&rules->scratch);
}

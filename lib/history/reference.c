/*
 * Takes the speed of the machine out of each run. It shows in the benchmarks that the user names,
 * or else, for each arm of a study, in its control. A value is divided by how far those are from
 * their usual values, so that it keeps its unit.
 */
#include <fnmatch.h>
#include <math.h>

#include "history/intake.h"
#include "stats/summary.h"

typedef struct {
	HistoryIntake *intake;
	size_t *groups;      /* for each subject; the references of a group serve all in it */
	Map served;          /* the groups and metrics that have a reference */
	Map runs;            /* of those */
	VEC(Doubles) ratios; /* for each run: its references over their usual values */
} References;

bool is_reference(const HistoryIntake *intake, size_t subject)
{
	const Record *identity = intake->all.subjects.at[subject].identity;
	const char *pattern = intake->options.reference;
	if (!pattern)
		return intake->is_control.at[subject] && record_get(identity, "arm");
	for (Words field = naming_fields(); *field; field++) {
		const char *name = field_keep(record_get(identity, *field));
		if (*name && (strcmp(pattern, name) == 0 || fnmatch(pattern, name, 0) == 0))
			return true;
	}
	return false;
}

static void group_arms(const HistoryIntake *intake, size_t *groups)
{
	KeySpec test = {0};
	Map tests = {0};
	for (size_t i = 0; i < intake->identity.parts.n; i++)
		if (strcmp(intake->identity.parts.at[i], "arm") != 0)
			key_spec_add(&test, intake->identity.parts.at[i]);
	for (size_t i = 0; i < intake->all.subjects.n; i++)
		groups[i] = map_intern(&tests, key_of(&test, intake->all.subjects.at[i].identity));
	map_release(&tests);
	key_spec_release(&test);
}

/* A study of one command has a control and nothing to hold against it. */
static void demote_lone_controls(HistoryIntake *intake, const size_t *groups)
{
	size_t n = intake->all.subjects.n;
	bool *has_candidate = xcalloc(n, sizeof *has_candidate);
	for (size_t i = 0; i < n; i++)
		has_candidate[groups[i]] |= !intake->is_control.at[i];
	for (size_t i = 0; i < n; i++)
		intake->is_control.at[i] &= has_candidate[groups[i]];
	free(has_candidate);
}

typedef struct {
	size_t served, stop, logged;
} RunKey;

static RunKey run_of(const References *all, size_t subject, size_t served, Tag tag)
{
	const NotedRecord *noted = &all->intake->noted.at[subject].at[tag];
	return (RunKey){served, noted->stop, noted->logged};
}

static void add_reference(References *all, size_t subject, const Series *series)
{
	for (size_t i = 0; i < series->values.n; i++)
		if (series->values.at[i] <= 0)
			return;
	if (!series->values.n)
		return;
	double usual = median_of(series->values.at, series->values.n);
	size_t served = map_intern_pair(&all->served, all->groups[subject], series->metric);
	for (size_t i = 0; i < series->values.n; i++) {
		RunKey key = run_of(all, subject, served, series->tags.at[i]);
		size_t run = map_intern(&all->runs, BYTES_OF(key));
		if (run == all->ratios.n)
			PUSH(all->ratios, (Doubles){0});
		PUSH(all->ratios.at[run], series->values.at[i] / usual);
	}
}

/* A run that lacks its reference is left without a value. */
static void divide(const References *all, size_t subject, Series *series)
{
	size_t served = map_find_pair(&all->served, all->groups[subject], series->metric);
	for (size_t i = 0; served != NOT_FOUND && i < series->values.n; i++) {
		RunKey key = run_of(all, subject, served, series->tags.at[i]);
		size_t run = map_find(&all->runs, BYTES_OF(key));
		double speed = run < all->ratios.n ? all->ratios.at[run].at[0] : NAN;
		/* Rounded, or the reference's own series would step in its last digit. */
		if (speed != 1)
			series->values.at[i] = (float)(series->values.at[i] / speed);
	}
}

void divide_by_references(HistoryIntake *intake)
{
	Gathering *gathered = &intake->all;
	Sizes references = {0};
	for (size_t i = 0; i < gathered->subjects.n; i++)
		if (is_reference(intake, i))
			PUSH(references, i);
	if (!references.n && intake->options.reference)
		die("--reference '%s' matches no benchmark's name", intake->options.reference);
	if (!references.n)
		return;
	References all = {intake, .groups = xcalloc(gathered->subjects.n, sizeof *all.groups)};
	if (!intake->options.reference) {
		group_arms(intake, all.groups);
		demote_lone_controls(intake, all.groups);
	}
	for (const size_t *subject = references.at; subject < END(references); subject++) {
		Sizes series = gathered->subjects.at[*subject].series;
		for (size_t i = 0; i < series.n && is_reference(intake, *subject); i++)
			add_reference(&all, *subject, &gathered->series.at[series.at[i]]);
	}
	for (Doubles *ratios = all.ratios.at; ratios < END(all.ratios); ratios++)
		ratios->at[0] = median_of(ratios->at, ratios->n);
	for (size_t subject = 0; subject < gathered->subjects.n; subject++) {
		Sizes series = gathered->subjects.at[subject].series;
		for (size_t i = 0; i < series.n; i++)
			divide(&all, subject, &gathered->series.at[series.at[i]]);
	}
	for (size_t i = 0; i < all.ratios.n; i++)
		free(all.ratios.at[i].at);
	free(all.ratios.at);
	free(all.groups);
	free(references.at);
	map_release(&all.runs);
	map_release(&all.served);
}

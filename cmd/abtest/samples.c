#include "samples.h"

#include "key.h"

bool is_main_time(Str name)
{
	return metric_same_quantity(name, STR("time_us"));
}

const SampleSeries *cell_series(const Samples *samples, const SampleCell *cell, size_t metric)
{
	if (!cell)
		return NULL;
	size_t key[] = {(size_t)(cell - samples->cells.at), metric};
	size_t number = map_find(&samples->series_keys, BYTES_OF(key));
	return number == NOT_FOUND ? NULL : &samples->series.at[number];
}

static Buf commit_key(const Samples *samples, const SampleCell *cell, Str commit)
{
	Buf key = {0};
	buf_printf(&key, "%td %.*s", cell - samples->cells.at, STR_ARG(commit));
	return key;
}

void cell_add_commit(Samples *samples, SampleCell *cell, Str commit)
{
	if (!commit.n || str_eq(commit, cell->last_commit))
		return;
	cell->spans_commits |= cell->last_commit.n > 0;
	cell->last_commit = str(keep(commit));
	Buf key = commit_key(samples, cell, commit);
	map_intern(&samples->commits, buf_str(&key));
	buf_release(&key);
}

bool cell_has_commit(const Samples *samples, const SampleCell *cell, Str commit)
{
	Buf key = commit_key(samples, cell, commit);
	bool found = map_find(&samples->commits, buf_str(&key)) != NOT_FOUND;
	buf_release(&key);
	return found;
}

static bool any_cell_has(const Samples *samples, size_t metric)
{
	for (size_t i = 0; i < samples->series.n; i++)
		if (samples->series.at[i].metric == metric)
			return true;
	return false;
}

void samples_read(Samples *samples, const AbOptions *options, Operands files)
{
	*samples = (Samples){.file_count = files.n, .metrics.wanted = options->metrics};
	for (size_t file = 0; file < files.n; file++)
		feed_open_file(&samples->feeds[file], &files.at[file], options->partial);
	choose_key(samples, options);
	for (size_t file = 0; file < files.n; file++)
		samples_collect(samples, options, file);
	const Feed *first = &samples->feeds[0];
	for (size_t i = 0; samples->good && i < options->metrics.n; i++)
		if (!any_cell_has(samples, i))
			feed_require(first, options->metrics.at[i]);
	if (samples->good && !options->metrics.n && !samples->series.n)
		die("%s: no field is a known metric; name one with --metric, or with --better "
		    "NAME=lower|higher; the fields are: %s",
		    feed_name(first), feed_field_list(first));
}

void samples_release(Samples *samples)
{
	for (size_t i = 0; i < samples->series.n; i++) {
		free(samples->series.at[i].values.at);
		free(samples->series.at[i].blocks.at);
	}
	for (size_t i = 0; i < samples->cells.n; i++) {
		free(samples->cells.at[i].series.at);
		map_release(&samples->cells.at[i].unclear);
	}
	for (size_t file = 0; file < samples->file_count; file++)
		feed_close(&samples->feeds[file]);
	free(samples->cells.at);
	free(samples->series.at);
	free(samples->unit_json.at);
	free(samples->key.at);
	map_release(&samples->series_keys);
	map_release(&samples->commits);
	map_release(&samples->units);
	metric_set_release(&samples->metrics);
}

/* llama-bench's Markdown tables, amid what else it prints. */
#include "llama.h"

/* The table's short headers, and the names that the other outputs have for them. */
static const struct {
	const char *header, *key;
} headers[] = {
    {"model", "model_type"}, {"params", "model_n_params"}, {"backend", "backends"},
    {"ngl", "n_gpu_layers"}, {"threads", "n_threads"},     {"fa", "flash_attn"},
    {"sm", "split_mode"},    {"nkvo", "no_kv_offload"},    {"mmap", "use_mmap"},
    {"ts", "tensor_split"},  {"dev", "devices"},
};

bool is_llama_table(const Grid *grid)
{
	Words needed = WORDS("model", "backend", "test", "t/s");
	for (size_t i = 0; i < grid->header.n && *needed; i++)
		if (str_eq_nocase(grid->header.cells[i], str(*needed)))
			needed++;
	return !*needed;
}

static bool may_be_header(Str line)
{
	return str_find_nocase(line, "backend") && str_find_nocase(line, "t/s");
}

static bool recognise(Input *input)
{
	if (!text_may_have(input, "t/s") || !any_line_is(input, may_be_header, WORDS("|")))
		return false;
	Document document = printed_tables(input);
	bool found = false;
	for (size_t i = 0; i < document.grids.n; i++)
		found |= is_llama_table(&document.grids.at[i]);
	document_release(&document);
	return found;
}

static void put_cell(json_t *row, const char *key, Str text)
{
	json_object_set_new(row, key, json_stringn(text.p, text.n));
}

/* "132.19 ± 0.55". Any other cell leaves the row without a rate, which fails it. */
static void put_rate(const Input *input, json_t *row, Str cell)
{
	Str mean = cell, deviation = STR("");
	if (!split_at(cell, "±", &mean, &deviation))
		split_at(cell, "+/-", &mean, &deviation);
	/* llama-bench prints two decimals, so a comma before two digits is another locale's mark. */
	bool has_comma = mean.n > 2 && mean.p[mean.n - strlen(",00")] == ',';
	DecimalMark mark = has_comma ? DECIMAL_COMMA : DECIMAL_POINT;
	if (mean.n && is_digit(*mean.p))
		json_object_set_new(row, "avg_ts", json_real(printed_number(input, mean, mark)));
	double value;
	if (parse_printed(deviation, mark, &value))
		json_object_set_new(row, "stddev_ts", json_real(value));
}

static void put_column(const Input *input, json_t *row, Str header, Str cell)
{
	Buf text = {0};
	if (str_eq_nocase(header, STR("t/s"))) {
		put_rate(input, row, cell);
	} else if (str_eq_nocase(header, STR("test")) &&
	           (str_starts(cell, "pp ") || str_starts(cell, "tg "))) {
		buf_add(&text, next_word(&cell));
		buf_add(&text, str_trim(cell));
		put_cell(row, "test", buf_str(&text));
	} else if (header.n) {
		buf_add_lower(&text, header);
		const char *key = buf_str(&text).p;
		for (size_t i = 0; i < COUNT(headers); i++)
			if (str_eq_nocase(header, str(headers[i].header)))
				key = headers[i].key;
		put_cell(row, key, cell);
	}
	buf_release(&text);
}

typedef struct {
	Lines at;
	json_t *rows;
	size_t with_build; /* so many of the rows have been given their build */
} LlamaLog;

/* Moves on to `line`. A build is named under the rows that it made. */
static void find_builds(LlamaLog *log, size_t line)
{
	while (log->at.number < line && next_line(&log->at)) {
		Str text = str_trim(log->at.line);
		if (!str_take(&text, "build: "))
			continue;
		for (Str commit = next_word(&text); log->with_build < json_array_size(log->rows);)
			put_cell(json_array_get(log->rows, log->with_build++), "build_commit", commit);
	}
}

static void add_rows(Input *input, LlamaLog *log, const Grid *grid)
{
	for (const GridRow *row = grid->rows.at; row < END(grid->rows); row++) {
		find_builds(log, row->line);
		require_whole_row(grid, row);
		json_t *object = json_object();
		for (size_t i = 0; i < row->n; i++)
			put_column(input, object, grid->header.cells[i], row->cells[i]);
		json_array_append_new(log->rows, object);
	}
}

static void import(Input *input)
{
	Document document = printed_tables(input);
	LlamaLog log = {lines_of(input), .rows = json_array()};
	for (const Grid *grid = document.grids.at; grid < END(document.grids); grid++)
		if (is_llama_table(grid))
			add_rows(input, &log, grid);
	find_builds(&log, SIZE_MAX);
	document_release(&document);
	llama_write(input, log.rows, false);
}

const Format llama_markdown_format = {"llama-markdown", recognise, import};

/* llama-bench's Markdown tables, amid what else it prints. */
#include "llama.h"

#include "page/lines.h"

/* The table's short headers, and the names that the other outputs have for them. */
static const struct {
	const char *header, *key;
} headers[] = {
    {"model", "model_type"}, {"params", "model_n_params"}, {"backend", "backends"},
    {"ngl", "n_gpu_layers"}, {"threads", "n_threads"},     {"fa", "flash_attn"},
    {"sm", "split_mode"},    {"nkvo", "no_kv_offload"},    {"mmap", "use_mmap"},
    {"ts", "tensor_split"},  {"dev", "devices"},
};

static bool is_header(Str line)
{
	if (!str_starts(str_trim(line), "|"))
		return false;
	PipeCells cells = {0};
	Arena text = {0};
	add_pipe_cells(&cells, line, &text);
	Words needed = WORDS("model", "backend", "test", "t/s");
	for (size_t i = 0; i < cells.n && *needed; i++)
		if (str_eq_nocase(cells.at[i], str(*needed)))
			needed++;
	free(cells.at);
	arena_release(&text);
	return !*needed;
}

static bool recognise(Input *input)
{
	return text_may_have(input, "t/s") && any_line_is(input, is_header, WORDS("|"));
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

static json_t *parse_row(const Input *input, Str header, Str line)
{
	PipeCells names = {0}, cells = {0};
	Arena text = {0};
	add_pipe_cells(&names, header, &text);
	add_pipe_cells(&cells, line, &text);
	if (cells.n != names.n || str_ends(line, "|") != str_ends(header, "|"))
		refuse(input, "this row is cut off, or has other columns than its header");
	json_t *row = json_object();
	for (size_t i = 0; i < names.n; i++)
		put_column(input, row, names.at[i], cells.at[i]);
	free(names.at);
	free(cells.at);
	arena_release(&text);
	return row;
}

static bool has_number(Str row)
{
	while (row.n) {
		Str cell = str_trim(str_cut(&row, '|'));
		if (cell.n && is_digit(*cell.p))
			return true;
	}
	return false;
}

static void import(Input *input)
{
	json_t *rows = json_array();
	size_t with_build = 0;
	Str header = STR("");
	for (Lines at = lines_of(input); next_line(&at);) {
		Str line = str_trim(at.line);
		if (is_header(line)) {
			header = line;
		} else if (str_take(&line, "build: ")) {
			for (Str commit = next_word(&line); with_build < json_array_size(rows); with_build++)
				put_cell(json_array_get(rows, with_build), "build_commit", commit);
		} else if (str_starts(line, "|") && !is_delimiter_row(line)) {
			Str below = peek_line(&at);
			if (str_starts(below, "|") && is_delimiter_row(below))
				header.n = 0; /* another kind of table begins */
			if (header.n)
				json_array_append_new(rows, parse_row(input, header, line));
			else if (has_number(line))
				note_left_out(input, "the table at line %zu has numbers, and is not llama-bench's",
				              at.number);
		}
	}
	llama_write(input, rows, false);
}

const Format llama_markdown_format = {"llama-markdown", recognise, import};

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

static Str next_cell(Str *row)
{
	Str cell = str_trim(str_cut(row, '|'));
	while (cell.n > 1 && (*cell.p == '*' || *cell.p == '`') && cell.p[cell.n - 1] == *cell.p)
		cell = (Str){cell.p + 1, cell.n - 2};
	return cell;
}

static bool is_header(Str line)
{
	size_t found = 0;
	Words needed = WORDS("model", "backend", "test", "t/s");
	if (!str_take(&line, "|"))
		return false;
	while (line.n && needed[found])
		if (str_eq_nocase(next_cell(&line), str(needed[found])))
			found++;
	return !needed[found];
}

static bool recognise(Input *input)
{
	for (Lines at = lines_of(input); next_line(&at);)
		if (is_header(str_trim(at.line)))
			return true;
	return false;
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

static json_t *parse_row(const Input *input, Str header, Str line)
{
	if (str_count(line, '|') != str_count(header, '|'))
		refuse(input, "this row is cut off, or has other columns than its header");
	json_t *row = json_object();
	Buf text = {0};
	while (header.n) {
		Str name = next_cell(&header), cell = next_cell(&line);
		text.n = 0;
		buf_add_lower(&text, name);
		const char *key = buf_str(&text).p;
		for (size_t i = 0; i < COUNT(headers); i++)
			if (str_eq_nocase(name, str(headers[i].header)))
				key = headers[i].key;
		if (str_is(buf_str(&text), "t/s")) {
			put_rate(input, row, cell);
		} else if (str_is(buf_str(&text), "test") &&
		           (str_starts(cell, "pp ") || str_starts(cell, "tg "))) {
			text.n = 0;
			buf_add(&text, next_word(&cell));
			buf_add(&text, str_trim(cell));
			put_cell(row, "test", buf_str(&text));
		} else if (name.n) {
			put_cell(row, key, cell);
		}
	}
	buf_release(&text);
	return row;
}

static bool is_rule(Str line)
{
	while (line.n && *line.p && strchr("|-: ", *line.p))
		line = str_skip(line, 1);
	return !line.n;
}

static void import(Input *input)
{
	json_t *rows = json_array();
	size_t with_build = 0, others = 0;
	Str header = STR("");
	for (Lines at = lines_of(input); next_line(&at);) {
		Str line = str_trim(at.line);
		if (is_header(line)) {
			header = line;
		} else if (str_take(&line, "build: ")) {
			for (Str commit = next_word(&line); with_build < json_array_size(rows); with_build++)
				put_cell(json_array_get(rows, with_build), "build_commit", commit);
		} else if (str_starts(line, "|") && !is_rule(line)) {
			Str below = peek_line(&at);
			if (str_starts(below, "|") && is_rule(below))
				header.n = 0; /* another kind of table begins */
			if (header.n)
				json_array_append_new(rows, parse_row(input, header, line));
			else
				others++;
		}
	}
	if (others)
		alert_at((Place){input->path, 0},
		         "passed over %zu row%s of tables that are not llama-bench's", others,
		         plural(others));
	llama_write(input, rows);
}

const Format llama_markdown_format = {"llama-markdown", recognise, import};

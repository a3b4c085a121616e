/* Records as one web page that needs no network and no server. */
#include "html.h"
#include "io/output.h"
#include "io/path.h"
#include "report/figure.h"

static PageSettings settings = {.recent = USUAL_RECENT, .max_bytes = 15000000};
static const char *title = "Performance report";
static Strings directions;
static bool exit_status, partial;

static const Option options[] = {
    {"title", 't', "TEXT", OPT_TEXT, &title, "the page's title"},
    EXIT_STATUS_OPTION(exit_status),
    {"commit-url", 0, "URL", OPT_TEXT, &settings.commit_url, "link commits; {commit} is replaced"},
    {"recent", 0, "N", OPT_POSITIVE, &settings.recent,
     "a history's last N points are recent (default 10)"},
    {"max-bytes", 0, "N", OPT_POSITIVE, &settings.max_bytes,
     "reduce a dashboard's charts to fit (default 15000000)"},
    {"metric", 'm', "F", OPT_LIST, &settings.metrics, "of samples or a history, show this metric"},
    BETTER_OPTION(directions),
    SIDES_OPTION(settings.sides),
    PARTIAL_OPTION(partial),
    {0},
};

static const Tool tool = {"json2html",
                          "[--title TEXT] [OPTION...] [FILE...]",
                          "Write records as a web page: a report, or the dashboard of a history.",
                          "json2html -e judged.ndjson > report.html",
                          options,
                          false};

/* "rows_not_run.ndjson" is "Rows not run". A pipe's name says nothing, so its kind stands in. */
static const char *title_for(const char *path, InputKind kind)
{
	static const char *const kinds[] = {
	    [INPUT_TABLE] = "Records",   [INPUT_COMPARISONS] = "Comparisons",
	    [INPUT_MIXED] = "Records",   [INPUT_AGREEMENT] = "Agreement",
	    [INPUT_FIT] = "Fit",         [INPUT_SAMPLES] = "Samples",
	    [INPUT_HISTORY] = "History", [INPUT_POINTS] = "History"};
	if (strcmp(path, "-") == 0 || str_starts(str(path), "/dev/") || str_starts(str(path), "/proc/"))
		return kinds[kind];
	Buf text = {0};
	Str stem = path_stem(path);
	for (size_t i = 0; i < stem.n; i++)
		buf_char(&text, (char)(stem.p[i] == '_' ? ' ' : stem.p[i]));
	return capitalised(buf_keep(&text));
}

/* Returns what the gate said of the file, under --exit-status. A history may go with the verdict
 * of another file, so it needs none unless `needs_verdict`. */
static int read_section(PageSection *section, const char *path, bool needs_verdict)
{
	Gate gate = {0};
	Table input;
	table_load(&input, &(TableOptions){.partial = partial},
	           (Operands){(const char *[]){path, NULL}, 1, 1});
	InputKind kind = input_kind(&input, settings.metrics);
	bool is_gated =
	    exit_status && (needs_verdict || (kind != INPUT_HISTORY && kind != INPUT_POINTS));
	for (size_t i = 0; is_gated && i < input.rows; i++)
		gate_add_record(&gate, table_record(&input, i));
	int status = is_gated ? gate_exit_status(&gate, &input.feed) : EXIT_SUCCESS;
	if (kind == INPUT_SAMPLES || kind == INPUT_HISTORY)
		feed_require_all(&input.feed, settings.metrics);
	section->title = title_for(path, kind);
	section->anchor = html_unique(anchor_for(section->title, STR("")));
	if (input.rows) {
		add_contents(section, &input, kind, &settings);
	} else {
		buf_puts(&section->report.headline, "No records");
		html_element(&section->body, "p class=\"soft\"", STR("There is nothing to show."));
		section->report.tone = TONE_DOUBTFUL;
		section->withholds_pass = true;
	}
	table_release(&input);
	return status;
}

int main(int argc, char **argv)
{
	Operands files = operands_or_stdin(tool_start(&tool, argc, argv));
	check_sides(settings.sides);
	if (settings.commit_url)
		check_commit_url(settings.commit_url);
	metric_declare(directions);
	int status = EXIT_SUCCESS;
	PageSection *sections = keep_alloc(files.n * sizeof *sections);
	bool has_verdict = false;
	for (size_t i = 0; i < files.n; i++) {
		sections[i] = (PageSection){0};
		if (read_section(&sections[i], files.at[i], i + 1 == files.n && !has_verdict) !=
		    EXIT_SUCCESS)
			status = EXIT_NO;
		has_verdict |= sections[i].report.answer != NULL;
	}
	write_page(output(), title, sections, files.n);
	for (size_t i = 0; i < files.n; i++) {
		report_release(&sections[i].report);
		buf_release(&sections[i].body);
	}
	return tool_finish(status);
}

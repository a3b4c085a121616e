/* The tables of any Markdown or HTML page, as md2metrics reads them. */
#include "arms.h"
#include "base/utf8.h"
#include "format.h"
#include "page/rows.h"

static bool recognise(Input *input)
{
	return may_have_page_table(input->path, input->text);
}

static void import(Input *input)
{
	TableRules rules = {.decimal = input->decimal < 0 ? DECIMAL_POINT : input->decimal};
	Backlog records = {0};
	Buf text = {0}, members = {0}, case_text = {0};
	Record record = {0};
	buf_add(&text, input->text);
	utf8_plain_spaces(&text);
	page_to_records(input->path, buf_str(&text), &rules, &records);
	if (!records.bytes.n && !input->within.n)
		refuse(input, "no table in this page has a measurement, which is a cell of one number; "
		              "tables in blocks of code are not read");
	for (; backlog_pop(&records, &record); input->records++) {
		members.n = 0;
		put_fields_except(&members, &record, WORDS("case"));
		write_with_arm(buf_str(&members), field_text(record_get(&record, "case"), &case_text));
	}
	record_release(&record);
	backlog_release(&records);
	buf_release(&text);
	buf_release(&members);
	buf_release(&case_text);
}

const Format markdown_format = {"markdown", recognise, import};

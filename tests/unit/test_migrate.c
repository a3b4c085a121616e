/* Migrates the records on standard input, and adds "migrated" to each. */
#include "../../cmd/bench2json/migrate.h"
#include "feed/feed.h"

static const Option options[] = {{0}};
static const Tool tool = {"migrate", "[FILE...]", "Migrate records.", "migrate old.ndjson",
                          options,   true};

int main(int argc, char **argv)
{
	Feed feed;
	feed_open(&feed, tool_start(&tool, argc, argv), false);
	for (const Record *record; (record = feed_next(&feed));) {
		Builder builder = {0};
		builder_set_fields(&builder, record);
		bool migrated = migrate_result(&builder);
		builder_set_json(&builder, STR("migrated"), migrated ? STR("true") : STR("false"));
		builder_write(&builder);
	}
	feed_close(&feed);
	return tool_finish(EXIT_SUCCESS);
}

#include "sim/job.h"

#include "ndjson/write.h"
#include "records/cautions.h"

void job_add_caution(Job *job, const char *text)
{
	Record result = {0};
	ScanError error;
	Cautions cautions = {0};
	Buf json = {0};
	record_scan(&result, job->result.p, &error);
	cautions_take(&cautions, field_json(record_get(&result, "cautions")));
	cautions_add(&cautions, text);
	buf_char(&json, '{');
	put_fields_except(&json, &result, WORDS("cautions"));
	put_cautions(&json, &cautions);
	buf_char(&json, '}');
	job->result = str(buf_keep(&json));
	map_release(&cautions);
	record_release(&result);
}

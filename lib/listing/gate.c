#include "listing/gate.h"

void gate_add(Gate *gate, const Record *record, const Judgement *judgement)
{
	if (gate->judged && record->place.file != gate->file) {
		gate->earlier_file_failed |= !tally_passes(&gate->tally);
		gate->tally = (Tally){0};
	}
	gate->file = record->place.file;
	gate->judged++;
	tally_add(&gate->tally, judgement);
}

void require_verdict(const Record *record)
{
	if (field_is_null(record_get(record, "verdict")))
		die_at(record->place, "this record has no verdict; pass it through benchgate first");
}

void gate_add_record(Gate *gate, const Record *record)
{
	Buf scratch[2] = {{0}};
	Judgement judgement;
	require_verdict(record);
	judgement_read(&judgement, record, scratch);
	gate_add(gate, record, &judgement);
	buf_release(&scratch[0]);
	buf_release(&scratch[1]);
}

bool gate_passes(const Gate *gate)
{
	return !gate->earlier_file_failed && tally_passes(&gate->tally);
}

int gate_exit_status(const Gate *gate, const Feed *feed)
{
	feed_require_records(feed);
	return gate_passes(gate) ? EXIT_SUCCESS : EXIT_NO;
}

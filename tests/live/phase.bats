#!/usr/bin/env bats
load ../helpers

@test "short blocks meet a poller as often as a long run would" {
	# It is busy for the second half of each period, and a block that starts at once never sees that.
	lines 'while sleep 0.1; do touch busy; sleep 0.1; rm busy; done # each 200ms' >poller
	STUDY=(-r 40 -s 1 -w 0 --self-timed --shell --background 'sh poller {level}' --levels 200ms --cleanup 'rm -f busy'
		'if [ -e busy ]; then echo 2; else echo 1; fi')
	met='map(select(.level and .time_us == 2)) | length'
	exits 0 devbench "${STUDY[@]}" --period 0
	holds "$met < 8"
	# 40 fair coins fall outside these bounds once in 24,000 times.
	exits 0 devbench "${STUDY[@]}"
	holds "$met | . >= 8 and . <= 32"
}

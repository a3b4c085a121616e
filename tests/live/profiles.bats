#!/usr/bin/env bats
load ../helpers

@test "perf names the allocator, under its caller" {
	perf record -q -e cpu-clock --no-bpf-event -o data true || skip 'perf does not work here'
	cc -O1 -o old "$DATA/profiles/work.c" && cc -O1 -DMORE=50 -o new "$DATA/profiles/work.c"
	devbench --profile perf './old 200000' './new 200000' | exits 0 profdiff
	holds 'any(.finding == "grew" and (.op | test("malloc|free")) and .callers.parse)'
}

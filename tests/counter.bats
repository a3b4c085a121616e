#!/usr/bin/env bats
# What devbench --count asks of the kernel and of Valgrind.
load helpers

ONCE=(-r 1 -s 1 -w 0)

setup_file() {
	cc -shared -fPIC -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -o "$BATS_FILE_TMPDIR/kernel.so" "$TESTS/counter/kernel.c" -ldl
}

count_on_standin() {
	LD_PRELOAD=$BATS_FILE_TMPDIR/kernel.so ASAN_OPTIONS=verify_asan_link_order=0 devbench "${ONCE[@]}" "$@" true
}

# core_kind NAME TYPE
core_kind() {
	mkdir -p "sys/bus/event_source/devices/$1"
	echo 0-3 >"sys/bus/event_source/devices/$1/cpus"
	echo "$2" >"sys/bus/event_source/devices/$1/type"
}

# event CONFIG COUNT ENABLED RUNNING. linux/perf_event.h has the layout of CONFIG: the type, then 8 digits.
event() {
	"$PYTHON" -c 'import struct, sys; sys.stdout.buffer.write(struct.pack("3Q", *map(int, sys.argv[2:])))' "$@" >"event-$1"
}

@test "instructions are summed over the kinds of core" {
	event 1 700 100 100
	exits 0 count_on_standin --count instructions
	gives .instructions 700
	core_kind cpu_core 4
	core_kind cpu_atom 10
	event 400000001 700 100 60
	event a00000001 55 100 40
	exits 0 count_on_standin --count instructions
	gives '[.instructions, .counter]' '[755,"perf_event"]'
	event a00000001 55 100 30
	exits 1 count_on_standin --count instructions
	has out 'off for part of the run'
	event 2 9 100 100
	exits 0 count_on_standin --count page-faults
	gives .page_faults 9
}

@test "a kernel that forbids counters is named with its setting and the remedy" {
	mkdir -p proc/sys/kernel
	echo 4 >proc/sys/kernel/perf_event_paranoid
	refuses "kernel.perf_event_paranoid is 4, and 'sudo sysctl kernel.perf_event_paranoid=2'" count_on_standin --count page-faults
	refuses '--counter valgrind' count_on_standin --count instructions --counter perf
	echo 2 >proc/sys/kernel/perf_event_paranoid
	refuses 'perf_event_open: Permission denied' count_on_standin --count page-faults
}

@test "--counter is refused where it would do nothing" {
	refuses 'needs --count instructions' devbench --counter valgrind --count page-faults true
	refuses 'needs --count' devbench --counter perf true
	refuses 'no valgrind on the PATH' env PATH="$BUILD/bin" devbench --counter valgrind --count instructions /bin/true
}

@test "--counter valgrind is obeyed though the kernel could count" {
	command -v valgrind >/dev/null || skip 'Valgrind is not installed'
	event 1 700 100 100
	exits 0 count_on_standin --count instructions --counter valgrind
	gives .counter '"valgrind"'
}

@test "Valgrind ignores the user's settings for it, in children too" {
	command -v valgrind >/dev/null || skip 'Valgrind is not installed'
	echo --leak-check=full >.valgrindrc
	HOME=$PWD VALGRIND_OPTS=--leak-check=full exits 0 devbench "${ONCE[@]}" --count instructions --counter valgrind \
		--shell '/bin/true && /bin/true'
	gives .status '"ok"'
}

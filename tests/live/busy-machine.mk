# The gate on a machine that is kept busy. It takes a few minutes, and two cores to itself.
.PHONY: test-busy-machine

test-busy-machine: all
	@$(WITH_TOOLS) CC="$(CC)" tests/live/busy-machine

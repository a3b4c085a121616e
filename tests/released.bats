#!/usr/bin/env bats
# What was released keeps working. Never change what released/answers expects; add to it at each release.
load helpers

released() {
	"$PYTHON" "$TESTS/released/check.py" "$1"
}

@test "each reader still writes every field that 0.1.0 wrote" {
	released readers
}

@test "a baseline that 0.1.0 wrote joins with today's import of the same file" {
	released baselines
}

@test "the filters answer as in 0.1.0, from its records and rules" {
	released filters
}

@test "the writers take the flags and the records of 0.1.0" {
	released writers
}

@test "a cache, a plan and an unfinished study of 0.1.0 open whole" {
	released runners
}

@test "the workflows keep the flags, files and exit statuses of 0.1.0" {
	released workflows
}

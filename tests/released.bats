#!/usr/bin/env bats
# What was released keeps working. Its stored files never change, and an answer only with its line in CHANGELOG.md.
load helpers

released() {
	"$PYTHON" "$TESTS/released/check.py" "$@"
}

@test "each reader still writes every field that 0.1.0 wrote" {
	released 0.1.0 readers
}

@test "a baseline that 0.1.0 wrote joins with today's import of the same file" {
	released 0.1.0 baselines
}

@test "the filters answer as in 0.1.0, from its records and rules" {
	released 0.1.0 filters
}

@test "the writers take the flags and the records of 0.1.0" {
	released 0.1.0 writers
}

@test "a cache, a plan and an unfinished study of 0.1.0 open whole" {
	released 0.1.0 runners
}

@test "the workflows keep the flags, files and exit statuses of 0.1.0" {
	released 0.1.0 workflows
}

@test "each reader still writes every field that 0.2.0 wrote" {
	released 0.2.0 readers
}

@test "a baseline that 0.2.0 wrote joins with today's import of the same file" {
	released 0.2.0 baselines
}

@test "histories and known changes of 0.2.0 open whole, and can be added to" {
	released 0.2.0 histories
}

@test "a cache and unfinished studies of 0.2.0 open whole" {
	released 0.2.0 runners
}

# Tests, checks and measurements.
UNIT_TESTS = $(patsubst tests/unit/test_%.c,$(BUILD)/tests/%,$(wildcard tests/unit/test_*.c))
SANITIZE = -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
# Debian's own Python, which is the one that its python3-* packages are for.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
C_FILES = $(wildcard lib/*/*.[ch] cmd/*.c cmd/*/*.[ch] cmd/*/*/*.[ch] examples/*/*.[ch] tests/*/*.[ch])
SCRIPTS = $(shell grep -rlE '^(.!/bin/sh|.!/usr/bin/env (bats|bash)|. shellcheck shell)' .ci examples tests)

.PHONY: test test-programs test-workflows test-live test-packaging test-sanitized test-slurm test-install lint calibrate bench coverage

test-programs: all completions $(UNIT_TESTS) $(BUILD)/tests/simulate

RUN_TESTS = $(WITH_TOOLS) BUILD="$(abspath $(BUILD))" PYTHON="$(PYTHON)" RELEASE=$(RELEASE) tests/run

# The workflows start jq many times, and jq 1.6 is slow to start.
WORKFLOW_TESTS = $(patsubst %,tests/%.bats,gap9 telemetry polaris-workflows pytorch)
# The longest file goes first, so that no core waits for it at the end.
TOOL_TESTS = tests/manual.bats \
	$(filter-out tests/manual.bats tests/workflow-sweeps.bats $(WORKFLOW_TESTS),$(wildcard tests/*.bats))
EVERY_TEST = $(WORKFLOW_TESTS) $(TOOL_TESTS)

test: test-programs
	@JOBS=$(JOBS) $(RUN_TESTS) $(or $(TESTS),$(TOOL_TESTS))

test-workflows: test-programs
	@JOBS=$(JOBS) $(RUN_TESTS) tests/workflow-sweeps.bats $(WORKFLOW_TESTS)

# Studies that take real time. One at a time, so that they do not disturb each other.
test-live: test-programs
	@JOBS=1 $(RUN_TESTS) tests/live/*.bats

test-packaging: all dist deb bundle
	@JOBS=$(JOBS) $(RUN_TESTS) tests/packaging/*.bats

test-sanitized:
	@SANITIZED=yes $(MAKE) BUILD=$(BUILD)/sanitized CFLAGS="-O1 -g $(SANITIZE)" TESTS="$(or $(TESTS),$(EVERY_TEST))" test

test-slurm: all
	.ci/deps slurm
	@$(WITH_TOOLS) tests/slurm/run

test-install: dist
	.ci/deps chroots
	TESTS="$(TESTS)" tests/install/run $(BUILD)/$(RELEASE).tar.gz

$(BUILD)/tests/%: $(BUILD)/obj/tests/unit/test_%.o $(BUILD)/obj/tests/unit/oracle.o $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(call package_libs,jansson) $(COMMON_LIBS) $(LDLIBS)

$(BUILD)/tests/simulate: $(BUILD)/obj/tests/calibrate/simulate.o $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(COMMON_LIBS) $(LDLIBS)

calibrate: all $(BUILD)/tests/simulate
	@$(WITH_TOOLS) tests/calibrate/run $(BUILD)/tests/simulate 4000

# BEFORE=REV builds that revision too, and runs it beside the peers.
EARLIER = $(abspath $(BUILD))/earlier
bench: all
	.ci/deps bench
	$(if $(BEFORE),rm -rf "$(EARLIER)" && mkdir "$(EARLIER)" && git archive "$(BEFORE)" | tar -C "$(EARLIER)" -x && \
		$(MAKE) -s -C "$(EARLIER)" BUILD=build all)
	@$(WITH_TOOLS) $(if $(BEFORE),EARLIER_BIN="$(EARLIER)/build/bin") $(PYTHON) tests/bench/run.py $(BUILD)/bench $(ONLY)

# Only gcc's warnings depend on optimization.
lint: all
	$(MAKE) BUILD=$(BUILD)/gcc CC=gcc CFLAGS="-O2 -Werror" test-programs
	$(MAKE) BUILD=$(BUILD)/clang CC=clang CFLAGS="-O0 -Werror" test-programs
	clang-format --dry-run --Werror $(C_FILES)
	printf '%s\n' $(filter %.c,$(C_FILES)) | \
		xargs -P $(JOBS) -I{} clang-tidy --quiet {} -- $(LANGUAGE) -fno-caret-diagnostics
	cppcheck --quiet -j $(JOBS) --std=c11 --error-exitcode=1 --enable=warning,performance,portability \
		--inline-suppr -Ilib -I$(BUILD)/generated -DVERSION='""' -D__GNUC__ -DPROTOBUF_C_VERSION_NUMBER=9999999 \
		--library=gnu $(filter %.c,$(C_FILES))
	shellcheck -x -P SCRIPTDIR $(SCRIPTS)
	mandoc -T lint -W warning man/*.[157]
	$(PYTHON) -m flake8 --max-line-length 120 tests

coverage:
	rm -rf $(BUILD)/coverage
	SANITIZED=yes $(MAKE) BUILD=$(BUILD)/coverage CFLAGS="-O0 -g --coverage" TESTS="$(EVERY_TEST)" test
	gcov -n $$(find $(BUILD)/coverage/obj/lib $(BUILD)/coverage/obj/cmd -name '*.gcno') | tail -n 1

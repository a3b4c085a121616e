# libFuzzer on each parser. The target format-NAME is bench2json --format NAME, with the files in
# tests/data/formats/NAME as its seeds. criterion reads a folder, and has its seeds here.
FUZZ_SECONDS ?= 600
FUZZ_FORMATS = criterion $(notdir $(wildcard tests/data/formats/*))
FUZZ_TARGETS = scanner json2md md2metrics gvsoc2json bench2json devbench $(FUZZ_FORMATS:%=format-%) \
	$(addprefix prof2json-,callgrind perf folded pprof)
FUZZ_FLAGS = -O1 -g $(SANITIZE) -fsanitize=fuzzer-no-link

.PHONY: fuzz

fuzz:
	@$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS="$(FUZZ_FLAGS)" CPPFLAGS="-Dmain=tool_main -Wno-missing-prototypes" \
		$(FUZZ_TARGETS:%=fuzz-%)

fuzz-format-%: $(BUILD)/fuzzers/bench2json
	@tests/fuzz/run $(<D) format-$* $(FUZZ_SECONDS)

fuzz-prof2json-%: $(BUILD)/fuzzers/prof2json
	@tests/fuzz/run $(<D) prof2json-$* $(FUZZ_SECONDS)

$(BUILD)/fuzzers/prof2json: $(BUILD)/obj/pprof.pb-c.o

fuzz-%: $(BUILD)/fuzzers/%
	@tests/fuzz/run $(<D) $* $(FUZZ_SECONDS)

$(BUILD)/fuzzers/scanner: $(call objects,tests/fuzz/scanner.c tests/unit/oracle.c) $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -fsanitize=fuzzer -o $@ $^ $(call package_libs,jansson) $(COMMON_LIBS)

$(BUILD)/fuzzers/%: $$(call objects,tests/fuzz/tool.c cmd/$$*/*.c cmd/$$*/*/*.c) $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -fsanitize=fuzzer -o $@ $^ $(LIBS_$*) $(call package_libs,jansson) $(COMMON_LIBS)

# The error rates of the whole gate, beside those of each test.
.PHONY: calibrate-gate

test-programs: $(BUILD)/tests/simulate-suite
calibrate: calibrate-gate

$(BUILD)/tests/simulate-suite: $(BUILD)/obj/tests/calibrate/suite.o $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(COMMON_LIBS) $(LDLIBS)

calibrate-gate: all $(BUILD)/tests/simulate-suite
	@$(WITH_TOOLS) tests/calibrate/gate $(abspath $(BUILD))/tests/simulate-suite 1000 100

$(BUILD)/tests/ask: $(BUILD)/obj/tests/tables/ask.o $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(COMMON_LIBS) $(LDLIBS)

test-programs: $(BUILD)/tests/ask

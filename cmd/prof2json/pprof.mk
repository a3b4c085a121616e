# protoc's output is not held to our warnings.
$(BUILD)/bin/prof2json: $(BUILD)/obj/pprof.pb-c.o
$(BUILD)/obj/cmd/prof2json/pprof.o: $(BUILD)/generated/pprof.pb-c.c
$(BUILD)/obj/pprof.pb-c.o: $(BUILD)/generated/pprof.pb-c.c | $(BUILD)/obj
	$(CC) $(PACKAGE_CFLAGS) $(CFLAGS) -c -o $@ $<
$(BUILD)/generated/pprof.pb-c.c: cmd/prof2json/pprof.proto | $(AFTER_DEPS)
	@mkdir -p $(@D)
	protoc -I$(<D) --c_out=$(@D) $(<F)

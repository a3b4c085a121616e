# bench2json carries the table of counters with it.
$(BUILD)/obj/cmd/bench2json/profilers/counters.o: $(BUILD)/generated/counters.inc
$(BUILD)/generated/counters.inc: cmd/bench2json/profilers/counters.yaml
	@mkdir -p $(@D)
	sed 's/[\\"]/\\&/g; s/.*/"&\\n",/' $< >$@

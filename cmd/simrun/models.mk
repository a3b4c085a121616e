# simrun carries its default model map with it.
$(BUILD)/obj/cmd/simrun/polaris_config.o: $(BUILD)/generated/polaris-models.inc
$(BUILD)/generated/%.inc: cmd/simrun/%.yaml
	@mkdir -p $(@D)
	sed 's/[\\"]/\\&/g; s/.*/"&\\n"/' $< >$@

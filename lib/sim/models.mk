# The programs carry the default model map with them.
$(BUILD)/obj/lib/sim/polaris_config.o: $(BUILD)/generated/polaris-models.inc
$(BUILD)/generated/polaris-models.inc: lib/sim/polaris-models.yaml
	@mkdir -p $(@D)
	sed 's/[\\"]/\\&/g; s/.*/"&\\n"/' $< >$@

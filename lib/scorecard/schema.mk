# The programs carry Polaris's schema with them.
$(BUILD)/obj/lib/scorecard/page.o: $(BUILD)/generated/polaris-schema.inc
$(BUILD)/generated/polaris-schema.inc: lib/scorecard/polaris-schema.yaml
	@mkdir -p $(@D)
	sed 's/[\\"]/\\&/g; s/.*/"&\\n"/' $< >$@

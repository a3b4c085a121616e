# lib/chart/chart.mk has the rule that makes these.
$(BUILD)/obj/cmd/json2html/page.o: $(BUILD)/generated/cmd/json2html/page.css.inc \
	$(BUILD)/generated/cmd/json2html/page.js.inc

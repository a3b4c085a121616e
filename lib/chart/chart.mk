# A style sheet or script becomes the bytes of a C initializer: #include "lib/chart/chart.css.inc".
$(BUILD)/generated/%.inc: %
	@mkdir -p $(@D)
	od -An -v -tx1 $< >$@.bytes && sed 's/\([0-9a-f][0-9a-f]\)/0x\1,/g' $@.bytes >$@ && rm $@.bytes

$(BUILD)/obj/lib/chart/canvas.o: $(BUILD)/generated/lib/chart/chart.css.inc

# The chart on the README's first screen: the demo's model against the published hardware figures.
.PHONY: readme-chart

readme-chart: all
	@mkdir -p $(BUILD)/readme
	@$(WITH_TOOLS) sh -ec 'cd examples/polaris; out="$(abspath $(BUILD))/readme"; \
		md2metrics -q hardware.md >"$$out/hw.ndjson"; \
		simrun -q "$$out/hw.ndjson" -- ./roofline roofline.json | joincorr -q -m score "$$out/hw.ndjson" | \
		json2svg --sides measured,modelled --title "A roofline model against the hardware" >"$$out/chart.svg"'
	cp $(BUILD)/readme/chart.svg man/correlation.svg

# Each workflow on its own sample data. Results stay under $(OUT).
OUT = $(BUILD)/examples
# A script examples/A/B whose usage starts with A-B is installed under that name.
WORKFLOWS := $(shell cd examples && grep -ls "^. usage: [a-z0-9]*-" */*)
HELPERS = $(BUILD)/libexec/telemetry-workload $(BUILD)/libexec/telemetry-monitor

.PHONY: demo demo-gap9 demo-pytorch demo-telemetry

all: $(HELPERS)

$(HELPERS): $(BUILD)/libexec/telemetry-%: $(BUILD)/obj/examples/telemetry/%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lm $(LDLIBS)

demo: all
	@$(WITH_TOOLS) examples/polaris/demo --fit --output-dir $(OUT)/polaris $(if $(POLARIS),--polaris "$(POLARIS)")

demo-gap9: all
	@rm -rf $(OUT)/gap9 && mkdir -p $(OUT)/gap9 && cp -R examples/gap9/sample/. $(OUT)/gap9
	@cd $(OUT)/gap9 && $(WITH_TOOLS) "$(CURDIR)/examples/gap9/validate" --tier 1 --skip-run \
		--baseline-metrics baseline.json --require-compare
	@cat $(OUT)/gap9/tests/outputs/_refactor_validation/report.md

demo-pytorch: all
	@$(WITH_TOOLS) examples/pytorch/compare --baseline-dir examples/pytorch/sample/pytorch8 \
		--new-dir examples/pytorch/sample/pytorch9 --generate-markdown --output $(OUT)/pytorch/report.csv

demo-telemetry: all
	@rm -rf $(OUT)/telemetry
	@$(WITH_TOOLS) examples/telemetry/suite --phase local --part mmio single sustained --output-dir $(OUT)/telemetry

# Made from each program's own --list-options, by the awk script for each shell.
COMMANDS = $(TOOLS) $(subst /,-,$(WORKFLOWS))
COMPLETIONS = $(COMMANDS:%=$(BUILD)/completions/bash/%) $(COMMANDS:%=$(BUILD)/completions/zsh/_%) \
	$(COMMANDS:%=$(BUILD)/completions/fish/%.fish)

program_of = $(if $(filter $1,$(TOOLS)),$(BUILD)/bin/$1,examples/$(subst -,/,$1))
generate_completion = @mkdir -p $(@D) && awk -F '\t' -v tool=$* -f $(word 2,$^) $< >$@

.PHONY: completions
completions: $(COMPLETIONS)

$(BUILD)/completions/options/%: $$(call program_of,$$*) examples/common.sh
	@mkdir -p $(@D) && $(if $(filter $*,$(TOOLS)),$(EMULATOR)) $< --list-options >$@

$(BUILD)/completions/bash/%: $(BUILD)/completions/options/% completions/bash.awk
	$(generate_completion)

$(BUILD)/completions/zsh/_%: $(BUILD)/completions/options/% completions/zsh.awk
	$(generate_completion)

$(BUILD)/completions/fish/%.fish: $(BUILD)/completions/options/% completions/fish.awk
	$(generate_completion)

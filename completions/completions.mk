# Made from each program's own option table, by the awk script for each shell.
COMPLETIONS = $(TOOLS:%=$(BUILD)/completions/bash/%) $(TOOLS:%=$(BUILD)/completions/zsh/_%) \
	$(TOOLS:%=$(BUILD)/completions/fish/%.fish)

generate_completion = @mkdir -p $(@D) && $< --list-options >$@.options && \
	awk -F '\t' -v tool=$* -f $(word 2,$^) $@.options >$@ && rm $@.options

.PHONY: completions
completions: $(COMPLETIONS)

$(BUILD)/completions/bash/%: $(BUILD)/bin/% completions/bash.awk
	$(generate_completion)

$(BUILD)/completions/zsh/_%: $(BUILD)/bin/% completions/zsh.awk
	$(generate_completion)

$(BUILD)/completions/fish/%.fish: $(BUILD)/bin/% completions/fish.awk
	$(generate_completion)

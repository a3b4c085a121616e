# What the README shows: its chart, and the output of its one console example.
.PHONY: readme

readme: readme-chart
	cd examples/gap9/sample && $(WITH_TOOLS) LC_ALL=C.UTF-8 COLUMNS=80 \
		sh -c "$$(sed -n 's/^\$$ //p' ../../../README.md)" >"$(abspath $(BUILD))/readme/verdict"
	sed -i -e '/^\$$ /,/^```/{/^\$$ /!{/^```/!d}}' -e '/^\$$ /r $(BUILD)/readme/verdict' README.md

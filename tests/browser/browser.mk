.PHONY: test-browser

test-browser: all
	.ci/deps browser
	@$(WITH_TOOLS) $(PYTHON) tests/browser/run.py

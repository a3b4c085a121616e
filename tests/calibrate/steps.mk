.PHONY: calibrate-steps

calibrate: calibrate-steps

calibrate-steps: all
	@$(WITH_TOOLS) $(PYTHON) tests/calibrate/steps.py

.PHONY: calibrate-steps

calibrate: calibrate-steps

calibrate-steps: all
	@$(WITH_TOOLS) $(PYTHON) tests/calibrate/steps.py

.PHONY: calibrate-agreement

calibrate: calibrate-agreement

calibrate-agreement: all
	@$(WITH_TOOLS) $(PYTHON) tests/calibrate/agreement.py

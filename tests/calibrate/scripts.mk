# Error rates that a script of its own measures.
CALIBRATIONS = calibrate-steps calibrate-agreement calibrate-profiles
.PHONY: $(CALIBRATIONS)

calibrate: $(CALIBRATIONS)

$(CALIBRATIONS): calibrate-%: all
	@$(WITH_TOOLS) $(PYTHON) tests/calibrate/$*.py

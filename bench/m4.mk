.PHONY: m4-tools test-m4

test-tools bench: m4-tools
m4-tools:
	@$(SETUP) cortex-m4

test-m4: m4-tools ## Run only the tests on the emulated Cortex-M4
	@$(SETUP) build test python
	$(PYTEST) tests/m4

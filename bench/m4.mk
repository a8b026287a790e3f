.PHONY: m4-tools test-m4 bench-m4

test-tools bench: m4-tools
m4-tools:
	@$(SETUP) build test python cortex-m4

test-m4: m4-tools ## Run only the tests on the emulated Cortex-M4
	$(PYTEST) tests/m4

bench-m4: m4-tools ## Print only the figures of the emulated Cortex-M4
	@python -m bench.m4 $(if $(RECORD),--record)

.PHONY: bench

bench: board-tools all ## Print the cost of each KEM operation on the ARM; write build/bench.json
	@$(SETUP) test python
	@python -m bench.arm $(if $(RECORD),--record)
	@python -m bench.blocks $(if $(RECORD),--record)

UNIT ?= offload
SEED ?= 1

.PHONY: cycles route search

search: ## Count the multiplier's plans for RING, or find the winners; RECORD=1 keeps them
	@$(SETUP) build test python
	@python -m bench.search $(if $(RING),--ring "$(RING)") $(if $(TARGET),--target "$(TARGET)") \
		$(if $(RECORD),--record)

cycles: all ## Print only the cycles of both cores; BATCH=1 adds batches
	@$(SETUP) python
	@python -m bench.cycles $(if $(filter-out 0,$(BATCH)),--batch)

route: ## Route UNIT (an engine, shell or offload) on an ECP5, as a proxy for timing
	@$(SETUP) python
	@pip install -q --disable-pip-version-check -r requirements/optional/route.txt
	@python -m bench.route "$(UNIT)" "$(CORE_PARAMETERS)" --core "$(CORE)" --seed "$(SEED)" \
		--engines "$(ENGINES)" --offload "$(OFFLOAD)"

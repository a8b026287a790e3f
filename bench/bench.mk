.PHONY: bench

bench: board-tools all ## Print the cost of each KEM operation on the ARM; write build/bench.json
	@$(SETUP) test python
	@python -m bench.arm $(if $(RECORD),--record)
	@python -m bench.blocks $(if $(RECORD),--record)

UNIT ?= offload
SEED ?= 1

.PHONY: cycles route search sweep

search: ## Count the multiplier's plans for RING, or find the winners; RECORD=1 keeps them
	@$(SETUP) build test python
	@python -m bench.search $(if $(RING),--ring "$(RING)") $(if $(TARGET),--target "$(TARGET)") \
		$(if $(RECORD),--record)

cycles: all ## Print only the cycles of both cores; BATCH=1 adds batches
	@$(SETUP) python
	@python -m bench.cycles $(if $(filter-out 0,$(BATCH)),--batch)

sweep: ## Measure cycles and area over GRID, and plot them; write build/sweep.csv, .json and .svg
	$(foreach name,CORE ENGINES OFFLOAD CORE_PARAMETERS,$(if $(filter-out file,$(origin $(name))),\
		$(error The sweep does not take $(name): choose its designs with GRID)))
	@python3 -m bench.sweep.grid "$$GRID" >/dev/null
	@$(MAKE) --no-print-directory all
	@$(SETUP) python
	@python -m bench.sweep --grid="$$GRID" $(if $(filter-out 0,$(RECORD)),--record)

route: ## Route UNIT (an engine, shell or offload) on an ECP5, as a proxy for timing
	@$(SETUP) python
	@pip install -q --disable-pip-version-check -r requirements/optional/route.txt
	@python -m bench.route "$(UNIT)" "$(CORE_PARAMETERS)" --core "$(CORE)" --seed "$(SEED)" \
		--engines "$(ENGINES)" --offload "$(OFFLOAD)"

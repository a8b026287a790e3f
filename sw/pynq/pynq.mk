JUPYTER_ARGS ?=

.PHONY: notebooks python-package pynq-test-tools record-timelines

# The package as a wheel would lay it out, from the libraries that are already built.
python-package: all
	@rm -rf build/python
	@cmake --install build --component python --prefix build/python >/dev/null

notebooks: python-package ## Open copies of the notebooks, kept in notebooks/, in JupyterLab
	@$(SETUP) python pynq/notebooks
	@mkdir -p notebooks && echo '*' >notebooks/.gitignore
	@PYTHONPATH=build/python python3 -m scabbard._copy_notebooks notebooks
	PATH="$(CURDIR)/.tools/pynq/notebooks/bin:$$PATH" PYTHONPATH="$(CURDIR)/build/python" \
		jupyter lab --notebook-dir=notebooks $(if $(filter 0,$(shell id -u)),--allow-root) $(JUPYTER_ARGS)

# What scabbard.timeline.recorded() gives. A timeline is the same for every key.
report: $(if $(RECORD),record-timelines)
record-timelines: all
	@for backend in sim sim-fast; do \
		build/bin/scabbard keygen --scheme sable --pk build/timeline.pk --sk build/timeline.sk --force \
			--backend $$backend --offload full --timeline bench/timelines/$$backend.json || exit; done

test-setup: python-package
test-tools: pynq-test-tools
pynq-test-tools:
	@$(SETUP) python pynq/build pynq/oldest pynq/pynq-3.0.1 pynq/pynq-3.1

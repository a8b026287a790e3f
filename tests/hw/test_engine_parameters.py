"""The RTL takes the values that spec/engines.py allows for a parameter, and no others."""

import pytest

from bench.synthesis import rtl_sources
from spec.engines import Engine
from tests.support.tools import require, run


def edges():
    """Each value that is legal where its neighbour is not, and that neighbour."""
    for engine in Engine:
        for parameter in engine.design.parameters:
            if isinstance(parameter.default, bool):
                continue
            for value in range(max(parameter.values) + 2):
                if len({value + step in parameter.values for step in (-1, 0, 1)}) == 2:
                    yield pytest.param(engine, parameter, value, id=f"{parameter.name}={value}")


@pytest.mark.parametrize(("engine", "parameter", "value"), list(edges()))
def test_only_legal_values_elaborate(engine, parameter, value):
    done = run(
        *(require("verilator"), "--lint-only", "-Wall", "--top-module", engine.module),
        *(f"-G{parameter.name_in_engine}={value}", *rtl_sources("common", engine.folder)),
        check=False,
    )
    legal = value in parameter.values
    assert (done.returncode == 0) == legal, done.stderr
    assert (f"{parameter.name_in_engine} must be" in done.stderr) != legal

"""NTRU's sort and inverses, with each set of kernels, against their definitions."""

import os

import pytest

from tests.support.tools import run
from tests.support.variants import ARMV7, SANITIZED, TAINTED, host_kernels

SAMPLED = [SANITIZED, TAINTED[-1], ARMV7["O3"]]
OTHERS = [variant for variant in [*TAINTED, *ARMV7.values()] if variant not in SAMPLED]


@pytest.mark.parametrize("kernels", ["best", "portable"])
@pytest.mark.parametrize(
    "variant", [*SAMPLED, *(pytest.param(each, marks=pytest.mark.long) for each in OTHERS)], ids=str
)
def test_the_sort_and_the_inverses_are_right(variant, kernels, long):
    step_between_counts = 1 if long else 37
    command = [*variant.command("check_sort_and_invert"), step_between_counts]
    used = run(*command, env={**os.environ, "KERNELS": kernels}).stdout.strip()
    best = "neon" if variant.is_arm else host_kernels()
    assert used == (best if kernels == "best" else kernels)

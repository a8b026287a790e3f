"""The Cortex-M4's multipliers: by the DSP instructions, and by the NTT."""

from pathlib import Path

import pytest

from bench.m4.products import THEIRS, Products
from spec import ntt
from tests.support.m4 import build
from tests.support.tools import ROOT

pytestmark = pytest.mark.xdist_group("m4")

HERE = Path(__file__).parent
PROGRAMS = ROOT / "tests/sw/libscabbard/programs"
PAIRS_OF_PATTERNS = 16


@pytest.fixture
def m4():
    """The profiles have the same multipliers."""
    return build("fast", "all", "")


def test_every_plan_and_modulus_matches_schoolbook(m4, long):
    image = m4.link(PROGRAMS / "plans.c", PROGRAMS / "harness.c", "-ffunction-sections")
    assert int(m4.run(image, 7 if long else 197)) > 500


def test_the_ntt_is_exact_at_the_limits_of_its_operands(m4):
    columns = [int(count) // PAIRS_OF_PATTERNS for count in m4.run(m4.link(HERE / "ntt.c")).split()]
    assert columns == [ntt.MAX_COLUMNS, ntt.MAX_COLUMNS, 1]


@pytest.mark.parametrize("name", THEIRS)
def test_a_product_has_one_trace_and_leaves_nothing_of_its_operands(m4, name):
    products, ring = Products(m4), THEIRS[name]
    first, second = (products.one(ring.degree, ring.bits, seed, trace=True) for seed in (1, 2))
    assert first["call"].stretch.trace == second["call"].stretch.trace
    assert first["call"].stack == second["call"].stack
    assert first["multiplier"].stack != second["multiplier"].stack  # which wipes nothing

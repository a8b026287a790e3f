"""The Cortex-M4's figures, and the instruments that give them."""

import copy
import io
import itertools
import json
from pathlib import Path

import pytest

from bench.m4 import figures, products, tables
from bench.m4.exchanges import SCHEMES, read_stack
from bench.m4.machine import PROFILES
from tests.support.m4 import build

pytestmark = pytest.mark.xdist_group("m4")

RECORDED = json.loads(tables.RECORDED.read_text())
RECORD_AGAIN = "if that is meant, run `make bench-m4 RECORD=1`"
SAMPLED = ("fast", "sable"), ("small", "espada")
MARKING = 2  # the instructions that call the function, and then the second mark


def test_the_instruments_see_known_costs_and_leaks(tmp_path):
    m4 = build("fast", "all", "")
    image = m4.link(Path(__file__).parent / "controls.c")
    _, stretches = m4.stretches(image, tmp_path / "out", trace=True)
    output = io.BytesIO((tmp_path / "out").read_bytes())
    stacks = [read_stack(output) for _ in stretches]
    traces = [stretch.trace for stretch in stretches]

    assert stretches[0].instructions == 2006 + MARKING
    assert len(stacks[0]) == 400
    assert [traces[i] != traces[i + 1] for i in (0, 2, 4, 6)] == [False, True, True, False]
    assert [stacks[i] != stacks[i + 1] for i in (0, 2, 4, 6)] == [False, False, False, True]


def recorded_build(profile, scheme):
    m4 = build(profile, scheme, "")
    if figures.compiler() != RECORDED["cortex_m4_compiler"]:
        pytest.skip(f"the figures were recorded with gcc {RECORDED['cortex_m4_compiler']}")
    return m4


@pytest.mark.parametrize(
    ("profile", "scheme"),
    [
        pytest.param(*pair, marks=[] if pair in SAMPLED else [pytest.mark.long])
        for pair in itertools.product(PROFILES, SCHEMES)
    ],
)
def test_the_figures_are_exactly_the_recorded_ones(profile, scheme):
    m4 = recorded_build(profile, scheme)
    recorded = {name: values[scheme] for name, values in RECORDED["cortex_m4"][profile].items()}
    assert figures.measure_scheme(m4, scheme) == recorded, RECORD_AGAIN


def test_the_products_figures_are_exactly_the_recorded_ones():
    measured = products.measure(recorded_build("fast", "all"))
    assert measured == RECORDED["cortex_m4_products"], RECORD_AGAIN


def test_the_manual_shows_the_recorded_figures():
    assert tables.PAGE.read_text() == tables.page_for(RECORDED), RECORD_AGAIN


def test_the_recorded_figures_meet_their_targets():
    assert not figures.missed_targets(RECORDED)


def test_a_figure_past_its_target_is_a_miss():
    report = copy.deepcopy(RECORDED)
    report["cortex_m4"]["small"]["stack"]["espada"]["encaps"] = 2801
    miss = "Cortex-M4, small espada encaps stack: 2,801 is past 2,800"
    assert miss in figures.missed_targets(report)

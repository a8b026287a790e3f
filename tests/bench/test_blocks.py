"""The figures of docs/products.md, and what the library and the page conclude from them."""

import json
import re

import pytest

from bench import blocks
from spec import job_format as fmt
from tests.support.library import Accelerator

RECORDED = json.loads(blocks.RECORDED.read_text())
RECORD_AGAIN = "if that is meant, run `python -m bench.blocks --record`"


def test_the_jobs_are_the_recorded_ones(each_core):
    with Accelerator.simulated(each_core.backend) as accelerator:
        if len(accelerator.services) < len(fmt.SERVICES):
            pytest.skip("the core was built without an engine")
    live = {name: blocks.simulated_job(each_core, name) for name in blocks.BOUNDS}
    recorded = {name: found[each_core.name]["job"] for name, found in RECORDED.items()}
    assert live == recorded, RECORD_AGAIN


def test_the_manual_shows_the_recorded_figures():
    page = blocks.PAGE.read_text()
    assert set(re.findall(r"<!-- table (\S+)", page)) == set(blocks.tables(RECORDED))
    assert page == blocks.page_for(RECORDED), RECORD_AGAIN


def test_blocks_win_only_for_rlizard():
    """The manual says so, and `auto` keeps NTRU on the CPU because of it."""
    winners = [name for name, found in RECORDED.items() if blocks.fastest(found) != "NEON"]
    assert winners == ["RLizard"]

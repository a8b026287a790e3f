"""Describing another board, and refusing a core that cannot fit it."""

import pytest

from tests.hw.vivado.block_design import BlockDesign
from tests.hw.vivado.stubs import only

SMALL = "[board]\npart = xc7z010clg400-1\nmemory_mib = 256\nboard_files = mine\n"


def build(checkout, description, *arguments):
    (checkout.root / "hw/vivado/boards/mine.ini").write_bytes(description.encode())
    return checkout.make(
        "bitstream", "BOARD=mine", *arguments, check=False, BOARDS="example.org:mine:part0:1.0"
    )


@pytest.mark.parametrize(
    "description",
    [SMALL, "\ufeff" + SMALL.replace("\n", "\r\n"), SMALL.replace("256", "256  # one chip")],
)
def test_a_board_is_one_file(checkout, description):
    assert build(checkout, description, "ENGINES=sable").returncode == 0
    calls = checkout.calls("mine-rtl")
    assert only(calls, "create_project").options["-part"] == "xc7z010clg400-1"
    assert (0, 256 << 20) in BlockDesign(calls).addresses.values()


@pytest.mark.parametrize("core", ["compact", "fast"])
def test_a_core_that_cannot_fit_is_refused_before_any_work(checkout, core):
    figures = '{"lut": 17601, "dsp": 81, "bram": 60}'
    recorded = f'{{"top": {figures}, "fast": {{"top": {figures}}}}}'
    (checkout.root / "bench/recorded.json").write_text(recorded)
    message = build(checkout, SMALL, f"CORE={core}").stderr
    assert "cannot fit the xc7z010clg400-1 of mine" in message
    assert (
        "17,601 LUTs where the part has 17,600, and about 81 DSPs where the part has 80." in message
    )
    assert not (checkout.root / "build").exists()


def test_a_changed_core_is_sized_by_its_parts(checkout):
    assert "DSPs where the part has 80" in build(checkout, SMALL, "OFFLOAD=0").stderr
    assert build(checkout, SMALL, "OFFLOAD=0", "CORE_PARAMETERS=EspadaDsps=2").returncode == 0


def test_an_engine_that_the_sweep_has_measured_counts(checkout):
    refused = build(checkout, SMALL, "ENGINES=florete", "CORE_PARAMETERS=FloreteTaps=16")
    assert "about 112 DSPs" in refused.stderr


def test_an_engine_that_only_the_fast_core_has_counts(checkout):
    recorded = '{"engines": {}, "fast": {"engines": {"wide": {"dsp": 128}}}}'
    (checkout.root / "bench/recorded.json").write_text(recorded)
    assert "about 128 DSPs" in build(checkout, SMALL, "ENGINES=wide", "OFFLOAD=0").stderr


@pytest.mark.parametrize(
    ("description", "cause"),
    [
        ("", "it takes one section, [board]"),
        (SMALL.removeprefix("[board]\n"), "no section headers"),
        (SMALL + "ddr = 3\n", "unknown keys: ddr"),
        (SMALL.replace("xc7z010", "xczu3eg"), "it takes a Zynq-7000"),
        (SMALL.replace("256", "1G"), "memory_mib is '1G'"),
        (SMALL + "preset = ZC702\n", "either preset or board_files"),
    ],
)
def test_a_wrong_description_is_refused_with_its_cause(checkout, description, cause):
    message = build(checkout, description).stderr
    assert "boards/mine.ini" in message
    assert cause in message

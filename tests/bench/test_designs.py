"""A design parameter reaches synthesis, routing and the report, or is refused."""

import argparse
import json
import sys

import pytest

from bench import core_tables, report, route, synthesis
from bench.builds import BuiltCore
from spec.cores import ChoiceError, choose
from tests.support.tools import ROOT, require, run


def chosen(design, *words):
    parser = argparse.ArgumentParser()
    synthesis.add_choice_arguments(parser)
    return synthesis.read_choice(parser.parse_args(words), design)


def test_parameters_get_the_names_that_each_design_knows():
    espada = synthesis.top_parameters("espada", chosen("espada", "EspadaMultipliers=6"))
    assert espada == {"DspsPerMultiplier": 4, "Multipliers": 6}
    florete = synthesis.top_parameters("florete", chosen("florete", "FloreteTaps=8"))
    assert florete == {"Toom3": 1, "Taps": 8}
    assert synthesis.top_parameters("espada", choose("fast"))["DspsPerMultiplier"] == 2
    assert synthesis.top_parameters("top", chosen("top", "--offload=0"))["HasOffload"] == 0


@pytest.mark.long
def test_a_parameter_shapes_the_netlist():
    printed = run(sys.executable, "-m", "bench.synthesis", "espada", "EspadaDsps=2", cwd=ROOT)
    assert "dsp=24," in printed.stdout


@pytest.mark.parametrize(
    ("design", "word", "message"),
    [
        ("espada", "EspadaDsps=3", "it takes 1, 2 or 4"),
        ("espada", "Dsps=2", "unknown name 'Dsps'"),
        ("sable", "EspadaDsps=2", "EspadaDsps has no effect"),
        ("offload", "--offload=0", "HasOffload has no effect"),
    ],
)
def test_a_setting_is_never_dropped(design, word, message):
    with pytest.raises(ChoiceError, match=message):
        chosen(design, word)


@pytest.fixture
def variant(tmp_path, monkeypatch):
    """What CMake leaves of a compact core with EspadaDsps=1."""
    (tmp_path / "hw").mkdir()
    literals = choose(parameters="EspadaDsps=1").literals
    (tmp_path / "hw/compact.parameters").write_text("\n".join(literals))
    core = BuiltCore("compact", tmp_path)
    monkeypatch.setattr(report, "COMPACT", core)
    monkeypatch.setattr(report, "BUILT_CORES", {"compact": core})


def test_the_report_synthesises_the_core_that_it_simulates(variant, monkeypatch):
    def count_dsps(design, choice):
        return synthesis.Synthesis(
            synthesis.Area(0, 0, choice.parameters["EspadaDsps"], 0, 0), 0, ROOT
        )

    monkeypatch.setattr(report, "synthesise", count_dsps)
    monkeypatch.setattr(report, "measure_cycles", lambda core: {"engines": {"espada": {}}})
    monkeypatch.setattr(report, "measure_batches", lambda core, names: {})
    figures = report.measure()
    assert figures["top"]["dsp"] == figures["engines"]["espada"]["dsp"] == 1
    assert figures["parameters"]["EspadaDsps"] == 1
    assert figures["fast"]["top"]["dsp"] == report.FAST.choice.parameters["EspadaDsps"]


def test_a_variant_is_not_recorded(variant, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["report", "--record"])
    with pytest.raises(SystemExit, match="the compact core has EspadaDsps=1"):
        report.main()


def test_a_missed_target_is_named():
    keygen, encaps, decaps = core_tables.TARGETS["fast"]["saber"]
    cycles = {"saber": {"keygen": keygen, "encaps": encaps + 7, "decaps": decaps - 1}}
    figures = {
        "full_offload_cycles": {},
        "fast": {"full_offload_cycles": cycles, "batch_cycles": {}},
    }
    ((name, *_, missed),) = core_tables.targets_table(figures).rows
    assert (name, missed) == ("saber on fast", "encaps by 7")


@pytest.mark.parametrize("unit", ["espada", "offload"])
def test_a_unit_for_routing_has_every_port_connected(unit, tmp_path):
    sources = route.write_design(unit, choose("fast"), tmp_path)
    lint = "--lint-only", "-Wno-lint", "-Wwarn-PINMISSING", "-Wwarn-UNDRIVEN"
    run(require("verilator"), *lint, "--top-module", "harness", *sources)


def test_the_worst_path_is_that_between_registers():
    """The report is nextpnr's for a four-bit counter, less the members that are not read."""
    routed = json.loads((ROOT / "tests/bench/nextpnr_report.json").read_text())
    lines = route.describe(routed)
    mhz, ns = float(lines[0].split()[0]), float(lines[-1].split()[0])
    assert mhz == pytest.approx(1000 / ns, rel=0.01)
    assert "proxy" in lines[0]

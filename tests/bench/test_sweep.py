"""`make sweep`: its grid, checks, cache and files, and the record that the manual shows."""

import csv
import itertools
import json
import runpy
import shutil
import sys

import matplotlib
import pytest

from bench import report
from bench.fabric_cycles import Simulator
from bench.sweep import __main__ as sweep
from bench.sweep import cycles
from bench.sweep.grid import read_grid
from spec.cores import ChoiceError, choose
from spec.engines import Engine
from tests.support.tools import ROOT, built, require, run

pytestmark = pytest.mark.xdist_group("synthesis")

PLOTTING = runpy.run_path(str(ROOT / "sw/pynq/scabbard/sweep.py"))
RECORDED = json.loads(sweep.RECORDED.read_text())
REPORTED = json.loads(report.RECORDED.read_text())
SMALL_ESPADA = "espada EspadaMultipliers=4"

matplotlib.use("agg")


def test_a_grid_has_each_combination_once():
    points = read_grid("florete FloreteTaps=5,8 FloreteToom3=1,0;\n florete; fast HasOffload=0;")
    assert [point.name for point in points] == [
        "florete",
        "florete FloreteToom3=0",
        "florete FloreteTaps=8",
        "florete FloreteToom3=0 FloreteTaps=8",
        "fast HasOffload=0",
    ]
    assert points[2].parameters == {"FloreteToom3": 1, "FloreteTaps": 8}
    _, point = read_grid("compact ENGINES=sable,sable+florete")
    assert point.choice == choose(engines="sable florete")


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ("sable; florete FloreteTaps=8,33", "FloreteTaps is '33'; it takes 2 to 32"),
        ("florete FloreteTaps=8,", "FloreteTaps is ''"),
        ("florete FloreteTaps=4, 8", "'8' is not NAME=VALUE"),
        ("florete Taps=8", "unknown name 'Taps'"),
        ("florete FloreteTaps=4 FloreteTaps=8", "FloreteTaps twice"),
        ("FloreteTaps=8", "must start with one of: sable"),
        ("sable FloreteTaps=8", "shapes the florete engine"),
        ("sable HasOffload=0", "no effect on an engine alone"),
        ("sable ENGINES=wide", "no effect on an engine alone"),
        ("fast ENGINES=wide ENGINES=sable", "ENGINES stands twice"),
        ("compact ENGINES=", "without an engine"),
        (";", "has 0 points"),
        ("florete FloreteTaps=" + "2," * 256 + "2", "at most 256 points"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_grid_is_refused(grid, message):
    with pytest.raises(ChoiceError, match=message):
        read_grid(grid)


@pytest.mark.parametrize(
    ("variable", "message"),
    [
        ("GRID=florete FloreteTaps=1", "it takes 2 to 32"),
        ('GRID=sable"; echo `date`', "must start with one of"),
        ("CORE_PARAMETERS=FloreteTaps=8", "choose its designs with GRID"),
    ],
)
def test_make_refuses_before_it_builds(variable, message):
    done = run(require("make"), "-C", ROOT, "sweep", variable, "SETUP=false", check=False)
    assert done.returncode
    assert message in done.stderr


@pytest.fixture
def run_sweep(tmp_path, monkeypatch):
    """Runs the program with its files in tmp_path, and gives its points by name."""
    built("lib/libscabbard.so")
    require("verilator")
    monkeypatch.setattr(sweep, "BUILD", tmp_path)

    def run_with(*arguments):
        monkeypatch.setattr(sys, "argv", ["sweep", *arguments])
        sweep.main()
        points = json.loads((tmp_path / "sweep.json").read_text())["points"]
        return {point["name"]: point for point in points}

    return run_with


@pytest.mark.long
def test_a_tiny_grid_is_measured_and_then_cached(run_sweep, tmp_path, monkeypatch):
    points = run_sweep("--grid", SMALL_ESPADA)
    point, whole = points[SMALL_ESPADA], REPORTED["engines"]["espada"]
    assert point["dsp"] == whole["dsp"] // 3
    assert 0 < point["lut"] < whole["lut"]
    assert point["product_cycles"] == {"espada": pytest.approx(3 * whole["cycles"]["espada"], 0.05)}

    (row,) = csv.DictReader((tmp_path / "sweep.csv").read_text().splitlines())
    assert (row["EspadaMultipliers"], row["FloreteTaps"]) == ("4", "")
    assert int(row["espada_product_cycles"]) == point["product_cycles"]["espada"]
    assert "Multipliers=4" in (tmp_path / "sweep.svg").read_text()

    monkeypatch.delattr(cycles, "simulate")
    assert run_sweep("--grid", SMALL_ESPADA) == points


def test_only_the_default_grid_is_recorded(run_sweep):
    with pytest.raises(SystemExit, match="only the default grid"):
        run_sweep("--grid", "sable", "--record")


@pytest.fixture
def stock_core(tmp_path, monkeypatch):
    """An empty cache, and the simulator that `make` has built in place of each point's own."""
    built("lib/libscabbard-sim.so")
    monkeypatch.setattr(cycles, "FOLDER", tmp_path)
    monkeypatch.setattr(cycles, "build_simulator", lambda point: report.COMPACT)
    return read_grid("compact")[0]


def test_a_whole_core_has_the_cycles_of_the_report(stock_core):
    measured = cycles.measure_cycles(stock_core)
    assert list(measured["product_cycles"]) == list(cycles.SCHEMES)
    for scheme, product in measured["product_cycles"].items():
        engine = "florete" if scheme == "saber" else scheme
        assert product == REPORTED["engines"][engine]["cycles"][scheme]
        assert measured["full_offload_cycles"][scheme] == REPORTED["full_offload_cycles"][scheme]


def test_a_core_is_measured_on_the_engine_that_the_library_prefers():
    built(report.FAST.simulator)
    with Simulator(report.FAST) as simulator:
        engines = {each.scheme: each.engine for each in cycles.served_schemes(simulator)}
    assert engines == dict.fromkeys(cycles.SCHEMES, Engine.WIDE)


def test_a_wrong_product_stops_the_sweep_and_is_not_cached(
    stock_core, run_sweep, tmp_path, monkeypatch
):
    def with_a_flipped_bit(self, words, result_words, run_job=Simulator.run):
        results, taken = run_job(self, words, result_words)
        return [*results[:-1], results[-1] ^ (len(words) > 1)], taken

    monkeypatch.setattr(Simulator, "run", with_a_flipped_bit)
    with pytest.raises(SystemExit, match="compact: the product of sable differs from the model's"):
        run_sweep("--grid", "compact")
    assert list(tmp_path.rglob("*.json")) == []


def test_the_cache_follows_the_parameters_the_sources_and_the_tool(tmp_path, monkeypatch):
    built("lib/libscabbard.so")
    for pattern in cycles.INPUTS:
        for file in ROOT.glob(pattern):
            (tmp_path / file.relative_to(ROOT)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, tmp_path / file.relative_to(ROOT))
    monkeypatch.setattr(cycles, "ROOT", tmp_path)
    point, other = read_grid("florete FloreteTaps=5,8")
    keys = {cycles.cache_key(each) for each in (point, point, other)}
    edited = "hw/rtl/shell/scb_core.sv", "hw/sim/sim_transport.cpp", "build/lib/libscabbard.so"
    for name in edited:
        (tmp_path / name).write_text("edited")
        keys.add(cycles.cache_key(point))
    monkeypatch.setattr(cycles, "verilator_version", lambda: "another")
    keys.add(cycles.cache_key(point))
    assert len(keys) == 2 + len(edited) + 1


def test_the_record_is_the_default_grid_and_agrees_with_the_report():
    points = {point["name"]: point for point in RECORDED["points"]}
    assert list(points) == [point.name for point in read_grid("")]
    assert RECORDED["paper"] == sweep.papers_points()
    reported = REPORTED["engines"] | REPORTED["fast"]["engines"]
    for name, core in ("compact", REPORTED), ("fast", REPORTED["fast"]):
        reported[name] = core["top"]
        for scheme, operations in points.get(name, {}).get("full_offload_cycles", {}).items():
            assert operations == core["full_offload_cycles"][scheme], "run `make sweep RECORD=1`"
    for name, key in itertools.product(reported.keys() & points, ("lut", "ff", "dsp", "bram")):
        assert points[name][key] == reported[name][key], "run `make sweep RECORD=1`"


def test_the_manual_shows_the_record():
    assert sweep.page_for(RECORDED) == sweep.PAGE.read_text(), "run `make sweep RECORD=1`"


def test_the_front_leaves_out_what_is_beaten():
    places = (30, 5), (10, 9), (20, 9), (30, 4), (40, 6), (50, 1)
    points = [{"product_cycles": {"saber": cycles}, "lut": luts} for cycles, luts in places]
    points.append({"product_cycles": {"sable": 1}, "lut": 1})
    assert PLOTTING["front"](points, "saber") == [points[1], points[3], points[5]]


def test_a_point_with_too_many_dsps_is_crossed_and_off_the_front_of_luts():
    (point,) = (each for each in RECORDED["points"] if each["dsp"] > 220)
    place = [point["product_cycles"]["saber"], point["lut"]]
    lines = sweep.plot(RECORDED, ["saber"]).axes[1].lines
    assert [line.get_marker() for line in lines if place in line.get_xydata().tolist()] == ["X"]


def test_the_plot_marks_every_point_the_paper_and_the_capacity():
    _, luts, dsps = sweep.plot(RECORDED, ["saber"]).axes
    shown = [p for p in RECORDED["points"] + RECORDED["paper"] if "saber" in p["product_cycles"]]
    for axes, resource, capacity in (luts, "lut", 53200), (dsps, "dsp", 220):
        lines = [line.get_xydata().tolist() for line in axes.lines]
        assert [[0, capacity], [1, capacity]] in lines
        assert all([[p["product_cycles"]["saber"], p[resource]]] in lines for p in shown)
        assert len(axes.texts) == len(shown)
    with pytest.raises(ValueError, match="it takes a list of any of sable"):
        sweep.plot(RECORDED, "saber")

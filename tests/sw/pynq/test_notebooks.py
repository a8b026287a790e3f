"""The notebooks as they are stored, and their code with the newest NumPy and Matplotlib.

on_image/check_notebooks.py runs them in Jupyter's kernel.
"""

import json
import math
import re

import matplotlib.pyplot as plt
import pytest

from tests.support.tools import ROOT

NOTEBOOKS = sorted((ROOT / "sw/pynq/scabbard/notebooks").glob("*.ipynb"))
_, MULTIPLIERS, AREA_AND_SPEED, HOW_IT_WORKS = NOTEBOOKS
PC = ("sim", "sim-fast", "cpu")


def cells(path, kind):
    return [cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == kind]


def sources(path, kind):
    return ["".join(cell["source"]) for cell in cells(path, kind)]


class Reader:
    """Runs a notebook's cells, and keeps their variables, text and figures."""

    def __init__(self, path, capsys):
        self.code, self.capsys = sources(path, "code"), capsys
        self.names, self.figures = {}, []

    def run(self, code):
        for source in code:
            exec(source, self.names)
        self.printed = self.capsys.readouterr().out

    def change(self, old, new, count):
        """Edits a cell, and runs `count` cells from there."""
        (first,) = (index for index, source in enumerate(self.code) if old in source)
        self.code[first] = self.code[first].replace(old, new)
        self.run(self.code[first : first + count])

    def show(self):
        self.figures.append(plt.gcf())
        plt.close()


@pytest.fixture
def read(scabbard, monkeypatch, capsys):
    def read(path, backends):
        reader = Reader(path, capsys)
        monkeypatch.setattr(plt, "show", reader.show)
        monkeypatch.setattr(scabbard, "backends", lambda: backends)
        reader.run(reader.code)
        assert reader.figures
        assert "measured" not in reader.printed
        return reader

    plt.switch_backend("agg")
    with plt.rc_context():
        yield read


def test_they_are_stored_without_outputs_and_link_to_each_other():
    assert not [cell for path in NOTEBOOKS for cell in cells(path, "code") if cell["outputs"]]
    prose = "".join(source for path in NOTEBOOKS for source in sources(path, "markdown"))
    assert set(re.findall(r"\]\((.*?)\)", prose)) == {path.name for path in NOTEBOOKS[1:]}


@pytest.mark.parametrize(
    ("backend", "says"),
    [
        ("cpu", "Running on the CPU alone"),
        pytest.param("sim-fast", "Running in simulation: the RTL core", marks=pytest.mark.long),
        pytest.param("hls", "Running in simulation: the HLS core", marks=pytest.mark.long),
    ],
)
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_with_one_backend(read, path, backend, says):
    assert read(path, (backend,)).printed.startswith(says)


def test_the_key_exchange(read):
    printed = read(NOTEBOOKS[0], PC).printed
    assert printed.startswith("Running in simulation: the RTL core")
    assert "The message does not open" in printed


def test_the_multipliers(read):
    reader = read(MULTIPLIERS, PC)
    assert "recording" not in reader.printed
    assert "{0: 32766, 1: 32765, 63: 1}" in reader.printed
    for old, new in ("cyclic", "negacyclic"), ("negacyclic", "plain"):
        reader.change(f'ring = "{old}"  #', f'ring = "{new}"  #', 2)
        cores = re.findall(r"(\w+) core \(simulated\): the same", reader.printed)
        assert cores == ["compact", "fast"]
    assert "all 1401 coefficients" in reader.printed


def test_area_and_speed_leads_with_the_estimated_time(read):
    axes = read(AREA_AND_SPEED, PC).figures[0].axes[0]
    assert axes.get_xlabel() == "microseconds, estimated for a ZedBoard"
    estimates = json.loads((ROOT / "bench/arm/recorded.json").read_bytes())["estimated_zedboard_us"]
    drawn = {bars.get_label(): list(bars.datavalues) for bars in axes.containers}
    assert drawn["CPU alone"] == list(estimates["cpu"]["sable"].values())
    assert drawn["full offload"] == list(estimates["full"]["sable"].values())


def test_how_the_kem_works(read):
    reader = read(HOW_IT_WORKS, PC)
    names = reader.names
    assert names["samples"].std() == pytest.approx(names["exact"].deviation, rel=0.02)
    assert max(names["counted"]) > 100
    for predicted, counted in zip(names["predicted"], names["counted"], strict=True):
        assert abs(counted - predicted) < 4 * math.sqrt(predicted)
    assert list(names["cycles"]) == ["compact core (simulated)", "fast core (simulated)"]

    reader.change("espada,l=10,c=6", "sable,eta=2,w=4", 5)  # exercise 3
    compact, fast = (
        sum(cycles["sable,eta=2,w=4"]) / sum(cycles["sable"]) for cycles in names["cycles"].values()
    )
    assert compact > 3
    assert fast < 1.1

    reader.change("sable,eta=2,w=4", "sable,l=12", 5)
    assert reader.printed.count("takes l up to 4, not 12") >= 2
    assert "No core here counts" in reader.printed


def test_the_answers_to_the_exercises(scabbard):
    sets = ["saber,c=3", "saber,c=2", "sable,l=12", "sable,p=8", "florete"]
    chances = [scabbard.failure_probability(name) for name in sets]
    chances.insert(-1, 256 * 3 * scabbard.noise("florete").error_probability ** 2)
    answers = "".join(
        re.findall(r"(?s)<details>.*?</details>", sources(HOW_IT_WORKS, "markdown")[-1])
    )
    stated = [int(power) for power in re.findall(r"2\^\{(-\d+)\}", answers)]
    assert stated == [round(math.log2(chance)) for chance in chances]

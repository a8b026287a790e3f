"""The notebooks, as `pynq get-notebooks` delivers them, from top to bottom in Jupyter's kernel."""

import subprocess
import sys

import nbclient
import nbformat
import pytest
from board import LONG

PICTURES = {
    "1-key-exchange": 2,
    "2-multipliers": 3,
    "3-area-and-speed": 6,
    "4-how-the-kem-works": 7,
}
NAMES = list(PICTURES)
SIMULATED_DEVICE = """
import pynq, scabbard.simulation
pynq.Device.active_device = scabbard.simulation.SimulatedDevice(core={core!r})
"""
# The device denies being simulated, so the times that come out mean nothing.
BOARD_WITHOUT_SIMULATORS = f"""{SIMULATED_DEVICE}
pynq.Device.active_device.simulated = False
scabbard.backends = lambda: ("pynq", "cpu")
"""
ON_A_BOARD = {
    "1-key-exchange": ["The message does not open"],
    "2-multipliers": ["the package's recording", "{core} core (measured): the same"],
    "3-area-and-speed": ["measured on this board:\n  multiplier in the fabric", "MHz (measured)"],
    "4-how-the-kem-works": ["{core} core (measured): the same bytes as the CPU"],
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("delivered")
    deliver = "from pynq._cli.get_notebooks import main; main()"
    arguments = ["scabbard", "--ignore-overlays", "--path", folder]
    subprocess.run([sys.executable, "-c", deliver, *arguments], check=True, timeout=300)
    assert sorted(path.stem for path in (folder / "scabbard").iterdir()) == NAMES
    return folder / "scabbard"


def execute(folder, name, first_cell, monkeypatch):
    for variable in ("IPYTHONDIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"):
        monkeypatch.setenv(variable, str(folder.parent / "jupyter"))
    notebook = nbformat.read(folder / f"{name}.ipynb", 4)
    nbformat.validate(notebook)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(first_cell))
    nbclient.execute(notebook, cwd=folder, timeout=600, startup_timeout=300)
    outputs = [output for cell in notebook.cells[1:] for output in cell.get("outputs", [])]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    assert sum("image/png" in output.get("data", {}) for output in outputs) == PICTURES[name]
    return "".join(output.get("text", "") for output in outputs)


@pytest.mark.parametrize("name", NAMES if LONG else NAMES[:1])
def test_on_the_simulated_device(folder, name, monkeypatch):
    printed = execute(folder, name, SIMULATED_DEVICE.format(core="compact"), monkeypatch)
    assert printed.startswith("Running in simulation: the RTL core, through the backend 'pynq'")
    assert "measured" not in printed


@pytest.mark.parametrize(
    ("name", "core"),
    [(name, "compact") for name in NAMES] + [(name, "fast") for name in NAMES[1:3] if LONG],
)
def test_the_path_that_a_board_takes(folder, name, core, monkeypatch):
    printed = execute(folder, name, BOARD_WITHOUT_SIMULATORS.format(core=core), monkeypatch)
    assert printed.startswith("Running on the board")
    for words in ON_A_BOARD[name]:
        assert words.format(core=core) in printed
    assert "simulated" not in printed or core == "fast"  # which lacks the paper's engines

"""A new engine is a folder and its rows in spec/engines.py. The trial one is the sable's double."""

import shutil
import sys

import pytest

from spec import job_format as fmt
from tests.support.tools import ROOT, require, run

CODE = len(fmt.Engine) + 1
ENGINE = f'TRIAL = {CODE}, Design("a trial", has_hls=False)'
SERVICE = "Service(Engine.TRIAL, Ring.N256, 5, 4, 11, 1)"
STANDING_IN = {"service": "", "further": SERVICE, "stand_in": "Engine.SABLE: Engine.TRIAL"}


@pytest.fixture
def copy(tmp_path):
    for part in ("spec", "bench", "hw", "sw/libscabbard", "tests/hw/hls"):
        shutil.copytree(ROOT / part, tmp_path / part)
    (tmp_path / "sw/pynq/scabbard").mkdir(parents=True)  # for its generated module
    (folder := tmp_path / "hw/rtl/trial").mkdir()
    for source in (ROOT / "hw/rtl/sable").iterdir():
        text = source.read_text().replace("sable", "trial").replace("Sable", "Trial")
        (folder / source.name.replace("sable", "trial")).write_text(text)
    return tmp_path


def generate(copy, engine=ENGINE, service=SERVICE, further="", stand_in=""):
    table = copy / "spec/engines.py"
    end_of_engines = "\n    def __init__(self, value: int, design"
    text = table.read_text().replace(end_of_engines, f"    {engine}\n{end_of_engines}")
    rows = [
        f"SERVICES += tuple([{service}])",
        f"FURTHER_SERVICES += tuple([{further}])",
        "ALL_SERVICES = FURTHER_SERVICES + SERVICES",
        f"STAND_INS |= {{{stand_in}}}",
    ]
    table.write_text(text + "\n".join(rows) + "\n")
    return run(sys.executable, "-m", "spec.generate", cwd=copy, check=False)


@pytest.mark.parametrize("rows", [{}, STANDING_IN], ids=["in a slot", "standing in"])
def test_the_rows_put_an_engine_in_the_core_and_the_builds(copy, rows):
    done = generate(copy, **rows)
    assert done.returncode == 0, done.stderr

    # Lint finds any slot, port or parameter that is left unconnected.
    run(
        *(require("verilator"), "--lint-only", "-Wall", "--top-module", "scb_core_wrapper"),
        *("-GHAS_TRIAL=1", *(f"-GHAS_{name}=0" for name in (*fmt.Engine.__members__, "OFFLOAD"))),
        *("-Wno-UNUSEDPARAM", "-F", "rtl/sources.f", "vivado/scb_core_wrapper.v"),
        cwd=copy / "hw",
    )
    assert "scb_trial_engine u_engine" in (copy / "hw/rtl/shell/scb_engines.sv").read_text()

    for impl, message in (("rtl", "not on PATH"), ("hls", "ENGINES=trial needs IMPL=rtl")):
        options = {"PATH": "", "SCB_BOARD": "zedboard", "SCB_IMPL": impl, "SCB_ENGINES": "trial"}
        flow = sys.executable, "-m", "hw.vivado.flow", "bitstream"
        assert message in run(*flow, cwd=copy, env=options, check=False).stderr


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ({"engine": ENGINE.replace(f"{CODE},", "1,")}, f"TRIAL: its code must be {CODE}"),
        ({"service": SERVICE.replace("5, 4", "16, 4")}, "TRIAL_N256: at most 15 rows"),
        ({"service": SERVICE.replace("N256, 5, 4", "N768, 1, 6")}, "at most 255 words"),
        ({"service": "SERVICES[0]"}, "SABLE_N256: it stands twice"),
        ({"service": f"{SERVICE}, {SERVICE.replace('N256', 'N64')}"}, "identify has 5 slots"),
        (STANDING_IN | {"further": SERVICE.replace("11", "10")}, "nothing covers SABLE_N256"),
        (STANDING_IN | {"stand_in": "Engine.FLORETE: Engine.TRIAL"}, "differ in exact bits"),
    ],
)
def test_a_row_that_the_shell_cannot_serve_is_refused(copy, rows, message):
    assert message in generate(copy, **rows).stderr

"""What a user of `make bitstream` sees. bootgen and dtc are real; Vivado and Vitis are stubs."""

import fcntl
import hashlib
import json
import os
import re
import struct

import pytest

from bench import vendor_figures
from spec.cores import CORES
from tests.hw.vivado import synthetic
from tests.hw.vivado.stubs import Checkout, only
from tests.support.tools import ROOT, cannot_run, run


def published(checkout):
    return {path: path.read_bytes() for path in checkout.root.glob("bitstreams/*/*")}


def test_the_manifest_describes_the_files(checkout):
    git = "git", "-C", checkout.root, "-c", "user.name=test", "-c", "user.email=test@example.org"
    run(*git, "init")
    (checkout.root / ".gitignore").write_text("/build/\n")
    run(*git, "add", ".")
    run(*git, "commit", "--no-verify", "-m", "test")
    checkout.make("bitstream", "BOARD=PYNQ-Z2", "IMPL=hls", "ENGINES=Florete, sable")
    assert run(*git, "status", "--porcelain").stdout == ""

    folder = checkout.root / "bitstreams/pynq-z2-hls"
    names = "scabbard.bit scabbard.hwh scabbard.bit.bin scabbard-driver.dtbo"
    names = [*names.split(), "utilization.rpt", "timing.rpt"]
    assert sorted(path.name for path in folder.iterdir()) == sorted([*names, "manifest.json"])
    assert json.loads((folder / "manifest.json").read_text()) == {
        "commit": run(*git, "rev-parse", "HEAD").stdout.strip(),
        "modified": False,
        "tools": {"vivado": "2025.2", "vitis": "2025.2"},
        "options": {
            "board": "pynq-z2",
            "part": "xc7z020clg400-1",
            "impl": "hls",
            "core": "compact",
            "engines": ["sable", "florete"],
            "offload": False,
            "parameters": {"HasSable": 1, "HasEspada": 0, "HasFlorete": 1},
            "mhz": 125,
        },
        "sha256": {n: hashlib.sha256((folder / n).read_bytes()).hexdigest() for n in names},
    }

    (checkout.root / "hw/hls/sable.h").write_text("")
    checkout.make("bitstream", "BOARD=pynq-z2", "IMPL=hls")
    assert json.loads((folder / "manifest.json").read_text())["modified"]


def test_the_bin_has_no_header_and_the_byte_order_of_the_fpga_manager(default_build):
    data = (default_build.root / "bitstreams/zedboard-rtl/scabbard.bit.bin").read_bytes()
    assert data.startswith(struct.pack(f"<{len(synthetic.BIT_WORDS)}I", *synthetic.BIT_WORDS))


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"SETUP_SLACK": "-0.001"}, "timing is not met at 125 MHz: setup slack is -0.001"),
        ({"HOLD_SLACK": "-0.020"}, "timing is not met at 125 MHz: hold slack is -0.020"),
        ({"SETUP_SLACK": ""}, "timing is not met"),
        ({"PROGRESS": "40%"}, "the build failed"),
        ({"PLL_MHZ": "1600"}, "FCLK0 123.076923 MHz, not 125"),
        ({"BOARDS": ""}, "lacks the board files named pynq-z2"),
        ({"CATALOGUE": ""}, "catalogue has no xilinx.com:ip:processing_system7"),
    ],
)
def test_a_failed_build_names_its_cause_and_keeps_the_last_good_one(checkout, answers, cause):
    checkout.make("bitstream", "BOARD=pynq-z2")
    before = published(checkout)
    done = checkout.make("bitstream", "BOARD=pynq-z2", "ENGINES=sable", check=False, **answers)
    assert done.returncode != 0
    assert cause in done.stderr
    assert published(checkout) == before


@pytest.mark.parametrize(
    ("mhz", "slack", "advice"),
    [
        (125, "-0.001", "build again with MHZ=111."),
        (125, "-1.000", "build again with MHZ=111."),
        (125, "-1.001", "build again with MHZ=100."),
        (100, "-3.500", "build again with MHZ=71."),
        (50, "-0.100", "No MHZ is slow enough"),
    ],
)
def test_a_timing_miss_names_its_path_and_a_clock_that_passes(checkout, mhz, slack, advice):
    message = checkout.make("bitstream", f"MHZ={mhz}", check=False, SETUP_SLACK=slack).stderr
    assert "from synthetic/SETUP[0]/STARTPOINT_PIN\n  to   synthetic/SETUP[0]/ENDPOINT" in message
    assert advice in message


def test_an_hls_bitstream_does_not_need_vitis_to_link_for_the_host(checkout):
    checkout.make("bitstream", "IMPL=hls")
    assert "csim_design" not in [call.command for call in checkout.calls("zedboard-hls")]


def test_an_engine_is_routed_with_its_own_parameters(checkout):
    checkout.make("vendor-area", "ENGINES=espada", "CORE_PARAMETERS=EspadaDsps=2")
    synthesis = only(checkout.calls("engine-rtl-espada"), "synth_design")
    assert synthesis.options["-generic"] == "DspsPerMultiplier=2 Multipliers=12"


def test_make_passes_over_the_cmake_of_vitis(tmp_path):
    old = tmp_path / "Vitis/2023.2/tps/lnx64/cmake-3.3.2/bin"
    old.mkdir(parents=True)
    (old / "cmake").write_text("#!/bin/sh\necho cmake version 3.3.2\n")
    (old / "cmake").chmod(0o755)
    sourced = {"PATH": f"{old}:{os.environ['PATH']}"}
    done = run("make", "-s", "--eval=try:; @cmake --version", "try", cwd=ROOT, env=sourced)
    assert done.stdout == run("cmake", "--version").stdout


def test_a_tool_that_succeeds_without_output_publishes_nothing(checkout):
    (checkout.bin / "bootgen").unlink()
    (checkout.bin / "bootgen").write_text("#!/bin/sh\n")
    (checkout.bin / "bootgen").chmod(0o755)
    assert re.search("left no .*bit.bin", checkout.make("bitstream", check=False).stderr)
    assert not published(checkout)


@pytest.mark.parametrize(
    ("arguments", "tools", "message"),
    [
        (["bitstream"], [], "not on PATH: vivado\n"),
        (["vendor-area"], [], "not on PATH: vivado\n"),
        (["bitstream", "IMPL=hls"], ["vivado"], "not on PATH: vitis-run or vitis_hls\n"),
        (["hls-cosim"], ["vivado"], "not on PATH: vitis-run or vitis_hls\n"),
        (["bitstream", "BOARD=zybo"], None, "BOARD is 'zybo'; it takes one of: arty-z7-20 pynq-z1"),
        (["bitstream", "IMPL=rtl hls"], None, "IMPL is 'rtl hls'; it takes one of: rtl hls"),
        (["bitstream", "OFFLOAD=full"], None, "OFFLOAD is 'full'; it takes 0 or 1"),
        (["bitstream", "MHZ=150"], None, "MHZ is '150'; FCLK0 is 1000 MHz divided by a whole"),
        (["bitstream", "MHZ=125 100"], None, "number: 200 167 143 125 111 100 91 83 77 71 67"),
        (["bitstream", "CORE=quick"], None, "CORE is 'quick'; it takes compact or fast"),
        (["bitstream", "CORE=fast", "IMPL=hls"], None, "CORE=fast needs IMPL=rtl"),
        (["bitstream", "CORE_PARAMETERS=EspadaDsps=3"], None, "EspadaDsps is '3'; it takes"),
        (["bitstream", "CORE_PARAMETERS=Dsps=2"], None, "unknown name 'Dsps'"),
        (["hls-cosim", "CORE_PARAMETERS=EspadaDsps=2"], None, "CORE_PARAMETERS needs IMPL=rtl"),
        (["bitstream", "IMPL=hls", "OFFLOAD=1"], None, "OFFLOAD=1 needs IMPL=rtl"),
        (["bitstream", "ENGINES="], None, "it takes one or more of: sable espada florete"),
        (["bitstream", "ENGINES=sable [exit] '; ls"], None, 'ENGINES is "sable [exit] \'; ls"'),
    ],
)
def test_what_is_missing_or_wrong_is_said_before_any_work(tmp_path, arguments, tools, message):
    checkout = Checkout(tmp_path, tools=tools)
    done = checkout.make(*arguments, check=False)
    assert done.returncode != 0
    assert message in done.stderr
    assert not (checkout.root / "build").exists()
    assert not published(checkout)


def test_a_path_with_a_space_is_refused_only_for_vitis(tmp_path):
    checkout = Checkout(tmp_path / "my designs")
    checkout.make("bitstream")
    assert "path with a space" in checkout.make("bitstream", "IMPL=hls", check=False).stderr


def test_a_second_build_leaves_a_running_one_alone(checkout):
    checkout.make("bitstream")
    with open(checkout.root / "build/vivado/zedboard-rtl.lock") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert "another build is running" in checkout.make("bitstream", check=False).stderr
    assert checkout.calls("zedboard-rtl")


def test_cosim_follows_csim_and_synthesis(checkout):
    checkout.make("hls-cosim")
    steps = [call.command for call in checkout.calls("cosim") if call.command.endswith("_design")]
    assert steps == ["csim_design", "csynth_design", "cosim_design"]


@pytest.mark.parametrize(
    ("impl", "core"), [("rtl", "compact"), ("rtl", "fast"), ("hls", "compact")]
)
def test_each_engine_is_routed_alone_and_reaches_the_report(checkout, impl, core):
    checkout.make("vendor-area", f"IMPL={impl}", f"CORE={core}")
    builds = vendor_figures.figures(checkout.root)["engines"]
    for engine in (engine.folder for engine in CORES[core].engines):
        calls = checkout.calls(f"engine-{impl}-{engine}")
        top = only(calls, "synth_design").options["-top"]
        if impl == "rtl":
            source = (ROOT / f"hw/rtl/{engine}/{top}.sv").read_text()
            assert re.findall(r"input\s+logic\s+(\w*clk\w*)", source) == ["clk_i"]
        else:
            assert [top] == only(calls, "set_top").operands
        assert only(calls, "route_design")
        build = builds[f"{impl}-{engine}"]
        assert build["options"]["engines"] == [engine]
        assert ("vitis" in build) == (impl == "hls")


def test_no_bitstream_is_under_version_control():
    if not (ROOT / ".git").exists():
        cannot_run("this is not a git checkout", "clone the repository")
    assert run("git", "ls-files", "*.bit", "*.bit.bin", "*.rpt", cwd=ROOT).stdout == ""

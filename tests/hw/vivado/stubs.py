"""A copy of the checkout in which make runs stub_tool.tcl in place of Vivado and Vitis.

The stubs' synthetic output stays in that copy, and never reaches the real bitstreams/.
"""

import json
import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from spec.cores import COMPACT
from tests.hw.vivado import synthetic
from tests.support.tools import ROOT, require, run

ENGINES = {
    "rtl": [engine.folder for engine in COMPACT.engines],
    "hls": [engine.folder for engine in COMPACT.engines if engine.design.has_hls],
}
BOARD_PARTS = {
    "pynq-z1": "www.digilentinc.com:pynq-z1:part0:1.0",
    "pynq-z2": "tul.com.tw:pynq-z2:part0:1.0",
    "arty-z7-20": "digilentinc.com:arty-z7-20:part0:1.1",
    "zybo-z7-20": "digilentinc.com:zybo-z7-20:part0:1.2",
}
ALWAYS = "processing_system7:5.5 proc_sys_reset:5.0 axi_dma:7.1 smartconnect:1.0"
CLASSIC = "axi_interconnect:2.1 axi_interconnect:1.7 xlconcat:2.1 xlconstant:1.1"
INLINE = [f"xilinx.com:inline_hdl:il{name}:1.0" for name in ("concat", "constant", "vector_logic")]


def ip(names):
    return [f"xilinx.com:ip:{name}" for name in names.split()]


# 2031.1 is imaginary: it has lost the IP that AMD has deprecated, and has newer versions.
CATALOGUES = {
    "2020.2": ip(f"{ALWAYS} {CLASSIC} util_vector_logic:2.0"),
    "2022.1.2": ip(f"{ALWAYS} {CLASSIC} util_vector_logic:2.0"),
    "2025.2": ip(f"{ALWAYS} {CLASSIC} util_vector_logic:2.0") + INLINE,
    "2031.1": ip(f"{ALWAYS} axi_dma:7.10 axi_dma:7.9") + INLINE,
}


@dataclass
class Call:
    command: str
    options: dict
    operands: list


class Checkout:
    def __init__(self, folder, release="2025.2", tools=None):
        self.root, self.bin, files = (folder / name for name in ("checkout", "bin", "files"))
        for part in ("hw", "spec", "bitstreams", "sw/libscabbard/include", "sw/linux-driver"):
            built = shutil.ignore_patterns("*-rtl", "*-hls", "*-fast")
            shutil.copytree(ROOT / part, self.root / part, ignore=built)
        (self.root / "bench/sweep").mkdir(parents=True)
        for name in ("Makefile", "bench/recorded.json", "bench/sweep/recorded.json"):
            shutil.copy(ROOT / name, self.root / name)

        files.mkdir()
        (files / "bit").write_bytes(synthetic.bit_file())
        (files / "text").write_text(synthetic.LABEL)
        for report in (synthetic.utilization, synthetic.timing, synthetic.csynth):
            (files / report.__name__).write_text(report())

        # PATH holds only these, so that a real Vivado is never started.
        self.bin.mkdir()
        (self.bin / "python3").symlink_to(sys.executable)
        for program in ("make", "nproc", "sed", "git", "dtc", "bootgen"):
            (self.bin / program).symlink_to(require(program))
        if tools is None:
            tools = ("vivado", "vitis-run" if release >= "2023" else "vitis_hls")
        stub = Path(__file__).with_name("stub_tool.tcl")
        for tool in tools:
            self.add_program(tool, f'exec {require("tclsh")} "{stub}" {tool} "$@"')

        self.answers = {
            "RELEASE": release,
            "CATALOGUE": " ".join(CATALOGUES[release]),
            "BOARDS": " ".join(BOARD_PARTS.values()),
            "FILES": str(files),
            "PLL_MHZ": "1000",
            "PROGRESS": "100%",
            "SETUP_SLACK": "0.000",
            "HOLD_SLACK": "0.010",
        }

    def add_program(self, name, script):
        (self.bin / name).write_text(f"#!/bin/sh\n{script}")
        (self.bin / name).chmod(0o755)

    def manifest(self, build):
        return json.loads((self.root / "bitstreams" / build / "manifest.json").read_text())

    def make(self, *arguments, check=True, **answers):
        variables = {f"STUB_{name}": value for name, value in (self.answers | answers).items()}
        variables |= {"PATH": str(self.bin), "HOME": os.environ.get("HOME", "/")}
        return run(self.bin / "make", *arguments, cwd=self.root, env=variables, check=check)

    def calls(self, build):
        calls = []
        for line in (self.root / "build/vivado" / build / "calls.tsv").read_text().splitlines():
            command, count, *words = line.split("\t")
            pairs, operands = words[: 2 * int(count)], words[2 * int(count) :]
            calls.append(Call(command, dict(zip(pairs[::2], pairs[1::2], strict=True)), operands))
        return calls


def only(calls, command):
    (call,) = (call for call in calls if call.command == command)
    return call

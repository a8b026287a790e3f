"""Builds the library for a Cortex-A9 or for this host, and counts the instructions it executes."""

import bisect
import contextlib
import json
import os
import re
import socket
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bench.arm.figures import OPERATIONS
from bench.arm.relay import simulated_core
from bench.builds import COMPACT, FAST

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]

# An instruction's share follows from the path of its source file.
SHARES = {
    "hashing": r"/hash/|/keccak\w*\.",
    "multiplying": r"/poly/|/(multiply_neon|leaves)\.",
    "sorting": r"/arch/(\w+/)?sort\.",
    "inverting": r"/arch/(\w+/)?(invert|division)\.",
    "transfer": r"/accel/|/backend/(batch|blocks|multiply|full)\.|/(programs|lock|sums|fresh)\.",
    "rest": r"",
}


@dataclass(frozen=True)
class Count:
    """One run of one operation."""

    scheme: str
    operation: str
    instructions: int
    shares: dict[str, int]
    trace: int
    jobs: int
    fabric_cycles: int
    bytes_moved: int


def totals(counts: list[Count]) -> dict[str, dict[str, int]]:
    """The instructions of the three plain operations, by scheme."""
    by_scheme: dict[str, dict[str, int]] = {count.scheme: {} for count in counts}
    for count in counts:
        if count.operation in OPERATIONS:
            by_scheme[count.scheme][count.operation] = count.instructions
    return by_scheme


def run(*command: object, stdin: socket.socket | None = None) -> str:
    words = [str(word) for word in command]
    link = stdin.fileno() if stdin else subprocess.DEVNULL
    done = subprocess.run(words, stdin=link, capture_output=True, text=True, timeout=900)
    if done.returncode:
        raise RuntimeError(f"{' '.join(words)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def build(folder: Path, *options: str) -> None:
    run("cmake", "-S", HERE, "-B", folder, "-G", "Ninja", *options)
    run("cmake", "--build", folder, "-j", os.environ.get("JOBS") or os.cpu_count())


def _shares_by_address(link_map: Path) -> list[tuple[int, str]]:
    sections = re.findall(
        r"^ \.text\S*\s+0x(\w+)\s+0x0*[1-9a-f]\w* (\S+)", link_map.read_text(), re.MULTILINE
    )
    return sorted(
        (int(start, 16), next(name for name, files in SHARES.items() if re.search(files, file)))
        for start, file in sections
    )


class Stretch(NamedTuple):
    """What ran between two marks."""

    by_address: list[tuple[int, int]]  # where each block starts, and the instructions run in it
    trace: int  # a digest of the blocks in order, and with `trace`, of every load and store

    @property
    def instructions(self) -> int:
        return sum(count for _, count in self.by_address)


def qemu_value(value: object) -> str:
    """In an option of QEMU, a comma is written twice."""
    return str(value).replace(",", ",,")


class CounterPlugin:
    """counter.c, built in a folder for one of QEMU's programs."""

    def __init__(self, folder: Path, emulator: str) -> None:
        self.emulator = emulator
        self.plugin = folder / "counter.so"
        major = int(re.findall(r"version (\d+)", run(emulator, "--version"))[0])
        version = f"-DPLUGIN_VERSION={2 if major >= 9 else 1}"
        run("cc", "-O2", "-shared", "-fPIC", version, "-o", self.plugin, HERE / "counter.c")

    def run(
        self,
        *arguments: object,
        trace: bool = False,
        mark: int | None = None,
        stdin: socket.socket | None = None,
    ) -> tuple[str, list[Stretch]]:
        with tempfile.NamedTemporaryFile("r") as out:
            plugin = f"{qemu_value(self.plugin)},out={qemu_value(out.name)}"
            plugin += f",trace={'on' if trace else 'off'}" + (f",mark={mark}" if mark else "")
            printed = run(self.emulator, "-plugin", plugin, *arguments, stdin=stdin)
            stretches = [Stretch(each["blocks"], each["trace"]) for each in map(json.loads, out)]
        return printed, stretches


class Armv7:
    """The build of cmake/armv7.cmake under qemu-arm. `options` are for CMake."""

    def __init__(self, folder: Path, *options: str) -> None:
        self.folder = folder
        build(folder, f"-DCMAKE_TOOLCHAIN_FILE={ROOT}/cmake/armv7.cmake", *options)
        self.counter = CounterPlugin(folder, "qemu-arm")

    def stretches(
        self, *command: object, trace: bool = False, stdin: socket.socket | None = None
    ) -> tuple[str, list[Stretch]]:
        """What a program prints, and each stretch that it marks."""
        return self.counter.run("-cpu", "cortex-a9", *command, trace=trace, stdin=stdin)

    def operations(self, way: str, rounds: int = 1, trace: bool = False) -> list[Count]:
        """`way` is "cpu", the offload "multiply" or "full", or "fast" for full on the fast core."""
        core, way = (FAST, "full") if way == "fast" else (COMPACT, way)
        with simulated_core(core) if way != "cpu" else contextlib.nullcontext() as link:
            printed, stretches = self.stretches(
                self.folder / "operations", way, rounds, trace=trace, stdin=link
            )
        sections = _shares_by_address(self.folder / "operations.map")
        counts = []
        for line, (blocks, digest) in zip(printed.splitlines()[1:], stretches, strict=True):
            shares = Counter(dict.fromkeys(SHARES, 0))
            for address, instructions in blocks:
                shares[sections[bisect.bisect(sections, (address, "~")) - 1][1]] += instructions
            scheme, operation, *usage = line.split()
            counts.append(
                Count(scheme, operation, shares.total(), dict(shares), digest, *map(int, usage))
            )
        return counts

    def sha3_block(self, library: str, unpacked_packages: Path) -> int:
        """Instructions for each further 136 bytes of SHA3-256: a permutation and its absorbing."""
        blocks = 100
        folders = [unpacked_packages / top / "arm-linux-gnueabihf" for top in ("lib", "usr/lib")]
        search = ["-E", f"LD_LIBRARY_PATH={folders[0]}:{folders[1]}"]
        _, stretches = self.stretches(
            "-L", "/usr/arm-linux-gnueabihf", *search, self.folder / "hashes", blocks, library
        )
        short, long = (sum(count for _, count in each) for each, _ in stretches)
        return round((long - short) / blocks)


def host_stretches(*command: object) -> tuple[str, list[int]]:
    """What a program of this host prints, and callgrind's count of each stretch that it marks."""
    with tempfile.TemporaryDirectory() as dumps:
        callgrind = ["valgrind", "-q", "--tool=callgrind", f"--callgrind-out-file={dumps}/out"]
        printed = run(*callgrind, *command)
        files = sorted(Path(dumps).glob("out.*"), key=lambda file: int(file.suffix[1:]))
        return printed, [
            int(re.findall(r"^totals: (\d+)", file.read_text(), re.M)[0]) for file in files
        ]


def host_operations(folder: Path) -> tuple[str, list[Count]]:
    """The kernels that this host runs, and the count of each operation."""
    build(folder)
    printed, stretches = host_stretches(folder / "operations", "cpu", 1)
    kernels, *lines = printed.splitlines()
    counts = []
    for line, total in zip(lines, stretches, strict=True):
        scheme, operation, *_ = line.split()
        counts.append(Count(scheme, operation, total, {}, 0, 0, 0, 0))
    return kernels, counts

"""Simulates a design point, checks its products against the model, and caches its cycles."""

import hashlib
import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
from filelock import FileLock

from bench.builds import BUILD, BuiltCore
from bench.fabric_cycles import NoEngineError, Pairing, Simulator
from bench.report_tables import Report
from bench.sweep.grid import Point
from bench.synthesis import DEADLINE_SECONDS, ROOT
from spec.cores import switch
from spec.engines import ALL_SERVICES, Engine
from tests.support import jobs

SCHEMES = "sable", "saber", "florete", "espada"
FOLDER = BUILD / "sweep"

# With Verilator and the point's parameters, these decide the cycles and the verdict on a product.
INPUTS = (
    "hw/rtl/**/*.sv",
    "hw/rtl/sources.f",
    "hw/CMakeLists.txt",
    "hw/sim/*.*",
    "spec/*.py",
    "bench/builds.py",
    "bench/fabric_cycles.py",
    "bench/library.py",
    "bench/sweep/cycles.py",
    "tests/support/jobs.py",
    "build/lib/libscabbard.so",  # it writes the jobs of full offload
)


def run(*command: object) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, timeout=DEADLINE_SECONDS)
    if done.returncode:
        raise RuntimeError(f"{words[0]} failed\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def verilator_version() -> str:
    return run("verilator", "--version").strip()


def cache_key(point: Point) -> str:
    digest = hashlib.sha256(repr([verilator_version(), point.choice.literals]).encode())
    for pattern in INPUTS:
        if not (files := sorted(ROOT.glob(pattern))):
            raise RuntimeError(f"{pattern} is missing: run `make`")
        for file in files:
            digest.update(hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()


def build_simulator(point: Point) -> BuiltCore:
    """All points are built in one folder, so that only the core is compiled again."""
    core = BuiltCore(folder=FOLDER / "simulator")
    engines = " ".join(engine.folder for engine in point.choice.engines)
    switches = [switch(engine) for engine in Engine]
    settings = " ".join(f"{n}={v}" for n, v in point.parameters.items() if n not in switches)
    through_ccache = ["-C", ROOT / "tests/support/ccache.cmake"] if shutil.which("ccache") else []
    run(
        *("cmake", "-S", ROOT, "-B", core.folder, "-G", "Ninja", *through_ccache),
        f"-DSCABBARD_ENGINES={engines}",
        f"-DSCABBARD_OFFLOAD={point.choice.offload:d}",
        f"-DSCABBARD_CORE_PARAMETERS={settings}",
    )
    run("cmake", "--build", core.folder, "-j1", "--target", "scabbard_sim")
    return core


def served_schemes(simulator: Simulator) -> Iterator[Pairing]:
    for scheme in SCHEMES:
        with suppress(NoEngineError):
            yield simulator.preferred_pairing(scheme)


def checked_product(simulator: Simulator, pairing: Pairing) -> int:
    """The cycles of the square product in its better order. Both orders must be right."""
    service = next(s for s in ALL_SERVICES if (s.engine, s.ring) == (pairing.engine, pairing.ring))
    rng, cycles = np.random.default_rng(1), []
    for transposed in False, True:
        product = jobs.Product.random(rng, service, pairing.rank, pairing.rank, transposed)
        results, taken = simulator.run(product.words, product.result_words)
        if results != product.results:
            raise RuntimeError(f"the product of {pairing.scheme} differs from the model's")
        cycles.append(taken)
    return min(cycles)


def simulate(point: Point) -> Report:
    built = build_simulator(point)
    # A process loads a path only once, so each point's simulator needs a path of its own.
    with tempfile.TemporaryDirectory(dir=FOLDER) as folder:
        core = BuiltCore(folder=Path(folder))
        core.simulator.parent.mkdir()
        shutil.copy(built.simulator, core.simulator)
        with Simulator(core) as simulator:
            products = {
                pairing.scheme: checked_product(simulator, pairing)
                for pairing in served_schemes(simulator)
            }
            offloaded = products if point.choice.offload else {}
            operations = {scheme: simulator.operations(scheme, True) for scheme in offloaded}
    return {"product_cycles": products, "full_offload_cycles": operations}


def measure_cycles(point: Point) -> Report:
    """Only a point that has passed its checks is cached."""
    key = cache_key(point)
    cached = FOLDER / "cycles" / f"{key}.json"
    cached.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(FOLDER / ".lock", timeout=DEADLINE_SECONDS):
        if not cached.exists():
            figures = simulate(point)
            if cache_key(point) != key:
                raise RuntimeError("the sources changed during the simulation: run it again")
            unfinished = cached.with_suffix(".part")
            unfinished.write_text(json.dumps(figures))
            unfinished.replace(cached)
    return dict(json.loads(cached.read_text()))

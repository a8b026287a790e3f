"""The ARM code under QEMU's instruction counter: its cost, and that secrets do not show in it."""

import collections
import functools
import json
import math

import pytest

from bench import blocks
from bench.arm import __main__ as bench
from bench.arm import figures
from bench.arm.counting import Armv7, host_operations, totals
from spec.rings import Kind
from tests.support import ntru_model
from tests.support.kem_model import SCHEMES
from tests.support.library import Accelerator
from tests.support.products import public_ring
from tests.support.tools import require, run, work_folder
from tests.support.variants import host_kernels

pytestmark = pytest.mark.xdist_group("arm-counts")

ROUNDS = 3
RECORDED = json.loads(bench.RECORDED.read_text())
DRIFT = 0.02
RECORD_AGAIN = "if that is meant, run `make bench RECORD=1`"


@functools.cache
def armv7():
    require("qemu-arm"), require("arm-linux-gnueabihf-gcc")
    with work_folder("count-armv7") as folder:
        return Armv7(folder)


@pytest.fixture(scope="module", params=figures.WAYS)
def way(request):
    if request.param != "cpu":
        with Accelerator.simulated() as core:
            if len(core.services) < 4 or (request.param == "full" and not core.core.has_offload):
                pytest.skip("the core was built without an engine, or without full offload")
    return request.param


@pytest.fixture(scope="module")
def counts(way):
    return armv7().operations(way, ROUNDS, trace=True)


def test_armv7_meets_its_targets(way, counts):
    assert list(totals(counts))[: len(SCHEMES)] == list(SCHEMES)
    assert (set(ntru_model.SCHEMES) <= set(totals(counts))) == (way != "full")
    assert not list(figures.misses(way, totals(counts)))


def require_the_recorded_compiler(compiler):
    wanted = RECORDED["armv7_compiler"].split()[-1]
    if run(compiler, "-dumpfullversion", check=False).stdout.strip() != wanted:
        pytest.skip(f"the figures were recorded with gcc {wanted}, which {compiler} is not")


def test_armv7_counts_are_the_recorded_ones(way, counts):
    require_the_recorded_compiler("arm-linux-gnueabihf-gcc")
    live = bench.details(counts)
    for scheme, operations in RECORDED["armv7_details"][way].items():
        for operation, recorded in operations.items():
            close = pytest.approx(recorded["instructions"], rel=DRIFT)
            found = live[scheme][operation]
            wanted = recorded | {"instructions": close, "split": found["split"]}
            assert found == wanted, f"{scheme} {operation}: {RECORD_AGAIN}"


def test_a_prepared_key_saves_the_hashing_of_its_public_key(way, counts):
    block = RECORDED["sha3_256_block_instructions"]["libscabbard"]
    live = bench.details(counts)
    for name, model in SCHEMES.items():
        matrix = math.ceil(model.rank**2 * model.n * model.q_bits / 8 / 168)
        saved_blocks = {"encaps": matrix + model.pk_bytes // 136 + 1, "decaps": matrix}
        for operation, saved in saved_blocks.items():
            plain, prepared = (live[name][each + operation]["split"] for each in ("", "prepared_"))
            wanted = 0 if way == "full" else pytest.approx(saved * block, rel=0.05)
            assert plain["hashing"] - prepared["hashing"] == wanted, (name, operation)


def test_no_branch_or_address_on_armv7_depends_on_a_secret(counts):
    traces = collections.defaultdict(set)
    for count in counts:
        traces[count.scheme, count.operation.replace("rejection", "decaps")].add(count.trace)
    assert {key for key, seen in traces.items() if len(seen) > 1} == {
        (scheme, "control") for scheme in totals(counts)
    }


@pytest.mark.parametrize(
    ("kind", "n", "q_bits", "bound"),
    [
        (Kind.CYCLIC, 509, 11, 1),
        (Kind.CYCLIC, 1, 15, 7),
        (Kind.NEGACYCLIC, 100, 15, 7),
        (Kind.NEGACYCLIC, 1024, 11, 1),
        (Kind.TRINOMIAL, 390, 12, 5),
        (Kind.PLAIN, 333, 13, 4),
    ],
)
def test_no_branch_or_address_of_a_product_depends_on_an_operand(each_core, kind, n, q_bits, bound):
    numbers = public_ring(kind, n, q_bits).kind, n, q_bits, bound
    calls = blocks.emulated_calls(armv7(), each_core, *numbers, rounds=ROUNDS, trace=True)
    different = {call: len(set(rounds)) for call, rounds in calls.items()}
    assert different == {"cpu": 1, "blocks": 1, "control": ROUNDS}


def test_the_counts_of_products_are_the_recorded_ones():
    require_the_recorded_compiler("arm-linux-gnueabihf-gcc")
    advice = "if that is meant, run `python -m bench.blocks --record`"

    def instructions(found):
        return [found["neon_instructions"], *(found[c]["instructions"] for c in blocks.BOARD_WAYS)]

    for name, recorded in json.loads(blocks.RECORDED.read_text()).items():
        live = instructions(blocks.without_trips(armv7(), name))
        assert live == pytest.approx(instructions(recorded), rel=DRIFT), f"{name}: {advice}"


def test_the_shares_are_where_the_work_is(way, counts):
    for count in counts:
        if count.operation in figures.OPERATIONS:
            ntru = ntru_model.SCHEMES.get(count.scheme)
            inverts = bool(ntru) and count.operation == "keygen"
            sorts = bool(ntru) and not ntru.is_hrss and count.operation != "decaps"
            has_full_products = bool(ntru) and count.operation != "encaps"
            assert (count.shares["hashing"] > 0) == (way != "full" and not inverts)
            assert (count.shares["multiplying"] > 0) == (way == "cpu" or has_full_products)
            assert (count.shares["inverting"] > 0, count.shares["sorting"] > 0) == (inverts, sorts)
            assert (count.shares["transfer"] > 0) == (count.fabric_cycles > 0) == (way != "cpu")


def test_avx2_meets_its_targets_and_its_record():
    if host_kernels() != "avx2":
        pytest.skip("this CPU has no AVX2")
    require("valgrind")
    with work_folder("count-host") as folder:
        kernels, counts = host_operations(folder)
    assert kernels == "avx2"
    assert min(totals(counts)["lightsable"].values()) > 16 * 24 * 100  # Keccak's rounds alone
    assert not list(figures.misses("avx2", totals(counts)))
    require_the_recorded_compiler("cc")
    for scheme, recorded in RECORDED["avx2_instructions"].items():
        assert totals(counts)[scheme] == pytest.approx(recorded, rel=DRIFT), RECORD_AGAIN


def test_the_counter_is_exact(tmp_path):
    (tmp_path / "loop.s").write_text("""
        .global _start
        _start: mov r7, #64; svc #0
        mov r1, #1000
        1: subs r1, r1, #1; bne 1b
        svc #0
        mov r0, #0; mov r7, #1; svc #0
    """)
    compiler = require("arm-linux-gnueabihf-gcc")
    run(compiler, "-nostdlib", "-static", "loop.s", "-o", "loop", cwd=tmp_path)
    _, [(blocks, _)] = armv7().stretches(tmp_path / "loop")
    assert sum(count for _, count in blocks) == 1 + 2 * 1000 + 1


def test_a_count_past_its_limit_is_a_miss():
    counts = {"sable": {"keygen": 191_000, "encaps": 256_251, "decaps": 1}}
    assert list(figures.misses("cpu", counts)) == ["cpu sable encaps: 256,251 is past 256,250"]


def test_ntru_has_limits_on_the_cpu_alone():
    counts = {"ntruhrss701": {"keygen": 1_900_000, "encaps": 85_001, "decaps": 1}}
    assert list(figures.misses("cpu", counts)) == ["cpu ntruhrss701 encaps: 85,001 is past 85,000"]
    assert not list(figures.misses("multiply", counts))
    assert list(figures.NTRU_LIMITS) == list(ntru_model.SCHEMES)


def test_the_manual_shows_the_recorded_figures():
    assert bench.PAGE.read_text() == bench.page_for(RECORDED), "run `make bench RECORD=1`"
    assert not bench.missed_targets(RECORDED)

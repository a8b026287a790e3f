"""<scabbard/multiply.h>: products in any ring, on the CPU and in blocks."""

import ctypes as c
import os

import numpy as np
import pytest

from bench.blocks import matvec_commands
from bench.library import ffi, load
from spec import job_format as fmt
from spec.engines import FURTHER_SERVICES, PACES
from spec.rings import MAX_DEGREE, Kind
from tests.support import jobs
from tests.support.channels import Channels
from tests.support.library import Accelerator, Buffer, Kem, LibraryError, PublicRing, Status, call
from tests.support.model_core import ModelCore
from tests.support.products import exists, multiply, multiply_small, public_ring, schoolbook
from tests.support.tools import built, require, run
from tests.support.variants import ARMV7, SANITIZED, TAINTED

each_kind = pytest.mark.parametrize("kind", Kind, ids=lambda kind: kind.name.lower())
NTRU_RINGS = [(509, 11), (677, 11), (821, 12), (701, 13)]


def small_operands(rng, n, bound=1):
    return rng.integers(1 << 16, size=n), rng.integers(-bound, bound + 1, size=n)


def core_with(engines):
    return ModelCore([service for service in fmt.SERVICES if service.engine.folder in engines])


def check_blocks(accelerator, kind, q_bits, a, b, *options):
    got = multiply_small(accelerator, kind, q_bits, a, b, *options)
    assert np.array_equal(got, schoolbook(kind, a, b) % (1 << q_bits)), (kind, len(a), q_bits)


# ---- On the CPU ----


@each_kind
def test_every_degree_and_modulus_matches_schoolbook(rng, kind, long):
    edges = {n + step for n in range(64, MAX_DEGREE, 64) for step in (-1, 0, 1, 2)}
    sample = {*range(1, 35), *edges, *range(41, MAX_DEGREE, 37), 509, 677, 701, 743, 821, 1024}
    lib, checked = load(), 0
    for n in range(1, MAX_DEGREE + 1) if long else sorted(sample):
        if not exists(kind, n):
            continue
        ones, alternating = np.ones(n, int), np.arange(n) % 2
        pairs = [rng.integers(1 << 16, size=(2, n)), (-ones, -ones), (-ones, -alternating)]
        cases = [(a, b, schoolbook(kind, a, b)) for a, b in pairs]
        result = np.empty(len(cases[0][2]), np.uint16)
        for q_bits in range(1, 17):
            top = 1 << q_bits - 1
            halves = top * ones, (top - 1) * ones, top * (top - 1) * cases[1][2]
            ring = public_ring(kind, n, q_bits).kind, n, q_bits
            for a, b, wanted in [*cases, halves]:
                arrays = result, a.astype(np.uint16), b.astype(np.uint16)
                arguments = [x for v in arrays for x in (ffi.from_buffer("uint16_t[]", v), len(v))]
                assert lib.scabbard_multiply(ring, *arguments) == Status.OK
                assert np.array_equal(result, wanted % (1 << q_bits)), (n, q_bits)
                checked += 1
    assert checked > 3000


def test_a_product_worked_by_hand():
    a, b = [1, 2, 3, 4], [0, 0, 1, -1]
    assert multiply(Kind.PLAIN, 4, a, b).tolist() == [0, 0, 1, 1, 1, 1, 12]
    assert multiply(Kind.CYCLIC, 4, a, b).tolist() == [1, 1, 13, 1]
    assert multiply(Kind.NEGACYCLIC, 4, a, b).tolist() == [15, 15, 5, 1]
    assert multiply(Kind.TRINOMIAL, 4, a, b).tolist() == [3, 15, 2, 2]


# ---- Refusals ----


@pytest.fixture(params=["multiply", "multiply_small"])
def either_call(request, accelerator):
    """Takes the ring, and each array with its count."""
    if request.param == "multiply":
        return lambda *arguments: call("multiply", *arguments)
    return lambda *arguments: call("multiply_small", accelerator, None, *arguments, 1)


@pytest.mark.parametrize(
    ("ring", "status"),
    [
        ((0, 8, 11), "RING_KIND"),
        ((5, 8, 11), "RING_KIND"),
        ((2, 0, 11), "RING_DEGREE"),
        ((2, 1025, 11), "RING_DEGREE"),
        ((1, 1 << 31, 11), "RING_DEGREE"),
        ((4, 7, 11), "RING_DEGREE"),
        ((2, 8, 0), "RING_MODULUS"),
        ((2, 8, 17), "RING_MODULUS"),
    ],
)
def test_a_ring_past_the_limits_is_refused(either_call, ring, status):
    result, zeros = Buffer(16), Buffer(bytes(16))
    assert either_call(PublicRing(*ring), result, 8, zeros, 8, zeros, 8) == Status[status]
    assert result.read() == bytes(16)
    assert call("product_count", PublicRing(*ring)) == 0


@pytest.mark.parametrize("wrong", range(3))
def test_each_array_is_checked(either_call, wrong):
    def attempt(array=lambda buffer: buffer, count=lambda count: count):
        result, zeros = Buffer(30), Buffer(bytes(16))
        arguments = [result, 15, zeros, 8, zeros, 8]
        arguments[2 * wrong] = array(arguments[2 * wrong])
        arguments[2 * wrong + 1] = count(arguments[2 * wrong + 1])
        return either_call(public_ring(Kind.PLAIN, 8, 11), *arguments), result.read()

    assert attempt() == (Status.OK, bytes(30))
    for change in -1, 1, 1 << 8 * c.sizeof(c.c_size_t) - 1:
        status, result = attempt(count=lambda count, change=change: count + change)
        assert status == Status.COEFFICIENT_COUNT
        assert not any(result[:28]) or (wrong == 0 and change > 1)
    assert attempt(array=lambda _: None)[0] == Status.NULL


def test_the_result_may_not_overlap_an_operand(either_call):
    ring, shared, zeros = public_ring(Kind.CYCLIC, 8, 11), Buffer(16), Buffer(bytes(16))
    assert either_call(ring, shared, 8, shared, 8, zeros, 8) == Status.OVERLAP
    assert either_call(ring, shared, 8, zeros, 8, shared, 8) == Status.OVERLAP


@pytest.mark.parametrize(
    ("engines", "q_bits", "bound", "engine", "status"),
    [
        ("sable espada florete", 16, 1, None, "ENGINE_BITS"),
        ("sable espada florete", 11, 8, None, "ENGINE_BOUND"),
        ("sable espada florete", 11, (1 << 32) - 1, None, "ENGINE_BOUND"),
        ("sable espada florete", 12, 1, "sable", "ENGINE_BITS"),
        ("sable espada florete", 11, 2, "sable", "ENGINE_BOUND"),
        ("sable espada florete", 11, 1, "wide", "ENGINE_ABSENT"),
        ("sable espada florete", 11, 1, "sabre", "ENGINE_NAME"),
        ("sable florete", 14, 1, None, "ENGINE_BITS"),
        ("sable florete", 13, 6, None, "ENGINE_BOUND"),
    ],
)
def test_the_status_says_what_the_core_lacks(engines, q_bits, bound, engine, status):
    with core_with(engines.split()).open() as accelerator:
        with pytest.raises(LibraryError, match=status):
            multiply_small(accelerator, Kind.CYCLIC, q_bits, [1] * 9, [1] * 9, bound, engine)
        assert accelerator.usage.jobs == 0


def test_blocks_need_an_accelerator():
    with pytest.raises(LibraryError, match="NULL"):
        multiply_small(None, Kind.CYCLIC, 11, [1], [1])


@pytest.mark.parametrize("value", [3, -3, 16, -128])
@pytest.mark.parametrize("place", [0, 69])
def test_a_coefficient_past_the_bound_is_refused(accelerator, value, place):
    b = np.zeros(70, int)
    b[place] = value
    with pytest.raises(LibraryError, match="SECRET_RANGE"):
        multiply_small(accelerator, Kind.CYCLIC, 11, b, b, 2)
    assert accelerator.usage.jobs == 0


def limit_jobs(core, words):
    limits = fmt.LIMITS.unpack(core.identity[1]) | {"max_words": words}
    core.identity[1] = fmt.LIMITS.pack(**limits)


def test_a_core_with_short_jobs_takes_a_slower_service_or_refuses(rng, core, accelerator):
    operands = small_operands(rng, 701)
    check_blocks(accelerator, Kind.CYCLIC, 13, *operands)
    for engine in "espada", "florete":
        longest = len(core.requests[-1]) + 1
        limit_jobs(core, longest)
        with core.open() as just_enough:
            check_blocks(just_enough, Kind.CYCLIC, 13, *operands)
            assert len(core.requests[-1]) + 1 == longest
        limit_jobs(core, longest - 2)
        with core.open() as shorter:
            if engine == "espada":
                check_blocks(shorter, Kind.CYCLIC, 13, *operands)
            else:
                with pytest.raises(LibraryError, match="JOB_LENGTH"):
                    multiply_small(shorter, Kind.CYCLIC, 13, *operands)


@pytest.mark.parametrize(
    ("released", "bit", "status"), [(False, 0, "LINK_DAMAGE"), (True, 15, "BAD_RESPONSE")]
)
def test_damage_to_a_block_is_an_error(rng, released, bit, status):
    def damage(words):
        words[-100] ^= 1 << bit
        return words

    core, operands = ModelCore(released=released), small_operands(rng, 509)
    with core.open() as accelerator:
        core.fail_job(0, damage)
        with pytest.raises(LibraryError, match=status):
            multiply_small(accelerator, Kind.CYCLIC, 11, *operands)
        check_blocks(accelerator, Kind.CYCLIC, 11, *operands)
        assert not any(any(c.string_at(*buffer)) for buffer in core.buffers), "not wiped"


# ---- Blocks ----


@pytest.mark.parametrize(
    ("kind", "n", "q_bits", "shapes"),
    [
        (Kind.NEGACYCLIC, 256, 11, [(1, 1)]),
        (Kind.TRINOMIAL, 768, 12, [(1, 1)]),
        (Kind.NEGACYCLIC, 1024, 11, [(4, 4)]),
        (Kind.NEGACYCLIC, 256, 14, [(4, 4)]),
        (Kind.CYCLIC, 509, 11, [(4, 4)]),
        (Kind.CYCLIC, 677, 11, [(5, 4), (3, 4)]),
        (Kind.PLAIN, 128, 11, [(1, 1)]),
    ],
)
def test_the_blocks_of_some_rings(rng, core, accelerator, kind, n, q_bits, shapes):
    check_blocks(accelerator, kind, q_bits, *small_operands(rng, n))
    commands = matvec_commands(jobs.to_bytes(core.requests[-1]))
    assert [(command["rows"], command["columns"]) for command in commands] == shapes


@pytest.fixture(scope="module")
def rtl(each_core):
    with Accelerator.simulated(each_core.backend) as accelerator:
        yield accelerator


@each_kind
def test_each_service_of_the_rtl_at_its_limits(rng, rtl, kind, long):
    for service in rtl.all_services:
        q_bits, bound = service.exact_bits, service.secret_bound
        options = bound, service.engine.decode()
        size = {64: 200, 256: 300, 768: 760}[service.degree]
        for n in (2, size, 512, 768, MAX_DEGREE) if long else (size,):
            check_blocks(rtl, kind, q_bits, *small_operands(rng, n, bound), *options)
        check_blocks(rtl, kind, q_bits, np.full(128, -1), np.full(128, -bound), *options)


@pytest.mark.parametrize(("n", "q_bits"), NTRU_RINGS)
def test_no_named_engine_takes_fewer_cycles_than_the_chosen_one(rng, rtl, n, q_bits):
    def cycles(engine):
        check_blocks(rtl, Kind.CYCLIC, q_bits, *small_operands(rng, n), 1, engine)
        return rtl.usage.last_cycles

    able = {service.engine.decode() for service in rtl.all_services if service.exact_bits >= q_bits}
    assert cycles(None) == min(map(cycles, able))


def test_the_paces_are_near_the_simulated_cycles(rng, rtl):
    listed = {(service.engine.decode(), service.degree) for service in rtl.all_services}
    is_fast = ("wide", 256) in listed
    for service in FURTHER_SERVICES if is_fast else fmt.SERVICES:
        if (service.engine.folder, service.ring.degree) not in listed:
            continue
        pace = PACES[service.engine, service.ring]
        for rows, columns in (1, 1), (service.max_rows, service.max_columns):
            product = jobs.Product.random(rng, service, rows, columns)
            rtl.run(jobs.to_bytes(product.words), fmt.WORD_BYTES * product.result_words)
            estimate = pace.command + rows * pace.row + columns * (pace.column + rows * pace.entry)
            assert estimate == pytest.approx(rtl.usage.last_cycles, rel=0.06), service.name


# ---- A scheme whose products are cut ----


@pytest.mark.parametrize(
    ("name", "engines"),
    [
        ("ntruhps2048509", ["sable", "florete", "espada"]),
        ("ntruhps4096821", ["florete", "espada"]),
        ("ntruhrss701", ["espada", "florete"]),
    ],
)
def test_a_scheme_names_its_engines_fastest_first(name, engines):
    scheme = Kem(name).scheme
    named = [call("scheme_engine_at", c.byref(scheme), i) for i in range(len(engines) + 1)]
    assert named == [*map(str.encode, engines), None]
    for i, engine in enumerate(engines):
        with core_with(engines[i:]).open() as accelerator:
            assert Kem(name, accelerator).engine == engine


def test_a_scheme_is_refused_by_an_engine_with_too_few_bits(accelerator):
    with pytest.raises(LibraryError, match="ENGINE_UNSUITED"):
        Kem("ntruhrss701", accelerator, "sable")
    with (
        core_with(["sable"]).open() as only_sable,
        pytest.raises(LibraryError, match="ENGINE_ABSENT"),
    ):
        Kem("ntruhrss701", only_sable)


def test_a_batch_of_several_jobs_in_flight_gives_the_cpus_bytes(rng, core):
    count, cpu, channels = 8, Kem("ntruhrss701"), Channels(core.transport)
    coins = rng.bytes(count * cpu.scheme.keygen_coins_bytes)
    with channels.open() as accelerator:
        kem = Kem("ntruhrss701", accelerator)
        pk, sk = kem.keygen(coins, count)
        assert (pk, sk) == cpu.keygen(coins, count)
        ct, ss = kem.encaps(pk, count=count)
        assert kem.decaps(sk, ct, count) == cpu.decaps(sk, ct, count) == ss
    assert max(channels.in_flight) == 2


# ---- programs/multiply.c ----


@pytest.mark.parametrize("variant", [SANITIZED, ARMV7["O3"]], ids=str)
def test_blocks_match_the_cpu_at_odd_addresses(variant, long):
    step = 31 if long else 255
    assert int(run(*variant.command("check_multiply"), "sweep", step).stdout) > 12 * 1024 // step


def test_blocks_match_the_cpu_at_every_degree(long):
    step = 1 if long else 5
    assert int(run(built("bin/check_multiply"), "sweep", step).stdout) > 12 * 1024 // step


def sampled(variants):
    """The whole list is for --long."""
    return [
        pytest.param(v, id=v.name, marks=() if v.name.endswith("O3") else pytest.mark.long)
        for v in variants
    ]


def with_kernels(kernels, *command, **options):
    return run(*command, env={**os.environ, "KERNELS": kernels}, **options)


def under_valgrind(variant, kernels, *arguments):
    command = require("valgrind"), "-q", "--error-exitcode=9", *variant.command("check_multiply")
    return with_kernels(kernels, *command, "taint", *arguments, check=False)


@pytest.mark.parametrize("kernels", ["best", "portable"])
@pytest.mark.parametrize("variant", sampled(TAINTED))
def test_no_branch_or_address_depends_on_a_coefficient(variant, kernels):
    done = under_valgrind(variant, kernels)
    assert (done.returncode, done.stderr) == (0, "")


def test_valgrind_sees_a_branch_on_a_product():
    done = under_valgrind(TAINTED[3], "best", "leak")
    assert done.returncode == 9
    assert "Conditional jump" in done.stderr


STACK_KIB = {"cpu": 72, "blocks": 26, "control": 1}


@pytest.mark.parametrize("kernels", ["best", "portable"])
@pytest.mark.parametrize("variant", sampled([*TAINTED, *ARMV7.values()]))
def test_no_coefficient_stays_on_the_stack(variant, kernels):
    printed = with_kernels(kernels, *variant.command("check_multiply"), "stack").stdout
    lines = [line.split() for line in printed.splitlines()]
    assert {name for name, _, _ in lines} == set(STACK_KIB)
    for name, peak, leftover in lines:
        assert (int(leftover) > 0) == (name == "control"), name
        assert 0 < int(peak) <= 1024 * STACK_KIB[name], name

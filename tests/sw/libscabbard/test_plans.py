"""Splits, plans, the search, and the multiplier that walks the plans."""

import itertools
import platform
import random
import sys

import numpy as np
import pytest

from bench import search
from spec import plan_table
from spec.formulas import MODULUS
from spec.ntt import NttPlan
from spec.plans import SPLIT_FORMS, TILES, Plan, Product, valid_plans
from spec.rings import MAX_DEGREE, Kind, Ring
from spec.splits import SPLITS
from tests.support.tools import ROOT, built, run
from tests.support.variants import ARMV7, SANITIZED, host_kernels

each_split = pytest.mark.parametrize("split", SPLITS.values(), ids=lambda split: split.name)
each_target = pytest.mark.parametrize("target", TILES)
counting = pytest.mark.xdist_group("search")


def numbers(count, seed):
    return random.Random(seed).choices(range(MODULUS), k=count)


def scaled(split, values):
    return [(int(value) << split.bits_lost) % MODULUS for value in values]


def pointwise(a, b):
    return [x * y for x, y in zip(a, b, strict=True)]


@each_split
def test_a_split_multiplies_polynomials(split):
    a, b = numbers(split.parts, 1), numbers(split.parts, 2)
    product = split.interpolate(pointwise(split.evaluate(a), split.evaluate(b)))
    assert product == scaled(split, np.convolve(a, b))


@each_split
def test_transposed_it_multiplies_a_toeplitz_matrix(split):
    blocks, vector = numbers(2 * split.parts - 1, 3), numbers(split.parts, 4)
    product = split.join(pointwise(split.combine(blocks), split.evaluate(vector)))
    assert product == scaled(split, np.convolve(blocks, vector, "valid"))


def test_the_splits_lose_the_bits_that_the_papers_say():
    assert [split.bits_lost for split in SPLITS.values()] == [0, 1, 3, 3]


@pytest.mark.parametrize(
    ("kind", "degree", "bits", "text", "rule"),
    [
        (Kind.NEGACYCLIC, 256, 14, "Toeplitz 4.2.32", "13 exact bits cover the 14"),
        (Kind.CYCLIC, 701, 13, "Toom-Cook 5.3.2.24", "12 exact bits cover the 13"),
        (Kind.CYCLIC, 96, 16, "Toeplitz 3.2.16", "15 exact bits"),
        (Kind.CYCLIC, 257, 1, "Toeplitz 4.2.32", "256 coefficients hold the ring's 257"),
        (Kind.PLAIN, 64, 1, "Toeplitz 2.32", "Toom-Cook form"),
        (Kind.CYCLIC, 64, 1, "Toeplitz 4.16", "last split"),
        (Kind.CYCLIC, 64, 1, "Toeplitz 6.2.16", "2 to 5 parts"),
        (Kind.CYCLIC, 64, 1, "Toeplitz 2.2.2.2.2.2.2.8", "at most 6 layers"),
        (Kind.CYCLIC, 64, 1, "Toeplitz 2.33", "has its tile"),
        (Kind.CYCLIC, 64, 1, "NTT 2.32", "Toeplitz or Toom-Cook"),
        (Kind.CYCLIC, 64, 17, "Toeplitz 2.32", "1 to 16 bits"),
        (Kind.CYCLIC, 1025, 1, "Toeplitz 5.4.2.32", "1 to 1024"),
        (Kind.TRINOMIAL, 63, 1, "Toeplitz 2.32", "even"),
    ],
)
def test_a_plan_that_cannot_work_cannot_be_made(kind, degree, bits, text, rule):
    with pytest.raises(ValueError, match=rule):
        Plan.parse(Product(Ring(degree, kind), bits), text)


def test_a_bound_of_zero_is_not_taken_for_none():
    with pytest.raises(ValueError, match="at least 1"):
        Product(Ring(64, Kind.CYCLIC), 11, secret_bound=0)


@each_target
def test_the_table_has_each_use_within_its_memory(target):
    winners = plan_table.load()[target]
    assert list(winners.named) == list(plan_table.USES)
    for name, use in plan_table.USES.items():
        plan = winners.named[name][0].plan
        assert plan.product == use.product
        assert plan.memory_bytes <= use.max_bytes
    assert winners.general[-1].plan.product == Product(Ring(MAX_DEGREE, Kind.PLAIN), 16)
    for each in itertools.chain(winners.general, *winners.named.values()):
        assert isinstance(each.plan, NttPlan) or each.plan.tile in TILES[target]
        assert max(each.plan.counts) < 1 << 16


def skip_unless_it_runs(target):
    if target == "avx2" and (platform.machine(), host_kernels()) != ("x86_64", "avx2"):
        pytest.skip("this CPU has no AVX2")


@pytest.mark.parametrize(
    "target",
    [
        pytest.param(target, marks=pytest.mark.xdist_group("m4") if target == "m4" else counting)
        for target in TILES
    ],
)
def test_the_search_finds_no_plan_much_better_than_the_tables(target):
    """It also holds each plan that it counts to schoolbook multiplication."""
    skip_unless_it_runs(target)
    recorded = plan_table.load()[target].named
    plans = [plan for use in plan_table.USES.values() for plan in search.candidates(use, target)]
    counts = {each.plan: each.instructions for each in search.count(target, plans)}
    for name, (best, *_) in recorded.items():
        least = min(count for plan, count in counts.items() if plan.product == best.plan.product)
        assert counts[best.plan] <= 1.05 * least, name


def test_every_split_form_and_tile_is_a_candidate():
    plans = list(valid_plans(Product(Ring(677, Kind.CYCLIC), 11), "neon"))
    found = {(plan.form, parts, plan.tile) for plan in plans for parts in plan.splits}
    assert found == set(itertools.product(SPLIT_FORMS, SPLITS, TILES["neon"]))


def run_search(*words):
    return run(sys.executable, "-m", "bench.search", *words, cwd=ROOT, check=False)


@counting
def test_the_search_lists_a_rings_plans_fastest_first():
    rows = [line.split("|") for line in run_search("--ring", "trinomial,90,15").stdout.splitlines()]
    counts = [int(row[6]) for row in rows[2:]]
    assert len(counts) == len(list(valid_plans(Product(Ring(90, Kind.TRINOMIAL), 15), "neon"))) > 2
    assert counts == sorted(counts)


@pytest.mark.parametrize(
    ("ring", "cause"),
    [("cyclic,1025,11", "1 to 1024"), ("round,8,8", "Kinds:"), ("plain,8,8,0,1", "1 to 32 rows")],
)
def test_the_search_refuses_what_is_no_ring(ring, cause):
    done = run_search("--ring", ring)
    assert done.returncode == 2
    assert cause in done.stderr


def test_every_degree_and_modulus_matches_schoolbook():
    assert int(run(built("bin/check_plans"), 1).stdout) > 4 * 4 * MAX_DEGREE


@pytest.mark.parametrize(
    "variant",
    [
        SANITIZED,
        ARMV7["O3"],
        ARMV7["O2"],  # its portable multiplier has one lane
        *(pytest.param(ARMV7[level], marks=pytest.mark.long) for level in ("O0", "Os")),
    ],
    ids=str,
)
def test_other_builds_match_schoolbook(variant, long):
    step = 1 if long and variant in (SANITIZED, ARMV7["O3"]) else 197
    assert int(run(*variant.command("check_plans"), step).stdout) > 1000

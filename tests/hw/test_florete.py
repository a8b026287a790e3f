"""What is particular to the Florete engine. test_engines.py has what all engines must do."""

import itertools
import math

import numpy as np
import pytest

from spec.engines import PACES
from spec.job_format import Engine, Status
from tests.support import jobs
from tests.support.jobs import Product
from tests.support.rtl import Core, build_variant

N256, N768 = jobs.services_of([Engine.FLORETE])
PRODUCT_CYCLES = 13 * 69
MOST_SHELL_CYCLES = 16

each_ring = pytest.mark.parametrize("service", [N256, N768], ids=["n256", "n768"])
shares_variant = pytest.mark.xdist_group("florete-core-alone")


@pytest.fixture
def rng():
    return np.random.default_rng(3)


@pytest.fixture(scope="module")
def core_alone():
    return build_variant(["florete"], FloreteToom3="1'b0")


def shapes(service):
    """Every (rows, columns, transposed)."""
    rows, columns = range(1, service.max_rows + 1), range(1, service.max_columns + 1)
    return itertools.product(rows, columns, [False, True])


def documented_cycles(service, rows, columns, taps=5):
    """The table in docs/engine-florete.md: secret, start, passes and the last results."""
    product = math.ceil(64 / taps) * (64 + taps)
    if service == N768:
        return 320 + 11 + 5 * taps + 5 * product * rows + 337
    return 64 * columns + 3 + taps + product * rows * columns + 57


def test_passes_never_wait_in_either_order(rng):
    core = Core()
    beyond_the_table = {
        core.run(Product.random(rng, service, rows, columns, transposed).request).cycles
        - documented_cycles(service, rows, columns)
        for service in (N256, N768)
        for rows, columns, transposed in shapes(service)
    }
    (shell_cycles,) = beyond_the_table
    assert 0 < shell_cycles <= MOST_SHELL_CYCLES


@each_ring
@pytest.mark.parametrize("stalls", [(98, 0), (0, 99), (97, 98)], ids=["taps", "results", "both"])
def test_passes_wait_for_a_stream_that_is_slower_than_they_are(service, stalls, rng):
    product = Product.random(rng, service, service.max_rows, 1)
    assert Core().run(product.request, stalls=stalls).results == product.results


@each_ring
def test_single_terms_wrap_round_the_ring(service, long):
    """A product of two terms shows where a fault lies: at the seam of a stride, pass or half."""
    n, core = service.ring.degree, Core()
    stride = n // 64
    seams = [0, stride - 1, 5 * stride, n // 2 - 1, n // 2, 60 * stride, n - 1]
    for i, j in itertools.product(seams, seams if long else [1, n // 2, n - 1]):
        matrix, secret = np.zeros((1, 1, n), dtype=int), np.zeros((1, n), dtype=int)
        matrix[0, 0, i], secret[0, j] = 0x0ABD, -service.secret_bound
        product = Product(service, matrix, secret)
        assert core.run(product.request).results == product.results, (i, j)


@shares_variant
def test_core_alone_refuses_the_large_ring(core_alone, rng):
    core = Core(variant=core_alone)
    assert core.services == (N256,)
    assert core.run(Product.random(rng, N768).request).status == Status.NO_ENGINE


@shares_variant
def test_core_alone_matches_schoolbook_at_every_size(core_alone, rng):
    core = Core(variant=core_alone)
    for seed, shape in enumerate(shapes(N256)):
        product = Product.random(rng, N256, *shape)
        assert core.run(product.request, stalls=(40, 40), seed=seed).results == product.results


@shares_variant
@pytest.mark.parametrize("signs", [(1, 1), (-1, -1), (1, -1)])
def test_core_alone_is_wide_enough_for_extreme_secrets(core_alone, signs, rng):
    product = Product.random(rng, N256)
    product.secret[:] = np.resize(signs, product.secret.shape) * N256.secret_bound
    assert Core(variant=core_alone).run(product.request).results == product.results


@shares_variant
def test_core_alone_keeps_nothing_of_a_job(core_alone, rng):
    cores = Core(variant=core_alone), Core(variant=core_alone)
    for core in cores:
        core.exchange(Product.random(rng, N256, 3, 1).request, max_cycles=2 * PRODUCT_CYCLES)
    assert cores[0].differences(cores[1]) != []
    for core in cores:
        core.reset()
    assert cores[0].differences(cores[1]) == []


def with_taps(taps, *marks):
    return pytest.param(taps, marks=[pytest.mark.xdist_group(f"florete-{taps}"), *marks])


# The most, the fewest, and the count whose last pass has the most empty taps.
@pytest.fixture(
    scope="module", params=[with_taps(32), *(with_taps(n, pytest.mark.long) for n in (2, 31))]
)
def taps(request):
    return request.param


@pytest.fixture(scope="module")
def resized(taps):
    return build_variant(["florete"], FloreteTaps=taps, HasOffload=0)


@each_ring
@pytest.mark.parametrize("stalls", [(0, 0), (80, 0), (0, 90)], ids=["free", "taps", "results"])
def test_other_taps_match_schoolbook(resized, service, stalls, rng, long):
    core, corners = Core(variant=resized), [(1, 1, False), (2, 1, False), [*shapes(service)][-1]]
    for seed, shape in enumerate(shapes(service) if long else corners):
        product = Product.random(rng, service, *shape)
        assert core.run(product.request, stalls=stalls, seed=seed).results == product.results


def test_other_taps_take_their_documented_cycles_and_stay_behind_sable(resized, taps, rng):
    """The library prefers the sable engine to this one without knowing its taps."""
    core = Core(variant=resized)
    for rows, columns in (1, 1), (N256.max_rows, N256.max_columns):
        cycles = core.run(Product.random(rng, N256, rows, columns).request).cycles
        assert 0 < cycles - documented_cycles(N256, rows, columns, taps) <= MOST_SHELL_CYCLES
        sable = PACES[Engine.SABLE, N256.ring]
        per_column = sable.column + rows * sable.entry
        assert cycles > sable.command + rows * sable.row + columns * per_column


@each_ring
def test_other_taps_keep_nothing_of_a_job(resized, service, rng):
    cores = Core(variant=resized), Core(variant=resized)
    for core in cores:
        core.exchange(Product.random(rng, service, 2, 1).request, max_cycles=600)
    assert cores[0].differences(cores[1]) != []
    for core in cores:
        core.reset()
    assert cores[0].differences(cores[1]) == []

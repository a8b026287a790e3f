"""What is particular to the Espada engine. test_engines.py has the tests that all engines share."""

import itertools

import numpy as np
import pytest

from spec.job_format import Engine, Status
from tests.support import jobs
from tests.support.jobs import Product
from tests.support.rtl import Core, build_variant

(ESPADA,) = jobs.services_of([Engine.ESPADA])
SHAPES = [(1, 1), (1, 12), (13, 1), (5, 7), (12, 12), (13, 12)]


def scheduled_cycles(rows, columns, dsps, multipliers):
    """The stages of docs/engine-espada.md, which leave out the shell's fixed share."""
    rounds, last_multiplier = divmod(rows * columns - 1, multipliers)
    secret, first_entry, pipeline, last_row = 4 * columns, 16, 9, 16
    stagger = last_multiplier * (16 + dsps)
    products = (rounds + 1) * (2048 // dsps + dsps)
    return secret + first_entry + stagger + products + pipeline + last_row


def run_exactly(core, product, **options):
    response = core.run(product.request, **options)
    assert (response.status, response.results) == (Status.OK, product.results)
    return response


def sized(dsps, multipliers, *marks):
    name = f"espada-{dsps}x{multipliers}"
    return pytest.param((dsps, multipliers), id=name, marks=[pytest.mark.xdist_group(name), *marks])


@pytest.fixture(
    scope="module",
    params=[
        *(sized(dsps, 12) for dsps in (4, 2, 1)),
        sized(4, 4),
        *(sized(dsps, multipliers, pytest.mark.long) for dsps, multipliers in ((2, 7), (1, 4))),
    ],
)
def size(request):
    return request.param


@pytest.fixture(scope="module")
def core(size):
    if size == (4, 12):
        return Core()
    dsps, multipliers = size
    parameters = {"EspadaDsps": dsps, "EspadaMultipliers": multipliers, "HasOffload": 0}
    return Core(variant=build_variant(["espada"], **parameters))


def test_no_shape_or_order_stalls_the_schedule(core, size, long):
    rng = np.random.default_rng(1)
    every_shape = itertools.product(range(1, ESPADA.max_rows + 1), range(1, ESPADA.max_columns + 1))
    shell_cycles = set()
    for shape, transposed in itertools.product(every_shape if long else SHAPES, [False, True]):
        response = run_exactly(core, Product.random(rng, ESPADA, *shape, transposed))
        shell_cycles.add(response.cycles - scheduled_cycles(*shape, *size))
    assert len(shell_cycles) == 1
    assert 0 < shell_cycles.pop() < 16


@pytest.mark.parametrize("stall_percent", [40, 65, 80, 90, 95])
def test_late_launches_find_free_slots(core, stall_percent):
    """Entries that come at about the rate they are used scatter the launches over the slots."""
    rng = np.random.default_rng(stall_percent)
    for transposed in False, True:
        product = Product.random(rng, ESPADA, 13, 12, transposed)
        run_exactly(core, product, stalls=(stall_percent, 50), seed=stall_percent)


def test_the_low_product_never_reaches_the_high(core):
    """Each pair of secrets that can share a DSP, times the largest coefficients of both signs."""
    bound, middle = ESPADA.secret_bound, 1 << (ESPADA.exact_bits - 1)
    matrix = np.broadcast_to(np.array([middle, middle - 1])[:, None, None], (2, 1, 64))
    for pair in itertools.product(range(-bound, bound + 1), repeat=2):
        run_exactly(core, Product(ESPADA, matrix, np.repeat(pair, 32)[None]))

"""scabbard.multiply."""

import re

import numpy as np
import pytest

from spec.rings import Kind
from tests.support.products import schoolbook
from tests.support.tools import ROOT


@pytest.mark.parametrize("backend", ["cpu", "sim", "sim-fast", "hls"])
@pytest.mark.parametrize("kind", Kind, ids=lambda kind: kind.name.lower())
def test_either_operand_may_be_the_small_one(scabbard, kind, backend):
    rng = np.random.default_rng(16)
    a, b = rng.integers(-9999, 9999, 134), rng.integers(-2, 3, 134)
    for operands in (a, b), (b.tolist(), a.tolist()), (a, b % 4096):
        got = scabbard.multiply(*operands, 12, kind.name.lower(), backend)
        assert got.dtype == np.uint16
        assert np.array_equal(got, schoolbook(kind, a, b) % 4096)


def test_the_defaults_are_cyclic_and_13_bits(scabbard):
    assert scabbard.multiply([0, -1], [0, 5]).tolist() == [8187, 0]


@pytest.mark.parametrize(
    "a",
    [
        (3, -1, 2),
        [3 + 2**70, -1 - 2**64, 2],
        [3 + 2**63, -1, 2],
        [np.uint64(3), np.int8(-1), 2],
        np.array([3, -1, 2], np.int8),
        np.array([3, -1, 2], ">i4"),
        np.array([3, 65535, 2], np.uint16),
        np.array([2, 0, -1, 0, 3])[::-2],
        np.array([3, -1, 2], object),
    ],
    ids=repr,
)
@pytest.mark.parametrize("backend", ["cpu", "sim"])
def test_integers_in_any_form_are_taken_and_left_alone(scabbard, a, backend):
    before = list(a)
    assert scabbard.multiply(a, [0, 100, 0], 15, backend=backend).tolist() == [200, 300, 32668]
    assert list(a) == before


def test_the_limits_are_reached(scabbard):
    a = np.arange(1024) * 77
    assert np.array_equal(
        scabbard.multiply(a, a, 16, "plain"), schoolbook(Kind.PLAIN, a, a) % 65536
    )
    for backend in "cpu", "sim":
        assert scabbard.multiply([1], [1], 1, backend=backend).tolist() == [1]
        assert scabbard.multiply([0], [99], backend=backend).tolist() == [0]


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"a": [1.0, 2]}, TypeError, r"a\[0\] must be an integer, not float"),
        ({"b": np.ones(2)}, TypeError, r"b\[0\] must be an integer, not float64"),
        ({"a": [1, None]}, TypeError, r"a\[1\] must be an integer, not NoneType"),
        ({"a": [True, False]}, TypeError, "not bool"),
        ({"a": np.ones(2, bool)}, TypeError, "not bool"),
        ({"a": [[1, 2], [3]]}, TypeError, r"a\[0\] must be an integer, not list"),
        ({"a": np.ones((2, 1), int)}, ValueError, r"a has shape \(2, 1\)"),
        ({"a": "12"}, TypeError, "a must be a list or array of integers, not str"),
        ({"a": b"12"}, TypeError, "not bytes"),
        ({"a": 12}, TypeError, "not int"),
        ({"a": {1, 2}}, TypeError, "not set"),
        ({"a": {0: 1, 1: 2}}, TypeError, "not dict"),
        ({"a": np.ma.array([1, 2], mask=[0, 1])}, ValueError, "a has masked"),
        ({"a": [], "b": []}, ValueError, "a must have from 1 to 1024 coefficients, not 0"),
        ({"b": range(10**12)}, ValueError, "b must have from 1 to 1024 coefficients"),
        ({"b": [1, 2, 3]}, ValueError, "a has 2 coefficients, but b has 3"),
        ({"a": [1], "b": [1], "ring": "trinomial"}, ValueError, "an even number"),
        ({"q_bits": 0}, ValueError, "q_bits must be from 1 to 16, not 0"),
        ({"q_bits": 17}, ValueError, "not 17"),
        ({"q_bits": 13.0}, TypeError, "q_bits must be an integer"),
        ({"ring": "circular"}, ValueError, "ring must be one of plain, cyclic, negacyclic"),
        ({"backend": "gpu"}, ValueError, "backend must be cpu, sim"),
        ({"backend": 0}, TypeError, "backend must be a name or a path"),
        ({"backend": "sim", "q_bits": 16}, ValueError, "exact to at most 15 bits"),
        ({"backend": "sim", "a": [8, 0], "b": [0, -8]}, ValueError, "neither .* from -7 to 7"),
    ],
)
def test_a_wrong_argument_is_named(scabbard, change, error, message):
    with pytest.raises(error, match=message):
        scabbard.multiply(**{"a": [1, 2], "b": [3, 4]} | change)


def test_an_open_accelerator_is_used_and_stays_open(scabbard):
    with scabbard.open_accelerator("sim") as accelerator:
        for jobs in 1, 2:
            assert scabbard.multiply([1, 2], [30, 40], backend=accelerator).tolist() == [110, 100]
            assert accelerator.usage.jobs == jobs
    with pytest.raises(ValueError, match="closed"):
        scabbard.multiply([1, 2], [30, 40], backend=accelerator)


def test_a_missing_device_is_no_reason_to_take_the_cpu(scabbard, tmp_path):
    with pytest.raises(scabbard.UnavailableError, match="cannot use"):
        scabbard.multiply([1], [1], backend=tmp_path / "absent")


def test_the_example_in_the_manual(scabbard):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/products.md").read_text(), re.S)
    exec(example)

"""The product of two polynomials, in any ring."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _arguments
from ._accelerator import Accelerator
from ._backends import Name, backend_name, open_accelerator
from ._library import check, ffi, lib, wipe

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from ._overlay import ScabbardOverlay

_KINDS = {
    "plain": lib.SCABBARD_RING_PLAIN,
    "cyclic": lib.SCABBARD_RING_CYCLIC,
    "negacyclic": lib.SCABBARD_RING_NEGACYCLIC,
    "trinomial": lib.SCABBARD_RING_TRINOMIAL,
}


def _polynomial(name: str, value: Any) -> Any:
    """A new array, modulo 2**16, which every modulus divides."""
    is_array = hasattr(value, "__array__") and not np.isscalar(value)
    if isinstance(value, (str, bytes, bytearray)) or not (is_array or isinstance(value, Sequence)):
        raise TypeError(f"{name} must be a list or array of integers, not {type(value).__name__}")
    value = np.asanyarray(value) if is_array else value
    if is_array and value.ndim != 1:
        raise ValueError(f"{name} has shape {value.shape}, but must be one row of coefficients")
    if not 1 <= len(value) <= lib.SCABBARD_MAX_DEGREE:
        raise ValueError(
            f"{name} must have from 1 to {lib.SCABBARD_MAX_DEGREE} coefficients, not {len(value)}"
        )
    if np.ma.is_masked(value):
        raise ValueError(f"{name} has masked coefficients")
    if is_array and value.dtype.kind in "iu":
        return np.asarray(value).astype(np.uint16)
    # One by one, since NumPy would turn some mixtures of large integers into floats.
    return np.array(
        [_arguments.any_integer(f"{name}[{i}]", each) & 0xFFFF for i, each in enumerate(value)],
        np.uint16,
    )


def _centre(values: Any, q_bits: int) -> Any:
    """In place: each becomes the congruent integer that is nearest to 0."""
    unused = 16 - q_bits
    values <<= unused
    centred = values.view(np.int16)
    centred >>= unused
    return centred


def _size(centred: Any) -> int:
    return max(int(centred.max()), -int(centred.min()))


def _for_c(array: Any) -> tuple[Any, int]:
    return ffi.from_buffer(f"{array.dtype.name}_t[]", array), array.size


def _check_core(accelerator: Accelerator, q_bits: int, bound: int) -> None:
    """The library would refuse these too, but has no numbers in its messages."""
    core = f"the core of {accelerator.backend!r}"
    services = accelerator.core.services
    bounds = [service.secret_bound for service in services if service.exact_bits >= q_bits]
    if services and not bounds:
        most = max(service.exact_bits for service in services)
        raise ValueError(
            f"q_bits is {q_bits}, but {core} is exact to at most {most} bits: use backend='cpu'"
        )
    if bounds and bound > max(bounds):
        raise ValueError(
            f"neither a nor b is small: with q_bits={q_bits}, {core} needs one whose coefficients "
            f"are all from {-max(bounds)} to {max(bounds)}; backend='cpu' takes any"
        )


def _multiply_on(accelerator: Accelerator, ring: Any, result: Any, operands: list[Any]) -> None:
    handle = accelerator._open_handle()
    small, other = sorted((_centre(each, ring.q_bits) for each in operands), key=_size)
    bound = _size(small)
    _check_core(accelerator, ring.q_bits, bound)
    narrow = small.astype(np.int8)
    arrays = *_for_c(result), *_for_c(other.view(np.uint16)), *_for_c(narrow)
    try:
        accelerator._check(lib.scabbard_multiply_small(handle, ffi.NULL, ring[0], *arrays, bound))
    finally:
        wipe(ffi.from_buffer(narrow))


def multiply(
    a: ArrayLike,
    b: ArrayLike,
    q_bits: int = 13,
    ring: str = "cyclic",
    backend: Name | Accelerator | ScabbardOverlay | None = "cpu",
) -> NDArray[np.uint16]:
    """a * b modulo 2**q_bits, for two polynomials of n integers each, constant term first.

    `ring` is "cyclic" (x^n - 1), "negacyclic" (x^n + 1), "trinomial" (x^n - x^(n/2) + 1) or
    "plain", whose product has 2n - 1 coefficients. n may be up to 1024, and q_bits up to 16.
    `backend` is as for KEM. An accelerator needs one operand to be small, and the time that it
    takes shows how small.
    """
    q_bits = _arguments.integer("q_bits", q_bits, 1, lib.SCABBARD_MAX_Q_BITS)
    kind = _arguments.choice("ring", ring, _KINDS)
    with contextlib.ExitStack() as ending:
        operands = []
        for name, value in ("a", a), ("b", b):
            operands.append(_polynomial(name, value))
            ending.callback(wipe, ffi.from_buffer(operands[-1]))
        n, other_n = map(len, operands)
        if n != other_n:
            raise ValueError(f"a has {n} coefficients, but b has {other_n}: pad one with zeros")
        if kind == "trinomial" and n % 2:
            raise ValueError(f"the trinomial ring needs an even number of coefficients, not {n}")

        described = ffi.new("scabbard_ring *", [_KINDS[kind], n, q_bits])
        result = np.empty(lib.scabbard_product_count(described[0]), np.uint16)
        given: Any = getattr(backend, "accelerator", None) or backend
        if not isinstance(given, Accelerator) and backend_name(given) != "cpu":
            given = ending.enter_context(open_accelerator(backend_name(given)))
        if isinstance(given, Accelerator):
            _multiply_on(given, described, result, operands)
        else:
            arrays = *_for_c(result), *_for_c(operands[0]), *_for_c(operands[1])
            check(lib.scabbard_multiply(described[0], *arrays))
        return result

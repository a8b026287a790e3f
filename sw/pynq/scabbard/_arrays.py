"""NumPy operands of the matrix-vector product, checked and laid out for libscabbard."""

from __future__ import annotations

from typing import Any

import numpy as np

from ._schemes import Scheme


def _integers(name: str, value: Any, axes: tuple[str, ...], scheme: Scheme) -> Any:
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths") from None
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers, not {array.dtype}")
    if array.shape[len(axes) :] != (scheme.degree,):
        wanted = ", ".join((*axes, str(scheme.degree)))
        raise ValueError(f"{name} has shape {array.shape}, but {scheme.name} takes ({wanted})")
    return array


def operands(scheme: Scheme, matrix: Any, secret: Any, transposed: bool) -> tuple[Any, Any, int]:
    """New contiguous arrays of uint16 and int8, and the number of rows in their product."""
    axes = ("columns", "rows") if transposed else ("rows", "columns")
    matrix = _integers("matrix", matrix, axes, scheme)
    secret = _integers("secret", secret, ("columns",), scheme)
    rows, columns = (matrix.shape[axes.index(axis)] for axis in ("rows", "columns"))
    most_rows = 1 if scheme.family == "ntru" else scheme.rank + 1
    if not (1 <= rows <= most_rows and 1 <= columns <= scheme.rank):
        raise ValueError(
            f"matrix has {rows} rows and {columns} columns, but {scheme.name} takes "
            f"1 to {most_rows} rows and 1 to {scheme.rank} columns"
        )
    if len(secret) != columns:
        raise ValueError(f"secret has {len(secret)} polynomials, but matrix has {columns} columns")
    bound = scheme.secret_bound
    if int(secret.min()) < -bound or int(secret.max()) > bound:
        raise ValueError(f"secret has a coefficient outside {scheme.name}'s {-bound} to {bound}")
    # Every modulus divides 2**16, so wrapping the matrix changes no result.
    return matrix.astype(np.uint16, order="C"), secret.astype(np.int8, order="C"), rows

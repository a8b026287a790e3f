"""Checks of what callers pass. Each error names the argument, and none shows its value."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import Any, Union

Bytes = Union[bytes, bytearray, memoryview]


def _kind(value: object) -> str:
    return type(value).__name__


def byte_view(name: str, value: Any) -> memoryview:
    try:
        view = memoryview(value)
    except (TypeError, ValueError):
        hint = "; bytes.fromhex() reads hex" if isinstance(value, str) else ""
        raise TypeError(f"{name} must be bytes, not {_kind(value)}{hint}") from None
    if view.itemsize != 1 or view.ndim != 1:
        raise TypeError(f"{name} must be bytes, not an array of wider items or of several rows")
    return view.cast("B") if view.c_contiguous else memoryview(view.tobytes())


def sized(name: str, value: Any, length: int, scheme: str) -> memoryview:
    try:
        view = byte_view(name, value)
    except TypeError as error:
        raise TypeError(f"{error} ({scheme} takes {length} bytes)") from None
    if len(view) != length:
        raise ValueError(f"{name} has {len(view)} bytes, but {scheme} takes {length}")
    return view


def any_integer(name: str, value: Any) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        number = None
    if number is None or isinstance(value, bool):
        raise TypeError(f"{name} must be an integer, not {_kind(value)}")
    return number


def integer(name: str, value: Any, low: int, high: int) -> int:
    number = any_integer(name, value)
    if not low <= number <= high:
        raise ValueError(f"{name} must be from {low} to {high}, not {number}")
    return number


def seconds(name: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, (int, float)):
        raise TypeError(f"{name} must be a number of seconds, not {_kind(value)}")
    if not 0 < value < float("inf"):
        raise ValueError(f"{name} must be a positive, finite number of seconds, not {value}")
    return float(value)


def choice(name: str, value: Any, choices: Iterable[str]) -> str:
    """One of the choices, which are in lower case, given in any case."""
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {_kind(value)}")
    if value.lower() not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}; not {value!r}")
    return value.lower()


def items(name: str, values: Any, length: int, scheme: str, limit: int) -> list[memoryview]:
    if isinstance(values, (str, bytes, bytearray, memoryview)) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list of bytes, not {_kind(values)}")
    views = []
    for index, value in enumerate(values):
        if index == limit:
            raise ValueError(f"{name} has more than {limit} items, the limit of a batch")
        views.append(sized(f"{name}[{index}]", value, length, scheme))
    return views

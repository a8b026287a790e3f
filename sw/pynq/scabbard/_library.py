"""libscabbard through cffi, declared by its own headers."""

from __future__ import annotations

import itertools
import os
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ._errors import (
    AcceleratorError,
    DeadlineError,
    LinkDamageError,
    ScabbardError,
    UnavailableError,
    WrongCoreError,
)
from ._headers import declare

NATIVE = Path(__file__).parent / "_native"
if not NATIVE.is_dir():
    raise ImportError(
        f"{NATIVE.parent} is the package's source, without its libraries: "
        "run `pip install .` at the root of the checkout, and import it from elsewhere"
    )

ffi: Any = declare(NATIVE / "include", ["fabric"])
# Never unloaded, since a handle may be closed after this module has gone.
lib: Any = ffi.dlopen(str(NATIVE / "lib" / "libscabbard.so"), os.RTLD_NODELETE)


def text(pointer: Any) -> str:
    return str(ffi.string(pointer), "utf-8")


def until_null(at: Callable[[int], Any]) -> Iterator[Any]:
    """What one of the library's _at calls gives, from index 0."""
    return itertools.takewhile(bool, map(at, itertools.count()))


__version__ = text(lib.scabbard_version())

_VERILATOR = "install Verilator 5.006 or newer (`make` does, as does `apt install verilator`)"
_CURES = {
    **dict.fromkeys(("sim", "sim-fast", "fabric"), _VERILATOR),
    "hls": "run `make`, which fetches the HLS types",
}
_simulators: dict[str, Any] = {}


def has_simulator(name: str) -> bool:
    return (NATIVE / "lib" / f"libscabbard-{name}.so").exists()


def simulator(name: str) -> Any:
    """A simulator's library, which stays loaded for good."""
    if not has_simulator(name):
        raise UnavailableError(
            f"this package was built without the simulator libscabbard-{name}.so: {_CURES[name]}, "
            "then run `pip install --force-reinstall --no-deps .` in the checkout"
        )
    if name not in _simulators:
        library = ffi.dlopen(str(NATIVE / "lib" / f"libscabbard-{name}.so"), os.RTLD_NODELETE)
        _simulators.setdefault(name, library)
    return _simulators[name]


class _Pending(threading.local):
    """What a transport written in Python raised. C cannot carry it, so it waits for check()."""

    error: BaseException | None = None


pending = _Pending()

_ERRORS: dict[int, type[Exception]] = {
    lib.SCABBARD_ERR_RANDOM: ScabbardError,
    lib.SCABBARD_ERR_MEMORY: MemoryError,
    lib.SCABBARD_ERR_WRONG_CORE: WrongCoreError,
    lib.SCABBARD_ERR_CORE_CHANGED: WrongCoreError,
    lib.SCABBARD_ERR_ENGINE_ABSENT: UnavailableError,
    lib.SCABBARD_ERR_OFFLOAD_ABSENT: UnavailableError,
    lib.SCABBARD_ERR_ENGINE_UNSUITED: ValueError,
    lib.SCABBARD_ERR_ENGINE_BITS: ValueError,
    lib.SCABBARD_ERR_ENGINE_BOUND: ValueError,
    lib.SCABBARD_ERR_OFFLOAD_UNSUITED: ValueError,
    lib.SCABBARD_ERR_LINK_DAMAGE: LinkDamageError,
    lib.SCABBARD_ERR_FORKED: ScabbardError,
    lib.SCABBARD_ERR_BUSY: DeadlineError,
    lib.SCABBARD_ERR_TIMEOUT: DeadlineError,
}


def check(status: int, detail: str = "") -> None:
    """Raises what a status stands for, or the transport's own exception if that caused it."""
    if status == lib.SCABBARD_OK and pending.error is None:
        return
    error, pending.error = pending.error, None
    if error is not None:
        raise error
    if status == lib.SCABBARD_ERR_SYSTEM:
        raise OSError(ffi.errno, os.strerror(ffi.errno), *([detail] if detail else []))
    # The header lists the caller's mistakes before the system's and the accelerator's.
    kind = _ERRORS.get(status, ValueError if status > lib.SCABBARD_ERR_RANDOM else AcceleratorError)
    message = text(lib.scabbard_strerror(status))
    raise kind(f"{message}: {detail}" if detail else message)


def copy_for_c(view: memoryview) -> Any:
    """A copy, for the caller to wipe.

    ffi.from_buffer(view) would crash Python's collector, if a traceback left both in a cycle.
    """
    return ffi.from_buffer(bytearray(view))


def wipe(memory: Any) -> None:
    lib.scabbard_wipe(memory, len(memory))

"""C headers as cffi declarations.

It imports nothing of the package, so that benchmarks and tests can use it before that is built.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from cffi import FFI

_PUBLIC = (
    *("job_format", "scabbard", "multiply", "queue", "keyfile"),
    *("transport", "device", "sim", "hls", "axi_dma_registers"),
)
_NOT_FOR_CFFI = re.compile(
    r"""
      /\*.*?\*/
    | ^\#if(?:def\ __cplusplus|\ defined).*?^\#endif
    | ^\#(?!define\ \w+\ (?:0x[0-9A-F]+|\d+)\s)(?:\\\n|[^\n])*  # all but integer constants
    | \bSCABBARD_(?:API|CHECKED)\b
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


def declare(folder: Path, more: Iterable[str] = ()) -> FFI:
    """libscabbard's public headers, and then any `more` of the same folder."""
    text = "".join((folder / f"{name}.h").read_text("utf-8") for name in (*_PUBLIC, *more))
    ffi = FFI()
    ffi.cdef(_NOT_FOR_CFFI.sub("", text))
    return ffi

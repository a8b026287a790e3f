"""The parameter sets, as libscabbard describes them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from ._library import lib, text, until_null


@dataclass(frozen=True)
class Scheme:
    name: str
    title: str
    public_key_bytes: int
    secret_key_bytes: int
    ciphertext_bytes: int
    shared_secret_bytes: int
    degree: int  # coefficients in a polynomial
    rank: int  # polynomials in a vector
    q_bits: int  # products are taken modulo 2**q_bits
    secret_bound: int  # secret coefficients lie between this and its negative
    engines: tuple[str, ...]  # those of the default core that can serve it, fastest first
    keygen_coins_bytes: int = lib.SCABBARD_KEYGEN_COINS_BYTES
    encaps_coins_bytes: int = lib.SCABBARD_ENCAPS_COINS_BYTES
    family: str = "lwr"  # or "ntru"


def _describe(scheme: Any) -> Scheme:
    engines = until_null(lambda index: lib.scabbard_scheme_engine_at(scheme, index))
    return Scheme(
        name=text(scheme.name),
        title=text(scheme.title),
        public_key_bytes=scheme.public_key_bytes,
        secret_key_bytes=scheme.secret_key_bytes,
        ciphertext_bytes=scheme.ciphertext_bytes,
        shared_secret_bytes=scheme.shared_secret_bytes,
        degree=scheme.degree,
        rank=scheme.rank,
        q_bits=scheme.q_bits,
        secret_bound=scheme.secret_bound,
        engines=tuple(map(text, engines)),
        keygen_coins_bytes=scheme.keygen_coins_bytes,
        encaps_coins_bytes=scheme.encaps_coins_bytes,
        family=text(scheme.family),
    )


ALL_SCHEMES: Mapping[str, Scheme] = MappingProxyType(
    {scheme.name: scheme for scheme in map(_describe, until_null(lib.scabbard_any_scheme_at))}
)
# The listed ones: each takes 96 and 32 bytes of coins, and runs in either offload.
SCHEMES: Mapping[str, Scheme] = MappingProxyType(
    {text(each.name): ALL_SCHEMES[text(each.name)] for each in until_null(lib.scabbard_scheme_at)}
)


def engine_choices(scheme: Scheme) -> tuple[str, ...]:
    """The scheme's own, then those that the default core lacks: only a core can tell of them."""
    prefix = "SCB_ENGINE_"
    every = (name[len(prefix) :].lower() for name in dir(lib) if name.startswith(prefix))
    default = {engine for each in SCHEMES.values() for engine in each.engines}
    return (*scheme.engines, *(engine for engine in every if engine not in default))


def find_scheme(name: str) -> Scheme:
    """The library decides which spellings name a scheme."""
    if not isinstance(name, str):
        raise TypeError(f"scheme must be a str, not {type(name).__name__}")
    found = name.isascii() and "\0" not in name and lib.scabbard_scheme_find(name.encode())
    if not found:
        raise ValueError(f"scheme must be one of {', '.join(ALL_SCHEMES)}; not {name!r}")
    return ALL_SCHEMES[text(found.name)]


def what_is_lacking(scheme: Scheme, engine: str | None, present: tuple[str, ...]) -> str:
    """Why a core with these engines cannot run a scheme, or cannot on the engine asked for."""
    needed = (engine,) if engine else scheme.engines
    if not needed:
        return f"no engine serves {scheme.name}: use backend='cpu'"
    if reduced := " or ".join(name for name in needed if name in present):
        return (
            f"its {reduced} engine was built without the ring of degree {scheme.degree}: "
            "build it with the default CORE_PARAMETERS"
        )
    return f"it has {', '.join(present) or 'none'}, and not {' or '.join(needed)}"

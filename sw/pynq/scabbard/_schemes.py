"""The parameter sets, as libscabbard describes them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from ._library import ffi, lib, text, until_null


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
    # The rest are of the family "lwr" alone.
    ring: str | None = None  # "negacyclic" or "trinomial", as multiply() takes it
    p_bits: int = 0  # in a coefficient of a rounded vector
    c_bits: int = 0  # in a coefficient of a ciphertext's second part
    message_bits: int = 0  # B: carried by each of those
    copies: int = 0  # of the message: 1, or 3 with a vote
    secret_bits: int = 0  # w: in a stored coefficient of the secret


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
        ring=text(scheme.ring) if scheme.ring else None,
        p_bits=scheme.p_bits,
        c_bits=scheme.c_bits,
        message_bits=scheme.message_bits,
        copies=scheme.copies,
        secret_bits=scheme.secret_bits,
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
    if scheme.name not in ALL_SCHEMES:
        return tuple(every)  # the core will name the limit
    default = {engine for each in SCHEMES.values() for engine in each.engines}
    return (*scheme.engines, *(engine for engine in every if engine not in default))


def refusal(name: str, options: Any = ffi.NULL) -> str:
    """The rule that a set breaks, or the core's limit that it is past; or else nothing."""
    room = ffi.new("char[]", lib.SCABBARD_REFUSAL_BYTES)
    return text(lib.scabbard_kem_refusal(room, name.encode(), options))


def find_scheme(name: str) -> Scheme:
    """One of ALL_SCHEMES, or a set of one's own such as "espada,l=10,c=6": a name, and then changes
    to n, l, q, p, c, B, eta or w. A set of one's own carries no security claim."""
    if not isinstance(name, str):
        raise TypeError(f"scheme must be a str, not {type(name).__name__}")
    if name.isascii() and "\0" not in name:
        kem, storage = ffi.new("scabbard_kem **"), ffi.new("scabbard_kem_storage *")
        if lib.scabbard_kem_init(kem, storage, name.encode(), ffi.NULL) == lib.SCABBARD_OK:
            found = lib.scabbard_kem_scheme(kem[0])
            return ALL_SCHEMES.get(text(found.name)) or _describe(found)
        if rule := refusal(name):
            raise ValueError(f"scheme {name!r} breaks a rule: {rule}")
    raise ValueError(f"scheme must be one of {', '.join(ALL_SCHEMES)}; not {name!r}")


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

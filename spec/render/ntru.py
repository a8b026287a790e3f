"""NTRU's sets in C and Markdown."""

from collections.abc import Iterator

from spec.markdown import table
from spec.ntru import NTRU_SETS
from spec.render.schemes import c_header, for_each


def tables() -> dict[str, str]:
    return {
        "ntru-parameters": table(
            ("Scheme", "Variant", "n", "q", "d"),
            (
                (f"`{s.name}`", s.variant.name, s.degree, 1 << s.q_bits, s.weight or "")
                for s in NTRU_SETS
            ),
        ),
        "ntru-sizes": table(
            ("Scheme", "Public key", "Secret key", "Ciphertext", "KeyGen's coins", "Encaps' coins"),
            (
                (
                    f"`{s.name}`",
                    *(s.public_key_bytes, s.secret_key_bytes, s.ciphertext_bytes),
                    *(s.keygen_coins_bytes, s.encaps_coins_bytes),
                )
                for s in NTRU_SETS
            ),
        ),
    }


def lines() -> Iterator[str]:
    yield for_each(
        "NTRU_SET",
        "name, NAME, variant, n, q, d, bytes of a ternary polynomial",
        (
            (
                *(s.name, s.name.upper(), f"SCB_NTRU_{s.variant.name}"),
                *(s.degree, s.q_bits, s.weight, s.ternary_bytes),
            )
            for s in NTRU_SETS
        ),
    )


def files() -> dict[str, Iterator[str]]:
    header = c_header("SCB_KEM_NTRU_SETS_H", "spec/ntru.py", lines())
    return {"sw/libscabbard/src/kem/ntru/sets.h": header}

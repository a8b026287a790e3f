"""The schemes and rings in C and Markdown."""

from collections.abc import Iterable, Iterator, Sequence

from spec import job_format as fmt
from spec import rings
from spec.engines import PACES
from spec.markdown import table
from spec.ntru import NTRU_SETS, NtruSet
from spec.schemes import RULES, SCHEMES, Scheme


def numbers(s: Scheme) -> tuple[int, ...]:
    return s.rank, s.q_bits, s.p_bits, s.c_bits, s.message_bits, s.copies, s.eta, s.secret_bits


def tables() -> dict[str, str]:
    return {
        "parameters": table(
            ("Scheme", "Ring", "l", "q", "p", "c", "B", "Copies", "eta", "w"),
            ((f"`{s.name}`", s.ring, *numbers(s)) for s in SCHEMES),
        ),
        "rules": "".join(f"- `{rule}`\n" for rule in RULES),
        "sizes": table(
            ("Scheme", "Public key", "Secret key", "Ciphertext"),
            (
                (f"`{s.name}`", s.public_key_bytes, s.secret_key_bytes, s.ciphertext_bytes)
                for s in SCHEMES
            ),
        ),
    }


def c_header(guard: str, sources: str, lines: Iterable[str]) -> Iterator[str]:
    yield f"/* Generated from {sources} by `make generate`. */"
    yield f"#ifndef {guard}\n#define {guard}\n/* clang-format off */\n"
    yield from lines
    yield "\n/* clang-format on */\n#endif"


def for_each(name: str, heads: str, rows: Iterable[Sequence[object]]) -> str:
    """A macro that applies its argument to each row."""
    calls = [f"    X({', '.join(map(str, row))})" for row in rows]
    return f"/* {heads} */\n" + " \\\n".join([f"#define SCB_FOR_EACH_{name}(X)", *calls])


def c_ring(ring: rings.Ring) -> tuple[int, str]:
    return ring.degree, f"SCB_{ring.kind.name}"


def service_lines() -> Iterator[str]:
    codes = ((f"SCB_RING_{code.name}", *c_ring(code.ring)) for code in fmt.Ring)
    yield for_each("RING_CODE", "code, degree, kind", codes)
    for name, meaning, services in (
        ("DEFAULT", "What identify says of the services of the default core", fmt.SERVICES),
        ("ALL", "What describe says of those of a core with every engine", fmt.ALL_SERVICES),
    ):
        yield f"\n/* {meaning}. */"
        yield f"#define SCB_{name}_SERVICE_WORDS {{ \\"
        for service in services:
            yield f"    0x{fmt.SERVICE.pack(**vars(service)):X}, /* {service.name} */ \\"
        yield "}"
    yield "\n" + for_each(
        "PACE",
        "engine, ring, and the cycles for each command, row, column and entry",
        (
            (f"SCB_ENGINE_{engine.name}", f"SCB_RING_{ring.name}", *vars(pace).values())
            for (engine, ring), pace in PACES.items()
        ),
    )


def set_lines() -> Iterator[str]:
    yield for_each(
        "LWR_SET",
        "name, NAME, n, kind, l, q, p, c, B, copies, eta, w",
        ((s.name, s.name.upper(), *c_ring(s.ring), *numbers(s)) for s in SCHEMES),
    )


def rule_lines() -> Iterator[str]:
    yield "#include <iso646.h>\n"
    rows = ((holds, f'"{rule}"') for rule, holds in RULES.items())
    yield for_each("LWR_RULE", "condition, rule", rows)


def nist_lines() -> Iterator[str]:
    yield "/* A part of <scabbard/nist.h>: include that instead. */"
    schemes: tuple[Scheme | NtruSet, ...] = (*SCHEMES, *NTRU_SETS)
    for scheme in schemes:
        prefix = f"SCABBARD_{scheme.name.upper()}_CRYPTO"
        yield f'\n#define {prefix}_ALGNAME "{scheme.title}"'
        yield f"#define {prefix}_PUBLICKEYBYTES {scheme.public_key_bytes}"
        yield f"#define {prefix}_SECRETKEYBYTES {scheme.secret_key_bytes}"
        yield f"#define {prefix}_CIPHERTEXTBYTES {scheme.ciphertext_bytes}"
        yield f"#define {prefix}_BYTES SCABBARD_SHARED_SECRET_BYTES"
        yield f"#define {prefix}_KEYPAIRCOINBYTES {scheme.keygen_coins_bytes}"
        yield f"#define {prefix}_ENCCOINBYTES {scheme.encaps_coins_bytes}"
        yield f"SCABBARD_DECLARE_NIST_CALLS(scabbard_{scheme.name}_crypto_kem, {prefix});"


def files() -> dict[str, Iterator[str]]:
    library = "sw/libscabbard"
    return {
        f"{library}/src/accel/services.h": c_header(
            "SCB_ACCEL_SERVICES_H", "spec/", service_lines()
        ),
        f"{library}/src/kem/lwr/sets.h": c_header(
            "SCB_KEM_LWR_SETS_H", "spec/schemes.py", set_lines()
        ),
        f"{library}/src/kem/lwr/rules.h": c_header(
            "SCB_KEM_LWR_RULES_H", "spec/schemes.py", rule_lines()
        ),
        f"{library}/include/scabbard/nist_schemes.h": c_header(
            "SCABBARD_NIST_SCHEMES_H", "spec/", nist_lines()
        ),
    }

"""Simulated cycles of products and of whole operations, from the Verilated cores' trailers."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from bench.builds import COMPACT, BuiltCore
from bench.library import check, ffi, load, simulated_transport, text
from spec import job_format as fmt

BATCH_ITEMS = 32


@dataclass(frozen=True)
class Pairing:
    scheme: str
    engine: fmt.Engine
    ring: fmt.Ring
    rank: int


class NoEngineError(RuntimeError):
    pass


def _pairing(scheme: Any, engine_name: Any) -> Pairing:
    engine, ring = fmt.Engine[text(engine_name).upper()], fmt.Ring[f"N{scheme.degree}"]
    return Pairing(text(scheme.name), engine, ring, scheme.rank)


def pairings() -> Iterator[Pairing]:
    """Each scheme with each engine of the default core that can serve it."""
    lib, index = load(), 0
    while scheme := lib.scabbard_scheme_at(index):
        index += 1
        for place in range(len(fmt.Engine)):
            if name := lib.scabbard_scheme_engine_at(scheme, place):
                yield _pairing(scheme, name)


def schemes() -> list[str]:
    return list(dict.fromkeys(pairing.scheme for pairing in pairings()))


class Simulator:
    def __init__(self, core: BuiltCore = COMPACT) -> None:
        opened = ffi.new("scabbard_accelerator **")
        check(load().scabbard_accelerator_open(opened, simulated_transport(core)))
        self._accelerator = opened[0]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        load().scabbard_accelerator_close(self._accelerator)

    def _cycles_so_far(self) -> int:
        usage = ffi.new("scabbard_usage *")
        check(load().scabbard_accelerator_usage(self._accelerator, usage))
        return int(usage.cycles)

    def _open_kem(self, scheme: str, full_offload: bool) -> Any:
        """Raises NoEngineError if the core cannot serve the scheme."""
        lib, opened = load(), ffi.new("scabbard_kem **")
        options = ffi.new("scabbard_kem_options *")
        options.size = ffi.sizeof("scabbard_kem_options")
        options.accelerator = self._accelerator
        options.offload = (
            lib.SCABBARD_OFFLOAD_FULL if full_offload else lib.SCABBARD_OFFLOAD_MULTIPLY
        )
        status = lib.scabbard_kem_open(opened, scheme.encode(), options)
        if status == lib.SCABBARD_ERR_ENGINE_ABSENT:
            raise NoEngineError(f"the core has no engine for {scheme}")
        check(status)
        return opened[0]

    def preferred_pairing(self, scheme: str) -> Pairing:
        """With the engine that the library chooses on this core. Raises NoEngineError."""
        lib, kem = load(), self._open_kem(scheme, full_offload=False)
        pairing = _pairing(lib.scabbard_kem_scheme(kem), lib.scabbard_kem_engine(kem))
        lib.scabbard_kem_close(kem)
        return pairing

    def operations(self, scheme: str, full_offload: bool, items: int = 1) -> dict[str, int]:
        """The library's own jobs, on the fastest engine.

        Each item of a batch has a key of its own, and an equal share of the cycles of all its jobs.
        """
        lib, kem = load(), self._open_kem(scheme, full_offload)
        sizes = [
            items * getattr(lib.scabbard_kem_scheme(kem), f"{part}_bytes")
            for part in ("public_key", "secret_key", "ciphertext", "shared_secret")
        ]
        pk, sk, ct, sent, received = (
            (ffi.new("uint8_t[]", size), size) for size in (*sizes, sizes[-1])
        )
        arguments = {"keygen": pk + sk, "encaps": ct + sent + pk, "decaps": received + ct + sk}
        cycles = {}
        for operation, buffers in arguments.items():
            before = self._cycles_so_far()
            if items == 1:
                check(getattr(lib, f"scabbard_{operation}")(kem, *buffers))
            else:
                check(getattr(lib, f"scabbard_{operation}_batch")(kem, items, *buffers))
            cycles[operation] = math.ceil((self._cycles_so_far() - before) / items)
        lib.scabbard_kem_close(kem)
        if list(sent[0]) != list(received[0]):
            raise RuntimeError(f"the secrets of {scheme} differ, so its cycles mean nothing")
        return cycles

    def run(self, words: list[int], result_words: int) -> tuple[list[int], int]:
        """One job's results and cycles."""
        commands = ffi.new("uint64_t[]", words)
        results = ffi.new("uint64_t[]", result_words)
        job = ffi.new(
            "scabbard_job *", [commands, ffi.sizeof(commands), results, ffi.sizeof(results)]
        )
        check(load().scabbard_accelerator_run(self._accelerator, job))
        return list(results), job.cycles

    def clear_cycles(self) -> int:
        results, _ = self.run([fmt.Opcode.IDENTIFY], fmt.IDENTIFY_WORDS)
        return fmt.LIMITS.unpack(results[1])["clear_cycles"]

    def product(self, pairing: Pairing, rows: int, transposed: bool = False) -> int:
        command = fmt.MATVEC.pack(
            opcode=fmt.Opcode.MATVEC,
            engine=pairing.engine,
            ring=pairing.ring,
            rows=rows,
            columns=pairing.rank,
            transposed=transposed,
        )
        secret = pairing.rank * pairing.ring.degree // fmt.SECRETS_PER_WORD
        polynomial = pairing.ring.degree // fmt.COEFFICIENTS_PER_WORD
        operands = [0] * (secret + rows * pairing.rank * polynomial)  # only sizes decide the cycles
        return self.run([command, *operands], rows * polynomial)[1]

    def products(self, pairing: Pairing) -> dict[str, int]:
        """The square product in both orders, then those of encryption and decryption."""
        return {
            "by_rows": self.product(pairing, pairing.rank),
            "by_columns": self.product(pairing, pairing.rank, transposed=True),
            "encrypt": self.product(pairing, pairing.rank + 1),
            "decrypt": self.product(pairing, 1),
        }

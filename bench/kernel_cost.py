"""Counts, on the virtual board, what the trips of each operation cost in the kernel and on the bus.

All that the kernel executes during one call of the library is counted, but for the turns of the
driver's polling loop. A CPU that sleeps executes nothing.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from bench.arm.trip import COUNTS, Counts
from hw.sim.board.image import LINKS, ROOT, Image
from hw.sim.board.machine import Board

# The design in the fabric, and the offload, of each way.
SETUPS = {"multiply": ("rtl", "multiply"), "full": ("rtl", "full"), "fast": ("fast", "full")}
BATCH_ITEMS = 128


@cache
def _image() -> Image:
    image = Image(ROOT / "build/board", "plain")
    image.add_program(Path(__file__).with_suffix(".c"))
    return image


@contextmanager
def counting_board(link: str) -> Iterator[Board]:
    """Needs `make board-tools all`. The first call builds the kernel without debug checks."""
    with Board(_image(), link=link) as board:
        board.run("insmod /lib/xilinx_dma.ko && insmod /lib/scabbard.ko")
        yield board


def _count(board: Board, way: str, arguments: str) -> dict[str, dict[str, Counts]]:
    """By scheme and operation, from the round with the fewest kernel instructions."""
    # Binding afresh, since an older xilinx_dma does not survive a new design.
    board.run(f"rmmod scabbard && fabric core={SETUPS[way][0]} && insmod /lib/scabbard.ko")
    found: dict[str, dict[str, Counts]] = {}
    for line in board.run(f"kernel_cost {arguments}", timeout_s=3000).splitlines():
        scheme, operation, *words = line.split()
        counts = {name: int(number) for name, number in (word.split("=") for word in words)}
        best = found.setdefault(scheme, {}).setdefault(operation, counts)
        if counts["kernel_instructions"] < best["kernel_instructions"]:
            found[scheme][operation] = counts
    return found


def trips(board: Board, way: str, scheme: str = "") -> dict[str, dict[str, Counts]]:
    """Of every scheme, unless one is named."""
    return {
        name: {each: {key: counts[key] for key in COUNTS} for each, counts in operations.items()}
        for name, operations in _count(board, way, f"{SETUPS[way][1]} {scheme}").items()
    }


def prepared_batch(board: Board, way: str) -> dict[str, Counts]:
    """Of calls that decapsulate BATCH_ITEMS Sable ciphertexts with a prepared key."""
    found = _count(board, way, f"batch sable {BATCH_ITEMS}")["sable"]
    kept = ("user_instructions", "fabric_cycles", *COUNTS)
    return {
        call: {"items": BATCH_ITEMS} | {key: found[name][key] for key in kept}
        for call, name in (("first", "first_batch"), ("later", "batch"))
    }


def product(board: Board, way: str, *numbers: int) -> Counts:
    """Of one product in blocks. The numbers are a scabbard_ring and the bound."""
    counts = _count(board, way, f"product {' '.join(map(str, numbers))}")["product"]["blocks"]
    return {key: counts[key] for key in COUNTS}


def main() -> None:
    for link in LINKS:
        with counting_board(link) as board:
            for way in SETUPS:
                counts = trips(board, way, "sable")["sable"]["encaps"]
                print(f"Sable encapsulation, {way}, {link}:", *(f"{k}={counts[k]}" for k in counts))


if __name__ == "__main__":
    main()

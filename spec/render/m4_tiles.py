"""The multiplier's innermost products for the Cortex-M4, for each tile that its plans may have.

smladx multiplies two pairs of coefficients crosswise, and adds both products to a sum. With the
diagonals d - 1 and d, and the vector's j and j + 1, that is two columns of row d + j. So rows two
apart use the same words of diagonals, and a *group* of four such rows takes sixteen smladx for each
four words of the vector and four further words of diagonals.
"""

from collections.abc import Iterator, Sequence

from spec.plans import TILES
from spec.thumb import function, heading, listed

SUMS = ("r0", "r3", "r4", "r5")
DIAGONALS = ("r6", "r7", "r8", "r9")
VECTOR = ("r10", "r11", "r12", "lr")
SPAN = 8  # rows in an even and an odd group, and columns in four words


class Pointer:
    """A register that walks over coefficients. `at` is where it points now."""

    def __init__(self, register: str) -> None:
        self.register = register
        self.at = 0

    def move_to(self, place: int) -> Iterator[str]:
        if place != self.at:
            operation = "add" if place > self.at else "sub"
            yield f"{operation} {self.register}, #{2 * abs(place - self.at)}"
        self.at = place

    def load(self, registers: Sequence[str], first: int, downwards: bool = False) -> Iterator[str]:
        """Neighbouring words. Only ldr can load one that starts at an odd coefficient."""
        end = first + 2 * len(registers)
        if first % 2 or len(registers) == 1:
            for register, place in zip(registers, range(first, end, 2), strict=True):
                yield f"ldr {register}, [{self.register}, #{2 * (place - self.at)}]"
        elif registers:
            yield from self.move_to(end if downwards else first)
            yield f"{'ldmdb' if downwards else 'ldmia'} {self.register}!, {listed(registers)}"
            self.at = first if downwards else end


class Tile:
    """Multiplies by the diagonals in `present`, where 0 is the main one. All others are zero."""

    def __init__(self, size: int, present: range) -> None:
        self.size = size
        self.present = present
        self.diagonals = Pointer("r1")
        self.vector = Pointer("r2")

    def matters(self, word: int) -> bool:
        return word in self.present or word + 1 in self.present

    def step(self, row: int, column: int, first: int, is_loaded: bool) -> Iterator[str]:
        """The words of diagonals from `first`, times the vector's four from `column`."""
        words = {first + 2 * index: register for index, register in enumerate(DIAGONALS)}
        products = [
            (SUMS[each], words[word], VECTOR[pair], word)
            for pair in range(len(VECTOR))
            for each in range(len(SUMS))
            for word in [row + 2 * each - column - 2 * pair - 1]
            if word in words and self.matters(word)
        ]
        needed = sorted({word for *_, word in products})
        if needed and not is_loaded:
            yield from self.diagonals.load([words[word] for word in needed], needed[0], True)
        for total, diagonal, pair, _ in products:
            yield f"smladx {total}, {diagonal}, {pair}, {total}"

    def group(self, row: int) -> Iterator[str]:
        """Adds to the sums of rows `row`, `row + 2`, `row + 4` and `row + 6`."""
        is_loaded = False
        for column in range(0, self.size, SPAN):
            first = row - column + 1
            if any(map(self.matters, range(first - SPAN, first + SPAN - 2, 2))):
                yield from self.vector.load(VECTOR, column)
                yield from self.step(row, column, first, is_loaded)
                yield from self.step(row, column, first - SPAN, is_loaded=False)
                is_loaded = True

    def span(self, row: int) -> Iterator[str]:
        """Eight rows. Their sums' address is in r6 before and after, and on the stack between."""
        yield f"ldmia r6, {listed(SUMS)}"
        yield from self.group(row)
        yield "ldr r6, [sp]"
        for index, total in enumerate(SUMS):
            yield f"strh {total}, [r6, #{4 * index}]"
            yield f"ldrh {total}, [r6, #{4 * index + 2}]"
        yield from self.group(row + 1)
        yield "ldr r6, [sp]"
        for index, total in enumerate(SUMS):
            yield f"strh {total}, [r6, #{4 * index + 2}]"
        yield f"adds r6, #{2 * SPAN}"
        yield "str r6, [sp]"


def toeplitz_tile(size: int) -> Iterator[str]:
    tile = Tile(size, range(-size, size))
    yield f"add r3, r0, #{2 * size}"
    yield "push {r0, r3}"
    yield from ("mov r6, r0", "1:")
    yield from tile.span(0)
    yield from tile.diagonals.move_to(SPAN)
    yield from tile.vector.move_to(0)
    yield from ("ldr r7, [sp, #4]", "cmp r6, r7", "bne 1b")


def plain_tile(size: int) -> Iterator[str]:
    """The diagonals are a polynomial, with a zero before and after it."""
    tile = Tile(size, range(size))
    yield "push {r0, r3}"
    yield "mov r6, r0"
    for row in range(0, 2 * size, SPAN):
        yield from tile.span(row)


def lines() -> Iterator[str]:
    yield from heading(__name__)
    for size in TILES["m4"]:
        yield from function(f"scb_m4_toeplitz_tile_{size}", toeplitz_tile(size), frame=8)
        yield from function(f"scb_m4_plain_tile_{size}", plain_tile(size), frame=8)


def files() -> dict[str, Iterator[str]]:
    return {"sw/libscabbard/src/arch/cortex-m4/tiles.S": lines()}


def tables() -> dict[str, str]:
    return {}

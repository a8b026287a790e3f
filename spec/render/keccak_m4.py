"""Keccak-f[1600] for the Cortex-M4.

Interleaved: a lane is two words, its even bits and its odd bits, so that it rotates word by word.

Deferred: no instruction only rotates. A word lags behind its true value by a known rotation, which
the barrel shifter makes up when the word next meets another.

In place: five words of a row go where the five that they were made from lay. Each stays in its
column, which ldm can so fetch whole, and all are back in their places after four rounds."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import product

from spec.registers import Step, Value, allocate
from spec.thumb import function, heading

ROUNDS = 24
ROUNDS_IN_LOOP = 4
STATE_BYTES = 200
HALVES = (0, 1)  # even bits, odd bits

# The columns as they lie in memory, so that each gives an effect of theta with the one before it,
# and how many words each ldm takes: the effects leave ever fewer registers.
COLUMN_LOADS = {0: (10,), 2: (10,), 4: (7, 3), 1: (6, 4), 3: (6, 4)}

# (y, half), in an order in which neighbours share most of their effects, so that few are spilled.
HALF_ROWS = ((0, 0), (2, 0), (3, 1), (1, 0), (4, 1), (3, 0), (2, 1), (0, 1), (4, 0), (1, 1))

Half = tuple[int, int, int]  # x, y, half


def rho_offsets() -> dict[tuple[int, int], int]:
    """FIPS 202, algorithm 2."""
    offsets, x, y = {(0, 0): 0}, 1, 0
    for t in range(24):
        offsets[x, y] = (t + 1) * (t + 2) // 2 % 64
        x, y = y, (2 * x + 3 * y) % 5
    return offsets


def round_constants() -> Iterator[list[int]]:
    """FIPS 202, algorithms 5 and 6, interleaved."""
    register = 1
    for _ in range(ROUNDS):
        halves = [0, 0]
        for bit in (2**j - 1 for j in range(7)):
            halves[bit % 2] |= (register & 1) << bit // 2
            register = register << 1 ^ (0x171 if register & 0x80 else 0)
        yield halves


@dataclass(frozen=True)
class Place:
    offset: int
    lag: int


@dataclass(frozen=True)
class Word:
    lag: int  # its true value is its register's, rotated left by this
    value: Value = field(default_factory=Value)


def source_half(half: int, rotation: int) -> int:
    """The half of a lane that becomes `half` when the lane rotates left."""
    return (half - rotation) % 2


def rotated(word: Word, half: int, rotation: int) -> Word:
    """That source, as `half` of the rotated lane."""
    return replace(word, lag=(word.lag + (rotation + 1 - half) // 2) % 32)


class Rounds:
    """The steps of the loop's body. r0 points at the state."""

    def __init__(self, places: dict[Half, Place]) -> None:
        self.places = places
        self.steps: list[Step] = []
        for index in range(ROUNDS_IN_LOOP):
            self.finish_round(index, self.theta_effects())

    def combine(self, operation: str, first: Word, second: Word) -> Word:
        """The result lags as `first` does."""
        result = Word(first.lag)
        shift = f", ror #{(first.lag - second.lag) % 32}" if first.lag != second.lag else ""
        line = operation + ".w {writes[0]}, {reads[0]}, {reads[1]}" + shift
        self.steps.append(Step([line], [result.value], [first.value, second.value]))
        return result

    def parity(self, x: int) -> dict[int, Word]:
        """Both halves of a column's sum, which lag as row 0 does. Moves r0 past the column."""
        waiting = sorted(product([x], range(5), HALVES), key=lambda at: self.places[at].offset)
        sums: dict[int, Word] = {}
        for count in COLUMN_LOADS[x]:
            words = {at: Word(self.places[at].lag) for at in waiting[:count]}
            del waiting[:count]
            registers = ", ".join(f"{{writes[{i}]}}" for i in range(count))
            values = [word.value for word in words.values()]
            self.steps.append(Step(["ldm.w r0!, {{" + registers + "}}"], values))
            for (_, y, half), word in words.items():
                if half not in sums:
                    sums[half] = word
                elif y == 0:
                    sums[half] = self.combine("eor", word, sums[half])
                else:
                    sums[half] = self.combine("eor", sums[half], word)
        return sums

    def theta_effects(self) -> dict[tuple[int, int], Word]:
        """What theta adds to each half of each column."""
        parities, effects = {}, {}
        for column in COLUMN_LOADS:
            parities[column] = self.parity(column)
            for x, half in product(range(5), HALVES):
                left, right = parities.get((x - 1) % 5), parities.get((x + 1) % 5)
                if left and right and (x, half) not in effects:
                    turned = rotated(right[source_half(half, 1)], half, 1)
                    effects[x, half] = self.combine("eor", left[half], turned)
        self.steps.append(Step([f"sub.w r0, r0, #{STATE_BYTES}"]))
        return effects

    def iota(self, word: Word, index: int) -> Word:
        constant = Word(0)
        lines = ["ldr.w {writes[0]}, [sp, #CONSTANTS]"]
        lines += ["ldr.w {writes[0]}, [{writes[0]}, #" + f"{4 * index}]"]
        self.steps.append(Step(lines, [constant.value]))
        return self.combine("eor", word, constant)

    def finish_round(self, index: int, effects: dict[tuple[int, int], Word]) -> None:
        before, rho = self.places, rho_offsets()
        self.places = {}
        last_store: list[Step] = []
        for y, half in HALF_ROWS:
            # pi: the lanes that make this row, one from each column
            lanes = [((x + 3 * y) % 5, x) for x in range(5)]
            sources = [(*lane, source_half(half, rho[lane])) for lane in lanes]
            words = [Word(before[at].lag) for at in sources]
            added = [effects[x, source] for x, _, source in sources]

            # Neighbouring loads overlap, so the effects are fetched here too. So does one store.
            loads = [
                f"ldr.w {{writes[{i}]}}, [r0, #{before[at].offset}]" for i, at in enumerate(sources)
            ]
            self.steps.append(Step(loads, [w.value for w in words], [e.value for e in added]))
            self.steps += last_store

            # theta and rho. Lane (0, 0) keeps its lag, from which all the others then follow.
            row = []
            for lane, word, effect in zip(lanes, words, added, strict=True):
                operands = (word, effect) if lane == (0, 0) else (effect, word)
                row.append(rotated(self.combine("eor", *operands), half, rho[lane]))

            # chi and iota
            offsets = {at[0]: before[at].offset for at in sources}
            for x in reversed(range(5)):
                masked = self.combine("bic", row[(x + 2) % 5], row[(x + 1) % 5])
                word = self.combine("eor", row[x], masked)
                if (x, y) == (0, 0):
                    word = self.iota(word, 2 * index + half)
                self.places[x, y, half] = Place(offsets[x], word.lag)
                line = f"str.w {{reads[0]}}, [r0, #{offsets[x]}]"
                self.steps.append(Step([line], reads=[word.value]))
            last_store = [self.steps.pop()]
        self.steps += last_store


def steady_rounds() -> Rounds:
    """Rounds that leave each word with the place and the lag that they found it with."""
    order = product(COLUMN_LOADS, range(5), HALVES)
    places = {at: Place(4 * i, 0) for i, at in enumerate(order)}
    for _ in range(ROUNDS):
        rounds = Rounds(places)
        if rounds.places == places:
            return rounds
        places = rounds.places
    raise ValueError("the places of Keccak's words do not settle")


def permutation(rounds: Rounds) -> Iterator[str]:
    """Every instruction of the loop is 32 bits wide, so that none straddles two fetches."""
    body, spills = allocate(rounds.steps)
    frame = 4 * spills + 8
    yield "/* Above what is spilled: where the next round constants are, and where they end. */"
    yield f"    .equ CONSTANTS, {4 * spills}\n    .equ END, CONSTANTS + 4"
    loop = [
        f"sub sp, #{frame}",
        "adr.w r1, .Lconstants",
        "adr.w r2, .Lrounds",
        "str r2, [sp, #END]",
        "b .Lrounds",
        ".balign 4",
        ".Lconstants:",
        *(f".word {even:#010x}, {odd:#010x}" for even, odd in round_constants()),
        ".Lrounds:",
        "str.w r1, [sp, #CONSTANTS]",
        *body,
        "ldrd r1, r2, [sp, #CONSTANTS]",
        f"add.w r1, r1, #{8 * ROUNDS_IN_LOOP}",
        "cmp.w r1, r2",
        "bne.w .Lrounds",
    ]
    yield from function("scb_m4_keccak_permute", loop, frame)


def lane_places(places: dict[Half, Place]) -> Iterator[str]:
    """For keccak.c: where each lane lies, and the right rotations that make its words true."""
    name = "scb_m4_lane_places"
    yield f'\n    .section .rodata.{name}, "a", %progbits'
    yield f"    .global {name}\n    .hidden {name}\n{name}:"
    for y, x in product(range(5), repeat=2):
        even, odd = (places[x, y, half] for half in HALVES)
        yield f"    .byte {even.offset}, {-even.lag % 32}, {-odd.lag % 32}"


def lines() -> Iterator[str]:
    rounds = steady_rounds()
    yield from heading(__name__)
    yield from permutation(rounds)
    yield from lane_places(rounds.places)


def tables() -> dict[str, str]:
    return {}


def files() -> dict[str, Iterator[str]]:
    return {"sw/libscabbard/src/arch/cortex-m4/keccak_permute.S": lines()}

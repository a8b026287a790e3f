"""Straight-line Thumb-2 code on named values, and the choice of a register for each value."""

from collections.abc import Sequence
from dataclasses import dataclass

REGISTERS = (*(f"r{number}" for number in range(1, 13)), "lr")  # r0 is the caller's to use


class Value:
    """What one instruction writes."""


@dataclass(frozen=True)
class Step:
    """Instructions that stay together. Their text calls the registers {reads[i]} and {writes[i]}.

    Those written are in ascending order, as ldm needs, and may be any that is read for the last
    time."""

    lines: Sequence[str]
    writes: Sequence[Value] = ()
    reads: Sequence[Value] = ()


def allocate(steps: Sequence[Step]) -> tuple[list[str], int]:
    """The instructions, and the words that they use from sp upwards.

    When registers run out, the value whose next use is furthest away waits on the stack."""
    uses: dict[Value, list[int]] = {}
    for time, step in enumerate(steps):
        for value in step.reads:
            uses.setdefault(value, []).append(time)
    lines: list[str] = []
    held: dict[Value, str] = {}
    slots: list[Value] = []

    def spill() -> None:
        value = max(held, key=lambda each: uses[each][0])
        register = held.pop(value)
        if value not in slots:
            slot = next((i for i, each in enumerate(slots) if not uses[each]), len(slots))
            slots[slot : slot + 1] = [value]
            lines.append(f"str.w {register}, [sp, #{4 * slot}]")

    def hold(values: Sequence[Value]) -> list[str]:
        while len(held) + len(values) > len(REGISTERS):
            spill()
        free = [each for each in REGISTERS if each not in held.values()][: len(values)]
        held.update(zip(values, free, strict=True))
        return free

    for step in steps:
        absent = [value for value in step.reads if value not in held]
        for value, register in zip(absent, hold(absent), strict=True):
            lines.append(f"ldr.w {register}, [sp, #{4 * slots.index(value)}]")
        reads = [held[value] for value in step.reads]
        for value in step.reads:
            uses[value].pop(0)
            if not uses[value]:
                del held[value]
        writes = hold(step.writes)
        lines += [line.format(reads=reads, writes=writes) for line in step.lines]
    return lines, len(slots)

"""The kinds of ring that the library multiplies in, and the rings that have a name."""

from __future__ import annotations

import enum
from dataclasses import dataclass

MAX_DEGREE = 1024


class Kind(enum.Enum):
    """The polynomial by which products are reduced."""

    NEGACYCLIC = "x^{n} + 1"
    TRINOMIAL = "x^{n} - x^{half} + 1"
    CYCLIC = "x^{n} - 1"
    PLAIN = "none, n = {n}"


@dataclass(frozen=True)
class Ring:
    degree: int
    kind: Kind

    def __post_init__(self) -> None:
        if not 1 <= self.degree <= MAX_DEGREE:
            raise ValueError(f"a ring's degree is 1 to {MAX_DEGREE}, not {self.degree}")
        if self.kind is Kind.TRINOMIAL and self.degree % 2:
            raise ValueError(f"a trinomial's degree is even, not {self.degree}")

    def __str__(self) -> str:
        return self.kind.value.format(n=self.degree, half=self.degree // 2)


N64 = Ring(64, Kind.NEGACYCLIC)
N256 = Ring(256, Kind.NEGACYCLIC)
N768 = Ring(768, Kind.TRINOMIAL)

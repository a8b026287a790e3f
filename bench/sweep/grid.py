"""Reads a grid of design points, and lists them. It needs only the standard library."""

import itertools
import math
import sys
from collections.abc import Iterator
from dataclasses import dataclass

from spec.cores import CORES, PARAMETERS, Choice, ChoiceError, choose
from spec.engines import Engine

DEFAULT_GRID = """
    sable;
    espada EspadaDsps=1,2,4;
    espada EspadaMultipliers=4,6;
    florete FloreteTaps=2,5,8,16,32;
    wide;
    compact;
    fast
"""
MAX_POINTS = 256
ENGINES = [engine.folder for engine in Engine]


@dataclass(frozen=True)
class Point:
    """An engine alone or a whole core. An engine's `choice` is the core that simulates it."""

    design: str
    choice: Choice

    @property
    def is_core(self) -> bool:
        return self.design in CORES

    @property
    def parameters(self) -> dict[str, int]:
        """Those that shape it."""
        owners = [*self.choice.engines, None] if self.is_core else [*self.choice.engines]
        values = self.choice.parameters.items()
        return {name: value for name, value in values if PARAMETERS[name].engine in owners}

    @property
    def changes(self) -> dict[str, int]:
        """Those that differ from the design's own."""
        return {n: value for n, value in self.choice.changes.items() if n in self.parameters}

    @property
    def name(self) -> str:
        return " ".join([self.design, *(f"{name}={v}" for name, v in self.changes.items())])


def read_point(design: str, settings: list[tuple[str, str]]) -> Point:
    engine_lists = [value.replace("+", " ") for name, value in settings if name == "ENGINES"]
    parameters = " ".join(f"{name}={value}" for name, value in settings if name != "ENGINES")
    if design in CORES:
        if len(engine_lists) > 1:
            raise ChoiceError("ENGINES stands twice")
        choice = choose(design, engine_lists[0] if engine_lists else None, None, parameters)
        if not choice.engines:
            raise ChoiceError("a core without an engine has no product to measure")
        return Point(design, choice)
    for name, _ in settings:
        if name == "ENGINES" or (name in PARAMETERS and not PARAMETERS[name].engine):
            raise ChoiceError(f"{name} shapes a whole core, and has no effect on an engine alone")
    return Point(design, choose(engines=design, offload="0", parameters=parameters))


def read_part(part: str) -> Iterator[Point]:
    """A design, with every combination of the values that follow it."""
    design, *words = part.split()
    if design not in (*ENGINES, *CORES):
        raise ChoiceError(f"it must start with one of: {' '.join([*ENGINES, *CORES])}")
    axes = []
    for word in words:
        name, equals, values = word.partition("=")
        if not equals:
            raise ChoiceError(f"{word!r} is not NAME=VALUE,VALUE,... with no spaces")
        axes.append([(name, value) for value in values.split(",")])
    if math.prod(map(len, axes)) > MAX_POINTS:
        raise ChoiceError(f"a grid has at most {MAX_POINTS} points")
    return (read_point(design, list(settings)) for settings in itertools.product(*axes))


def read_grid(text: str) -> list[Point]:
    """Parts are separated by semicolons, and no text means the default grid. Raises ChoiceError."""
    points: dict[str, Point] = {}
    for part in filter(None, map(str.strip, (text.strip() or DEFAULT_GRID).split(";"))):
        try:
            points.update((point.name, point) for point in read_part(part))
        except ChoiceError as error:
            cause = str(error).replace("CORE_PARAMETERS", "it")
            raise ChoiceError(f"GRID has {part!r}: {cause}") from None
    if not 0 < len(points) <= MAX_POINTS:
        raise ChoiceError(f"GRID has {len(points)} points; it takes 1 to {MAX_POINTS}")
    return list(points.values())


if __name__ == "__main__":
    try:
        print(*(point.name for point in read_grid(" ".join(sys.argv[1:]))), sep="\n")
    except ChoiceError as error:
        sys.exit(f"sweep: {error}")

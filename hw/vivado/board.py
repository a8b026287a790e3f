"""The boards, each a file in boards/, and whether a core can fit the part on one."""

from __future__ import annotations

import configparser
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from hw.vivado.errors import FlowError
from spec.cores import DEFAULT_CORE, FAST, PARAMETERS, Choice
from spec.engines import Engine

FOLDER = Path(__file__).with_name("boards")
RECORDED = Path(__file__).resolve().parents[2] / "bench/recorded.json"
SWEPT = RECORDED.parent / "sweep/recorded.json"
MEMORY_MIB = ("128", "256", "512", "1024")


class Resources(NamedTuple):
    lut: float
    dsp: float
    bram: float  # of 36 Kib


RESOURCE_NAMES = ("LUTs", "DSPs", "block RAMs")

# Every Zynq-7000, from AMD's data sheet DS190.
DEVICES = {
    "7z007s": Resources(14_400, 66, 50),
    "7z010": Resources(17_600, 80, 60),
    "7z012s": Resources(34_400, 120, 72),
    "7z014s": Resources(40_600, 170, 107),
    "7z015": Resources(46_200, 160, 95),
    "7z020": Resources(53_200, 220, 140),
    "7z030": Resources(78_600, 400, 265),
    "7z035": Resources(171_900, 900, 500),
    "7z045": Resources(218_600, 900, 545),
    "7z100": Resources(277_400, 2020, 755),
}


@dataclass(frozen=True)
class Board:
    """The processor is set up by `preset` or by `board_files`; the other is empty."""

    name: str
    part: str
    memory_mib: int
    preset: str
    board_files: str
    capacity: Resources


def names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in FOLDER.glob("*.ini")))


def read(name: str) -> Board:
    path = FOLDER / f"{name}.ini"
    parser = configparser.ConfigParser(interpolation=None, inline_comment_prefixes="#")
    try:
        parser.read_string(path.read_text(encoding="utf-8-sig"), path.name)
    except (configparser.Error, UnicodeError) as error:
        raise FlowError(f"{path}: {error}") from None

    def need(holds: object, rule: str) -> None:
        if not holds:
            raise FlowError(f"{path}: {rule}")

    need(parser.sections() == ["board"], "it takes one section, [board]")
    given = dict(parser["board"])
    part, memory, preset, board_files = (
        given.pop(key, "") for key in ("part", "memory_mib", "preset", "board_files")
    )
    devices = [
        device for device in DEVICES if re.fullmatch(f"x[acq]{device}[a-z]+[0-9]+-\\w+", part)
    ]
    need(not given, f"unknown keys: {' '.join(given)}")
    need(devices, f"part is {part!r}; it takes a Zynq-7000, written as in xc7z020clg400-1")
    need(memory in MEMORY_MIB, f"memory_mib is {memory!r}; it takes {', '.join(MEMORY_MIB)}")
    need(bool(preset) != bool(board_files), "it takes either preset or board_files")
    return Board(name, part, int(memory), preset, board_files, DEVICES[devices[0]])


def swept(engine: Engine, choice: Choice) -> dict[str, Any]:
    """The sweep's figures for an engine with the chosen parameters, or none."""
    own = {each.name: choice.parameters[each.name] for each in engine.design.parameters}
    points = json.loads(SWEPT.read_text())["points"]
    return next((p for p in points if (p["design"], p["parameters"]) == (engine.folder, own)), {})


def least_area(choice: Choice) -> Resources:
    """By Yosys's recorded figures, without the DMA. A part that has no figure counts as nothing."""
    recorded = json.loads(RECORDED.read_text())
    stock = recorded if choice.core is DEFAULT_CORE else recorded.get(choice.core.name, {})
    parts: list[dict[str, Any]]
    if not choice.changes and "top" in stock:
        parts = [stock["top"]]
    else:
        reshaped = {
            each.engine
            for each in PARAMETERS.values()
            if choice.parameters[each.name] != each.default
        }
        engines = [engine.folder for engine in choice.engines if engine not in reshaped]
        # An engine is recorded under the first core that has it.
        alone = {**recorded.get(FAST.name, {}).get("engines", {}), **recorded["engines"]}
        parts = [alone.get(engine, {}) for engine in engines]
        parts += [swept(engine, choice) for engine in choice.engines if engine in reshaped]
        parts += [recorded["offload"]] if choice.offload else []
    return Resources(*(sum(part.get(kind, 0) for part in parts) for kind in Resources._fields))


def check_fit(choice: Choice, board: Board) -> None:
    shortages = [
        f"about {needed:,g} {name} where the part has {there:,}"
        for name, needed, there in zip(RESOURCE_NAMES, least_area(choice), board.capacity)
        if needed > there
    ]
    if shortages:
        raise FlowError(
            f"this core cannot fit the {board.part} of {board.name}: by Yosys's figures it needs "
            f"{', and '.join(shortages)}. Name fewer ENGINES, or pass OFFLOAD=0; "
            "`make report` gives the area of each."
        )

"""Lays the counts out as tables, for the terminal and for the manual."""

from collections.abc import Callable, Sequence
from functools import partial

from bench.arm.figures import (
    ESTIMATED_WAYS,
    NTRU,
    OPERATIONS,
    WAYS,
    Report,
    Target,
    batch_us,
    computing_us,
    count_targets,
    designers,
    limit,
    listed,
    ntru_peer,
    time_targets,
    total_us,
)
from bench.arm.trip import COUNTS, PRICES, trip_us
from bench.report_tables import Table

LWR_SHARES = ("hashing", "multiplying", "transfer", "rest")
NTRU_SHARES = ("hashing", "multiplying", "sorting", "inverting", "rest")


def _schemes(report: Report) -> list[str]:
    return listed(report["armv7_instructions"]["cpu"])


def _ways(report: Report) -> list[str]:
    return list(report["armv7_instructions"])


def _offloads(report: Report) -> list[str]:
    """The ways that make trips, on either core."""
    return list(report["trips"]["direct"])


def _each(figure: Callable[[str], float | None], form: str = ",.0f", unit: int = 1) -> str:
    """keygen / encaps / decaps"""
    values = [figure(operation) for operation in OPERATIONS]
    return " / ".join("-" if value is None else format(value / unit, form) for value in values)


def _least_gain(theirs: Callable[[str], int | None], ours: dict[str, int]) -> str:
    gains = [(theirs(each) or 0) / ours[each] for each in OPERATIONS]
    return f"{int(100 * min(gains)) / 100:.2f}" if min(gains) else "-"


def instructions(report: Report) -> Table:
    heads = ["Scheme", "Designers' C"]
    for way in _ways(report):
        heads += [WAYS[way]] if way == "full" else [WAYS[way], "Least gain"]
    rows: list[tuple[object, ...]] = []
    for scheme in _schemes(report):
        theirs = partial(designers, "armv7_portable_c", scheme)
        row = [scheme, _each(theirs, unit=1000)]
        for way in _ways(report):
            ours = report["armv7_instructions"][way][scheme]
            row.append(_each(ours.get, ".1f" if way == "full" else ".0f", 1000))
            row += [] if way == "full" else [_least_gain(theirs, ours)]
        rows.append(tuple(row))
    return Table("Thousands of emulated ARMv7 instructions in user space", tuple(heads), rows)


def trip(report: Report) -> Table:
    columns = {
        f"{way}, {link}": ways[way]["sable"]["encaps"]
        for link, ways in report["trips"].items()
        for way in _ways(report)[1:]
    }
    rows: list[tuple[object, ...]] = [
        (name, *(counts[key] for counts in columns.values())) for key, name in COUNTS.items()
    ]
    rows.append(("Estimated µs", *(f"{trip_us(counts):.1f}" for counts in columns.values())))
    return Table("The trip of one Sable encapsulation", ("Count", *columns), rows)


def prices() -> Table:
    return Table(
        "What each count of a trip is taken to cost",
        ("For each", "ns", "Source"),
        [(price.name, price.ns, price.source) for price in PRICES],
    )


def split(report: Report, ways: list[str], schemes: list[str], shares: Sequence[str]) -> Table:
    def row(way: str, scheme: str) -> tuple[object, ...]:
        details = report["armv7_details"][way][scheme]
        by_share = [
            {each: details[each]["split"][share] for each in OPERATIONS} for share in shares
        ]
        return (f"{scheme}, {way}", *(_each(share.get, ".1f", 1000) for share in by_share))

    return Table(
        "Where those instructions go, in thousands",
        ("Scheme and way", *(share.capitalize() for share in shares)),
        [row(way, scheme) for way in ways for scheme in schemes],
    )


def prepared(report: Report) -> Table:
    ways = [way for way in _ways(report) if way != "full"]

    def pair(way: str, scheme: str) -> str:
        details = report["armv7_details"][way][scheme]
        counts = (details[f"prepared_{each}"]["instructions"] for each in ("encaps", "decaps"))
        return " / ".join(f"{count / 1000:.0f}" for count in counts)

    return Table(
        "With prepared keys: thousands of instructions for encaps / decaps",
        ("Scheme", *(WAYS[way] for way in ways)),
        [(scheme, *(pair(way, scheme) for way in ways)) for scheme in _schemes(report)],
    )


def keccak(report: Report) -> Table:
    return Table(
        "Emulated instructions for each block of SHA3-256",
        ("Library", "Instructions"),
        list(report["sha3_256_block_instructions"].items()),
    )


def cycles(report: Report) -> Table:
    ways = _offloads(report)

    def cell(way: str, scheme: str) -> str:
        return _each(lambda each: report["armv7_details"][way][scheme][each]["fabric_cycles"])

    return Table(
        "Simulated fabric cycles",
        ("Scheme", *(ESTIMATED_WAYS[way] for way in ways)),
        [(scheme, *(cell(way, scheme) for way in ways)) for scheme in _schemes(report)],
    )


def times(report: Report, link: str, ways: list[str]) -> Table:
    def cell(way: str, scheme: str) -> str:
        return _each(lambda each: total_us(report, way, scheme, each, link))

    return Table(
        f"Estimated microseconds on a ZedBoard, on the {link} link",
        ("Scheme", *(ESTIMATED_WAYS[way] for way in ways)),
        [(scheme, *(cell(way, scheme) for way in ways)) for scheme in _schemes(report)],
    )


def speed_ups(report: Report) -> Table:
    def gain(way: str, scheme: str, operation: str) -> float:
        return total_us(report, "cpu", scheme, operation) / total_us(report, way, scheme, operation)

    return Table(
        "Estimated speed-up over our own NEON code; below 1, the accelerator loses",
        ("Scheme", *(ESTIMATED_WAYS[way] for way in _offloads(report))),
        [
            (scheme, *(_each(partial(gain, way, scheme), ".2f") for way in _offloads(report)))
            for scheme in _schemes(report)
        ],
    )


def prepared_batch(report: Report) -> Table:
    def row(way: str, call: str) -> tuple[object, ...]:
        batch = report["prepared_batch"][way][call]
        parts = batch_us(batch).values()
        rate = f"{1e6 / sum(parts):,.0f}"
        return (ESTIMATED_WAYS[way], call, batch["items"], *(f"{us:.1f}" for us in parts), rate)

    return Table(
        "Estimated time of each Sable decapsulation in a prepared key's batch",
        ("Way", "Call", "Items", "User space, µs", "Trips, µs", "Fabric, µs", "A second"),
        [row(way, call) for way, calls in report["prepared_batch"].items() for call in calls],
    )


def targets(report: Report) -> Table:
    def row(target: Target, if_dearer: str) -> tuple[object, ...]:
        bound = f"at {'least' if target.at_least else 'most'} {target.bound:,g}"
        ours = format(target.ours, target.form) + ("" if target.met else ", missed")
        return (target.name, bound, ours, if_dearer)

    timed = zip(time_targets(report), time_targets(report, trip_factor=2), strict=True)
    return Table(
        "Targets for Sable on the direct link",
        ("Figure", "Target", "Ours", "At twice the trip's prices"),
        [
            *(row(target, "") for target in count_targets(report)),
            *(row(target, format(dearer.ours, dearer.form)) for target, dearer in timed),
        ],
    )


def ntru(report: Report) -> Table:
    def row(scheme: str) -> tuple[object, ...]:
        ours = report["armv7_instructions"]["cpu"][scheme]
        reference = partial(ntru_peer, "armv7_reference_c", scheme)
        paper = partial(ntru_peer, "aarch64_toeplitz", scheme)
        return (
            scheme,
            _each(ours.get, unit=1000),
            _each(partial(limit, "cpu", scheme), unit=1000),
            _each(reference, unit=1000),
            _least_gain(reference, ours),
            _each(paper, unit=1000),
            _least_gain(paper, ours),
        )

    return Table(
        "NTRU on the CPU: thousands of emulated ARMv7 instructions",
        (
            "Set",
            "Ours",
            "Target",
            "Reference C",
            "Least gain",
            "Chen et al., AArch64",
            "Least gain",
        ),
        [row(scheme) for scheme in NTRU],
    )


def ntru_in_the_fabric(report: Report) -> Table:
    def row(scheme: str) -> tuple[object, ...]:
        details = report["armv7_details"]["multiply"][scheme]

        def us(way: str, operation: str) -> float:
            return sum(computing_us(report, way, scheme, operation).values())

        return (
            scheme,
            _each(lambda each: details[each]["instructions"], unit=1000),
            _each(lambda each: details[each]["jobs"]),
            _each(lambda each: details[each]["fabric_cycles"], unit=1000),
            _each(partial(us, "multiply")),
            _each(partial(us, "cpu")),
        )

    return Table(
        "NTRU with the multiplier in the fabric: counts in thousands, and estimated time",
        (
            "Set",
            "Instructions",
            "Jobs",
            "Fabric cycles",
            "µs without the trips",
            "µs on the CPU alone",
        ),
        [row(scheme) for scheme in NTRU],
    )


def avx2(report: Report) -> Table:
    return Table(
        "Thousands of x86-64 instructions with AVX2, by callgrind",
        ("Scheme", "Limit", "Ours", "Least gain"),
        [
            (
                scheme,
                _each(partial(limit, "avx2", scheme), unit=1000),
                _each(ours.get, unit=1000),
                _least_gain(partial(designers, "x86_avx2", scheme), ours),
            )
            for scheme, ours in report["avx2_instructions"].items()
        ],
    )


def for_the_manual(report: Report) -> dict[str, Table]:
    tables = {
        "arm-instructions": instructions(report),
        "arm-trip": trip(report),
        "arm-prices": prices(),
        "arm-split": split(report, ["cpu"], _schemes(report), LWR_SHARES),
        "arm-prepared": prepared(report),
        "arm-keccak": keccak(report),
        "arm-times": times(report, "direct", ["cpu", *_offloads(report)]),
        "arm-times-dmaengine": times(report, "dmaengine", _offloads(report)),
        "arm-speed-ups": speed_ups(report),
        "arm-batch": prepared_batch(report),
        "arm-targets": targets(report),
        "ntru-instructions": ntru(report),
        "ntru-split": split(report, ["cpu"], NTRU, NTRU_SHARES),
        "ntru-fabric": ntru_in_the_fabric(report),
    }
    return tables | ({"avx2": avx2(report)} if "avx2_instructions" in report else {})


def for_the_terminal(report: Report) -> list[Table]:
    longer = {"arm-split": split(report, _ways(report), _schemes(report), LWR_SHARES)}
    shown = for_the_manual(report) | longer
    del shown["arm-prices"]  # too wide, and no result
    return [*shown.values(), cycles(report)]

"""Counts each scheme's instructions, stack and code on an emulated Cortex-M4."""

import argparse
import sys

from bench.arm.figures import OPERATIONS
from bench.m4 import figures, tables
from bench.m4.exchanges import SCHEMES, Exchanges
from bench.m4.machine import PROFILES, CortexM4, by_function

FUNCTIONS_SHOWN = 20


def print_functions(profile: str, scheme: str) -> None:
    exchanges = Exchanges(CortexM4(profile, scheme))
    calls = exchanges.one(scheme)
    for operation in OPERATIONS:
        print(f"\n{profile} {scheme} {operation}")
        counts = by_function(exchanges.image, calls[operation].stretch)
        for name, count in counts.most_common(FUNCTIONS_SHOWN):
            print(f"{count:12,} {name}")


def print_part(profiles: list[str], schemes: list[str], with_functions: bool) -> None:
    for profile in profiles:
        table = tables.beside_the_published(profile, figures.measure_profile(profile, schemes))
        print(f"\n{table.title}\n{table.text()}")
        for scheme in schemes if with_functions else ():
            print_functions(profile, scheme)


def print_all(record: bool) -> None:
    report = figures.measure()
    for table in tables.all_tables(report).values():
        print(f"\n{table.title}\n{table.text()}")
    if record:
        tables.record(report)
    if missed := figures.missed_targets(report):
        sys.exit("\nMissed targets:\n" + "\n".join(missed))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("schemes", nargs="*", metavar="SCHEME", help="all of them by default")
    parser.add_argument("--profile", choices=PROFILES, help="both by default")
    parser.add_argument("--by-function", action="store_true", help="also show where the work is")
    parser.add_argument("--record", action="store_true", help="also rewrite the manual's figures")
    options = parser.parse_args()
    if unknown := set(options.schemes) - set(SCHEMES):
        parser.error(f"unknown scheme '{min(unknown)}': choose from {', '.join(SCHEMES)}")
    is_part = options.schemes or options.profile or options.by_function
    if is_part and options.record:
        parser.error("--record measures everything, so it takes no other argument")

    print("Triples are keygen / encaps / decaps, and sizes are bytes. See docs/cortex-m4.md.")
    try:
        if is_part:
            profiles = [options.profile] if options.profile else list(PROFILES)
            print_part(profiles, options.schemes or list(SCHEMES), options.by_function)
        else:
            print_all(options.record)
    except RuntimeError as error:
        sys.exit(str(error))
    except FileNotFoundError as error:
        sys.exit(f"{error.filename} is missing: `scripts/setup.sh build cortex-m4` installs tools")


if __name__ == "__main__":
    main()

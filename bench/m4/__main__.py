"""Counts the instructions, stack and code of each scheme on an emulated Cortex-M4."""

import argparse

from bench.arm.figures import OPERATIONS
from bench.m4.exchanges import SCHEMES, Exchanges
from bench.m4.machine import PROFILES, CortexM4, by_function

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--profile", choices=PROFILES)
parser.add_argument("--by-function", action="store_true")
parser.add_argument("schemes", nargs="*", metavar="SCHEME")
options = parser.parse_args()
if unknown := set(options.schemes) - set(SCHEMES):
    parser.error(f"unknown scheme '{min(unknown)}': choose from {', '.join(SCHEMES)}")
for profile in [options.profile] if options.profile else PROFILES:
    exchanges = Exchanges(CortexM4(profile))
    for scheme in options.schemes or SCHEMES:
        calls = exchanges.one(scheme)
        footprint = exchanges.build.footprint(scheme)
        counts = [calls[each].stretch.instructions for each in OPERATIONS]
        stack = [len(calls[each].stack) + footprint.static_bytes for each in OPERATIONS]
        print(profile, scheme, "instructions", counts, "stack", stack, "code", footprint.code_bytes)
        for each in OPERATIONS if options.by_function else ():
            print(each)
            for name, count in by_function(exchanges.image, calls[each].stretch).most_common(20):
                print(f"{count:12,} {name}")

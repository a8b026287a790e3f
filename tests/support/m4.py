"""The builds for the Cortex-M4. Tests that use them belong to the xdist group "m4"."""

import functools

from bench.m4.exchanges import Exchanges
from bench.m4.machine import COMPILER, EMULATOR, CortexM4
from tests.support.tools import require


@functools.cache
def build(profile, scheme, flags):
    require(COMPILER[0]), require(EMULATOR)
    return CortexM4(profile, scheme, flags)


@functools.cache
def exchanges(*choices):
    return Exchanges(build(*choices))

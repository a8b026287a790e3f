"""The command on emulated CPUs, which between them take the NEON and the portable kernels."""

import platform

import pytest

from tests.support.tools import built, require
from tests.support.variants import ARMV7


def on_arm(cpu):
    program = ARMV7["O2"].build("scabbard_command") / "bin/scabbard"
    return [require("qemu-arm"), "-cpu", cpu, "-L", "/usr/arm-linux-gnueabihf", program]


def on_x86(cpu):
    if platform.machine() != "x86_64":
        pytest.skip("the host's build is not for x86-64")
    return [require("qemu-x86_64"), "-cpu", cpu, built("bin/scabbard")]

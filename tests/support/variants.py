"""libscabbard and its test programs, built with other compilers and flags."""

import functools
import platform
from dataclasses import dataclass
from pathlib import Path

from tests.support.tools import ROOT, require, run, work_folder


@dataclass(frozen=True)
class Variant:
    name: str
    compiler: str
    flags: str
    profile: str = "fast"

    def __str__(self):
        return self.name

    @property
    def is_arm(self):
        return self.compiler.startswith("arm-")

    @functools.cache  # noqa: B019 (variants are constants)
    def build(self, target):
        """Returns the build folder."""
        compiler = require(self.compiler)
        with work_folder(f"libscabbard-{self.name}") as folder:
            run(
                *(require("cmake"), "-S", ROOT, "-B", folder, "-G", "Ninja"),
                f"-DCMAKE_TOOLCHAIN_FILE={ROOT}/cmake/armv7.cmake"
                if self.is_arm
                else f"-DCMAKE_C_COMPILER={compiler}",
                *("-DCMAKE_BUILD_TYPE=Variant", f"-DCMAKE_C_FLAGS_VARIANT={self.flags}"),
                *("-DSCABBARD_SIMULATORS=OFF", "-DSCABBARD_TEST_PROGRAMS=ON"),
                *("-DSCABBARD_WERROR=ON", f"-DSCABBARD_PROFILE={self.profile}"),
            )
            run("cmake", "--build", folder, "-j", 1, "--target", target)
        return folder

    def command(self, program):
        """Builds a program, and returns the words that run it."""
        path = self.build(program) / "bin" / program
        if not self.is_arm:
            return [path]
        return [require("qemu-arm"), "-cpu", "cortex-a9", "-L", "/usr/arm-linux-gnueabihf", path]


def host_kernels():
    """The kernels that the library should choose on this machine."""
    features = set(Path("/proc/cpuinfo").read_text().split())
    if platform.machine() == "x86_64" and {"avx2", "bmi1", "bmi2"} <= features:
        return "avx2"
    return "neon" if platform.machine() == "armv7l" and "neon" in features else "portable"


LEVELS = ["O0", "O2", "Os", "O3"]

# DWARF 4 is what Valgrind 3.19 reads.
TAINTED = [
    Variant(f"{compiler}-{level}", compiler, f"-{level} -gdwarf-4 -DSCB_TRACK_SECRETS")
    for compiler in ("gcc", "clang")
    for level in LEVELS
]
SMALL = [
    Variant(f"small-{each.name}", each.compiler, each.flags, "small")
    for name in ("gcc-O2", "clang-O3", "gcc-O0")
    for each in TAINTED
    if each.name == name
]
ARMV7 = {
    level: Variant(f"armv7-{level}", "arm-linux-gnueabihf-gcc", f"-{level}") for level in LEVELS
}
# As a distribution builds it: only the vector kernels may use NEON.
ARMV7["O2"] = Variant("armv7-O2-generic", "arm-linux-gnueabihf-gcc", "-O2 -mfpu=vfpv3-d16")
SANITIZED = Variant("sanitized", "gcc", "-O1 -g -fsanitize=address,undefined -fno-sanitize-recover")
SMALL_SANITIZED = Variant("small-sanitized", "gcc", SANITIZED.flags, "small")
THREAD_SANITIZED = Variant("thread-sanitized", "gcc", "-O1 -g -fsanitize=thread")

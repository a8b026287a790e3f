"""Builds the library for a Cortex-M4, links programs with it, and runs them on mps2-an386."""

import bisect
import functools
import re
import shutil
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from bench.arm.counting import ROOT, CounterPlugin, Stretch, qemu_value, run

HERE = Path(__file__).resolve().parent
PROFILES = ("fast", "small")
EMULATOR = "qemu-system-arm"
COMPILER = ("arm-none-eabi-gcc", "-mcpu=cortex-m4", "-mthumb")
INCLUDES = [ROOT / "sw/libscabbard/include", ROOT / "sw/libscabbard/src", ROOT / "bench/arm", HERE]
NIST_CALLS = ("keypair", "keypair_derand", "enc", "enc_derand", "dec")


def board_arguments(image: Path, *arguments: object) -> list[object]:
    """For the emulator. The C library takes at most 255 bytes of arguments, with no spaces."""
    words = "".join(f",arg={qemu_value(word)}" for word in (image.name, *arguments))
    return [
        *("-M", "mps2-an386", "-nodefaults", "-display", "none", "-nic", "none"),
        *("-semihosting-config", f"enable=on,target=native{words}", "-kernel", image),
    ]


def symbols(image: Path) -> list[tuple[int, str]]:
    """The address and name of everything that an image defines, in order."""
    lines = run("arm-none-eabi-nm", "-n", "--defined-only", image).splitlines()
    return [(int(line.split()[0], 16), line.split()[2]) for line in lines]


def by_function(image: Path, stretch: Stretch) -> Counter[str]:
    starts = symbols(image)
    counts: Counter[str] = Counter()
    for address, instructions in stretch.by_address:
        counts[starts[bisect.bisect(starts, (address, "~")) - 1][1]] += instructions
    return counts


@dataclass(frozen=True)
class Footprint:
    """What a scheme's NIST-style calls add to a firmware, with what they take of the C library."""

    code_bytes: int
    static_bytes: int
    needs: set[str]  # of the C library
    mnemonics: set[str]


class CortexM4:
    """A build of cmake/cortex-m4.cmake, under build/m4. `flags` replace CMake's Release flags."""

    def __init__(self, profile: str = "fast", scheme: str = "all", flags: str = "") -> None:
        self.folder = ROOT / "build/m4" / re.sub(r"\W+", "-", f"{profile}-{scheme}{flags}")
        self.compiler = [*COMPILER, *flags.split()]
        self.archive = self.folder / "lib/libscabbard.a"
        if not (self.folder / "build.ninja").exists():
            run(
                *("cmake", "-S", ROOT, "-B", self.folder, "-G", "Ninja", "-DSCABBARD_WERROR=ON"),
                f"-DCMAKE_TOOLCHAIN_FILE={ROOT}/cmake/cortex-m4.cmake",
                f"-DCMAKE_C_COMPILER_LAUNCHER={shutil.which('ccache') or ''}",
                *(f"-DSCABBARD_PROFILE={profile}", f"-DSCABBARD_SCHEME={scheme}"),
                *([f"-DCMAKE_C_FLAGS_RELEASE={flags}"] if flags else []),
            )
        run("cmake", "--build", self.folder, "-j", 1)

    @functools.cached_property
    def counter(self) -> CounterPlugin:
        return CounterPlugin(self.folder, EMULATOR)

    def link(self, source: Path, *more: object) -> Path:
        """The image of a program that may use board.h, mark.h and the library's internals."""
        commands = (self.folder / "compile_commands.json").read_text()
        definitions = sorted(set(re.findall(r"-DSCB_[\w=,]+(?= )", commands)))
        image = self.folder / f"{source.stem}.elf"
        with tempfile.TemporaryDirectory(dir=self.folder) as fresh:  # the last may be running
            run(
                *(*self.compiler, "-O2", "-Wall", "-Wextra", *definitions),
                *(f"-I{folder}" for folder in INCLUDES),
                *("--specs=rdimon.specs", "-T", HERE / "board.ld", "-Wl,--gc-sections"),
                *(source, *more, HERE / "board.c", self.archive, "-o", Path(fresh, image.name)),
            )
            Path(fresh, image.name).replace(image)
        return image

    def run(self, image: Path, *arguments: object) -> str:
        """What a program prints. Raises RuntimeError unless it exits with 0."""
        return run(EMULATOR, *board_arguments(image, *arguments))

    def stretches(
        self, image: Path, *arguments: object, trace: bool = False
    ) -> tuple[str, list[Stretch]]:
        """The same, and each stretch that it marks."""
        mark = next((at for at, name in symbols(image) if name == "board_mark"), None)
        return self.counter.run(*board_arguments(image, *arguments), trace=trace, mark=mark)

    def footprint(self, scheme: str) -> Footprint:
        wanted = [f"-Wl,--require-defined=scabbard_{scheme}_crypto_kem_{to}" for to in NIST_CALLS]
        with tempfile.TemporaryDirectory() as folder:
            image = Path(folder, "footprint.elf")
            run(
                *(*self.compiler, "-nostartfiles", "-Wl,--gc-sections,--entry=0", *wanted),
                *("-T", HERE / "board.ld", "-Wl,--defsym=scabbard_firmware_random=1"),
                *(self.archive, "-o", image, f"-Wl,-Map={image}.map"),
            )
            code, data, zeroed = map(int, run("arm-none-eabi-size", image).split()[6:9])
            listing = run("arm-none-eabi-objdump", "-d", "--no-show-raw-insn", image)
            mnemonics = set(re.findall(r"^ *\w+:\t(\w+)", listing, re.MULTILINE))
            link_map = Path(f"{image}.map").read_text()
            asked = set(re.findall(r"libscabbard\.a\(\S+\) \((?!sca?b)(\w+)\)$", link_map, re.M))
            needs = asked & {name for _, name in symbols(image)}
        return Footprint(code + data, data + zeroed, needs, mnemonics)

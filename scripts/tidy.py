"""Runs clang-tidy on the C and C++ files given, with the flags that the build in build/ uses.

Code for the Cortex-M4 is checked for that target."""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DATABASE = ROOT / "build/tidy"
# For the C programs that tests and benchmarks compile themselves.
OTHER_FLAGS = ["-D_GNU_SOURCE=", "-DPLUGIN_VERSION=1", "-Isw/linux-driver/include"]
OTHER_FLAGS += ["-Isw/libscabbard/include", "-Isw/libscabbard/src", "-Isw/cli"]
OTHER_FLAGS += ["-Itests/board/standalone/bsp", "-Ihw/sim/board/guest"]
M4_FLAGS = ["--target=arm-none-eabi", "-mcpu=cortex-m4", "-O2", "-DSCB_CORTEX_M4", "-DSCB_SMALL"]
M4_FLAGS += ["-Isw/libscabbard/include", "-Isw/libscabbard/src", "-Ibench/arm", "-Ibench/m4"]
ONLY_FOR_M4 = re.compile(r"/(cortex-)?m4/")
PARTLY_FOR_M4 = re.compile(r"^#\s*(el)?if.*SCB_(CORTEX_M4|SMALL)", re.MULTILINE)


def newlib_headers() -> str:
    libc = subprocess.check_output(["arm-none-eabi-gcc", "-print-file-name=libc.a"], text=True)
    return f"-isystem{Path(libc.strip()).parent}/../include"


def entry_for(source: str, flags: list[str]) -> dict[str, object]:
    return {"file": source, "directory": str(ROOT), "arguments": ["cc", *flags, source]}


def tidy(source: str) -> bool:
    command = ["clang-tidy", "--quiet", "-p", str(DATABASE), source]
    done = subprocess.run(command, capture_output=True, text=True, timeout=900)
    if done.returncode:
        print(done.stdout, done.stderr, sep="", end="")
    return done.returncode == 0


def main() -> None:
    sources = [str(ROOT / name) for name in sys.argv[1:]]
    built = json.loads((ROOT / "build/compile_commands.json").read_text())
    # A source that several targets compile is checked once.
    entries = {entry["file"]: entry for entry in reversed(built)}
    m4_flags = [*M4_FLAGS, newlib_headers()]
    chosen = []
    for name, source in zip(sys.argv[1:], sources, strict=True):
        is_only_for_m4 = ONLY_FOR_M4.search(name)
        if not is_only_for_m4:
            chosen.append(entries.get(source) or entry_for(source, OTHER_FLAGS))
        if is_only_for_m4 or PARTLY_FOR_M4.search(Path(source).read_text()):
            chosen.append(entry_for(source, m4_flags))
    DATABASE.mkdir(exist_ok=True)
    (DATABASE / "compile_commands.json").write_text(json.dumps(chosen))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        sys.exit(not all(list(pool.map(tidy, sources))))


if __name__ == "__main__":
    main()

"""Running the command, and the forms in which people save its files."""

import hashlib
import json
import os
import shutil
import subprocess
import textwrap
from pathlib import Path

from tests.support.tools import ROOT, built, require, run, work_folder

SOURCES = ROOT / "sw/cli"
INCLUDE = ROOT / "sw/libscabbard/include"
HERE = ROOT / "tests/sw/cli"
FAKE_CORE = [HERE / "fake_core.c", ROOT / "tests/sw/libscabbard/programs/soft_core.c"]
WRAPPED = [
    "device_open",
    "kem_open",
    "scheme_at",
    "any_scheme_at",
    "scheme_find",
    "scheme_engine_at",
]

KEYGEN = "keygen --scheme sable --pk new.pk --sk new.sk"
ENCAPS = "encaps --scheme sable --pk pk --ct new.ct --ss new.ss"
DECAPS = "decaps --scheme sable --sk sk --ct ct --ss new.ss"

SAVED_AS = {
    "plain": lambda text: text.encode(),
    "lower case": lambda text: text.lower().encode(),
    "upper case": lambda text: text.upper().encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "indented": lambda text: textwrap.indent(text, " \t").replace("\n", "  \n\n").encode(),
    "utf-8 mark": lambda text: text.encode("utf-8-sig"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "powershell": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "utf-16 big-endian unmarked": lambda text: text.encode("utf-16-be"),
    "utf-16 no-break spaces": lambda text: text.replace(" ", "\xa0").encode("utf-16"),
    "a mark on each line": lambda text: textwrap.indent(text, "\ufeff").encode("utf-16"),
    "utf-16 then echo": lambda text: text.encode("utf-16") + b"\n",
    "utf-16 then half a letter": lambda text: text.encode("utf-16") + b"x",
    "utf-16 then ctrl-z": lambda text: text.encode("utf-16") + b"\x1a",
    "utf-16 then zero": lambda text: text.encode("utf-16") + b"\0",
}


def hex_dump(data):
    return "\n".join(textwrap.wrap(data.hex(" "), 48)) + "\n"


def cases_of(rsp):
    """The cases of a clean .rsp file, as dicts of bytes."""
    blocks = [block.splitlines()[1:] for block in rsp.split("\n\n")[1:] if block]
    pairs = [[line.split(" = ") for line in block] for block in blocks]
    return [{name: bytes.fromhex(value) for name, value in case} for case in pairs]


def served_by(engine, listed):
    return [name for name, scheme in listed.items() if engine in scheme["engines"]]


def snapshot():
    return {path.name: path.is_file() and path.read_bytes() for path in Path().iterdir()}


class Command:
    """One build of the command. It runs in the current folder, and on the CPU unless told."""

    def __init__(self, path):
        self.path = path

    def run(self, line, *more, env=None, under=(), **options):
        words = [*line.split(), *more]
        if words and "--backend" not in words and os.path.exists("/dev/scabbard0"):
            words += ["--backend", "cpu"]
        environment = {
            **os.environ,
            "LC_ALL": "C",
            "ASAN_OPTIONS": f"exitcode=99:detect_leaks={0 if under else 1}",
            "UBSAN_OPTIONS": "exitcode=99",
            **(env or {}),
        }
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        done = subprocess.run([*under, self.path, *words], env=environment, timeout=1400, **options)
        done.stderr = done.stderr.decode()
        return done

    def ok(self, line, *more, **options):
        """Standard output of a run that must succeed in silence."""
        done = self.run(line, *more, **options)
        assert (done.returncode, done.stderr) == (0, "")
        return (done.stdout or b"").decode()

    def json(self, line, *more, status=0, **options):
        done = self.run(line, *more, "--json", **options)
        assert (done.returncode, done.stderr) == (status, "")
        return json.loads(done.stdout)

    def fails(self, line, *more, status=1, **options):
        """The one-line message of a run that must fail and leave its folder as it was."""
        before = snapshot()
        done = self.run(line, *more, **options)
        assert done.returncode == status, done.stderr
        assert snapshot() == before
        message, *rest = done.stderr.splitlines()
        assert rest == (["Try 'scabbard --help'."] if status == 2 else [])
        assert message.startswith("scabbard: ")
        return message.removeprefix("scabbard: ")


def build_preload(name, folder):
    """NAME.c as a library for LD_PRELOAD."""
    library = folder / f"{name}.so"
    run(require("gcc"), "-shared", "-fPIC", "-Wl,-z,now", HERE / f"{name}.c", "-o", library)
    return str(library)


def build_sanitized():
    """The command under ASan and UBSan, with fake_core.c as its simulator and its every device,
    and with new_scheme.c's scheme."""
    library = built("lib/libscabbard.a")
    inputs = [library, *FAKE_CORE, FAKE_CORE[1].with_suffix(".h"), HERE / "support.py"]
    inputs += [HERE / "new_scheme.c", *sorted(SOURCES.rglob("*.[ch]"))]
    stamp = hashlib.sha256(b"".join(path.read_bytes() for path in inputs)).hexdigest()
    compiler = [require("gcc"), "-std=c11", "-D_GNU_SOURCE", f"-I{INCLUDE}", f"-I{SOURCES}"]
    with work_folder("command") as folder:
        tree = folder / "tree"
        if not (tree / stamp).exists():
            shutil.rmtree(tree, ignore_errors=True)
            (tree / "bin").mkdir(parents=True)
            (tree / "lib").mkdir()
            fake = tree / "fake_core.o"
            run(*compiler, "-O3", "-fPIC", "-r", *FAKE_CORE, "-o", fake)
            run(*compiler, "-shared", fake, "-o", tree / "lib/libscabbard-sim.so")
            run(
                *compiler,
                *["-Og", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"],
                *['-DINSTALLED_LIBDIR="../lib"', '-DMULTIARCH_LIBDIR="../lib"'],
                *[*SOURCES.rglob("*.c"), fake, HERE / "new_scheme.c", library, "-ldl", "-pthread"],
                *[f"-Wl,--wrap=scabbard_{name}" for name in WRAPPED],
                *["-o", tree / "bin/scabbard"],
            )
            (tree / stamp).touch()
    return tree / "bin/scabbard"

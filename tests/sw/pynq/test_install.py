"""Each way to install gives a package and a command that work outside the checkout."""

import json
import sys
import zipfile

import pytest

from tests.support.tools import run
from tests.sw.pynq import installs
from tests.sw.pynq.installs import Environment

EXCHANGE = """
import importlib.metadata, sys, numpy, scabbard
assert scabbard.__file__.startswith(sys.prefix), scabbard.__file__
assert scabbard.__version__ == importlib.metadata.version("scabbard")
kem = scabbard.KEM("sable", backend=sys.argv[1])
keys = kem.keygen()
sent = kem.encaps(keys.public_key)
assert kem.decaps(keys.secret_key, sent.ciphertext) == sent.shared_secret
one = [1] + [0] * 255
assert kem.matvec([[numpy.arange(256)]], [one]).tolist() == [list(range(256))]
print(sys.version.split()[0], numpy.__version__)
"""


def check_works(environment, backend):
    printed = environment.run("python", "-c", EXCHANGE, backend).stdout
    answers = environment.run(
        "scabbard", "kat", "--scheme=sable", "--count=1", "--backend", backend
    )
    assert answers.stdout.startswith("# Sable\n\ncount = 0\n")
    return printed


def check_says_how_to_get_the_simulator(environment):
    failed = environment.run("python", "-c", EXCHANGE, "sim", check=False)
    assert "scabbard.UnavailableError" in failed.stderr
    assert "install Verilator" in failed.stderr


@pytest.mark.xdist_group("wheel")
def test_a_wheel(wheel, tmp_path):
    environment = Environment(tmp_path / "with space")
    environment.pip("install", wheel)
    assert check_works(environment, "sim").split()[1].startswith("2.")
    assert environment.run("scabbard", "--no-such-option", check=False).returncode == 2
    environment.run("scabbard-notebooks", "mine")
    assert (environment.folder / "mine/1-key-exchange.ipynb").is_file()

    names = zipfile.ZipFile(wheel).namelist()
    assert "-py3-none-linux_" in wheel.name
    assert "scabbard/py.typed" in names
    assert not [name for name in names if not name.startswith("scabbard") or name.endswith(".a")]


@pytest.mark.xdist_group("wheel")
def test_the_oldest_python_and_numpy(wheel, tmp_path):
    environment = Environment(tmp_path / "env", installs.python_of("oldest"))
    environment.pip("install", wheel)  # which compiles every module
    python, numpy = check_works(environment, "sim").split()
    assert (python[:4], numpy[:5]) == ("3.8.", "1.20.")
    modules = [name for name in zipfile.ZipFile(wheel).namelist() if name.endswith(".py")]
    assert len(list(environment.folder.glob("lib/*/site-packages/scabbard/**/*.pyc"))) == len(
        modules
    )


@pytest.mark.parametrize("verilator", [False, pytest.param(True, marks=pytest.mark.long)])
@pytest.mark.parametrize("route", ["folder", "git"])
def test_from_source(route, verilator, tmp_path):
    source = installs.copy_source(tmp_path / "source")
    build = source / "bitstreams/pynq-z2-rtl"
    build.mkdir(parents=True)
    for name in ("scabbard.bit", "scabbard.hwh", "timing.rpt"):
        (build / name).write_text("a test's file")
    if route == "git":
        author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
        for command in (["init", "-q"], ["add", "-f", "."], [*author, "commit", "-qm", "Test"]):
            run("git", *command, cwd=source)

    environment = Environment(tmp_path / "env")
    environment.pip(
        "install",
        f"git+{source.as_uri()}" if route == "git" else ".",
        cwd=source,
        env={"CMAKE_ARGS": "" if verilator else installs.WITHOUT_VERILATOR},
    )
    source.rename(tmp_path / "moved")
    check_works(environment, "sim" if verilator else "cpu")
    if not verilator:
        check_says_how_to_get_the_simulator(environment)
    packaged = environment.folder.glob("lib/*/site-packages/scabbard/overlays/pynq-z2-rtl/*")
    assert sorted(path.name for path in packaged) == ["scabbard.bit", "scabbard.hwh"]


def test_the_verilator_that_make_set_up_is_found(tmp_path):
    source = installs.copy_source(tmp_path / "source")
    verilator = source / ".tools/verilator/bin/verilator"
    verilator.parent.mkdir(parents=True)
    verilator.write_text('#!/bin/sh\ntouch "$0.ran"\n')  # the build gets no further with this one
    verilator.chmod(0o755)
    Environment(tmp_path / "env").pip("install", ".", cwd=source, check=False)
    assert verilator.with_suffix(".ran").exists()


def test_the_command_and_the_entry_points_load_no_library(scabbard):
    code = "import sys, json, scabbard.__main__, scabbard.notebooks, scabbard.overlays\n"
    code += "print(json.dumps(list(sys.modules)))"
    env = installs.variables(PYTHONPATH=scabbard.__path__[0] + "/..")
    loaded = json.loads(run(sys.executable, "-c", code, env=env).stdout)
    assert not {"cffi", "numpy", "pynq"} & set(loaded)

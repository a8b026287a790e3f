"""What `make install` gives, used from outside the checkout after it has been moved."""

import os
import re
from pathlib import Path

import pytest

from tests.packaging.recipes import AGREE, EXAMPLES, configure, pkg_config
from tests.support.kem_model import SCHEMES
from tests.support.library import call
from tests.support.tools import BUILD, built, require, run

SIMULATED = Path(__file__).parent / "simulated"

pytestmark = pytest.mark.xdist_group("install")


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    built("lib/libscabbard.a")
    folder = tmp_path_factory.mktemp("install")
    run(require("cmake"), "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture(scope="module")
def libdir(prefix):
    return next(prefix.rglob("libscabbard.a")).parent


def public_headers(prefix):
    """Without nist_schemes.h, which is a part of nist.h."""
    return [h for h in (prefix / "include/scabbard").iterdir() if h.name != "nist_schemes.h"]


def test_the_example_builds_with_pkg_config(libdir, tmp_path):
    flags, example = pkg_config(libdir, "--cflags", "--libs", "scabbard"), tmp_path / "exchange"
    run("cc", EXAMPLES / "exchange.c", *flags, f"-Wl,-rpath,{libdir}", "-o", example)
    assert run(example).stdout == AGREE
    assert run(example, "kyber", check=False).stderr.startswith("exchange: no scheme has that name")
    assert pkg_config(libdir, "--modversion", "scabbard") == [call("version").decode()]


def test_the_example_builds_with_cmake(prefix, tmp_path):
    configure(EXAMPLES, tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", tmp_path)
    assert run(tmp_path / "exchange").stdout == run(tmp_path / "exchange_static").stdout == AGREE
    assert "libscabbard" not in run("readelf", "-d", tmp_path / "exchange_static").stdout


@pytest.mark.parametrize("name", ["sim", "sim-fast", "hls"])
def test_a_simulator_links_by_name(prefix, libdir, tmp_path, name):
    built(f"lib/libscabbard-{name}.so")
    configure(SIMULATED, tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}", f"-DNAME={name}")
    run("cmake", "--build", tmp_path)
    flags = pkg_config(libdir, "--cflags", "--libs", f"scabbard-{name}")
    flags += [f"-DOPEN=scabbard_{name.replace('-', '_')}_open", f"-Wl,-rpath,{libdir}"]
    run("cc", SIMULATED / "main.c", *flags, "-o", tmp_path / "by_pkg_config")
    for program in "by_target", "by_file_name", "by_pkg_config":
        assert run(tmp_path / program).stdout == "opened\n"


def test_the_package_works_without_the_simulators_and_names_a_missing_one(tmp_path):
    for component in "runtime", "development":
        run("cmake", "--install", BUILD, "--component", component, "--prefix", tmp_path / "prefix")
    search = f"-DCMAKE_PREFIX_PATH={tmp_path}/prefix"
    configure(EXAMPLES, tmp_path / "plain", search)
    refused = configure(SIMULATED, tmp_path / "simulated", search, "-DNAME=sim", check=False)
    assert "The simulator 'sim' is not installed" in refused.stderr


def test_a_staged_tree_can_be_used_in_place(tmp_path):
    run("cmake", "--install", BUILD, "--prefix", "/opt/x", env=os.environ | {"DESTDIR": tmp_path})
    libdir = next(tmp_path.rglob("libscabbard.a")).parent
    assert pkg_config(libdir, "--cflags", "scabbard") == ["-I/opt/x/include"]
    here = f"--define-variable=install_prefix={tmp_path}/opt/x"
    moved = pkg_config(libdir, here, "--cflags", "scabbard")
    assert moved == [f"-I{tmp_path}/opt/x/include"]


@pytest.mark.parametrize("language", [("c", "-std=c99"), ("c++", "-std=c++11")], ids=["c", "c++"])
def test_each_header_stands_alone(prefix, language):
    strict = "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only"
    for header in public_headers(prefix):
        source = f"#include <scabbard/{header.name}>\nint main(void);\n"
        run("cc", *strict, "-I", prefix / "include", "-x", *language, "-", input=source)


@pytest.mark.parametrize("library", ["libscabbard.so", "libscabbard.a"])
def test_the_api_is_exported_and_nothing_else(prefix, libdir, library):
    headers = [h for h in public_headers(prefix) if h.name not in ("sim.h", "hls.h")]
    source = "".join(f'#include "{header}"\n' for header in headers)
    text = run("cc", "-E", "-I", prefix / "include", "-", input=source).stdout
    declared = set(re.findall(r"\b(scabbard_\w+)\(", text))
    declared.remove("scabbard_firmware_random")  # which firmware defines, for the library to call
    assert {f"scabbard_{name}_crypto_kem_dec" for name in SCHEMES} < declared

    symbols = run("readelf", "-sW", libdir / library).stdout
    defined = re.findall(r"(?:GLOBAL|WEAK) +(\w+) +\d+ (\S+)", symbols)
    assert {name for visibility, name in defined if visibility != "HIDDEN"} == declared
    # A static link sees hidden names too. C reserves those that start with two underscores.
    assert {name for _, name in defined if not name.startswith(("scb_", "__"))} == declared


def test_the_library_needs_only_libc_and_has_no_global_state(libdir):
    dynamic = run("readelf", "-d", libdir / "libscabbard.so").stdout
    assert re.findall(r"\((NEEDED|SONAME)\).*\[(.*)\]", dynamic) == [
        ("NEEDED", "libc.so.6"),
        ("SONAME", "libscabbard.so.0"),
    ]
    sections = run("size", "-A", libdir / "libscabbard.a").stdout
    writable = re.findall(r"^\.t?(?:bss|data)(?!\.rel\.ro)\S* +(\d+)", sections, re.M)
    assert set(writable) == {"0"}

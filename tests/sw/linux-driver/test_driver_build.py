"""The driver's linters, and what it installs. tests/board runs it."""

import re

import pytest

from hw.sim.board.image import DRIVER, copy_driver, kbuild, prepare
from tests.board.guest import ON_THE_BOARD
from tests.support.tools import ROOT, require, run

pytestmark = ON_THE_BOARD  # for its kernel

SOURCES = sorted(DRIVER.glob("*.c"))
HEADERS = [DRIVER / "axi_dma_registers.h", DRIVER / "driver.h", DRIVER / "link.h"]
STRICT = ["W=1", "KCFLAGS=-Werror", "C=2"]


@pytest.fixture(autouse=True)
def _tools():
    for program in ("arm-linux-gnueabihf-gcc", "sparse", "dtc", "flex", "bison"):
        require(program)


def test_it_is_clean_under_w1_and_sparse_on_6_1(tmp_path):
    assert kbuild(prepare("debug"), copy_driver(tmp_path), *STRICT, "modules") == ""
    assert (tmp_path / "scabbard.ko").exists()


def test_it_is_clean_under_w1_and_sparse_on_6_12(tmp_path):
    # Debian builds modpost for the host, and it cannot read a 32-bit table of devices.
    assert kbuild(prepare("headers") / "build", copy_driver(tmp_path), *STRICT, "scabbard.o") == ""
    assert (tmp_path / "scabbard.o").exists()


def test_it_is_clean_under_checkpatch():
    files = [*SOURCES, *HEADERS, *DRIVER.glob("*/**/*.[ch]"), *DRIVER.glob("*.dtso")]
    checkpatch = prepare("source") / "scripts/checkpatch.pl"
    options = ["--strict", "--no-tree", "--no-summary", "--terse", "--quiet", "--file"]
    done = run("perl", checkpatch, *options, *files)
    assert done.stdout == ""


def test_the_installed_files_are_all_that_dkms_needs(tmp_path):
    stage = tmp_path / "stage"
    run("cp", "-a", "--parents", "sw/linux-driver", "sw/libscabbard/include", tmp_path, cwd=ROOT)
    done = run("make", "-C", tmp_path / "sw/linux-driver", "install-files", f"DESTDIR={stage}")
    assert "Warning" not in done.stderr
    run("rm", "-r", tmp_path / "sw")

    version = re.search(r"PROJECT_VERSION ([\d.]+)", (ROOT / "CMakeLists.txt").read_text())[1]
    source = stage / f"usr/src/scabbard-{version}"
    kbuild(prepare("debug"), source, "modules")  # DKMS's default command
    module = re.search(r'BUILT_MODULE_NAME\[0]="(.*)"', (source / "dkms.conf").read_text())[1]
    assert b"alias=of:N*T*Cscabbard,accelerator" in (source / f"{module}.ko").read_bytes()

    assert (stage / "lib/firmware/scabbard-driver.dtbo").exists()
    rule = (stage / "etc/udev/rules.d/60-scabbard.rules").read_text()
    assert 'GROUP="scabbard", MODE="0660"' in rule

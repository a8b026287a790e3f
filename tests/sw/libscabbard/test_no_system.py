"""The KEMs and the CPU backend need no operating system."""

import itertools
import subprocess
from pathlib import Path

import pytest

from tests.support import ntru_model
from tests.support.kem_model import SCHEMES
from tests.support.tools import ROOT, built, require, run, work_folder

FIRMWARE = Path(__file__).parent / "programs/firmware.c"
CORTEX_M4 = "-Os -mthumb -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -fno-pie -fno-stack-protector"
INCLUDE = f"-I{ROOT}/sw/libscabbard/include"


@pytest.fixture(scope="module")
def bare_archive():
    compiler = require("arm-linux-gnueabihf-gcc")
    with work_folder("libscabbard-bare") as folder:
        run(
            *(require("cmake"), "-S", ROOT, "-B", folder, "-G", "Ninja", "-DSCABBARD_WERROR=ON"),
            *("-DCMAKE_SYSTEM_NAME=Generic", "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY"),
            *(f"-DCMAKE_C_COMPILER={compiler}", f"-DCMAKE_C_FLAGS={CORTEX_M4}"),
            "-DCMAKE_BUILD_TYPE=None",
        )
        run("cmake", "--build", folder, "-j", 1)
    return folder / "lib/libscabbard.a"


@pytest.mark.parametrize("name", ["sable", *ntru_model.SCHEMES])
def test_a_key_exchange_links_and_runs_with_only_memcpy_and_memset(name, bare_archive, tmp_path):
    program = tmp_path / "firmware"
    run(
        *("arm-linux-gnueabihf-gcc", *CORTEX_M4.split(), "-nostdlib", "-static", INCLUDE),
        *(f"-Dname={name}", f"-DNAME={name.upper()}", FIRMWARE, bare_archive, "-o", program),
    )
    written = subprocess.check_output([require("qemu-arm"), "-cpu", "max", program], timeout=60)

    model = ntru_model.SCHEMES.get(name)
    lengths = (model.keygen_coins_bytes, model.encaps_coins_bytes) if model else (96, 32)
    model = model or SCHEMES[name]
    counting = itertools.cycle(range(256))
    keygen_coins, encaps_coins = (bytes(itertools.islice(counting, length)) for length in lengths)
    pk, sk = model.keygen(keygen_coins)
    ct, ss = model.encaps(pk, encaps_coins)
    assert written == pk + sk + ct + ss + ss


def linked_for(scheme, folder):
    """What a static link takes from the library for one NIST-style call."""
    program = folder / f"{scheme}.so"
    run(
        *(require("cc"), "-shared", "-nostdlib", "-u", f"scabbard_{scheme}_crypto_kem_enc"),
        *(built("lib/libscabbard.a"), "-lgcc", "-o", program),
    )
    return program


@pytest.mark.parametrize("scheme", ["sable", "ntruhrss701"])
def test_on_linux_the_cpu_needs_only_random_bytes_of_the_system(scheme, tmp_path):
    needed = set(run(require("nm"), "-uj", linked_for(scheme, tmp_path)).stdout.split())
    # Names with two underscores are the compiler's and errno's.
    needed = {name for name in needed if not name.startswith(("mem", "__"))}
    assert needed - {"getauxval"} == {"getrandom"}


def test_a_program_links_only_the_family_that_it_calls(tmp_path):
    parts = {"lwr", "ntru", "ternary", "sort", "invert"}

    def linked_parts(scheme):
        symbols = run(require("nm"), "-j", linked_for(scheme, tmp_path)).stdout
        return {part for part in parts if f"scb_{part}" in symbols}

    assert linked_parts("sable") == {"lwr"}
    assert linked_parts("ntruhrss701") == parts - {"lwr"}

"""What a firmware's author meets: the manual's example, the build's options, and a chip's ways."""

import io
import itertools
import re
from pathlib import Path

import pytest

from bench.m4.exchanges import SCHEMES, read_stack
from bench.m4.machine import COMPILER, EMULATOR, board_arguments, symbols
from bench.m4.tables import PAGE
from tests.support.m4 import build
from tests.support.tools import ROOT, require, run

pytestmark = pytest.mark.xdist_group("m4")

HERE = Path(__file__).parent
ONE_OF_EACH_RING = ["florete", "espada", "lightsaber", "ntruhps2048509"]


def test_the_manuals_example_runs(tmp_path):
    (example,) = re.findall(r"```c\n(.*?)```", PAGE.read_text(), re.DOTALL)
    (tmp_path / "example.c").write_text(example)
    m4 = build("fast", "sable", "")
    assert m4.run(m4.link(HERE / "chip.c", tmp_path / "example.c")) == "agreed\n"


def test_a_failing_random_source_leaves_zeros_and_none_of_its_bytes(m4, tmp_path):
    m4.run(m4.link(HERE / "failing_random.c"), tmp_path / "out")
    output = io.BytesIO((tmp_path / "out").read_bytes())
    for _ in itertools.product(SCHEMES, ("keygen", "encaps")):
        assert read_stack(output) == read_stack(output) != b""
    assert not output.read()


def test_the_calls_of_a_handle_take_misaligned_buffers(m4):
    assert m4.run(m4.link(HERE / "handles.c"), *ONE_OF_EACH_RING).split() == ONE_OF_EACH_RING


def test_interrupts_change_no_result(m4):
    arguments = board_arguments(m4.link(HERE / "interrupts.c"), *ONE_OF_EACH_RING)
    # Time is then counted in instructions, so that an interrupt can come after any of them.
    counts = run(EMULATOR, *arguments, "-icount", "shift=0", timeout=120).stdout.split()
    assert [int(count) > 1000 for count in counts] == [True] * len(ONE_OF_EACH_RING)


def test_a_firmware_without_a_random_source_does_not_link(m4, tmp_path):
    wanted = "-Wl,--gc-sections,--entry=scabbard_sable_crypto_kem_keypair"
    done = run(*m4.compiler, "-nostartfiles", wanted, m4.archive, "-o", tmp_path / "a", check=False)
    assert set(re.findall(r"undefined reference to `(\w+)", done.stderr)) == {
        "scabbard_firmware_random"
    }


def test_a_build_of_one_scheme_has_no_other_and_is_smaller():
    alone, whole = build("fast", "sable", ""), build("fast", "all", "")
    image = alone.link(ROOT / "bench/m4/operations.c")
    assert not [name for _, name in symbols(image) if re.search("saber|ntru|espada", name)]
    with pytest.raises(RuntimeError, match="scheme && in && out failed"):
        alone.run(image, "saber", image, alone.folder / "unused", 0)
    assert alone.footprint("sable").code_bytes < whole.footprint("sable").code_bytes / 2


def test_a_build_of_one_scheme_offloads_products_but_refuses_full_offload():
    m4 = build("fast", "sable", "")
    m4.run(m4.link(HERE / "offload.c", ROOT / "tests/sw/libscabbard/programs/soft_core.c"))


def compile_commands(source, folder, *options):
    run(
        require("cmake"), "-S", source, "-B", folder, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *options
    )
    return (folder / "compile_commands.json").read_text()


@pytest.mark.parametrize(
    ("toolchain", "kernel"),
    [("cortex-m4", "keccak_permute.S"), ("zynq-standalone", "keccak_neon.S")],
)
def test_flags_of_ones_own_keep_the_target(toolchain, kernel, tmp_path):
    file = f"-DCMAKE_TOOLCHAIN_FILE={ROOT}/cmake/{toolchain}.cmake"
    assert kernel in compile_commands(ROOT, tmp_path, file, "-DCMAKE_C_FLAGS=-g")


def test_a_parent_may_name_the_cpu_in_its_compile_options(tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.18)\n"
        "project(firmware C)\n"
        "add_compile_options(-mcpu=cortex-m4 -mthumb $<$<CONFIG:Debug>:-g>)\n"
        f'add_subdirectory("{ROOT}" scabbard)\n'
    )
    bare = "-DCMAKE_SYSTEM_NAME=Generic", "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY"
    compiler = f"-DCMAKE_C_COMPILER={require(COMPILER[0])}"
    assert "keccak_permute.S" in compile_commands(tmp_path, tmp_path / "build", *bare, compiler)


@pytest.mark.parametrize("option", ["SCABBARD_PROFILE", "SCABBARD_SCHEME"])
def test_an_unknown_choice_is_refused(option, tmp_path):
    toolchain = f"-DCMAKE_TOOLCHAIN_FILE={ROOT}/cmake/cortex-m4.cmake"
    done = run(
        require("cmake"), "-S", ROOT, "-B", tmp_path, toolchain, f"-D{option}=tiny", check=False
    )
    assert done.returncode != 0
    assert f"Unknown {option} 'tiny'" in done.stderr

"""What a firmware's author meets: the manual's example, one scheme, and no random bytes."""

import io
import itertools
import re
from pathlib import Path

import pytest

from bench.m4.exchanges import SCHEMES, read_stack
from bench.m4.machine import symbols
from bench.m4.tables import PAGE
from tests.support.m4 import build
from tests.support.tools import ROOT, require, run

pytestmark = pytest.mark.xdist_group("m4")

HERE = Path(__file__).parent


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


@pytest.mark.parametrize("option", ["SCABBARD_PROFILE", "SCABBARD_SCHEME"])
def test_an_unknown_choice_is_refused(option, tmp_path):
    toolchain = f"-DCMAKE_TOOLCHAIN_FILE={ROOT}/cmake/cortex-m4.cmake"
    done = run(
        require("cmake"), "-S", ROOT, "-B", tmp_path, toolchain, f"-D{option}=tiny", check=False
    )
    assert done.returncode != 0
    assert f"Unknown {option} 'tiny'" in done.stderr

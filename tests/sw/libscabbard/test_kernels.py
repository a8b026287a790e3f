"""The NEON, AVX2 and portable kernels agree, and each CPU gets those that it can run."""

import json

import pytest

from tests.support import known_answers
from tests.support.emulated import on_arm, on_x86
from tests.support.kem_model import SCHEMES
from tests.support.tools import run
from tests.support.variants import ARMV7, SANITIZED, TAINTED, host_kernels

SAMPLED = [SANITIZED, TAINTED[-1], ARMV7["O3"]]
OTHERS = [variant for variant in [*TAINTED, *ARMV7.values()] if variant not in SAMPLED]


@pytest.mark.parametrize(
    "variant", [*SAMPLED, *(pytest.param(each, marks=pytest.mark.long) for each in OTHERS)], ids=str
)
@pytest.mark.parametrize("program", ["check_kernels", "check_ternary"])
def test_vector_kernels_agree_with_the_portable_ones(variant, program):
    wanted = "neon" if variant.is_arm else host_kernels()
    if wanted == "portable":
        pytest.skip("the library has no vector kernels for this CPU")
    assert run(*variant.command(program)).stdout.strip() == wanted


@pytest.mark.parametrize(
    ("emulate", "cpu", "kernels"),
    [
        (on_arm, "cortex-a9", "neon"),
        (on_arm, "cortex-a9,neon=off", "portable"),
        (on_x86, "Nehalem", "portable"),
        (on_x86, "max,-bmi2", "portable"),
    ],
)
def test_each_cpu_gives_the_known_answers(emulate, cpu, kernels, long):
    def scabbard(*words):
        return run(*emulate(cpu), *words, "--backend", "cpu").stdout

    assert json.loads(scabbard("info", "--json"))["kernels"] == kernels
    whole = long or cpu in ("cortex-a9", "Nehalem")
    for name, model in SCHEMES.items():
        text = scabbard("kat", "--scheme", name, "--count", 100 if whole else 2)
        if whole:
            assert known_answers.digest(text) == known_answers.DIGESTS[name]
        else:
            assert text == known_answers.rsp_text(model.title, list(known_answers.cases(model, 2)))

"""The C test programs, under Valgrind, the sanitizers and QEMU."""

import collections
import os
import re

import pytest

from tests.support import known_answers
from tests.support.kem_model import SCHEMES
from tests.support.tools import built, require, run
from tests.support.variants import ARMV7, SANITIZED, TAINTED, THREAD_SANITIZED, host_kernels

# KiB of stack that a call may take, on the CPU and with an accelerator.
STACK_LIMITS = {
    "florete": (44, 10),
    "espada": (18, 10),
    "lightsable": (24, 10),
    "sable": (30, 10),
    "firesable": (36, 10),
    "lightsaber": (24, 10),
    "saber": (30, 10),
    "firesaber": (36, 10),
}
ALWAYS_ON_THE_CPU = ("check-key", "open-keys")


def with_either_kernels(variants):
    cases = []
    for variant in variants:
        marks = () if "O3" in variant.name else pytest.mark.long
        cases.append(pytest.param(variant, "best", id=variant.name))
        cases.append(pytest.param(variant, "portable", id=f"{variant}-portable", marks=marks))
    return pytest.mark.parametrize(("variant", "kernels"), cases)


def valgrind(variant, *arguments, kernels="best"):
    command = [require("valgrind"), "-q", "--error-exitcode=9", *variant.command("check_taint")]
    return run(*command, *arguments, check=False, env={**os.environ, "KERNELS": kernels})


@with_either_kernels(TAINTED)
def test_no_branch_or_address_depends_on_a_secret(variant, kernels):
    done = valgrind(variant, kernels=kernels)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.strip() == (host_kernels() if kernels == "best" else kernels)


def test_valgrind_sees_a_branch_on_a_secret():
    done = valgrind(TAINTED[0], "lightsable")
    assert done.returncode == 9
    assert "Conditional jump" in done.stderr


@pytest.mark.parametrize("variant", ARMV7.values(), ids=str)
def test_armv7_code_calls_no_division(variant):
    archive = variant.build("scabbard_static") / "lib/libscabbard.a"
    needed = run(require("arm-linux-gnueabihf-nm"), "-u", archive).stdout
    assert "getrandom" in needed
    assert not re.findall(r"\b(?!scb_)\w*(?:div|mod)\w*", needed)


@pytest.mark.parametrize("variant", [SANITIZED, ARMV7["O3"]], ids=str)
def test_answers_at_every_alignment(variant, tmp_path):
    ((_, keygen_coins, encaps_coins),) = known_answers.case_coins(1)
    (tmp_path / "coins").write_bytes(keygen_coins + encaps_coins)
    with open(tmp_path / "coins") as coins:
        printed = run(*variant.command("check_answers"), stdin=coins).stdout

    wanted = []
    for name, model in SCHEMES.items():
        pk, sk = model.keygen(keygen_coins)
        ct, ss = model.encaps(pk, encaps_coins)
        rejected = model.decaps(sk, bytes([ct[0] ^ 1]) + ct[1:])
        fields = [field.hex() for field in (pk, sk, ct, ss, rejected)]
        wanted += [[name, backend, *fields] for backend in ("cpu", "jobs")]
    assert [line.split() for line in printed.splitlines()][: len(wanted)] == wanted


def check_stack(command, kernels="best", batch_kib=0):
    peaks = collections.defaultdict(int)
    for line in run(*command, env={**os.environ, "KERNELS": kernels}).stdout.splitlines():
        scheme, backend, call, peak, leftover = line.split()
        assert (int(leftover) > 0) == (call == "control"), line
        backend = "cpu" if call in ALWAYS_ON_THE_CPU else backend
        peaks[scheme, backend] = max(peaks[scheme, backend], int(peak))
    print(f"peak stack in bytes: {dict(peaks)}")
    for scheme, limits in STACK_LIMITS.items():
        for backend, limit in ("cpu", limits[0]), ("jobs", limits[1] + batch_kib):
            assert 0 < peaks[scheme, backend] <= 1024 * limit, (scheme, backend)


def test_stack_is_small_and_keeps_no_secret():
    check_stack([built("bin/check_stack")])


def test_a_batch_that_fills_its_jobs_takes_a_bounded_stack():
    check_stack([built("bin/check_stack"), 100], batch_kib=10)


@pytest.mark.parametrize("kernels", ["best", "portable"])
@pytest.mark.parametrize("variant", [*TAINTED, *ARMV7.values()], ids=str)
def test_stack_in_other_builds(variant, kernels):
    check_stack(variant.command("check_stack"), kernels)


def test_threads_do_not_race():
    assert run(*THREAD_SANITIZED.command("check_threads")).stderr == ""


def test_threads_on_armv7():
    run(*ARMV7["O3"].command("check_threads"))


@pytest.mark.parametrize(
    "case",
    [
        "random-retries",
        "random-fails",
        "no-memory",
        "closing-wipes",
        "children-differ",
        "fork-in-job",
        "fork-in-job-on-old-kernel",
        "busy",
    ],
)
def test_a_system_that_fails_forks_or_stalls(case):
    run(*SANITIZED.command("check_system"), case)

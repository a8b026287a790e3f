"""The C test programs, under Valgrind, the sanitizers and QEMU."""

import collections
import itertools
import os
import re

import pytest

from tests.support import known_answers, ntru_model
from tests.support.kem_model import SCHEMES
from tests.support.tools import built, require, run
from tests.support.variants import (
    ARMV7,
    SANITIZED,
    SMALL,
    SMALL_SANITIZED,
    TAINTED,
    THREAD_SANITIZED,
    host_kernels,
)

# KiB of stack that a call may take, on the CPU and with an accelerator.
STACK_LIMITS = {
    "florete": (42, 10),
    "espada": (16, 10),
    "lightsable": (19, 10),
    "sable": (23, 10),
    "firesable": (28, 10),
    "lightsaber": (19, 10),
    "saber": (23, 10),
    "firesaber": (28, 10),
}
NTRU_STACK_LIMITS = {
    "ntruhps2048509": (37, 38),
    "ntruhps2048677": (50, 51),
    "ntruhps4096821": (59, 60),
    "ntruhrss701": (56, 57),
}
# With widths and samplers that no named scheme has.
OWN_SET_STACK_LIMITS = {
    "saber,l=2,q=12,p=7,c=6,eta=5,w=4": (30, 10),
    "espada,l=5,q=14,p=11,c=6,eta=2,w=8": (18, 10),
    "florete,p=7,c=3,w=13": (44, 10),
}
SMALL_STACK_LIMIT = 13  # of which 6 are wiped on any host, whatever the work took
ALWAYS_ON_THE_CPU = ("check-key", "check-damaged-key", "public-key-of", "open-keys")
NTRU = list(ntru_model.SCHEMES)


def environment(kernels="best", scheme=None):
    """Without a scheme, the programs take the listed ones."""
    return {**os.environ, "KERNELS": kernels, **({"SCHEME": scheme} if scheme else {})}


def with_either_kernels(variants):
    cases = []
    for variant in variants:
        marks = () if "O3" in variant.name else pytest.mark.long
        cases.append(pytest.param(variant, "best", id=variant.name))
        cases.append(pytest.param(variant, "portable", id=f"{variant}-portable", marks=marks))
    return pytest.mark.parametrize(("variant", "kernels"), cases)


def with_ntru_in_turn(variants):
    """Each build with either kernels and each set. The sample gives the builds one set each, and
    has the portable kernels only at -O3."""
    return pytest.mark.parametrize(
        ("variant", "kernels", "scheme"),
        [
            pytest.param(variant, kernels, scheme, marks=() if sampled else pytest.mark.long)
            for index, variant in enumerate(variants)
            for turn, kernels in enumerate(("best", "portable"), start=index + index // len(NTRU))
            for scheme in NTRU
            for sampled in [
                scheme == NTRU[turn % len(NTRU)] and (kernels == "best" or "O3" in variant.name)
            ]
        ],
        ids=str,
    )


def valgrind(variant, *arguments, kernels="best", scheme=None):
    command = [require("valgrind"), "-q", "--error-exitcode=9", *variant.command("check_taint")]
    return run(*command, *arguments, check=False, env=environment(kernels, scheme))


def check_taint(variant, kernels, scheme=None):
    done = valgrind(variant, kernels=kernels, scheme=scheme)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.strip() == (host_kernels() if kernels == "best" else kernels)


@with_either_kernels(TAINTED)
def test_no_branch_or_address_depends_on_a_secret(variant, kernels):
    check_taint(variant, kernels)


@with_ntru_in_turn(TAINTED)
def test_no_branch_or_address_depends_on_a_secret_of_ntru(variant, kernels, scheme):
    check_taint(variant, kernels, scheme)


@pytest.mark.parametrize("kernels", ["best", "portable"])
@pytest.mark.parametrize("scheme", OWN_SET_STACK_LIMITS)
def test_no_branch_or_address_depends_on_a_secret_of_an_own_set(scheme, kernels):
    check_taint(TAINTED[0], kernels, scheme)


@pytest.mark.parametrize("scheme", ["lightsable", "ntruhps2048509"])
def test_valgrind_sees_a_branch_on_a_secret(scheme):
    done = valgrind(TAINTED[0], scheme)
    assert done.returncode == 9
    assert "Conditional jump" in done.stderr


@pytest.mark.parametrize("variant", ARMV7.values(), ids=str)
def test_armv7_code_calls_no_division(variant):
    archive = variant.build("scabbard_static") / "lib/libscabbard.a"
    needed = run(require("arm-linux-gnueabihf-nm"), "-u", archive).stdout
    assert "getrandom" in needed
    assert not re.findall(r" U (?!scb_)\w*(?:div|mod)\w*", needed)


def check_answers(variant, models, keygen_coins, encaps_coins, folder, env):
    (folder / "coins").write_bytes(keygen_coins + encaps_coins)
    with open(folder / "coins") as coins:
        printed = run(*variant.command("check_answers"), stdin=coins, env=env).stdout

    wanted = []
    for name, model in models.items():
        pk, sk = model.keygen(keygen_coins)
        ct, ss = model.encaps(pk, encaps_coins)
        rejected = model.decaps(sk, bytes([ct[0] ^ 1]) + ct[1:])
        fields = [field.hex() for field in (pk, sk, ct, ss, rejected)]
        wanted += [[name, backend, *fields] for backend in ("cpu", "jobs")]
    assert [line.split() for line in printed.splitlines()][: len(wanted)] == wanted


@pytest.mark.parametrize("variant", [SANITIZED, ARMV7["O3"]], ids=str)
def test_answers_at_every_alignment(variant, tmp_path):
    ((_, *coins),) = known_answers.case_coins(1)
    check_answers(variant, SCHEMES, *coins, tmp_path, environment())


@pytest.mark.parametrize("scheme", NTRU)
@pytest.mark.parametrize(
    ("variant", "kernels"),
    [
        (SANITIZED, "best"),
        (SANITIZED, "portable"),
        (ARMV7["O3"], "best"),
        pytest.param(ARMV7["O3"], "portable", marks=pytest.mark.long),
    ],
    ids=str,
)
def test_answers_of_ntru_at_every_alignment(variant, kernels, scheme, tmp_path):
    model = ntru_model.SCHEMES[scheme]
    ((_, *coins),) = known_answers.case_coins(1, model.requests)
    check_answers(variant, {scheme: model}, *coins, tmp_path, environment(kernels, scheme))


def check_stack(command, kernels="best", scheme=None, batch_kib=0):
    """Returns the peak of each scheme, backend and call."""
    calls = {}
    peaks = collections.defaultdict(int)
    for line in run(*command, env=environment(kernels, scheme)).stdout.splitlines():
        name, backend, call, peak, leftover = line.split()
        assert (int(leftover) > 0) == (call == "control"), line
        backend = "cpu" if call in ALWAYS_ON_THE_CPU else backend
        calls[name, backend, call] = int(peak)
        peaks[name, backend] = max(peaks[name, backend], int(peak))
    print(f"peak stack in bytes: {dict(peaks)}")
    unlisted = NTRU_STACK_LIMITS | OWN_SET_STACK_LIMITS
    for name, limits in ({scheme: unlisted[scheme]} if scheme else STACK_LIMITS).items():
        for backend, limit in ("cpu", limits[0]), ("jobs", limits[1] + batch_kib):
            assert 0 < peaks[name, backend] <= 1024 * limit, (name, backend)
    return calls


@pytest.mark.parametrize("scheme", [None, *NTRU, *OWN_SET_STACK_LIMITS])
def test_stack_is_small_and_keeps_no_secret(scheme):
    check_stack([built("bin/check_stack")], scheme=scheme)


@pytest.mark.parametrize("scheme", [None, *NTRU])
def test_a_batch_that_fills_its_jobs_takes_a_bounded_stack(scheme):
    check_stack([built("bin/check_stack"), 100], scheme=scheme, batch_kib=10)


@pytest.mark.parametrize("kernels", ["best", "portable"])
@pytest.mark.parametrize("variant", [*TAINTED, *ARMV7.values()], ids=str)
def test_stack_in_other_builds(variant, kernels):
    check_stack(variant.command("check_stack"), kernels)


@with_ntru_in_turn([*TAINTED, *ARMV7.values()])
def test_stack_of_ntru_in_other_builds(variant, kernels, scheme):
    check_stack(variant.command("check_stack"), kernels, scheme)


def first_then_long(variants):
    later = [pytest.param(each, marks=pytest.mark.long) for each in variants[1:]]
    return pytest.mark.parametrize("variant", [variants[0], *later], ids=str)


@first_then_long(SMALL)
def test_no_branch_or_address_depends_on_a_secret_in_the_small_profile(variant):
    check_taint(variant, "best")


@first_then_long(SMALL)
def test_the_small_profile_takes_less_stack_and_keeps_no_secret(variant):
    peaks = check_stack(variant.command("check_stack"))
    for name, call in itertools.product(SCHEMES, ["keygen", "encaps", "decaps", "check-key"]):
        assert peaks[name, "cpu", call] <= 1024 * SMALL_STACK_LIMIT, (name, call)


@first_then_long([SMALL[0], SMALL_SANITIZED])
def test_answers_of_the_small_profile_at_every_alignment(variant, tmp_path):
    ((_, *coins),) = known_answers.case_coins(1)
    check_answers(variant, SCHEMES, *coins, tmp_path, environment())
    model = ntru_model.SCHEMES[NTRU[0]]
    ((_, *coins),) = known_answers.case_coins(1, model.requests)
    check_answers(variant, {NTRU[0]: model}, *coins, tmp_path, environment(scheme=NTRU[0]))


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
        "large-set",
        "children-differ",
        "fork-in-job",
        "fork-in-job-on-old-kernel",
        "busy",
    ],
)
def test_a_system_that_fails_forks_or_stalls(case):
    run(*SANITIZED.command("check_system"), case)


@pytest.mark.parametrize("case", ["random-retries", "random-fails", "no-memory", "closing-wipes"])
def test_ntru_on_a_system_that_fails(case):
    run(*SANITIZED.command("check_system"), case, env=environment(scheme="ntruhps2048509"))

"""Every scheme on the emulated Cortex-M4: its bytes, and that its secrets do not show."""

import itertools

import numpy as np
import pytest

from bench.m4.exchanges import SCHEMES, Case
from bench.m4.machine import PROFILES
from tests.support import kem_model, known_answers, m4, ntru_cases, ntru_model

pytestmark = pytest.mark.xdist_group("m4")

MODELS = kem_model.SCHEMES | ntru_model.SCHEMES
DIGESTS = known_answers.DIGESTS | known_answers.NTRU_DIGESTS
FIRST_CASE_DIGESTS = known_answers.FIRST_CASE_DIGESTS | known_answers.NTRU_FIRST_CASE_DIGESTS
HARD_FLOAT = "-mfloat-abi=hard -mfpu=fpv4-sp-d16"


def target(scheme, profile, holds="all", flags="", **options):
    name = "-".join([scheme, profile, *["alone"] * (holds != "all"), *flags.split()[:1]])
    return pytest.param((scheme, (profile, holds, flags)), id=name, **options)


TARGETS = [
    *itertools.starmap(target, itertools.product(SCHEMES, PROFILES)),
    target("sable", "fast", "sable"),
    target("saber", "small", "saber", f"-Os {HARD_FLOAT}"),
    target("florete", "fast", "florete", f"-O2 {HARD_FLOAT}", marks=pytest.mark.long),
    target("espada", "small", "espada", "-Og", marks=pytest.mark.long),
    target("ntruhps2048509", "fast", "ntruhps2048509", "-Os", marks=pytest.mark.long),
    target("sable", "fast", "sable", "-O0", marks=pytest.mark.long),
]


@pytest.fixture(scope="module", params=TARGETS)
def scheme_and_build(request):
    return request.param


@pytest.fixture(scope="module")
def scheme(scheme_and_build):
    return scheme_and_build[0]


@pytest.fixture(scope="module")
def exchanges(scheme_and_build):
    return m4.exchanges(*scheme_and_build[1])


@pytest.fixture(scope="module")
def traced(scheme, exchanges):
    """Exchanges with random coins, with every bit clear, and with every bit set."""
    random = Case.seeded(scheme, 1)
    lengths = [len(part) for part in vars(random).values()]
    extremes = [Case(*(bytes([byte]) * length for length in lengths)) for byte in (0, 255)]
    return exchanges.run(scheme, [random, *extremes], trace=True)


def test_the_known_answers(scheme, exchanges, long):
    model, row = MODELS[scheme], SCHEMES[scheme]
    is_ntru = scheme in ntru_model.SCHEMES
    requests = model.requests if is_ntru else known_answers.LISTED_REQUESTS
    is_whole = long and exchanges.build.folder.name.endswith("all")
    drawn = list(known_answers.case_coins(100 if is_whole else 1, requests))
    cases = [Case(*coins, bytes(row.ciphertext_bytes)) for _, *coins in drawn]

    answers = []
    for (seed, *_), calls in zip(drawn, exchanges.run(scheme, cases), strict=True):
        (pk, sk), (ct, ss) = calls["keygen"].results, calls["encaps"].results
        assert calls["decaps"].results == [ss]
        answers.append({"seed": seed, "pk": pk, "sk": sk, "ct": ct, "ss": ss})
    first_case = known_answers.case_text(0, answers[0])
    assert known_answers.digest(first_case) == FIRST_CASE_DIGESTS[scheme]
    if is_whole:
        assert known_answers.digest(known_answers.rsp_text(model.title, answers)) == DIGESTS[scheme]


@pytest.mark.long
@pytest.mark.parametrize("profile", PROFILES)
@pytest.mark.parametrize("name", SCHEMES)
def test_each_build_that_the_figures_come_from_matches_the_model(name, profile):
    model, case = MODELS[name], Case.seeded(name, 3)
    pk, sk = model.keygen(case.keygen_coins)
    ct, ss = model.encaps(pk, case.encaps_coins)
    forged = bytes(a ^ b for a, b in zip(ct, case.flips, strict=True))
    (calls,) = m4.exchanges(profile, name, "").run(name, [case])
    results = [call.results for call in calls.values()]
    assert results == [[pk, sk], [ct, ss], [ss], [model.rejection_secret(sk, forged)]]


def forgeries(scheme, pk, ct):
    model = MODELS[scheme]
    if scheme in ntru_model.SCHEMES:
        found = ntru_cases.forgeries(model, pk, np.random.default_rng(0)).values()
        return list({failed_test: forged for forged, failed_test in found}.values())
    # A low bit as a rule leaves the message as it was, so that only the comparison can tell.
    places = 0, model.vector_bytes // 2, model.vector_bytes - 1, model.vector_bytes, len(ct) - 1
    return [ct[:at] + bytes([ct[at] ^ 1]) + ct[at + 1 :] for at in places]


def test_forgeries_in_misaligned_buffers_give_the_rejection_secret(scheme, exchanges):
    model, case = MODELS[scheme], Case.seeded(scheme, 2)
    pk, sk = model.keygen(case.keygen_coins)
    ct, ss = model.encaps(pk, case.encaps_coins)
    forged = forgeries(scheme, pk, ct)
    flips = [bytes(a ^ b for a, b in zip(ct, each, strict=True)) for each in forged]
    cases = [Case(case.keygen_coins, case.encaps_coins, each) for each in flips]

    for each, calls in zip(forged, exchanges.run(scheme, cases, offset=1), strict=True):
        results = [call.results for call in calls.values()]
        assert results == [[pk, sk], [ct, ss], [ss], [model.rejection_secret(sk, each)]]


@pytest.mark.parametrize("operation", ["keygen", "encaps", "decaps"])
def test_no_branch_address_or_dead_stack_depends_on_a_secret(traced, operation):
    names = [operation, "forged"] if operation == "decaps" else [operation]
    calls = [exchange[name] for exchange in traced for name in names]
    assert len({call.results[-1] for call in calls}) > 1
    assert len({call.stretch.trace for call in calls}) == 1
    for name in names:
        columns = zip(*(reversed(exchange[name].stack) for exchange in traced), strict=True)
        assert not [depth for depth, column in enumerate(columns) if len(set(column)) > 1]


def test_it_needs_no_heap_system_static_memory_division_or_fpu(scheme, exchanges):
    footprint = exchanges.build.footprint(scheme)
    assert footprint.needs <= {"memcpy", "memmove", "memset"}
    assert footprint.static_bytes == 0
    assert "eor" in footprint.mnemonics
    assert not {name for name in footprint.mnemonics if name.startswith(("v", "udiv", "sdiv"))}

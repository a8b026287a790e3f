"""Sets of one's own, named at run time."""

import ctypes as c
import random
import sys

import pytest

from spec.schemes import RULES
from tests.support.library import (
    Accelerator,
    Buffer,
    Kem,
    LibraryError,
    Options,
    PreparedKey,
    Status,
    call,
    ffi,
)
from tests.support.model_core import ModelCore
from tests.support.own_sets import DEGREES, own_set, random_set
from tests.support.queues import Queue
from tests.support.tools import ROOT, run

AUTO = 2
# The most that each core multiplies, as (n, l, q, eta).
LIMITS = {
    "sim": [(64, 12, 15, 7), (256, 4, 11, 1), (256, 4, 13, 5), (768, 1, 12, 5)],
    "sim-fast": [(64, 12, 15, 3), (64, 12, 15, 7), (256, 4, 13, 5), (768, 1, 12, 2)],
}
SAMPLERS_ETA = 5


def check_against_model(kem, model, count=1):
    rng = random.Random(model.title)
    coins = [(rng.randbytes(96), rng.randbytes(32)) for _ in range(count)]
    pks, sks = zip(*(model.keygen(first) for first, _ in coins), strict=True)
    sent = [model.encaps(pk, second) for pk, (_, second) in zip(pks, coins, strict=True)]
    cts, secrets = zip(*sent, strict=True)
    for_keygen, for_encaps = map(b"".join, zip(*coins, strict=True))
    join = b"".join

    assert kem.keygen(for_keygen, count) == (join(pks), join(sks))
    assert kem.encaps(join(pks), for_encaps, count) == (join(cts), join(secrets))
    received = [model.decaps(sk, ct) for sk, ct in zip(sks, cts, strict=True)]
    assert kem.decaps(join(sks), join(cts), count) == join(received)

    kem.check_secret_key(sks[0])
    forged = cts[0][:-1] + bytes([cts[0][-1] ^ 1])
    assert PreparedKey("public", kem, pks[0]).encaps(coins[0][1]) == sent[0]
    both = PreparedKey("secret", kem, sks[0]).decaps(cts[0] + forged, 2)
    assert both == received[0] + model.decaps(sks[0], forged)


def refusal(name, accelerator=None, engine=None, offload=False):
    """The status of opening the set, and what the library says of it."""
    with pytest.raises(LibraryError) as error:
        Kem(name, accelerator, engine, offload)
    where = accelerator and accelerator._as_parameter_
    options = Options(c.sizeof(Options), where, engine and engine.encode(), offload)
    text = Buffer(256)
    call("kem_refusal", text, name.encode(), c.byref(options))
    return error.value.status, text.read().partition(b"\0")[0].decode()


@pytest.mark.parametrize("n", DEGREES)
def test_random_sets_match_the_model_on_the_cpu(n, long):
    for seed in range(40 if long else 8):
        chosen = random_set(f"{n} {seed}", n)
        kem = Kem(chosen.name)
        assert (kem.scheme.name, kem.scheme.title) == (chosen.name.encode(), chosen.title.encode())
        check_against_model(kem, chosen.model)


@pytest.mark.parametrize("full", [False, True], ids=["multiply", "full"])
@pytest.mark.parametrize("backend", LIMITS)
def test_random_sets_match_the_model_through_each_core(backend, full, long):
    with Accelerator.simulated(backend) as core:
        for n, rank, q, eta in LIMITS[backend]:
            for seed in range(10 if long else 3):
                most = n, rank, q, min(eta, SAMPLERS_ETA) if full else eta
                chosen = random_set(f"{backend} {most} {seed}", *most)
                jobs = core.usage.jobs
                # Four items are the fewest that use a place in the scratch memory again.
                count = 1 if seed else 4
                check_against_model(Kem(chosen.name, core, None, full), chosen.model, count)
                assert core.usage.jobs > jobs, chosen.name


@pytest.mark.parametrize("backend", LIMITS)
@pytest.mark.parametrize(
    "chosen",
    [
        own_set("saber", l=4, p=12, c=11, w=16),
        own_set("florete", q=12, p=11, c=10, eta=5, w=16),
        own_set("saber", l=4, p=3, c=2, w=16),
        own_set("espada", l=1, q=7, p=6, c=5, eta=1, w=2),
    ],
    ids=lambda chosen: chosen.name,
)
def test_the_extremes_fit_in_the_scratch_memory(chosen, backend):
    with Accelerator.simulated(backend) as core:
        check_against_model(Kem(chosen.name, core, None, True), chosen.model, 2)


def test_a_released_core_refuses_only_what_its_scratch_memory_cannot_hold():
    with ModelCore(released=True).open() as core:
        for chosen in [
            own_set("saber", l=4, p=12, c=11, w=16),
            own_set("saber", l=4, p=3, c=2, w=16),
            own_set("florete", q=12, p=11, c=7, w=16),
            own_set("florete", q=12, p=10, c=9),
        ]:
            check_against_model(Kem(chosen.name, core, None, True), chosen.model)
        for c_bits in 8, 9, 10:
            chosen = own_set("florete", q=12, p=11, c=c_bits)
            with pytest.raises(LibraryError, match="JOB_REFUSED"):
                check_against_model(Kem(chosen.name, core, None, True), chosen.model)


ON_A_SMALL_THREAD = """
import sys, threading
from tests.support.library import Kem, PreparedKey

def exchange(kem):
    pk, sk = kem.keygen(bytes(96))
    ct, ss = kem.encaps(pk, bytes(32))
    print(ss == kem.decaps(sk, ct) == PreparedKey("secret", kem, sk).decaps(ct))

threading.stack_size(64 * 1024)
for name in sys.argv[1:]:
    thread = threading.Thread(target=exchange, args=[Kem(name)])
    thread.start()
    thread.join()
"""


def test_any_set_runs_on_a_small_thread():
    names = ["florete,l=16,q=16,p=15", *(f"saber,l={rank}" for rank in range(5, 17))]
    printed = run(sys.executable, "-c", ON_A_SMALL_THREAD, *names, cwd=ROOT).stdout
    assert printed.split() == ["True"] * len(names)


def test_compact_saber_keys_change_nothing_else():
    compact, official = Kem("saber,w=4"), Kem("saber")
    coins = bytes(range(96))
    (pk, sk), (official_pk, official_sk) = compact.keygen(coins), official.keygen(coins)
    ct, ss = official.encaps(pk, coins[:32])
    assert (pk, len(sk), len(official_sk)) == (official_pk, 1440, 2304)
    assert compact.encaps(pk, coins[:32]) == (ct, ss)
    assert compact.decaps(sk, ct) == ss


BROKEN_RULES = {
    "sable,l=0": "l must be from 1",
    "sable,l=17": "l must be from 1",
    f"sable,l={2**32 + 3}": "l must be from 1",
    "sable,q=17": "q must be at most",
    "sable,p=11": "p must be less than q",
    "sable,c=9": "c must be less than p",
    "sable,B=3": "B must be 1, 2 or 4",
    "espada,c=4": "B must be less than c",
    "espada,B=2": "n * B must be",
    "sable,n=512": "n * B must be",
    "saber,eta=0": "eta must be from 1",
    "saber,eta=8": "eta must be from 1",
    "saber,w=17": "w must be at most",
    "sable,eta=2": "eta must be less than 2^(w - 1)",
    "sable,w=0": "eta must be less than 2^(w - 1)",
}
BAD_TEXTS = {
    **dict.fromkeys(
        ["sable,", "sable,l", "sable,l=", "sable,l=-1", "sable, l=2", "sable,x=1", "sable,l=2.5"],
        "each change must be",
    ),
    "sable,l=2,L=2": "each number may be changed only once",
    "ntruhrss701,q=12": "only Scabbard's and Saber's sets take changes",
}


@pytest.mark.parametrize(("name", "rule"), (BROKEN_RULES | BAD_TEXTS).items())
def test_a_set_that_cannot_work_is_refused_with_its_rule(name, rule):
    status, text = refusal(name)
    assert (status, text[: len(rule)]) == (Status.SCHEME, rule)


def test_every_rule_is_tried():
    assert {refusal(name)[1] for name in BROKEN_RULES} == set(RULES)


def test_an_unknown_name_breaks_no_rule():
    assert refusal("kyber,l=2") == (Status.SCHEME, "")


@pytest.mark.parametrize(
    ("name", "engine", "full", "limit"),
    [
        ("espada,l=13", None, False, "the espada engine takes l up to 12, not 13"),
        ("espada,q=16", None, True, "the espada engine takes q up to 15, not 16"),
        ("espada,eta=6", None, True, "the core's sampler takes eta up to 5, not 6"),
        ("sable,eta=2,w=3", "sable", False, "the sable engine takes eta up to 1, not 2"),
        ("sable,n=128,B=2", None, False, "no engine of the core has the ring of n = 128"),
        ("sable,l=2", "espada", False, "no such engine of the core has the ring of n = 256"),
        (
            *("sable,l=5", None, False),
            "the sable engine takes l up to 4, not 5; the florete engine takes l up to 4, not 5",
        ),
    ],
)
def test_a_set_past_the_core_is_refused_with_the_limit(name, engine, full, limit):
    with Accelerator.simulated() as core:
        assert refusal(name, core, engine, full)[1] == limit


def test_auto_takes_what_the_limits_leave(accelerator):
    assert Kem("espada,l=13", accelerator, None, AUTO).engine is None
    assert Kem("espada,eta=6", accelerator, None, AUTO).engine == "espada"


@pytest.mark.parametrize(
    ("given", "name"),
    [("ESPADA,C=06,L=10,q=15", b"espada,l=10,c=6"), ("sable,b=1,l=3", b"sable")],
)
def test_a_set_has_one_name(given, name):
    kem = Kem(given)
    assert kem.scheme.name == name
    assert bool(call("scheme_identifiers", c.byref(kem.scheme))) == (name == b"sable")


def test_a_handle_fits_in_the_callers_storage():
    handle, storage = c.c_void_p(), Buffer(ffi.sizeof("scabbard_kem_storage"))
    assert call("kem_init", c.byref(handle), storage, b"saber,w=4", None) == Status.OK
    assert call("kem_scheme", handle).contents.secret_key_bytes == 1440
    storage.read()
    assert call("kem_init", c.byref(handle), None, b"saber", None) == Status.NULL
    assert not handle


def test_prepared_keys_and_queues_outlive_their_handle():
    chosen = own_set("espada", l=10, c=6)
    pk, sk = chosen.model.keygen(bytes(96))
    ct, ss = chosen.model.encaps(pk, bytes(32))
    with ModelCore().open() as core:
        first, second = Kem(chosen.name, core), Kem("espada,c=6,l=10", core)
        key, queue = PreparedKey("secret", first, sk), Queue(second)
        key.scheme = queue.scheme = type(first.scheme).from_buffer_copy(first.scheme)
        del first, second
        others = [Kem("espada,l=10,c=6,eta=4") for _ in range(2)]  # they reuse that memory
        with queue:
            operation = queue.decaps(key, ct)
            alike = PreparedKey("public", others[0], pk)
            assert queue.encaps(alike).status == Status.KEY_SCHEME
            queue.finish()
        assert operation.written == (ss,)

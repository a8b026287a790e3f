"""NTRU against its known answers and the model: on each kind of CPU, and through both cores."""

import json

import pytest

from bench.builds import COMPACT, FAST
from tests.support import known_answers, ntru_cases
from tests.support.emulated import on_arm, on_x86
from tests.support.kem_model import hash_h
from tests.support.library import Accelerator, Kem, LibraryError, PreparedKey, Status
from tests.support.ntru_model import SCHEMES
from tests.support.places import Place
from tests.support.queues import Queue
from tests.support.tools import run

ON_THE_CPU = [Place(name, "cpu") for name in SCHEMES]
ON_THE_RTL = [Place(name, "rtl", core=core) for name in SCHEMES for core in (COMPACT, FAST)]
# One set of each kind, and each core.
SAMPLED_RTL = [Place("ntruhps2048509", "rtl"), Place("ntruhrss701", "rtl", core=FAST)]

everywhere = pytest.mark.parametrize("place", ON_THE_CPU + ON_THE_RTL, ids=str)
sampling_the_rtl = pytest.mark.parametrize(
    "place",
    ON_THE_CPU
    + [pytest.param(p, marks=() if p in SAMPLED_RTL else pytest.mark.long) for p in ON_THE_RTL],
    ids=str,
)
on_the_cpu = pytest.mark.parametrize("place", ON_THE_CPU, ids=str)
on_other_cpus = pytest.mark.parametrize(
    ("emulate", "cpu", "kernels"),
    [
        (on_arm, "cortex-a9", "neon"),
        (on_x86, "Nehalem", "portable"),
        pytest.param(on_arm, "cortex-a9,neon=off", "portable", marks=pytest.mark.long),
    ],
)


@pytest.fixture
def model(place):
    return SCHEMES[place.scheme]


@pytest.fixture
def keys(model, rng):
    return model.keygen(rng.bytes(model.keygen_coins_bytes))


def joined(results):
    """The results of single operations, as a batch gives them."""
    return tuple(map(b"".join, zip(*results, strict=True)))


def check_digests(model, text, count):
    first_case = text.split("\n\n")[1] + "\n"
    assert known_answers.digest(first_case) == known_answers.NTRU_FIRST_CASE_DIGESTS[model.name]
    if count == 100:
        assert known_answers.digest(text) == known_answers.NTRU_DIGESTS[model.name]


@on_the_cpu
def test_the_model_gives_the_known_answers(model, long):
    count = 100 if long else 1
    cases = known_answers.cases(model, count, model.requests)
    check_digests(model, known_answers.rsp_text(model.title, cases), count)


@everywhere
def test_known_answers(place, kem, model, long):
    count = 100 if long or place.backend == "cpu" else 1
    cases = list(known_answers.cases(kem, count, model.requests))
    check_digests(model, known_answers.rsp_text(model.title, cases), count)
    assert all(kem.decaps(case["sk"], case["ct"]) == case["ss"] for case in cases)
    assert (kem.engine is None) == (place.backend == "cpu")


@on_the_cpu
@on_other_cpus
def test_known_answers_with_other_kernels(model, emulate, cpu, kernels):
    command = [*emulate(cpu), "--backend", "cpu"]
    assert json.loads(run(*command, "info", "--json").stdout)["kernels"] == kernels
    check_digests(model, run(*command, "kat", "--scheme", model.name).stdout, 100)


@sampling_the_rtl
def test_each_test_of_validity_rejects_alone(kem, model, keys, rng):
    pk, sk = keys
    ct, ss = model.encaps(pk, rng.bytes(model.encaps_coins_bytes))

    def cycles():
        return kem.accelerator and kem.accelerator.usage.last_cycles

    assert kem.decaps(sk, ct) == ss
    good_cycles, failed_alone = cycles(), set()
    for what, (forged, test) in ntru_cases.forgeries(model, pk, rng).items():
        assert test is None or model.failed_tests(sk, forged) == {test}, what
        assert kem.decaps(sk, forged) == model.rejection_secret(sk, forged), what
        assert cycles() == good_cycles
        failed_alone.add(test)
    applies = {"range": True, "weight": not model.is_hrss, "padding": model.padding_bits > 0}
    assert failed_alone - {None} == {test for test in applies if applies[test]}


@on_the_cpu
def test_every_coefficient_of_r_is_tested(kem, model, keys, rng, long):
    pk, sk = keys
    last = model.n - 2
    indices = range(last + 1) if long else [*range(0, last, 31), *range(last - 16, last + 1)]
    for index in indices:
        forged = ntru_cases.with_r_out_of_range(model, pk, rng, index, rng.choice([-2, 2]))
        assert kem.decaps(sk, forged) == model.rejection_secret(sk, forged), index


@sampling_the_rtl
def test_unusual_coins(kem, model, rng):
    for what, coins in ntru_cases.unusual_coins(model, rng).items():
        pk, sk = model.keygen(coins)
        ct, ss = model.encaps(pk, coins[:-32])
        assert kem.keygen(coins) == (pk, sk), what
        assert kem.encaps(pk, coins[:-32]) == (ct, ss), what
        assert kem.decaps(sk, ct) == model.decaps(sk, ct), what


@sampling_the_rtl
def test_unused_bits_of_a_key_mean_nothing(kem, model, keys, rng):
    (pk, sk), coins = keys, rng.bytes(model.encaps_coins_bytes)
    ct, ss = model.encaps(pk, coins)
    assert kem.encaps(ntru_cases.with_padding(model, pk), coins) == (ct, ss)
    for what, respelt in ntru_cases.respelt_secret_keys(model, sk).items():
        assert kem.decaps(respelt, ct) == ss, what
        assert PreparedKey("secret", kem, respelt).decaps(ct) == ss, what


@sampling_the_rtl
@pytest.mark.parametrize("byte", [b"\x00", b"\xff"])
def test_any_bytes_are_a_key(kem, model, rng, byte):
    pk, sk, coins = (
        byte * model.pk_bytes,
        byte * model.sk_bytes,
        rng.bytes(model.encaps_coins_bytes),
    )
    ct, ss = model.encaps(pk, coins)
    assert kem.encaps(pk, coins) == (ct, ss)
    assert kem.decaps(sk, ct) == model.decaps(sk, ct)


@pytest.mark.parametrize(
    "place", [p for p in ON_THE_CPU + ON_THE_RTL if "hrss" in p.scheme], ids=str
)
def test_hrss_accepts_the_ciphertext_of_zeros(kem, model, keys):
    assert kem.decaps(keys[1], bytes(model.ct_bytes)) == hash_h(bytes(2 * model.ternary_bytes))


@on_the_cpu
@on_other_cpus
def test_unusual_inputs_with_other_kernels(model, keys, rng, emulate, cpu, kernels, tmp_path, long):
    def scabbard(line, **inputs):
        for name, data in inputs.items():
            (tmp_path / name).write_text(data.hex())
        options = "--backend", "cpu", "--force", "--scheme", model.name
        run(*emulate(cpu), *line.split(), *options, cwd=tmp_path)

    def files(*names):
        return tuple((tmp_path / name).read_bytes() for name in names)

    for what, coins in ntru_cases.unusual_coins(model, rng).items():
        scabbard(f"keygen --pk pk --sk sk --coins {coins.hex()}")
        assert files("pk", "sk") == model.keygen(coins), what
    pk, sk = keys
    forgeries = [forged for forged, _ in ntru_cases.forgeries(model, pk, rng).values()]
    for forged in forgeries if long else forgeries[::4]:
        scabbard("decaps --sk sk --ct ct --ss ss", sk=sk, ct=forged)
        assert files("ss") == (model.rejection_secret(sk, forged),)


@sampling_the_rtl
def test_a_batch_equals_its_single_operations(kem, model, rng):
    keygen_coins = [rng.bytes(model.keygen_coins_bytes) for _ in range(3)]
    encaps_coins = [rng.bytes(model.encaps_coins_bytes) for _ in range(3)]
    pairs = [model.keygen(coins) for coins in keygen_coins]
    sent = [model.encaps(pk, coins) for (pk, _), coins in zip(pairs, encaps_coins, strict=True)]
    pks, sks = joined(pairs)
    assert kem.keygen(b"".join(keygen_coins), 3) == (pks, sks)
    assert kem.encaps(pks, b"".join(encaps_coins), 3) == joined(sent)

    for_another_key = sent[0][0]
    sent[1] = for_another_key, model.rejection_secret(pairs[1][1], for_another_key)
    cts, secrets = joined(sent)
    assert kem.decaps(sks, cts, 3) == secrets


@on_the_cpu
def test_random_calls_agree_and_never_repeat(kem):
    count = 9
    pks, sks = kem.keygen(count=count)
    cts, secrets = kem.encaps(pks, count=count)
    assert kem.decaps(sks, cts, count) == secrets
    for data in pks, secrets:
        assert len({data[at : at + 32] for at in range(0, len(data), len(data) // count)}) == count


@sampling_the_rtl
def test_prepared_keys_give_the_plain_results(kem, model, keys, rng):
    pk, sk = keys
    coins = [rng.bytes(model.encaps_coins_bytes) for _ in range(2)]
    sent = [model.encaps(pk, each) for each in coins]
    public, secret = PreparedKey("public", kem, pk), PreparedKey("secret", kem, sk)
    assert public.encaps(coins[0]) == sent[0]
    assert public.encaps(b"".join(coins), 2) == joined(sent)

    forged = b"\xff" * model.ct_bytes
    cts, secrets = joined([*sent, (forged, model.rejection_secret(sk, forged)), public.encaps()])
    assert secret.decaps(cts, 4) == secrets


@sampling_the_rtl
def test_a_queue_runs_mixed_operations(kem, model, keys, rng):
    (pk, sk), coins = keys, rng.bytes(model.keygen_coins_bytes)
    ct, ss = model.encaps(pk, coins[:-32])
    public, secret = PreparedKey("public", kem, pk), PreparedKey("secret", kem, sk)
    with Queue(kem) as queue:
        wanted = {
            queue.keygen(coins): model.keygen(coins),
            queue.encaps(pk, coins[:-32]): (ct, ss),
            queue.decaps(sk * 2, ct * 2, count=2): (ss * 2,),
            queue.encaps(public, coins[:-32]): (ct, ss),
            queue.decaps(secret, ct): (ss,),
        }
        drawn = queue.encaps(pk)
        queue.finish()
    for operation, results in wanted.items():
        assert (operation.status, operation.written) == (Status.OK, results)
    assert model.decaps(sk, drawn.written[0]) == drawn.written[1]


@on_the_cpu
def test_coins_of_another_length_are_refused(kem, model, keys):
    pk, _ = keys
    sizes = model.keygen_coins_bytes, model.encaps_coins_bytes
    assert (kem.scheme.keygen_coins_bytes, kem.scheme.encaps_coins_bytes) == sizes
    for size, call in [
        (sizes[0], kem.keygen),
        (sizes[1], lambda coins: kem.encaps(pk, coins)),
        (sizes[1], PreparedKey("public", kem, pk).encaps),
        (2 * sizes[0], lambda coins: kem.keygen(coins, 2)),
    ]:
        for wrong in {0, 32, 96, size - 1, size + 1, *sizes} - {size}:
            with pytest.raises(LibraryError, match="COINS_LENGTH"):
                call(bytes(wrong))
    with Queue(kem) as queue:
        assert queue.keygen(bytes(96)).status == Status.COINS_LENGTH
        assert queue.encaps(pk, bytes(32)).status == Status.COINS_LENGTH


@pytest.mark.parametrize("name", SCHEMES)
def test_full_offload_is_refused(name):
    with Accelerator.simulated() as core, pytest.raises(LibraryError, match="OFFLOAD_"):
        Kem(name, core, full_offload=True)

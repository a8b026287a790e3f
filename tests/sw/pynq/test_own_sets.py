"""Sets of one's own in Python, their noise, and how often they fail."""

import asyncio
import dataclasses
import math
import pickle
import random
import re

import numpy as np
import pytest

from spec.markdown import table
from tests.support import kem_model
from tests.support.own_sets import DEGREES, own_set, random_set
from tests.support.tools import ROOT

# log2 of each probability, from a separate calculation.
FAILURES = {
    **{"florete": -66.0, "espada": -167.5, "lightsable": -140.1, "sable": -144.0},
    **{"firesable": -209.8, "lightsaber": -120.4, "saber": -136.3, "firesaber": -165.4},
}


def test_a_set_is_described_as_its_model_is(scabbard):
    for seed in range(20):
        chosen = random_set(seed)
        found, model = scabbard.find_scheme(chosen.name), chosen.model
        sizes = found.public_key_bytes, found.secret_key_bytes, found.ciphertext_bytes
        assert sizes == (model.pk_bytes, model.sk_bytes, model.ct_bytes)
        for field in "rank", "q_bits", "p_bits", "c_bits", "message_bits", "copies", "secret_bits":
            assert getattr(found, field) == getattr(model, field)
        assert (found.degree, found.ring) == (model.n, model.kind.name.lower())
        assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize(("backend", "offload"), [("cpu", "auto"), ("sim", "full")])
def test_an_exchange(scabbard, backend, offload):
    with scabbard.KEM("Espada,c=6,l=10", backend, offload=offload) as kem:
        keys = kem.keygen(coins=bytes(96))
        assert tuple(keys) == own_set("espada", l=10, c=6).model.keygen(bytes(96))
        sent = kem.encaps(keys.public_key)
        prepared = kem.prepare_secret_key(keys.secret_key)
        assert asyncio.run(prepared.decaps_async(sent.ciphertext)) == sent.shared_secret
        assert repr(kem).startswith("KEM('espada,l=10,c=6'")


def test_refusals_name_their_cause(scabbard):
    with pytest.raises(ValueError, match=r"'espada,B=2' breaks a rule: n \* B must be 256"):
        scabbard.KEM("espada,B=2")
    with pytest.raises(scabbard.UnavailableError, match="takes l up to 12, not 13"):
        scabbard.KEM("espada,l=13", "sim")
    with pytest.raises(ValueError, match="sable engine takes q up to 11, not 12"):
        scabbard.KEM("sable,q=12", "sim", engine="sable")
    with pytest.raises(ValueError, match="sampler takes eta up to 5, not 6"):
        scabbard.KEM("espada,eta=6", "sim", offload="full")
    with pytest.raises(ValueError, match="never fails"):
        scabbard.failure_probability("ntruhrss701")
    with pytest.raises(ValueError, match="make changes with find_scheme"):
        scabbard.noise(dataclasses.replace(scabbard.SCHEMES["sable"], rank=4))


def test_the_manuals_example_runs(scabbard, capsys):
    page = (ROOT / "docs/own-sets.md").read_text()
    exec("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {})
    assert capsys.readouterr().out.startswith("1072 1088 1.4")


def test_its_keys_can_only_be_raw(scabbard):
    key = scabbard.PrivateKey.generate("saber,w=4")
    secret, ciphertext = key.public_key().encapsulate()
    again = scabbard.PrivateKey("saber,w=4", key.private_bytes_raw())
    assert again.decapsulate(ciphertext) == secret
    with pytest.raises(ValueError, match="can only be raw"):
        key.to_pem()
    with pytest.raises(ValueError, match="can only be raw"):
        scabbard.PrivateKey.load(scabbard.PrivateKey.generate("saber").to_pem(), "saber,w=4")


def test_the_named_sets_fail_as_the_manual_says(scabbard):
    found = {name: round(math.log2(scabbard.failure_probability(name)), 1) for name in FAILURES}
    assert found == FAILURES
    rows = table(("Scheme", "Fails"), ((f"`{name}`", f"2^{log}") for name, log in found.items()))
    assert rows in (ROOT / "docs/own-sets.md").read_text()


def count_failures(scabbard, name, count):
    rng = random.Random(name)
    with scabbard.KEM(name, "cpu") as kem:
        keys = kem.keygen_batch(count, coins=[rng.randbytes(96) for _ in range(count)])
        coins = [rng.randbytes(32) for _ in range(count)]
        sent = kem.encaps_batch([each.public_key for each in keys], coins=coins)
        received = kem.decaps_batch([k.secret_key for k in keys], [s.ciphertext for s in sent])
    return sum(each.shared_secret != secret for each, secret in zip(sent, received, strict=True))


@pytest.mark.parametrize("name", ["sable,p=7,c=3", "espada,p=11,c=5", "florete,p=7,c=3"])
def test_a_weak_set_fails_as_often_as_computed(scabbard, name):
    count = 20_000
    expected = count * scabbard.failure_probability(name)
    counted = count_failures(scabbard, name, count)
    print(f"{name}: computed {expected:.0f}, counted {counted}")
    assert 100 < expected < count / 4
    # The computed figure leaves out that one exchange's coefficients tend to fail together.
    spread = 4 * math.sqrt(expected)
    assert 0.9 * expected - spread < counted < expected + spread


def drawn_noise(model, rng):
    """What decryption finds in one exchange, less the message."""
    pk, sk = model.keygen(rng.randbytes(96))
    message, p = rng.randbytes(32), 1 << model.p_bits
    ct = model.encrypt(pk, message, rng.randbytes(32))
    v = model.matvec([model.vector(ct)], model.stored_secret(sk))[0]
    u = kem_model.unpack(ct[model.vector_bytes :], model.c_bits)
    symbols = kem_model.unpack(message * model.copies, model.message_bits)
    step = p >> model.message_bits
    noise = v + model.h2 - u * (p >> model.c_bits) - symbols * step - step // 2
    return (noise + p // 2) % p - p // 2


@pytest.mark.parametrize("name", ["lightsable", "florete"])
def test_the_noise_is_that_of_real_exchanges(scabbard, name):
    model, noise, rng = kem_model.SCHEMES[name], scabbard.noise(name), random.Random(name)
    drawn = np.sort(np.concatenate([drawn_noise(model, rng) for _ in range(300)]))
    share_up_to = np.searchsorted(drawn, noise.values, "right") / len(drawn)
    # An error of one step would make this 0.04.
    assert np.abs(share_up_to - noise.probabilities.cumsum()).max() < 0.015
    assert noise.deviation == pytest.approx(drawn.std(), rel=0.03)
    assert noise.boundary == 1 << (model.p_bits - model.message_bits - 1)


@pytest.mark.long
def test_quadrature_agrees_with_the_whole_sum(scabbard, monkeypatch):
    name = "florete,n=192,q=16,p=13,c=12,B=4,eta=3,w=3"  # the error grows far out in the tail
    whole = scabbard.failure_probability(name)
    monkeypatch.setattr("scabbard._moments._MOST_VALUES_IN_LARGE_BLOCKS", 6)
    assert round(math.log2(whole)) == -541
    assert 1e-9 < abs(scabbard.failure_probability(name) / whole - 1) < 1e-4


@pytest.mark.parametrize("n", DEGREES)
def test_any_set_has_a_distribution_and_a_probability(scabbard, n, long):
    for seed in range(3 if long else 1):
        name = random_set(f"noise {n} {seed}", n).name
        assert scabbard.noise(name).probabilities.sum() == pytest.approx(1), name
        assert 0 <= scabbard.failure_probability(name) <= 1, name

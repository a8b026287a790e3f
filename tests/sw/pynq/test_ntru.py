"""What differs for NTRU: it is not listed, takes other coins, and has no full offload."""

import asyncio
import importlib
import random

import numpy as np
import pytest

from tests.support import key_files
from tests.support.ntru_model import SCHEMES
from tests.support.tools import built

each_set = pytest.mark.parametrize("model", SCHEMES.values(), ids=SCHEMES)


def coins_for(model, seed=0):
    draw = random.Random(seed).randbytes
    return draw(model.keygen_coins_bytes), draw(model.encaps_coins_bytes)


@each_set
def test_it_can_be_found_but_is_not_listed(scabbard, model):
    ours = scabbard.ALL_SCHEMES[model.name]
    assert model.name not in scabbard.SCHEMES
    assert list(scabbard.ALL_SCHEMES.items())[: len(scabbard.SCHEMES)] == [
        *scabbard.SCHEMES.items()
    ]
    assert scabbard.KEM(model.name.upper(), "cpu").scheme is ours
    assert (ours.family, ours.degree, ours.q_bits) == ("ntru", model.n, model.q_bits)
    with pytest.raises(ValueError, match=f"scheme must be one of .*{model.name}"):
        scabbard.KEM("ntru")


@pytest.mark.parametrize(
    ("name", "backend"), [*((name, "cpu") for name in SCHEMES), ("ntruhps2048509", "sim-fast")]
)
def test_bytes_match_the_model(scabbard, name, backend):
    kem, model = scabbard.KEM(name, backend, offload="multiply"), SCHEMES[name]
    keygen_coins, encaps_coins = zip(coins_for(model, 1), coins_for(model, 2), strict=True)
    pairs = kem.keygen_batch(2, coins=keygen_coins)
    assert list(map(tuple, pairs)) == list(map(model.keygen, keygen_coins))
    pk, sk = pairs[0]
    sent = kem.encaps_batch([pk, pk], coins=encaps_coins)
    assert list(map(tuple, sent)) == [model.encaps(pk, coins) for coins in encaps_coins]
    ct, ss = sent[0]
    assert kem.decaps(pairs[1].secret_key, ct) == model.rejection_secret(pairs[1].secret_key, ct)
    assert kem.prepare_public_key(pk).encaps(coins=encaps_coins[0]) == sent[0]
    assert asyncio.run(kem.prepare_secret_key(sk).decaps_async(ct)) == ss
    assert kem.backend == backend


@each_set
def test_key_files(scabbard, model):
    pk, sk = model.keygen(coins_for(model)[0])
    private = scabbard.PrivateKey.load(key_files.pem(model.name, "secret", sk))
    assert private.to_der() == key_files.der(model.name, "secret", sk)
    assert private.public_key().to_pem() == key_files.pem(model.name, "public", pk)
    shared_secret, ciphertext = private.public_key().encapsulate()
    assert private.decapsulate(ciphertext) == model.decaps(sk, ciphertext) == shared_secret
    with pytest.raises(ValueError, match="secret key is damaged"):
        scabbard.PrivateKey(model.name, sk[:500] + bytes(2) + sk[502:])


@pytest.mark.parametrize("name", ["NTRU-HPS-2048-677", "NTRU-HRSS-701", "ntruhps2048509"])
def test_the_names_of_liboqs(scabbard, name):
    oqs = importlib.import_module("scabbard.oqs")
    with oqs.KeyEncapsulation(name) as client:
        assert client.details["name"] in SCHEMES
        ciphertext, shared_secret = client.encap_secret(client.generate_keypair())
        assert client.decap_secret(ciphertext) == shared_secret


def test_a_loop_over_the_mechanisms_meets_only_listed_schemes(scabbard):
    names = importlib.import_module("scabbard.oqs").get_enabled_kem_mechanisms()
    assert [name.lower() for name in names] == list(scabbard.SCHEMES)


@pytest.mark.parametrize(("name", "error"), [("ML-KEM-768", "ML-KEM-768"), ("sable,l=-2", "whole")])
def test_other_names_keep_their_hyphens(scabbard, name, error):
    with pytest.raises(ValueError, match=error):
        importlib.import_module("scabbard.oqs").KeyEncapsulation(name)


def test_matvec_is_one_cyclic_product(scabbard):
    kem, model = scabbard.KEM("ntruhrss701", "cpu"), SCHEMES["ntruhrss701"]
    numbers = np.random.default_rng(5)
    matrix, secret = numbers.integers(0, model.q, (2, 1, 701)), numbers.integers(-1, 2, (1, 701))
    assert np.array_equal(kem.matvec(matrix[:1], secret), [model.product(matrix[0, 0], secret[0])])
    with pytest.raises(ValueError, match="matrix has 2 rows"):
        kem.matvec(matrix, secret)


def test_the_usual_coins_are_refused_with_both_sizes(scabbard):
    kem = scabbard.KEM("ntruhrss701", "cpu")
    with pytest.raises(ValueError, match="coins has 96 bytes, but ntruhrss701 takes 1432"):
        kem.keygen(coins=bytes(96))
    with pytest.raises(ValueError, match="coins has 32 bytes, but ntruhrss701 takes 1400"):
        kem.encaps(bytes(1138), coins=bytes(32))


def test_full_offload_is_a_clear_error(scabbard):
    built("lib/libscabbard-sim.so")
    with pytest.raises(ValueError, match="ntruhrss701 takes offload='multiply' or 'auto'"):
        scabbard.KEM("ntruhrss701", "sim", offload="full")
    assert scabbard.KEM("ntruhrss701", "sim", offload="auto").offload == "multiply"

"""NTRU's keys outside an exchange, its description, and the calls that take no handle."""

import itertools

import numpy as np
import pytest

from bench.library import load, text
from tests.support import kem_model, ntru_cases
from tests.support.library import Buffer, Kem, LibraryError, PreparedKey, Status, call, check
from tests.support.ntru_model import (
    SCHEMES,
    cyclic_product,
    diff,
    fold,
    iid_plus,
    inverse_mod_prime,
    pack_ternary,
)

each_set = pytest.mark.parametrize("model", SCHEMES.values(), ids=SCHEMES)


def public_key_of(model, sk):
    """None if the key is refused, as the check and the opening of a prepared key must agree."""
    kem, found = Kem(model.name), Buffer(model.pk_bytes)
    status = call("public_key_of", kem, found, model.pk_bytes, sk, len(sk))
    assert call("check_secret_key", kem, sk, len(sk)) == status
    if status == Status.OK:
        return found.read()
    assert (status, any(found.read())) == (Status.SECRET_KEY_PAIR, False)
    with pytest.raises(LibraryError, match="SECRET_KEY_PAIR"):
        PreparedKey("secret", kem, sk)
    return None


def secret_key(model, f, g, fp=None):
    """As KeyGen makes it, but of any g."""
    inverse = model.inverse_mod_q(3 * (diff(g) if model.is_hrss else g))
    fp = inverse_mod_prime(f, 3) if fp is None else fp
    hq = fold(model.product(inverse, f))
    return pack_ternary(f) + pack_ternary(fp) + model.pack_q(hq) + bytes(32)


@each_set
def test_a_secret_key_gives_its_public_key_however_it_is_spelt(model, rng):
    pk, sk = model.keygen(rng.bytes(model.keygen_coins_bytes))
    for spelling in sk, *ntru_cases.respelt_secret_keys(model, sk).values():
        assert public_key_of(model, spelling) == pk


@each_set
def test_no_flipped_bit_of_a_coefficient_passes_the_check(model, rng, long):
    _, sk = model.keygen(rng.bytes(model.keygen_coins_bytes))
    kem = Kem(model.name)
    start, end = 16 * model.ternary_bytes, 8 * (len(sk) - 32) - model.padding_bits
    # A flip in the last byte of f or fp may change only digits that are not used.
    last_bytes = model.ternary_bytes - 1, 2 * model.ternary_bytes - 1
    for bit in {*range(0, end, 1 if long else 97), start, end - 1}:
        if bit // 8 not in last_bytes:
            damaged = (int.from_bytes(sk, "little") ^ 1 << bit).to_bytes(len(sk), "little")
            assert call("check_secret_key", kem, damaged, len(sk)) == Status.SECRET_KEY_PAIR, bit


@each_set
def test_each_part_of_the_check_refuses_alone(model, rng):
    f, g = model.sample(rng.bytes(model.keygen_coins_bytes), iid_plus)

    def changed(was, to):
        other = g.copy()
        other[np.flatnonzero(g == was)[0]] = to
        return other

    assert public_key_of(model, secret_key(model, f, g))
    assert not public_key_of(model, secret_key(model, f, g, fp=-inverse_mod_prime(f, 3)))
    assert not public_key_of(model, secret_key(model, f, changed(0, 2)))
    assert not public_key_of(model, secret_key(model, f, 0 * g))
    assert not public_key_of(model, bytes(model.sk_bytes))
    heavier = changed(0, 1)
    heavier[np.flatnonzero(heavier == 0)[0]] = -1
    for other_weight in changed(1, -1), heavier:
        assert bool(public_key_of(model, secret_key(model, f, other_weight))) == model.is_hrss


@each_set
def test_nist_style_calls(model, rng):
    def nist(name, sizes, *inputs):
        outputs = [Buffer(size) for size in sizes]
        check(call(f"{model.name}_crypto_kem_{name}", *outputs, *inputs))
        return tuple(output.read() for output in outputs)

    coins = rng.bytes(model.keygen_coins_bytes)
    key_sizes, sent_sizes = (model.pk_bytes, model.sk_bytes), (model.ct_bytes, 32)
    assert nist("keypair_derand", key_sizes, coins) == model.keygen(coins)
    pk, sk = nist("keypair", key_sizes)
    assert nist("enc_derand", sent_sizes, pk, coins[32:]) == model.encaps(pk, coins[32:])
    ct, ss = nist("enc", sent_sizes, pk)
    assert nist("dec", [32], ct, sk) == (ss,) == (model.decaps(sk, ct),)


@each_set
def test_the_matrix_vector_product_is_of_one_entry(model, rng):
    kem = Kem(model.name)
    matrix = rng.integers(0, 1 << 16, (2, 1, model.n))
    secret = rng.integers(-1, 2, (1, model.n))
    wanted = cyclic_product(matrix[0, 0], secret[0]) % model.q
    assert kem.matvec(matrix[:1], secret).tolist() == [wanted.tolist()]
    with pytest.raises(LibraryError, match="SHAPE"):
        kem.matvec(matrix, secret)
    secret[0, -1] = 2
    with pytest.raises(LibraryError, match="SECRET_RANGE"):
        kem.matvec(matrix[:1], secret)


def test_the_sets_follow_the_listed_schemes_and_are_not_among_them():
    def described(scheme_at):
        schemes = itertools.takewhile(bool, map(scheme_at, itertools.count()))
        return [(text(s.name), text(s.family), s.keygen_request_bytes) for s in schemes]

    listed = [(name, "lwr", 32) for name in kem_model.SCHEMES]
    ntru = [(name, "ntru", model.encaps_coins_bytes) for name, model in SCHEMES.items()]
    assert described(load().scabbard_scheme_at) == listed
    assert described(load().scabbard_any_scheme_at) == listed + ntru

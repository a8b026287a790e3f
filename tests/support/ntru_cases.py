"""Inputs that random coins would never give NTRU, by what is unusual in them."""

import itertools

import numpy as np

from tests.support.kem_model import pack
from tests.support.ntru_model import REJECTION_KEY_BYTES, SORT_KEY_BITS, correlation, iid


def with_padding(model, data, bits=0xFF):
    """Sets those of `bits` that are padding in the last byte."""
    return data[:-1] + bytes([data[-1] | bits & (0xFF00 >> model.padding_bits)])


def _correlated_bytes(model, rng, wanted):
    draws = (rng.bytes(model.n - 1) for _ in itertools.count())
    return next(data for data in draws if correlation(iid(data)) == wanted)


def _sort_keys(model, rng):
    count, sign, top = model.n - 1, 1 << SORT_KEY_BITS - 1, (1 << SORT_KEY_BITS) - 1
    return {
        "ties and extreme words": rng.choice([0, 1, sign - 1, sign, sign + 1, top], count),
        "the greatest words": np.full(count, sign - 1),
        "descending words": np.linspace(sign - 1, -sign, count).astype(int) & top,
    }


def unusual_coins(model, rng):
    """For key generation. Without their last 32 bytes they serve encapsulation too."""
    size = model.encaps_coins_bytes
    samples = {f"every byte {byte}": bytes([byte]) * size for byte in (0, 1, 254)}
    samples["f = 0"] = b"\xff" * (model.n - 1) + rng.bytes(size - (model.n - 1))
    if model.is_hrss:
        samples["g = 0"] = rng.bytes(model.n - 1) + bytes(model.n - 1)
        for pair in (0, -1), (-1, 0):
            samples[f"t = {pair}"] = b"".join(_correlated_bytes(model, rng, t) for t in pair)
    else:
        for what, keys in _sort_keys(model, rng).items():
            samples[what] = rng.bytes(model.n - 1) + pack(keys, SORT_KEY_BITS)
    return {what: data + rng.bytes(REJECTION_KEY_BYTES) for what, data in samples.items()}


def respelt_secret_keys(model, sk):
    """Other bytes for the same key."""
    size, last_digits = model.ternary_bytes, (model.n - 2) % 5 + 1
    ternary, rest = np.frombuffer(sk[: 2 * size], np.uint8), sk[2 * size :]
    unused = ternary.copy()
    unused[[size - 1, -1]] += 243 - 3**last_digits
    return {
        "bytes above 242": np.where(ternary < 13, ternary + 243, ternary).tobytes() + rest,
        "unused digits": unused.tobytes() + rest,
        "padding": with_padding(model, sk[:-REJECTION_KEY_BYTES]) + sk[-REJECTION_KEY_BYTES:],
    }


def with_r_out_of_range(model, pk, rng, index, value):
    r, m = model.sample(rng.bytes(model.encaps_coins_bytes), iid)
    r[index] = value
    return model.encrypt(pk, r, m)


def _with_message(model, pk, r, plus, minus, rng):
    """A ciphertext's coefficients add up to 0, so for a message whose own do not, a multiple of
    1 + x + ... + x^(n-1) makes up the difference. The message then decrypts as a rule."""
    digits = np.repeat([1, -1, 0], [plus, minus, model.n - 1 - plus - minus])
    m = np.append(rng.permutation(digits), 0)
    return model.encrypt(pk, r, m - (plus - minus) * pow(model.n, -1, model.q))


def forgeries(model, pk, rng):
    """Each is a ciphertext and the one test that it fails, or None if it may fail several."""
    coins = rng.bytes(model.encaps_coins_bytes)
    r, m = model.sample(coins, iid)
    ct = model.encrypt(pk, r, m)
    last = model.n - 2
    found = {
        "first bit flipped": (bytes([ct[0] ^ 1]) + ct[1:], None),
        "top bit of the last coefficient flipped": (
            ct[:-1] + bytes([ct[-1] ^ 0x80 >> model.padding_bits]),
            None,
        ),
        "every byte 255": (b"\xff" * len(ct), None),
    }
    for bit in range(8 - model.padding_bits, 8):
        found[f"padding bit {bit}"] = with_padding(model, ct, 1 << bit), "padding"
    # 3 and 4 are ternary modulo 3.
    for index, value in (0, 2), (last, -2), (last // 2, 3), (last // 3, 4):
        found[f"r[{index}] = {value}"] = with_r_out_of_range(model, pk, rng, index, value), "range"
    if not model.is_hrss:
        d = model.weight
        found["every byte 0"] = bytes(len(ct)), "weight"
        for plus, minus in (d + 1, d + 1), (d - 1, d - 1), (d + 2, d - 2), (d - 1, d), (d, d - 1):
            found[f"weights {plus}, {minus}"] = (
                _with_message(model, pk, r, plus, minus, rng),
                "weight",
            )
    return found

"""Sets of one's own, with their models."""

import random
from types import SimpleNamespace

from spec.rings import Kind, Ring
from spec.schemes import SCHEMES, Scheme
from tests.support import kem_model

# Each n that the rules allow, and its B.
DEGREES = {64: 4, 128: 2, 256: 1, 192: 4, 384: 2, 768: 1}
_FIELDS = {"l": "rank", "q": "q_bits", "p": "p_bits", "c": "c_bits"}
_FIELDS |= {"B": "message_bits", "eta": "eta", "w": "secret_bits"}


class _AnyNoise(Scheme):
    margin = float("inf")


def own_set(base, **changes):
    """Its name as the library writes it, and its model."""
    row = next(row for row in SCHEMES if row.name == base)
    numbers = row.letters | changes
    suffix = "".join(f",{k}={v}" for k, v in numbers.items() if v != row.letters[k])
    copies = numbers["n"] * numbers["B"] // 256
    ring = Ring(numbers["n"], Kind.TRINOMIAL if copies == 3 else Kind.NEGACYCLIC)
    fields = {field: numbers[letter] for letter, field in _FIELDS.items()}
    model = kem_model.Scheme.of(_AnyNoise(row.title, ring, copies=copies, **fields))
    return SimpleNamespace(name=base + suffix, title=row.title + suffix, model=model)


def random_set(seed, n=None, most_l=16, most_q=16, most_eta=7):
    """A third of them are at each limit. Many are so noisy that they fail, as the model must."""
    rng = random.Random(seed)
    n = n or rng.choice(list(DEGREES))

    def between(least, most):
        return rng.choice([most, rng.randint(least, most), rng.randint(least, most)])

    q = between(DEGREES[n] + 3, most_q)
    p = between(DEGREES[n] + 2, q - 1)
    eta = between(1, most_eta)
    return own_set(
        rng.choice(SCHEMES).name,
        **{"n": n, "l": between(1, most_l), "q": q, "p": p, "c": between(DEGREES[n] + 1, p - 1)},
        **{"B": DEGREES[n], "eta": eta, "w": between(eta.bit_length() + 1, 16)},
    )

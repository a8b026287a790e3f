"""The noise that decryption must bear, and the chance that it is too much.

Distributions come from inverting the exact generating function of _moments.py. Floating point
would lose their tails, so each is first *tilted*: multiplied by exp(t x), which moves its peak to
the part that is wanted.
"""

from __future__ import annotations

import itertools
import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ._moments import Moments, block_degree
from ._schemes import Scheme, find_scheme

if TYPE_CHECKING:
    from numpy.typing import NDArray

_REACH = 48  # standard deviations, past which a chance is too small for a float


@dataclass(frozen=True, eq=False)
class Noise:
    """What is added to a coefficient of the message by the time that it is decrypted, modulo p.

    The message's symbols lie 2 * boundary apart, so a coefficient is read rightly if
    -boundary <= noise < boundary.
    """

    values: NDArray[np.int64]  # -p/2 to p/2 - 1
    probabilities: NDArray[np.float64]  # of each value, averaged over the coefficients
    boundary: int

    @property
    def deviation(self) -> float:
        """The standard deviation."""
        mean = self.probabilities @ self.values
        return math.sqrt(self.probabilities @ (self.values - mean) ** 2)

    @property
    def error_probability(self) -> float:
        """The chance that one coefficient is read wrongly."""
        wrong = (self.values < -self.boundary) | (self.values >= self.boundary)
        return float(self.probabilities[wrong].sum())


def noise(scheme: str | Scheme) -> Noise:
    """The distribution of a set's decryption noise, over random keys and messages."""
    scheme = _lwr_scheme(scheme)
    p = 1 << scheme.p_bits
    differences, chances = _difference(scheme)
    dropped = _dropped(scheme)
    sums = np.arange(differences[0] + dropped[0], differences[-1] + dropped[-1] + 1)
    of_sums = np.convolve(chances, np.full(len(dropped), 1 / len(dropped)))
    probabilities: Any = np.bincount((sums + p // 2) % p, of_sums, p)
    return Noise(np.arange(p) - p // 2, probabilities, _boundary(scheme))


def failure_probability(scheme: str | Scheme) -> float:
    """The chance that the two sides of an honest exchange get different secrets.

    It takes the message's symbols to fail independently, which errs on the high side. A chance
    under about 2**-1000 is given as 0. It says nothing of a set's security.
    """
    scheme = _lwr_scheme(scheme)
    each = noise(scheme).error_probability if scheme.copies == 1 else _two_copies_wrong(scheme)
    symbols = scheme.degree // scheme.copies
    return -math.expm1(symbols * math.log1p(-each)) if each < 1 else 1.0


def _lwr_scheme(scheme: str | Scheme) -> Scheme:
    found = find_scheme(scheme.name if isinstance(scheme, Scheme) else scheme)
    if isinstance(scheme, Scheme) and scheme != found:
        raise ValueError(f"this Scheme is not {found.name}: make changes with find_scheme()")
    if found.family != "lwr":
        raise ValueError(f"{found.name} has no rounding noise, and its decryption never fails")
    return found


def _boundary(scheme: Scheme) -> int:
    return 1 << (scheme.p_bits - scheme.message_bits - 1)


def _dropped(scheme: Scheme) -> Any:
    """What cutting a coefficient from p bits to c adds to the noise: any of these, evenly."""
    half = 1 << (scheme.p_bits - scheme.c_bits - 1)
    return np.arange(-half, half)


def _difference(scheme: Scheme) -> tuple[Any, Any]:
    """The values of a coefficient of D, and their chances."""
    degree = block_degree(scheme, 1)
    parts = [Moments(scheme, degree, [component]) for component in range(degree)]
    deviation = max(part.deviation([1]) for part in parts)
    period = 4 * math.ceil(_REACH * deviation / 2)
    values = np.arange(period // 2)  # D is symmetric
    frequencies = 2 * np.pi * np.fft.rfftfreq(period)
    frequencies = frequencies[frequencies < 24 / deviation]  # past which nothing is left

    chances = np.zeros(len(values))
    for part in parts:
        # Each value takes the tilt that gives it the lowest bound, and so the least rounding.
        lowest, found = np.full(len(values), np.inf), np.zeros(len(values))
        for tilt in np.arange(0, _REACH, 2) / deviation:
            logs = part.log((tilt - 1j * frequencies)[:, None])
            tilted = np.fft.irfft(np.exp(logs - logs[0]), period)[values]
            bound = logs[0].real - tilt * values
            better = bound < lowest
            lowest[better] = bound[better]
            found[better] = np.where(tilted > 1e-11, tilted, 0)[better] * np.exp(bound[better])
        chances += found / degree
    return np.append(-values[:0:-1], values), np.append(chances[:0:-1], chances)


def _wrong_given(scheme: Scheme, differences: Any) -> Any:
    """The chance that a coefficient is read wrongly, for each value of D."""
    boundary = _boundary(scheme)
    shifted = differences[:, None] + _dropped(scheme) + boundary
    return (shifted % (1 << scheme.p_bits) >= 2 * boundary).mean(axis=1)


def _two_copies_wrong(scheme: Scheme) -> float:
    """The chance that a symbol loses its vote, as the sum over its three pairs of copies."""
    degree = block_degree(scheme, 3)
    apart = degree // 3
    pairs = [
        Moments(scheme, degree, pair)
        for first in range(apart)
        for pair in itertools.combinations(range(first, degree, apart), 2)
    ]
    edge = _boundary(scheme) + _dropped(scheme)[0]  # no smaller D can be wrong
    corners = [(pair, np.array([1, sign])) for pair in pairs for sign in (1, -1)]
    tilts = [_best_tilt(pair, signs, edge) for pair, signs in corners]
    least_that_counts = max(bound for bound, _ in tilts) - 12
    total = sum(
        _both_wrong(scheme, pair, signs, tilt, edge)
        for (pair, signs), (bound, tilt) in zip(corners, tilts)
        if bound > least_that_counts
    )
    return total / apart


def _best_tilt(pair: Moments, signs: Any, edge: int) -> tuple[float, Any]:
    """The log of Chernoff's bound on both of signs * D being past `edge`, and its tilt."""
    around = np.array(list(itertools.product(range(-2, 3), repeat=2)))
    step = _REACH / 4 / pair.deviation([1, 0])
    best = np.full(2, 2 * step)
    for _ in range(8):
        tilts = np.maximum(best + step * around, 0)
        bounds = pair.log(tilts * signs + 0j).real - edge * tilts.sum(axis=1)
        best, step = tilts[bounds.argmin()], step / 2
    return bounds.min(), best


def _both_wrong(scheme: Scheme, pair: Moments, signs: Any, tilt: Any, edge: int) -> float:
    """The chance that both are wrong, with D in the quadrant of `signs` or in the opposite one."""
    widest = max(pair.deviation([1, 0]), pair.deviation([0, 1]))
    narrowest = min(pair.deviation([0.5**0.5, sign * 0.5**0.5]) for sign in (1, -1))
    period = 2 * math.ceil(6 * widest)
    steps = min(math.ceil(period / narrowest), period // 2 - 1)
    frequencies = 2 * np.pi / period * np.arange(-steps, steps + 1)
    # The other half of the plane holds the conjugates.
    first, second = np.meshgrid(frequencies[steps:], frequencies, indexing="ij")
    points = (tilt - 1j * np.stack([first.ravel(), second.ravel()], axis=1)) * signs
    spectrum = np.exp(pair.log(points) - edge * tilt.sum()).reshape(first.shape)
    spectrum[1:] *= 2

    past = np.arange(period // 2)
    waves = np.exp(1j * np.outer(frequencies, edge + past)) / period
    total = 0.0
    for side in signs, -signs:
        one, other = (
            waves @ (_wrong_given(scheme, sign * (edge + past)) * np.exp(-slope * past))
            for sign, slope in zip(side, tilt)
        )
        total += (one[steps:] @ spectrum @ other).real
    return max(total, 0.0)

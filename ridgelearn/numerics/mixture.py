"""Importance sampling for a steep spectrum, where several rare events combine.

The worst training sets then have a long vector g, leaning on the strong features, for
which Zg is small. So weight the pair (Z, g) by exp(-g'(V + D)g / 2) |g_i|^(2j). It is
easy to draw g and then Z, and integrating g out shows that Z has been favoured by
det(H)^(1/2) H_ii^j, where H = (V + D)^-1. We sum over i, and mix over the power j and
the penalty in D. This treats the first p features. The rest would fill in the weakest
direction of those, so half of the mixture's parts also shrink them along it.
"""

from collections.abc import Iterator

import numpy as np

from ..model import RidgeModel
from ..validation import Floats
from .conditioning import conditional_moments
from .controls import subtract
from .tails import SMALLEST_PENALTY
from .tilting import PLAIN, Tail

POWERS = np.array([0, 1, 2, 4])
PILOT = 512  # draws


class Mixture:
    """A law for training sets of p rows. Its parts are (penalty, power, shrunk)."""

    def __init__(self, model: RidgeModel, p: int) -> None:
        from scipy import special

        self.p, self.n = p, model.rank
        self.values, self.rest = np.split(model.eigenvalues, [p])
        # If the rest are nearly as strong, a short row of all n features does better.
        self.tail = Tail(model, p, self.n)
        self.squeezed = 0.25 * (p < self.n and self.tail.heavy)
        top = self.values[0]
        least = np.clip(model.alpha / top, SMALLEST_PENALTY, 1)
        self.penalties = top * np.geomspace(least, 1, 2 - int(np.log10(least)))
        # Averaging over Z turns V into tau I, where tau is chi-square(p). The
        # trapezium rule on the log of tau is exact to rounding.
        step = (p + 16) ** -0.5
        tau = np.exp(np.arange(np.log(least) - 2 - 60 / p, np.log(2 * p + 99), step))
        self.h = 1 / (tau[:, None] + self.penalties[:, None, None] / self.values)
        logs = np.log(self.h)[:, None]  # by penalty, power, tau and i
        logs = logs.sum(axis=3, keepdims=True) / 2 + POWERS[:, None, None] * logs
        logs += (p * np.log(tau / 2) - tau)[:, None] / 2 + np.log(step)
        totals = special.logsumexp(logs, axis=(2, 3))
        self.cells = np.exp(logs - totals[..., None, None])
        self.log_means = totals - special.gammaln(p / 2)
        self.shares = np.full((*totals.shape, 2), 0.5 / totals.size)

    def draw(
        self, draws: int, rng: np.random.Generator
    ) -> tuple[Floats, Floats, Floats]:
        """Return training sets, their weights, and each part's density at each."""
        chance = self.cells[:, :, None] * self.shares[..., None, None]
        cell = rng.choice(chance.size, draws, p=chance.ravel())
        penalty, j, shrunk, tau, i = np.unravel_index(cell, chance.shape)
        g = rng.standard_normal((draws, len(self.values)))
        g[np.arange(draws), i] = np.sqrt(rng.chisquare(1 + 2 * POWERS[j]))
        g *= np.sqrt(self.h[penalty, tau])

        z = rng.standard_normal((draws, self.p, self.n))
        block, rest = np.split(z, [self.p], axis=2)
        lot = rng.random(draws)
        tilted = lot[:, None] > PLAIN + self.squeezed
        if self.squeezed:
            z[lot < self.squeezed] = self.tail.squeeze(z[lot < self.squeezed], rng)
        length = np.linalg.norm(g, axis=1, keepdims=True)
        _shrink(block.mT, g / length, 1 + tilted * length**2)
        u, singular, vt = np.linalg.svd(block * self.values**0.5, full_matrices=False)
        gain = 1 / (singular[:, None] ** 2 + self.penalties[:, None])
        extra = self.rest * gain[:, 0, -1:]
        along = _shrink(rest, u[..., -1], 1 + tilted * shrunk[:, None] * extra)

        diagonal = (gain @ vt**2 * self.values)[..., None]  # of H
        logs = np.log(gain * self.values).sum(axis=2, keepdims=True) / 2
        logs = logs + np.log((diagonal**POWERS).sum(axis=2)) - self.log_means
        more = (np.log1p(extra) - along**2 * extra).sum(axis=1) / 2
        logs = np.stack([logs, logs + more[:, None, None]], axis=3)
        parts = self.shares * np.exp(np.minimum(logs, 600))
        density = PLAIN + (1 - PLAIN - self.squeezed) * parts.sum(axis=(1, 2, 3))
        if self.squeezed:
            density += self.squeezed * self.tail.ratio(z)
        return z, 1 / density, parts

    def estimate(
        self, d: Floats, signal: float, draws: int, rng: np.random.Generator
    ) -> Floats:
        """Return an estimate of r1 and r2 from each draw, after two pilot runs.

        A pilot shifts the shares towards the parts that found the risk, but drops none.
        Its draws are discarded, so it leaves no bias.
        """
        batch = max(1, 2**18 // (self.p * self.n))

        def run(draws: int) -> Iterator[tuple[Floats, Floats, Floats]]:
            for first in range(0, draws, batch):
                z, weight, parts = self.draw(min(batch, draws - first), rng)
                yield conditional_moments(z, d, signal, safe=False), weight, parts

        for size in PILOT, PILOT, draws:
            risk, weight, parts = map(np.concatenate, zip(*run(size), strict=True))
            y = weight[:, None] * risk + 1e-300
            credit = np.tensordot(y / y.sum(axis=0) @ [1, 2] * weight, parts, 1)
            self.shares = 0.85 * credit / credit.sum() + 0.15 / credit.size
        return subtract(y, weight[:, None] - 1)


def _shrink(z: Floats, unit: Floats, by: Floats) -> Floats:
    """Divide the variance of z's columns along a unit vector, and return that part."""
    along = (unit[:, None] @ z)[:, 0]
    z -= unit[..., None] * (along - along / np.sqrt(by))[:, None]
    return along / np.sqrt(by)

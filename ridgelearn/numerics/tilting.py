"""Importance sampling for a heavy tail.

When p is near the number k of features that matter, a small penalty lets rare, nearly
singular training sets carry most of the risk. In the p by k block of Z, one column
(one row, if p < k) then lies close to the span of the others. Its squared distance is
chi-square with |p - k| + 1 degrees of freedom, independent of all else, so we can
draw small distances more often and weight the result.
"""

import numpy as np

from ..model import RidgeModel
from ..validation import Floats
from .linalg import triangular_inverse

EDGES = np.linspace(-64, 6, 561)  # cells of the log of the squared distance
WIDTH = EDGES[1] - EDGES[0]
MIDDLES = EDGES[1:] - WIDTH / 2
PLAIN = 0.3  # the share of draws left alone, so that no weight exceeds 1 / PLAIN


class Tail:
    """A rough, one-variable picture of how r2 depends on that distance, at peak k."""

    def __init__(self, model: RidgeModel, p: int, k: int) -> None:
        self.p, self.k, self.freedom = p, k, abs(p - k) + 1
        side, values = min(p, k), model.eigenvalues
        # The features that are not fitted act as extra penalty.
        floor = (model.alpha + values[max(p, k) :].sum()) / values[side - 1]
        floor = max(floor * np.sqrt(side), 1e-26)
        bias = (model.c / model.sigma) ** 2 * values[side - 1] * floor**2
        square = np.exp(MIDDLES)
        risk = ((square + floor + bias) / (square + floor) ** 2) ** 2
        chance = np.exp(np.maximum(self._log_density(MIDDLES), -600))
        self.scale, self.chance = chance.sum() * WIDTH, chance / chance.sum()
        self.risk = risk / (self.chance @ risk)
        self.heavy = self.chance * self.risk @ self.risk**2 > 5

    def _log_density(self, x: Floats) -> Floats:
        """The log density of log chi-square, less its maximum."""
        return (self.freedom * (x + 1 - np.log(self.freedom)) - np.exp(x)) / 2

    def unseen(self, trials: int) -> float:
        """Return the share of r2 due to events that plain trials will barely meet."""
        rare = self.chance.cumsum() * np.sqrt(min(self.p, self.k)) < 6 / trials
        return float(self.chance[rare] @ self.risk[rare])

    def _proposal(self) -> Floats:
        """Return each cell's chance: by its share of r2, and a flatter hedge."""
        share, hedge = self.chance * self.risk, np.sqrt(self.chance) * self.risk**0.5
        return 0.6 * share + 0.4 * hedge / hedge.sum()

    def _block(self, z: Floats) -> Floats:
        return z[..., : self.k] if self.p >= self.k else z[..., : self.k].mT

    def squeeze(self, z: Floats, rng: np.random.Generator) -> Floats:
        """Redraw the distance of a random column in each matrix, from the proposal."""
        block, each = self._block(z), np.arange(len(z))
        q, r = np.linalg.qr(block)
        column = rng.integers(block.shape[2], size=len(z))
        normal = (q @ triangular_inverse(r)[each, column, :, None])[..., 0]
        old = 1 / np.linalg.norm(normal, axis=1)
        cell = rng.choice(len(MIDDLES), len(z), p=self._proposal())
        new = np.exp((EDGES[cell] + WIDTH * rng.random(len(z))) / 2)
        block[each, :, column] += normal * (old * (new - old))[:, None]
        return z

    def ratio(self, z: Floats) -> Floats:
        """Return the density of squeezed matrices over that of plain ones, at z."""
        r = np.asarray(np.linalg.qr(self._block(z), mode="r"))
        x = -np.log((triangular_inverse(r) ** 2).sum(axis=2))
        proposal = np.pad(self._proposal(), 1)[np.searchsorted(EDGES, x)] / WIDTH
        plain = np.exp(np.maximum(self._log_density(x), -600)) / self.scale
        return (proposal / plain).mean(axis=1)


def tilt(
    tails: list[Tail], draws: int, n: int, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """Return training sets that favour the tails, and the weights that undo that."""
    z = rng.standard_normal((draws, tails[0].p, n))
    share = (1 - PLAIN) / len(tails)
    choice = rng.random(draws) // share
    for i, tail in enumerate(tails):
        z[choice == i] = tail.squeeze(z[choice == i], rng)
    return z, 1 / (PLAIN + share * np.sum([tail.ratio(z) for tail in tails], axis=0))

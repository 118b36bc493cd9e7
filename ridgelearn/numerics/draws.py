"""Choose how to draw training sets of one size, and score each draw."""

import numpy as np

from ..model import RidgeModel
from ..validation import Floats
from . import bidiagonal, controls
from .conditioning import conditional_moments, whiten
from .mixture import Mixture
from .tails import FEWEST_TRIALS, heavy_tails, steep
from .tilting import Tail, tilt
from .wishart import Bartlett

STEEP_DRAWS = 4096  # at a size where the spectrum is steep


class Draws:
    """A run of trials, out of so many in all, whose luck is shared between sizes."""

    def __init__(self, model: RidgeModel, seed: int, run: range, trials: int) -> None:
        self.model, self.seed, self.run, self.trials = model, seed, run, trials
        self.d, self.signal = whiten(model)
        self.controlled = len(run) >= controls.FEWEST
        self.kept: dict[int, Bartlett] = {}

    def at(self, p: int) -> Floats:
        """Return an unbiased estimate of r1 and r2 from each trial."""
        rng = np.random.default_rng([self.seed, self.run.start, p])
        if self.trials >= FEWEST_TRIALS and steep(self.model, p):
            return self._mixed(p, rng)
        tails = heavy_tails(self.model, p)
        if bidiagonal.suits(self.model) and not tails:
            common = self._common(self.run.start)
            y, x = bidiagonal.draw(p, self.d, self.signal, len(self.run), common, rng)
        else:
            y, x = self._full(p, tails, rng)
        return controls.subtract(y, x) if self.controlled else y

    def _mixed(self, p: int, rng: np.random.Generator) -> Floats:
        each = min(16, -(-STEEP_DRAWS // self.trials))  # draws to a trial
        mixture = Mixture(self.model, p)
        y = mixture.estimate(self.d, self.signal, len(self.run) * each, rng)
        return y.reshape(-1, each, 2).mean(axis=1)

    def _full(
        self, p: int, tails: list[Tail], rng: np.random.Generator
    ) -> tuple[Floats, Floats]:
        """Return r1 and r2 given each of some full matrices, and their controls."""
        n, d, signal = self.model.rank, self.d, self.signal
        safe = d[0] > 1e-4 or (p > n + 8 and not tails)
        batch, ys, xs = max(1, 2**16 // n**2), [], []
        for first in self.run[::batch]:
            draws = min(batch, self.run.stop - first)
            if tails:
                z, weight = tilt(tails, draws, n, rng)
            else:
                source = self._bartlett(first, draws)
                z, weight = source.factor(p, rng), source.weight(p)
            ys.append(weight[:, None] * conditional_moments(z, d, signal, safe=safe))
            if self.controlled:
                x = controls.controls(z, p, d, signal, triangular=not tails)
                xs.append(np.column_stack([weight[:, None] * x, weight - 1]))
        return np.concatenate(ys), np.concatenate(xs) if xs else np.empty(0)

    def _bartlett(self, first: int, draws: int) -> Bartlett:
        if first in self.kept:
            return self.kept[first]
        n = self.model.rank
        source = Bartlett(n, draws, self._common(first), wider=self.controlled)
        if (first - self.run.start) * n**2 < 2**24:  # keep as many as memory allows
            self.kept[first] = source
        return source

    def _common(self, first: int) -> np.random.Generator:
        """Return the random numbers that every size uses, from this trial on."""
        return np.random.default_rng([self.seed, first, 0])

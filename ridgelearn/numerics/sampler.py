"""Estimate r1 and r2, with their errors, from random training sets."""

import numpy as np

from ..formulas import least_squares_moments
from ..model import RidgeModel
from ..progress import progress
from ..validation import MAX_TRIALS, Floats, Ints, count
from . import bidiagonal
from .draws import Draws
from .errorbars import deviations
from .interpolation import stencils
from .tails import FEWEST_TRIALS, REACH, heavy_tails, near_peaks, out_of_reach, peaks

MAX_RANK = 2000
MAX_MOMENT = 1e150  # so that its square is finite
MAX_WORK = 10**10  # matrix entries in all the trials at one size
# By the largest rank that gets them: a large matrix varies little and costs much.
DEFAULT_TRIALS = {3: 1024, 6: 512, 32: 256, 64: 128, 200: 64, np.inf: 6}
GROUPS = 64  # trials are kept as this many running sums, so memory does not grow
CHUNK = 1024  # trials that share one regression on the controls
UNSEEN = 2e-8  # relative error allowed near a peak, for events too rare to be drawn
PIECE = 8192  # sizes interpolated at a time


class Sampler:
    """Estimates for one model from one set of random numbers, remembered by size."""

    def __init__(
        self, model: RidgeModel, trials: int | None, rng: np.random.Generator
    ) -> None:
        n = model.rank
        if model.alpha > 0 and n > MAX_RANK:
            raise ValueError(
                f"n must be from 1 to {MAX_RANK} when alpha > 0; got {n}. "
                "Least squares (alpha=0) is exact for any n."
            )
        if trials is None:
            trials = next(t for most, t in DEFAULT_TRIALS.items() if n <= most)
            if model.alpha > 0 and bidiagonal.suits(model):
                heavy = any(heavy_tails(model, p) for p in range(n, n + REACH))
                trials = trials if heavy else 256  # a tail needs full matrices
        limit = min(MAX_TRIALS, MAX_WORK // min(n, MAX_RANK) ** 2)
        self.model, self.trials = model, count("trials", trials, 2, limit)
        self.seed = int(rng.integers(2**63))
        self.groups: dict[int, Floats] = {}

    def at(self, p: Ints) -> tuple[Floats, Floats]:
        """Return r1 and r2 as an array (len(p), 2), and a stack of errors in them.

        The errors' root sum of squares is the standard error. They keep their signs,
        so the same holds for a difference between two sizes.
        """
        if self.model.alpha == 0:
            mean = np.stack(least_squares_moments(self.model.rank, p), axis=1)
            return mean, np.zeros((1, *mean.shape))
        nodes, weights = stencils(p, peaks(self.model))
        needed, index = np.unique(nodes, return_inverse=True)
        self._sample([q for q in needed.tolist() if q not in self.groups])
        groups = np.stack([self.groups[q] for q in needed.tolist()], axis=1) + 1e-300
        at_nodes = groups.mean(axis=0)
        matrices = np.zeros((len(weights), len(p), len(needed)))
        where = np.arange(len(p))[:, None], index.reshape(nodes.shape)
        for matrix, weight in zip(matrices, weights, strict=True):
            np.add.at(matrix, where, weight)
        logs = matrices @ np.log(at_nodes)
        noise = matrices[0] @ deviations(groups / at_nodes - 1)
        mean = np.exp(logs[0])
        return mean, mean * np.concatenate([noise, logs[1:] - logs[0]])

    def moments(self, p: Ints) -> tuple[Floats, Floats]:
        """Return r1 and r2 as an array (len(p), 2), and their standard errors."""
        r, stderr = np.empty((2, len(p), 2))
        for start in range(0, len(p), PIECE):
            piece = slice(start, start + PIECE)
            r[piece], errors = self.at(p[piece])
            stderr[piece] = np.linalg.norm(errors, axis=0)
        if self.model.alpha > 0:
            near = np.isin(p, near_peaks(self.model, p))[:, None]
            stderr += np.where(near, UNSEEN, 1e-13) * r  # elsewhere, only rounding
            stderr[self.misses(p)] = np.inf
        return r, stderr

    def misses(self, p: Ints) -> np.ndarray:
        """Say at which sizes a tail hides the moments from these trials."""
        model, trials = self.model, self.trials
        near = near_peaks(model, p) if model.alpha > 0 else []
        return np.isin(
            p, [q for q in near if out_of_reach(model, q, trials, tilted=True)]
        )

    def second_look(self, p: Ints, rng: np.random.Generator) -> "Sampler | None":
        """Return a sampler with the trials to find a tail at p, if this lacks them."""
        if self.trials < FEWEST_TRIALS and self.misses(p).any():
            return Sampler(self.model, FEWEST_TRIALS, rng)
        return None

    def _sample(self, nodes: list[int]) -> None:
        groups = min(GROUPS, self.trials)
        chunks = np.linspace(0, self.trials, -(-self.trials // CHUNK) + 1).astype(int)
        sizes = np.bincount(np.arange(self.trials % groups), minlength=groups)
        sizes += self.trials // groups
        for p in nodes:
            self.groups[p] = np.zeros((groups, 2))
        for step in progress(range((len(chunks) - 1) * len(nodes)), "Estimating"):
            chunk, i = divmod(step, len(nodes))
            if i == 0:
                run = range(*chunks[chunk : chunk + 2])
                draws = Draws(self.model, self.seed, run, self.trials)
                group = np.arange(run.start, run.stop) % groups
            y = draws.at(nodes[i])
            if not y.max() < MAX_MOMENT:
                raise ValueError(
                    f"r2 must be below {MAX_MOMENT:.0e}, but at p = {nodes[i]} the "
                    f"signal is too strong beside the noise; got {self.model}."
                )
            np.add.at(self.groups[nodes[i]], group, y / sizes[group, None])

"""Choose the sizes that compete for the best split, and say which of them tie."""

import numpy as np

from ..formulas import excess_im, least_squares_moments
from ..validation import Floats, Ints
from .sampler import Sampler

GRID = 400  # sizes compared at a time in each stretch
DOUBT = 3.5  # standard errors by which a size must lose to be dropped
FINEST = 4000  # the grid is refined to one part in this many, well within 0.1%
APART = 100  # ties further apart than one part in this many are separate minima
ROUNDING = 4e-16  # relative; sizes that differ by less always tie


def ties(p: Ints, excess: Floats, tied: np.ndarray) -> tuple[int, int, int | None]:
    """Return the ends of the run of ties around the best, and the best tie beyond."""
    index = np.flatnonzero(tied)
    breaks = (np.diff(index) > 1) & (np.diff(p[index]) > 2 + p[index[1:]] / APART)
    runs = np.split(index, np.flatnonzero(breaks) + 1)
    home = next(run for run in runs if np.argmin(excess) in run)
    away = np.setdiff1d(index, home)
    rival = int(p[away[np.argmin(excess[away])]]) if len(away) else None
    return int(p[home[0]]), int(p[home[-1]]), rival


def candidates(sampler: Sampler, m: int) -> Ints:
    """Return a grid over 1..m-1, less the sizes whose lower bound already loses."""
    model, n = sampler.model, sampler.model.rank
    ladder = np.geomspace(1, m - 1, GRID).round().astype(np.int64)
    p = np.unique(np.r_[ladder, m - ladder, 1 : min(m, n + GRID // 4, 4 * GRID)])
    if model.alpha == 0:
        return p[p >= n + 4]
    # Jensen's inequality bounds the squared bias, and the risk of the Bayes rule.
    values, snr = model.eigenvalues, (model.c / model.sigma) ** 2  # signal to noise
    seen = p[:, None] * values
    bias = snr * values / (1 + seen / model.alpha) ** 2
    r1 = np.maximum(bias, snr * values / (1 + snr * seen)).sum(axis=1)
    bound = excess_im(m, p, r1, r1**2 * (1 + 2 / n))
    guess = bound + excess_im(m, p, *least_squares_moments(n, p))
    pilot = p[[np.argmin(guess if np.isfinite(guess).any() else bound)]]
    excess, stderr, _ = compare(sampler, m, pilot)
    hopeful = bound <= max(excess[0] + 10 * stderr[0], bound.min())
    return p[with_neighbours(hopeful)]


def compare(sampler: Sampler, m: int, p: Ints) -> tuple[Floats, Floats, np.ndarray]:
    """Return IM / sigma^4 - 2/m, its error, and which sizes tie with the lowest."""
    mean, parts = sampler.at(p)
    excess = excess_im(m, p, mean[:, 0], mean[:, 1])
    errors = excess_im(m, p, parts[..., 0], parts[..., 1], change=True)
    best = np.argmin(excess)
    # On a log scale, a huge IM with a large relative error still loses.
    relative = errors / excess
    doubt = DOUBT * np.linalg.norm(relative - relative[:, [best]], axis=0)
    tied = np.log(excess / excess[best]) <= doubt + ROUNDING
    return excess, np.linalg.norm(errors, axis=0), tied


def refine(p: Ints, tied: np.ndarray) -> Ints:
    """Add sizes beside the ties, until the grid is too fine there to matter."""
    if tied.sum() > GRID:
        return p
    steps = np.diff(p)
    fine = max(1, np.ptp(p[tied]) // GRID)
    coarse = (tied[:-1] | tied[1:]) & (steps > np.minimum(fine, 1 + p[:-1] // FINEST))
    shares = np.linspace(0, 1, max(3, GRID // (1 + coarse.sum())))
    return np.union1d(p, p[:-1][coarse] + np.outer(shares, steps[coarse]).astype(int))


def with_neighbours(chosen: np.ndarray) -> np.ndarray:
    """Widen a mask by one place each way."""
    padded = np.pad(chosen, 1)
    return chosen | padded[2:] | padded[:-2]

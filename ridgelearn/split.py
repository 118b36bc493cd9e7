"""The split that minimises IM."""

import numpy as np

from .formulas import excess_im, least_squares_moments
from .model import RidgeModel, check_model
from .numerics.sampler import Sampler
from .results import Split
from .validation import MAX_ROWS, Floats, Ints, Seed, count, generator

GRID = 400  # sizes compared at a time in each stretch
DOUBT = 3.5  # standard errors by which a size must lose to be dropped
BUDGET = 1e7  # matrix entries that one further round of trials may draw


def optimal_split(model: RidgeModel, m: int, *, rng: Seed = None) -> Split:
    """Return the split of m rows with the lowest IM, over all of p = 1..m-1.

    IM can have several minima, so every size competes until a bound or the trials
    rule it out. Trials are added until the answer is right to one row or 0.1%, or
    until the sizes left are too close to separate; the result lists those as ties.

    Examples
    --------
    >>> split = optimal_split(RidgeModel(n=5, alpha=10, c=1, sigma=0.1), 1000, rng=0)
    >>> split.train, split.test
    (792, 208)
    >>> optimal_split(RidgeModel(n=100, alpha=0, c=1, sigma=1), m=1000)
    Split(train=799, test=201; IM = 0.034006)
    """
    check_model(model)
    m, n, rng = count("m", m, 2), model.rank, generator(rng)
    if model.alpha == 0 and m < n + 5:
        raise ValueError(
            f"m must be from n + 5 = {n + 5} to {MAX_ROWS:.0e} when alpha is 0; got "
            f"{m}. With fewer rows every split has an infinite IM: use alpha > 0."
        )
    sampler = Sampler(model, None, rng)
    p = _candidates(sampler, m)
    while True:
        excess, stderr, tied = _compare(sampler, m, p)
        best = int(np.argmin(excess))
        if len(finer := _refine(p, tied)) > len(p):
            p = finer
            continue
        if again := sampler.second_look(p[[best]], rng):
            sampler, p = again, p[_with_neighbours(excess < 3 * excess[best])]
            continue
        settled = (abs(p[tied] - p[best]) <= max(1, p[best] / 1000)).all()
        cost = 4 * sampler.trials * min(tied.sum() + 2, 12) * (n + 4) ** 2
        if settled or cost > BUDGET:
            break
        p = p[_with_neighbours(tied)]
        sampler = Sampler(model, 4 * sampler.trials, rng)
    train, im = int(p[best]), float(model.sigma**4 * (2 / m + excess[best]))
    if sampler.misses(p[[best]]).any():
        return Split(train, m - train, im, np.inf, 1, m - 1)
    error = float(model.sigma**4 * stderr[best])
    return Split(train, m - train, im, error, *_ties(p, excess, tied))


def _ties(p: Ints, excess: Floats, tied: np.ndarray) -> tuple[int, int, int | None]:
    """Return the ends of the run of ties around the best, and the best tie beyond."""
    ties = np.flatnonzero(tied)
    breaks = (np.diff(ties) > 1) & (np.diff(p[ties]) > 2 + p[ties[1:]] / 100)
    runs = np.split(ties, np.flatnonzero(breaks) + 1)
    home = next(run for run in runs if np.argmin(excess) in run)
    away = np.setdiff1d(ties, home)
    rival = int(p[away[np.argmin(excess[away])]]) if len(away) else None
    return int(p[home[0]]), int(p[home[-1]]), rival


def _candidates(sampler: Sampler, m: int) -> Ints:
    """Return a grid over 1..m-1, less the sizes whose lower bound already loses."""
    model, n = sampler.model, sampler.model.rank
    ladder = np.geomspace(1, m - 1, GRID).round().astype(np.int64)
    p = np.unique(np.r_[ladder, m - ladder, 1 : min(m, n + GRID // 4, 4 * GRID)])
    if model.alpha == 0:
        return p[p >= n + 4]
    # Jensen's inequality bounds the squared bias, and the risk of the Bayes rule.
    values, signal = model.eigenvalues, (model.c / model.sigma) ** 2
    seen = p[:, None] * values
    bias = signal * values / (1 + seen / model.alpha) ** 2
    r1 = np.maximum(bias, signal * values / (1 + signal * seen)).sum(axis=1)
    bound = excess_im(m, p, r1, r1**2 * (1 + 2 / n))
    guess = bound + excess_im(m, p, *least_squares_moments(n, p))
    pilot = p[[np.argmin(guess if np.isfinite(guess).any() else bound)]]
    excess, stderr, _ = _compare(sampler, m, pilot)
    hopeful = bound <= max(excess[0] + 10 * stderr[0], bound.min())
    return p[_with_neighbours(hopeful)]


def _compare(sampler: Sampler, m: int, p: Ints) -> tuple[Floats, Floats, np.ndarray]:
    """Return IM / sigma^4 - 2/m, its error, and which sizes tie with the lowest."""
    mean, parts = sampler.at(p)
    excess = excess_im(m, p, mean[:, 0], mean[:, 1])
    errors = excess_im(m, p, parts[..., 0], parts[..., 1], change=True)
    best = np.argmin(excess)
    # On a log scale, a huge IM with a large relative error still loses.
    relative = errors / excess
    doubt = DOUBT * np.linalg.norm(relative - relative[:, [best]], axis=0)
    tied = np.log(excess / excess[best]) <= doubt + 4e-16
    return excess, np.linalg.norm(errors, axis=0), tied


def _refine(p: Ints, tied: np.ndarray) -> Ints:
    """Add sizes beside the ties, until the grid is too fine there to matter."""
    steps = np.diff(p)
    fine = max(1, np.ptp(p[tied]) // GRID)
    coarse = (tied[:-1] | tied[1:]) & (steps > np.minimum(fine, 1 + p[:-1] // 4000))
    if tied.sum() > GRID:
        return p
    shares = np.linspace(0, 1, max(3, GRID // (1 + coarse.sum())))
    return np.union1d(p, p[:-1][coarse] + np.outer(shares, steps[coarse]).astype(int))


def _with_neighbours(chosen: np.ndarray) -> np.ndarray:
    padded = np.pad(chosen, 1)
    return chosen | padded[2:] | padded[:-2]

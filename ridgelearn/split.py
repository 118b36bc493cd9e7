"""The split that minimises IM."""

import numpy as np

from .model import RidgeModel, check_model
from .numerics import search
from .numerics.sampler import Sampler
from .results import Split
from .validation import MAX_ROWS, Seed, count, generator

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
    p = search.candidates(sampler, m)
    while True:
        excess, stderr, tied = search.compare(sampler, m, p)
        best = int(np.argmin(excess))
        if len(finer := search.refine(p, tied)) > len(p):
            p = finer  # look more closely around the leaders
            continue
        if again := sampler.second_look(p[[best]], rng):
            # A heavy tail may hide IM, so the leaders are tried again.
            sampler, p = again, p[search.with_neighbours(excess < 3 * excess[best])]
            continue
        settled = (abs(p[tied] - p[best]) <= max(1, p[best] / 1000)).all()
        cost = 4 * sampler.trials * min(tied.sum() + 2, 12) * (n + 4) ** 2
        if settled or cost > BUDGET:
            break
        p = p[search.with_neighbours(tied)]  # drop the losers, and add trials
        sampler = Sampler(model, 4 * sampler.trials, rng)
    train, im = int(p[best]), float(model.sigma**4 * (2 / m + excess[best]))
    if sampler.misses(p[[best]]).any():
        return Split(train, m - train, im, np.inf, 1, m - 1)
    error = float(model.sigma**4 * stderr[best])
    return Split(train, m - train, im, error, *search.ties(p, excess, tied))

"""Standard errors of which 1.96 cover the truth 95% of the time, in a tail too."""

from collections.abc import Iterable

import numpy as np

from ..model import RidgeModel
from ..validation import Floats, Ints
from .tails import heavy_tails, near_peaks, out_of_reach


def deviations(e: Floats) -> Floats:
    """Scale deviations from a mean so that their root sum of squares is its error."""
    k = len(e)
    squares = (e**2).sum(axis=0) + 1e-200
    return e * _widening(k, (e**3).sum(axis=0) / squares**1.5) / np.sqrt(k * (k - 1))


def running_mean(batches: Iterable[Floats], trials: int) -> tuple[Floats, Floats]:
    """Return the mean of each column over all the batches, and its standard error."""
    sums, unit = np.zeros((3, 1)), None
    for loss in batches:
        unit = loss.mean(axis=0) if unit is None else unit  # so that cubes stay finite
        loss = loss / unit
        sums = sums + [x.sum(axis=0) for x in (loss, loss * loss, loss * loss * loss)]
    mean, square, cube = sums / trials
    variance = np.maximum(square - mean**2, 1e-100)
    skew = (cube - 3 * mean * variance - mean**3) / np.sqrt(variance**3 * trials)
    error = unit * np.sqrt(variance / (trials - 1)) * _widening(trials, skew)
    return unit * mean, error


def allow_for_unseen(
    model: RidgeModel, p: Ints, trials: int, im: Floats, error: Floats
) -> Floats:
    """Widen a simulation's errors: its spread says nothing of events it never met."""
    error = error.copy()
    for q in near_peaks(model, p):
        share = max((tail.unseen(trials) for tail in heavy_tails(model, q)), default=0)
        i = np.searchsorted(p, q)
        lost = share > 0.5 or out_of_reach(model, q, trials)
        error[i] = np.inf if lost else np.hypot(error[i], im[i] * share / (1 - share))
    return error


def _widening(k: int, skew: Floats) -> Floats:
    """Return the factor by which a mean of k terms needs more than 1.96 stderr.

    Student's t allows for few terms, and Edgeworth's correction for the mean's skew.
    """
    from scipy.special import stdtrit

    return (stdtrit(k - 1, 0.975) + 1.45 * abs(skew)) / 1.96

"""Find the training sizes at which rare training sets carry most of the risk."""

import numpy as np

from ..model import RidgeModel
from ..validation import Ints
from .tilting import Tail

REACH = 40  # tails are light this far from every peak
SMALLEST_PENALTY = 1e-24  # the least alpha / eigenvalue that floats resolve at a peak
FEWEST_TRIALS = 64  # that can be trusted to find a heavy tail


def peaks(model: RidgeModel) -> Ints:
    """Return the sizes at which the risk can peak: the rank, and gaps in Sigma."""
    values = model.eigenvalues
    return np.flatnonzero(values > 1.5 * np.append(values[1:], 0)) + 1


def heavy_tails(model: RidgeModel, p: int) -> list[Tail]:
    """Return the heavy tails at p: those of the rank and of the nearest gaps."""
    gaps = sorted(peaks(model)[:-1], key=lambda k: abs(k - p))[:3]
    near = [int(k) for k in [*gaps, model.rank] if abs(k - p) < REACH]
    return [tail for k in near if (tail := Tail(model, p, k)).heavy]


def near_peaks(model: RidgeModel, p: Ints) -> list[int]:
    """Return the distinct sizes among p that may have a heavy tail."""
    return np.intersect1d(p, peaks(model)[:, None] + np.arange(-REACH, REACH)).tolist()


def steep(model: RidgeModel, p: int) -> bool:
    """Say whether the risk at p lies in several rare events at once.

    It does if the last eigenvalues to be fitted span many scales, and bring a tail.
    Nine rows past them, such events are too rare to matter.
    """
    values = model.eigenvalues[model.eigenvalues > model.alpha / 30]
    last = min(p, len(values))
    near = np.arange(len(values))[max(last - 8, 0) : last + 5]
    return bool(
        model.alpha > 0
        and max(p - 9, 0) < last
        and values[near[0]] > 30 * max(values[near[-1]], model.alpha)
        and any(Tail(model, p, k + 1).heavy for k in near.tolist())
    )


def out_of_reach(
    model: RidgeModel, p: int, trials: int, *, tilted: bool = False
) -> bool:
    """Say whether a tail at p needs more trials than these, or finer floats.

    Unless they are ``tilted``, no number of trials suits a steep spectrum.
    """
    missed = not tilted or model.alpha < SMALLEST_PENALTY * model.eigenvalues[0]
    if missed and p < model.rank + 4 and steep(model, p):
        return True
    few = model.alpha > 0 and trials < FEWEST_TRIALS
    hidden = few and (heavy_tails(model, p) or steep(model, p))
    return bool(hidden or _unresolved(model, p))


def check_penalty(model: RidgeModel, p: Ints) -> None:
    """Refuse a penalty so small that floats cannot resolve the peak at p."""
    if model.alpha > 0 and _unresolved(model, p):
        least = SMALLEST_PENALTY * model.eigenvalues[-1]
        raise ValueError(
            f"alpha must be 0 or at least {least:.3g} "
            f"when p is within 3 of n = {model.rank}; got {model.alpha:g}."
        )


def _unresolved(model: RidgeModel, p: int | Ints) -> bool:
    tiny = model.alpha < SMALLEST_PENALTY * model.eigenvalues[-1]
    return bool(tiny and (np.abs(np.asarray(p) - model.rank) < 4).any())

"""IM by the exact formula, with only the training set left to chance."""

from numpy.typing import ArrayLike

from .formulas import excess_im
from .model import RidgeModel, check_model
from .numerics.sampler import Sampler
from .numerics.tails import check_penalty
from .results import IMCurve, RiskMoments
from .validation import Seed, generator, sizes, splits


def risk_moments(
    model: RidgeModel, p: ArrayLike, *, trials: int | None = None, rng: Seed = None
) -> RiskMoments:
    """Estimate r1 = E R / sigma^2 and r2 = E R^2 / sigma^4 after training on p rows.

    R is the excess risk. Neither moment depends on m. ``trials`` is the number of
    training sets drawn at each size: by default 256 for 7 to 32 features, more
    below and fewer above.
    Least squares is exact. Its r1 is infinite for p < n + 2, and its r2 for p < n + 4.

    Examples
    --------
    >>> model = RidgeModel(n=10, alpha=4, c=0.1, sigma=0.2)
    >>> risk_moments(model, [100, 1000], rng=0).r1.round(3)
    array([0.107, 0.01 ])
    """
    check_model(model)
    p, rng = sizes(p), generator(rng)
    sampler = Sampler(model, trials, rng)
    check_penalty(model, p)
    r, stderr = sampler.moments(p)
    if trials is None and (again := sampler.second_look(p, rng)):
        missed = sampler.misses(p)
        r[missed], stderr[missed] = again.moments(p[missed])
    return RiskMoments(p, r[:, 0], r[:, 1], stderr[:, 0], stderr[:, 1])


def estimate_im(
    model: RidgeModel,
    m: int,
    p: ArrayLike | None = None,
    *,
    trials: int | None = None,
    rng: Seed = None,
) -> IMCurve:
    """Estimate IM for m rows, of which p train. ``p=None`` is all of 1..m-1.

    This is the quantity that `simulate_im` finds, with b, the noise and the test rows
    averaged exactly by equation (6.5). ``trials`` is as in `risk_moments`. The
    standard error includes the error of interpolating between sizes.

    Examples
    --------
    >>> model = RidgeModel(n=3, alpha=2, c=1, sigma=1)
    >>> estimate_im(model, m=40, p=[20, 30], rng=0).im.round(2)
    array([0.21, 0.27])
    """
    m, p = splits(m, p)
    r = risk_moments(model, p, trials=trials, rng=rng)
    im = 2 / m + excess_im(m, p, r.r1, r.r2)
    # The errors in r1 and r2 rise and fall together, so they add.
    stderr = excess_im(m, p, r.r1_stderr, r.r2_stderr, change=True)
    if model.alpha > 0:
        stderr += 1e-15 * im  # rounding
    return IMCurve(p, model.sigma**4 * im, model.sigma**4 * stderr)

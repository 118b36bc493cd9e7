"""Read r1 and r2 at many sizes from a few. Between peaks their logs are smooth."""

import numpy as np

from ..validation import Floats, Ints

STEP = 0.5  # between nodes, in the log of the distance from a peak
POINTS = 8  # nodes behind each value


def stencils(p: Ints, peaks: Ints) -> tuple[Ints, Floats]:
    """Return nodes, an array (len(p), POINTS), and three sets of weights on them.

    The first set interpolates. The others use one and two nodes fewer, and their gaps
    from the first stand for its error. A size near a peak, or one of few, is its own
    node.
    """
    nodes = np.repeat(p[:, None], POINTS, axis=1)
    weights = np.zeros((3, *nodes.shape))
    weights[..., 0] = 1
    # Least squares has its last pole three rows from the peak.
    for left, right in zip([0, *peaks + 3], [*peaks - 3, np.inf], strict=True):
        inside = (left < p) & (p < right)
        if len(np.unique(p[inside])) <= POINTS:
            continue
        grid = _grid(left, right)
        if len(grid) < POINTS:
            continue
        x, knots = (np.log((q - left) / (1 - q / right)) for q in (p[inside], grid))
        after = np.searchsorted(knots, x)
        first = np.clip(after - POINTS // 2, 0, len(grid) - POINTS)
        index = first[:, None] + np.arange(POINTS)
        nearness = abs(index - after[:, None] + 0.4).argsort().argsort()
        used = nearness < POINTS - np.arange(3)[:, None, None]
        nodes[inside], weights[:, inside] = (
            grid[index],
            _lagrange(x, knots[index], used),
        )
    return nodes, weights


def _grid(left: float, right: float) -> Ints:
    """Return sizes between left and right that crowd towards both."""
    t = np.exp(np.arange(0, 38, STEP))
    sizes = ((left + t) / (1 + t / right)).round().clip(left + 1, right - 1)
    return np.unique(sizes).astype(np.int64)


def _lagrange(x: Floats, knots: Floats, used: np.ndarray) -> Floats:
    """Return the weights at each x of the polynomial through its used knots."""
    weights = used.astype(float)
    for j in range(POINTS):
        apart = knots - knots[:, [j]]
        ratio = (x[:, None] - knots[:, [j]]) / np.where(apart == 0, 1, apart)
        weights *= np.where(used[..., [j]] & (apart != 0), ratio, 1)
    return weights

"""Draw a standard Wishart matrix V without its rows, as Result 8.3 allows."""

import numpy as np

from ..validation import Floats, Ints


class Bartlett:
    """A batch of triangular T, for any p, such that T'T is distributed as V.

    Every p uses the same random numbers, so noise nearly cancels between sizes. The
    normals may be drawn ``wider`` than standard, to meet the far-out matrices that
    control variates fit worst; `weight` undoes that.
    """

    def __init__(
        self, n: int, draws: int, rng: np.random.Generator, *, wider: bool = False
    ) -> None:
        variance = 1 + wider * 8 / (n * (n + 1))
        normals = np.triu(rng.standard_normal((draws, n, n))) * np.sqrt(variance)
        self.above, self.normal = normals, np.einsum("tii->ti", normals)
        self.threshold = -rng.standard_exponential((draws, n)) - self.normal**2 / 2
        by_row = np.arange(n, 0, -1) * np.log(variance)
        by_row = by_row - np.vecdot(normals, normals) * (1 - 1 / variance)
        self.log_weights = by_row.cumsum(axis=1) / 2

    def weight(self, p: int) -> Floats:
        """Return the weight of each draw of `factor`."""
        return np.exp(self.log_weights[:, :p][:, -1])

    def factor(self, p: int, rng: np.random.Generator) -> Floats:
        """Return T for p rows. Its squared diagonal is chi-square(p, p - 1, ...)."""
        factor = self.above[:, :p].copy()
        index = np.arange(factor.shape[1])
        square = chi_square(p - index, self.normal[:, :p], self.threshold[:, :p], rng)
        factor[:, index, index] = np.sqrt(square)
        return factor


def chi_square(
    freedom: Ints, normal: Floats, threshold: Floats, rng: np.random.Generator
) -> Floats:
    """Turn columns of normals into chi-squares, by Marsaglia and Tsang's method.

    It cubes a shifted normal, and rejects the odd draw, which rng replaces. The
    threshold is the log of a uniform, less half the normal's square.
    """
    d = freedom / 2 - 1 / 3
    t = np.maximum(normal / np.sqrt(9 * d), 1e-15 - 1)
    growth = t * (3 + t * (3 + t))  # (1 + t)^3 - 1
    square = 2 * d * (1 + growth)
    rejected = d * (3 * np.log1p(t) - growth) < threshold
    square[rejected] = rng.chisquare(freedom[rejected.nonzero()[1]])
    return square

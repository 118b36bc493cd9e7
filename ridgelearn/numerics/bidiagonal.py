"""Many features of equal variance, at a cost of order n a draw instead of n^3.

Only the eigenvalues of V then matter. Reflections on the left and right, which keep
them, reduce Z to a bidiagonal matrix B whose entries are independent chi variables.
"""

import numpy as np

from ..model import RidgeModel
from ..validation import Floats
from .conditioning import whiten
from .controls import FEWEST
from .wishart import chi_square


def suits(model: RidgeModel) -> bool:
    """Say whether this is the quicker route, and keeps its digits."""
    n, values = model.rank, model.eigenvalues
    if n <= 32 or values[0] > values[-1] * (1 + 1e-12):
        return False
    d, signal = whiten(model)
    return bool(d[0] * (1e-3 - signal) < n)


def draw(
    p: int,
    d: Floats,
    signal: float,
    draws: int,
    common: np.random.Generator,
    rng: np.random.Generator,
) -> tuple[Floats, Floats]:
    """Return r1 and r2 given each of some training sets, and mean-zero controls."""
    n, k, big = len(d), min(p, len(d)), max(p, len(d))
    normal = common.standard_normal((draws, 2 * n))[:, : 2 * k - 1]
    variance = 1 + (draws >= FEWEST) * 6 / (2 * k - 1)  # wider, as in `Bartlett`
    logs = np.log(variance) - normal**2 * (variance - 1)
    normal, weight = normal * np.sqrt(variance), np.exp(logs.sum(axis=1) / 2)[:, None]
    threshold = -common.standard_exponential((draws, 2 * n))[:, : 2 * k - 1]
    freedom = np.c_[big - np.arange(k), k - 1 - np.arange(k)].ravel()[:-1]
    squares = chi_square(freedom, normal, threshold - normal**2 / 2, rng)
    a, b = squares[:, ::2], np.pad(squares[:, 1::2], [(0, 0), (0, 1)])
    diagonal, beside = a + np.roll(b, 1, axis=1), a * b  # of BB'; beside is squared

    # M = H + (signal - 1) d H^2 on the span of the rows, and signal / d off it.
    h1, h2, h3, h4 = _traces(diagonal + d[0], beside)
    g, unseen = (signal - 1) * d[0], signal / d[0]
    trace = h1 + g * h2 + (n - k) * unseen
    square = h2 + 2 * g * h3 + g * g * h4 + (n - k) * unseen**2

    e = diagonal / big - 1  # of BB' / big - I
    linear = e.sum(axis=1)
    quadratic = (e * e + 2 * beside / big**2).sum(axis=1) - k * (k + 1) / big
    x = [linear, quadratic, linear**2 - 2 * k / big, linear**3 - 8 * k / big**2]
    if (q := float(big - k)) >= 16:
        # Traces of the inverse, less their means (Proposition 1) and the terms above.
        v1, v2 = _traces(diagonal / big, beside / big**2)[:2]
        unit = k * big**2 / (q * (q - 1) * (q - 3))
        x.append(v1 - k * big / (q - 1) + linear - quadratic)
        x.append(v2 - unit * (big - 1) + 2 * linear - 3 * quadratic)
        x.append(v1**2 - unit * (k * (q - 2) + 2) + 2 * k * (linear - quadratic) - x[2])
    y = np.stack([trace, trace**2 + 2 * square], axis=1)
    y += (weight - 1) * (y - y.mean(axis=0))  # the last control absorbs the mean
    return y, np.c_[weight * np.stack(x, axis=1), weight - 1]


def _traces(diagonal: Floats, beside: Floats) -> list[Floats]:
    """Return tr A^-1, ..., tr A^-4 for each of a stack of tridiagonal matrices A.

    They are the Taylor coefficients of -d/dz log det(A - zI). The determinant is the
    product of the pivots u_i = diagonal_i - z - beside_(i-1) / u_(i-1). Relative to
    their values at z = 0, u and 1/u have the coefficients x and y, and each order is a
    linear recurrence in i. The stack is laid end to end, for LAPACK.
    """
    from scipy.linalg.lapack import dpttrf, dtbtrs

    u = dpttrf(diagonal.ravel(), np.sqrt(beside.ravel()[:-1]))[0]
    link = beside.ravel() / (u * np.roll(u, -1))
    band = np.stack([u, -link], axis=1).T
    x: list[Floats] = []
    y, traces = [np.ones(len(u))], []
    for order in range(1, 5):
        known = sum(x[j - 1] * y[order - j] for j in range(1, order))
        source = np.roll(link * known, 1) if x else -1 / u
        x.append(dtbtrs(band, source, uplo="L", diag="U")[0])
        y.append(-x[-1] - known)
        slope = sum(j * x[j - 1] * y[order - j] for j in range(1, order + 1))
        traces.append(-np.reshape(slope, diagonal.shape).sum(axis=1))
    return traces

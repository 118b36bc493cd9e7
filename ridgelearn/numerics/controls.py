"""Control variates: subtract the part of each draw whose mean is known (lesson 8)."""

import numpy as np

from ..validation import Floats
from .linalg import gram, triangular_inverse

FEWEST = 32  # draws needed to fit the slopes


def controls(
    z: Floats, p: int, d: Floats, signal: float, *, triangular: bool
) -> Floats:
    """Return mean-zero variables that follow r1 and r2 given each training set.

    They are Taylor terms in V, which suit a heavy penalty, and in V^-1, which suit a
    light one and are exact for least squares.
    """
    n, out = len(d), np.zeros((len(z), 8))
    h = 1 / (p + d)
    out[:, :4] = _taylor(gram(z) / p, -p, p * p * h, 0, 1 / p, d, signal)
    if triangular and (q := p - n) >= 16:  # nearer to n, V^-1 has too heavy a tail
        t, s = q - 1, 1 / (q * (q - 3))
        scaled = t * gram(triangular_inverse(z).mT)
        out[:, 4:] = _taylor(scaled, t, -t * d / (t + d), 2 * s, t * s, d, signal)
    return out


def _taylor(
    x: Floats, t: float, b: Floats, u: float, v: float, d: Floats, signal: float
) -> Floats:
    """Return the centred linear and quadratic terms of r1 and r2 in E = x - I.

    With h = 1/(|t| + d), H is h + t hEh + hEbEh + ..., and M = H + (signal - 1) HDH.
    Cov(E_ij, E_kl) is u [i=j][k=l] + v ([i=k][j=l] + [i=l][j=k]), by Isserlis'
    theorem for V and by Proposition 1 for V^-1.
    """
    identity, h = np.eye(len(d)), 1 / (abs(t) + d)
    g, m = (signal - 1) * d * h, (abs(t) + signal * d) * h**2
    first = t * np.outer(h, h) * (1 + g + g[:, None])  # M gains first * E
    second = h[:, None] ** 2 * (np.outer(1 + 2 * g, b) + t * t * g * h)
    a, slope = first.diagonal(), 2 * m.sum() + 4 * m  # slope is d r2 / d M_ii
    e = x - identity
    linear = np.einsum("tii->ti", e) @ np.stack([a, slope * a], axis=1)
    forms = np.stack([second, slope[:, None] * second + 2 * first**2]).reshape(2, -1)
    e *= e
    quadratic = (
        e.reshape(len(e), -1) @ forms.T - forms @ (v + (u + v) * identity).ravel()
    )
    quadratic[:, 1] += linear[:, 0] ** 2 - u * a.sum() ** 2 - 2 * v * a @ a
    return np.concatenate([linear, quadratic], axis=1)


def subtract(y: Floats, x: Floats) -> Floats:
    """Return y less its regression on the mean-zero columns of x.

    Each draw is corrected with slopes fitted to the other draws. That leaves no bias,
    and keeps an outlier from hiding its own error.
    """
    x, y = np.asfortranarray(x), np.asfortranarray(y)  # columns sum sooner
    x = x / np.maximum(abs(x).max(axis=0), 1e-300)
    centred, spread = x - x.mean(axis=0), y - y.mean(axis=0)
    values, vectors = np.linalg.eigh(centred.T @ centred)
    keep = values > 1e-11 * values[-1]  # controls may repeat one another
    solver = centred @ (vectors[:, keep] / values[keep] @ vectors[:, keep].T)
    slopes = solver.T @ spread
    leverage = 1 / len(y) + np.vecdot(solver, centred)
    left_out = (spread - centred @ slopes) / np.maximum(1 - leverage, 1e-9)[:, None]
    corrected = y - x @ slopes + np.vecdot(solver, x)[:, None] * left_out
    better = (corrected.var(axis=0) < y.var(axis=0)) & (corrected.mean(axis=0) > 0)
    return np.where(better, corrected, y)

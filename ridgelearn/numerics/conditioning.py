"""Average the excess risk over b and the noise, given the training set (lesson 8).

Features are whitened, so a training set is a standard normal matrix Z, the penalty
is the diagonal matrix D = alpha Sigma^-1, and only V = Z'Z matters.
"""

import numpy as np

from ..model import RidgeModel
from ..validation import Floats
from .linalg import gram, inverse, triangular_inverse


def whiten(model: RidgeModel) -> tuple[Floats, float]:
    """Return the diagonal of D, and the signal, alpha c^2 / sigma^2."""
    return model.alpha / model.eigenvalues, model.alpha * (model.c / model.sigma) ** 2


def conditional_moments(z: Floats, d: Floats, signal: float, *, safe: bool) -> Floats:
    """Return r1 and r2 given each training set in z, as an array (draws, 2).

    They are tr M and (tr M)^2 + 2 tr M^2, where M = H (V + signal D) H is the
    covariance of the error in the coefficients and H = (V + D)^-1. Unless V + D is
    safe to invert, QR avoids forming it.
    """
    draws, rows, n = z.shape
    if n > max(32, 3 * rows) and d[rows] < 1e3 * d[0]:
        return _from_few_rows(z, 1 / d, signal)
    if safe:
        h = inverse(gram(z) + np.diag(d))
        if signal >= 1 or d[-1] < 100:  # the short form, where it loses no digits
            m = h + (h * ((signal - 1) * d)) @ h
        else:
            m = gram(z @ h) + (h * (signal * d)) @ h
    else:
        root = np.broadcast_to(np.diag(np.sqrt(d)), (draws, n, n))
        q, r = np.linalg.qr(np.concatenate([z, root], axis=1))
        q[:, rows:] *= np.sqrt(signal)
        m = gram(q @ triangular_inverse(r).mT)
    trace = np.einsum("tii->t", m)
    return np.stack([trace, trace**2 + 2 * np.einsum("tij,tij->t", m, m)], axis=1)


def _from_few_rows(z: Floats, s: Floats, signal: float) -> Floats:
    """Do the same with no n by n matrix: M is signal diag(s) plus a low-rank part."""
    _, singular, vt = np.linalg.svd(z * np.sqrt(s), full_matrices=False)
    gain = (singular**2 + signal) / (singular**2 + 1) ** 2 - signal
    part = gain[..., None] * ((vt * s) @ vt.mT)
    trace = signal * s.sum() + np.einsum("tii->t", part)
    square = signal**2 * s @ s + 2 * signal * np.vecdot(gain, vt**2 @ s**2)
    square += np.einsum("tij,tji->t", part, part)
    return np.stack([trace, trace**2 + 2 * square], axis=1)

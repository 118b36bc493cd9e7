"""Products and inverses for stacks of small matrices."""

import numpy as np

from ..validation import Floats


def gram(z: Floats) -> Floats:
    """Return z'z for a stack of matrices. If they are small, a copy is quicker."""
    return (z.mT.copy() if z.shape[2] < 100 else z.mT) @ z


def inverse(matrices: Floats) -> Floats:
    """Invert a stack of positive definite matrices."""
    return gram(triangular_inverse(np.linalg.cholesky(matrices).mT).mT)


def triangular_inverse(r: np.ndarray) -> Floats:
    """Invert a stack of upper triangular matrices, far sooner than np.linalg.inv."""
    n = r.shape[1]
    if n > 16:  # by halves, in matrix products
        k, out = n // 2, np.zeros(r.shape)
        out[:, :k, :k] = top = triangular_inverse(r[:, :k, :k])
        out[:, k:, k:] = bottom = triangular_inverse(r[:, k:, k:])
        out[:, :k, k:] = -top @ r[:, :k, k:] @ bottom
        return out
    r = r.transpose(1, 2, 0).copy()  # by back substitution, with the stack innermost
    out = np.zeros(r.shape)
    for i in reversed(range(n)):
        out[i, i] = 1 / r[i, i]
        rest = slice(i + 1, n)
        out[i, rest] = np.einsum("kt,kjt->jt", r[i, rest] * -out[i, i], out[rest, rest])
    return out.transpose(2, 0, 1).copy()

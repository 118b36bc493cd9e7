import numpy as np
import sympy as sp
from prose_audit import about, over
from scipy import stats

from . import n, normal_mean, p


def equations():
    """Formulas of matrices, read with one feature and one row."""
    A, mu, Sigma, f = sp.symbols("A mu Sigma f")
    x = mu + sp.sqrt(Sigma) * sp.Symbol("z")
    yield r"[x^\top Ax] = #. \tag{0.2}", normal_mean(A * x**2, "z")
    yield r"\frac{1}{1-f} = #. $$", 1 / (1 - f)


def claims(lesson, printed):
    yield from equations()
    yield ("eigenvalues 1, 2 and 3, and $v$ is a column vector of length",)
    yield "They are $1 + 4 + 9 = #$ and", np.trace(np.diag([1, 2, 3]) ** 2)
    yield "so it has mean # and variance #. See", *stats.chi2(2).stats()
    yield "It is #, of which # comes from the draw and # from", lesson.Z.var(), 1, 4
    die = np.arange(1, 7)
    yield "with mean $#$ and variance $#$.", die.mean(), die.var()

    v, A, B = sp.Matrix(sp.symbols("v1 v2")), sp.Matrix(lesson.A), sp.Matrix(lesson.B)
    squares = v.dot((B**2 - A**2) * v)
    yield r"v^\top(B - A)v = # \ge 0", v.dot((B - A) * v)
    yield (
        "A^2)v = #$, which is $#$ at $v = (2, -3)$",
        squares,
        squares.subs(zip(v, [2, -3], strict=True)),
    )
    yield "they were $#$ and $#$.", *lesson.eigenvalues
    yield (
        r"variable has mean $#$, variance $#$ and mean square $#$.",
        lambda nu: stats.chi2(nu).mean(),
        lambda nu: stats.chi2(nu).var(),
        lambda nu: stats.chi2(nu).moment(2),
    )
    nu = np.arange(1, 300)
    inside = stats.chi2.cdf(1.2 * nu, nu) - stats.chi2.cdf(0.8 * nu, nu)
    yield "It takes about #. The", about(nu[inside >= 0.9][0], 0.02)
    yield "The standard deviation is $#$, so", lambda nu: stats.chi2(nu).std() / nu
    yield "The difference is exactly $#$,", 1 / (p - 3) - 1 / p
    yield "the slopes are $#$, $#$ and $#$,", *lesson.slopes
    yield (
        "remainder is more than # of $1/(p-3)$",
        over(lesson.remainders["f − 1/p − 3/p²"][0]),
    )

    second = sp.limit((n / (p - n - 1) - n / p) * p**2, p, sp.oo)
    yield "so $a = #$.", second
    yield "we need $p > #$.", sp.solve(second / p**2 - n / p / 10, p)[0]
    yield "with mean 100 and standard deviation about #. So", stats.chi2(100).std()
    yield "seldom far from #.", stats.chi(100).mean()
    yield ("(a) $f(1000)$ is small",)
    yield "$10^{12}/p^2$ is $O(p^{-2})$, and at $p = 1000$ it is #.", 10**12 / 1000**2

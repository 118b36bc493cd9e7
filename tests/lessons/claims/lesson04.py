import numpy as np
import sympy as sp
from prose_audit import about
from scipy import stats

from . import alpha, w


def claims(lesson, printed):
    A, B, products = lesson.A, lesson.turned(0), lesson.products
    yield r"\operatorname{tr}A\operatorname{tr}B = #$?", A.trace() * B.trace()
    yield (
        "is greatest, #, when the long axes line up, and least, #, when",
        products.max(),
        products.min(),
    )
    settled = printed("1000 # # 10000 # # at")[2]
    yield (
        "While $p$ grows #-fold, the left side merely settles, near #. The",
        10_000 / 20,
        about(settled, 0.03),
    )

    def insured(p):
        chi = stats.chi2(p)
        return p * (
            chi.expect(lambda x: 1 / x)
            + chi.expect(lambda x: 1 / x, ub=1, epsabs=0) / chi.cdf(1)
        )

    yield (
        r"[TD] = #\Bigl(1 +",
        lambda p: insured(p) / (1 + stats.chi2.cdf(1, p - 2) / stats.chi2.cdf(1, p)),
    )

    yield (
        "the two sides are $#$ and $#$.",
        lambda n: np.eye(n).trace(),
        lambda n: np.eye(n).trace() ** 2,
    )
    curve = w / (w + alpha) ** 2
    top = curve.subs(w, sp.solve(curve.diff(w), w)[0])
    largest = lesson.tr_Q.max()
    yield (
        "to reach #, yet the largest of 5,000 values was #. Prove",
        lesson.n * lesson.s / lesson.alpha,
        largest,
    )
    yield r"we have $w/(w+\alpha)^2 \le #$,", top
    bound = float(top.subs(alpha, 2)) * lesson.variances.sum()
    yield "this is $# = #$, so", bound, bound
    yield (
        r"so it is $\chi^2_{np}$, with mean square $#$.",
        lambda n, p: stats.chi2(n * p).moment(2),
    )

import numpy as np
import sympy as sp
from prose_audit import about, over, under
from scipy import stats

import ridgelearn as rl

from . import A, m, p, two_terms


def equations():
    """Formulas of matrices, read with one feature and one row."""
    X, X1, y1, b, sigma, e, alpha = sp.symbols("X X1 y1 b sigma epsilon alpha")
    yield r"y = #. \tag{1.1}", X * b + sigma * e
    loss = (y1 - X1 * b) ** 2 + alpha * b**2
    yield r"\hat b = #, \\ \mathrm{MSE}", sp.solve(loss.diff(b), b)[0]
    yield r"$$ f(p) = #, \qquad", A / p**2 + 2 / (m - p)


def claims(lesson, printed):
    yield from equations()
    best, last = lesson.p_star, lesson.mse[lesson.splits.index(195)]
    yield "test it on the other #, and", 200 - 160
    yield "More than # of these analysts", over(np.mean(last < 1))
    yield "valley # splits and 3,000", len(lesson.splits)
    yield "trains on fewer than # of the rows", under(best[200] / 200)
    yield "80/20 has about # the lowest", lesson.usual / lesson.lowest
    yield "simply be #/# instead", about(best[200] / 2), about(100 - best[200] / 2)
    yield (
        "going: over # of 200 rows, but only # of 20,000",
        over(best[200] / 200),
        best[20_000] / 20_000,
    )
    yield r"p^* \approx #. \tag{1.5}", two_terms
    for size in best:
        yield "falls about # rows short", about(best[size] - two_terms(size, 5), 0.25)
    yield "100 features, (1.5) recommends training on $#$", two_terms(1000, 100)

    def spread(k):
        return stats.chi2(k).std() / k

    yield r"2k/k^2 = #$.", lambda k, sigma: (sigma**2 * spread(k)) ** 2
    yield (r"down to 10% of $\sigma^2$",)
    yield r"which is $#\,\sigma^2$ when $k = 200$", spread(200)
    yield (
        r"the 40 test rows of our 80/20 split leave $\sqrt{2/40} \approx #$",
        spread(40),
    )
    yield r"\mathbb{E}\,b^4 = #$.", lambda c: stats.norm(0, c).moment(4)
    low, high = lesson.good_range(lesson.curve.p, lesson.curve.im, 0.1)
    yield "means at most # above", 0.1
    yield "runs from about # to about # training", about(low, 0.08), about(high, 0.08)
    slope = sp.diff(A / p**2 + 2 / (m - p), p)
    yield "The derivative $f'(p) = #$ increases", slope
    root = sp.solve(slope, A)[0].subs(p, sp.Symbol("pm"))
    yield r"$$ p_m^3 = A\,#. $$", sp.Symbol("pm") ** 3 / root

    moments = rl.risk_moments(lesson.model, 160, rng=0)
    deviation = np.sqrt(2 * (1 + 2 * moments.r1[0]) / 40)
    yield ("a test error of $0.8$, from 40 test rows",)
    yield "is well short of #, and", under(best[200] / 200, 2)
    yield "The standard deviation is over $#$", over(deviation)
    yield (
        "grows about #-fold, while the share falls from # to #.",
        best[100_000] / best[1000],
        best[1000] / 1000,
        best[100_000] / 100_000,
    )
    yield (
        "trained on # of the rows usually predicts worse than one trained on 80%",
        about(best[200] / 200),
    )

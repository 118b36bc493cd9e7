import numpy as np
import sympy as sp
from prose_audit import Reading, about, under
from scipy import stats

from . import N, alpha, n, normal_mean, p, w

TRACES = {
    5: r"\operatorname{tr}P",
    6: r"\operatorname{tr}P^2",
    7: r"(\operatorname{tr}P)^2",
    8: r"\operatorname{tr}Q",
    9: r"\operatorname{tr}Q^2",
    10: r"(\operatorname{tr}Q)^2",
    11: r"\operatorname{tr}(PQ)",
    12: r"\operatorname{tr}P\operatorname{tr}Q",
}


def equations():
    """Formulas of matrices, read with one feature and one row."""
    M, g = sp.symbols("M g")
    yield r"r_2 = #. \tag{5.1}", normal_mean((M * g**2) ** 2, "g")


def claims(lesson, printed):
    yield from equations()
    P, Q, psi = lesson.P[0, 0] * 1e4, lesson.Q[0, 0] * 100, 1.7
    M = psi * P + Q
    parts = {TRACES[i]: value for i, value in lesson.eight(P, Q).items()}
    sums = [M.trace(), M.trace() ** 2, (M @ M).trace()]
    yield (
        r"\operatorname{tr}M &= #, \\ (\operatorname{tr}M)^2 &= #, \\ "
        r"\operatorname{tr}M^2 &= #. \end",
        *(Reading(value, parts | {r"\psi": psi}) for value in sums),
    )
    slopes = {i: lesson.slope(draws.mean(axis=1)) for i, draws in lesson.draws.items()}
    for i, slope in slopes.items():
        yield f"| ({i}) | ${TRACES[i]}$ | $p^{{#}}$ |", slope
    yield "should make it # times smaller", about(10 ** -slopes[11], 0.05)
    falls = [np.log10(d[0].mean() / d[-1].mean()) for d in lesson.draws.values()]
    yield "as many as # powers of ten", np.floor(max(falls))
    for start, i, power in [
        (r"\mathbb{E}\operatorname{tr}(\Sigma G^2) =", 5, 0),
        (r"\bigl((\Sigma G^2)^2\bigr) =", 6, 0),
        (r"(\Sigma G^2)\bigr)^2 =", 7, 0),
        (r"p\,\mathbb{E}\operatorname{tr}(\Sigma G^2\,\Sigma WG^2) =", 11, 1),
        (r"\operatorname{tr}(\Sigma WG^2)\bigr] =", 12, 1),
    ]:
        yield start + " O(p^{#})", slopes[i] + power
    for start, i in [
        (r"p\,\mathbb{E}\operatorname{tr}(\Sigma WG^2) =", 8),
        (r"\bigl((\Sigma WG^2)^2\bigr) =", 9),
        (r"(\Sigma WG^2)\bigr)^2 =", 10),
    ]:
        limit = round(lesson.draws[i][-1].mean() * 20_000.0 ** lesson.powers[i])
        yield (
            start + " # + O(p^{#})",
            Reading(limit, {"n": 3}),
            lesson.slope(lesson.remainders[i][0]),
        )
    yield "on all # of our matrices", lesson.T.size

    ridge = w / (w + alpha) ** 2
    yield r"\\ &= # - \cdots", sp.series(ridge, alpha, n=3).removeO()
    yield r"\frac{1}{w} - \frac{w}{(w+\alpha)^2} = #. $$", 1 / w - ridge
    yield "The fraction equals $#$,", n * p / (p - n - 1)
    yield r"r_1 = # + O(p^{-2}), \\ r_2 = # + O(p^{-3})", n / p, N / p**2
    ratio = {
        a: dict(zip(lesson.sizes, r[0][0], strict=True))
        for a, r in lesson.ratios.items()
    }
    yield "about 1,000 rows to bring $r_1$ within # of", under(ratio[10][1000] - 1)
    yield (
        "It takes about # times as many",
        about(10 * (ratio[30][10_000] - 1) / (ratio[10][1000] - 1)),
    )

    yield "count $2 + 2 + 1 = #$.", 2 * lesson.powers[5] + lesson.powers[8]
    yield r"for $p \ge n+#$, and that mean is $O(p^{-5})$", 2 * 5
    products = [200 * lesson.remainder_in_8(200, a) for a in (0.5, 1, 2)]
    yield (r"$p = 200$, with $\alpha = 0.5$, $1$ and $2$",)
    yield "are close to $#$, $#$ and $#$, which", *products
    yield "which suggests $#$.", lambda alpha: 2 - 2 * alpha
    a, c, sigma = sp.symbols("a c sigma")
    grown = {alpha: a * p, w: p}
    bias = (alpha * c / sigma / (w + alpha)) ** 2
    yield (
        r"pQ \approx #, \qquad \psi P \approx #. $$",
        (p * ridge).subs(grown),
        bias.subs(grown),
    )
    yield "count three powers, and $2^3 = #$", 2 ** -slopes[12]
    yield (
        "only from $n + 8 = #$ rows",
        next(q for q in range(3, 20) if stats.invgamma((q - 2) / 2).moment(4) < np.inf),
    )
    yield (r"(c) It is divided by 16",)

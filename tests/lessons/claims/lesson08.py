import numpy as np
import sympy as sp
from prose_audit import about, over
from scipy import stats

from . import exact_formula, two_terms


def equations():
    """Formulas of matrices, read with one feature and one row."""
    Sigma, W, G, psi = sp.symbols("Sigma W G psi")
    yield r"$$ M = #. $$", psi * Sigma * G**2 + Sigma * W * G**2


def claims(lesson, printed):
    yield from equations()
    runs = printed("five runs: # # # # #")
    yield "train on # of 200 rows", two_terms(200, 5)
    yield (
        "the computer answers #. You run it again, and it answers #. **",
        max(runs),
        min(runs),
    )
    yield "wanders by # rows or so", about(np.ptp(runs), 0.45)
    relative = lesson.F_error / lesson.F * np.sqrt(4000 / 1000)
    yield "of the curve to about #.", about(relative)
    yield (
        "the argmins scatter by about # rows. With 6,400 trials, each height "
        "on the curve is # times",
        lesson.scatter[0],
        (6400 / 100) ** 0.5,
    )
    yield (
        "still scatter by about # rows, so we have gained a factor of #, not",
        lesson.scatter[-1],
        lesson.scatter[0] / lesson.scatter[-1],
    )
    yield "falls about like $t^{#}$. Halving", about(lesson.slope, 0.1)
    yield r"F(p) = #, \tag{8.1}", exact_formula
    gain = lesson.F_error / lesson.error
    yield "is more than # times smaller", over(gain, 1.4)
    yield "we would need over # times", over(gain**2, 2)
    quantiles = stats.chi2.ppf(0.8, [20, 21, 22])
    yield ("say $0.8$. For every",)
    yield "For $p = 20, 21, 22$ this gives $#$, $#$, $#$:", *quantiles
    yield ("known to a row or 0.1%",)
    yield "experiment with # trials in place of $10^5$", 8 * 200
    yield "should miss about one time in #.)", about(1 / (2 * stats.t(7).sf(2)), 0.2)

    gaps = {w: [lesson.gap(w, m) for m in (400, 10_000)] for w in lesson.worlds}
    late = {w: gap[1] + two_terms(10_000, w.n) for w, gap in gaps.items()}
    growth = [late[w] / (gap[0] + two_terms(400, w.n)) for w, gap in gaps.items()]
    yield "$p^*$ grows about #fold", about(np.mean(growth))
    yield (
        "a few rows, or about # at most",
        about(max(np.diff(gap)[0] for gap in gaps.values())),
    )
    early = [np.mean([gap[0] for w, gap in gaps.items() if w.n == k]) for k in (5, 10)]
    yield "the gap is about # rows for five features and # for ten", *map(about, early)
    yield (
        "down to about # of $p^*$, or less",
        max(gap[1] / late[w] for w, gap in gaps.items()),
    )
    rng = np.random.default_rng(0)
    bars = [lesson.literal_with_bar(w, 400, rng)[1] / 2 for w in lesson.worlds]
    yield "a standard error of roughly # rows", about(np.mean(bars), 0.3)

    yield ("With 1,600 trials, a literal argmin has a standard deviation of 10 rows",)
    more = 10**5 / 1600
    yield (
        r"$10^5/1600 = #$ times as many trials, and $#^{1/3} \approx #$",
        more,
        more,
        more ** (1 / 3),
    )
    yield "would be about $#$ rows", 10 / more ** (1 / 3)
    yield "which is # million", 1600 * 10**3 / 1e6
    yield "the same for #. <", 1600 * 10**2
    yield ("the best split of 300 rows",)
    u = sp.Symbol("u")
    yield "between $u^2$ and $#$.", exact_formula(u, 3 * u**2, 1, 0)
    off = [max(r := w.alpha * (w.c / w.sigma) ** 2, 1 / r) for w in lesson.worlds]
    yield "within a factor of # of the best one", max(off)
    noises = sorted({world.sigma for world in lesson.worlds})
    yield r"$4$, $\sigma = #$ or $#$, and", *noises
    yield "We choose $m = #, #, #, #$,", *lesson.draw_panel.__defaults__[0]

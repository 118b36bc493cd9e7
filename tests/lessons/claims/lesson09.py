import numpy as np
import sympy as sp
from prose_audit import Reading, about, over, under

import ridgelearn as rl

from . import (
    RHO0,
    SLOPE,
    J,
    K,
    N,
    alpha,
    best_least_squares,
    big,
    exact_formula,
    m,
    n,
    p,
    theta_of,
    third_term,
    two_terms,
    w,
)

s, c, sigma, tau = sp.symbols("s c sigma tau")
rho2, rho1, rho0, theta = sp.symbols("rho2 rho1 rho0 theta")


def equations():
    d = sp.Symbol("d")
    yield r"r_1 &= # + O(p^{-3}), &", n / p + J / p**2
    yield r"r_2 &= # + O(p^{-4}), &", big / p**2 + K / p**3
    yield r"\frac{n}{p-d} &= # + \cdots,", sp.series(n / (p - d), d, n=2).removeO()
    yield r"(p-d)^2} &= # + \cdots.", sp.series(big / (p - d) ** 2, d, n=2).removeO()
    balance = 6 * big * rho0 + (8 * n - 2 * big) * big - 3 * K
    yield (
        r"That leaves $# = 0$, so $$ \rho_0 = # = \frac{n^2",
        balance,
        sp.solve(balance, rho0)[0],
    )


def lesson08_covariances():
    rng = np.random.default_rng(8)
    return {k: np.cov(rng.normal(size=(k, 3 * k))) for k in (5, 10)}


def claims(lesson, printed):
    yield from equations()
    valleys = lesson.valleys
    best = {a: curve.p[curve.im.argmin()] for a, curve in valleys.items()}
    yield "both to train on # rows", two_terms(1000, 5)
    yield "should train on nearly #. **", under(best[10], 1.05)
    yield (
        "from under # rows to nearly #. Where",
        under(best[0.01], 1.1),
        under(best[10], 1.05),
    )
    yield "it is beyond # rows", over(best[100], 1.1)
    yield "an IM ratio of about #. Much", valleys[10].im[265] / valleys[10].im.min()
    yield r"F(p) = #. \tag{9.1}", exact_formula
    shift = {sp.Symbol("theta_tau"): theta * tau}
    yield r"J &= #, \\", n * (n + 1) + theta * tau
    yield r"K &= #. \end", 2 * (n + 2) * (big + theta * tau)
    yield (r"$$ \theta = # \qquad", theta_of)

    yield r"g = {}&#. \end", SLOPE
    terms = sp.Poly(SLOPE, p, m).as_dict()
    for order in 8, 6:
        layer = sum(
            a * p**i * m**j for (i, j), a in terms.items() if 2 * i + 3 * j == order
        )
        yield f"| $s^{order}$ | $#$ |", layer
    yield "| $s^7$ | $#$ |", terms[2, 1].subs(big, N) * m * p**2
    trial = {m: s**3, p: rho2 * s**2 + rho1 * s + rho0}
    for text, term in {
        "2p^4": 2 * p**4,
        "-2Nm^2p": -2 * big * m**2 * p,
        r"4n(n+1)\,mp^2": 4 * n * (n + 1) * m * p**2,
        r"(8n-2N)\,p^3": (8 * n - 2 * big) * p**3,
    }.items():
        part = sp.expand(term.subs(trial)).coeff(s, 6).subs(rho2**3, big)
        yield f"| | ${text}$ | $#$ |", part
    yield r"\frac{K}{2N} = #. $$", lesson.found.subs(shift)
    yield (r"where \begin{equation*} \rho_0 = #. \tag{9.3}", RHO0)

    yield (
        "(9.3) is # for five features and # for ten",
        third_term(5, 0, 1, 1),
        third_term(10, 0, 1, 1),
    )
    covs = lesson08_covariances()
    added = [
        rl.third_term(rl.RidgeModel(k, 4, 0.1, 0.1, covs[k])) - third_term(k, 0, 1, 1)
        for k in covs
    ]
    yield "adds # rows at most", max(added)
    yield "leaves out is # times the whole", third_term(5, 10, 10, 1) / 1000
    worst, fair = printed("m ≥ 100: # best ratio with m ≤ n²: #")
    yield r"an IM ratio below $#$ whenever $m \ge 10n^2$", under(worst, 1.005)
    yield "an IM ratio above $#$, or", over(fair, 1.06)
    yield "call for about # rows", 10 * 100**2
    yield "whose penalty is # times too large", 10 / 0.01
    weak = printed("weak # # #")[2]
    yield r"$p\lambda$ is about $#$,", weak * 0.01
    last = printed("c = 0.05 # # #")
    yield r"$\rho_0$ is only #, yet", third_term(5, 800, 0.05, 1)
    yield r"$\alpha = 800$ is # times", 800 / last[0]
    yield r"\mu = #, \tag{9.4}", (alpha**2 * c**2 / sigma**2 + w) / (w + alpha) ** 2
    yield "for which the best penalty is #. ", (1 / 0.5) ** 2
    jump = printed("jumps when m reaches #")
    before, after = (
        rl.optimal_split(lesson.model, size, rng=0).train for size in (jump - 1, jump)
    )
    yield "the best split by about # rows", after - before

    dip = alpha * (alpha * c**2 / sigma**2 - 2)
    yield r"that of $$ \theta = #. $$", dip
    lowest = dip.subs(alpha, sp.solve(dip.diff(alpha), alpha)[0])
    yield "where it saves $#$ rows", -lowest * tau / n
    lights = [lesson.warning_light(1000, a, 10, 1, np.eye(5)) for a in (0.01, 10)]
    yield "gets $#$, and the second about $#$.", lights[0], about(lights[1], 0.05)
    yield "for least squares is #. Show", best_least_squares(1000, 100) / 1000
    x = sp.Symbol("x")
    share = rho2 * x - 2 * n * (n + 1) / (3 * rho2) * x**2
    peak = sp.simplify(share.subs(x, sp.solve(share.diff(x), x)[0])).subs(rho2**3, N)
    yield r"\frac{\tilde p}{m} \le #. $$", peak
    yield (
        "(4a) = #$. That is $#$ for one feature, and falls towards $#$",
        peak,
        peak.subs(n, 1),
        sp.limit(peak, n, sp.oo),
    )
    faint = rl.risk_moments(
        rl.RidgeModel(10, 1e-9, 0.5, 1), [1, 2, 3, 4], trials=40_000, rng=0
    ).r1
    yield "the sum is $#$, $#$, $#$, $#$, and", *faint
    yield "The least is at $p = #$", faint.argmin() + 1
    limit = {"n": 10, "p": 4, "c": 0.5, r"\sigma": 1}
    yield r"$$ r_1 \to #. $$", Reading(about(faint[3], 0.002), limit)

    yield "a best split # times that of", best[10] / two_terms(1000, 5)
    yield "it tends to about # rows", about(third_term(5, 10, 10, 1), 0.01)
    yield "this gap is over # rows", over(best[10] - two_terms(1000, 5), 1.1)
    yield (r"$\tilde p = 300$ and $\rho_0 = 450$",)
    yield "(a) Train on # rows", 300 + 450
    yield ("With 20 features, a tiny penalty and 60 rows",)
    yield "(c) Near $p = #$", 60 - 1
    yield "an $F$ of only about #.", rl.least_squares_im(60, 20, 59)
    yield r"Since $#\rho_2\rho_1 = #$,", 12, 12 * (-2 * n * (n + 1) / 3)
    risk = lesson.curves[0.01][0][0]
    assert risk[20 - 1] < risk[3 - 1] < risk[10 - 1] / 2
    yield ("one trained on 3 rows, one on 10, and one on 20.",)

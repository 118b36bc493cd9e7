import numpy as np
import sympy as sp
from prose_audit import Reading, about, under

import ridgelearn as rl

from . import (
    SLOPE,
    SMOOTH,
    J,
    K,
    N,
    best_least_squares,
    big,
    exact_formula,
    m,
    n,
    p,
    theta_of,
    two_terms,
)

q, x, rho1, rho2 = sp.symbols("q x rho1 rho2")


def equations():
    r1, r2 = n / p + J / p**2, big / p**2 + K / p**3
    yield (
        r"r_1 = # + O(p^{-2}), \qquad r_2 = # + O(p^{-3}). \tag{7.3}",
        n / p,
        big / p**2,
    )
    yield r"r_1 &= # + O(p^{-3}), \\ r_2 &= # + O(p^{-4}),", r1, r2
    yield r"f(p) &= # + \frac{2u(p)}{m-p}, \\", r2
    yield r"f'(p) = # + \frac{2u'(p)}{m-p} + \frac{2u(p)}{(m-p)^2}", r2.diff(p)
    third = m ** sp.Rational(1, 3)
    yield r"\tilde p = #. \tag{7.6}", rho2 * third**2 + rho1 * third
    linear = sp.diff(2 * p**4 - 2 * big * m**2 * p, p).subs(p, rho2 * third**2) * q
    yield r"2p^4 - 2Nm^2p = # + \dots = # + \dots $$", linear, linear.subs(rho2**3, big)


def claims(lesson, printed):
    yield from equations()
    yield "x^3 - #\\,x - # = 0. $$ **Can", 10**6, 10**6
    yield "(7.1) becomes $$ # = 0. $$", (x**3 - m * x - m).subs(x, sp.sqrt(m) + q)
    yield "the largest root should be $#$.", lesson.roots[-1]
    count = len(lesson.terms)
    yield "will have #, and so # pairs", count, count * (count - 1) / 2
    yield r"F(p) = #, \tag{7.2}", exact_formula

    u = (SMOOTH - big / p**2 - K / p**3) * (m - p) / 2
    yield r"u(p) &= #. \end", u
    yield r"g = {}&#. \end", SLOPE
    top = sum(lesson.terms[i, j] * p**i * m**j for i, j in [(4, 0), (2, 1)])
    yield r"g = # - 2Nm^2p + \dots \tag{7.5}", top
    yield (
        "edge drops # while it runs #, so $\\gamma = #$.",
        2 - 0,
        4 - 1,
        float(lesson.balances(list(lesson.terms))[-1]),
    )
    yield r"N^{1/3} = #. $$", N ** sp.Rational(1, 3)
    yield r"$$ \rho_1 = #. $$", lesson.by_hand

    model = rl.RidgeModel(n=5, alpha=0, c=1, sigma=1)
    split = two_terms(10**14, 5)
    ripple = 500 / split**3 / rl.risk_moments(model, round(split)).r2[0]
    yield (
        "$m = 10^{14}$ the ripple changes $r_2$ by only about # parts in a billion",
        ripple * 1e9,
    )
    yield (
        "at $m = 10^{14}$ it is nearly $#m^{1/3}$ out",
        under(abs(lesson.lowest[3][-1])),
    )
    yield r"\frac{\sin p}{p^3} = #. $$", sp.diff(sp.sin(p) / p**3, p)
    yield r"namely $#$, so $h$", sp.diff(big / p**2, p, 2)

    seen = {"n": 3, "N": 15, r"\theta": 5, r"\tau": 19 / 3}
    yield (
        "where $J = #$ and $K = #$.",
        Reading(lesson.J_true, seen),
        Reading(lesson.K_true, seen),
    )
    ridge = lesson.ridge
    signal = (ridge.c / ridge.sigma) ** 2
    yield (r"Put $\theta = #$ and", theta_of)
    yield (
        r"$n = 3$, $\theta = #$ and $\tau = #$.",
        ridge.alpha * (ridge.alpha * signal - 2),
        np.sum(1 / ridge.eigenvalues),
    )
    yield r"p^* = {}&# + O(1).", two_terms
    yield (
        "The formula grows #fold",
        about(two_terms(10**6, 3) / two_terms(1000, 3), 0.15),
    )
    yield "that constant is #, far larger", lesson.terms[2, 1].subs(n, 100)
    ratio = 1 - two_terms(101, 3) / (15 * 101**2) ** (1 / 3)
    yield r"{\rho_2m^{2/3}} = # \approx", Reading(ratio, {"N": 15})
    yield "In our example it is #, and", 100**2 / 1000
    sizes = np.arange(2, 10_000)
    last = sizes[two_terms(sizes, 100) < 0].max()

    root = max(np.roots([1, 0, 0, -1000, 0, 1000]).real)
    yield r"So $x \approx #$. For", m ** sp.Rational(1, 3) - m ** sp.Rational(-1, 3) / 3
    yield "For $m = 1000$ this gives $#$, and the true root is $#$.", 10 - 1 / 30, root
    bound = (2 * n * (n + 1) / 3) ** 3 / N**2
    yield (
        r"$$ m < #, $$ which is about $#\,n^2$",
        bound,
        float(sp.limit(bound / n**2, n, sp.oo)),
    )
    yield "the bound is $#$, so", float(bound.subs(n, 5))
    yield "For $n = 100$ it is about #. <", about(last + 0.5, 0.0003)
    yield "it finds $#$ and $#$.", *map(float, lesson.balances(list(lesson.terms)))
    yield (
        r"f(\tilde p)\bigr) \to #$. Also",
        sp.diff(big / p**2, p, 2).subs({p: rho2, big: rho2**3})
        * sp.Symbol("y") ** 2
        / 2,
    )
    yield ("2,000 rows and 200 features",)
    yield "Here $n^2/m = #$", 200**2 / 2000
    yield "the best share was #.", best_least_squares(1000, 100) / 1000

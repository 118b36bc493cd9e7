"""The pages that repeat the lessons' results repeat them correctly."""

import re

import pytest
import sympy as sp
from claims import (
    RHO0,
    SLOPE,
    J,
    K,
    N,
    alpha,
    best_least_squares,
    big,
    exact_formula,
    ls_r1,
    ls_r2,
    m,
    n,
    p,
    two_terms,
    w,
)
from prose_audit import Reading, about, audit, reader

import ridgelearn as rl
from publishing.lessons import ROOT

x, y, t, psi, theta, tau = sp.symbols("x y t psi theta tau")
rho2, rho1, rho0, c, sigma = sp.symbols("rho2 rho1 rho0 c sigma")
SIZES = [200, 2000, 100_000]

V = big / x**2 + K / x**3
U = 1 + 2 * (n / x + J / x**2) + V
G = SLOPE.subs(p, x)
SCALED = sp.expand(G.subs({x: y / t**2, m: t**-3}) * t**8)
LAYERS = sp.expand(SCALED.subs(y, rho2 + rho1 * t + rho0 * t**2))
RHO1 = sp.solve(LAYERS.coeff(t, 1).subs(rho2**3, big), rho1)[0]
RHO1 = RHO1.subs(big, N) * N / rho2**3  # as rho2**3 is N
ONE_EIGENVALUE = (w + psi) / (w + alpha) ** 2
THETA = sp.limit((ONE_EIGENVALUE - 1 / w) * w**2, w, sp.oo).subs(
    psi, (alpha * c / sigma) ** 2
)
R1 = sp.series(n / (1 / t - n - 1) + theta * tau * t**2, t, n=3).removeO()
R2 = sp.series(big / (1 / t - n - 1) / (1 / t - n - 3), t, n=4).removeO()
R2 += 2 * (n + 2) * theta * tau * t**3


def third_term(n, theta, tau):
    """For a model with this theta and tau: its signal is chosen to suit."""
    cov = [[n / tau * (i == j) for i in range(n)] for j in range(n)]
    return rl.third_term(rl.RidgeModel(n, 1, (theta + 2) ** 0.5, 1, cov))


def best_splits():
    model = rl.RidgeModel(n=5, alpha=1, c=1, sigma=1)
    return [rl.optimal_split(model, size, rng=0).train for size in SIZES]


def shares():
    return [best / size for best, size in zip(best_splits(), SIZES, strict=True)]


def readme():
    yield "The best share is # of 200 rows, # of 2,000 and # of 100,000", *shares()
    yield "A course in # Jupyter notebooks", len(list(ROOT.glob("notebooks/*.ipynb")))
    speed = (ROOT / "docs/speed.md").read_text("utf-8")
    seconds, ratio = reader(speed)("| `optimal_split` | # | #x |")
    yield (
        "With 10 features and 500 rows, `optimal_split` takes about # s, some # times",
        seconds,
        about(ratio, 0.2),
    )
    delays = [
        int(row.split("|")[3])
        for row in re.findall(r"^\| \d+ \| \d \| \d+ \| \d+ \| 0\..*", speed, re.M)
    ]
    yield (
        "a slider redraws in # to # ms",
        about(min(delays), 0.15),
        about(max(delays), 0.15),
    )


def intro():
    yield ("You have 100,000 rows and five features",)
    yield "train on # rows and test on the rest", 0.8 * 100_000
    yield "train on **about #**", about(best_splits()[-1], 0.01)
    yield "roughly $$ # $$ of them", N ** sp.Rational(1, 3) * m ** sp.Rational(2, 3)
    yield "falls from # with 200 rows, to # with 2,000 and # with 100,000", *shares()


def summary():
    yield r"{\sigma^4} = #. $$", exact_formula
    r2 = Reading(ls_r2(3, 19), {"r_1": ls_r1(3, 19)})
    yield "n+4$, $r_1 = #$ and $r_2 = #$.", ls_r1, r2
    yield "leading terms, $#$ and $#$,", n / p, N / p**2
    yield r"\rho_2 &= #, \qquad \rho_1 = #, \\", N ** sp.Rational(1, 3), RHO1
    yield (r"\rho_0 &= #. \end", RHO0)
    yield "as trained, it is $#$.", sp.sqrt(2 * n * m)
    yield (
        "exact formula becomes $#$.",
        lambda kappa, r1, r2: exact_formula(r1, r2, 1, 0) - r2 + kappa - 3,
    )
    yield ("once $m$ reaches both $10n^2$ and 100.",)
    yield (
        "with 200 to 2,000 rows in hand, the median IM at the answer of "
        "`plan_split` is within 10%",
    )
    yield "the prediction grows like $m^{#}$", 2 / (2 * sp.Symbol("beta") + 1)


def notation():
    yield "| `N` | $#$;", N
    yield "| `rho1` | $#$,", RHO1
    yield "| `theta` | $#$ |", THETA
    yield "| `J` | $#$,", R1.coeff(t, 2)
    yield "| `K` | $#$,", sp.expand(R2).coeff(t, 3)
    yield "| `third_term` | $#$,", third_term


def paper_notes():
    yield (
        "For $m = 1000$ and $n = 100$ it gives $#$, where the least-squares "
        "optimum is $#$.",
        two_terms(1000, 100),
        best_least_squares(1000, 100),
    )


def proof():
    yield r"N = #, \qquad \rho_2 = N^{1/3}, \qquad \rho_1 = #. $$", N, RHO1
    yield r"F(p) = #. \tag{P.2}", exact_formula
    first, second = (r.subs({theta: 0, t: 1 / p}) for r in (R1, R2))
    yield "V^{-1} = # + O(p^{-3}), \\\\ &", first
    yield r"&\qquad = # + O(p^{-4}).", second
    yield r"\psi - 2\alpha = #, \qquad", THETA
    given = ONE_EIGENVALUE.subs(psi, theta + 2 * alpha)
    third = sp.limit((given - 1 / w - theta / w**2) * w**3, w, sp.oo)
    yield r"\qquad \theta_2 = #. $$", third
    at = {w: 2.3, alpha: 1.7, theta: 0.6}
    parts = {
        "w": 2.3,
        r"\alpha": 1.7,
        r"\theta": 0.6,
        r"\theta_2": float(third.subs(at)),
    }
    yield r"{(w+\alpha)^2} = #. \tag{P.7}", Reading(float(given.subs(at)), parts)
    rest = float((given - 1 / w - theta / w**2).subs(at))
    yield "fraction in (P.7): $$ # = #. $$", Reading(rest, parts), Reading(rest, parts)
    yield (
        r"r_1 &= # + O(p^{-3}), \\ r_2 &= # + O(p^{-4}),",
        n / p + J / p**2,
        V.subs(x, p),
    )
    yield "where $J = #$ and $K = #$.", R1.coeff(t, 2), sp.expand(R2).coeff(t, 3)
    yield r"v(x) &= #, \\ u(x) &= # + v(x).", V, U - V
    yield r"f'' = # + \frac{2u''}", V.diff(x, 2)
    yield r"g(x) = {}&#. \end", G
    leading = sum(SCALED.coeff(t, j) * t**j for j in range(3))
    two = leading - SCALED.coeff(t, 1) * t + SCALED.coeff(t, 1).subs(big, N) * t
    yield r"{m^{8/3}} = {}&# + O(t^3).", two
    yield r"\begin{equation*} \rho_0 = #, \tag{P.18}", third_term
    yield r"\frac{N-4n}{3} = #, $$", third_term


PAGES = {
    "README.md": readme,
    "book/intro.md": intro,
    "book/summary.md": summary,
    "book/notation.md": notation,
    "book/paper-notes.md": paper_notes,
    "book/proof.md": proof,
}


@pytest.mark.parametrize("page", PAGES)
def test_a_page_has_the_right_numbers_and_formulas(page):
    faults = audit((ROOT / page).read_text("utf-8"), PAGES[page]())
    assert not faults, "\n".join(faults)

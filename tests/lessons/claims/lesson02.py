import numpy as np
import sympy as sp
from prose_audit import Reading, about

from . import N, alpha, n, normal_mean, p, w

best = sp.Symbol("b")  # stands for alpha*
H = (alpha**2 / best + w) / (w + alpha) ** 2


def starred(value):
    """A formula in which alpha* appears, at one point."""
    at = {alpha: 1.7, w: 2.3, best: 0.6}
    return Reading(float(value.subs(at)), {r"\alpha^*": 0.6, r"\alpha": 1.7, "w": 2.3})


def equations():
    """Formulas of matrices, read with one feature and one row."""
    X1, y1, b, e, sigma, c, Sigma = sp.symbols("X1 y1 b epsilon1 sigma c Sigma")
    G, W, P, Q, guess = sp.symbols("G W P Q bh")
    loss = (y1 - X1 * guess) ** 2 + alpha * guess**2
    fit = sp.solve(loss.diff(guess), guess)[0].subs(X1**2, w)
    yield r"L(\tilde b) = #. \tag{2.1}", loss
    yield r"\hat b = # = #. \tag{2.2}", fit, fit
    yield r"\qquad G = #. \tag{2.3}", (fit / X1 / y1).subs(w, W)
    yield (
        r"u_i^\top \hat b = #\; u_i",
        (fit / fit.subs(alpha, 0)).subs(w, sp.Symbol("wi")),
    )
    delta = sp.factor(fit.subs(y1, X1 * b + sigma * e).subs(w, X1**2) - b)
    delta = delta.subs(X1**2 + alpha, 1 / G)
    yield r"\delta = #. \tag{2.6}", delta
    risk = normal_mean(Sigma * delta.subs(b, c * b) ** 2, "b epsilon1").subs(X1**2, W)
    bias, variance = risk.coeff(c, 2) / alpha**2, risk.coeff(sigma, 2)
    yield r"P &= #, \\ Q &= #, \\", bias, variance
    risk = sp.expand(risk.subs(Sigma, P / G**2)).subs(W, Q / P)
    yield r"M &= #. \end", risk / sigma**2
    yield (
        r"= \underbrace#_{\text{bias}} + \underbrace#_{\text{variance}}",
        risk.subs(Q, 0),
        risk.subs(P, 0),
    )


def claims(lesson, printed):
    yield from equations()
    yield "whose true value is #. Here", lesson.b.sum()
    totals = {}
    for a in [0, 0.5, 1, 2, 3, 5]:
        misses = lesson.ridge(lesson.X1, lesson.Y1, a) - lesson.b[:, None]
        totals[a] = np.mean(np.sum(misses**2, axis=0))
    yield (
        r"shortest near $\alpha = #$, at about # of",
        min(totals, key=totals.get),
        about(totals[2] / totals[0]),
    )
    yield (
        r"\alpha^* = #. \tag{2.11}",
        sp.solve(H.diff(alpha), alpha)[0].subs(best, sp.sympify("(sigma / c) ** 2")),
    )
    yield "$h(w_i)$, where $$ h(w) = #. $$", starred(H)
    yield r"(w+\alpha^*)$: $$ h(w) = #. $$", starred(H)
    yield r"r_1 \approx #, \qquad r_2 \approx #. \tag", n / p, N / p**2
    far = lesson.runs[1][-1]
    yield (
        "should approach #, and $p^2r_2$ should approach #.",
        about(far.mean()),
        about(np.mean(far**2)),
    )

    for a in 0, 1, 4:
        M = [lesson.matrix_M(np.eye(1) * 4, np.eye(1), a, c, 1).item() for c in (1, 0)]
        yield f"| {a} | # | # | # |", M[0] - M[1], M[1], M[0]
    used = [lesson.features_used(lesson.X1, a) for a in (0, 2)]
    yield "it is # without a penalty and about # at", *used
    yield r"h(w) &= # \\ &= #. \end", starred(1 / w - H), starred(1 / w - H)
    yield r"y_1^\top] = (#)\,GX_1", lambda sigma, alpha, c: -alpha * c**2 + sigma**2

    kept = np.array([90, 10]) / (np.array([90, 10]) + 10)
    yield (r"has eigenvalues 90 and 10, and $\alpha = 10$",)
    yield "(b) It keeps # along the first eigenvector and # along", *(1 - kept)
    yield "(c) It keeps # along the first eigenvector and # along", *kept
    yield "the shares are $#$ and $#$.", *kept
    yield "thermometers, with $c = #$ and $\\sigma = #$.", lesson.c, lesson.sigma

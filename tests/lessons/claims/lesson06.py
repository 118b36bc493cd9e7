import numpy as np
import sympy as sp
from prose_audit import Reading

from . import best_least_squares, exact_formula, k, ls_r1, ls_r2, normal_mean

TR = r"\operatorname{tr}"


def traces(name, C, other, D):
    """The traces that two matrices make, as the lesson writes them."""
    return {
        rf"{TR} {name}": C.trace(),
        rf"{TR} {other}": D.trace(),
        rf"{TR} {name}^2": (C @ C).trace(),
        rf"{TR} {other}^2": (D @ D).trace(),
        rf"{TR} {name}{other}": (C @ D).trace(),
    }


def equations():
    """Formulas of matrices, read with one feature and one row."""
    M, g, A, B, G, X1, X2, b = sp.symbols("M g A B G X1 X2 b")
    alpha, sigma, e1, e2, R = sp.symbols("alpha sigma epsilon1 epsilon2 R")
    delta = G * X1 * (X1 * b + sigma * e1) - G * (X1**2 + alpha) * b
    yield r"\hat b - b = #. $$", delta
    miss = (
        sp.expand(X2 * delta - sigma * e2)
        .subs({X2 * G * X1: B})
        .subs(X2, -A / alpha / G)
    )
    yield r"\begin{equation*} X_2\hat b - y_2 = #. \tag{6.3}", miss
    F = exact_formula(R / sigma**2, R**2 / sigma**4, k, 0)
    yield r"$$ \mathrm{IM} = #. $$", sigma**4 * F
    yield r"r_2 = #, \tag{6.6}", normal_mean((M * g**2) ** 2, "g")
    yield "bracket has become $$ #. $$", k**2 * exact_formula(M, 3 * M**2, k, 0)


def claims(lesson, printed):
    yield from equations()
    yield "each analyst drew # random numbers: # entries", 200 * 5 + 200 + 5, 200 * 5
    yield "six terms make # different", sp.binomial(6 + 1, 2)
    off = lesson.means[np.triu_indices(6, 1)]
    yield (
        "good to about #. Of the # products",
        np.ceil(100 * np.sort(off)[-2]) / 100,
        len(off),
    )
    yield "Show that the same # cross terms", np.sum(off < 0.02)

    world = {"k": 3, "c": lesson.c, r"\sigma": lesson.sigma, r"\alpha": lesson.alpha}
    A, B, P, Q = lesson.A, lesson.B, lesson.P, lesson.Q
    eight = lesson.eight_traces(A, B)
    names = [rf"{TR} A^\top A", rf"{TR} B^\top B", rf"({TR} A^\top A)^2"]
    names += [rf"({TR} B^\top B)^2", rf"{TR}(A^\top A)^2", rf"{TR}(B^\top B)^2"]
    names += [rf"{TR} B^\top AA^\top B", rf"{TR} A^\top A\,{TR} B^\top B"]
    parts = dict(zip(names, eight, strict=True)) | world
    yield (
        r"\begin{aligned} \frac{1}{k^2}#. \end",
        Reading(9 * lesson.formula_14(eight), parts),
    )
    lines = ["first", "first", "second", "second", "third", "third", "third", "second"]
    for name, line, mean in zip(names, lines, lesson.identities, strict=True):
        yield (
            f"| ${name}$ | {line} | $#$ |",
            Reading(mean, traces("P", P, "Q", Q) | world),
        )
    bars = {rf"{TR}\bar C": P.trace(), rf"{TR}\bar D": Q.trace(), "k": 3}
    bars[rf"{TR}\bar C\bar D"] = (P @ Q).trace()
    yield (
        rf"{TR} SD] &= #, \\ \mathbb{{E}}{TR} SCSD &= #. \end",
        Reading(lesson.second(P, Q), bars),
        Reading(lesson.third(P, Q), bars),
    )
    C, D = lesson.C, lesson.D
    yield (
        r"(z^\top Dz)\bigr] &= #, \\",
        Reading(C.trace() * D.trace() + 2 * (C @ D).trace(), traces("C", C, "D", D)),
    )

    yield r"F = #. \tag{6.5}", exact_formula
    for trace, times in [
        (rf"({TR} Q)^2", 1),
        (rf"{TR} P{TR} Q", 2),
        (rf"{TR} Q^2", 2),
        (rf"\psi{TR} PQ", 4),
    ]:
        yield f"{trace}$ | $#$ | $#$ |", times * k * (k + 2), times * k * (k + 2)
    yield "with # of the draws at each", 200 / 20_000
    yield r"r_1 = \frac{n}#, \\ r_2 = #. \end", lambda n, p: n / ls_r1(n, p), ls_r2
    best = [best_least_squares(1000, n) for n in (5, 50, 100)]
    yield "right: # rows for 5 features, # for 50, and # for 100.", *best

    r = sp.Symbol("r")
    x, z = sp.symbols("x z")
    mean = normal_mean(x**2 * (r * x + sp.sqrt(1 - r**2) * z) ** 2, "x z")
    yield r"So $\mathbb{E}\,x_1^2x_2^2 = #$.", mean
    yield "so their correlation is $#$.", (mean - 1) / 2
    E = lesson.c**2 * A @ A.T + lesson.sigma**2 * B @ B.T
    yield (
        "mean square is therefore $$ #. $$",
        Reading(9 * lesson.formula_14(eight), traces("E", E, "E", E) | world),
    )
    yield "the ratio tends to $#$.", lambda n: ls_r2(n, 10**14) / ls_r1(n, 10**14) ** 2
    yield "with our # draws", len(lesson.mse)

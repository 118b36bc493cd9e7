import numpy as np
import sympy as sp
from prose_audit import Reading, about, under

from . import ls_r1, ls_r2, n, p, t


def with_D2(value):
    """A formula in n, p and D_2, at n = 3 and p = 19."""
    return Reading(float(value), {"D_2": 15 * 13})


def claims(lesson, printed):
    worst = printed("E: median #, mean #, worst #")[2]
    yield "excess risk of #, and outweighs", about(worst)
    yield "is 5 or 15 with equal chance, its mean is #, but", (5 + 15) / 2
    yield "the mean of $1/V$ is $#$.", (1 / 5 + 1 / 15) / 2
    after_100 = lesson.running[3, 1][np.searchsorted(lesson.counts, 100)]
    yield "these runs about # out", about(np.mean(abs(after_100 - 1)), 0.2)
    many = np.mean(1 / np.random.default_rng(0).chisquare(3, (100, 20_000)), axis=0)
    yield "a miss of # is typical", about(np.median(abs(many - 1)))
    yield r"and put $\nu = #$.", lambda n, p: 1 / ls_r1(n, p) * n + 2

    trace, squared, of_square = lesson.exact(p, n)  # which the lesson simulates
    leading = [sp.limit(x * p**2, p, sp.oo) / p**2 for x in (squared, of_square)]
    yield r"(\Sigma W^{-1}) = #, \tag{2}", trace
    yield r"(\Sigma W^{-1})\bigr)^2 = # + O(p^{-3})", leading[0]
    yield r"(\Sigma W^{-1})^2\bigr) = # + O(p^{-3})", leading[1]
    yield "where $D_2 = #$.", lambda n, p: 1 / lesson.inverse_moment(p - n + 1, 2)
    _, a, b = lesson.exact(19, 3)
    diagonal = lesson.inverse_moment(17, 2)
    yield r"\,(\operatorname{tr}V^{-1})^2 = #, \tag{3.7}", with_D2(a)
    yield r"\mathbb{E}\operatorname{tr}V^{-2} = #, \tag{3.8}", with_D2(b)
    yield r"$$ \mathbb{E}\,a_{12}^2 = #. $$", with_D2((b / 3 - diagonal) / 2)
    yield r"2\,\mathbb{E}\,a_{12}^2 = #. $$", with_D2((a / 3 - diagonal) / 2)
    yield (
        r"V^{-1})^2 &= #, \\ \mathbb{E}\operatorname{tr}V^{-2} &= #. \end",
        with_D2(a),
        with_D2(b),
    )
    excess = lesson.exact(50, 3)[2] * 50**2 / 3 - 1
    yield "still nearly # above its leading term at $p = 50$", under(excess, 1.15)
    yield r"r_1 &= #, \\ r_2 &= #, \end", ls_r1, ls_r2

    sizes = np.arange(20, 400)
    r1, r2 = np.array([(ls_r1(20, q), ls_r2(20, q)) for q in sizes]).T
    yield ("You fit 20 coefficients",)
    yield ("excess risk down to 10% of the noise",)
    yield (
        r"n+2 = #$ rows, and the drift needs $p \ge n+4 = #$",
        sizes[r1 < np.inf][0],
        sizes[r2 < np.inf][0],
    )
    yield (
        r"$20/(p-21) \le 0.1$ gives $p \ge #$. The approximation gives #.",
        sizes[r1 <= 0.1][0],
        20 / 0.1,
    )
    yield r"and $\mathbb{E}\,V^{-1} = I/(#)$.", n / trace
    variance = squared - trace**2
    yield r"\operatorname{Var}(\operatorname{tr}V^{-1}) = #. $$", variance
    numerator = (variance * t * (t - 1) ** 2 * (t - 3)).subs(p, t + n)
    yield "has numerator $$ #. $$", numerator
    yield "the variance is about $#$.", sp.limit(variance * p**3, p, sp.oo) / p**3
    yield ("with 10 features and 12 rows",)
    yield (
        "only from $n+4 = #$ rows",
        next(q for q in range(10, 20) if ls_r2(10, q) < np.inf),
    )
    yield (
        "multiplied by #, but the same row and column of $W^{-1}$ are divided by #. <",
        1000,
        1000,
    )
    yield "so $r_1 = #$ is finite", ls_r1(10, 12)
    yield "a turn through #° gives", np.degrees(np.arccos(1 / np.sqrt(2)))

import sympy as sp
from prose_audit import Reading, about
from scipy import stats

from . import big, exact_formula, k, ls_r1, ls_r2, m, n, p

r1, r2 = sp.symbols("r1 r2")


def equations():
    s = sp.Symbol("s")
    zoomed = (exact_formula(r1, r2, m, p) - r2 - 2 / m) * m**2 / (2 * s)
    yield (
        r"gives \begin{equation*} #. \tag{10.4}",
        Reading(
            float(zoomed.subs({m: 101, p: 19, s: 7, r1: 0.3, r2: 0.2})),
            {"k": 82, "s": 7, "r_1": 0.3, "r_2": 0.2},
        ),
    )


def claims(lesson, printed):
    yield from equations()
    yield ('says "test error: 1.07"',)
    yield r"F_{\text{trained}} &= #, \\", exact_formula(r1, r2, m, p) - r2
    yield r"$$ r_1 = #, \qquad r_2 = #. $$", ls_r1, Reading(ls_r2(3, 19), {"N": 15})
    floor, _, refit = lesson.scores(101, 19, 3)
    moments = {
        "F": floor,
        "r_1(p)": ls_r1(3, 19),
        "r_1(m)": ls_r1(3, 101),
        "r_2(m)": ls_r2(3, 101),
    }
    yield r"\begin{equation*} F_{\text{refit}} = #. \tag{10.2}", Reading(refit, moments)

    def lowest(score):
        """Where a sum of two powers of p is least."""
        x = sp.Symbol("x", positive=True)
        plain = {s: sp.Symbol(s.name, positive=True) for s in score.free_symbols}
        return sp.solve(score.diff(p).subs(plain | {p: x}), x)[0]

    scientist, auditor = 2 * p / m**2 + big / p**2, 2 * p / m**2 + 4 * n / (p * m)
    yield r"minimise $$ # \qquad\text{and}\qquad #. $$", scientist, auditor
    yield r"(a) of $F$ satisfies $p \sim #$", lowest(scientist)
    yield r"trained}}$ satisfies $p \sim #$", lowest(auditor)
    yield r"refit}}$ satisfies $p \sim #$", lowest(scientist)
    floor, trained, refit = lesson.best
    yield (
        "the auditor trains on about # and the other two on about #. ",
        about(trained, 0.06),
        about((floor + refit) / 2, 0.02),
    )

    means = {size: draws.mean(axis=0) for size, draws in lesson.contest.items()}
    usual, joseph, paper, root, _ = (means[2000] * 1000).T
    yield (
        "scores about # on the noise floor and # on the refitted model, "
        "where Joseph's scores # and 80/20 scores #. The",
        paper[0],
        paper[2],
        joseph[0],
        usual[0],
    )
    yield "but about # as bad", root[0] / paper[0]
    yield "it is only about # behind", about(paper[1] / root[1] - 1, 0.15)
    yield "a risk # above the floor, against # for 80/20", *means[200][3, [2, 0]]
    yield "the figures are # and #. If", *means[2000][3, [2, 0]]
    precision = [stats.chi2(rows).std() / rows for rows in (200, 20_000)]
    yield "200 test rows give a precision of #, and 20,000 give #,", *precision

    yield r"with $80^{1/3} \approx #$", 80 ** (1 / 3)
    few, many = (2 * 8 * 1e6) ** 0.5, (80 * 1e12) ** (1 / 3)
    yield (
        r"trains on $# = #$ rows. The engineer has $N = #$, and trains on "
        r"about $# = #$.",
        few,
        few,
        8 * 10,
        about(many, 0.001),
        about(many, 0.001),
    )
    yield (
        r"about $8/4{,}000 = #$ and $8/43{,}100 \approx #$ of the floor, against $#$",
        8 / few,
        8 / many,
        8 / 800_000,
    )
    yield "The auditor's is # times", 800_000 / few
    yield (
        "her best split is about $#$.",
        lowest(scientist).subs(sp.Symbol("N", positive=True), 2 * n),
    )
    square = exact_formula(r1, r2, k, 0) + 2 * (1 + r1) - 1
    yield r"{\sigma^4} = # \approx", square
    yield "zero when $p/k = #$", sp.sqrt(n)
    yield (
        r"\sigma^2)^2 = #$, and that",
        lambda sigma, m, n: sigma**4 * stats.chi2(m - n).var() / (m - n) ** 2,
    )
    yield "had a relative score of about #. What", usual[0]

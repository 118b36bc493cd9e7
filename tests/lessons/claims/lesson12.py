import numpy as np
import sympy as sp
from prose_audit import Reading, about

from . import A, k, m, n, normal_mean, p

beta, s, a, R = sp.symbols("beta s a R")


def equations():
    d, e, sigma, v, g = sp.symbols("d e sigma v g")
    second, fourth = (normal_mean((d - sigma * e) ** j, "e") for j in (2, 4))
    yield r"^2 &= #, \\", second.subs(d**2, R)
    yield r"^4 &= #. \end", fourth.xreplace({d**2: R})
    yield (
        r"v = # + \operatorname{Var}_x(d^2). $$",
        sp.expand(fourth - second**2).subs(d, sp.sqrt(R)),
    )
    yield (
        r"\mathrm{IM} = #. \tag{12.1}",
        normal_mean((R + sp.sqrt(v / (m - p)) * g) ** 2, "g"),
    )


def claims(lesson, printed):
    yield from equations()
    toy = A / p ** (2 * beta) + 2 / (m - p)
    slope = toy.diff(p).subs(m, p + k)
    yield r"f(p) = #. \tag{12.2}", toy
    yield "The derivative is $f'(p) = #$.", slope
    power = sp.simplify(p ** (2 * beta + 1) * A / sp.solve(slope, A)[0])
    yield r"p^{2\beta+1} = #. \tag{12.3}", power
    yield r"tends to 0, and $p \sim #$.", power.subs(k, m) ** (1 / (2 * beta + 1))
    yield (
        "the ratio $p/k$ is $#$ for",
        lambda A: (x := lesson.toy_split(A, 0.5, 1000)) / (1000 - x),
    )
    yield r"tends to 1, and $k \sim #$.", (m ** (2 * beta + 1) * k**2 / power) ** 0.5

    names = ["ridge", "network", "neighbours", "tree"]
    seen = [lesson.outcome[name]["exponent"][0] for name in names]
    said = [lesson.forecast[name]["exponent"][0] for name in names]
    shares = [lesson.outcome[name]["share"][0] / 100 for name in names]
    yield (
        "It comes out near #, as it should. The network is near #, "
        "neighbours near # and the tree near #,",
        *seen,
    )
    yield (
        "ridge wants about # for training, the network #, neighbours # and "
        "the tree #. ",
        *map(about, shares),
    )
    network = lesson.network(400).fit(*lesson.draw_rows(400, np.random.default_rng(0)))
    weights = sum(part.size for part in network.coefs_ + network.intercepts_)
    assert (
        weights == lesson.model.n
        and abs(seen[1] - lesson.slope) < 0.02 < seen[2] - lesson.slope
    )
    gaps = np.subtract(seen, said)
    yield "are within about # of the measured", about(gaps.max(), 0.25)
    yield "exponents to within about #, and", about(gaps.max(), 0.25)
    yield "With only # repeats", lesson.repeats["network"]
    yield "the pilot said #. The", lesson.power_law(lesson.pilot["ridge"])[1]
    floor = np.sqrt(lesson.main["five neighbours"][:, -1, 0].mean())
    level, speed = lesson.power_law(lesson.pilot["five neighbours"])
    yield "levels off at $#$", floor
    yield "too low by a factor of about #.", floor / (level**0.5 * 6400**-speed)
    tree = printed("tree 1.0 # # five")[0]
    yield "between # and # times the lowest", np.floor(tree), np.ceil(tree)
    yield "cover the middle # of", (97.5 - 2.5) / 100

    def growth(speed):
        small, large = (lesson.toy_split(8, speed, size) for size in (1e14, 32e14))
        return large / small, (32e14 - large) / (1e14 - small)

    yield ("is multiplied by 32.",)
    yield (
        r"2/(2\beta+1) = #$. The training set grows by $# = #$, and the test "
        r"set, which holds nearly everything, by about #. ",
        0.8,
        16,
        *growth(0.75),
    )
    yield "both grow by #. ", growth(0.5)[0]
    yield (
        r"and grows by about #. The test set grows by $32^{3/4} \approx #$",
        *growth(0.25),
    )
    yield (
        r"$1.40, 1.20, 1.10$, which give $\beta = #$. Change only the middle "
        r"one, to $1.22$, and you get $\beta \approx #$",
        lesson.speed_and_floor(1.4, 1.2, 1.1)[0],
        lesson.speed_and_floor(1.4, 1.22, 1.1)[0],
    )
    yield r"\frac{dm}{dp} = #. $$", lambda beta, s: 1 / lesson.local_exponent(beta, s)
    yield "a share of one half gives $#$ and", lesson.local_exponent(1, 0.5)
    tree, near = (sp.solve(-s - width / n * (s - 1), s)[0] for width in (2, 4))
    yield (
        r"gives $\ell = #$. Then $R$ is of order $1/\ell$, so $\beta = #$.",
        p**tree,
        tree,
    )
    yield r"^{4/n}$ gives $\ell = #$ and $\beta = #$.", p**near, near
    slow = [next(i for i in range(1, 9) if x.subs(n, i) < 0.5) for x in (tree, near)]
    yield "below $1/2$ at # features for the tree, and at # for", *slow
    floored = sp.diff((R + a / p) ** 2, p) + 2 / k**2
    at = {R: 0.3, a: 1.7, k: 7, p: 19}
    parts = {r"R_\infty": 0.3, "a": 1.7, "k": 7}
    yield (
        "<summary>Solution</summary> The derivative is $#$.",
        Reading(float(floored.subs(at)), parts),
    )
    yield (
        r"\frac{p}{k}\Bigr)^2 = #. $$",
        Reading(19**2 / float(sp.solve(floored, k)[0].subs(at)) ** 2, parts),
    )
    yield "growth exponent of about # for neighbours", seen[2]
    yield "grows like $m^{#}$ as", seen[2]
    yield "a tree are about #, # and # over", *seen[1:]
    yield ("why 160 rows of 200",)
    low, high = lesson.large[[0, -1]]
    yield "from # rows up to #, or up to # for", low, high, lesson.sizes["network"][-1]
    yield (
        "From our # repeats, say, it draws # with",
        *[lesson.repeats["neighbours"]] * 2,
    )
    yield "are. At # rows the", high
    yield "In this world, for $m$ from # to #, the best", *lesson.ms[[0, -1]]

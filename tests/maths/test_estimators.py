import json
import tracemalloc
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy import stats

import ridgelearn as rl
from benchmarks import references, trust
from ridgelearn.numerics import (
    conditioning,
    controls,
    errorbars,
    tails,
    tilting,
    wishart,
)

CASES = json.loads((Path(__file__).parent / "reference_im.json").read_text())
MODEL = rl.RidgeModel(3, 2, 0.7, 0.5, np.diag([0.2, 1, 3]))
both = pytest.mark.parametrize("estimator", [rl.estimate_im, rl.simulate_im])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_reference_values(case):
    cov = np.diag(case["eigenvalues"])
    model = rl.RidgeModel(len(cov), case["alpha"], case["c"], case["sigma"], cov)
    p, im, stderr = np.array([[r["p"], r["im"], r["stderr"]] for r in case["im"]]).T
    curve = rl.estimate_im(model, case["m"], p, rng=0)
    assert (abs(curve.im - im) < 4 * np.hypot(curve.stderr, stderr)).all()
    assert (curve.stderr < 0.06 * im).all()
    best = rl.optimal_split(model, case["m"], rng=0).train
    assert best == pytest.approx(case["best_p"], abs=1, rel=1e-3)


def test_the_two_estimators_agree():
    literal = rl.simulate_im(MODEL, 40, trials=20_000, rng=1)
    fast = rl.estimate_im(MODEL, 40, rng=1)
    assert (abs(literal.im - fast.im) < 4 * np.hypot(literal.stderr, fast.stderr)).all()
    assert (literal.stderr < 0.1 * literal.im).all()


@pytest.mark.parametrize("alpha", [0, 1e-18, 1e-6, 2, 1e9])
@pytest.mark.parametrize("values", [[3, 2, 1, 0.5], [1, 1e-3, 1e-6, 1e-8]])
@pytest.mark.parametrize("p", [range(1, 70), [60, 3, 9, 10, 41, 3]])
def test_simulation_is_the_definition(alpha, values, p):
    """Refit every split of the same draws by SVD."""
    model, m = rl.RidgeModel(4, alpha, 0.7, 0.5, np.diag(values)), 70
    p = [q for q in p if alpha or q >= 8]
    losses = []
    for draw in np.random.default_rng(0).standard_normal((3, m + 1, 5)):
        x = draw[1:, :4] * np.sqrt(values)
        y = x @ (0.7 * draw[0, :4]) + 0.5 * draw[1:, 4]
        for q in p:
            u, s, vt = np.linalg.svd(x[:q], full_matrices=False)
            fit = vt.T @ (s / (s**2 + alpha) * (u.T @ y[:q]))
            losses.append((np.mean((x[q:] @ fit - y[q:]) ** 2) - 0.25) ** 2)
    curve = rl.simulate_im(model, m, p, trials=3, rng=0)
    np.testing.assert_allclose(curve.im, np.reshape(losses, (3, -1)).mean(0), rtol=1e-7)


@both
def test_rotating_the_covariance_changes_nothing(estimator):
    turn = stats.ortho_group.rvs(3, random_state=0)
    turned = replace(MODEL, cov=turn @ MODEL.cov @ turn.T)
    a, b = (estimator(model, 30, rng=0).im for model in (MODEL, turned))
    np.testing.assert_allclose(a, b, rtol=1e-6)


@both
@pytest.mark.parametrize(("x", "y"), [(1e-6, 1e6), (1e6, 1e-6), (1e6, 1e6)])
def test_units_scale_out(estimator, x, y):
    scaled = rl.RidgeModel(3, 2 * x**2, 0.7 * y / x, 0.5 * y, MODEL.cov * x**2)
    a, b = (estimator(model, 30, rng=0) for model in (MODEL, scaled))
    np.testing.assert_allclose(b.im, y**4 * a.im, rtol=1e-6)
    np.testing.assert_allclose(b.stderr, y**4 * a.stderr, rtol=1e-3)


@both
def test_one_seed_gives_one_result(estimator):
    seeds = 5, np.random.default_rng(5), 6
    a, b, c = (estimator(MODEL, 20, rng=seed).im for seed in seeds)
    np.testing.assert_array_equal(a, b)
    assert (a != c).all()


@both
def test_memory_does_not_grow_with_trials(estimator, monkeypatch):
    monkeypatch.setattr("ridgelearn.numerics.batches.THREADS", 1)  # a repeatable peak
    peaks = []
    for trials in [8192, 8192, 81920]:  # the first run pays for imports
        tracemalloc.start()
        estimator(MODEL, 20, [5, 15], trials=trials, rng=0)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.2 * peaks[1]


def test_the_number_of_threads_changes_no_digit(monkeypatch):
    curves = []
    for threads in [1, 4]:
        monkeypatch.setattr("ridgelearn.numerics.batches.THREADS", threads)
        curves.append(rl.simulate_im(MODEL, 20, trials=6000, rng=0).im)
    np.testing.assert_array_equal(*curves)


def test_a_vanishing_penalty_meets_least_squares():
    p = np.arange(7, 300)
    curve = rl.estimate_im(replace(MODEL, alpha=1e-12), 300, p, rng=0)
    exact = rl.least_squares_im(300, 3, p, sigma=0.5)
    assert (abs(curve.im - exact) < 4 * curve.stderr + 1e-10 * exact).all()
    np.testing.assert_allclose(curve.im[100:], exact[100:], rtol=1e-5)


@pytest.mark.parametrize(("n", "p"), [(1, 1), (3, 3), (3, 40), (20, 2), (2, 10**6)])
@pytest.mark.parametrize("c", [0, 3])
def test_moments_match_quadrature(n, p, c):
    model = rl.RidgeModel(n, 0.3, c, 1)
    r1, r2 = references.quadrature(model, p)
    r = rl.risk_moments(model, p, trials=4000, rng=0)
    assert abs(r.r1 - r1) < 4 * r.r1_stderr + 1e-9 * r1 < 0.1 * r1
    assert abs(r.r2 - r2) < 4 * r.r2_stderr + 1e-9 * r2 < 0.15 * r2


def test_controls_reach_five_digits_at_the_optimum():
    model = rl.RidgeModel(10, 4, 0.1, 0.1, np.diag(np.geomspace(0.1, 2, 10)))
    curve = rl.estimate_im(model, 500, 236, rng=0)
    assert curve.stderr < 3e-6 * curve.im


@pytest.mark.parametrize("signal", [0, 0.5, 3])
@pytest.mark.parametrize("safe", [True, False])
@pytest.mark.parametrize(("rows", "n", "top"), [(3, 40, 9), (40, 40, 9), (2, 5, 900)])
def test_every_route_to_m_gives_the_formula(rows, n, top, safe, signal):
    z, d = (
        np.random.default_rng(0).standard_normal((rows, n)),
        np.geomspace(0.1, top, n),
    )
    h = np.linalg.inv(z.T @ z + np.diag(d))
    m = h @ (z.T @ z + signal * np.diag(d)) @ h
    expected = [[np.trace(m), np.trace(m) ** 2 + 2 * np.trace(m @ m)]]
    found = conditioning.conditional_moments(z[None], d, signal, safe=safe)
    np.testing.assert_allclose(found, expected)


def test_controls_have_mean_zero():
    rng = np.random.default_rng(0)
    z = wishart.Bartlett(3, 200_000, rng).factor(25, rng)
    x = controls.controls(z, 25, np.array([1.0, 5, 40]), 3.0, triangular=True)
    assert (abs(x.mean(axis=0)) < 4 * x.std(axis=0) / len(x) ** 0.5).all()


def test_bartlett_diagonal_is_chi_square():
    rng = np.random.default_rng(0)
    t = wishart.Bartlett(4, 50_000, rng).factor(3, rng)
    for i in range(3):
        assert stats.kstest(t[:, i, i] ** 2, stats.chi2(3 - i).cdf).pvalue > 1e-3


@pytest.mark.parametrize("p", [2, 4, 6])
def test_tilted_weights_undo_the_tilt(p):
    heavy = tails.heavy_tails(rl.RidgeModel(4, 1e-6, 1, 1), p)
    z, weight = tilting.tilt(heavy, 40_000, 4, np.random.default_rng(0))
    assert weight.mean() == pytest.approx(1, abs=0.03)
    assert np.mean(weight * (z**2).mean(axis=(1, 2))) == pytest.approx(1, abs=0.03)


@pytest.mark.parametrize(
    ("estimator", "regime", "seeds"),
    [
        (rl.estimate_im, "n = 1, alpha = 1", 40),
        (rl.estimate_im, "n = 3, alpha = 1e-18", 25),
        (rl.estimate_im, "n = 10, alpha = 1e-12", 40),
        (rl.estimate_im, "graded, n = 2, alpha = 1e-12", 20),
        (rl.estimate_im, "n = 100, alpha = 2", 40),
        (rl.estimate_im, "n = 1,000, alpha = 1e-12", 40),
        (rl.estimate_im, "interpolated, n = 2", 10),
        (rl.simulate_im, "n = 3, alpha = 0.01", 40),
    ],
)
def test_intervals_cover(estimator, regime, seeds):
    hits, infinite = trust.covered(estimator, regime, seeds)
    assert hits.mean() >= 0.9
    assert hits.min() >= 0.8
    assert infinite[-1] == 0


@pytest.mark.parametrize(("n", "alpha", "p"), [(30, 50, 60), (3, 0.5, 6)])
def test_the_error_bar_is_as_wide_as_the_scatter_over_seeds(n, alpha, p):
    """Thirty features need several batches, and three have a skewed risk."""
    model = rl.RidgeModel(n, alpha, 1, 1)
    curves = [rl.estimate_im(model, 100, p, rng=seed) for seed in range(100)]
    im, stderr = np.array([(c.im[0], c.stderr[0]) for c in curves]).T
    assert np.mean(abs(im - im.mean()) < 1.96 * stderr) >= 0.9
    assert np.median(stderr) < 1.5 * im.std()


def test_a_skewed_mean_gets_a_wider_interval():
    draws = np.random.default_rng(0).lognormal(size=(40, 4000))
    mean, error = errorbars.running_mean([draws[:10], draws[10:]], trials=40)
    plain = draws.std(axis=0, ddof=1) / 40**0.5
    ours, usual = (np.mean(abs(mean - np.exp(0.5)) < 1.96 * e) for e in (error, plain))
    assert usual < 0.91 < 0.93 < ours < 0.97


def test_a_tail_out_of_reach_has_an_infinite_error():
    stderr = rl.estimate_im(trust.graded(3, 1e-12), 30, [2, 29], trials=9, rng=0).stderr
    assert np.isinf(stderr).tolist() == [True, False]
    stderr = rl.simulate_im(rl.RidgeModel(3, 1e-12, 1, 1), 30, [3, 20], rng=0).stderr
    assert np.isinf(stderr).tolist() == [True, False]


def test_a_curve_plots_its_band():
    curve = rl.IMCurve(np.array([2, 1, 3]), np.array([4, np.inf, 2]), np.full(3, 0.5))
    ax = curve.plot(Figure().subplots(), label="mine")
    np.testing.assert_array_equal(ax.lines[0].get_ydata(), [np.nan, 4, 2])
    band = ax.collections[0].get_paths()[0].vertices[:, 1]
    assert (band.min(), band.max()) == pytest.approx((1.02, 4.98))
    assert (ax.get_ylabel(), ax.lines[0].get_label()) == ("IM", "mine")
    assert repr(curve) == "IMCurve(3 sizes from 1 to 3; lowest IM = 2 ± 0.5 at p = 3)"


def test_the_default_trials_find_a_heavy_tail_among_many_features():
    curve = rl.estimate_im(rl.RidgeModel(201, 1e-12, 1, 1), 230, 206, rng=0)
    exact = rl.least_squares_im(230, 201, 206)
    assert abs(curve.im[0] - exact) < 3 * curve.stderr[0] < exact

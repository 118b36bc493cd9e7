"""Steep spectra, and many features of equal variance."""

import numpy as np
import pytest

import ridgelearn as rl
from benchmarks import references, trust
from ridgelearn.numerics import bidiagonal
from ridgelearn.numerics.mixture import Mixture


@pytest.mark.parametrize(
    ("n", "alpha", "p"), [(3, 1e-12, 2), (3, 1e-12, 3), (5, 1e-6, 4)]
)
def test_a_steep_spectrum_matches_another_sampler(n, alpha, p):
    model = trust.graded(n, alpha)
    r = rl.risk_moments(model, p, rng=0)
    assert r.r2_stderr < 0.1 * r.r2
    expected = references.bred(model, p, batches=20).mean(axis=1)
    np.testing.assert_allclose([r.r1[0], r.r2[0]], expected, rtol=0.2)


@pytest.mark.parametrize("p", [1, 2, 4, 9])
def test_each_part_of_the_mixture_is_a_density(p):
    mixture = Mixture(trust.graded(4, 1e-9), p)
    z, weight, parts = mixture.draw(30_000, np.random.default_rng(0))
    assert np.mean(weight * (z**2).mean(axis=(1, 2))) == pytest.approx(1, abs=0.03)
    totals = np.tensordot(weight, parts / mixture.shares, 1) / len(z)
    np.testing.assert_allclose(totals, 1, rtol=0.2)


def test_a_steep_spectrum_has_a_definite_split():
    model, m = trust.graded(2, 1e-12), 6
    im = [trust.truth("quadrature", model, m, p) for p in range(1, m)]
    split = rl.optimal_split(model, m, rng=0)
    assert split.low == split.train == split.high == 1 + np.argmin(im)
    assert abs(split.im - min(im)) < 4 * split.stderr < min(im)


@pytest.mark.parametrize(("alpha", "c"), [(2, 1), (1e-6, 1), (1e4, 0), (1e6, 30)])
def test_the_bidiagonal_model_matches_full_matrices(alpha, c):
    models = [trust.ridge(33, alpha, c, np.linspace(1, 1 + e, 33)) for e in (0, 1e-11)]
    assert [bidiagonal.suits(model) for model in models] == [True, False]
    a, b = (rl.risk_moments(model, [1, 9, 50, 400, 10**9], rng=0) for model in models)
    assert (
        abs(a.r1 - b.r1) < 4 * np.hypot(a.r1_stderr, b.r1_stderr) + 1e-10 * b.r1
    ).all()
    assert (
        abs(a.r2 - b.r2) < 4 * np.hypot(a.r2_stderr, b.r2_stderr) + 1e-10 * b.r2
    ).all()


@pytest.mark.parametrize("p", [2, 30])
def test_bidiagonal_controls_have_mean_zero(p):
    rng = np.random.default_rng(0)
    x = bidiagonal.draw(p, np.ones(4), 1.0, 100_000, rng, rng)[1]
    assert (abs(x.mean(axis=0)) < 4 * x.std(axis=0) / len(x) ** 0.5).all()


def test_a_thousand_features_have_finite_errors_at_the_peak():
    curve = rl.estimate_im(rl.RidgeModel(1000, 2, 1, 1), 2000, [999, 1000, 1001], rng=0)
    assert (curve.stderr < 0.01 * curve.im).all()


def test_intervals_cover_when_the_unseen_features_carry_the_risk():
    model = trust.ridge(5, 1e-6, 2.5e6, trust.STEP)
    truth = rl.estimate_im(model, 60, 1, trials=200_000, rng=999).im
    curves = [rl.estimate_im(model, 60, 1, rng=seed) for seed in range(40)]
    assert np.mean([abs(c.im - truth) < 1.96 * c.stderr for c in curves]) >= 0.9

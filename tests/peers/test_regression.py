"""Fits against scikit-learn, HiGHS and skglm, and intervals against their formulas."""

import numpy as np
import pytest
import skglm
from scipy import sparse, stats
from skglm.datafits import Huber, Quadratic
from skglm.penalties import L1, SCAD, MCPenalty
from skglm.solvers import AndersonCD
from sklearn import linear_model as sk
from sklearn.datasets import load_diabetes

EXACT = {"tol": 1e-14, "max_iter": 10**6}


def instance(kind):
    if kind == "diabetes":
        return load_diabetes(return_X_y=True, scaled=False)
    rng = np.random.default_rng(0)
    rows, columns = {"wide": (60, 150), "tall": (3000, 12), "sparse": (150, 80)}[kind]
    x = rng.standard_normal((rows, columns))
    x = (x + 0.6 * np.roll(x, 1, axis=1) + 1) * rng.uniform(0.5, 5, columns)
    x *= rng.random(x.shape) < (0.2 if kind == "sparse" else 1)
    return x, 40 + x[:, :6] @ rng.standard_normal(6) + rng.standard_t(3, rows)


@pytest.fixture
def regress(phaseline):
    def run(x, y, options=""):
        np.save("y", y)
        if (x == 0).mean() > 0.5:
            sparse.save_npz("X", sparse.csr_array(x))
            return phaseline(f"regress X.npz y.npy {options}")
        np.save("X", x)
        return phaseline(f"regress X.npy y.npy {options}")

    return run


def by_order(field):
    return np.array(list(field.values()), dtype=float)


each_kind = pytest.mark.parametrize("kind", ["diabetes", "wide", "tall", "sparse"])


@each_kind
@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("ratio", [1, 0.3, 0])
def test_convex_fits_are_scikit_learns(regress, kind, standardize, intercept, ratio):
    x, y = instance(kind)
    scale = x.std(axis=0) if standardize else np.ones(x.shape[1])
    if ratio:
        peer = sk.ElasticNet(0.1, l1_ratio=ratio, fit_intercept=intercept, **EXACT)
    else:
        peer = sk.Ridge(0.1 * len(y), fit_intercept=intercept, solver="svd")
    peer.fit(x / scale, y)
    penalty = {1: "l1", 0.3: "elastic-net l1_ratio=0.3", 0: "ridge"}[ratio]
    options = f"lambda=0.1 standardize={standardize} intercept={intercept}"
    result = regress(x, y, f"penalty={penalty} {options}")
    found = by_order(result["coefficients"]) * scale
    np.testing.assert_allclose(found, peer.coef_, atol=1e-8 * abs(peer.coef_).max())
    assert result["intercept"] == pytest.approx(peer.intercept_, rel=1e-8, abs=1e-8)
    assert result["duality_gap"] <= 1e-9


@each_kind
def test_the_absolute_loss_reaches_the_linear_programs_least(regress, kind):
    x, y = instance(kind)
    peer = sk.QuantileRegressor(alpha=0.05 / 2).fit(x, y)
    result = regress(x, y, "loss=absolute lambda=0.05 standardize=false folds=2")
    least = abs(y - peer.predict(x)).mean() + 0.05 * abs(peer.coef_).sum()
    assert result["objective"] == pytest.approx(least, rel=1e-9)
    found = by_order(result["coefficients"])
    np.testing.assert_allclose(found, peer.coef_, atol=1e-7 * abs(found).max())


@each_kind
@pytest.mark.parametrize("share", [0.3, 0.05])
@pytest.mark.parametrize("name", ["huber", "mcp", "scad"])
def test_skglm_finds_no_lower_objective(regress, kind, name, share):
    x, y = instance(kind)
    z = (x - x.mean(axis=0)) / x.std(axis=0)
    weight = share * (1 if name == "huber" else abs(z.T @ y).max() / len(y))
    fit, penalty, options = {
        "huber": (Huber(2.0), L1(weight), "loss=huber huber_delta=2"),
        "mcp": (Quadratic(), MCPenalty(weight, 3.0), "penalty=mcp"),
        "scad": (Quadratic(), SCAD(weight, 3.7), "penalty=scad"),
    }[name]
    solver = AndersonCD(tol=1e-11, max_iter=200)
    peer = skglm.GeneralizedLinearEstimator(fit, penalty, solver).fit(z, y)
    result = regress(x, y, f"{options} lambda={weight}")
    found = by_order(result["coefficients"])

    def objective(standardised, prediction):
        return fit.value(y, standardised, prediction) + penalty.value(standardised)

    ours = objective(found * x.std(axis=0), x @ found + result["intercept"])
    assert result["objective"] == pytest.approx(ours, rel=1e-11)
    assert ours <= objective(peer.coef_, peer.predict(z)) * (1 + 1e-11)


def test_the_path_and_leave_one_out_error_are_scikit_learns(regress):
    x, y = (part[:40] for part in instance("diabetes"))
    result = regress(x, y, "folds=40 standardize=false")
    lambdas = result["path"]["lambda"]
    peer = sk.LassoCV(alphas=lambdas, cv=40, tol=1e-10, max_iter=10**6).fit(x, y)
    curve = result["cross_validation"]
    np.testing.assert_allclose(curve["error"], peer.mse_path_.mean(axis=1), rtol=1e-3)
    np.testing.assert_allclose(
        curve["stderr"], stats.sem(peer.mse_path_, axis=1), rtol=2e-3
    )
    assert result["lambda"] == peer.alpha_
    by_mean = np.mean((y - y.mean()) ** 2) * (40 / 39) ** 2
    assert result["r_squared"] == pytest.approx(1 - min(curve["error"]) / by_mean)
    path = sk.lasso_path(x - x.mean(axis=0), y - y.mean(), alphas=lambdas, **EXACT)[1]
    np.testing.assert_allclose(
        by_order(result["path"]["coefficients"]), path, atol=1e-3
    )


@pytest.mark.parametrize("is_uneven", [False, True])
def test_intervals_with_rows_to_spare_are_those_of_least_squares(regress, is_uneven):
    rng = np.random.default_rng(1)
    x = rng.standard_normal((200, 4)) + 5
    y = x[:, 0] + rng.standard_normal(200) * (1 + 3 * is_uneven * (x[:, 1] - 5) ** 2)
    inverse = np.linalg.pinv(np.c_[x, np.ones(200)])
    hat = np.c_[x, np.ones(200)] @ inverse
    misfit = y - hat @ y
    noises = [misfit**2 / (1 - hat.diagonal()), misfit @ misfit / 195]
    variance = np.max([(inverse**2 * noise).sum(axis=1) for noise in noises], axis=0)
    estimate, stderr = (inverse @ y)[:4], np.sqrt(variance)[:4]
    result = regress(x, y, "confidence=0.9")
    np.testing.assert_allclose(by_order(result["debiased"]), estimate, rtol=1e-10)
    high = estimate + stats.t.ppf(0.95, 195) * stderr
    np.testing.assert_allclose(by_order(result["high"]), high, rtol=1e-10)
    p_value = 2 * stats.t.sf(abs(estimate / stderr), 195)
    np.testing.assert_allclose(by_order(result["p_value"]), p_value, rtol=1e-9)


@pytest.mark.parametrize("scaled", [True, False])
@pytest.mark.parametrize("is_centred", [True, False])
def test_recover_points_here_just_when_an_intercept_is_needed(
    recover, scaled, is_centred
):
    x, y = load_diabetes(return_X_y=True, scaled=scaled)
    if is_centred:
        x, y = x - x.mean(axis=0), y - y.mean()
    reason = recover(x, y, "algorithm=lasso")["verdict"]["reason"]
    assert ("use regress" in reason) != is_centred

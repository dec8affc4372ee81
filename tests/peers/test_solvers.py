"""Objectives against HiGHS and scikit-learn, and transforms against SciPy."""

import numpy as np
import pytest
from scipy.fft import idct
from scipy.optimize import linprog
from sklearn.linear_model import Lasso

N = 120
MATRICES = {
    "gaussian": lambda a: a,
    "signs": np.sign,
    "mean": lambda a: a + 3,
    "zeros and ones": lambda a: (a > 1).astype(float),
    "correlated": lambda a: np.cumsum(a, axis=1),
    "repeated rows": lambda a: np.vstack([a, a[:9], 2 * a[:1]]),
    "zero and repeated columns": lambda a: np.hstack(
        [a[:, :-6], 0 * a[:, :3], a[:, :3]]
    ),
    "tall": lambda a: np.vstack([a, a**2, a**3]),
}
each_case = pytest.mark.parametrize(
    ("kind", "k", "positive"),
    [
        (kind, k, positive)
        for kind in MATRICES
        for k in (8, 45)
        for positive in (False, True)
    ],
)


def instance(kind, k, positive=False):
    rng = np.random.default_rng(k)
    matrix = MATRICES[kind](rng.standard_normal((N // 2, N)))
    signal = rng.permutation(np.r_[rng.standard_normal(k), np.zeros(N - k)])
    return matrix, np.abs(signal) if positive else signal, rng


@each_case
def test_basis_pursuit_has_the_objective_of_highs(recover, kind, k, positive):
    matrix, signal, _ = instance(kind, k, positive)
    y = matrix @ signal
    columns = matrix if positive else np.hstack([matrix, -matrix])
    least = linprog(np.ones(columns.shape[1]), A_eq=columns, b_eq=y).fun
    found = recover(matrix, y, f"nonnegative={positive}")
    assert [found["objective"], np.abs(found["x"]).sum()] == pytest.approx(
        [least] * 2, rel=1e-9
    )
    assert np.linalg.norm(matrix @ found["x"] - y) <= 1e-9 * np.linalg.norm(y)


@each_case
def test_the_lasso_has_the_objective_of_scikit_learn(recover, kind, k, positive):
    matrix, signal, rng = instance(kind, k, positive)
    y = matrix @ signal + 0.1 * rng.standard_normal(len(matrix))
    peer = Lasso(
        0.5 / len(y), fit_intercept=False, positive=positive, tol=1e-14, max_iter=10**7
    )
    x = peer.fit(matrix, y).coef_
    least = np.sum((y - matrix @ x) ** 2) / 2 + 0.5 * np.abs(x).sum()
    found = recover(matrix, y, f"algorithm=lasso lambda=0.5 nonnegative={positive}")
    assert found["objective"] == pytest.approx(least, rel=1e-9)


def test_cross_validation_finds_the_least_error_of_the_same_folds(recover):
    matrix, signal, rng = instance("gaussian", 8)
    y = matrix @ signal + 0.5 * rng.standard_normal(len(matrix))

    def error(weight):
        peer = Lasso(weight / len(y), fit_intercept=False, tol=1e-10, max_iter=10**6)
        folds = [np.arange(len(y)) % 10 == fold for fold in range(10)]
        misses = (
            peer.fit(matrix[~out], y[~out]).predict(matrix[out]) - y[out]
            for out in folds
        )
        return sum(miss @ miss for miss in misses)

    chosen = recover(matrix, y, "algorithm=lasso")["lambda"]
    assert error(chosen) <= 1.001 * min(
        error(chosen * 10 ** (step / 10)) for step in range(-9, 9)
    )


@pytest.mark.parametrize("n", [128, 101])
def test_the_dct_is_scipys(recover, n):
    rng = np.random.default_rng(0)
    coefficients = rng.permutation(np.r_[rng.standard_normal(6), np.zeros(n - 6)])
    signal, matrix = idct(coefficients, norm="ortho"), rng.standard_normal((50, n))
    found = recover(matrix, matrix @ signal, "basis=dct")
    assert found["x"] == pytest.approx(signal, abs=1e-12)
    assert found["coefficients"] == pytest.approx(coefficients, abs=1e-12)

"""Times other solvers on one instance, on one thread, and saves the instance for ours.

usage: python benches/peers.py basis-pursuit|lasso N RHO SEED FILE.npz
       python benches/peers.py diagram

Prints each peer's name, its best time in seconds, and the objective that it reached.
For a diagram, it prints the seconds that a loop over LARS takes.
"""

import itertools
import sys
import time
import warnings
from collections.abc import Callable

import numpy as np
from celer import Lasso as CelerLasso
from numpy.typing import NDArray
from skglm import Lasso as SkglmLasso
from sklearn.linear_model import lars_path
from threadpoolctl import threadpool_limits

Array = NDArray[np.float64]
LAMBDA = 0.01
NOISE = 1e-4


def instance(n: int, m: int, k: int, rng: np.random.Generator) -> tuple[Array, Array]:
    matrix = np.asfortranarray(rng.standard_normal((m, n)) / np.sqrt(n))
    signal = np.zeros(n)
    signal[rng.choice(n, k, replace=False)] = rng.standard_normal(k)
    return matrix, signal


def lars(matrix: Array, y: Array) -> Array:
    """LARS stops at an absolute λ, so y is scaled up for it to reach the path's end."""
    path = lars_path(matrix, 1e4 * y, method="lasso", max_iter=10**5, return_path=False)
    return np.asarray(path[2] / 1e4)


def relative_gap(matrix: Array, y: Array, x: Array) -> float:
    residual = y - matrix @ x
    dual = residual * min(1, LAMBDA / np.abs(matrix.T @ residual).max())
    return float(1 - (y @ dual - dual @ dual / 2) / objective(matrix, y, x))


def objective(matrix: Array, y: Array, x: Array) -> float:
    return float(np.sum((y - matrix @ x) ** 2) / 2 + LAMBDA * np.abs(x).sum())


def loosest(kind: type, matrix: Array, y: Array) -> Callable[[], Array]:
    """The peer at the loosest tolerance that gives our relative gap of 1e-9, if any does."""

    def fit(tolerance: float) -> Array:
        limits = {"max_iter": 1000, "max_epochs": 10**6}
        model = kind(LAMBDA / len(y), tol=tolerance, fit_intercept=False, **limits)
        return np.asarray(model.fit(matrix, y).coef_)

    tolerances = (10.0**-power for power in range(8, 17))
    enough = next(
        (t for t in tolerances if relative_gap(matrix, y, fit(t)) <= 1e-9), 1e-12
    )
    return lambda: fit(enough)


def best_of_three(solve: Callable[[], Array]) -> tuple[float, Array]:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        x = solve()
        times.append(time.perf_counter() - start)
    return min(times), x


def diagram(n: int = 200, trials: int = 20) -> None:
    rng, shares = np.random.default_rng(0), np.linspace(0.05, 1, 20)
    start = time.perf_counter()
    for alpha, rho, _ in itertools.product(shares, shares, range(trials)):
        matrix, signal = instance(n, round(alpha * n), round(rho * n), rng)
        lars(matrix, matrix @ signal)
    print(time.perf_counter() - start)


def main(algorithm: str, n: int, rho: float, seed: int, path: str) -> None:
    rng = np.random.default_rng(seed)
    matrix, signal = instance(n, n // 2, round(rho * n), rng)
    y = matrix @ signal
    if algorithm == "basis-pursuit":
        seconds, x = best_of_three(lambda: lars(matrix, y))
        print("LARS", seconds, np.abs(x).sum())
    else:
        y += np.sqrt(NOISE) * rng.standard_normal(len(y))
        for name, kind in (("celer", CelerLasso), ("skglm", SkglmLasso)):
            seconds, x = best_of_three(loosest(kind, matrix, y))
            print(name, seconds, objective(matrix, y, x))
    np.savez(path, A=matrix, y=y)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with threadpool_limits(1):
        if sys.argv[1] == "diagram":
            diagram()
        else:
            name, size, density, seed, file = sys.argv[1:]
            main(name, int(size), float(density), int(seed), file)

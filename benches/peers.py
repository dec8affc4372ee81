"""Times other solvers on random instances, on one thread, and saves each for ours.

usage: python benches/peers.py race FOLDER
       python benches/peers.py diagram

A race reads lines of "basis-pursuit|lasso N RHO SEED". For each it saves A.npy and y.npy in the
folder, and prints the quickest peer's name, its seconds for the solve alone, the objective that it
reached, and the seconds that loading the files takes.
For a diagram, it prints the seconds that a loop over LARS takes.
"""

import itertools
import sys
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from celer import Lasso as CelerLasso
from numpy.typing import NDArray
from skglm import Lasso as SkglmLasso
from sklearn.linear_model import lars_path
from threadpoolctl import threadpool_limits

Array = NDArray[np.float64]
LAMBDA = 0.01
NOISE = 1e-4
# A solve that takes more seconds than this is timed once.
LONG = 1.5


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


def timed(solve: Callable[[], Array]) -> tuple[float, Array]:
    start = time.perf_counter()
    x = solve()
    return time.perf_counter() - start, x


def best_time(solve: Callable[[], Array], first: float) -> float:
    return first if first > LONG else min(first, timed(solve)[0], timed(solve)[0])


def fit(kind: type, matrix: Array, y: Array, tolerance: float) -> Array:
    limits = {"max_iter": 1000, "max_epochs": 10**6}
    model = kind(LAMBDA / len(y), tol=tolerance, fit_intercept=False, **limits)
    return np.asarray(model.fit(matrix, y).coef_)


def loosest(kind: type, matrix: Array, y: Array, rival: float) -> tuple[float, float]:
    """Seconds and objective at the loosest tolerance that gives our relative gap.

    If none does, they are those at 1e-12. The search ends once it must lose to the rival.
    """
    runs = {}
    for power in range(8, 17):
        runs[power] = timed(partial(fit, kind, matrix, y, 10.0**-power))
        if relative_gap(matrix, y, runs[power][1]) <= 1e-9:
            break
        if runs[min(power, 12)][0] > max(rival, LONG):
            return np.inf, np.nan
    else:
        power = 12
    seconds, x = runs[power]
    solve = partial(fit, kind, matrix, y, 10.0**-power)
    return best_time(solve, seconds), objective(matrix, y, x)


def quickest_lasso(matrix: Array, y: Array) -> tuple[str, float, float]:
    skglm = loosest(SkglmLasso, matrix, y, np.inf)
    celer = loosest(CelerLasso, matrix, y, skglm[0])
    return ("celer", *celer) if celer[0] < skglm[0] else ("skglm", *skglm)


def diagram(n: int = 200, trials: int = 20) -> None:
    rng, shares = np.random.default_rng(0), np.linspace(0.05, 1, 20)
    start = time.perf_counter()
    for alpha, rho, _ in itertools.product(shares, shares, range(trials)):
        matrix, signal = instance(n, round(alpha * n), round(rho * n), rng)
        lars(matrix, matrix @ signal)
    print(time.perf_counter() - start)


def race(algorithm: str, n: int, rho: float, seed: int, folder: Path) -> None:
    rng = np.random.default_rng(seed)
    matrix, signal = instance(n, n // 2, round(rho * n), rng)
    y = matrix @ signal
    if algorithm == "basis-pursuit":
        solve = partial(lars, matrix, y)
        seconds, x = timed(solve)
        best = ("LARS", best_time(solve, seconds), float(np.abs(x).sum()))
    else:
        y += np.sqrt(NOISE) * rng.standard_normal(len(y))
        best = quickest_lasso(matrix, y)
    np.save(folder / "A.npy", matrix)
    np.save(folder / "y.npy", y)
    load = partial(np.load, folder / "A.npy")
    print(*best, best_time(load, timed(load)[0]), flush=True)


def races(folder: Path) -> None:
    # skglm compiles itself at its first fit.
    matrix, signal = instance(40, 20, 4, np.random.default_rng(0))
    fit(SkglmLasso, matrix, matrix @ signal, 1e-8)
    for line in sys.stdin:
        algorithm, n, rho, seed = line.split()
        race(algorithm, int(n), float(rho), int(seed), folder)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with threadpool_limits(1):
        if sys.argv[1] == "diagram":
            diagram()
        else:
            races(Path(sys.argv[2]))

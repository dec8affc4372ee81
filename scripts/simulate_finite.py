"""Checks `l1-finite` against basis pursuit solved by SciPy's HiGHS, as a Markdown table.

usage: python scripts/simulate_finite.py BINARY [TRIALS]
"""

import json
import subprocess
import sys

import numpy as np
from scipy.optimize import linprog
from scipy.stats import norm

# n, k, measurements, nonnegative
SETTINGS = [
    (100, 1, 12, False),
    (100, 1, 16, False),
    (60, 3, 21, False),
    (40, 8, 20, False),
    (20, 17, 19, False),
    (100, 1, 10, True),
    (30, 20, 25, True),
]


def recovers(rng: np.random.Generator, n: int, k: int, m: int, positive: bool) -> bool:
    matrix = rng.standard_normal((m, n))
    columns = matrix if positive else np.hstack([matrix, -matrix])
    # Only the support and the signs matter, and the matrix is symmetric under both.
    y = matrix[:, :k].sum(axis=1)
    least = linprog(np.ones(columns.shape[1]), A_eq=columns, b_eq=y).fun
    return bool(least > k * (1 - 1e-8))


def main(binary: str, trials: int) -> None:
    rng = np.random.default_rng(1)
    print("| n | k | M | Signs | Simulated | `success_probability` | Normal law |")
    print("|---|---|---|---|---|---|---|")
    for n, k, m, positive in SETTINGS:
        words = f"model=l1-finite n={n} k={k} measurements={m} nonnegative={positive}"
        output = subprocess.check_output([binary, "solve", *words.split()])
        theory = json.loads(output)["result"]
        rate = sum(recovers(rng, n, k, m, positive) for _ in range(trials)) / trials
        error = (rate * (1 - rate) / trials) ** 0.5
        normal = norm.cdf(m, theory["midpoint"], theory["width"])
        print(
            f"| {n} | {k} | {m} | {'+' if positive else '±'} | {rate:.4f} ± {error:.4f} "
            f"| {theory['success_probability']:.4f} | {normal:.4f} |",
            flush=True,
        )


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 10_000)

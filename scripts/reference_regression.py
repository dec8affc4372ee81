"""Solves regression's equations in 120 digits, sharing nothing with the Rust code.

usage: python scripts/reference_regression.py < tests/reference/regression-edges.csv

It prints the table with `mse` and `support` computed anew. A row's own `mse` only tells the root
finder where to start. For lp the averages are trapezoid sums in extended precision.
"""

import csv
import sys

import numpy as np
from mpmath import erf, exp, findroot, log, mp, mpf, ncdf, npdf, sqrt
from numpy.typing import NDArray

Sums = NDArray[np.object_]

mp.dps = 120
FAR = mpf(10) ** 40
SIGNALS: dict[str, list[tuple[float, float, float]]] = {
    "gaussian": [(1, 0, 1)],
    "rademacher": [(0.5, -1, 0), (0.5, 1, 0)],
    "binary": [(1, 1, 0)],
    "skewed": [(0.25, -3, 0), (0.75, 1, 0.25)],
}


def corners(penalty: str, lam: mpf, a: mpf, t: mpf) -> list[tuple[mpf, mpf]]:
    """The points (r, η) between which η is linear, for r ≥ 0."""
    theta = lam * t
    if penalty == "scad":
        return [(theta, 0), (theta + lam, lam), (a * lam, a * lam), (FAR, FAR)]
    if penalty == "mcp":
        return [(theta, 0), (a * lam, a * lam), (FAR, FAR)]
    ratio = {"l1": 1, "elastic-net": a}.get(penalty, 0)
    return [(ratio * theta, 0), (ratio * theta + FAR * (1 + (1 - ratio) * theta), FAR)]


def linear_averages(points: list[tuple[mpf, mpf]], mean: mpf, sigma: mpf) -> Sums:
    """⟨η⟩, ⟨η²⟩, ⟨η′⟩ and P(η > 0), over r > 0."""
    sums = np.zeros(4, dtype=object)
    for (r0, x0), (r1, x1) in zip(points, points[1:]):
        gain = (x1 - x0) / (r1 - r0)
        low, high = (max(-50, min(50, (r - mean) / sigma)) for r in (r0, r1))
        mass, first = ncdf(-low) - ncdf(-high), npdf(low) - npdf(high)
        second = mass + low * npdf(low) - high * npdf(high)
        level, rise = x0 + gain * (mean - r0), gain * sigma
        square = level**2 * mass + 2 * level * rise * first + rise**2 * second
        sums += [level * mass + rise * first, square, gain * mass, mass]
    return sums


def lp_averages(theta: mpf, power: mpf, mean: mpf, sigma: mpf) -> Sums:
    theta, power, mean, sigma = (
        np.longdouble(mp.nstr(mpf(v), 25)) for v in (theta, power, mean, sigma)
    )
    x = np.exp(np.arange(-60 * 512, 6 * 512, dtype=np.longdouble) / 512)
    pull = theta * power * x ** (power - 1)
    density = np.exp(-(((x + pull - mean) / sigma) ** 2) / 2) / sigma / 512
    mass = density * (x + (power - 1) * pull)
    sums = (mass * x, mass * x * x, density * x)
    return np.array([npdf(0) * mpf(str(terms.sum())) for terms in sums] + [0.5])


def iterate(row: dict[str, str], error: mpf, chi: mpf) -> Sums:
    """The next E and χ, and the support."""
    alpha, rho, noise, outliers, outlier_noise, delta, lam, shape = (
        mpf(row[name] or 0)
        for name in "alpha rho noise outliers outlier_noise huber_delta lambda shape".split()
    )
    k = chi if row["loss"] == "absolute" else 1 + chi
    cut = {"squared": FAR, "huber": k * delta, "absolute": k}[row["loss"]]
    p = clipped = 0
    for weight, variance in (
        (1 - outliers, noise + error),
        (outliers, outlier_noise + error),
    ):
        x = min(cut / sqrt(variance), 50)
        inside = erf(x / sqrt(2))
        p += weight * inside
        clipped += weight * variance * (inside - 2 * x * npdf(x) + 2 * x * x * ncdf(-x))
    t, tau2 = k / (alpha * p), clipped / (alpha * p * p)
    prior = [(1 - rho, 0, 0)] + [(rho * w, m, s) for w, m, s in SIGNALS[row["signal"]]]
    sums = np.zeros(3, dtype=object)
    for weight, centre, variance in prior:
        for mean in centre, -centre:
            sigma = sqrt(variance + tau2)
            if row["penalty"] == "lp":
                averages = lp_averages(lam * t, shape, mean, sigma)
            else:
                points = corners(row["penalty"], lam, shape, t)
                averages = linear_averages(points, mean, sigma)
            first, square, slope, support = averages
            # Stein's lemma gives ⟨ηx₀⟩.
            miss = square - 2 * (mean * first + variance * slope)
            sums += [
                weight * v
                for v in (miss + (mean**2 + variance) / 2, t * slope, support)
            ]
    return sums


def solve(row: dict[str, str]) -> dict[str, str]:
    error = mpf(row["mse"])
    low, high = mpf(-120), mpf(120)
    if row["penalty"] in ("scad", "mcp"):
        # The least χ that the map does not raise, since there may be others.
        high = mpf(-4)
        while iterate(row, error, exp(high))[1] > exp(high):
            low, high = high, high + 0.25
    for _ in range(14):
        middle = (low + high) / 2
        is_raised = iterate(row, error, exp(middle))[1] > exp(middle)
        low, high = (middle, high) if is_raised else (low, middle)

    def residual(*logs: mpf) -> list[mpf]:
        return [log(new) - old for new, old in zip(iterate(row, *map(exp, logs)), logs)]

    def jacobian(*logs: mpf) -> list[list[mpf]]:
        at, h = (
            mp.matrix(residual(*logs)),
            mpf(1e-7 if row["penalty"] == "lp" else 1e-40),
        )
        nudged = [residual(logs[0] + h, logs[1]), residual(logs[0], logs[1] + h)]
        return [[(nudged[j][i] - at[i]) / h for j in (0, 1)] for i in (0, 1)]

    tolerance = 1e-14 if row["penalty"] == "lp" else 1e-40
    root = findroot(residual, (log(error), low), J=jacobian, tol=tolerance)
    mse, _, support = iterate(row, *map(exp, root))
    return {**row, "mse": mp.nstr(mse, 15), "support": mp.nstr(support, 15)}


if __name__ == "__main__":
    table = csv.DictReader(sys.stdin)
    writer = csv.DictWriter(sys.stdout, table.fieldnames or [], lineterminator="\n")
    writer.writeheader()
    writer.writerows(map(solve, table))

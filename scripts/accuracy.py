"""Measures the solver's error against 120-digit arithmetic, as a Markdown table.

usage: python scripts/accuracy.py BINARY [POINTS_PER_REGION]
"""

import json
import random
import subprocess
import sys
from collections.abc import Callable

import exact
from mpmath import mpf

draw = random.Random(1)
Point = tuple[float, float]


def logarithmic(low: float, high: float) -> float:
    return float(10 ** draw.uniform(low, high))


def near_boundary() -> Point:
    rho = draw.choice([draw.random(), logarithmic(-11, 0)])
    gap = draw.choice([-1, 1]) * logarithmic(-12, -3)
    return float(exact.boundary(mpf(rho))[0] * (1 + gap)), rho


REGIONS: dict[str, Callable[[], Point]] = {
    "Unit square": lambda: (draw.random(), draw.random()),
    "Whole range, log-uniform": lambda: (logarithmic(-12, 6), logarithmic(-12, 0)),
    "1 − α and 1 − ρ from 1e-12 to 0.1": lambda: (
        1 - logarithmic(-12, -1),
        1 - logarithmic(-12, -1),
    ),
    "1e-12 to 1e-3 from the boundary": near_boundary,
}


def errors(binary: str, alpha: float, rho: float) -> tuple[float, float]:
    """The largest relative error of any field, and its share of the promised bound."""
    command = [binary, "solve", f"alpha={alpha!r}", f"rho={rho!r}"]
    found = json.loads(subprocess.check_output(command))["result"]
    truth = exact.solve(mpf(alpha), mpf(rho))
    worst = max(
        abs(found[name] - value) / (value or 1e-300) for name, value in truth.items()
    )
    bound = 1e-11 + 1e-13 * truth["alpha_c"] / abs(truth["alpha_c"] - alpha)
    return float(worst), float(worst / bound)


def main(binary: str, count: int) -> None:
    print("| Region | Median error | Peak error | Peak share of the bound |")
    print("|---|---|---|---|")
    for name, point in REGIONS.items():
        relative, shares = zip(*(errors(binary, *point()) for _ in range(count)))
        median = sorted(relative)[count // 2]
        print(f"| {name} | {median:.0e} | {max(relative):.0e} | {max(shares):.2%} |")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 200)

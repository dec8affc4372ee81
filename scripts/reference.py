"""Writes the tests' tables of Gaussian moments and of the corners of the range.

usage: python scripts/reference.py
"""

import csv
import random
from pathlib import Path

import exact
from mpmath import mpf

FOLDER = Path(__file__).parent.parent / "tests" / "reference"
Row = dict[str, float | str]


def rounded(values: dict[str, mpf]) -> Row:
    return {name: float(value) for name, value in values.items()}


def write(name: str, rows: list[Row]) -> None:
    with (FOLDER / name).open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def gaussian_rows() -> list[Row]:
    draw = random.Random(1)
    tiny = [10.0**power for power in (-20, -12, -6, -3)]
    # Halfway between two nodes of the solver's table, its polynomials are at their worst.
    halfway = [(node + 0.5) / 64 for node in (0, 1, 2, 15, 16, 127, 128, 510, 511)]
    points = (
        tiny + halfway + [8.0, 12.0, 30.0] + [draw.uniform(0, 9) for _ in range(60)]
    )
    return [{"x": x} | rounded(exact.moments(mpf(x))) for x in sorted(points)]


def corner_rows() -> list[Row]:
    rows: list[Row] = []
    for rho in (1e-12, 1e-7, 1e-3, 0.5, 0.999, 1 - 1e-9, 1 - 2**-53, 1.0):
        alpha_c = float(exact.boundary(mpf(rho))[0])
        near = [alpha_c * (1 + gap) for gap in (-1e-2, -1e-6, -1e-10, 1e-10, 1e-6)]
        for alpha in sorted({1e-12, 1e-6, 0.5, 1 - 1e-12, 1.0, 1e6, *near}):
            fields = exact.solve(mpf(alpha), mpf(rho))
            phase = "failure" if fields["mse"] else "success"
            rows.append({"alpha": alpha, "rho": rho, "phase": phase, **rounded(fields)})
    return rows


if __name__ == "__main__":
    write("gaussian.csv", gaussian_rows())
    write("l1-corners.csv", corner_rows())

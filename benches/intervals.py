"""How often the 95% intervals of `regress` hold the true coefficient.

usage: python benches/intervals.py PHASELINE
"""

import os
import subprocess
import sys
import tempfile

import numpy as np

TABLES = 100
ACTIVE = 5
# Rows, variables, the correlation of neighbouring columns, and whether the noise grows with one.
DESIGNS = [
    (100, 10, 0.0, False),
    (100, 10, 0.0, True),
    (100, 75, 0.0, False),
    (100, 200, 0.0, False),
    (100, 200, 0.5, False),
    (100, 200, 0.9, False),
]


def coverage(binary: str, design: tuple[int, int, float, bool]) -> tuple[float, float]:
    """For the coefficients that are 0, and for the others."""
    rows, variables, correlation, is_uneven = design
    rng, place = np.random.default_rng(0), np.arange(variables)
    root = np.linalg.cholesky(correlation ** np.abs(place[:, None] - place))
    truth = (place % (variables // ACTIVE) == 0).astype(float)
    held = []
    for _ in range(TABLES):
        x = rng.standard_normal((rows, variables)) @ root.T
        noise = rng.standard_normal(rows) * (x[:, 0] if is_uneven else 1)
        np.save("X", x)
        np.save("y", x @ truth + noise)
        command = [binary, "regress", "X.npy", "y.npy", "confidence=0.95"]
        subprocess.run([*command, "-o", "fit.npz"], check=True, capture_output=True)
        fit = np.load("fit.npz")
        held.append((fit["low"] <= truth) & (truth <= fit["high"]))
    shares = np.mean(held, axis=0)
    return shares[truth == 0].mean(), shares[truth != 0].mean()


if __name__ == "__main__":
    path = os.path.abspath(sys.argv[1])
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for case in DESIGNS:
            null, active = coverage(path, case)
            print(f"  {case!s:<28}{null:.3f} of zeros, {active:.3f} of the others")

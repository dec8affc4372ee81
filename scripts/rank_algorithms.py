"""Ranks the algorithms by the density at which they recover half of all signals, as a table.

usage: python scripts/rank_algorithms.py BINARY
"""

import json
import subprocess
import sys
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.stats import norm

SETTING = "model=sensing-experiment alpha=0.5 n=500 trials=20"
# Each with its options and densities around its transition.
ALGORITHMS = {
    "bayes-vamp": "rho=0.26:0.38:13",
    "belief-propagation": "rho=0.26:0.38:13",
    "bayes-amp": "rho=0.26:0.38:13",
    "mean-field": "rho=0.16:0.28:13",
    "basis-pursuit": "rho=0.13:0.25:13",
    "lasso": "rho=0.13:0.25:13 lambda=1e-7",
    "amp": "rho=0.13:0.25:13",
    "iterative-thresholding": "rho=0.09:0.21:13",
}


def sweep(binary: str, words: str) -> Any:  # noqa: ANN401
    return json.loads(subprocess.check_output([binary, "sweep", *words.split()]))


def midpoint(grid: Any) -> tuple[float, float]:  # noqa: ANN401
    """Of a normal law fitted to the successes, with its standard error."""
    rho, trials = np.array(grid["axes"][0]["values"]), grid["params"]["trials"]
    rate = np.array(grid["fields"]["success_rate"])

    def surprise(fit: list[float]) -> float:
        z = (fit[0] - rho) / np.exp(fit[1])
        return float(
            -trials * np.sum(rate * norm.logcdf(z) + (1 - rate) * norm.logsf(z))
        )

    centre, log_width = minimize(surprise, [rho.mean(), -4], method="Nelder-Mead").x
    z = (centre - rho) / np.exp(log_width)
    weights = np.exp(2 * norm.logpdf(z) - norm.logcdf(z) - norm.logsf(z))
    return centre, np.exp(log_width) / np.sqrt(trials * weights.sum())


def main(binary: str) -> None:
    found = {
        name: midpoint(sweep(binary, f"{SETTING} algorithm={name} {options}"))
        for name, options in ALGORITHMS.items()
    }
    print("| Algorithm | Recovers half at ρ = |\n|---|---|")
    for name, (centre, error) in sorted(found.items(), key=lambda item: -item[1][0]):
        print(f"| `{name}` | {centre:.3f} ± {error:.3f} |")


if __name__ == "__main__":
    main(sys.argv[1])

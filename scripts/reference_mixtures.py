"""Writes the tests' table for signals other than the Gaussian, in about a quarter of an hour.

usage: python scripts/reference_mixtures.py

Problems are built backwards from a chosen solution, so that most need no root finding.
"""

import json
from collections.abc import Iterator
from pathlib import Path

from exact_mixture import DIGITS, Prior, near
from mpmath import diff, log, mp, mpf

Case = tuple[dict[str, object], dict[str, mpf]]
SIGNALS: dict[str, list[tuple[float, float, float]]] = {
    "gaussian": [(1, 0, 1)],
    "rademacher": [(0.5, -1, 0), (0.5, 1, 0)],
    "binary": [(1, 1, 0)],
    "skewed": [(0.25, -3, 0), (0.75, 1, 0.25)],
    "scales": [(0.5, 0, 1e-4), (0.25, 0.5, 0), (0.25, -2, 9)],
}


def request(model: str, name: str, **numbers: mpf) -> dict[str, object]:
    lists = dict(zip(("weights", "means", "variances"), zip(*SIGNALS[name])))
    signal = lists if name in ("skewed", "scales") else name
    given = {key.rstrip("_"): float(value) for key, value in numbers.items()}
    return {"model": model, **given, "signal": signal}


def prior(name: str, rho: float) -> Prior:
    parts = [(rho * mpf(w), mpf(mu), mpf(s)) for w, mu, s in SIGNALS[name]]
    return Prior([(1 - mpf(rho), mpf(0), mpf(0)), *parts])


def sensing_cases(name: str) -> Iterator[Case]:
    rho = 0.3
    law = prior(name, rho)
    for tau, theta, alpha in ((1e-5, 1.2e-5, 0.9), (0.3, 0.4, 1.2), (40, 70, 0.5)):
        at = law.thresholded(mpf(tau), mpf(theta))
        noise, weight = (
            alpha * mpf(tau) ** 2 - at["mse"],
            theta * (alpha - at["support"]),
        )
        numbers = {"alpha": alpha, "rho": rho, "noise": noise, "lambda_": weight}
        del at["norm"]
        yield request("lasso", name, **numbers), at | {"chi": theta * at["support"]}

    def imbalance(theta: mpf) -> mpf:
        at = law.thresholded(mpf(1), theta)
        return at["mse"] / at["support"] - 1

    theta = near(imbalance, 1.0)
    at = law.thresholded(mpf(1), theta)
    fields = {"chi_hat": theta**-2, "free_energy": at.pop("norm")}
    yield request("l1", name, alpha=at.pop("support"), rho=rho), at | fields

    for v, alpha in ((1e-11, 2), (4e-3, 2), (0.2, 1.5), (30, 0.5), (1e7, 1e-3)):
        mmse, information = law.mmse(mpf(v)), law.information(mpf(v))
        noise = alpha * mpf(v) - mmse
        information += alpha * (log(1 + mmse / noise) - mmse / (noise + mmse)) / 2
        fields = {"mutual_information": information}
        # Point masses leave an error too small for the subtraction that defines it here.
        fields |= {"mmse": mmse} if mmse > 1e-20 else {}
        yield request("bayes", name, alpha=alpha, rho=rho, noise=noise), fields


# A signal, its density, and roughly where its low-rank curve has a maximum and a minimum.
TURNS: list[tuple[str, float, list[float]]] = [
    ("gaussian", 0.272, [2.45, 2.74]),
    ("rademacher", 0.05, [0.164, 4.49]),
    ("binary", 0.02, [0.141, 0.732]),
    ("skewed", 0.1, [1.53]),
]


def turn(law: Prior, curve: str, guess: float) -> mpf:
    """The value of a curve at its turning point near v = guess."""

    def level(v: mpf) -> mpf:
        return law.mmse(v) / v if curve == "alpha" else v * (law.power - law.mmse(v))

    return level(near(lambda v: diff(level, v, h=v * 1e-12, addprec=0), guess))


def threshold_cases() -> Iterator[Case]:
    for name, guess in (("rademacher", 0.157), ("binary", 0.162), ("skewed", 0.667)):
        fields = {"alpha_amp": turn(prior(name, 0.3), "alpha", guess)}
        yield request("bayes-threshold", name, rho=0.3), fields
    for name, rho, guesses in TURNS:
        levels = [turn(prior(name, rho), "noise", guess) for guess in guesses]
        fields = dict(zip(("noise_spinodal", "noise_amp"), levels))
        yield request("low-rank-threshold", name, rho=rho), fields


if __name__ == "__main__":
    mp.dps = DIGITS
    cases = [case for name in SIGNALS for case in sensing_cases(name)]
    lines = [
        json.dumps([asked, {name: float(value) for name, value in fields.items()}])
        for asked, fields in [*cases, *threshold_cases()]
    ]
    table = Path(__file__).parent.parent / "tests" / "reference" / "mixtures.jsonl"
    table.write_text("\n".join(lines) + "\n")

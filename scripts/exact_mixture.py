"""The LASSO and the scalar channel for any prior, from their definitions, in 40 digits.

Every average is a tanh-sinh quadrature over the observation: no closed form, table or
rearrangement is shared with the solver.
"""

from collections.abc import Callable
from dataclasses import dataclass

from mpmath import exp, findroot, log, mp, mpf, npdf, quad, sqrt

Function = Callable[[mpf], mpf]
# Weight, mean and variance.
Component = tuple[mpf, mpf, mpf]
DIGITS = 40


@dataclass
class Prior:
    parts: list[Component]

    @property
    def power(self) -> mpf:
        return sum(w * (mu * mu + s) for w, mu, s in self.parts)

    def posterior(self, r: mpf, v: mpf) -> tuple[mpf, mpf]:
        """The density of r = x + sqrt(v) z, and the mean of x given r."""
        densities = [w * npdf(r, mu, sqrt(s + v)) for w, mu, s in self.parts]
        means = [(mu * v + s * r) / (s + v) for _, mu, s in self.parts]
        total = sum(densities)
        return total, sum(p * mean for p, mean in zip(densities, means)) / total

    def integrate(self, function: Function, v: mpf, kinks: list[mpf]) -> mpf:
        steps = (-14, -9, -6, -4, -2, 0, 2, 4, 6, 9, 14)
        marks = {mu + k * sqrt(s + v) for _, mu, s in self.parts for k in steps}
        return quad(function, sorted(marks | set(kinks)), maxdegree=7)

    def mmse(self, v: mpf) -> mpf:
        def explained(r: mpf) -> mpf:
            density, mean = self.posterior(r, v)
            return density * mean * mean

        return self.power - self.integrate(explained, v, [])

    def information(self, v: mpf) -> mpf:
        def surprise(r: mpf) -> mpf:
            density = self.posterior(r, v)[0]
            return -density * log(density)

        return self.integrate(surprise, v, []) - log(2 * mp.pi * mp.e * v) / 2

    def thresholded(self, tau: mpf, theta: mpf) -> dict[str, mpf]:
        def average(function: Callable[[mpf, mpf], mpf]) -> mpf:
            def integrand(r: mpf) -> mpf:
                density, mean = self.posterior(r, tau * tau)
                return density * function(r - max(-theta, min(theta, r)), mean)

            return self.integrate(integrand, tau * tau, [-theta, theta])

        q, m = average(lambda x, _: x * x), average(lambda x, mean: x * mean)
        support = average(lambda x, _: mpf(x != 0))
        norm = average(lambda x, _: abs(x))
        mse = self.power - 2 * m + q
        return {"mse": mse, "Q": q, "m": m, "support": support, "norm": norm}


def near(function: Function, guess: float) -> mpf:
    """The positive root next to a rough guess."""
    start = (log(guess), log(guess * 1.001))
    return exp(findroot(lambda t: function(exp(t)), start, tol=1e-24))

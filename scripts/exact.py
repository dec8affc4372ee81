"""The L1 saddle point in 120-digit arithmetic, as a reference for the solver.

It shares no method with the solver: textbook formulas with their cancellations,
other unknowns (kappa and ln tau), and bracketed searches in place of Newton steps.
"""

from collections.abc import Callable

from mpmath import erfc, exp, findroot, inf, log, mp, mpf, pi, sqrt

mp.dps = 120


def density(x: mpf) -> mpf:
    return exp(-x * x / 2) / sqrt(2 * pi)


def tail(x: mpf) -> mpf:
    return erfc(x / sqrt(2)) / 2


def excess_squared(x: mpf) -> mpf:
    return (1 + x * x) * tail(x) - x * density(x)


def moments(x: mpf) -> dict[str, mpf]:
    return {
        "density": density(x),
        "tail": tail(x),
        "excess": density(x) - x * tail(x),
        "excess_squared": excess_squared(x),
        "inside": 1 - 2 * tail(x),
        "inside_squared": 1 - 2 * tail(x) - 2 * x * density(x),
    }


def root(function: Callable[[mpf], mpf], low: mpf, high: mpf) -> mpf:
    """The positive root between two bounds: bisection in ln x, then secant steps."""
    low, high = log(low), log(high)
    rising = function(exp(high)) > 0
    while high - low > 1e-4:
        middle = (low + high) / 2
        if (function(exp(middle)) > 0) == rising:
            high = middle
        else:
            low = middle
    return exp(findroot(lambda t: function(exp(t)), (low, high), tol=1e-70))


def boundary(rho: mpf, signs: int = 2) -> tuple[mpf, mpf]:
    """alpha_c and kappa_c."""
    if rho == 1:
        return mpf(1), mpf(0)
    zeros = signs * (1 - rho)
    kappa = root(lambda k: rho * k - zeros * (density(k) - k * tail(k)), 1e-30, 12)
    return rho + zeros * tail(kappa), kappa


def critical_rho(alpha: mpf, signs: int) -> mpf:
    def rho_at(kappa: mpf) -> mpf:
        excess = signs * (density(kappa) - kappa * tail(kappa))
        return excess / (kappa + excess)

    kappa = root(
        lambda k: rho_at(k) + signs * (1 - rho_at(k)) * tail(k) - alpha, 1e-30, 12
    )
    return rho_at(kappa)


def solve(alpha: mpf, rho: mpf) -> dict[str, mpf]:
    """Every field of `l1` but the conjugates Q_hat = m_hat = alpha/chi, for alpha, rho > 0."""
    alpha_c, kappa_c = boundary(rho)
    if alpha < alpha_c:
        return failure(alpha, rho) | {"alpha_c": alpha_c}
    chi_hat = inf
    if alpha > alpha_c:
        kappa = root(
            lambda k: rho * (1 + k * k) + 2 * (1 - rho) * excess_squared(k) - alpha,
            max(kappa_c, 1e-30),
            1e10,
        )
        chi_hat = 1 / kappa**2
    return {
        "mse": mpf(0),
        "Q": rho,
        "m": rho,
        "chi": mpf(0),
        "chi_hat": chi_hat,
        "free_energy": rho * sqrt(2 / pi),
        "alpha_c": alpha_c,
    }


def failure(alpha: mpf, rho: mpf) -> dict[str, mpf]:
    def thresholds(tau: mpf) -> tuple[mpf, mpf]:
        shrink = tau / sqrt(1 + tau * tau)
        kappa = root(
            lambda k: 2 * (1 - rho) * tail(k) + 2 * rho * tail(k * shrink) - alpha,
            1e-20,
            10 / shrink,
        )
        return kappa, kappa * shrink

    def error_equation(tau: mpf) -> mpf:
        kappa, u = thresholds(tau)
        inside = 1 - 2 * tail(u) - 2 * u * density(u)
        on = inside / tau**2 + 2 * (1 + kappa**2) * tail(u) - 2 * u * density(u)
        return (2 * (1 - rho) * excess_squared(kappa) + rho * on) / alpha - 1

    tau = root(error_equation, 1e-20, 1e7)
    a, b = thresholds(tau)
    mse, chi = alpha * tau**2, alpha * a * tau
    q_hat, chi_hat = alpha / chi, 1 / a**2
    energy = (1 - rho) * excess_squared(a) / a**2 + rho * excess_squared(b) / b**2
    q, m = 2 * energy / q_hat**2, 2 * rho * tail(b)
    if abs((rho - 2 * m + q) / mse - 1) > 1e-25:
        raise ArithmeticError(f"no saddle point found at alpha={alpha}, rho={rho}")
    free_energy = (
        alpha * mse / (2 * chi)
        - q_hat * q / 2
        + chi_hat * chi / 2
        + q_hat * m
        - energy / q_hat
    )
    return {
        "mse": mse,
        "Q": q,
        "m": m,
        "chi": chi,
        "chi_hat": chi_hat,
        "free_energy": free_energy,
    }

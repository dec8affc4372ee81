# Made by scripts/python_stubs.py. Do not edit.

import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal

import xarray
from numpy.typing import ArrayLike

from ._errors import NotConvergedWarning as NotConvergedWarning
from ._errors import RequestError as RequestError
from ._errors import ServiceError as ServiceError
from ._pictures import Picture as Picture
from ._results import ByName as ByName
from ._results import Result as Result

__version__: str

_Model = Literal[
    "l1",
    "l1-threshold",
    "l1-finite",
    "lasso",
    "bayes",
    "bayes-threshold",
    "bayes-potential",
    "state-evolution",
    "coupling",
    "coupling-threshold",
    "sensing-experiment",
    "sensing-threshold",
    "regression",
    "regression-experiment",
    "low-rank",
    "low-rank-threshold",
    "survey",
    "low-rank-experiment",
    "block-model",
    "block-model-experiment",
    "spin-glass",
    "spin-glass-threshold",
]

def solve(
    model: _Model = "l1",
    *,
    alpha: float | None = None,
    rho: float | None = None,
    k_over_m: float | None = None,
    signal: str | Mapping[str, ArrayLike] | None = None,
    nonnegative: bool | None = None,
    complex: bool | None = None,
    n: int | None = None,
    k: int | None = None,
    measurements: int | None = None,
    confidence: float | None = None,
    noise: float | None = None,
    lambda_: float | None = None,
    matrix: Literal[
        "gaussian",
        "orthogonal",
        "rademacher",
        "dct",
        "fourier",
        "coupled",
        "coupled-dct",
    ]
    | None = None,
    mse: float | None = None,
    iteration: int | None = None,
    algorithm: Literal[
        "amp",
        "bayes-amp",
        "basis-pursuit",
        "lasso",
        "iterative-thresholding",
        "mean-field",
        "belief-propagation",
        "bayes-vamp",
        "pca",
        "survey-propagation",
        "bethe-hessian",
        "modularity",
        "annealing",
        "greedy",
        "girvan-newman",
        "laplacian",
        "auto",
        "mixture",
    ]
    | None = None,
    blocks: int | None = None,
    window: int | None = None,
    strength: float | None = None,
    alpha_seed: float | None = None,
    block: int | None = None,
    trials: int | None = None,
    seed: int | None = None,
    tolerance: float | None = None,
    outliers: float | None = None,
    outlier_noise: float | None = None,
    huber_delta: float | None = None,
    l1_ratio: float | None = None,
    power: float | None = None,
    concavity: float | None = None,
    loss: Literal["squared", "huber", "absolute"] | None = None,
    penalty: Literal["l1", "none", "ridge", "elastic-net", "lp", "scad", "mcp"]
    | None = None,
    assumed_noise: float | None = None,
    parisi: float | None = None,
    degree: float | int | None = None,
    epsilon: float | None = None,
    groups: int | None = None,
    temperature: float | None = None,
    external_field: float | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> dict[str, Any]:
    """A model's fields at one point, as solve(alpha=0.5, rho=0.3)["mse"].

    A number that is undefined is NaN. A simulation uses every core, or `threads` of them, and
    work that takes over a second shows a bar unless `progress` is False.

    "l1": The replica-symmetric solution, as N → ∞, of minimising ‖x‖₁ subject to y = Ax, where y =
      Ax₀ and A is M×N with independent N(0, 1/N) entries.
        alpha: α = M/N, the measurements per unknown. (0 or in [1e-12, 1e6])
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        k_over_m: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots. (0 or in
            [1e-24, 1e12])
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
      Fields:
        phase: success if the estimate x̂ is exactly the signal, which is when α ≥ alpha_c.
        mse: ‖x̂ − x₀‖²/N. Exactly 0 in the success phase.
        Q: ‖x̂‖²/N.
        m: x̂·x₀/N.
        chi: The susceptibility χ. Exactly 0 in the success phase.
        Q_hat: The conjugate of Q, α/χ. Infinite in the success phase.
        m_hat: The conjugate of m, equal to Q_hat.
        chi_hat: The conjugate of χ.
        free_energy: The free energy, which is ‖x̂‖₁/N.
        alpha_c: The least α that recovers a signal of this density.
        residual: The larger relative residual of the equations solved.
        converged: Whether the solver converged. If not, every other field is null.

    "l1-threshold": The point at a given α or ρ on the boundary of exact L1 recovery: α = ρ +
      s(1−ρ)H(κ) with ρκ = s(1−ρ)[φ(κ) − κH(κ)], where s is 2, or 1 for a non-negative signal. A
      complex signal has α = ρ(1−κ²) + (1−ρ)exp(−κ²) with 2ρκ = (1−ρ)√π·erfc κ.
        alpha: α = M/N, the measurements per unknown. (0 or in [1e-12, 1e6])
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        nonnegative: Whether the signal is known to be non-negative, and the solver is told so.
            (true or false; default False)
        complex: Whether A and the signal are complex. The norm is then Σ|xᵢ|, and M, N and K count
            complex entries. (true or false; default False)
      Fields:
        alpha_c: The least M/N that recovers the density rho_c; at most 1.
        rho_c: The greatest K/N that alpha_c recovers.
        k_over_m: rho_c/alpha_c, the "ρ" of Donoho and Tanner's plots.
        converged: Whether the solver converged. If not, every other field is null.

    "l1-finite": The exact chance that minimising ‖x‖₁ subject to y = Ax recovers a given signal of
      length n with k non-zeros, from noiseless measurements by a Gaussian matrix.
        n: N, the signal's length. (a whole number in [1, 1e9])
        k: K, how many of its entries are not zero. (a whole number in [0, 1e9])
        measurements: M, for success_probability. (a whole number in [0, 1e9])
        confidence: The chance of success that measurements_needed must reach. (in [1e-9,
            0.999999999]; default 0.99)
        nonnegative: Whether the signal is known to be non-negative, and the solver is told so.
            (true or false; default False)
      Fields:
        measurements_needed: The least M that succeeds with at least the chance confidence.
        success_probability: The chance of success with measurements, if given.
        midpoint: nα_c − ½, the centre of the normal law that the transition tends to.
        width: That law's standard deviation, in measurements.
        converged: Whether the solver converged. If not, every other field is null.

    "lasso": The minimiser of ½‖y − Ax‖² + λ‖x‖₁ as N → ∞, where y = Ax₀ + w, A has independent N(0,
      1/N) entries or orthonormal rows, and w has variance Δ.
        alpha: α = M/N, the measurements per unknown. (0 or in [1e-12, 1e6])
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        k_over_m: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots. (0 or in
            [1e-24, 1e12])
        noise: Δ, the variance of the noise in each observation. (0 or in [1e-24, 1e12]; default
            0.0)
        lambda_: λ, the weight of ‖x‖₁; scikit-learn's alpha is λ/M. 0 is the limit λ → 0. Left out,
            it is the one with least error. (0 or in [1e-24, 1e12])
        matrix: Independent N(0, 1/N) entries, or random orthonormal rows (AAᵀ = I), which need
            alpha ≤ 1. (gaussian or orthogonal; default 'gaussian')
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
      Fields:
        mse: ‖x̂ − x₀‖²/N. Infinite for a Gaussian matrix at α = 1, with noise and λ = 0.
        Q: ‖x̂‖²/N.
        m: x̂·x₀/N.
        chi: The susceptibility: the effective threshold times the support.
        support: The fraction of x̂ that is not zero.
        true_positive_rate: The fraction of x₀'s non-zeros that x̂ has. Undefined at ρ = 0.
        false_discovery_rate: The fraction of x̂'s non-zeros that x₀ lacks; 0 if x̂ is 0.
        lambda_used: lambda or, if that was left out, the one with least error.
        converged: Whether the solver converged. If not, every other field is null.

    "bayes": The least error of any estimator of x₀ from y = Ax₀ + w, and the error at which message
      passing stops: for a Gaussian matrix, fixed points of E = mmse((Δ + E)/α).
        alpha: α = M/N, the measurements per unknown. (0 or in [1e-12, 1e6])
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        k_over_m: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots. (0 or in
            [1e-24, 1e12])
        noise: Δ, the variance of the noise in each observation. (0 or in [1e-24, 1e12]; default
            0.0)
        matrix: Independent N(0, 1/N) entries, or random orthonormal rows (AAᵀ = I), which need
            alpha ≤ 1. (gaussian or orthogonal; default 'gaussian')
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
      Fields:
        phase: hard if message passing falls short of the least error; otherwise easy from alpha_amp
            on, impossible below it, and crossover if noise has removed the transition.
        mse_amp: The error per entry at which Bayesian message passing stops.
        mmse: The least error per entry of any estimator.
        mutual_information: Between x₀ and y, in nats per entry. Without noise it can be infinite.
        converged: Whether the solver converged. If not, every other field is null.

    "bayes-threshold": The two values of α that bound the hard phase of Bayes-optimal compressed
      sensing, from the curve α(v) = (Δ + mmse(v))/v.
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        noise: Δ, the variance of the noise in each observation. (0 or in [1e-24, 1e12]; default
            0.0)
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
      Fields:
        alpha_amp: From here on message passing is optimal. Undefined if there is no transition.
        alpha_it: Here the least error drops. Undefined if there is no transition.
        converged: Whether the solver converged. If not, every other field is null.

    "bayes-potential": The replica potential I((Δ+E)/α) + (α/2)[ln(Δ+E) + Δ/(Δ+E)], whose local
      minima in E are the stable fixed points of the model bayes.
        alpha: α = M/N, the measurements per unknown. (0 or in [1e-12, 1e6])
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        k_over_m: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots. (0 or in
            [1e-24, 1e12])
        noise: Δ, the variance of the noise in each observation. (0 or in [1e-24, 1e12]; default
            0.0)
        mse: E, a trial error per entry. (0 or in [1e-100, 1e15])
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
      Fields:
        potential: In nats per entry. Undefined where both noise and mse are 0.
        converged: Whether the solver converged. If not, every other field is null.

    "state-evolution": The error of approximate message passing on y = Ax₀ + w as N → ∞, by
      iterating E ← error of the denoiser at the effective noise (Δ + E)/α.
        alpha: α = M/N, the measurements per unknown. (0 or in [1e-12, 1e6])
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        k_over_m: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots. (0 or in
            [1e-24, 1e12])
        noise: Δ, the variance of the noise in each observation. (0 or in [1e-24, 1e12]; default
            0.0)
        iteration: How many iterations have run; 0 is the start. (a whole number in [0, 1e5])
        algorithm: amp soft-thresholds, from x = 0. bayes-amp takes the posterior mean, from the
            prior's. (amp or bayes-amp; default 'amp')
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
      Fields:
        mse: ‖x̂ − x₀‖²/N after that many iterations.
        converged: Whether the solver converged. If not, every other field is null.

    "coupling": The error of Bayesian message passing on y = Ax₀ + w, if A is spatially coupled: its
      first block of rows is enough for the first block of x₀, and each solved block helps the next.
        alpha: α = M/N, the measurements per unknown. (0 or in [1e-12, 1e6])
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        k_over_m: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots. (0 or in
            [1e-24, 1e12])
        noise: Δ, the variance of the noise in each observation. (0 or in [1e-24, 1e12]; default
            0.0)
        blocks: L, how many blocks of columns and of rows a coupled matrix has. By default 4. (a
            whole number in [2, 128]; default 4)
        window: w, how many earlier blocks of x each block of rows measures, beside its own. By
            default 2. (a whole number in [0, 128]; default 2)
        strength: J, the variance with which it measures the next block, against 1 for those. By
            default 0.003. (0 or in [1e-12, 1000]; default 0.003)
        alpha_seed: α of the first block, where recovery starts. Left out, it is 0.11 above bayes-
            threshold's alpha_amp without noise, or all the measurements if they are fewer. (0 or in
            [1e-12, 1000])
        iteration: How many iterations have run; 0 is the start. Left out, they run to their end. (a
            whole number in [0, 1e5])
        block: The block of x₀ whose error is wanted; 1 is the seed. Left out, it is the mean of
            all. (a whole number in [1, 128])
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
      Fields:
        mse: The error per entry.
        alpha_seed_used: alpha_seed, as given or by default.
        converged: Whether the solver converged. If not, every other field is null.

    "coupling-threshold": The α from which message passing on a spatially coupled matrix is optimal:
      the last at which the error of the model coupling jumps.
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        noise: Δ, the variance of the noise in each observation. (0 or in [1e-24, 1e12]; default
            0.0)
        blocks: L, how many blocks of columns and of rows a coupled matrix has. By default 4. (a
            whole number in [2, 128]; default 4)
        window: w, how many earlier blocks of x each block of rows measures, beside its own. By
            default 2. (a whole number in [0, 128]; default 2)
        strength: J, the variance with which it measures the next block, against 1 for those. By
            default 0.003. (0 or in [1e-12, 1000]; default 0.003)
        alpha_seed: α of the first block, where recovery starts. Left out, it is 0.11 above bayes-
            threshold's alpha_amp without noise, or all the measurements if they are fewer. (0 or in
            [1e-12, 1000])
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
      Fields:
        alpha_amp: From here on it is optimal, and without noise exact. Undefined if there is no
            transition, or if the seed never starts one.
        alpha_amp_plain: The same for a matrix without coupling.
        alpha_seed_used: alpha_seed, as given or by default.
        converged: Whether the solver converged. If not, every other field is null.

    "sensing-experiment": Runs an algorithm on random instances of y = Ax₀ + w, with M = round(αn)
      measurements and exactly K = round(ρn) non-zeros.
        alpha: α = M/N, the measurements per unknown. (0 or in [1e-12, 1e6])
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        k_over_m: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots. (0 or in
            [1e-24, 1e12])
        noise: Δ, the variance of the noise in each observation. (0 or in [1e-24, 1e12]; default
            0.0)
        lambda_: λ, the weight of ‖x‖₁; scikit-learn's alpha is λ/M. 0 is the limit λ → 0. Left out,
            it is the one with least error. (0 or in [1e-24, 1e12])
        n: N, the signal's length. (a whole number in [1, 1e9]; default 200)
        trials: How many random instances each cell has. (a whole number in [1, 1e7]; default 20)
        seed: The same seed gives the same random draws, alone or in any grid, and for every
            algorithm. (a whole number in [0, 9007199254740991]; default 0)
        tolerance: A trial succeeds if ‖x̂ − x₀‖/‖x₀‖ is below this, or ‖x̂‖ if x₀ is 0. (in [1e-15,
            1000]; default 0.0001)
        matrix: Gaussian or ±1 entries, random orthonormal rows, or random rows of the DCT or the
            DFT. Each has a mean square entry of 1/N. With fourier, the signal and the noise are
            complex. coupled has Gaussian blocks as in the model coupling, and coupled-dct blocks of
            the DCT. (gaussian or rademacher or orthogonal or dct or fourier or coupled or coupled-
            dct; default 'gaussian')
        algorithm: As in /recover, but bayes-amp by default for a coupled matrix. The Bayesian ones
            are told ρ, the signal and the noise. (basis-pursuit or lasso or iterative-thresholding
            or amp or mean-field or belief-propagation or bayes-amp or bayes-vamp; default 'basis-
            pursuit')
        blocks: L, how many blocks of columns and of rows a coupled matrix has. By default 4. (a
            whole number in [2, 128])
        window: w, how many earlier blocks of x each block of rows measures, beside its own. By
            default 2. (a whole number in [0, 128])
        strength: J, the variance with which it measures the next block, against 1 for those. By
            default 0.003. (0 or in [1e-12, 1000])
        alpha_seed: α of the first block, where recovery starts. Left out, it is 0.11 above bayes-
            threshold's alpha_amp without noise, or all the measurements if they are fewer. (0 or in
            [1e-12, 1000])
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
        iteration: Judges the estimate after this many iterations, where 0 is the start. Left out,
            the algorithm runs to its end. (a whole number in [0, 3000])
      Fields:
        success_rate: The share of trials that succeeded.
        success_low: The lower end of its 95% Wilson interval.
        success_high: The upper end.
        unfinished: How many trials' solvers did not converge. They count in the averages, but never
            as successes.
        mse: The mean of ‖x̂ − x₀‖²/N over all trials.
        mse_stderr: Its standard error. Undefined for one trial.
        mse_predicted: The theory for N → ∞, at M/n and K/n. Undefined where there is none.
        measurements: M.
        nonzeros: K.
        success_predicted: For basis pursuit of a real signal without noise, the chance that
            l1-finite gives.
        converged: Whether the solver converged. If not, every other field is null.

    "sensing-threshold": The α at which an algorithm recovers half of the random instances of
      sensing-experiment, from a normal law fitted to trials near it.
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        k_over_m: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots. (in [1e-6,
            1])
        noise: Δ, the variance of the noise in each observation. (0 or in [1e-24, 1e12]; default
            0.0)
        lambda_: λ, the weight of ‖x‖₁; scikit-learn's alpha is λ/M. 0 is the limit λ → 0. Left out,
            it is the one with least error. (0 or in [1e-24, 1e12])
        n: N, the signal's length. (a whole number in [1, 1e9]; default 200)
        trials: How many random instances each cell has, over all the α that it tries. (a whole
            number in [1, 1e7]; default 200)
        seed: The same seed gives the same random draws, alone or in any grid, and for every
            algorithm. (a whole number in [0, 9007199254740991]; default 0)
        tolerance: A trial succeeds if ‖x̂ − x₀‖/‖x₀‖ is below this, or ‖x̂‖ if x₀ is 0. (in [1e-15,
            1000]; default 0.0001)
        matrix: Gaussian or ±1 entries, random orthonormal rows, or random rows of the DCT or the
            DFT. Each has a mean square entry of 1/N. With fourier, the signal and the noise are
            complex. coupled has Gaussian blocks as in the model coupling, and coupled-dct blocks of
            the DCT. (gaussian or rademacher or orthogonal or dct or fourier or coupled or coupled-
            dct; default 'gaussian')
        algorithm: As in /recover, but bayes-amp by default for a coupled matrix. The Bayesian ones
            are told ρ, the signal and the noise. (basis-pursuit or lasso or iterative-thresholding
            or amp or mean-field or belief-propagation or bayes-amp or bayes-vamp; default 'basis-
            pursuit')
        blocks: L, how many blocks of columns and of rows a coupled matrix has. By default 4. (a
            whole number in [2, 128])
        window: w, how many earlier blocks of x each block of rows measures, beside its own. By
            default 2. (a whole number in [0, 128])
        strength: J, the variance with which it measures the next block, against 1 for those. By
            default 0.003. (0 or in [1e-12, 1000])
        alpha_seed: α of the first block, where recovery starts. Left out, it is 0.11 above bayes-
            threshold's alpha_amp without noise, or all the measurements if they are fewer. (0 or in
            [1e-12, 1000])
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
        iteration: Judges the estimate after this many iterations, where 0 is the start. Left out,
            the algorithm runs to its end. (a whole number in [0, 3000])
      Fields:
        alpha_half: The α at which half the trials succeed. Undefined if the trials found none up to
            1, or up to 2 for independent entries.
        alpha_low: The lower end of its 95% interval. Undefined if the trials are too few to give
            one.
        alpha_high: The upper end.
        width: That law's standard deviation, in α: 16% succeed one width below alpha_half, and 84%
            one above.
        alpha_predicted: The theory for N → ∞: the α from which recovery is exact or, if it never is
            or the tolerance is above its default, within the tolerance. Undefined where there is
            none.
        width_stderr: The standard error of width.
        nonzeros: K, which is ρn rounded. Undefined with k_over_m.
        unfinished: How many trials' solvers did not converge. They count in the averages, but never
            as successes.
        converged: Whether the solver converged. If not, every other field is null.

    "regression": The minimiser of Σ loss(y − Ax) + Σ penalty(x) as N → ∞, where y = Ax₀ + w, A has
      independent N(0, 1/N) entries, and w is normal noise with outliers.
        alpha: α = M/N, the measurements per unknown. (0 or in [1e-12, 1e6])
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        k_over_m: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots. (0 or in
            [1e-24, 1e12])
        noise: Δ, the variance of the noise in each observation. (0 or in [1e-24, 1e12]; default
            0.0)
        outliers: The fraction of observations whose noise has the variance outlier_noise, in place
            of noise. (0 or in [1e-12, 1]; default 0.0)
        outlier_noise: The variance of an outlier's noise. It is needed if there are any. (0 or in
            [1e-24, 1e12])
        lambda_: λ, the penalty's weight beside the sum of the losses. 0 is the limit λ → 0. Left
            out, it is the stable one with least error. (0 or in [1e-24, 1e12])
        huber_delta: For huber, the residual at which the loss turns linear, in the units of y. Left
            out, it is 1.345. (in [1e-12, 1e12])
        l1_ratio: For elastic-net, the a of λ(a|x| + (1 − a)x²/2). Left out, it is 0.5. (in [0, 1])
        power: For lp, the p of λ|x|ᵖ. Left out, it is 1.5. (in [1, 2])
        concavity: For scad and mcp, the a such that the penalty is flat beyond aλ. Left out, it is
            3.7 for scad and 3 for mcp. (in [1.001, 1e6])
        loss: What a residual r costs. squared is r²/2, absolute is |r|, and huber is r²/2 up to
            huber_delta and linear beyond it. (squared or huber or absolute; default 'squared')
        penalty: What a coefficient x costs. l1 is λ|x|, ridge is λx²/2, elastic-net mixes them, and
            lp is λ|x|ᵖ. scad and mcp start as l1 and level off, so they are not convex. (l1 or none
            or ridge or elastic-net or lp or scad or mcp; default 'l1')
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
      Fields:
        mse: ‖x̂ − x₀‖²/N. Undefined with no penalty below α = 1, and for scad and mcp where the
            branch from large λ has ended.
        support: The fraction of x̂ that is not zero.
        stable: Whether the solution is locally stable. If not, mse is only an approximation.
        lambda_used: lambda or, if that was left out, the stable one with least error. Undefined if
            none is stable.
        converged: Whether the solver converged. If not, every other field is null.

    "regression-experiment": Minimises Σ loss(y − Ax) + Σ penalty(x) on random instances of y = Ax₀
      + w, with round(αn) rows, round(ρn) non-zeros and an exact share of outliers.
        alpha: α = M/N, the measurements per unknown. (0 or in [1e-12, 1e6])
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        k_over_m: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots. (0 or in
            [1e-24, 1e12])
        noise: Δ, the variance of the noise in each observation. (0 or in [1e-24, 1e12]; default
            0.0)
        outliers: The fraction of observations whose noise has the variance outlier_noise, in place
            of noise. (0 or in [1e-12, 1]; default 0.0)
        outlier_noise: The variance of an outlier's noise. It is needed if there are any. (0 or in
            [1e-24, 1e12])
        lambda_: λ, the penalty's weight beside the sum of the losses. 0 is the limit λ → 0. Left
            out, it is the stable one with least error. (0 or in [1e-24, 1e12])
        huber_delta: For huber, the residual at which the loss turns linear, in the units of y. Left
            out, it is 1.345. (in [1e-12, 1e12])
        l1_ratio: For elastic-net, the a of λ(a|x| + (1 − a)x²/2). Left out, it is 0.5. (in [0, 1])
        power: For lp, the p of λ|x|ᵖ. Left out, it is 1.5. (in [1, 2])
        concavity: For scad and mcp, the a such that the penalty is flat beyond aλ. Left out, it is
            3.7 for scad and 3 for mcp. (in [1.001, 1e6])
        n: N, the signal's length. (a whole number in [1, 1e9]; default 200)
        trials: How many random instances each cell has. (a whole number in [1, 1e7]; default 20)
        seed: The same seed gives the same random draws, alone or in any grid, and for every
            algorithm. (a whole number in [0, 9007199254740991]; default 0)
        loss: What a residual r costs. squared is r²/2, absolute is |r|, and huber is r²/2 up to
            huber_delta and linear beyond it. (squared or huber or absolute; default 'squared')
        penalty: What a coefficient x costs. l1 is λ|x|, ridge is λx²/2, elastic-net mixes them, and
            lp is λ|x|ᵖ. scad and mcp start as l1 and level off, so they are not convex. (l1 or none
            or ridge or elastic-net or lp or scad or mcp; default 'l1')
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
      Fields:
        mse: The mean of ‖x̂ − x₀‖²/N. Undefined if lambda is left out and none is stable, and with
            no penalty below α = 1.
        mse_stderr: Its standard error.
        mse_predicted: The theory for N → ∞: mse of the model regression, at the instances' own
            shares.
        unfinished: How many trials' solvers did not converge. They count in the averages, but never
            as successes.
        converged: Whether the solver converged. If not, every other field is null.

    "low-rank": How well x₀ can be estimated from Y = x₀x₀ᵀ/√N + √Δ·W, where W is symmetric and
      standard normal: fixed points of m = E x₀² − mmse(Δ/m).
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        noise: Δ, the variance of the noise in each observation. (0 or in [1e-24, 1e12])
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
      Fields:
        phase: hard if the two overlaps differ, impossible if both are 0, and otherwise easy.
        overlap_amp: |x̂·x₀|/N where message passing stops.
        overlap_best: |x̂·x₀|/N for the best estimator.
        mse_amp: E x₀² − overlap_amp.
        mmse: E x₀² − overlap_best.
        converged: Whether the solver converged. If not, every other field is null.

    "low-rank-threshold": The noise levels at which the model low-rank changes, from the curve Δ(v)
      = v(E x₀² − mmse(v)). They are undefined if it has no transition.
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
      Fields:
        noise_amp: Below this noise, message passing is optimal.
        noise_it: Here the best overlap drops.
        noise_spinodal: Above this noise the high overlap is not even a fixed point.
        converged: Whether the solver converged. If not, every other field is null.

    "survey": Where approximate survey propagation ends on Y = x₀x₀ᵀ/√N + √Δ·W, if the non-zeros of
      x₀ are ±1 and it assumes the noise Δₐ, and whether it converges there.
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [0.0001, 1])
        noise: Δ, the variance of the noise in each observation. (in [1e-6, 1e6])
        assumed_noise: Δₐ, the noise variance that the solver assumes. (in [1e-6, 1e6])
        parisi: Parisi's parameter s: a state counts by its likelihood to this power. 1 gives AMP.
            (in [-1, 1]; default 0.1)
      Fields:
        overlap: |x̂·x₀|/N.
        mse: ‖x̂ − x₀‖²/N, for the better sign of x̂. It can exceed ρ.
        stability: λ: each step multiplies a perturbation's variance by this.
        stable: Whether λ < 1, so that the solver converges.
        converged: Whether the solver converged. If not, every other field is null.

    "low-rank-experiment": Estimates x₀ from random instances of Y = x₀x₀ᵀ/√N + √Δ·W, where x₀ has
      exactly round(ρn) non-zeros.
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        noise: Δ, the variance of the noise in each observation. (0 or in [1e-24, 1e12])
        n: N, the signal's length. (a whole number in [1, 1e9]; default 1000)
        trials: How many random instances each cell has. (a whole number in [1, 1e7]; default 10)
        seed: The same seed gives the same random draws, alone or in any grid, and for every
            algorithm. (a whole number in [0, 9007199254740991]; default 0)
        algorithm: amp and survey-propagation are told ρ, the signal and assumed_noise. pca takes
            the leading eigenvector. (amp or pca or survey-propagation; default 'amp')
        assumed_noise: Δₐ, the noise variance that amp or survey-propagation assumes. Left out, it
            is the true one. (in [1e-6, 1e6])
        parisi: For survey-propagation, Parisi's parameter s: a state counts by its likelihood to
            this power. Left out, it is 0.1. (in [-1, 1])
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture. With survey-propagation
            or assumed_noise it is rademacher. (gaussian, rademacher, binary or a mixture {weights,
            means, variances}; default 'gaussian')
      Fields:
        overlap: The mean of |x̂·x₀|/N. For pca, x̂ is the multiple of its vector that is nearest
            x₀.
        overlap_stderr: Its standard error.
        overlap_predicted: The theory for N → ∞: overlap_amp of the model low-rank, the model
            survey's overlap when started from the leading eigenvector or, for pca, S − Δ/S with S =
            E x₀².
        unfinished: How many trials' solvers did not converge. They count in the averages, but never
            as successes.
        mse: The mean of ‖x̂ − x₀‖²/N, for the better sign of x̂.
        mse_stderr: Its standard error.
        mse_predicted: The same theory's error.
        converged: Whether the solver converged. If not, every other field is null.

    "block-model": Whether equal groups can be found in a sparse random graph, whose edges have the
      chance c_in/N within a group and c_out/N across, and how well belief propagation finds them as
      N → ∞.
        degree: c, the mean number of a node's edges. (in [0.01, 1000])
        epsilon: ε = c_out/c_in, the chance of an edge between groups over that within one. Above 1,
            groups avoid themselves. (in [0, 1e6])
        groups: q, how many equal groups there are. (a whole number in [2, 32]; default 2)
        seed: The same seed gives the same random draws, alone or in any grid, and for every
            algorithm. (a whole number in [0, 9007199254740991]; default 0)
      Fields:
        detectable: The Kesten–Stigum condition, |c_in − c_out| > q√c.
        epsilon_c: Below it, groups are detectable. Undefined for a degree below 1.
        overlap: The share of nodes placed rightly, rescaled so that guessing gives 0. Undefined
            just inside the threshold.
        overlap_stderr: Its standard error.
        converged: Whether the solver converged. If not, every other field is null.

    "block-model-experiment": Runs an algorithm of /communities on random graphs from the model
      block-model.
        degree: c, the mean number of a node's edges. (in [0.01, 1000])
        epsilon: ε = c_out/c_in, the chance of an edge between groups over that within one. Above 1,
            groups avoid themselves. (in [0, 1e6])
        groups: q, how many equal groups there are. (a whole number in [2, 32]; default 2)
        n: N, the number of nodes. (a whole number in [1, 1e9]; default 10000)
        trials: How many random instances each cell has. (a whole number in [1, 1e7]; default 5)
        seed: The same seed gives the same random draws, alone or in any grid, and for every
            algorithm. (a whole number in [0, 9007199254740991]; default 0)
        algorithm: belief-propagation is told the model, and the others that take it the number of
            groups. (belief-propagation or bethe-hessian or modularity or annealing or greedy or
            girvan-newman or laplacian or auto or mixture; default 'belief-propagation')
      Fields:
        overlap: The share of nodes placed rightly, rescaled so that guessing among q groups gives
            0. An algorithm that makes more groups can fall below 0.
        overlap_stderr: Its standard error.
        unfinished: How many trials' solvers did not converge. They count in the averages, but never
            as successes.
        overlap_predicted: For belief-propagation, the overlap of the model block-model.
        converged: Whether the solver converged. If not, every other field is null.

    "spin-glass": The replica-symmetric solution for spins σ = ±1 with the weight exp[(ΣJσσ′ +
      HΣσ)/T] and random couplings J.
        temperature: T, in units of the couplings. (in [0.01, 1e6])
        external_field: H, the same on every spin. (in [-100, 100]; default 0.0)
        degree: Of a random regular graph with couplings of ±1. Left out, it is the
            Sherrington–Kirkpatrick model, with couplings of variance 1/N. (a whole number in [2,
            100])
      Fields:
        phase: spin_glass past the de Almeida–Thouless line, where the other fields are only
            approximate.
        q: The mean squared magnetisation of a spin.
        stability: The factor by which a perturbation's variance grows in one step. Above 1 the
            solution is unstable.
        free_energy: For each spin.
        converged: Whether the solver converged. If not, every other field is null.

    "spin-glass-threshold": The de Almeida–Thouless line of the model spin-glass: the temperature at
      which its stability is 1.
        external_field: H, the same on every spin. (in [-100, 100]; default 0.0)
        degree: Of a random regular graph with couplings of ±1. Left out, it is the
            Sherrington–Kirkpatrick model, with couplings of variance 1/N. (a whole number in [2,
            100])
      Fields:
        temperature_c: Below it is the spin glass. Undefined if there is none or, on a graph, none
            above 0.01.
        converged: Whether the solver converged. If not, every other field is null.
    """

def sweep(
    model: _Model = "l1",
    *,
    alpha: ArrayLike | None = None,
    rho: ArrayLike | None = None,
    k_over_m: ArrayLike | None = None,
    signal: str | Mapping[str, ArrayLike] | Iterable[str] | None = None,
    nonnegative: bool | None = None,
    complex: bool | None = None,
    n: ArrayLike | None = None,
    k: ArrayLike | None = None,
    measurements: ArrayLike | None = None,
    confidence: ArrayLike | None = None,
    noise: ArrayLike | None = None,
    lambda_: ArrayLike | None = None,
    matrix: Iterable[str]
    | Literal[
        "gaussian",
        "orthogonal",
        "rademacher",
        "dct",
        "fourier",
        "coupled",
        "coupled-dct",
    ]
    | None = None,
    mse: ArrayLike | None = None,
    iteration: ArrayLike | None = None,
    algorithm: Iterable[str]
    | Literal[
        "amp",
        "bayes-amp",
        "basis-pursuit",
        "lasso",
        "iterative-thresholding",
        "mean-field",
        "belief-propagation",
        "bayes-vamp",
        "pca",
        "survey-propagation",
        "bethe-hessian",
        "modularity",
        "annealing",
        "greedy",
        "girvan-newman",
        "laplacian",
        "auto",
        "mixture",
    ]
    | None = None,
    blocks: ArrayLike | None = None,
    window: ArrayLike | None = None,
    strength: ArrayLike | None = None,
    alpha_seed: ArrayLike | None = None,
    block: ArrayLike | None = None,
    trials: ArrayLike | None = None,
    seed: ArrayLike | None = None,
    tolerance: ArrayLike | None = None,
    outliers: ArrayLike | None = None,
    outlier_noise: ArrayLike | None = None,
    huber_delta: ArrayLike | None = None,
    l1_ratio: ArrayLike | None = None,
    power: ArrayLike | None = None,
    concavity: ArrayLike | None = None,
    loss: Iterable[str] | Literal["squared", "huber", "absolute"] | None = None,
    penalty: Iterable[str]
    | Literal["l1", "none", "ridge", "elastic-net", "lp", "scad", "mcp"]
    | None = None,
    assumed_noise: ArrayLike | None = None,
    parisi: ArrayLike | None = None,
    degree: ArrayLike | None = None,
    epsilon: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    temperature: ArrayLike | None = None,
    external_field: ArrayLike | None = None,
    fields: str | Iterable[str] | None = None,
    per_trial: bool | None = None,
    executor: Any = None,
    checkpoint: str | os.PathLike[str] | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> xarray.Dataset:
    """A model over a grid, as sweep("l1", alpha=np.linspace(0, 1, 500), rho="0:1:500").

    A parameter is an axis if it is a list, an array, "start:stop:count" or "start:stop:count:log".
    A choice is one too if it is a list of names, as algorithm=["amp", "bayes-amp"]. With
    per_trial=True, an experiment gives each trial, along a last axis `trial`.
    The dataset has a variable for each field, or for `converged` and those in `fields`. Its
    attributes are the model, its solver_version and the parameters.

    The work goes to every core, or `threads` of them, or to an `executor`: a Dask client or any
    concurrent.futures.Executor. With a folder as `checkpoint`, a sweep that was interrupted goes
    on where it stopped. The result is the same in every case.

    "l1": The replica-symmetric solution, as N → ∞, of minimising ‖x‖₁ subject to y = Ax, where y =
      Ax₀ and A is M×N with independent N(0, 1/N) entries.
        alpha: α = M/N, the measurements per unknown. (0 or in [1e-12, 1e6])
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        k_over_m: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots. (0 or in
            [1e-24, 1e12])
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
      Fields:
        phase: success if the estimate x̂ is exactly the signal, which is when α ≥ alpha_c.
        mse: ‖x̂ − x₀‖²/N. Exactly 0 in the success phase.
        Q: ‖x̂‖²/N.
        m: x̂·x₀/N.
        chi: The susceptibility χ. Exactly 0 in the success phase.
        Q_hat: The conjugate of Q, α/χ. Infinite in the success phase.
        m_hat: The conjugate of m, equal to Q_hat.
        chi_hat: The conjugate of χ.
        free_energy: The free energy, which is ‖x̂‖₁/N.
        alpha_c: The least α that recovers a signal of this density.
        residual: The larger relative residual of the equations solved.
        converged: Whether the solver converged. If not, every other field is null.

    "l1-threshold": The point at a given α or ρ on the boundary of exact L1 recovery: α = ρ +
      s(1−ρ)H(κ) with ρκ = s(1−ρ)[φ(κ) − κH(κ)], where s is 2, or 1 for a non-negative signal. A
      complex signal has α = ρ(1−κ²) + (1−ρ)exp(−κ²) with 2ρκ = (1−ρ)√π·erfc κ.
        alpha: α = M/N, the measurements per unknown. (0 or in [1e-12, 1e6])
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        nonnegative: Whether the signal is known to be non-negative, and the solver is told so.
            (true or false; default False)
        complex: Whether A and the signal are complex. The norm is then Σ|xᵢ|, and M, N and K count
            complex entries. (true or false; default False)
      Fields:
        alpha_c: The least M/N that recovers the density rho_c; at most 1.
        rho_c: The greatest K/N that alpha_c recovers.
        k_over_m: rho_c/alpha_c, the "ρ" of Donoho and Tanner's plots.
        converged: Whether the solver converged. If not, every other field is null.

    "l1-finite": The exact chance that minimising ‖x‖₁ subject to y = Ax recovers a given signal of
      length n with k non-zeros, from noiseless measurements by a Gaussian matrix.
        n: N, the signal's length. (a whole number in [1, 1e9])
        k: K, how many of its entries are not zero. (a whole number in [0, 1e9])
        measurements: M, for success_probability. (a whole number in [0, 1e9])
        confidence: The chance of success that measurements_needed must reach. (in [1e-9,
            0.999999999]; default 0.99)
        nonnegative: Whether the signal is known to be non-negative, and the solver is told so.
            (true or false; default False)
      Fields:
        measurements_needed: The least M that succeeds with at least the chance confidence.
        success_probability: The chance of success with measurements, if given.
        midpoint: nα_c − ½, the centre of the normal law that the transition tends to.
        width: That law's standard deviation, in measurements.
        converged: Whether the solver converged. If not, every other field is null.

    "lasso": The minimiser of ½‖y − Ax‖² + λ‖x‖₁ as N → ∞, where y = Ax₀ + w, A has independent N(0,
      1/N) entries or orthonormal rows, and w has variance Δ.
        alpha: α = M/N, the measurements per unknown. (0 or in [1e-12, 1e6])
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        k_over_m: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots. (0 or in
            [1e-24, 1e12])
        noise: Δ, the variance of the noise in each observation. (0 or in [1e-24, 1e12]; default
            0.0)
        lambda_: λ, the weight of ‖x‖₁; scikit-learn's alpha is λ/M. 0 is the limit λ → 0. Left out,
            it is the one with least error. (0 or in [1e-24, 1e12])
        matrix: Independent N(0, 1/N) entries, or random orthonormal rows (AAᵀ = I), which need
            alpha ≤ 1. (gaussian or orthogonal; default 'gaussian')
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
      Fields:
        mse: ‖x̂ − x₀‖²/N. Infinite for a Gaussian matrix at α = 1, with noise and λ = 0.
        Q: ‖x̂‖²/N.
        m: x̂·x₀/N.
        chi: The susceptibility: the effective threshold times the support.
        support: The fraction of x̂ that is not zero.
        true_positive_rate: The fraction of x₀'s non-zeros that x̂ has. Undefined at ρ = 0.
        false_discovery_rate: The fraction of x̂'s non-zeros that x₀ lacks; 0 if x̂ is 0.
        lambda_used: lambda or, if that was left out, the one with least error.
        converged: Whether the solver converged. If not, every other field is null.

    "bayes": The least error of any estimator of x₀ from y = Ax₀ + w, and the error at which message
      passing stops: for a Gaussian matrix, fixed points of E = mmse((Δ + E)/α).
        alpha: α = M/N, the measurements per unknown. (0 or in [1e-12, 1e6])
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        k_over_m: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots. (0 or in
            [1e-24, 1e12])
        noise: Δ, the variance of the noise in each observation. (0 or in [1e-24, 1e12]; default
            0.0)
        matrix: Independent N(0, 1/N) entries, or random orthonormal rows (AAᵀ = I), which need
            alpha ≤ 1. (gaussian or orthogonal; default 'gaussian')
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
      Fields:
        phase: hard if message passing falls short of the least error; otherwise easy from alpha_amp
            on, impossible below it, and crossover if noise has removed the transition.
        mse_amp: The error per entry at which Bayesian message passing stops.
        mmse: The least error per entry of any estimator.
        mutual_information: Between x₀ and y, in nats per entry. Without noise it can be infinite.
        converged: Whether the solver converged. If not, every other field is null.

    "bayes-threshold": The two values of α that bound the hard phase of Bayes-optimal compressed
      sensing, from the curve α(v) = (Δ + mmse(v))/v.
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        noise: Δ, the variance of the noise in each observation. (0 or in [1e-24, 1e12]; default
            0.0)
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
      Fields:
        alpha_amp: From here on message passing is optimal. Undefined if there is no transition.
        alpha_it: Here the least error drops. Undefined if there is no transition.
        converged: Whether the solver converged. If not, every other field is null.

    "bayes-potential": The replica potential I((Δ+E)/α) + (α/2)[ln(Δ+E) + Δ/(Δ+E)], whose local
      minima in E are the stable fixed points of the model bayes.
        alpha: α = M/N, the measurements per unknown. (0 or in [1e-12, 1e6])
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        k_over_m: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots. (0 or in
            [1e-24, 1e12])
        noise: Δ, the variance of the noise in each observation. (0 or in [1e-24, 1e12]; default
            0.0)
        mse: E, a trial error per entry. (0 or in [1e-100, 1e15])
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
      Fields:
        potential: In nats per entry. Undefined where both noise and mse are 0.
        converged: Whether the solver converged. If not, every other field is null.

    "state-evolution": The error of approximate message passing on y = Ax₀ + w as N → ∞, by
      iterating E ← error of the denoiser at the effective noise (Δ + E)/α.
        alpha: α = M/N, the measurements per unknown. (0 or in [1e-12, 1e6])
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        k_over_m: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots. (0 or in
            [1e-24, 1e12])
        noise: Δ, the variance of the noise in each observation. (0 or in [1e-24, 1e12]; default
            0.0)
        iteration: How many iterations have run; 0 is the start. (a whole number in [0, 1e5])
        algorithm: amp soft-thresholds, from x = 0. bayes-amp takes the posterior mean, from the
            prior's. (amp or bayes-amp; default 'amp')
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
      Fields:
        mse: ‖x̂ − x₀‖²/N after that many iterations.
        converged: Whether the solver converged. If not, every other field is null.

    "coupling": The error of Bayesian message passing on y = Ax₀ + w, if A is spatially coupled: its
      first block of rows is enough for the first block of x₀, and each solved block helps the next.
        alpha: α = M/N, the measurements per unknown. (0 or in [1e-12, 1e6])
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        k_over_m: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots. (0 or in
            [1e-24, 1e12])
        noise: Δ, the variance of the noise in each observation. (0 or in [1e-24, 1e12]; default
            0.0)
        blocks: L, how many blocks of columns and of rows a coupled matrix has. By default 4. (a
            whole number in [2, 128]; default 4)
        window: w, how many earlier blocks of x each block of rows measures, beside its own. By
            default 2. (a whole number in [0, 128]; default 2)
        strength: J, the variance with which it measures the next block, against 1 for those. By
            default 0.003. (0 or in [1e-12, 1000]; default 0.003)
        alpha_seed: α of the first block, where recovery starts. Left out, it is 0.11 above bayes-
            threshold's alpha_amp without noise, or all the measurements if they are fewer. (0 or in
            [1e-12, 1000])
        iteration: How many iterations have run; 0 is the start. Left out, they run to their end. (a
            whole number in [0, 1e5])
        block: The block of x₀ whose error is wanted; 1 is the seed. Left out, it is the mean of
            all. (a whole number in [1, 128])
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
      Fields:
        mse: The error per entry.
        alpha_seed_used: alpha_seed, as given or by default.
        converged: Whether the solver converged. If not, every other field is null.

    "coupling-threshold": The α from which message passing on a spatially coupled matrix is optimal:
      the last at which the error of the model coupling jumps.
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        noise: Δ, the variance of the noise in each observation. (0 or in [1e-24, 1e12]; default
            0.0)
        blocks: L, how many blocks of columns and of rows a coupled matrix has. By default 4. (a
            whole number in [2, 128]; default 4)
        window: w, how many earlier blocks of x each block of rows measures, beside its own. By
            default 2. (a whole number in [0, 128]; default 2)
        strength: J, the variance with which it measures the next block, against 1 for those. By
            default 0.003. (0 or in [1e-12, 1000]; default 0.003)
        alpha_seed: α of the first block, where recovery starts. Left out, it is 0.11 above bayes-
            threshold's alpha_amp without noise, or all the measurements if they are fewer. (0 or in
            [1e-12, 1000])
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
      Fields:
        alpha_amp: From here on it is optimal, and without noise exact. Undefined if there is no
            transition, or if the seed never starts one.
        alpha_amp_plain: The same for a matrix without coupling.
        alpha_seed_used: alpha_seed, as given or by default.
        converged: Whether the solver converged. If not, every other field is null.

    "sensing-experiment": Runs an algorithm on random instances of y = Ax₀ + w, with M = round(αn)
      measurements and exactly K = round(ρn) non-zeros.
        alpha: α = M/N, the measurements per unknown. (0 or in [1e-12, 1e6])
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        k_over_m: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots. (0 or in
            [1e-24, 1e12])
        noise: Δ, the variance of the noise in each observation. (0 or in [1e-24, 1e12]; default
            0.0)
        lambda_: λ, the weight of ‖x‖₁; scikit-learn's alpha is λ/M. 0 is the limit λ → 0. Left out,
            it is the one with least error. (0 or in [1e-24, 1e12])
        n: N, the signal's length. (a whole number in [1, 1e9]; default 200)
        trials: How many random instances each cell has. (a whole number in [1, 1e7]; default 20)
        seed: The same seed gives the same random draws, alone or in any grid, and for every
            algorithm. (a whole number in [0, 9007199254740991]; default 0)
        tolerance: A trial succeeds if ‖x̂ − x₀‖/‖x₀‖ is below this, or ‖x̂‖ if x₀ is 0. (in [1e-15,
            1000]; default 0.0001)
        matrix: Gaussian or ±1 entries, random orthonormal rows, or random rows of the DCT or the
            DFT. Each has a mean square entry of 1/N. With fourier, the signal and the noise are
            complex. coupled has Gaussian blocks as in the model coupling, and coupled-dct blocks of
            the DCT. (gaussian or rademacher or orthogonal or dct or fourier or coupled or coupled-
            dct; default 'gaussian')
        algorithm: As in /recover, but bayes-amp by default for a coupled matrix. The Bayesian ones
            are told ρ, the signal and the noise. (basis-pursuit or lasso or iterative-thresholding
            or amp or mean-field or belief-propagation or bayes-amp or bayes-vamp; default 'basis-
            pursuit')
        blocks: L, how many blocks of columns and of rows a coupled matrix has. By default 4. (a
            whole number in [2, 128])
        window: w, how many earlier blocks of x each block of rows measures, beside its own. By
            default 2. (a whole number in [0, 128])
        strength: J, the variance with which it measures the next block, against 1 for those. By
            default 0.003. (0 or in [1e-12, 1000])
        alpha_seed: α of the first block, where recovery starts. Left out, it is 0.11 above bayes-
            threshold's alpha_amp without noise, or all the measurements if they are fewer. (0 or in
            [1e-12, 1000])
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
        iteration: Judges the estimate after this many iterations, where 0 is the start. Left out,
            the algorithm runs to its end. (a whole number in [0, 3000])
      Fields:
        success_rate: The share of trials that succeeded.
        success_low: The lower end of its 95% Wilson interval.
        success_high: The upper end.
        unfinished: How many trials' solvers did not converge. They count in the averages, but never
            as successes.
        mse: The mean of ‖x̂ − x₀‖²/N over all trials.
        mse_stderr: Its standard error. Undefined for one trial.
        mse_predicted: The theory for N → ∞, at M/n and K/n. Undefined where there is none.
        measurements: M.
        nonzeros: K.
        success_predicted: For basis pursuit of a real signal without noise, the chance that
            l1-finite gives.
        converged: Whether the solver converged. If not, every other field is null.

    "sensing-threshold": The α at which an algorithm recovers half of the random instances of
      sensing-experiment, from a normal law fitted to trials near it.
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        k_over_m: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots. (in [1e-6,
            1])
        noise: Δ, the variance of the noise in each observation. (0 or in [1e-24, 1e12]; default
            0.0)
        lambda_: λ, the weight of ‖x‖₁; scikit-learn's alpha is λ/M. 0 is the limit λ → 0. Left out,
            it is the one with least error. (0 or in [1e-24, 1e12])
        n: N, the signal's length. (a whole number in [1, 1e9]; default 200)
        trials: How many random instances each cell has, over all the α that it tries. (a whole
            number in [1, 1e7]; default 200)
        seed: The same seed gives the same random draws, alone or in any grid, and for every
            algorithm. (a whole number in [0, 9007199254740991]; default 0)
        tolerance: A trial succeeds if ‖x̂ − x₀‖/‖x₀‖ is below this, or ‖x̂‖ if x₀ is 0. (in [1e-15,
            1000]; default 0.0001)
        matrix: Gaussian or ±1 entries, random orthonormal rows, or random rows of the DCT or the
            DFT. Each has a mean square entry of 1/N. With fourier, the signal and the noise are
            complex. coupled has Gaussian blocks as in the model coupling, and coupled-dct blocks of
            the DCT. (gaussian or rademacher or orthogonal or dct or fourier or coupled or coupled-
            dct; default 'gaussian')
        algorithm: As in /recover, but bayes-amp by default for a coupled matrix. The Bayesian ones
            are told ρ, the signal and the noise. (basis-pursuit or lasso or iterative-thresholding
            or amp or mean-field or belief-propagation or bayes-amp or bayes-vamp; default 'basis-
            pursuit')
        blocks: L, how many blocks of columns and of rows a coupled matrix has. By default 4. (a
            whole number in [2, 128])
        window: w, how many earlier blocks of x each block of rows measures, beside its own. By
            default 2. (a whole number in [0, 128])
        strength: J, the variance with which it measures the next block, against 1 for those. By
            default 0.003. (0 or in [1e-12, 1000])
        alpha_seed: α of the first block, where recovery starts. Left out, it is 0.11 above bayes-
            threshold's alpha_amp without noise, or all the measurements if they are fewer. (0 or in
            [1e-12, 1000])
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
        iteration: Judges the estimate after this many iterations, where 0 is the start. Left out,
            the algorithm runs to its end. (a whole number in [0, 3000])
      Fields:
        alpha_half: The α at which half the trials succeed. Undefined if the trials found none up to
            1, or up to 2 for independent entries.
        alpha_low: The lower end of its 95% interval. Undefined if the trials are too few to give
            one.
        alpha_high: The upper end.
        width: That law's standard deviation, in α: 16% succeed one width below alpha_half, and 84%
            one above.
        alpha_predicted: The theory for N → ∞: the α from which recovery is exact or, if it never is
            or the tolerance is above its default, within the tolerance. Undefined where there is
            none.
        width_stderr: The standard error of width.
        nonzeros: K, which is ρn rounded. Undefined with k_over_m.
        unfinished: How many trials' solvers did not converge. They count in the averages, but never
            as successes.
        converged: Whether the solver converged. If not, every other field is null.

    "regression": The minimiser of Σ loss(y − Ax) + Σ penalty(x) as N → ∞, where y = Ax₀ + w, A has
      independent N(0, 1/N) entries, and w is normal noise with outliers.
        alpha: α = M/N, the measurements per unknown. (0 or in [1e-12, 1e6])
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        k_over_m: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots. (0 or in
            [1e-24, 1e12])
        noise: Δ, the variance of the noise in each observation. (0 or in [1e-24, 1e12]; default
            0.0)
        outliers: The fraction of observations whose noise has the variance outlier_noise, in place
            of noise. (0 or in [1e-12, 1]; default 0.0)
        outlier_noise: The variance of an outlier's noise. It is needed if there are any. (0 or in
            [1e-24, 1e12])
        lambda_: λ, the penalty's weight beside the sum of the losses. 0 is the limit λ → 0. Left
            out, it is the stable one with least error. (0 or in [1e-24, 1e12])
        huber_delta: For huber, the residual at which the loss turns linear, in the units of y. Left
            out, it is 1.345. (in [1e-12, 1e12])
        l1_ratio: For elastic-net, the a of λ(a|x| + (1 − a)x²/2). Left out, it is 0.5. (in [0, 1])
        power: For lp, the p of λ|x|ᵖ. Left out, it is 1.5. (in [1, 2])
        concavity: For scad and mcp, the a such that the penalty is flat beyond aλ. Left out, it is
            3.7 for scad and 3 for mcp. (in [1.001, 1e6])
        loss: What a residual r costs. squared is r²/2, absolute is |r|, and huber is r²/2 up to
            huber_delta and linear beyond it. (squared or huber or absolute; default 'squared')
        penalty: What a coefficient x costs. l1 is λ|x|, ridge is λx²/2, elastic-net mixes them, and
            lp is λ|x|ᵖ. scad and mcp start as l1 and level off, so they are not convex. (l1 or none
            or ridge or elastic-net or lp or scad or mcp; default 'l1')
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
      Fields:
        mse: ‖x̂ − x₀‖²/N. Undefined with no penalty below α = 1, and for scad and mcp where the
            branch from large λ has ended.
        support: The fraction of x̂ that is not zero.
        stable: Whether the solution is locally stable. If not, mse is only an approximation.
        lambda_used: lambda or, if that was left out, the stable one with least error. Undefined if
            none is stable.
        converged: Whether the solver converged. If not, every other field is null.

    "regression-experiment": Minimises Σ loss(y − Ax) + Σ penalty(x) on random instances of y = Ax₀
      + w, with round(αn) rows, round(ρn) non-zeros and an exact share of outliers.
        alpha: α = M/N, the measurements per unknown. (0 or in [1e-12, 1e6])
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        k_over_m: K/M = ρ/α, in place of rho. It is the "ρ" of Donoho and Tanner's plots. (0 or in
            [1e-24, 1e12])
        noise: Δ, the variance of the noise in each observation. (0 or in [1e-24, 1e12]; default
            0.0)
        outliers: The fraction of observations whose noise has the variance outlier_noise, in place
            of noise. (0 or in [1e-12, 1]; default 0.0)
        outlier_noise: The variance of an outlier's noise. It is needed if there are any. (0 or in
            [1e-24, 1e12])
        lambda_: λ, the penalty's weight beside the sum of the losses. 0 is the limit λ → 0. Left
            out, it is the stable one with least error. (0 or in [1e-24, 1e12])
        huber_delta: For huber, the residual at which the loss turns linear, in the units of y. Left
            out, it is 1.345. (in [1e-12, 1e12])
        l1_ratio: For elastic-net, the a of λ(a|x| + (1 − a)x²/2). Left out, it is 0.5. (in [0, 1])
        power: For lp, the p of λ|x|ᵖ. Left out, it is 1.5. (in [1, 2])
        concavity: For scad and mcp, the a such that the penalty is flat beyond aλ. Left out, it is
            3.7 for scad and 3 for mcp. (in [1.001, 1e6])
        n: N, the signal's length. (a whole number in [1, 1e9]; default 200)
        trials: How many random instances each cell has. (a whole number in [1, 1e7]; default 20)
        seed: The same seed gives the same random draws, alone or in any grid, and for every
            algorithm. (a whole number in [0, 9007199254740991]; default 0)
        loss: What a residual r costs. squared is r²/2, absolute is |r|, and huber is r²/2 up to
            huber_delta and linear beyond it. (squared or huber or absolute; default 'squared')
        penalty: What a coefficient x costs. l1 is λ|x|, ridge is λx²/2, elastic-net mixes them, and
            lp is λ|x|ᵖ. scad and mcp start as l1 and level off, so they are not convex. (l1 or none
            or ridge or elastic-net or lp or scad or mcp; default 'l1')
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
      Fields:
        mse: The mean of ‖x̂ − x₀‖²/N. Undefined if lambda is left out and none is stable, and with
            no penalty below α = 1.
        mse_stderr: Its standard error.
        mse_predicted: The theory for N → ∞: mse of the model regression, at the instances' own
            shares.
        unfinished: How many trials' solvers did not converge. They count in the averages, but never
            as successes.
        converged: Whether the solver converged. If not, every other field is null.

    "low-rank": How well x₀ can be estimated from Y = x₀x₀ᵀ/√N + √Δ·W, where W is symmetric and
      standard normal: fixed points of m = E x₀² − mmse(Δ/m).
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        noise: Δ, the variance of the noise in each observation. (0 or in [1e-24, 1e12])
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
      Fields:
        phase: hard if the two overlaps differ, impossible if both are 0, and otherwise easy.
        overlap_amp: |x̂·x₀|/N where message passing stops.
        overlap_best: |x̂·x₀|/N for the best estimator.
        mse_amp: E x₀² − overlap_amp.
        mmse: E x₀² − overlap_best.
        converged: Whether the solver converged. If not, every other field is null.

    "low-rank-threshold": The noise levels at which the model low-rank changes, from the curve Δ(v)
      = v(E x₀² − mmse(v)). They are undefined if it has no transition.
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture of Gaussians and point
            masses. (gaussian, rademacher, binary or a mixture {weights, means, variances}; default
            'gaussian')
      Fields:
        noise_amp: Below this noise, message passing is optimal.
        noise_it: Here the best overlap drops.
        noise_spinodal: Above this noise the high overlap is not even a fixed point.
        converged: Whether the solver converged. If not, every other field is null.

    "survey": Where approximate survey propagation ends on Y = x₀x₀ᵀ/√N + √Δ·W, if the non-zeros of
      x₀ are ±1 and it assumes the noise Δₐ, and whether it converges there.
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [0.0001, 1])
        noise: Δ, the variance of the noise in each observation. (in [1e-6, 1e6])
        assumed_noise: Δₐ, the noise variance that the solver assumes. (in [1e-6, 1e6])
        parisi: Parisi's parameter s: a state counts by its likelihood to this power. 1 gives AMP.
            (in [-1, 1]; default 0.1)
      Fields:
        overlap: |x̂·x₀|/N.
        mse: ‖x̂ − x₀‖²/N, for the better sign of x̂. It can exceed ρ.
        stability: λ: each step multiplies a perturbation's variance by this.
        stable: Whether λ < 1, so that the solver converges.
        converged: Whether the solver converged. If not, every other field is null.

    "low-rank-experiment": Estimates x₀ from random instances of Y = x₀x₀ᵀ/√N + √Δ·W, where x₀ has
      exactly round(ρn) non-zeros.
        rho: ρ = K/N, the fraction of the signal's entries that are not zero. (0 or in [1e-12, 1])
        noise: Δ, the variance of the noise in each observation. (0 or in [1e-24, 1e12])
        n: N, the signal's length. (a whole number in [1, 1e9]; default 1000)
        trials: How many random instances each cell has. (a whole number in [1, 1e7]; default 10)
        seed: The same seed gives the same random draws, alone or in any grid, and for every
            algorithm. (a whole number in [0, 9007199254740991]; default 0)
        algorithm: amp and survey-propagation are told ρ, the signal and assumed_noise. pca takes
            the leading eigenvector. (amp or pca or survey-propagation; default 'amp')
        assumed_noise: Δₐ, the noise variance that amp or survey-propagation assumes. Left out, it
            is the true one. (in [1e-6, 1e6])
        parisi: For survey-propagation, Parisi's parameter s: a state counts by its likelihood to
            this power. Left out, it is 0.1. (in [-1, 1])
        signal: The law of a non-zero entry: N(0, 1), ±1, 1, or a mixture. With survey-propagation
            or assumed_noise it is rademacher. (gaussian, rademacher, binary or a mixture {weights,
            means, variances}; default 'gaussian')
      Fields:
        overlap: The mean of |x̂·x₀|/N. For pca, x̂ is the multiple of its vector that is nearest
            x₀.
        overlap_stderr: Its standard error.
        overlap_predicted: The theory for N → ∞: overlap_amp of the model low-rank, the model
            survey's overlap when started from the leading eigenvector or, for pca, S − Δ/S with S =
            E x₀².
        unfinished: How many trials' solvers did not converge. They count in the averages, but never
            as successes.
        mse: The mean of ‖x̂ − x₀‖²/N, for the better sign of x̂.
        mse_stderr: Its standard error.
        mse_predicted: The same theory's error.
        converged: Whether the solver converged. If not, every other field is null.

    "block-model": Whether equal groups can be found in a sparse random graph, whose edges have the
      chance c_in/N within a group and c_out/N across, and how well belief propagation finds them as
      N → ∞.
        degree: c, the mean number of a node's edges. (in [0.01, 1000])
        epsilon: ε = c_out/c_in, the chance of an edge between groups over that within one. Above 1,
            groups avoid themselves. (in [0, 1e6])
        groups: q, how many equal groups there are. (a whole number in [2, 32]; default 2)
        seed: The same seed gives the same random draws, alone or in any grid, and for every
            algorithm. (a whole number in [0, 9007199254740991]; default 0)
      Fields:
        detectable: The Kesten–Stigum condition, |c_in − c_out| > q√c.
        epsilon_c: Below it, groups are detectable. Undefined for a degree below 1.
        overlap: The share of nodes placed rightly, rescaled so that guessing gives 0. Undefined
            just inside the threshold.
        overlap_stderr: Its standard error.
        converged: Whether the solver converged. If not, every other field is null.

    "block-model-experiment": Runs an algorithm of /communities on random graphs from the model
      block-model.
        degree: c, the mean number of a node's edges. (in [0.01, 1000])
        epsilon: ε = c_out/c_in, the chance of an edge between groups over that within one. Above 1,
            groups avoid themselves. (in [0, 1e6])
        groups: q, how many equal groups there are. (a whole number in [2, 32]; default 2)
        n: N, the number of nodes. (a whole number in [1, 1e9]; default 10000)
        trials: How many random instances each cell has. (a whole number in [1, 1e7]; default 5)
        seed: The same seed gives the same random draws, alone or in any grid, and for every
            algorithm. (a whole number in [0, 9007199254740991]; default 0)
        algorithm: belief-propagation is told the model, and the others that take it the number of
            groups. (belief-propagation or bethe-hessian or modularity or annealing or greedy or
            girvan-newman or laplacian or auto or mixture; default 'belief-propagation')
      Fields:
        overlap: The share of nodes placed rightly, rescaled so that guessing among q groups gives
            0. An algorithm that makes more groups can fall below 0.
        overlap_stderr: Its standard error.
        unfinished: How many trials' solvers did not converge. They count in the averages, but never
            as successes.
        overlap_predicted: For belief-propagation, the overlap of the model block-model.
        converged: Whether the solver converged. If not, every other field is null.

    "spin-glass": The replica-symmetric solution for spins σ = ±1 with the weight exp[(ΣJσσ′ +
      HΣσ)/T] and random couplings J.
        temperature: T, in units of the couplings. (in [0.01, 1e6])
        external_field: H, the same on every spin. (in [-100, 100]; default 0.0)
        degree: Of a random regular graph with couplings of ±1. Left out, it is the
            Sherrington–Kirkpatrick model, with couplings of variance 1/N. (a whole number in [2,
            100])
      Fields:
        phase: spin_glass past the de Almeida–Thouless line, where the other fields are only
            approximate.
        q: The mean squared magnetisation of a spin.
        stability: The factor by which a perturbation's variance grows in one step. Above 1 the
            solution is unstable.
        free_energy: For each spin.
        converged: Whether the solver converged. If not, every other field is null.

    "spin-glass-threshold": The de Almeida–Thouless line of the model spin-glass: the temperature at
      which its stability is 1.
        external_field: H, the same on every spin. (in [-100, 100]; default 0.0)
        degree: Of a random regular graph with couplings of ±1. Left out, it is the
            Sherrington–Kirkpatrick model, with couplings of variance 1/N. (a whole number in [2,
            100])
      Fields:
        temperature_c: Below it is the spin glass. Undefined if there is none or, on a graph, none
            above 0.01.
        converged: Whether the solver converged. If not, every other field is null.
    """

def plot(
    subject: xarray.Dataset | Result | _Model | None = None, /, **options: Any
) -> Picture:
    """Draws a grid from `sweep`, or a part of one, or a tool's result.

    Given a model's name and parameters in their place, it sweeps first. The options are fields,
    color_scale ("linear" or "log"), vmin, vmax, width and height (in pixels, or as "86mm"), title
    (False for none), transpose, plot ("map" or "lines") and at, which holds further axes still:
    at={"noise": 0.01}. A tool's result takes fields, width, height and title.
    """

def recover(
    A: Any = None,
    y: Any = None,
    *,
    data: Any = None,
    noise: Any = None,
    mask: Any = None,
    rows: Any = None,
    sensitivities: Any = None,
    permutation: Any = None,
    kernel: Any = None,
    algorithm: Literal[
        "basis-pursuit",
        "lasso",
        "iterative-thresholding",
        "amp",
        "mean-field",
        "belief-propagation",
        "bayes-amp",
        "bayes-vamp",
        "wavelets",
        "total-variation",
    ]
    | None = None,
    nonnegative: bool | None = False,
    lambda_: float | None = None,
    rho: float | None = None,
    mean: float | None = None,
    variance: float | None = None,
    operator: Literal["fourier", "dct", "hadamard", "samples", "convolution"]
    | None = None,
    shape: str | int | Iterable[str | int] | None = None,
    basis: Literal[
        "identity", "dct", "haar", "db2", "db3", "db4", "db5", "db6", "db7", "db8"
    ]
    | None = "identity",
    max_iterations: int | None = 3000,
    header: bool | None = None,
    index: bool | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> Result:
    """Recover a sparse signal or an image x from y = Ax + w, and say whether to believe it.

    Data:
        A: The M×N matrix, dense or sparse, real or complex: .npy, delimited text, Matrix Market,
            .mat or JSON. Leave it out if operator is set. A NumPy array, a SciPy sparse matrix, a
            pandas table or a file's path.
        y: The measurements, real or complex. With A: M of them, or M×K for K problems. With an
            operator: an array, also as PNG or as BART's .cfl. Over HTTP, send a .cfl and its .hdr
            as this part twice, or as one zip. An array or a file's path.
        data: A .mat or .npz file that holds both A and y, in their place. With an operator, it
            holds y and any of the operator's parts. A file's path.
        noise: A variance for each measurement, in place of one for all. An array or a file's path.
        mask: Has x's shape, and is not 0 where y was measured. An array or a file's path.
        rows: In place of mask: where each entry of y was measured, counting from 0. An array or a
            file's path.
        sensitivities: For fourier: a map of x's shape for each coil, coils first. An array or a
            file's path.
        permutation: For hadamard and dct: the order in which x's entries are transformed, counting
            from 0. An array or a file's path.
        kernel: For convolution: the point-spread function. An array or a file's path.

    Options:
        algorithm: Left out, it is wavelets for an image or for samples, and basis-pursuit for a
            vector or with a basis. basis-pursuit is for an exact y, and lasso for a noisy one.
            Those from mean-field to bayes-vamp are Bayesian. (basis-pursuit or lasso or iterative-
            thresholding or amp or mean-field or belief-propagation or bayes-amp or bayes-vamp or
            wavelets or total-variation)
        nonnegative: For the convex methods: keep x ≥ 0. (true or false; default False)
        lambda_: For lasso: λ in ½‖y − Ax‖² + λ‖x‖₁, which is M times scikit-learn's alpha. Likewise
            for total-variation. Left out, it is cross-validated. (0 or in [1e-100, 1e100])
        noise: For the Bayesian methods: the variance of the noise in y. Left out, it is learned. (0
            or in [1e-100, 1e100])
        rho: Likewise, the fraction of x that is not zero. (in [1e-12, 1])
        mean: Likewise, the mean of a non-zero entry. (in [-1e80, 1e80])
        variance: Likewise, the variance of a non-zero entry. (0 or in [1e-160, 1e160])
        operator: How x was measured, in place of A. (fourier or dct or hadamard or samples or
            convolution)
        shape: x's sides, as 256x256 or 4096. Its last index changes fastest. (text)
        basis: The basis in which x is sparse. A still acts on x itself. (identity or dct or haar or
            db2 or db3 or db4 or db5 or db6 or db7 or db8; default 'identity')
        max_iterations: When to give up. (a whole number in [1, 1e6]; default 3000)
        header: Whether a table's first row names its columns. Left out, it is judged, or asked for
            if unsure. (true or false)
        index: Whether a table's first column names its rows. Left out, it is judged, or asked for
            if unsure. (true or false)
        threads: The most cores that large work uses. By default, all.
        progress: Whether work that takes over a second shows a bar.

    In the result:
        algorithm: The method that was used.
        converged: Whether it converged. If not, the result is only its last estimate.
        iterations: How many it took.
        notes: What was done to the input, and why a solver did not converge.
        verdict.status: recovered means that x is within about 10% of the signal, against its
            variation and not its mean.
        verdict.reason: Why.
        verdict.alpha: Independent measurements per unknown.
        verdict.rho: The share of the signal that seems not to be zero. Undefined for wavelets and
            total-variation.
        verdict.alpha_c: The least α at which a random A recovers that ρ.
        mse_estimated: The estimated mean of |x̂ − x|², on the high side where y has noise that is
            not known.
        residual_norm: ‖y − Ax‖.
        support_size: How many entries of x, or of its coefficients, are not zero.
        lambda: For lasso and total-variation: the λ that was used.
        objective: For the convex methods: the value that was minimised.
        duality_gap: For them: how far that can be from the least, as a share of it.
        infeasibility: For them: ‖y − Ax‖/‖y‖ in basis pursuit, and 0 in lasso.
        learned.rho: For the Bayesian methods: the share of non-zeros, as learned or given.
        learned.mean: For them: the mean of a non-zero entry.
        learned.variance: For them: its variance.
        learned.noise: For them: the variance of the noise.
        x: The signal.
        coefficients: With a basis: the signal's coefficients in it.
        variance: For the Bayesian methods: each entry's posterior variance.
        dual: For the convex methods: the vector that proves the gap.
        back_projection: For images: Aᴴy, the plain estimate to compare x with.
        mask: For images whose operator has one: where it measures.
        white: If y was a PNG: the value that stands for white.
        columns.status: If y had several columns, which are then x's last axis: the verdict on each.
        columns.mse_estimated: Its estimated error.
        columns.converged: Whether its solver converged.
        columns.iterations: How many that took.
        columns.residual_norm: Its ‖y − Ax‖.
        columns.lambda: Its λ, if it has one.
    """

def communities(
    graph: Any = None,
    *,
    algorithm: Literal[
        "auto",
        "bethe-hessian",
        "belief-propagation",
        "modularity",
        "annealing",
        "greedy",
        "girvan-newman",
        "laplacian",
        "mixture",
    ]
    | None = "auto",
    groups: int | None = None,
    resolution: float | None = None,
    directed: bool | None = False,
    seed: int | None = 0,
    header: bool | None = None,
    index: bool | None = None,
    weight: str | int | Iterable[str | int] | None = ...,
    threads: int | None = None,
    progress: bool = True,
) -> Result:
    """Divide a graph's nodes into groups, and say whether it has any.

    Data:
        graph: An edge list, with or without weights, an adjacency table, or GML, GraphML, Pajek or
            Matrix Market. A networkx graph, a square matrix, a list or table of edges, or a file's
            path.

    Options:
        algorithm: auto takes modularity or bethe-hessian, whichever describes the graph better. The
            result says which. mixture groups nodes by whom they link to. (auto or bethe-hessian or
            belief-propagation or modularity or annealing or greedy or girvan-newman or laplacian or
            mixture; default 'auto')
        groups: How many. Left out, it is found. Not for modularity or annealing. (a whole number in
            [1, 100])
        resolution: γ in the modularity, which is 1 if left out. A larger one gives smaller groups.
            For modularity, annealing and greedy; auto then takes modularity. (0 or in [1e-6, 1e6])
        directed: Whether each edge is an arc from its first end to its second, or from row to
            column. For mixture. (true or false; default False)
        seed: The same seed gives the same result. (a whole number in [0, 9007199254740991]; default
            0)
        header: Whether a table's first row names its columns. Left out, it is judged, or asked for
            if unsure. (true or false)
        index: Whether a table's first column names its rows. Left out, it is judged, or asked for
            if unsure. (true or false)
        weight: The edges' attribute or column to use as weights, or none. With no header, columns
            count from 1. (text)
        threads: The most cores that large work uses. By default, all.
        progress: Whether work that takes over a second shows a bar.

    In the result:
        algorithm: The method that was used.
        converged: Whether it converged. If not, the result is only its last estimate.
        iterations: How many it took.
        notes: What was done to the input, and why a solver did not converge.
        groups: How many labels there are. A node with no edge may have one to itself.
        significant: Whether the edges, or the weights that were used, have structure beyond a
            random graph with the same degrees, at the 1% level. With directed, the same in- and
            out-degrees.
        modularity: Of these groups, with the weights and the resolution that were used. With
            directed, Leicht and Newman's, for arcs.
        nodes: How many the graph has.
        edges: How many it has, once it is simple. With directed, its arcs.
        linked_nodes: For each group: how many of its nodes have an edge.
        free_energy: From belief-propagation: Bethe's estimate of −ln P(graph), in nats.
        log_likelihood: From mixture: ln of the chance of the arcs' targets, in nats. An undirected
            edge is two arcs.
        drawing.between: For the picture, and in JSON only if fields names it: the edges' weight
            from each group to each, with that inside a group counted twice. The last of 16 rows
            stands for all further groups.
        drawing.edges: Likewise, up to 25,000 edges among 2,000 nodes: each edge's two ends, as
            positions in node.
        drawing.weights: With them: the weights that were used.
        node: The nodes' names, in the order of the other arrays. JSON has them as keys instead.
        labels: Each node's group; 0 is the largest.
        marginals: From belief-propagation and mixture: each node's chance of being in each group.
    """

def factorize(
    Y: Any = None,
    *,
    algorithm: Literal["amp", "survey-propagation"] | None = "amp",
    rank: int | None = 1,
    center: bool | None = None,
    rho: float | None = None,
    noise: float | None = None,
    observations: int | None = None,
    parisi: float | None = None,
    seed: int | None = 0,
    max_iterations: int | None = 3000,
    header: bool | None = None,
    index: bool | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> Result:
    """Estimate sparse U and V from Y = column means + UVᵀ/√N + noise, where N counts Y's rows, and say
    whether anything stands out.

    Data:
        Y: The matrix, symmetric or not: .npy, delimited text, Matrix Market, .mat or JSON. A NumPy
            array, a SciPy sparse matrix, a pandas table or a file's path.

    Options:
        algorithm: amp suits any Y. survey-propagation finds one factor of a symmetric Y whose
            entries are ±1 or 0 in some unit, and can converge where noise is set too low. (amp or
            survey-propagation; default 'amp')
        rank: The most factors to look for, each a column of U and of V. (a whole number in [1, 10];
            default 1)
        center: Whether each column of Y has a mean of its own. Left out, it is true unless Y is
            symmetric. (true or false)
        rho: The fraction of U and of V that is not zero. Left out, it is learned for each column.
            (in [1e-12, 1])
        noise: The variance of the noise in every entry. Left out, it is learned, and amp gives each
            row and column a scale. (0 or in [1e-100, 1e100])
        observations: If Y is a covariance or correlation matrix: how many observations it is from.
            (a whole number in [3, 1e15])
        parisi: For survey-propagation, Parisi's parameter s: a state counts by its likelihood to
            this power. Left out, it is 0.1. (in [-1, 1])
        seed: The same seed gives the same result. (a whole number in [0, 9007199254740991]; default
            0)
        max_iterations: When to give up. (a whole number in [1, 1e6]; default 3000)
        header: Whether a table's first row names its columns. Left out, it is judged, or asked for
            if unsure. (true or false)
        index: Whether a table's first column names its rows. Left out, it is judged, or asked for
            if unsure. (true or false)
        threads: The most cores that large work uses. By default, all.
        progress: Whether work that takes over a second shows a bar.

    In the result:
        algorithm: The method that was used.
        converged: Whether it converged. If not, the result is only its last estimate.
        iterations: How many it took.
        notes: What was done to the input, and why a solver did not converge.
        significant: Whether anything stands out of the noise, at the 1% level.
        symmetric: Whether Y is, and was not centred. If so, each column of v is that of u or its
            negative.
        explained: For each column of u: the share of Y's variance that it explains.
        explained_standardized: The share that all of them explain, with every variable scaled to
            variance 1.
        scale: 1/√N: the fit to Y is mean + scale × u vᵀ.
        learned.noise: The mean variance of the noise, as learned or given.
        learned.row_scale: The noise's deviation in each row of Y, against the mean.
        learned.column_scale: The same for each column of Y.
        learned.rho: The share of non-zeros, over both factors.
        learned.u.rho: For each column of u that was found: its share of non-zeros.
        learned.u.mean: For each column of u that was found: their mean.
        learned.u.variance: For each column of u that was found: their variance.
        learned.v.rho: For each column of v that was found: its share of non-zeros.
        learned.v.mean: For each column of v that was found: their mean.
        learned.v.variance: For each column of v that was found: their variance.
        u: The posterior mean of U, a row for each row of Y.
        v: That of V, a row for each column of Y.
        mean: Each column's mean, less what u vᵀ adds to it; 0 without center. For survey-
            propagation, one mean of all Y.
        inclusion.u: Each entry of U's chance of not being 0.
        inclusion.v: That of each entry of V.
        variance.u: The posterior variance of each entry of U.
        variance.v: That of each entry of V.
        drawing.explained: For the picture, and in JSON only if fields names it: each factor's part
            of explained_standardized.
        drawing.loadings: Likewise, for a centred table or a covariance matrix: v, with every
            variable and every factor's scores scaled to variance 1.
        drawing.names: Likewise, if Y has a header: its columns' names.
    """

def marginals(
    graph: Any = None,
    external_fields: Any = None,
    *,
    algorithm: Literal["auto", "belief-propagation"] | None = "auto",
    temperature: float | None = 1.0,
    max_iterations: int | None = 3000,
    header: bool | None = None,
    index: bool | None = None,
    weight: str | int | Iterable[str | int] | None = ...,
    threads: int | None = None,
    progress: bool = True,
) -> Result:
    """Magnetisations of spins σ = ±1 with the weight exp[(ΣJσσ′ + ΣHσ)/T]: exact, or by belief
    propagation.

    Data:
        graph: The couplings J as a graph's weights; 1 if it has none. A positive one aligns spins.
            A networkx graph, a square matrix, a list or table of edges, or a file's path.
        external_fields: H: lines of a name and its field, or a JSON object. A node that is left out
            has 0. A dictionary by node, an array in the nodes' order, or a file's path.

    Options:
        algorithm: auto is exact wherever that is cheap, and uses belief propagation elsewhere.
            (auto or belief-propagation; default 'auto')
        temperature: T, in the units of the couplings. (in [1e-40, 1e40]; default 1.0)
        external_fields: H, the same for every spin. (in [-1e40, 1e40])
        max_iterations: When to give up. (a whole number in [1, 1e6]; default 3000)
        header: Whether a table's first row names its columns. Left out, it is judged, or asked for
            if unsure. (true or false)
        index: Whether a table's first column names its rows. Left out, it is judged, or asked for
            if unsure. (true or false)
        weight: The edges' attribute or column to use as weights, or none. With no header, columns
            count from 1. (text)
        threads: The most cores that large work uses. By default, all.
        progress: Whether work that takes over a second shows a bar.

    In the result:
        algorithm: The method that was used.
        converged: Whether it converged. If not, the result is only its last estimate.
        iterations: How many it took.
        notes: What was done to the input, and why a solver did not converge.
        exact: Whether the magnetisations and the free energy are, but for rounding.
        free_energy: −T ln Z for the whole graph, or else Bethe's approximation.
        stable: Whether it converged to a solution that no small perturbation leaves.
        stability: The factor by which a perturbation's variance grows in one step of belief
            propagation; 0 if exact.
        node: The nodes' names, in the order of the other arrays. JSON has them as keys instead.
        magnetizations: Each node's mean spin.
    """

def regress(
    X: Any = None,
    y: Any = None,
    *,
    data: Any = None,
    response: str | int | Iterable[str | int] | None = None,
    columns: str | int | Iterable[str | int] | None = None,
    exclude: str | int | Iterable[str | int] | None = None,
    missing: Literal["refuse", "drop"] | None = "refuse",
    loss: Literal["squared", "huber", "absolute"] | None = "squared",
    penalty: Literal["l1", "none", "ridge", "elastic-net", "lp", "scad", "mcp"]
    | None = "l1",
    lambda_: float | None = None,
    huber_delta: float | None = None,
    l1_ratio: float | None = None,
    power: float | None = None,
    concavity: float | None = None,
    intercept: bool | None = None,
    standardize: bool | None = None,
    folds: int | None = 10,
    seed: int | None = 0,
    confidence: float | None = None,
    header: bool | None = None,
    index: bool | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> Result:
    """Fit a penalised or robust linear model to a table, with λ chosen by cross-validation.

    Data:
        X: The predictors, with a row for each observation: a table, or a dense or sparse matrix as
            .npy, .npz, .mat, Matrix Market or JSON. A pandas table or series, an array, a SciPy
            sparse matrix or a file's path.
        y: The response, with a value for each of X's rows. A pandas table or series, an array, a
            SciPy sparse matrix or a file's path.
        data: In their place: one table such as CSV, with the option response, or a .mat or .npz
            file that holds X and y. A pandas table or series, an array, a SciPy sparse matrix or a
            file's path.

    Options:
        response: The column of data to predict. Columns with no name are called 0, 1, 2, …. (text)
        columns: The columns to predict it from, with commas between. Left out, they are all the
            others. (names)
        exclude: Columns to leave out, with commas between. (names)
        missing: Whether to refuse a missing value in a column that is used, or to drop its row.
            (refuse or drop; default 'refuse')
        loss: What a residual r costs. squared is r²/2, absolute is |r|, and huber is r²/2 up to
            huber_delta and linear beyond it. (squared or huber or absolute; default 'squared')
        penalty: What a coefficient x costs. l1 is λ|x|, ridge is λx²/2, elastic-net mixes them, and
            lp is λ|x|ᵖ. scad and mcp start as l1 and level off, so they are not convex. (l1 or none
            or ridge or elastic-net or lp or scad or mcp; default 'l1')
        lambda_: λ in (1/rows)·Σ loss + Σ penalty, as in glmnet; scikit-learn's alpha for Lasso.
            Left out, it is cross-validated. (0 or in [1e-100, 1e100])
        huber_delta: For huber: the residual at which the loss turns linear, in the response's
            units. Left out, it is 1.345 robust standard deviations of the residuals. (in [1e-60,
            1e60])
        l1_ratio: For elastic-net, the a of λ(a|x| + (1 − a)x²/2). Left out, it is 0.5. (in [0, 1])
        power: For lp, the p of λ|x|ᵖ. Left out, it is 1.5. (in [1, 2])
        concavity: For scad and mcp, the a such that the penalty is flat beyond aλ. Left out, it is
            3.7 for scad and 3 for mcp. (in [1.001, 1e6])
        intercept: Whether to fit one, which is not penalised. Left out, it is true. (true or false)
        standardize: Whether the penalty is on the coefficients of columns of unit variance. Left
            out, it is true. (true or false)
        folds: How many parts cross-validation splits the rows into. (a whole number in [2, 10000];
            default 10)
        seed: It decides which rows go in which fold. (a whole number in [0, 9007199254740991];
            default 0)
        confidence: Adds an interval at this level, such as 0.95, and a p-value for each variable.
            (in [0.5, 0.999999])
        header: Whether a table's first row names its columns. Left out, it is judged, or asked for
            if unsure. (true or false)
        index: Whether a table's first column names its rows. Left out, it is judged, or asked for
            if unsure. (true or false)
        threads: The most cores that large work uses. By default, all.
        progress: Whether work that takes over a second shows a bar.

    In the result:
        algorithm: The method that was used.
        converged: Whether it converged. If not, the result is only its last estimate.
        iterations: How many it took.
        notes: What was done to the input, and why a solver did not converge.
        variable: The variables' names, in the order of the other arrays. JSON has them as keys
            instead.
        coefficients: Each variable's coefficient, in the data's units.
        intercept: The prediction where every variable is 0. It is not penalised.
        lambda: The λ of these coefficients, as given or as cross-validation chose.
        lambda_1se: With cross-validation: the largest λ whose error is within one standard error of
            the least.
        r_squared: R² on rows that were held out, against predicting the mean. It can be negative,
            or undefined.
        observations: How many rows were used.
        support_size: How many coefficients are not zero.
        objective: The value that was minimised: the mean loss plus the penalty.
        duality_gap: For convex fits: how far that can be from the least, as a share of it.
        huber_delta: For Huber's loss: the residual at which it turns linear.
        scale: Each variable's standard deviation. A coefficient times this is standardised.
        debiased: With confidence: the coefficient, less the bias that the penalty causes.
        stderr: With confidence: the standard error of the debiased coefficient.
        low: With confidence: the lower end of its interval.
        high: With confidence: the upper end of its interval.
        p_value: With confidence: the two-sided p-value against a coefficient of 0.
        path.lambda: With a penalty: the values of λ that were fitted, largest first.
        path.intercept: The intercept at each.
        path.support_size: How many coefficients are not zero at each.
        path.coefficients: Each variable's coefficient at each, unless too many.
        cross_validation.lambda: With cross-validation: the values of λ that it tried, largest
            first.
        cross_validation.error: The mean loss on rows that were held out: squared error, Huber's
            loss or absolute error.
        cross_validation.stderr: Its standard error over the folds.
    """

def design(
    *,
    n: int | None = None,
    measurements: int | None = None,
    rho: float | None = None,
    seed: int | None = 0,
    blocks: int | None = 4,
    window: int | None = 2,
    strength: float | None = 0.003,
    alpha_seed: float | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> Result:
    """Make a spatially coupled matrix A, with which bayes-amp recovers a sparse x from fewer exact
    measurements y = Ax than any plain random matrix needs.

    Options:
        n: N, the signal's length. It is required. (a whole number in [1, 67108864])
        measurements: M, how many rows A has. It is required. (a whole number in [1, 67108864])
        rho: ρ, the fraction of the signal's entries that are not zero. It is required. (in [1e-12,
            1])
        seed: The same seed gives the same result. (a whole number in [0, 9007199254740991]; default
            0)
        blocks: L, how many blocks of columns and of rows a coupled matrix has. By default 4. (a
            whole number in [2, 128]; default 4)
        window: w, how many earlier blocks of x each block of rows measures, beside its own. By
            default 2. (a whole number in [0, 128]; default 2)
        strength: J, the variance with which it measures the next block, against 1 for those. By
            default 0.003. (0 or in [1e-12, 1000]; default 0.003)
        alpha_seed: α of the first block, where recovery starts. Left out, it is 0.11 above bayes-
            threshold's alpha_amp without noise, or all the measurements if they are fewer. (0 or in
            [1e-12, 1000])
        threads: The most cores that large work uses. By default, all.
        progress: Whether work that takes over a second shows a bar.

    In the result:
        algorithm: The method that was used.
        converged: Whether it converged. If not, the result is only its last estimate.
        iterations: How many it took.
        notes: What was done to the input, and why a solver did not converge.
        alpha: M/N.
        alpha_amp: From this α on, bayes-amp recovers a signal without noise from this design, as N
            → ∞. Undefined if it never does.
        alpha_amp_plain: The same for a matrix without coupling.
        alpha_seed_used: α of the first block, once its rows are counted.
        row_block: Each row's block; 1 is the seed.
        column_block: Each column's block. They are in a random order.
        A: The matrix. Its mean square entry is 1/N.
    """

def plan(
    example: Any = None,
    *,
    error: float | None = 0.1,
    basis: Literal[
        "identity", "dct", "haar", "db2", "db3", "db4", "db5", "db6", "db7", "db8"
    ]
    | None = None,
    noise: float | None = 0.0,
    algorithm: Literal["lasso", "basis-pursuit"] | None = "lasso",
    matrix: Literal["gaussian", "orthogonal"] | None = "gaussian",
    header: bool | None = None,
    index: bool | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> Result:
    """Say how many random measurements recover needs for a signal or an image like your example, to
    reach a target error.

    Data:
        example: A real signal, image or volume like those that you will measure, of the same size:
            .npy, delimited text, PNG, .mat or JSON. An array or a file's path.

    Options:
        error: The target for ‖x̂ − x‖/‖x − mean x‖: 0.05 for 5%, and 0 for exact recovery. (0 or in
            [1e-6, 0.99]; default 0.1)
        basis: The basis that recover will use. Left out, it is the one that needs the fewest
            measurements. (identity or dct or haar or db2 or db3 or db4 or db5 or db6 or db7 or db8)
        noise: The variance of the noise in each measurement, in the example's units, if A's rows
            have length 1. If A's entries have variance 1, divide yours by N. (0 or in [1e-100,
            1e100]; default 0.0)
        algorithm: The one that recover will use. lasso is taken at its best λ. (lasso or basis-
            pursuit; default 'lasso')
        matrix: Independent N(0, 1/N) entries, or random orthonormal rows (AAᵀ = I), such as those
            of recover's hadamard or dct with a random permutation. (gaussian or orthogonal; default
            'gaussian')
        header: Whether a table's first row names its columns. Left out, it is judged, or asked for
            if unsure. (true or false)
        index: Whether a table's first column names its rows. Left out, it is judged, or asked for
            if unsure. (true or false)
        threads: The most cores that large work uses. By default, all.
        progress: Whether work that takes over a second shows a bar.

    In the result:
        algorithm: The method that was used.
        converged: Whether it converged. If not, the result is only its last estimate.
        iterations: How many it took.
        notes: What was done to the input, and why a solver did not converge.
        measurements_needed: The least whole M at which a typical random A meets the target.
            Undefined if no M is enough.
        entries: N, the example's size.
        target: The error that was asked for.
        basis: The basis, as given or as chosen.
        noise: The noise that the plan is for.
        matrix: The matrix that it is for.
        lambda: The λ for recover at that M, if A's rows have length 1. If A's entries have variance
            1, multiply it by N. 0 stands for basis-pursuit.
        recover_with: The options to give recover at that M.
        curve.measurements: Values of M, in order.
        curve.error: The predicted ‖x̂ − x‖/‖x − mean x‖ at each.
        curve.lambda: The λ that gives it.
        bases.name: With no basis given: those that were tried.
        bases.measurements_needed: The M that each needs. Undefined if none is enough.
    """

def connect(url: str, token: str | None = None) -> Lab:
    """The same calls on a phaseline server, such as your lab's.

    Costly work runs there as a job. A call waits out a restart of the server and a full queue, and
    Ctrl-C cancels its job. A token that is refused raises PermissionError.
    """

class Lab:
    """A phaseline server. `name` and `role` are who it takes you for."""

    name: str
    role: str
    def __init__(self, url: str, token: str | None = None) -> None: ...
    def result(
        self,
        job: str,
        *,
        partial: bool = False,
        per_trial: bool = False,
        progress: bool = True,
    ) -> xarray.Dataset | Result:
        """The result of the job with this id, once it has ended. Ctrl-C leaves the job running.

        With `partial`, it is a grid's cells so far, and the field `computed` says which those are.
        With `per_trial`, it is each trial of an experiment.
        """

    def solve(
        self,
        model: _Model = "l1",
        *,
        alpha: float | None = None,
        rho: float | None = None,
        k_over_m: float | None = None,
        signal: str | Mapping[str, ArrayLike] | None = None,
        nonnegative: bool | None = None,
        complex: bool | None = None,
        n: int | None = None,
        k: int | None = None,
        measurements: int | None = None,
        confidence: float | None = None,
        noise: float | None = None,
        lambda_: float | None = None,
        matrix: Literal[
            "gaussian",
            "orthogonal",
            "rademacher",
            "dct",
            "fourier",
            "coupled",
            "coupled-dct",
        ]
        | None = None,
        mse: float | None = None,
        iteration: int | None = None,
        algorithm: Literal[
            "amp",
            "bayes-amp",
            "basis-pursuit",
            "lasso",
            "iterative-thresholding",
            "mean-field",
            "belief-propagation",
            "bayes-vamp",
            "pca",
            "survey-propagation",
            "bethe-hessian",
            "modularity",
            "annealing",
            "greedy",
            "girvan-newman",
            "laplacian",
            "auto",
            "mixture",
        ]
        | None = None,
        blocks: int | None = None,
        window: int | None = None,
        strength: float | None = None,
        alpha_seed: float | None = None,
        block: int | None = None,
        trials: int | None = None,
        seed: int | None = None,
        tolerance: float | None = None,
        outliers: float | None = None,
        outlier_noise: float | None = None,
        huber_delta: float | None = None,
        l1_ratio: float | None = None,
        power: float | None = None,
        concavity: float | None = None,
        loss: Literal["squared", "huber", "absolute"] | None = None,
        penalty: Literal["l1", "none", "ridge", "elastic-net", "lp", "scad", "mcp"]
        | None = None,
        assumed_noise: float | None = None,
        parisi: float | None = None,
        degree: float | int | None = None,
        epsilon: float | None = None,
        groups: int | None = None,
        temperature: float | None = None,
        external_field: float | None = None,
        progress: bool = True,
    ) -> dict[str, Any]:
        """As `phaseline.solve`, on the server."""

    def sweep(
        self,
        model: _Model = "l1",
        *,
        alpha: ArrayLike | None = None,
        rho: ArrayLike | None = None,
        k_over_m: ArrayLike | None = None,
        signal: str | Mapping[str, ArrayLike] | Iterable[str] | None = None,
        nonnegative: bool | None = None,
        complex: bool | None = None,
        n: ArrayLike | None = None,
        k: ArrayLike | None = None,
        measurements: ArrayLike | None = None,
        confidence: ArrayLike | None = None,
        noise: ArrayLike | None = None,
        lambda_: ArrayLike | None = None,
        matrix: Iterable[str]
        | Literal[
            "gaussian",
            "orthogonal",
            "rademacher",
            "dct",
            "fourier",
            "coupled",
            "coupled-dct",
        ]
        | None = None,
        mse: ArrayLike | None = None,
        iteration: ArrayLike | None = None,
        algorithm: Iterable[str]
        | Literal[
            "amp",
            "bayes-amp",
            "basis-pursuit",
            "lasso",
            "iterative-thresholding",
            "mean-field",
            "belief-propagation",
            "bayes-vamp",
            "pca",
            "survey-propagation",
            "bethe-hessian",
            "modularity",
            "annealing",
            "greedy",
            "girvan-newman",
            "laplacian",
            "auto",
            "mixture",
        ]
        | None = None,
        blocks: ArrayLike | None = None,
        window: ArrayLike | None = None,
        strength: ArrayLike | None = None,
        alpha_seed: ArrayLike | None = None,
        block: ArrayLike | None = None,
        trials: ArrayLike | None = None,
        seed: ArrayLike | None = None,
        tolerance: ArrayLike | None = None,
        outliers: ArrayLike | None = None,
        outlier_noise: ArrayLike | None = None,
        huber_delta: ArrayLike | None = None,
        l1_ratio: ArrayLike | None = None,
        power: ArrayLike | None = None,
        concavity: ArrayLike | None = None,
        loss: Iterable[str] | Literal["squared", "huber", "absolute"] | None = None,
        penalty: Iterable[str]
        | Literal["l1", "none", "ridge", "elastic-net", "lp", "scad", "mcp"]
        | None = None,
        assumed_noise: ArrayLike | None = None,
        parisi: ArrayLike | None = None,
        degree: ArrayLike | None = None,
        epsilon: ArrayLike | None = None,
        groups: ArrayLike | None = None,
        temperature: ArrayLike | None = None,
        external_field: ArrayLike | None = None,
        fields: str | Iterable[str] | None = None,
        per_trial: bool | None = None,
        progress: bool = True,
    ) -> xarray.Dataset:
        """As `phaseline.sweep`, on the server."""

    def plot(
        self, subject: xarray.Dataset | Result | _Model | None = None, /, **options: Any
    ) -> Picture:
        """As `phaseline.plot`, on the server."""

    def recover(
        self,
        A: Any = None,
        y: Any = None,
        *,
        data: Any = None,
        noise: Any = None,
        mask: Any = None,
        rows: Any = None,
        sensitivities: Any = None,
        permutation: Any = None,
        kernel: Any = None,
        algorithm: Literal[
            "basis-pursuit",
            "lasso",
            "iterative-thresholding",
            "amp",
            "mean-field",
            "belief-propagation",
            "bayes-amp",
            "bayes-vamp",
            "wavelets",
            "total-variation",
        ]
        | None = None,
        nonnegative: bool | None = False,
        lambda_: float | None = None,
        rho: float | None = None,
        mean: float | None = None,
        variance: float | None = None,
        operator: Literal["fourier", "dct", "hadamard", "samples", "convolution"]
        | None = None,
        shape: str | int | Iterable[str | int] | None = None,
        basis: Literal[
            "identity", "dct", "haar", "db2", "db3", "db4", "db5", "db6", "db7", "db8"
        ]
        | None = "identity",
        max_iterations: int | None = 3000,
        header: bool | None = None,
        index: bool | None = None,
        progress: bool = True,
    ) -> Result:
        """As `phaseline.recover`, on the server."""

    def communities(
        self,
        graph: Any = None,
        *,
        algorithm: Literal[
            "auto",
            "bethe-hessian",
            "belief-propagation",
            "modularity",
            "annealing",
            "greedy",
            "girvan-newman",
            "laplacian",
            "mixture",
        ]
        | None = "auto",
        groups: int | None = None,
        resolution: float | None = None,
        directed: bool | None = False,
        seed: int | None = 0,
        header: bool | None = None,
        index: bool | None = None,
        weight: str | int | Iterable[str | int] | None = ...,
        progress: bool = True,
    ) -> Result:
        """As `phaseline.communities`, on the server."""

    def factorize(
        self,
        Y: Any = None,
        *,
        algorithm: Literal["amp", "survey-propagation"] | None = "amp",
        rank: int | None = 1,
        center: bool | None = None,
        rho: float | None = None,
        noise: float | None = None,
        observations: int | None = None,
        parisi: float | None = None,
        seed: int | None = 0,
        max_iterations: int | None = 3000,
        header: bool | None = None,
        index: bool | None = None,
        progress: bool = True,
    ) -> Result:
        """As `phaseline.factorize`, on the server."""

    def marginals(
        self,
        graph: Any = None,
        external_fields: Any = None,
        *,
        algorithm: Literal["auto", "belief-propagation"] | None = "auto",
        temperature: float | None = 1.0,
        max_iterations: int | None = 3000,
        header: bool | None = None,
        index: bool | None = None,
        weight: str | int | Iterable[str | int] | None = ...,
        progress: bool = True,
    ) -> Result:
        """As `phaseline.marginals`, on the server."""

    def regress(
        self,
        X: Any = None,
        y: Any = None,
        *,
        data: Any = None,
        response: str | int | Iterable[str | int] | None = None,
        columns: str | int | Iterable[str | int] | None = None,
        exclude: str | int | Iterable[str | int] | None = None,
        missing: Literal["refuse", "drop"] | None = "refuse",
        loss: Literal["squared", "huber", "absolute"] | None = "squared",
        penalty: Literal["l1", "none", "ridge", "elastic-net", "lp", "scad", "mcp"]
        | None = "l1",
        lambda_: float | None = None,
        huber_delta: float | None = None,
        l1_ratio: float | None = None,
        power: float | None = None,
        concavity: float | None = None,
        intercept: bool | None = None,
        standardize: bool | None = None,
        folds: int | None = 10,
        seed: int | None = 0,
        confidence: float | None = None,
        header: bool | None = None,
        index: bool | None = None,
        progress: bool = True,
    ) -> Result:
        """As `phaseline.regress`, on the server."""

    def design(
        self,
        *,
        n: int | None = None,
        measurements: int | None = None,
        rho: float | None = None,
        seed: int | None = 0,
        blocks: int | None = 4,
        window: int | None = 2,
        strength: float | None = 0.003,
        alpha_seed: float | None = None,
        progress: bool = True,
    ) -> Result:
        """As `phaseline.design`, on the server."""

    def plan(
        self,
        example: Any = None,
        *,
        error: float | None = 0.1,
        basis: Literal[
            "identity", "dct", "haar", "db2", "db3", "db4", "db5", "db6", "db7", "db8"
        ]
        | None = None,
        noise: float | None = 0.0,
        algorithm: Literal["lasso", "basis-pursuit"] | None = "lasso",
        matrix: Literal["gaussian", "orthogonal"] | None = "gaussian",
        header: bool | None = None,
        index: bool | None = None,
        progress: bool = True,
    ) -> Result:
        """As `phaseline.plan`, on the server."""

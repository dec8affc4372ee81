//! The failure phase, α < α_c, by Newton's method in κ = χ̂^(−1/2) and u = (χ̂ + m̂²)^(−1/2).
//!
//! With W(u) = P(u)/u² + 2H(u), the two equations are
//!
//! ```text
//! support:  2(1−ρ)H(κ) + 2ρH(u)   = α
//! balance:  2(1−ρ)L(κ) + ρE(u)/κ  = ρκW(u)
//! ```
//!
//! At u = 0 they are the boundary's own equations and their Jacobian is regular,
//! so nothing slows down near the transition. Every field is then a sum or a
//! ratio of positive terms.

use super::{Boundary, Phase, Solution};
use crate::numerics::batch::{self, Search, pick};
use crate::numerics::gaussian::{Moments, PEAK_DENSITY};
use crate::numerics::lanes::rough_log;
use crate::numerics::roots::SETTLED;

pub(super) type Points<const SIZE: usize> = batch::Points<SIZE, 4, 2, 9>;

/// With no measurements the estimate is 0.
pub(super) fn unmeasured(boundary: &Boundary) -> Solution {
    Solution {
        phase: Phase::Failure,
        mse: boundary.rho,
        q: 0.0,
        m: 0.0,
        chi: 0.0,
        q_hat: 0.0,
        chi_hat: 0.0,
        free_energy: 0.0,
        alpha_c: boundary.alpha,
        residual: 0.0,
    }
}

#[inline(always)]
pub(super) fn solution(fields: [f64; 9]) -> Solution {
    let [mse, q, m, chi, q_hat, chi_hat, free_energy, alpha_c, residual] = fields;
    let phase = Phase::Failure;
    Solution { phase, mse, q, m, chi, q_hat, chi_hat, free_energy, alpha_c, residual }
}

/// About κ², from the exact limits α → α_c and α → 0. The constants between them, here and in
/// `guess`, are fitted, and decide only how many steps follow.
#[inline(always)]
pub fn rough_kappa_squared(alpha: f64, alpha_c: f64, kappa_c: f64) -> f64 {
    let (log_depth, square_c) = (rough_log(alpha_c / alpha), kappa_c * kappa_c);
    let midway = square_c + 0.55 * log_depth;
    square_c + log_depth * (2.0 * midway + 3.0) / (midway + 3.0)
}

pub(super) struct Failure;

impl Search<4, 2, 9> for Failure {
    #[inline(always)]
    fn guess([alpha, rho, alpha_c, kappa_c]: [f64; 4]) -> [f64; 2] {
        let square = rough_kappa_squared(alpha, alpha_c, kappa_c);
        let depth = (alpha_c - alpha) / alpha_c;
        // Near the boundary, MSE = ρ·depth²/stiffness.
        let slope = 4.0 * PEAK_DENSITY * kappa_c * (1.0 + kappa_c * kappa_c / 3.0);
        let k_over_m = rho / alpha_c;
        let stiffness = slope * slope * k_over_m * k_over_m * k_over_m;
        let rest = 1.0 - depth;
        let mse = rho * depth * depth / (stiffness * rest + depth * (1.0 - 0.42 * rest));
        [square.sqrt(), (square * mse / (mse + alpha)).sqrt()]
    }

    #[inline(always)]
    fn step(given: [f64; 4], [kappa, u]: [f64; 2], at: [Moments; 2]) -> ([f64; 2], bool) {
        let ([_, rho, ..], [at_kappa, at_u]) = (given, at);
        let (zeros, per_kappa, per_u) = (1.0 - rho, 1.0 / kappa, 1.0 / u);
        let Misses { support, balance, w } = Misses::new(given, [kappa, u], at);
        let support_kappa = -2.0 * zeros * at_kappa.density;
        let support_u = -2.0 * rho * at_u.density;
        let balance_kappa =
            -2.0 * zeros * at_kappa.tail - rho * (at_u.inside * per_kappa * per_kappa + w);
        let narrow = at_u.inside_squared * (per_u * per_u) * per_u;
        let balance_u = 2.0 * rho * (at_u.density * per_kappa + kappa * narrow);
        // Both products have one sign, so the determinant never vanishes.
        let inverse = 1.0 / (support_kappa * balance_u - support_u * balance_kappa);
        let kappa_step = (support_u * balance - balance_u * support) * inverse;
        let u_step = (balance_kappa * support - support_kappa * balance) * inverse;

        // A tail changes on the scale 1/κ. Next to the boundary u is of the size of α's
        // rounding, so its test has an absolute part.
        let spread = 1.0 + kappa * kappa;
        let is_last = (kappa_step.abs() * spread < SETTLED * kappa)
            & (u_step.abs() * spread < SETTLED * (u * spread + kappa * kappa));
        ([(kappa + kappa_step).max(0.25 * kappa), (u + u_step).max(0.25 * u)], is_last)
    }

    #[inline(always)]
    fn fields(given: [f64; 4], [kappa, u]: [f64; 2], at: [Moments; 2]) -> [f64; 9] {
        let ([alpha, rho, alpha_c, _], [at_kappa, at_u]) = (given, at);
        let Misses { support, balance, w } = Misses::new(given, [kappa, u], at);
        let zeros = 1.0 - rho;
        // τ² = u²/(κ² − u²), with the difference, which cancels for small α, taken from the balance.
        let tau_squared =
            0.5 * rho * u * u * w / (zeros * kappa * at_kappa.excess + rho * u * at_u.excess);
        let (tau, spread) = (tau_squared.sqrt(), 1.0 + tau_squared);
        let q = zeros * tau_squared * at_kappa.excess_squared + rho * spread * at_u.excess_squared;
        let norm = zeros * tau * at_kappa.excess + rho * spread.sqrt() * at_u.excess;
        let (mse, m, chi) = (alpha * tau_squared, 2.0 * rho * at_u.tail, alpha * kappa * tau);
        let (q_hat, chi_hat) = (1.0 / (kappa * tau), 1.0 / (kappa * kappa));
        let residual = (support.abs() / alpha).max(balance.abs() / (rho * kappa * w));
        [mse, 2.0 * q, m, chi, q_hat, chi_hat, 2.0 * norm, alpha_c, residual]
    }
}

/// By how much a trial misses each equation, and its W(u).
struct Misses {
    support: f64,
    balance: f64,
    w: f64,
}

impl Misses {
    #[inline(always)]
    fn new([alpha, rho, ..]: [f64; 4], [kappa, u]: [f64; 2], at: [Moments; 2]) -> Self {
        let [at_kappa, at_u] = at;
        let (zeros, per_kappa, per_u) = (1.0 - rho, 1.0 / kappa, 1.0 / u);
        let w = at_u.inside_squared * (per_u * per_u) + 2.0 * at_u.tail;
        // Whichever of α and 1 − α is smaller carries the digits.
        let support = pick(
            alpha < 0.5,
            2.0 * (zeros * at_kappa.tail + rho * at_u.tail) - alpha,
            (1.0 - alpha) - (zeros * at_kappa.inside + rho * at_u.inside),
        );
        let balance = 2.0 * zeros * at_kappa.excess + rho * (at_u.inside * per_kappa - kappa * w);
        Self { support, balance, w }
    }
}

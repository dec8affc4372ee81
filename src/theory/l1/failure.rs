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

use super::{Boundary, Phase, Search, Solution};
use crate::numerics::gaussian::{Moments, PEAK_DENSITY};
use crate::numerics::roots::SETTLED;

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

/// Joins the exact limits α → α_c and α → 0. The constants between them are
/// fitted, and decide only how many steps follow.
fn first_guess(alpha: f64, boundary: &Boundary) -> (f64, f64) {
    let Boundary { alpha: alpha_c, rho, kappa: kappa_c, .. } = *boundary;
    let depth = (alpha_c - alpha) / alpha_c;
    let log_depth = libm::log1p((alpha_c - alpha) / alpha);
    let square_c = kappa_c * kappa_c;
    let midway = square_c + 0.55 * log_depth;
    let square = square_c + log_depth * (2.0 * midway + 3.0) / (midway + 3.0);

    // Near the boundary, MSE = ρ·depth²/stiffness.
    let slope = 4.0 * PEAK_DENSITY * kappa_c * (1.0 + square_c / 3.0);
    let k_over_m = rho / alpha_c;
    let stiffness = slope * slope * k_over_m * k_over_m * k_over_m;
    let rest = 1.0 - depth;
    let mse = rho * depth * depth / (stiffness * rest + depth * (1.0 - 0.42 * rest));
    (square.sqrt(), (square * mse / (mse + alpha)).sqrt())
}

pub(super) struct Trial {
    alpha: f64,
    rho: f64,
    alpha_c: f64,
    kappa: f64,
    u: f64,
    at_kappa: Moments,
    at_u: Moments,
    settled: bool,
}

/// By how much a trial misses each equation.
#[derive(Clone, Copy)]
struct Misses {
    support: f64,
    balance: f64,
}

impl Search for Trial {
    #[inline(always)]
    fn look(&mut self) {
        (self.at_kappa, self.at_u) = (Moments::at(self.kappa), Moments::at(self.u));
    }

    #[inline(always)]
    fn step(&mut self) -> Option<Solution> {
        let Self { kappa, u, at_u, .. } = *self;
        let w = at_u.inside_squared / (u * u) + 2.0 * at_u.tail;
        let misses = self.misses(w);
        if self.settled {
            return Some(self.solution(w, misses));
        }
        let (kappa_step, u_step) = self.newton_step(w, misses);
        // A tail changes on the scale 1/κ. Next to the boundary u is of the size of α's
        // rounding, so its test has an absolute part.
        let spread = 1.0 + kappa * kappa;
        self.settled = (kappa_step.abs() * spread < SETTLED * kappa)
            & (u_step.abs() * spread < SETTLED * (u * spread + kappa * kappa));
        self.kappa = (kappa + kappa_step).max(0.25 * kappa);
        self.u = (u + u_step).max(0.25 * u);
        None
    }
}

impl Trial {
    #[inline(always)]
    pub fn new(alpha: f64, boundary: &Boundary) -> Self {
        let (kappa, u) = first_guess(alpha, boundary);
        let (rho, alpha_c, unseen) = (boundary.rho, boundary.alpha, Moments::default());
        Self { alpha, rho, alpha_c, kappa, u, at_kappa: unseen, at_u: unseen, settled: false }
    }

    #[inline(always)]
    fn misses(&self, w: f64) -> Misses {
        let Self { alpha, rho, kappa, at_kappa, at_u, .. } = *self;
        let zeros = 1.0 - rho;
        // Whichever of α and 1 − α is smaller carries the digits.
        let support = if alpha < 0.5 {
            2.0 * (zeros * at_kappa.tail + rho * at_u.tail) - alpha
        } else {
            (1.0 - alpha) - (zeros * at_kappa.inside + rho * at_u.inside)
        };
        let balance = 2.0 * zeros * at_kappa.excess + rho * (at_u.inside / kappa - kappa * w);
        Misses { support, balance }
    }

    #[inline(always)]
    fn newton_step(&self, w: f64, misses: Misses) -> (f64, f64) {
        let Self { rho, kappa, u, at_kappa, at_u, .. } = *self;
        let zeros = 1.0 - rho;
        let support_kappa = -2.0 * zeros * at_kappa.density;
        let support_u = -2.0 * rho * at_u.density;
        let balance_kappa =
            -2.0 * zeros * at_kappa.tail - rho * (at_u.inside / (kappa * kappa) + w);
        let balance_u =
            2.0 * rho * (at_u.density / kappa + kappa * at_u.inside_squared / (u * u * u));
        // Both products have one sign, so the determinant never vanishes.
        let determinant = support_kappa * balance_u - support_u * balance_kappa;
        (
            (support_u * misses.balance - balance_u * misses.support) / determinant,
            (balance_kappa * misses.support - support_kappa * misses.balance) / determinant,
        )
    }

    #[inline(always)]
    fn solution(&self, w: f64, misses: Misses) -> Solution {
        let Self { alpha, rho, kappa, u, at_kappa, at_u, .. } = *self;
        let zeros = 1.0 - rho;
        // τ² = u²/(κ² − u²), with the difference, which cancels for small α, taken from the balance.
        let tau_squared =
            0.5 * rho * u * u * w / (zeros * kappa * at_kappa.excess + rho * u * at_u.excess);
        let (tau, spread) = (tau_squared.sqrt(), 1.0 + tau_squared);
        let q = zeros * tau_squared * at_kappa.excess_squared + rho * spread * at_u.excess_squared;
        let norm = zeros * tau * at_kappa.excess + rho * spread.sqrt() * at_u.excess;
        Solution {
            phase: Phase::Failure,
            mse: alpha * tau_squared,
            q: 2.0 * q,
            m: 2.0 * rho * at_u.tail,
            chi: alpha * kappa * tau,
            q_hat: 1.0 / (kappa * tau),
            chi_hat: 1.0 / (kappa * kappa),
            free_energy: 2.0 * norm,
            alpha_c: self.alpha_c,
            residual: (misses.support.abs() / alpha).max(misses.balance.abs() / (rho * kappa * w)),
        }
    }
}

//! The success phase, α ≥ α_c. The estimate is the signal, and only χ̂ = 1/κ² is unknown.
//!
//! κ ≥ κ_c solves α = F(κ) = ρ(1+κ²) + 2(1−ρ)g(κ). F has its minimum α_c at κ_c,
//! where Newton's method would stall, so each step solves F's local parabola.
//! F″ is decreasing, so from κ_c the steps cannot overshoot.

use super::{Boundary, Phase, Solution};
use crate::numerics::gaussian::{Moments, PEAK_DENSITY};
use crate::numerics::roots::{MAX_STEPS, SETTLED};

pub(super) fn solve(alpha: f64, boundary: &Boundary) -> Option<Solution> {
    let rho = boundary.rho;
    let (kappa, residual) =
        if rho == 0.0 { (f64::INFINITY, 0.0) } else { threshold(alpha, boundary)? };
    Some(Solution {
        phase: Phase::Success,
        mse: 0.0,
        q: rho,
        m: rho,
        chi: 0.0,
        q_hat: f64::INFINITY,
        chi_hat: 1.0 / (kappa * kappa),
        free_energy: 2.0 * PEAK_DENSITY * rho,
        alpha_c: boundary.alpha,
        residual: residual.max(boundary.residual),
    })
}

/// κ and its equation's relative residual.
fn threshold(alpha: f64, boundary: &Boundary) -> Option<(f64, f64)> {
    let rho = boundary.rho;
    let zeros = 1.0 - rho;
    let mut kappa = boundary.kappa;
    let mut settled = false;
    for _ in 0..MAX_STEPS {
        let at = Moments::at(kappa);
        let spare = if rho < 0.5 {
            (alpha - rho) - 2.0 * zeros * at.excess_squared
        } else {
            // 1 − 2g = E + 2κL keeps its digits in the corner α = ρ = 1.
            (alpha - 1.0) + zeros * (at.inside + 2.0 * kappa * at.excess)
        };
        let gap = spare - rho * kappa * kappa;
        if settled || gap <= 0.0 {
            return Some((kappa, gap.abs() / alpha));
        }
        let slope = 2.0 * rho * kappa - 4.0 * zeros * at.excess;
        let curvature = 2.0 * rho + 4.0 * zeros * at.tail;
        let step = 2.0 * gap / (slope + (slope * slope + 2.0 * curvature * gap).sqrt());
        kappa += step;
        settled = step < SETTLED * kappa;
    }
    None
}

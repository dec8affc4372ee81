//! The success phase, α ≥ α_c. The estimate is the signal, and only χ̂ = 1/κ² is unknown.
//!
//! κ ≥ κ_c solves α = F(κ) = ρ(1+κ²) + 2(1−ρ)g(κ). F has its minimum α_c at κ_c,
//! where Newton's method would stall, so each step solves F's local parabola.
//! F″ is decreasing, so from κ_c the steps cannot overshoot.

use super::{Phase, Solution};
use crate::numerics::batch::{self, Search, pick};
use crate::numerics::gaussian::{Moments, PEAK_DENSITY};
use crate::numerics::roots::SETTLED;

pub(super) type Points<const SIZE: usize> = batch::Points<SIZE, 5, 1, 4>;

pub(super) fn empty_signal() -> Solution {
    solution([0.0; 4])
}

#[inline(always)]
pub(super) fn solution([rho, chi_hat, alpha_c, residual]: [f64; 4]) -> Solution {
    Solution {
        phase: Phase::Success,
        mse: 0.0,
        q: rho,
        m: rho,
        chi: 0.0,
        q_hat: f64::INFINITY,
        chi_hat,
        free_energy: 2.0 * PEAK_DENSITY * rho,
        alpha_c,
        residual,
    }
}

pub(super) struct Success;

impl Search<5, 1, 4> for Success {
    #[inline(always)]
    fn guess([_, _, _, kappa_c, _]: [f64; 5]) -> [f64; 1] {
        [kappa_c]
    }

    #[inline(always)]
    fn step([alpha, rho, ..]: [f64; 5], [kappa]: [f64; 1], [at]: [Moments; 1]) -> ([f64; 1], bool) {
        let (gap, zeros) = (gap(alpha, rho, kappa, &at), 1.0 - rho);
        let slope = 2.0 * rho * kappa - 4.0 * zeros * at.excess;
        let curvature = 2.0 * rho + 4.0 * zeros * at.tail;
        let step = 2.0 * gap / (slope + (slope * slope + 2.0 * curvature * gap).sqrt());
        let has_arrived = gap <= 0.0;
        ([pick(has_arrived, kappa, kappa + step)], has_arrived | (step < SETTLED * kappa))
    }

    #[inline(always)]
    fn fields(given: [f64; 5], [kappa]: [f64; 1], [at]: [Moments; 1]) -> [f64; 4] {
        let [alpha, rho, alpha_c, _, boundary_residual] = given;
        let residual = gap(alpha, rho, kappa, &at).abs() / alpha;
        [rho, 1.0 / (kappa * kappa), alpha_c, residual.max(boundary_residual)]
    }
}

/// α − F(κ).
#[inline(always)]
fn gap(alpha: f64, rho: f64, kappa: f64, at: &Moments) -> f64 {
    let zeros = 1.0 - rho;
    let spare = pick(
        rho < 0.5,
        (alpha - rho) - 2.0 * zeros * at.excess_squared,
        // 1 − 2g = E + 2κL keeps its digits in the corner α = ρ = 1.
        (alpha - 1.0) + zeros * (at.inside + 2.0 * kappa * at.excess),
    );
    spare - rho * kappa * kappa
}

//! The success phase, α ≥ α_c. The estimate is the signal, and only χ̂ = 1/κ² is unknown.
//!
//! κ ≥ κ_c solves α = F(κ) = ρ(1+κ²) + 2(1−ρ)g(κ). F has its minimum α_c at κ_c,
//! where Newton's method would stall, so each step solves F's local parabola.
//! F″ is decreasing, so from κ_c the steps cannot overshoot.

use super::{Boundary, Phase, Search, Solution};
use crate::numerics::gaussian::{Moments, PEAK_DENSITY};
use crate::numerics::roots::SETTLED;

pub(super) fn empty_signal() -> Solution {
    recovered(&Boundary::EMPTY, f64::INFINITY, 0.0)
}

fn recovered(boundary: &Boundary, kappa: f64, residual: f64) -> Solution {
    Solution {
        phase: Phase::Success,
        mse: 0.0,
        q: boundary.rho,
        m: boundary.rho,
        chi: 0.0,
        q_hat: f64::INFINITY,
        chi_hat: 1.0 / (kappa * kappa),
        free_energy: 2.0 * PEAK_DENSITY * boundary.rho,
        alpha_c: boundary.alpha,
        residual: residual.max(boundary.residual),
    }
}

pub(super) struct Threshold {
    alpha: f64,
    boundary: Boundary,
    kappa: f64,
    at: Moments,
    settled: bool,
}

impl Threshold {
    pub fn new(alpha: f64, &boundary: &Boundary) -> Self {
        Self { alpha, boundary, kappa: boundary.kappa, at: Moments::default(), settled: false }
    }
}

impl Search for Threshold {
    #[inline(always)]
    fn look(&mut self) {
        self.at = Moments::at(self.kappa);
    }

    #[inline(always)]
    fn step(&mut self) -> Option<Solution> {
        let Self { alpha, boundary: Boundary { rho, .. }, kappa, at, .. } = *self;
        let zeros = 1.0 - rho;
        let spare = if rho < 0.5 {
            (alpha - rho) - 2.0 * zeros * at.excess_squared
        } else {
            // 1 − 2g = E + 2κL keeps its digits in the corner α = ρ = 1.
            (alpha - 1.0) + zeros * (at.inside + 2.0 * kappa * at.excess)
        };
        let gap = spare - rho * kappa * kappa;
        if self.settled || gap <= 0.0 {
            return Some(recovered(&self.boundary, kappa, gap.abs() / alpha));
        }
        let slope = 2.0 * rho * kappa - 4.0 * zeros * at.excess;
        let curvature = 2.0 * rho + 4.0 * zeros * at.tail;
        let step = 2.0 * gap / (slope + (slope * slope + 2.0 * curvature * gap).sqrt());
        self.kappa += step;
        self.settled = step < SETTLED * kappa;
        None
    }
}

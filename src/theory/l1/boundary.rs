//! The L1 recovery boundary, as α_c(ρ) or as ρ_c(α).
//!
//! κ solves ρκ = s(1−ρ)L(κ), and α_c = ρ + s(1−ρ)H(κ), where s counts the signs
//! that an entry may take. Eliminating ρ gives ακ(1 − sH) = (1−α)sφ.

use crate::denoiser::Signs;
use crate::numerics::gaussian::{Moments, PEAK_DENSITY};
use crate::numerics::roots::unit_ratio;

/// A point on the boundary.
#[derive(Clone, Copy, Debug)]
pub struct Boundary {
    pub alpha: f64,
    pub rho: f64,
    /// The threshold, in units of the effective noise.
    pub kappa: f64,
    /// The relative residual of the equation for κ.
    pub residual: f64,
}

impl Boundary {
    pub(super) const EMPTY: Self =
        Self { alpha: 0.0, rho: 0.0, kappa: f64::INFINITY, residual: 0.0 };
    pub(super) const DENSE: Self = Self { alpha: 1.0, rho: 1.0, kappa: 0.0, residual: 0.0 };

    pub fn at_rho(rho: f64, signs: Signs) -> Option<Self> {
        if rho == 0.0 {
            return Some(Self::EMPTY);
        }
        if rho == 1.0 {
            return Some(Self::DENSE);
        }
        let zeros = signs.count() * (1.0 - rho);
        let ratio = |kappa: f64, at: &Moments| rho * kappa / (zeros * at.excess);
        // Exact as ρ → 1, and grows like √ln(1/ρ) as ρ → 0; 9.5 is fitted in between.
        let log_odds = libm::log1p(zeros / rho);
        let bend = log_odds / 9.5;
        let guess = PEAK_DENSITY * log_odds / (1.0 + bend * bend).sqrt().sqrt();
        let kappa = unit_ratio(guess, |kappa| {
            let at = Moments::at(kappa);
            (ratio(kappa, &at), 1.0 + kappa * at.tail / at.excess)
        })?;
        let at = Moments::at(kappa);
        // This form of α_c is stationary in κ, so κ's rounding does not reach it.
        let alpha = rho + (rho * kappa * kappa + zeros * at.excess_squared);
        let residual = (ratio(kappa, &at) - 1.0).abs();
        Some(Self { alpha: alpha.min(1.0), rho, kappa, residual })
    }

    /// From α = 1 on every signal is recovered, so the boundary's end (1, 1) is the answer.
    pub fn at_alpha(alpha: f64, signs: Signs) -> Option<Self> {
        if alpha == 0.0 {
            return Some(Self::EMPTY);
        }
        if alpha >= 1.0 {
            return Some(Self::DENSE);
        }
        let s = signs.count();
        let equation = |kappa: f64| {
            let at = Moments::at(kappa);
            // 1 − sH, without its cancellation at small κ.
            let below = at.inside + (2.0 - s) * at.tail;
            let ratio = alpha * kappa * below / ((1.0 - alpha) * s * at.density);
            (ratio, 1.0 + kappa * (kappa + s * at.density / below))
        };
        let kappa = unit_ratio((-2.0 * libm::log(alpha)).sqrt(), equation)?;
        let at = Moments::at(kappa);
        let residual = (equation(kappa).0 - 1.0).abs();
        Some(Self { alpha, rho: alpha * (at.excess / at.density), kappa, residual })
    }

    /// K/M, the vertical axis of Donoho and Tanner's plots. It tends to 0 with α.
    pub fn k_over_m(&self) -> f64 {
        if self.alpha == 0.0 { 0.0 } else { self.rho / self.alpha }
    }
}

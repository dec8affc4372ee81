//! The LASSO with the penalty λΣ|xᵢ|, for complex orthonormal rows and non-zeros that are
//! circular Gaussian with E|x|² = 1.
//!
//! The equations are the real ones, with the denoiser R·(1 − θ/|R|)₊. Where x₀ has variance v,
//! R is circular with variance σ² = v + τ². With k = θ/σ, P = exp(−k²) and h = ½√π·k·erfc k,
//!
//! ```text
//! D = P − h        E = v(1 − P) + τ²(P − 2h)
//! ```
//!
//! D is less than the support P, since shrinking also flattens the direction around the circle.

use std::f64::consts::SQRT_2;

use super::orthogonal::{Averages, Channel, Equations, Pulls, Shrinkage};
use crate::numerics::gaussian::mills_ratios;
use crate::theory::l1::Boundary;

#[derive(Clone, Copy, Debug)]
pub struct Solution {
    /// The mean of |x̂ − x₀|².
    pub mse: f64,
    pub lambda: f64,
}

/// For α ≤ 1. With no `lambda`, the one of least error. `None` means "not converged".
pub fn solve(alpha: f64, rho: f64, noise: f64, lambda: Option<f64>) -> Option<Solution> {
    let boundary = &Boundary::complex_at_rho(rho)?;
    let (mse, lambda) = match lambda {
        None if rho == 0.0 && noise > 0.0 => (0.0, f64::INFINITY),
        _ if alpha == 0.0 || (rho == 0.0 && noise == 0.0) => (rho, lambda.unwrap_or(0.0)),
        None | Some(0.0) if noise == 0.0 && alpha >= boundary.alpha => (0.0, 0.0),
        _ => {
            let shrinkage = Circular { rho };
            let equations = Equations { shrinkage, boundary, power: 1.0, alpha, noise };
            let (channel, lambda) = equations.solve(lambda)?;
            let at = shrinkage.averages(channel);
            (at.surplus + channel.tau_squared * at.slope, lambda)
        }
    };
    Some(Solution { mse, lambda })
}

#[derive(Clone, Copy)]
struct Circular {
    rho: f64,
}

/// The zeros, or the non-zeros.
struct Part {
    weight: f64,
    variance: f64,
    sigma: f64,
    k: f64,
    /// h/kP, which outlasts the underflow of P.
    reach: f64,
}

impl Circular {
    fn parts(self, Channel { tau_squared, theta }: Channel) -> [Part; 2] {
        [(1.0 - self.rho, 0.0), (self.rho, 1.0)].map(|(weight, variance)| {
            let sigma = f64::sqrt(variance + tau_squared);
            let k = theta / sigma;
            Part { weight, variance, sigma, k, reach: mills_ratios(SQRT_2 * k).0 / SQRT_2 }
        })
    }
}

impl Shrinkage for Circular {
    fn averages(&self, channel: Channel) -> Averages {
        let mut sum = Averages::default();
        for Part { weight, variance, sigma, k, reach } in self.parts(channel) {
            let (outside, inside) = (weight * libm::exp(-k * k), -weight * libm::expm1(-k * k));
            let (h, edge) = (outside * k * reach, outside * (k + reach) / sigma);
            sum.slope += outside - h;
            sum.zeroed += inside + h;
            sum.edge += edge;
            sum.drift += 0.5 * edge * k / sigma;
            sum.surplus += variance * inside - channel.tau_squared * h;
            sum.t += outside * (variance * k - channel.tau_squared * reach) / sigma;
        }
        sum
    }

    fn pulls(&self, channel: Channel) -> Pulls {
        let [zeros, others] = self.parts(channel);
        // Each P is taken relative to that of the non-zeros.
        let rarity = libm::exp(-others.k * others.k / channel.tau_squared);
        let (mut slope, mut bias, mut noise) = (0.0, 0.0, 0.0);
        for (Part { weight, variance, sigma, k, reach }, share) in [(zeros, rarity), (others, 1.0)]
        {
            slope += weight * share * (1.0 - k * reach);
            bias += weight * share * variance * k / sigma;
            noise += weight * share * channel.tau_squared * reach / sigma;
        }
        Pulls { bias: bias / slope, noise: noise / slope }
    }
}

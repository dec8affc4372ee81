//! The LASSO, ½‖y − Ax‖² + λ‖x‖₁, whose estimate behaves as soft(x₀ + τz; θ).

pub mod complex;
pub mod gaussian;
mod orthogonal;
mod saddle;

pub use saddle::saddle;

use self::orthogonal::{Equations, Real, vanishing_kappa};
use super::Rows;
use super::l1::Density;
use crate::denoiser::signal::Signal;
use crate::denoiser::soft_threshold::Thresholded;
use crate::numerics::gaussian::Moments;

/// Below this the support is near to underflow, and only ratios of its parts survive.
const LEAST_SUPPORT: f64 = 1e-200;

#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub signal: &'a Signal,
    pub density: &'a Density,
    pub alpha: f64,
    pub noise: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Solution {
    pub mse: f64,
    pub q: f64,
    pub m: f64,
    pub chi: f64,
    pub support: f64,
    /// NaN if no entry is truly non-zero.
    pub true_positive_rate: f64,
    /// 0 if nothing is discovered.
    pub false_discovery_rate: f64,
    pub lambda: f64,
}

/// With no `lambda`, the one of least error. 0 is the limit λ → 0. `None` means "not converged".
pub fn solve(problem: &Problem, rows: Rows, lambda: Option<f64>) -> Option<Solution> {
    let Problem { signal, density, alpha, noise } = *problem;
    let (rho, alpha_c) = (density.boundary().rho, density.boundary().alpha);
    let power = rho * signal.power();
    let nothing = |lambda| Solution { mse: power, lambda, ..Solution::default() };
    // The estimate is the signal plus this much noise, and is non-zero on this share of its zeros.
    let unbiased = |mse: f64, false_share: f64| {
        let support = rho + (1.0 - rho) * false_share;
        let false_discovery_rate = (1.0 - rho) * false_share / support;
        Solution {
            mse,
            q: power + mse,
            m: power,
            support,
            true_positive_rate: 1.0,
            false_discovery_rate,
            ..nothing(0.0)
        }
    };
    let solution = match lambda {
        None if rho == 0.0 && noise > 0.0 => nothing(f64::INFINITY),
        _ if alpha == 0.0 || (rho == 0.0 && noise == 0.0) => nothing(lambda.unwrap_or(0.0)),
        None | Some(0.0) if noise == 0.0 && alpha >= alpha_c => {
            let kappa = match rows {
                Rows::Independent => 1.0 / density.solve(alpha)?.chi_hat.sqrt(),
                Rows::Orthonormal => vanishing_kappa(alpha, density.boundary())?,
            };
            unbiased(0.0, 2.0 * Moments::at(kappa).tail)
        }
        Some(0.0) if alpha >= 1.0 => match rows {
            Rows::Independent => unbiased(noise / (alpha - 1.0), 1.0),
            Rows::Orthonormal => unbiased(noise, 1.0),
        },
        _ => match rows {
            Rows::Independent => {
                let saddle = saddle(problem, lambda)?;
                thresholded(saddle.denoiser, saddle.lambda)
            }
            Rows::Orthonormal => {
                let (shrinkage, boundary) = (Real { signal, rho }, density.boundary());
                let equations =
                    Equations { shrinkage, boundary, power: signal.power(), alpha, noise };
                let (channel, lambda) = equations.solve(lambda)?;
                thresholded(shrinkage.denoiser(channel), lambda)
            }
        },
    };
    Some(if rho == 0.0 { Solution { true_positive_rate: f64::NAN, ..solution } } else { solution })
}

fn thresholded(denoiser: Thresholded, lambda: f64) -> Solution {
    let (risk, estimate) = (denoiser.risk(), denoiser.estimate());
    let false_discovery_rate = if risk.support > LEAST_SUPPORT {
        risk.false_support / risk.support
    } else {
        let tails = denoiser.tails();
        tails.false_support / (tails.false_support + tails.true_support)
    };
    Solution {
        // Among subnormal numbers the terms can round to a sum below 0.
        mse: risk.mse().max(0.0),
        q: estimate.q,
        m: estimate.m,
        chi: denoiser.theta * risk.support,
        support: risk.support.min(1.0),
        true_positive_rate: (risk.true_support / denoiser.rho).min(1.0),
        false_discovery_rate,
        lambda,
    }
}

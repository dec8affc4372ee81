//! The LASSO's two equations, ατ² = Δ + MSE and λ = θ(α − S).
//!
//! For any τ the second has exactly one θ, and along that curve the first has exactly one
//! root, so two nested bracketed searches cannot fail. For the best λ, θ minimises the MSE instead.

use super::Problem;
use crate::denoiser::soft_threshold::{Risk, Thresholded};
use crate::numerics::roots::{falling_root, falling_root_by_secant};

/// For ln τ² and ln θ: wider than any solution, and safe from overflow.
const BRACKET: (f64, f64) = (-250.0, 150.0);

/// A point whose relative residual is larger has not converged.
pub(super) const LARGEST_RESIDUAL: f64 = 1e-10;

pub struct Saddle<'a> {
    pub denoiser: Thresholded<'a>,
    pub lambda: f64,
    /// The larger relative residual of the two equations.
    pub residual: f64,
}

/// For α > 0 and a solution with 0 < τ, θ < ∞. `None` for `lambda` asks for the best one.
pub fn saddle<'a>(problem: &Problem<'a>, lambda: Option<f64>) -> Option<Saddle<'a>> {
    let Problem { signal, density, noise, .. } = *problem;
    let boundary = density.boundary();
    // Nearer the boundary than this, rounding could put the equations on its other side.
    let is_noiseless = noise == 0.0 && lambda.is_none_or(|lambda| lambda == 0.0);
    let limit = if is_noiseless { boundary.alpha * (1.0 - 2e-15) } else { f64::INFINITY };
    let alpha = problem.alpha.min(limit);

    let (power, least_theta) = (signal.power(), lambda.unwrap_or(0.0) / alpha);
    let depth = (1.0 - alpha / boundary.alpha).max(0.0);
    let mse = boundary.rho * power.min(power * depth * depth + least_theta * least_theta);
    let guess = libm::log((noise + mse) / alpha);
    let log_theta =
        libm::log(least_theta + libm::exp(0.5 * guess) * boundary.kappa.clamp(0.5, 5.0));
    let denoiser = Thresholded { signal, rho: boundary.rho, tau_squared: 0.0, theta: 0.0 };
    let mut search = Search {
        alpha,
        noise,
        lambda,
        denoiser,
        log_tau_squared: guess,
        log_theta,
        elasticity: 0.5,
    };

    let root = falling_root(guess, BRACKET, |at| search.imbalance(at).unwrap_or((f64::NAN, 0.0)))?;
    search.settle_theta(root)?;
    search.finish()
}

struct Search<'a> {
    alpha: f64,
    noise: f64,
    lambda: Option<f64>,
    denoiser: Thresholded<'a>,
    log_tau_squared: f64,
    log_theta: f64,
    /// d ln θ/d ln τ², which predicts the next θ.
    elasticity: f64,
}

impl<'a> Search<'a> {
    /// α − S, from whichever of S and 1 − S carries the digits.
    fn slack(&self, risk: &Risk) -> f64 {
        if self.alpha < 0.5 { self.alpha - risk.support } else { (self.alpha - 1.0) + risk.zeroed }
    }

    /// Δ + MSE − ατ².
    fn excess_error(&self, risk: &Risk) -> f64 {
        self.noise + risk.surplus() - self.denoiser.tau_squared * self.slack(risk)
    }

    /// Finds θ for this τ². The denoiser, whose risk is returned, is left within 1e-9 of it.
    fn settle_theta(&mut self, log_tau_squared: f64) -> Option<Risk> {
        let guess = self.log_theta + self.elasticity * (log_tau_squared - self.log_tau_squared);
        self.log_tau_squared = log_tau_squared;
        self.denoiser.tau_squared = libm::exp(log_tau_squared);
        let (alpha, denoiser) = (self.alpha, &mut self.denoiser);
        let Some(lambda) = self.lambda else {
            self.log_theta = falling_root_by_secant(guess, BRACKET, |at| {
                denoiser.theta = libm::exp(at);
                let tails = denoiser.tails();
                libm::log(tails.noise / tails.bias)
            })?;
            return Some(denoiser.risk());
        };
        let mut risk = Risk::default();
        self.log_theta = falling_root(guess, BRACKET, |at| {
            denoiser.theta = libm::exp(at);
            risk = denoiser.risk();
            let (pull, edge) = (lambda / denoiser.theta, denoiser.theta * risk.edge);
            if alpha < 0.5 {
                let taken = risk.support + pull;
                (libm::log(taken / alpha), -(edge + pull) / taken)
            } else {
                let (owed, spare) =
                    ((1.0 - alpha).max(0.0) + pull, (alpha - 1.0).max(0.0) + risk.zeroed);
                (libm::log(owed / spare), -pull / owed - edge / spare)
            }
        })?;
        Some(risk)
    }

    /// ln[(Δ + MSE)/ατ²] and its slope in ln τ².
    fn imbalance(&mut self, log_tau_squared: f64) -> Option<(f64, f64)> {
        let risk = self.settle_theta(log_tau_squared)?;
        let Thresholded { tau_squared, theta, .. } = self.denoiser;
        let mut slope =
            tau_squared * (2.0 * tau_squared * risk.drift - theta * risk.edge - self.slack(&risk));
        let mut excess = self.excess_error(&risk);
        if let Some(lambda) = self.lambda {
            let elasticity = tau_squared * risk.drift / (theta * risk.edge + lambda / theta);
            self.elasticity = if elasticity.abs() < 1.0 { elasticity } else { 0.5 };
            slope += 2.0 * risk.t * theta * elasticity;
            excess += 2.0 * risk.t * (libm::exp(self.log_theta) - theta);
        }
        let scale = self.alpha * tau_squared;
        let ratio = (excess / scale).max(-1.0);
        Some((libm::log1p(ratio), (slope / scale - ratio) / (1.0 + ratio)))
    }

    fn finish(mut self) -> Option<Saddle<'a>> {
        self.denoiser.theta = libm::exp(self.log_theta);
        let (risk, Thresholded { tau_squared, theta, .. }) = (self.denoiser.risk(), self.denoiser);
        // At the best θ, T = 0, and the first equation gives α − S without a subtraction.
        let lambda = self.lambda.unwrap_or(theta * (self.noise + risk.k) / tau_squared);
        let misses = [self.excess_error(&risk) / tau_squared, self.slack(&risk) - lambda / theta];
        let residual = misses[0].abs().max(misses[1].abs()) / self.alpha;
        (residual < LARGEST_RESIDUAL).then_some(Saddle {
            denoiser: self.denoiser,
            lambda,
            residual,
        })
    }
}

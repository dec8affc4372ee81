//! Denoisers: the estimate η(r) of one entry x, which is seen as r = x + Σz with z standard normal.
//!
//! A prior's denoiser is its posterior mean. A penalty J's minimises (x − r)²/2Σ² + J(x).
//! Solvers and the theory call the same ones.

pub mod circular;
pub mod mixture;
pub mod penalty;
pub mod signal;
pub mod soft_threshold;
pub mod sparse_gaussian;
pub mod survey;
pub mod undecimated;

pub use soft_threshold::Signs;

use crate::numerics::quadrature::normal_average;
use mixture::Law;
use signal::{Component, Prior, Signal};

pub trait Denoiser: Sync {
    fn estimate(&self, seen: Seen) -> Estimate;

    /// The same, for a denoiser that learns from more than its estimates.
    #[inline]
    fn estimate_and_note(&mut self, seen: Seen) -> Estimate {
        self.estimate(seen)
    }

    /// Whether it is such a one, so that entries must come to it one by one.
    fn takes_notes(&self) -> bool {
        false
    }

    /// Of every entry, given how each is seen. The two parts of a complex one may share what they see.
    fn estimate_all(&self, seen: &dyn Fn(usize) -> Seen, estimates: &mut Estimates) {
        (0..estimates.means.len())
            .for_each(|index| estimates.set(index, self.estimate(seen(index))));
    }

    /// Revises its own parameters, from its estimates of all entries.
    fn learn(&mut self, _estimates: &Estimates) {}

    /// The prior that it has learned, if it is one that learns.
    fn law(&self) -> Option<Law> {
        None
    }

    /// E(η(x₀ + √v·z) − x₀)², if a share ρ of the entries follow `signal` and the rest are 0.
    fn risk(&self, signal: &Signal, rho: f64, v: f64) -> f64 {
        risk_by_quadrature(self, &Prior::new(signal, rho), v)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Seen {
    /// r.
    pub value: f64,
    /// 1/Σ².
    pub precision: f64,
}

impl Seen {
    pub const NOTHING: Self = Self { value: 0.0, precision: 0.0 };

    /// `field` is r/Σ². Fields and precisions of separate observations add up.
    #[inline]
    pub fn from_field(field: f64, precision: f64) -> Self {
        if precision > 0.0 { Self { value: field / precision, precision } } else { Self::NOTHING }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    /// η(r).
    pub mean: f64,
    /// Σ²η′(r), which for a prior is the posterior variance.
    pub variance: f64,
    /// The chance that the entry is not 0.
    pub nonzero: f64,
}

/// An [`Estimate`] of each entry.
#[derive(Clone, Debug)]
pub struct Estimates {
    pub means: Vec<f64>,
    pub variances: Vec<f64>,
    pub nonzeros: Vec<f64>,
}

impl Estimates {
    /// Before anything is seen.
    pub fn new(denoiser: &impl Denoiser, length: usize) -> Self {
        let Estimate { mean, variance, .. } = denoiser.estimate(Seen::NOTHING);
        Self {
            means: vec![mean; length],
            variances: vec![variance; length],
            nonzeros: vec![0.0; length],
        }
    }

    #[inline]
    pub fn set(&mut self, index: usize, estimate: Estimate) {
        self.means[index] = estimate.mean;
        self.variances[index] = estimate.variance;
        self.nonzeros[index] = estimate.nonzero;
    }
}

/// Within a Gaussian component, r is normal and x₀ given r is too. The error is that posterior's
/// variance plus the mean square distance of η from its mean, which is one integral over r.
pub fn risk_by_quadrature(denoiser: &(impl Denoiser + ?Sized), truth: &Prior, v: f64) -> f64 {
    let within = |part: &Component| {
        let seen = |z: f64| Seen {
            value: part.mean + (part.variance + v).sqrt() * z,
            precision: v.recip(),
        };
        part.weight
            * normal_average(|z| {
                let best = part.observe(seen(z));
                best.variance + (denoiser.estimate(seen(z)).mean - best.mean).powi(2)
            })
    };
    truth.components.iter().map(within).sum()
}

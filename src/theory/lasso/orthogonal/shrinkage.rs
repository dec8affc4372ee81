//! What the equations need to know of soft thresholding, be it real or complex.

use crate::denoiser::signal::Signal;
use crate::denoiser::soft_threshold::Thresholded;

/// x₀ + τz, thresholded at θ.
#[derive(Clone, Copy)]
pub struct Channel {
    pub tau_squared: f64,
    pub theta: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Averages {
    /// D, the mean slope, and Z = 1 − D with digits of its own.
    pub slope: f64,
    pub zeroed: f64,
    /// −∂D/∂θ and ∂D/∂τ².
    pub edge: f64,
    pub drift: f64,
    /// E − Dτ².
    pub surplus: f64,
    /// ½ ∂E/∂θ.
    pub t: f64,
}

/// T/D = bias − noise, which outlasts the underflow of both T and D.
pub struct Pulls {
    pub bias: f64,
    pub noise: f64,
}

pub trait Shrinkage {
    fn averages(&self, channel: Channel) -> Averages;
    fn pulls(&self, channel: Channel) -> Pulls;
}

impl Channel {
    /// A is square, so Aᵀy is x₀ plus the noise alone.
    pub(super) fn without_interference(noise: f64, lambda: f64) -> Self {
        if noise > 0.0 {
            return Self { tau_squared: noise, theta: lambda };
        }
        // The averages divide by τ, and a trace of it must not lift an entry of size λ past θ.
        Self { tau_squared: 1e-100, theta: lambda * (1.0 + 4.0 * f64::EPSILON) }
    }
}

impl Averages {
    /// ∂E/∂τ² − D.
    pub(super) fn bend(&self, Channel { tau_squared, theta }: Channel) -> f64 {
        2.0 * tau_squared * self.drift - theta * self.edge
    }
}

/// For a real signal, the mean slope is the support.
#[derive(Clone, Copy)]
pub struct Real<'a> {
    pub signal: &'a Signal,
    pub rho: f64,
}

impl<'a> Real<'a> {
    pub fn denoiser(self, Channel { tau_squared, theta }: Channel) -> Thresholded<'a> {
        Thresholded { signal: self.signal, rho: self.rho, tau_squared, theta }
    }
}

impl Shrinkage for Real<'_> {
    fn averages(&self, channel: Channel) -> Averages {
        let risk = self.denoiser(channel).risk();
        Averages {
            slope: risk.support,
            zeroed: risk.zeroed,
            edge: risk.edge,
            drift: risk.drift,
            surplus: risk.surplus(),
            t: risk.t,
        }
    }

    fn pulls(&self, channel: Channel) -> Pulls {
        let tails = self.denoiser(channel).tails();
        let support = tails.false_support + tails.true_support;
        Pulls { bias: tails.bias / support, noise: tails.noise / support }
    }
}

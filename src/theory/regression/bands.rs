//! The signal's side, for a proximal map η that is linear on each of a few bands of r.
//!
//! Within a component N(m, s) of the prior, r = m + σz with σ² = s + τ², and x₀ given r has the
//! mean b = m + sz/σ and the variance sτ²/σ². The error is that variance plus ⟨(η − b)²⟩. On a
//! band η − b is linear in z, and is formed without subtracting x₀ from η, so τ may be tiny.

use crate::denoiser::penalty::Penalty;
use crate::denoiser::signal::Component;
use crate::numerics::gaussian::{Moments, window_moments};

/// Sums over r > 0. Those over r < 0 are the same for the mirrored component.
#[derive(Clone, Copy, Default)]
pub struct Averages {
    /// ⟨(η − b)²⟩.
    pub error: f64,
    /// ⟨η′⟩, which counts a jump.
    pub slope: f64,
    /// ⟨η′²⟩, which does not.
    pub slope_squared: f64,
    pub support: f64,
    /// ⟨1 − η′⟩ and ⟨(r − η)²⟩, which keep their digits where η is nearly r.
    pub damping: f64,
    pub shrinkage: f64,
}

/// One component of the prior, seen through noise of variance τ².
#[derive(Clone, Copy)]
pub struct Blurred {
    pub mean: f64,
    pub variance: f64,
    pub tau_squared: f64,
    pub sigma: f64,
}

/// η = gain·(r − shift).
#[derive(Clone, Copy)]
pub struct Line {
    pub gain: f64,
    /// 1 − gain, with its own digits.
    pub damping: f64,
    pub shift: f64,
}

impl Line {
    const ZERO: Self = Self { gain: 0.0, damping: 1.0, shift: 0.0 };

    /// The solution of η + shift + stiffness·η = r.
    fn new(shift: f64, stiffness: f64) -> Self {
        let gain = (1.0 + stiffness).recip();
        Self { gain, damping: stiffness * gain, shift }
    }
}

impl Blurred {
    pub fn new(part: &Component, tau_squared: f64) -> Self {
        let sigma = (part.variance + tau_squared).sqrt();
        Self { mean: part.mean, variance: part.variance, tau_squared, sigma }
    }

    pub fn z(&self, r: f64) -> f64 {
        (r - self.mean) / self.sigma
    }

    pub fn averages(&self, penalty: Penalty, t: f64) -> Averages {
        let (lambda, theta) = (penalty.lambda(), t * penalty.threshold());
        let (mut sums, mut from) = (Averages::default(), self.z(0.0));
        let mut band = |line, end: f64| {
            let to = self.z(end).max(from);
            self.add(&mut sums, line, [from, to]);
            from = to;
        };
        let Some([bend, flat]) = penalty.knots() else {
            band(Line::ZERO, theta);
            band(Line::new(theta, t * penalty.curvature(1.0)), f64::INFINITY);
            return sums;
        };
        let (soft, kept) = (Line::new(theta, 0.0), Line::new(0.0, 0.0));
        if bend + theta < flat {
            let stiffness = -theta / (flat - bend);
            band(Line::ZERO, theta);
            band(soft, bend + theta);
            band(Line::new(-stiffness * flat, stiffness), flat);
            band(kept, f64::INFINITY);
        } else {
            // η jumps to r, where that costs as much as shrinking does.
            let height = penalty.value(flat);
            let tie = height / lambda + 0.5 * theta;
            let jump = if tie > theta { tie } else { (2.0 * t * height).sqrt() };
            band(Line::ZERO, theta.min(jump));
            band(soft, jump);
            band(kept, f64::INFINITY);
            let rise = theta.min(jump) * Moments::at(self.z(jump).abs()).density / self.sigma;
            sums.slope += rise;
            sums.damping -= rise;
        }
        sums
    }

    pub fn add(&self, sums: &mut Averages, Line { gain, damping, shift }: Line, ends: [f64; 2]) {
        if ends[0] >= ends[1] {
            return;
        }
        let (centre, [mass, first, second]) = moments_between(ends);
        let rise = (gain * self.tau_squared - damping * self.variance) / self.sigma;
        let level = rise * centre - damping * self.mean - gain * shift;
        let square = |level: f64, rise: f64| {
            (level * (level * mass + 2.0 * rise * first) + rise * rise * second).max(0.0)
        };
        sums.error += square(level, rise);
        sums.shrinkage += square(
            damping * (self.mean + self.sigma * centre) + gain * shift,
            damping * self.sigma,
        );
        sums.damping += damping * mass;
        sums.slope += gain * mass;
        sums.slope_squared += gain * gain * mass;
        sums.support += if gain > 0.0 { mass } else { 0.0 };
    }
}

/// A centre, and E[(z − centre)ᵏ; low < z < high] for k = 0, 1, 2.
fn moments_between([low, high]: [f64; 2]) -> (f64, [f64; 3]) {
    if low + high < 0.0 {
        let (centre, [mass, first, second]) = moments_between([-high, -low]);
        return (-centre, [mass, -first, second]);
    }
    let (middle, half) = (0.5 * (low + high), 0.5 * (high - low));
    if half * (1.0 + middle) < 0.02 {
        let [mass, first, second] = window_moments(middle, half);
        return (middle, [mass, -first, second]);
    }
    let beyond = |z: f64| {
        let at = Moments::at_signed(z);
        [at.tail, at.density, at.tail + z * at.density]
    };
    let is_negligible = high * high > 90.0 + low.max(0.0).powi(2) || high == f64::INFINITY;
    let (near, far) = (beyond(low), if is_negligible { [0.0; 3] } else { beyond(high) });
    (0.0, [0, 1, 2].map(|k| near[k] - far[k]))
}

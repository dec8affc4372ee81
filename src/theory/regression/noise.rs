//! The measurements' side: p = P(|u| < c) and ⟨min(u², c²)⟩, for a residual u = w + √E·z.
//!
//! Both are sums of positive partial moments, so a small c loses no digits.

use crate::numerics::gaussian::Moments;

/// No normal variable is this many deviations from its mean.
const NEVER: f64 = 40.0;

/// w has `outlier_variance` with probability `outliers`, and otherwise `variance`.
#[derive(Clone, Copy, Debug)]
pub struct Noise {
    pub variance: f64,
    pub outliers: f64,
    pub outlier_variance: f64,
}

impl Noise {
    /// Weights and variances.
    fn parts(&self) -> impl Iterator<Item = (f64, f64)> {
        [(1.0 - self.outliers, self.variance), (self.outliers, self.outlier_variance)]
            .into_iter()
            .filter(|&(weight, _)| weight > 0.0)
    }

    /// E w².
    pub fn power(&self) -> f64 {
        self.parts().map(|(weight, variance)| weight * variance).sum()
    }

    /// The variance of its narrower part.
    pub(super) fn least(&self) -> f64 {
        self.parts().map(|(_, variance)| variance).fold(f64::INFINITY, f64::min)
    }

    /// p and ⟨min(u², c²)⟩/p², if the narrower part of u has the variance `narrow`.
    pub(super) fn clipped(&self, narrow: f64, cut: f64) -> (f64, f64) {
        let (least, power) = (self.least(), self.power());
        let deviation = |variance: f64| (narrow + (variance - least)).sqrt();
        if cut == f64::INFINITY {
            return (1.0, narrow + (power - least).max(0.0));
        }
        let widest = self.parts().map(|(_, variance)| variance).fold(0.0, f64::max);
        let cut = cut.min(NEVER * deviation(widest));
        let (mut inside, mut square) = (0.0, 0.0);
        for (weight, variance) in self.parts() {
            let x = cut / deviation(variance);
            let at = Moments::at(x);
            inside += weight * at.inside;
            square += weight * (at.inside_squared / x / x + 2.0 * at.tail);
        }
        (inside, square * (cut / inside).powi(2))
    }

    /// 1 − p and ⟨min(u², c²)⟩ − `narrow`, with their own digits if c is large.
    pub(super) fn outside(&self, narrow: f64, cut: f64) -> (f64, f64) {
        self.parts().fold((0.0, 0.0), |(outside, excess), (weight, variance)| {
            let extra = variance - self.least();
            let x = (cut / (narrow + extra).sqrt()).min(NEVER);
            let at = Moments::at(x);
            let own = match x < 1.0 {
                true => (narrow + extra) * (at.inside_squared + 2.0 * x * x * at.tail) - narrow,
                false => extra - 2.0 * (narrow + extra) * (at.excess_squared + 2.0 * x * at.excess),
            };
            (outside + 2.0 * weight * at.tail, excess + weight * own)
        })
    }
}

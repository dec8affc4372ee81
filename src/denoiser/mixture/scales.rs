//! A sparse prior whose non-zeros are a mixture of Gaussians, all learned by expectation
//! maximisation (Vila and Schniter 2013).
//!
//! A real signal's non-zeros differ in size by many powers of ten. One Gaussian fits only the largest
//! of them, and takes the rest for zeros.

use super::learning::{Known, Law, Totals};
use super::{Observed, Weight};
use crate::denoiser::signal::{Component, Prior};
use crate::denoiser::{Denoiser, Estimate, Estimates, Seen};

/// The variances at the start, against the mean square of a non-zero. On fifteen signals and four
/// coupled matrices, these recovered in all 60 cases, three or four in 59, and one in 29.
const SCALES: [f64; 6] = [100.0, 10.0, 1.0, 0.1, 0.01, 0.001];
/// Keeps a component that has lost its entries from vanishing for good.
const LEAST_WEIGHT: f64 = 1e-100;

pub struct LearnedScales {
    /// Each component, with its share of all entries as `rho`.
    laws: [Law; SCALES.len()],
    given_rho: Option<f64>,
    /// The zeros first.
    prior: Prior,
    totals: [Totals; SCALES.len()],
}

impl LearnedScales {
    /// From a law of mean 0. Larger components start rarer, so that none outweighs it.
    pub fn new(start: Law, given_rho: Option<f64>) -> Self {
        let whole: f64 = SCALES.iter().map(|scale| 1.0 / (1.0 + scale)).sum();
        let laws = SCALES.map(|scale| Law {
            rho: start.rho / (1.0 + scale) / whole,
            mean: 0.0,
            variance: scale * start.variance,
        });
        Self { laws, given_rho, prior: prior_of(&laws), totals: Default::default() }
    }
}

fn rho_of(laws: &[Law]) -> f64 {
    laws.iter().map(|law| law.rho).sum()
}

fn prior_of(laws: &[Law]) -> Prior {
    let zero =
        Component { weight: (1.0 - rho_of(laws)).max(LEAST_WEIGHT), mean: 0.0, variance: 0.0 };
    let others = laws.iter().map(|&Law { rho, mean, variance }| Component {
        weight: rho.max(LEAST_WEIGHT),
        mean,
        variance,
    });
    Prior::of_components([zero].into_iter().chain(others).collect())
}

impl Denoiser for LearnedScales {
    fn estimate(&self, seen: Seen) -> Estimate {
        self.prior.estimate(seen)
    }

    fn estimate_and_note(&mut self, seen: Seen) -> Estimate {
        let (estimate, whole) = self.prior.posterior(seen);
        for (part, totals) in self.prior.components[1..].iter().zip(&mut self.totals) {
            let Observed { weight: Weight { factor, exponent }, mean, variance } =
                part.observe(seen);
            let chance = factor / whole.factor * libm::exp(exponent - whole.exponent);
            totals.entries += 1;
            totals.nonzeros += chance;
            totals.first += chance * mean;
            totals.second += chance * (mean * mean + variance);
        }
        estimate
    }

    fn takes_notes(&self) -> bool {
        true
    }

    fn learn(&mut self, _: &Estimates) {
        for (law, totals) in self.laws.iter_mut().zip(std::mem::take(&mut self.totals)) {
            *law = law.revised(&totals, &Known::default());
        }
        if let Some(rho) = self.given_rho {
            let correction = rho / rho_of(&self.laws);
            self.laws.iter_mut().for_each(|law| law.rho *= correction);
        }
        self.prior = prior_of(&self.laws);
    }

    /// With the mean and the variance of all the non-zeros together.
    fn law(&self) -> Option<Law> {
        let rho = self.given_rho.unwrap_or_else(|| rho_of(&self.laws).min(1.0));
        let average = |of: &dyn Fn(&Law) -> f64| {
            self.laws.iter().map(|law| law.rho * of(law)).sum::<f64>() / rho
        };
        let mean = average(&|law| law.mean);
        Some(Law { rho, mean, variance: average(&|law| (law.mean - mean).powi(2) + law.variance) })
    }
}

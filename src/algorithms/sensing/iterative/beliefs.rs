//! What a Bayesian method believes of each entry, and of the prior and the noise.
//!
//! Whatever it is not told is learned by expectation maximisation, one update an iteration
//! (Krzakala et al. 2012), from the start that Vila and Schniter (2013) propose.

use crate::algorithms::linear::square;
use crate::algorithms::sensing::{Evidence, System};
use crate::theory::l1::{Boundary, Signs};
use crate::theory::signal::{Component, Prior, Signal};

/// The least noise, as a share of y's power. With none, the error rises again from rounding level.
const NOISE_FLOOR: f64 = 1e-24;
/// The least learned variance, as a share of the squared mean. At 0 the mean could not move.
const VARIANCE_FLOOR: f64 = 1e-8;

#[derive(Clone, Default)]
pub struct Knowledge {
    pub rho: Option<f64>,
    /// The whole law of a non-zero entry. Without it the law is Gaussian, with these moments.
    pub signal: Option<Signal>,
    pub mean: Option<f64>,
    pub variance: Option<f64>,
    pub noise: Option<f64>,
}

/// The values in use at the end, whether learned or given.
#[derive(Clone, Copy, Debug)]
pub struct Learned {
    pub rho: f64,
    pub mean: f64,
    pub variance: f64,
    pub noise: f64,
}

#[derive(Clone)]
pub struct Beliefs {
    knowledge: Knowledge,
    pub learned: Learned,
    pub prior: Prior,
    floor: f64,
    /// Of each entry's posterior.
    pub means: Vec<f64>,
    pub variances: Vec<f64>,
    chances: Vec<f64>,
}

impl Knowledge {
    fn prior(&self, Learned { rho, mean, variance, .. }: Learned) -> Prior {
        match &self.signal {
            Some(signal) => Prior::new(signal, rho),
            None => Prior::new(&Signal::mixture([Component { weight: 1.0, mean, variance }]), rho),
        }
    }
}

impl Beliefs {
    pub fn new(system: &System, knowledge: &Knowledge) -> Self {
        let (rows, columns) = (system.rows() as f64, system.columns());
        let power = square(&system.y) / rows;
        let boundary = Boundary::at_alpha((rows / columns as f64).min(0.9), Signs::Both);
        let rho = knowledge.rho.unwrap_or(boundary.map_or(0.1, |boundary| boundary.rho));
        let (noise, floor) = (knowledge.noise.unwrap_or(power / 101.0), NOISE_FLOOR * power);
        let gain = rho * square(&system.norms) / rows;
        let size = if gain > 0.0 { (power - noise).max(power / 100.0) / gain } else { 0.0 };
        let mean = knowledge.mean.unwrap_or(0.0);
        let variance = knowledge.variance.unwrap_or((size - mean * mean).max(size / 10.0));
        let learned = Learned { rho, mean, variance, noise: noise.max(floor) };
        let prior = knowledge.prior(learned);
        let [means, variances, chances] =
            [prior.mean, prior.variance, 0.0].map(|start| vec![start; columns]);
        Self { knowledge: knowledge.clone(), learned, prior, floor, means, variances, chances }
    }

    /// Revises an entry, given that it looks like `field`/`precision`, with variance 1/`precision`.
    #[inline]
    pub fn observe(&mut self, index: usize, field: f64, precision: f64) {
        let posterior = self.prior.posterior(field, precision);
        (self.means[index], self.variances[index]) = (posterior.mean, posterior.variance);
        self.chances[index] = posterior.nonzero;
    }

    pub fn learn_prior(&mut self) {
        let (count, known) = (self.chances.iter().sum::<f64>(), &self.knowledge);
        if count <= 1e-6 {
            return;
        }
        let first = self.means.iter().sum::<f64>() / count;
        let second = (square(&self.means) + self.variances.iter().sum::<f64>()) / count;
        let mean = known.mean.unwrap_or(first);
        let variance = known
            .variance
            .unwrap_or((second - mean * (2.0 * first - mean)).max(VARIANCE_FLOOR * second));
        let rho = known.rho.unwrap_or(count / self.means.len() as f64);
        self.learned = Learned { rho, mean, variance, ..self.learned };
        self.prior = known.prior(self.learned);
    }

    /// From misfits, each with the variance that the doubt about x alone would give it.
    pub fn learn_noise(&mut self, misfits: impl Iterator<Item = (f64, f64)>) {
        let noise = self.learned.noise;
        let (mut count, mut surprise, mut seen, mut expected, mut excess) =
            (0f64, 0.0, 0.0, 0.0, 0.0);
        for (misfit_squared, doubt) in misfits {
            let (ratio, share) = (misfit_squared / (noise + doubt), noise / (noise + doubt));
            (count, surprise, excess) =
                (count + 1.0, surprise + ratio, excess + misfit_squared - doubt);
            (seen, expected) = (seen + ratio * share, expected + share);
        }
        let updated = noise * seen / expected;
        // At finite N, a method can grow sure of a wrong x and never leave it. Misfits far
        // beyond chance show that, and count as noise for as long as they last.
        let is_too_sure = surprise > count + 5.0 * (2.0 * count).sqrt();
        self.set_noise(if is_too_sure {
            updated.max(excess / count)
        } else if self.knowledge.noise.is_some() {
            updated.min(noise)
        } else {
            updated
        });
    }

    /// Never below a noise that was given.
    pub fn set_noise(&mut self, noise: f64) {
        self.learned.noise = noise.max(self.floor).max(self.knowledge.noise.unwrap_or(0.0));
    }

    pub fn into_evidence(self) -> Evidence {
        let support = self.chances.iter().filter(|&&chance| chance > 0.5).count();
        Evidence::Posterior { variance: self.variances, support, learned: self.learned }
    }
}

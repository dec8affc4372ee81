//! One trial of compressed sensing: a random A and x₀, and how closely an algorithm finds x₀.

use std::f64::consts::PI;

use faer::Mat;
use rand::RngExt;
use rand::seq::index;
use rand_chacha::ChaCha8Rng;

use super::{Outcome, normal, sparse_signal, stream};
use crate::algorithms::Clock;
use crate::algorithms::linear::{distance_squared, largest, square, times, transposed_times};
use crate::algorithms::sensing::iterative::Knowledge;
use crate::algorithms::sensing::{
    Algorithm, DEFAULT_ITERATIONS, Ending, Failure, Method, System, recover,
};
use crate::grid::{Stop, Stopped};
use crate::theory::signal::Signal;

/// As a share of the λ that makes x zero, this stands in for λ → 0 where no x fits y.
const VANISHING_LAMBDA: f64 = 1e-10;

/// Each has a mean square entry of 1/N. The last two need M ≤ N.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matrix {
    Gaussian,
    Rademacher,
    Orthogonal,
    Cosine,
}

impl Matrix {
    pub const NAMES: &[&str] = &["gaussian", "rademacher", "orthogonal", "dct"];
    pub const ALL: [Self; 4] = [Self::Gaussian, Self::Rademacher, Self::Orthogonal, Self::Cosine];

    pub fn has_independent_entries(self) -> bool {
        matches!(self, Self::Gaussian | Self::Rademacher)
    }

    fn draw(self, rows: usize, columns: usize, random: &mut ChaCha8Rng) -> Mat<f64> {
        let size = (columns as f64).sqrt().recip();
        match self {
            Self::Gaussian => Mat::from_fn(rows, columns, |_, _| size * normal(random)),
            Self::Rademacher => {
                Mat::from_fn(rows, columns, |_, _| if random.random() { size } else { -size })
            }
            Self::Orthogonal => {
                let tall = Mat::from_fn(columns, rows, |_, _| normal(random));
                tall.qr().compute_thin_Q().transpose().to_owned()
            }
            Self::Cosine => {
                let frequencies = index::sample(random, columns, rows).into_vec();
                let wave = |step: usize| {
                    2f64.sqrt() * size * libm::cos(PI * step as f64 / (2 * columns) as f64)
                };
                let period: Vec<_> = (0..4 * columns).map(wave).collect();
                Mat::from_fn(rows, columns, |row, column| match frequencies[row] {
                    0 => size,
                    frequency => period[frequency * (2 * column + 1) % period.len()],
                })
            }
        }
    }
}

/// All that an instance depends on, but for its trial's number.
#[derive(Clone, Copy)]
pub struct Ensemble<'a> {
    pub length: usize,
    pub measurements: usize,
    pub nonzeros: usize,
    pub noise: f64,
    pub matrix: Matrix,
    pub signal: &'a Signal,
    pub seed: u64,
}

impl Ensemble<'_> {
    pub fn alpha(&self) -> f64 {
        self.measurements as f64 / self.length as f64
    }

    pub fn rho(&self) -> f64 {
        self.nonzeros as f64 / self.length as f64
    }

    /// The system and its true signal. The noise's variance only scales the same draws.
    pub fn instance(&self, trial: usize) -> (System, Vec<f64>) {
        let sizes = [self.length, self.measurements, self.nonzeros, self.matrix as usize];
        let random = &mut stream(&sizes.map(|size| size as f64), self.seed, trial);
        let a = self.matrix.draw(self.measurements, self.length, random);
        let signal = sparse_signal(self.signal, self.length, self.nonzeros, random);
        let y = times(&a, &signal)
            .into_iter()
            .map(|clean| clean + self.noise.sqrt() * normal(random))
            .collect();
        (System::new(a, y), signal)
    }

    /// The Bayesian methods are told the truth, as their theory supposes.
    pub fn knowledge(&self) -> Knowledge {
        let (rho, noise) = (Some(self.rho()), Some(self.noise));
        Knowledge { rho, signal: Some(self.signal.clone()), noise, ..Knowledge::default() }
    }
}

pub struct Experiment<'a> {
    pub ensemble: Ensemble<'a>,
    pub algorithm: Algorithm,
    /// The LASSO's, from 0 to infinity.
    pub lambda: f64,
    pub tolerance: f64,
}

impl Experiment<'_> {
    pub fn trial(&self, trial: usize, stop: &Stop) -> Result<Outcome, Stopped> {
        let (system, truth) = self.ensemble.instance(trial);
        let (x, is_finished) = self.estimate(&system, stop)?;
        let error = distance_squared(&x, &truth);
        let scale = if self.ensemble.nonzeros == 0 { 1.0 } else { square(&truth) };
        let is_success = error < self.tolerance * self.tolerance * scale;
        Ok(Outcome { is_success, is_finished, value: error / truth.len() as f64 })
    }

    fn estimate(&self, system: &System, stop: &Stop) -> Result<(Vec<f64>, bool), Stopped> {
        let (is_lasso, constant) =
            (self.algorithm == Algorithm::Lasso, |value| vec![value; system.columns()]);
        if system.rows() == 0 || (is_lasso && self.lambda.is_infinite()) {
            let prior_mean = self.ensemble.rho() * self.ensemble.signal.mean();
            return Ok((
                constant(if self.algorithm.is_bayesian() { prior_mean } else { 0.0 }),
                true,
            ));
        }
        let run = |algorithm: Algorithm, lambda| {
            let method = Method {
                lambda: Some(lambda),
                knowledge: self.ensemble.knowledge(),
                ..algorithm.into()
            };
            recover(system, &method, &mut Clock::new(stop, DEFAULT_ITERATIONS))
        };
        let found = match is_lasso && self.lambda == 0.0 {
            true => run(Algorithm::BasisPursuit, 0.0).or_else(|_| {
                run(
                    Algorithm::Lasso,
                    VANISHING_LAMBDA * largest(&transposed_times(&system.a, &system.y)),
                )
            }),
            false => run(self.algorithm, self.lambda),
        };
        match found {
            Ok(recovery) => Ok((recovery.x, recovery.ending == Ending::Converged)),
            Err(Failure::Stopped) => Err(Stopped),
            Err(_) => Ok((constant(0.0), false)),
        }
    }
}

//! One trial of regression: y = Ax₀ + w, where A has N(0, 1/N) entries and w has outliers.

use faer::Mat;

use super::{Outcome, normal, sparse_signal, stream};
use crate::algorithms::regression::minimise;
use crate::denoiser::penalty::Penalty;
use crate::denoiser::signal::Signal;
use crate::grid::{Stop, Stopped};
use crate::likelihood::Loss;

#[derive(Clone, Copy)]
pub struct Contaminated<'a> {
    pub length: usize,
    pub measurements: usize,
    pub nonzeros: usize,
    /// How many measurements have `outlier_noise` in place of `noise`.
    pub outliers: usize,
    pub noise: f64,
    pub outlier_noise: f64,
    pub signal: &'a Signal,
    pub seed: u64,
}

struct Instance {
    a: Mat<f64>,
    y: Vec<f64>,
    truth: Vec<f64>,
}

impl Contaminated<'_> {
    /// Instances that differ only in their noise share every draw.
    fn instance(&self, trial: usize, stop: &Stop) -> Result<Instance, Stopped> {
        let sizes = [self.length, self.measurements, self.nonzeros].map(|size| size as f64);
        let random = &mut stream(&sizes, self.seed, trial);
        let truth = sparse_signal(self.signal, self.length, self.nonzeros, random);
        // Rows are exchangeable, so the outliers may as well come first.
        let variance = |row| if row < self.outliers { self.outlier_noise } else { self.noise };
        let mut y: Vec<_> =
            (0..self.measurements).map(|row| variance(row).sqrt() * normal(random)).collect();
        let (mut a, deviation) = (Mat::zeros(y.len(), self.length), sizes[0].sqrt().recip());
        for (column, x) in truth.iter().enumerate() {
            stop.check()?;
            for (entry, y) in a.col_as_slice_mut(column).iter_mut().zip(&mut y) {
                *entry = deviation * normal(random);
                *y += *entry * x;
            }
        }
        Ok(Instance { a, y, truth })
    }

    /// The outcome's value is ‖x̂ − x₀‖²/N.
    pub fn trial(
        &self,
        loss: Loss,
        penalty: Penalty,
        trial: usize,
        stop: &Stop,
    ) -> Result<Outcome, Stopped> {
        let Instance { a, y, truth } = self.instance(trial, stop)?;
        let (x, is_finished) = if y.is_empty() || penalty.lambda() == f64::INFINITY {
            (vec![0.0; self.length], true)
        } else {
            let found = minimise(&a, &y, loss, penalty, stop)?;
            (found.x, found.has_converged)
        };
        let error: f64 = x.iter().zip(&truth).map(|(x, truth)| (x - truth).powi(2)).sum();
        Ok(Outcome { is_success: false, is_finished, value: error / self.length as f64 })
    }
}

//! Vector AMP (Rangan, Schniter and Fletcher 2019), which holds for far more matrices than AMP.
//!
//! It alternates between the prior's denoiser and the best linear estimate, which one SVD makes
//! cheap. Each passes on only what the other does not know: a vector, and its variance.
//! One variance serves all entries, so each is measured in units of its column's length.

use std::iter::repeat_n;

use faer::Mat;

use super::Iteration;
use super::beliefs::Beliefs;
use crate::algorithms::linear::{
    Singular, add_scaled, residual, scaled, square, times, transposed_times,
};
use crate::algorithms::sensing::System;

const DAMPING: f64 = 0.75;

pub struct Vamp {
    lengths: Vec<f64>,
    /// How many columns are not zero.
    size: f64,
    beliefs: Beliefs,
    svd: Singular,
    /// Uᵀy.
    projections: Vec<f64>,
    /// The dimensions of y outside A's range, and its mean square in them.
    outside: (usize, f64),
    /// What the denoiser passes to the linear step.
    guess: Vec<f64>,
    doubt: f64,
}

impl Vamp {
    pub fn new(system: &System, beliefs: Beliefs) -> Option<Self> {
        let unit =
            |row, column| system.a[(row, column)] / system.norms[column].max(f64::MIN_POSITIVE);
        let svd = Singular::new(&Mat::from_fn(system.rows(), system.columns(), unit))?;
        let projections = transposed_times(&svd.u, &system.y);
        let count = system.rows() - svd.values.len();
        let outside =
            (count, square(&residual(&svd.u, &projections, &system.y)) / count.max(1) as f64);
        let size = system.norms.iter().filter(|&&norm| norm > 0.0).count() as f64;
        let (guess, doubt) = (
            scaled(&system.norms, beliefs.prior.mean),
            beliefs.prior.variance * square(&system.norms) / size,
        );
        Some(Self {
            lengths: system.norms.clone(),
            size,
            beliefs,
            svd,
            projections,
            outside,
            guess,
            doubt,
        })
    }
}

impl Iteration for Vamp {
    fn step(&mut self) -> f64 {
        let Self {
            lengths,
            size,
            beliefs,
            svd: Singular { values, v, .. },
            projections,
            outside,
            guess,
            doubt,
        } = self;
        let size = *size;
        let fitted = transposed_times(v, guess);
        let misfits: Vec<_> =
            (0..values.len()).map(|k| projections[k] - values[k] * fitted[k]).collect();
        let inside = misfits
            .iter()
            .zip(&*values)
            .map(|(misfit, value)| (misfit * misfit, value * value * *doubt));
        beliefs.learn_noise(inside.chain(repeat_n((outside.1, 0.0), outside.0)));

        // The shares of the doubt that the measurements remove, per unit of it, and leave.
        let noise = beliefs.learned.noise;
        let totals = values.iter().map(|value| value * value * *doubt + noise);
        let removed =
            totals.clone().zip(&*values).map(|(total, value)| value * value / total).sum::<f64>()
                / size;
        let left = (size - values.len() as f64
            + totals.clone().map(|total| noise / total).sum::<f64>())
            / size;
        let steps: Vec<_> =
            totals.enumerate().map(|(k, total)| values[k] * misfits[k] / total / removed).collect();
        let (mut seen, precision) = (times(v, &steps), removed / left);
        add_scaled(&mut seen, 1.0, guess);

        let mut kept = 0.0;
        for (index, length) in lengths.iter().enumerate() {
            beliefs.observe(index, precision * length * seen[index], precision * length * length);
            kept += beliefs.variances[index] * precision * length * length / size;
        }
        beliefs.learn_prior();
        let kept = kept.min(0.99);
        for (index, guess) in guess.iter_mut().enumerate() {
            let mean = beliefs.means[index] * lengths[index];
            *guess += DAMPING * (mean + (mean - seen[index]) * kept / (1.0 - kept) - *guess);
        }
        let deviation =
            DAMPING * (kept / (1.0 - kept) / precision).sqrt() + (1.0 - DAMPING) * doubt.sqrt();
        *doubt = deviation * deviation;
        square(&misfits)
    }

    fn x(&self) -> &[f64] {
        &self.beliefs.means
    }

    fn beliefs(&self) -> Option<&Beliefs> {
        Some(&self.beliefs)
    }
}

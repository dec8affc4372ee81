//! The weights W that make the step z + AᵀW(y − Az) as long as it can safely be in every direction.
//!
//! Patterns of 0 and 1, or smooth ones, have a few singular values far above the rest, and a plain
//! step would crawl along all others. W = (AAᵀ + μI)⁻¹ levels those above √μ. The weaker are left
//! to the denoiser, since they are mostly noise.

use std::sync::Arc;

use faer::Mat;

use crate::algorithms::imaging::matrix::centred_squares;
use crate::algorithms::sensing::convex::row_gram;
use crate::data::MAX_ENTRIES;
use crate::grid::{Stop, Stopped};
use crate::numerics::dense::Cholesky;
use crate::numerics::vector::{multiplied, sum};
use crate::operator::{Form, Operator, with_rows};

/// μ, over the mean squared length of a row without its mean.
const RIDGE: f64 = 0.1;

pub struct Metric {
    /// The rows that count.
    used: Vec<usize>,
    weights: Weights,
}

enum Weights {
    Uniform(f64),
    /// For a matrix that is too large to factorise: a weight for each row that is used.
    Diagonal(Vec<f64>),
    Inverse(Cholesky),
}

impl Metric {
    pub fn uniform(gain: f64, used: Vec<usize>) -> Self {
        Self { used, weights: Weights::Uniform(gain.powi(-2)) }
    }

    fn is_factorised(rows: usize, is_dense: bool) -> bool {
        const FEW_ROWS: usize = 4096;
        rows <= FEW_ROWS || is_dense && rows * rows <= MAX_ENTRIES
    }

    pub fn of_matrix(
        a: &Arc<dyn Operator>,
        used: Vec<usize>,
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let weights = if Self::is_factorised(a.rows(), matches!(a.form(), Form::Dense(_))) {
            let all = row_gram(&**a, stop)?;
            let mut gram = Mat::from_fn(used.len(), used.len(), |i, j| all[(used[i], used[j])]);
            let lengths = centred_squares(&**a);
            let ridge = RIDGE * sum(&lengths) / a.rows().min(a.columns()) as f64;
            (0..used.len()).for_each(|row| gram[(row, row)] += ridge);
            Weights::Inverse(Cholesky::new(gram))
        } else {
            let norms = a.row_norms();
            let factors: Vec<_> = used
                .iter()
                .map(|&row| if norms[row] > 0.0 { norms[row].recip() } else { 0.0 })
                .collect();
            let evened = with_rows(
                a,
                &used.iter().copied().zip(factors.iter().copied()).collect::<Vec<_>>(),
            );
            let gain = evened.largest_gain(stop)?.max(f64::MIN_POSITIVE);
            Weights::Diagonal(factors.iter().map(|factor| (factor / gain).powi(2)).collect())
        };
        Ok(Self { used, weights })
    }

    pub fn use_all_rows(&mut self, a: &Arc<dyn Operator>, stop: &Stop) -> Result<(), Stopped> {
        if self.used.len() < a.rows() {
            self.used = (0..a.rows()).collect();
            if !matches!(self.weights, Weights::Uniform(_)) {
                *self = Self::of_matrix(a, std::mem::take(&mut self.used), stop)?;
            }
        }
        Ok(())
    }

    /// 0 in the rows that are not used.
    pub fn weigh(&self, residual: &[f64]) -> Vec<f64> {
        let own = self.used.iter().map(|&row| residual[row]);
        let weighed = match &self.weights {
            Weights::Uniform(weight) => own.map(|misfit| weight * misfit).collect(),
            Weights::Diagonal(weights) => multiplied(&own.collect::<Vec<_>>(), weights),
            Weights::Inverse(factor) => factor.solve(own.collect()),
        };
        let mut all = vec![0.0; residual.len()];
        self.used.iter().zip(weighed).for_each(|(&row, value)| all[row] = value);
        all
    }
}

//! Least squares on some columns of A, with a ridge on each: (AᵀA + R)x = Aᵀy.

use std::sync::Arc;

use faer::Mat;

use crate::algorithms::sensing::System;
use crate::grid::{Stop, Stopped};
use crate::numerics::conjugate::conjugate_gradients;
use crate::numerics::dense::Cholesky;
use crate::numerics::vector::{add_scaled, multiplied};
use crate::operator::{Operator, with_columns};

/// A factorisation may always hold this many entries, and otherwise as many as A does.
const AFFORDABLE_ENTRIES: f64 = (1 << 21) as f64;
/// Conjugate gradients end here. Stopping short leaves more of x unknown, which errs on the safe side.
const TOLERANCE: f64 = 1e-11;
const MOST_STEPS: usize = 300;

pub struct Fit<'a> {
    pub columns: Arc<dyn Operator>,
    ridges: Vec<f64>,
    method: Method,
    stop: &'a Stop,
}

enum Method {
    Factored(Cholesky),
    /// Conjugate gradients, preconditioned by these inverses of the diagonal.
    Iterative(Vec<f64>),
}

impl<'a> Fit<'a> {
    pub fn plain(system: &System, chosen: &[usize], stop: &'a Stop) -> Result<Self, Stopped> {
        Self::ridged(system, chosen, vec![0.0; chosen.len()], stop)
    }

    pub fn ridged(
        system: &System,
        chosen: &[usize],
        ridges: Vec<f64>,
        stop: &'a Stop,
    ) -> Result<Self, Stopped> {
        let columns = with_columns(&system.a, chosen);
        let count = chosen.len();
        let held = count as f64 * count.max(system.rows()) as f64;
        // Each column of a transform costs a whole product.
        let is_quick_to_store = system.size().stored > 0.0 || count <= MOST_STEPS;
        let method = if held <= AFFORDABLE_ENTRIES.max(system.a.work()) && is_quick_to_store {
            let mut gram = system.grams.of(chosen, Mat::as_ref(&columns.to_dense()), stop)?;
            (0..count).for_each(|index| gram[(index, index)] += ridges[index]);
            Method::Factored(Cholesky::new(gram))
        } else {
            let diagonal = chosen
                .iter()
                .zip(&ridges)
                .map(|(&index, ridge)| system.norms[index].powi(2) + ridge);
            Method::Iterative(diagonal.map(f64::recip).collect())
        };
        Ok(Self { columns, ridges, method, stop })
    }

    pub fn solve(&self, y: &[f64]) -> Result<Vec<f64>, Stopped> {
        self.stop.check()?;
        let right = self.columns.apply_adjoint(y);
        match &self.method {
            Method::Iterative(inverse_diagonal) => {
                let gram = |x: &[f64]| {
                    let mut product = self.columns.apply_adjoint(&self.columns.apply(x));
                    add_scaled(&mut product, 1.0, &multiplied(&self.ridges, x));
                    product
                };
                let go_on = || self.stop.check();
                conjugate_gradients(
                    &gram,
                    right,
                    Some(inverse_diagonal),
                    TOLERANCE,
                    MOST_STEPS,
                    go_on,
                )
            }
            Method::Factored(factor) => {
                // Normal equations square the condition number, and a second solve wins digits back.
                let mut x = factor.solve(right);
                let mut imbalance = self.columns.apply_adjoint(&self.columns.residual(&x, y));
                add_scaled(&mut imbalance, -1.0, &multiplied(&self.ridges, &x));
                add_scaled(&mut x, 1.0, &factor.solve(imbalance));
                Ok(x)
            }
        }
    }

    /// For each column of Y.
    pub fn solve_each(&self, y: &Mat<f64>) -> Result<Mat<f64>, Stopped> {
        let Method::Factored(factor) = &self.method else {
            let each = (0..y.ncols()).map(|at| self.solve(y.col_as_slice(at)));
            let each: Vec<_> = each.collect::<Result<_, _>>()?;
            return Ok(Mat::from_fn(self.ridges.len(), each.len(), |index, at| each[at][index]));
        };
        self.stop.check()?;
        let x = factor.solve_each(self.columns.apply_adjoint_to_each(y));
        let pulls = self.columns.apply_adjoint_to_each(&(y - self.columns.apply_to_each(&x)));
        let imbalance =
            |index: usize, at: usize| pulls[(index, at)] - self.ridges[index] * x[(index, at)];
        Ok(factor.solve_each(Mat::from_fn(x.nrows(), x.ncols(), imbalance)) + &x)
    }

    /// What the columns leave of y.
    pub fn remainder(&self, y: &[f64]) -> Result<Vec<f64>, Stopped> {
        Ok(self.columns.residual(&self.solve(y)?, y))
    }
}

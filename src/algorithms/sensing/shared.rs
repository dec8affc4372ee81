//! The costly facts about A, each found once for all the y that go with it.

use std::sync::{Arc, OnceLock};

use faer::Mat;

use super::System;
use super::convex::row_gram;
use crate::grid::{Stop, Stopped};
use crate::numerics::dense::Singular;
use crate::operator::coarse::Coarse;
use crate::operator::{Form, Operator};

#[derive(Default)]
pub struct Shared {
    coarse: OnceLock<Coarse>,
    gram: OnceLock<Mat<f64>>,
    singular: OnceLock<Option<Decomposition>>,
    of_unit_columns: OnceLock<Option<Decomposition>>,
    gain: OnceLock<f64>,
    pub(super) deficient_rank: OnceLock<Option<usize>>,
}

/// A = U·diag(values)·Vᵀ, with the values falling and none 0.
pub struct Decomposition {
    pub u: Mat<f64>,
    pub values: Vec<f64>,
    pub v_transposed: Arc<Mat<f64>>,
}

impl Decomposition {
    fn of(a: &Mat<f64>) -> Option<Self> {
        let Singular { u, values, v_transposed } = Singular::new(a)?;
        Some(Self { u, values, v_transposed: Arc::new(v_transposed) })
    }

    /// Uᵀy, and the part of y that no x can give.
    pub fn project(&self, y: &[f64]) -> [Vec<f64>; 2] {
        let projections = self.u.apply_adjoint(y);
        let outside = self.u.residual(&projections, y);
        [projections, outside]
    }
}

/// The work is done outside the cell, since it may be paused.
fn once<T>(cell: &OnceLock<T>, work: impl FnOnce() -> Result<T, Stopped>) -> Result<&T, Stopped> {
    match cell.get() {
        Some(known) => Ok(known),
        None => work().map(|found| cell.get_or_init(|| found)),
    }
}

impl System {
    /// A to about four digits, if that is quicker.
    pub(super) fn coarse(&self) -> &dyn Operator {
        match self.a.form() {
            Form::Dense(matrix) => self.shared.coarse.get_or_init(|| Coarse::of(matrix)),
            Form::Sparse(_) | Form::OrthonormalRows | Form::Implicit => &*self.a,
        }
    }

    /// The lower triangle of AAᵀ.
    pub(super) fn row_gram(&self, stop: &Stop) -> Result<Mat<f64>, Stopped> {
        once(&self.shared.gram, || row_gram(&*self.a, stop)).cloned()
    }

    /// `None` if it fails.
    pub(super) fn decomposition(&self) -> Option<&Decomposition> {
        self.shared.singular.get_or_init(|| Decomposition::of(&self.a.to_dense())).as_ref()
    }

    /// The same for A with its columns scaled to length 1.
    pub(super) fn unit_decomposition(&self) -> Option<&Decomposition> {
        let decompose = || {
            let mut unit_columns = self.a.to_dense().into_owned();
            for (column, norm) in unit_columns.col_iter_mut().zip(&*self.norms) {
                column.iter_mut().for_each(|entry| *entry /= norm.max(f64::MIN_POSITIVE));
            }
            Decomposition::of(&unit_columns)
        };
        self.shared.of_unit_columns.get_or_init(decompose).as_ref()
    }

    pub(super) fn largest_gain(&self, stop: &Stop) -> Result<f64, Stopped> {
        once(&self.shared.gain, || self.a.largest_gain(stop)).copied()
    }
}

//! The columns and the response, as the solver sees them.

use faer::MatRef;
use pulp::Arch;

use crate::data::Matrix;
use crate::numerics::dense::product;
use crate::numerics::vector::{add_scaled, dot};
use crate::operator::Operator;

pub struct Design {
    /// The intercept's column, if there is one, is the last.
    pub z: Matrix,
    pub y: Vec<f64>,
    /// How many columns come before it.
    pub penalised: usize,
}

impl Design {
    pub fn new(z: Matrix, y: Vec<f64>, has_intercept: bool) -> Self {
        Self { penalised: z.shape()[1] - usize::from(has_intercept), z, y }
    }

    pub fn columns(&self) -> usize {
        self.z.shape()[1]
    }

    pub fn operator(&self) -> &dyn Operator {
        match &self.z {
            Matrix::Dense(z) => z,
            Matrix::Sparse(z) => z,
        }
    }

    #[inline]
    pub fn dot(&self, column: usize, w: &[f64]) -> f64 {
        match &self.z {
            Matrix::Dense(z) => dot(z.col_as_slice(column), w),
            Matrix::Sparse(z) => z.column(column).dot(w),
        }
    }

    #[inline]
    pub fn add_to(&self, target: &mut [f64], factor: f64, column: usize) {
        match &self.z {
            Matrix::Dense(z) => add_scaled(target, factor, z.col_as_slice(column)),
            Matrix::Sparse(z) => z.column(column).add_to(target, factor),
        }
    }

    /// Takes so much of a column from the residuals, and keeps `clipped` as those within ±`limits`.
    #[inline]
    pub fn shift(
        &self,
        column: usize,
        by: f64,
        residuals: &mut [f64],
        limits: &[f64],
        clipped: &mut [f64],
    ) {
        match &self.z {
            Matrix::Dense(z) => Arch::new().dispatch(
                #[inline(always)]
                || {
                    for (((residual, clipped), entry), &limit) in
                        residuals.iter_mut().zip(clipped).zip(z.col_as_slice(column)).zip(limits)
                    {
                        *residual -= by * entry;
                        *clipped = clip(*residual, limit);
                    }
                },
            ),
            Matrix::Sparse(z) => {
                for (row, entry) in z.column(column).entries() {
                    residuals[row] -= by * entry;
                    clipped[row] = clip(residuals[row], limits[row]);
                }
            }
        }
    }

    /// Zᵀw for each w, in one pass over a dense Z.
    pub fn correlations(&self, all: &[&[f64]]) -> Vec<Vec<f64>> {
        match &self.z {
            Matrix::Dense(z) if all.len() > 1 => {
                let stacked = all.concat();
                let rows = MatRef::from_row_major_slice(&stacked, all.len(), z.nrows()).to_owned();
                let each = product(rows.as_ref(), z.as_ref());
                each.row_iter().map(|row| row.iter().copied().collect()).collect()
            }
            _ => all.iter().map(|w| self.operator().apply_adjoint(w)).collect(),
        }
    }
}

/// Unlike `clamp`, this vectorises.
#[inline(always)]
pub fn clip(value: f64, limit: f64) -> f64 {
    let below = if value < limit { value } else { limit };
    if below > -limit { below } else { -limit }
}

//! The equations y = Ax + w, as a solver sees them.

use std::sync::Arc;

use super::Size;
use super::gram::Grams;
use super::shared::Shared;
use crate::data::Scalar;
use crate::numerics::vector::square;
use crate::operator::{Operator, with_rows};

#[derive(Clone)]
pub struct System {
    pub a: Arc<dyn Operator>,
    pub y: Vec<f64>,
    /// Of each column.
    pub norms: Arc<[f64]>,
    /// Complex entries count as two rows or columns, which solvers keep together.
    pub scalar: Scalar,
    pub(super) shared: Arc<Shared>,
    pub(super) grams: Arc<Grams>,
}

impl System {
    pub fn new(a: Arc<dyn Operator>, y: Vec<f64>) -> Self {
        let (shared, grams) = Default::default();
        Self { norms: a.column_norms().into(), a, y, scalar: Scalar::Real, shared, grams }
    }

    pub fn of(self, scalar: Scalar) -> Self {
        Self { scalar, ..self }
    }

    /// The same A, with whatever has been worked out about it.
    pub fn with_y(&self, y: Vec<f64>) -> Self {
        Self { y, grams: Arc::default(), ..self.clone() }
    }

    pub fn size(&self) -> Size {
        Size::of(&*self.a).in_numbers(self.scalar)
    }

    pub fn rows(&self) -> usize {
        self.y.len()
    }

    pub fn columns(&self) -> usize {
        self.norms.len()
    }

    /// How many columns are not zero.
    pub fn seen_columns(&self) -> usize {
        self.norms.iter().filter(|&&norm| norm > 0.0).count()
    }

    /// The mean square of y.
    pub fn power(&self) -> f64 {
        square(&self.y) / self.rows() as f64
    }

    pub fn residual(&self, x: &[f64]) -> Vec<f64> {
        self.a.residual(x, &self.y)
    }

    /// These equations, each times its factor.
    pub fn with_rows(&self, picks: &[(usize, f64)]) -> Self {
        let y = picks.iter().map(|&(row, factor)| factor * self.y[row]).collect();
        Self::new(with_rows(&self.a, picks), y).of(self.scalar)
    }

    pub fn only_rows(&self, rows: &[usize]) -> Self {
        self.with_rows(&rows.iter().map(|&row| (row, 1.0)).collect::<Vec<_>>())
    }
}

//! The matrix as message passing sees it, with noise of one variance.

use faer::{ColRef, Mat};

use super::scales::Scales;
use super::{NOISE_FLOOR, passes};
use crate::numerics::vector::{add_scaled, square};

#[derive(Clone)]
pub struct Observation {
    pub y: Mat<f64>,
    /// If so, the diagonal is 0.
    pub is_symmetric: bool,
    /// The unit vector that centring has projected out of every column.
    pub(super) removed: Option<Vec<f64>>,
    /// What the rows and columns have been divided by.
    pub(super) scales: Scales,
    /// That of every variable, if Y is a covariance matrix.
    pub(super) variance: Option<f64>,
}

impl Observation {
    pub fn new(mut y: Mat<f64>) -> Self {
        let is_symmetric = Self::looks_symmetric(&y);
        if is_symmetric {
            for column in 0..y.ncols() {
                y[(column, column)] = 0.0;
                (0..column).for_each(|row| y[(row, column)] = y[(column, row)]);
            }
        }
        Self { scales: Scales::even(y.shape()), y, is_symmetric, removed: None, variance: None }
    }

    /// Room to whiten a table in. Fresh memory for a large one costs more than filling it.
    pub(super) fn room() -> Self {
        Self::new(Mat::new())
    }

    pub(super) fn sum_of_squares(&self) -> f64 {
        passes::sum_of_squares(&self.y)
    }

    /// For what stands in for the diagonal: factors cannot share more than a variable's variance.
    pub(super) fn most_on_diagonal(&self) -> f64 {
        self.variance.unwrap_or(f64::INFINITY)
    }

    /// Symmetric to six digits counts as symmetric.
    pub fn looks_symmetric(y: &Mat<f64>) -> bool {
        let (size, rounding) = (y.nrows(), 1e-6 * y.norm_max());
        let is_mirrored = |row: usize| {
            (0..row).all(|column| (y[(row, column)] - y[(column, row)]).abs() <= rounding)
        };
        size == y.ncols() && size > 2 && (0..size).all(is_mirrored)
    }

    /// The share of each row's noise variance that centring leaves.
    pub(super) fn uncentred_shares(&self) -> Vec<f64> {
        match &self.removed {
            Some(removed) => removed.iter().map(|a| (1.0 - a * a).max(f64::EPSILON)).collect(),
            None => vec![1.0; self.y.nrows()],
        }
    }

    /// What centring leaves of U.
    pub(super) fn visible(&self, u: &Mat<f64>) -> Mat<f64> {
        match self.removed.as_deref().map(ColRef::from_slice) {
            Some(removed) => u - removed * (removed.transpose() * u),
            None => u.clone(),
        }
    }

    /// The noise that is left by a fit of this sum of squares, allowing for the fit's own freedom.
    pub(super) fn noise_from(&self, misfit: f64, rank: usize) -> f64 {
        let rows = self.y.nrows() - usize::from(self.removed.is_some());
        let columns = self.y.ncols();
        let entries = (rows * (columns - usize::from(self.is_symmetric && columns > 0))) as f64;
        let freedom = entries - (rank * (rows + columns - rank)) as f64;
        (misfit / freedom.max(1.0)).max(NOISE_FLOOR * self.sum_of_squares() / entries)
    }

    pub(super) fn misfit(&self, u: &Mat<f64>, v: &Mat<f64>) -> f64 {
        let scale = (self.y.nrows() as f64).sqrt().recip();
        passes::total(&self.y, |tile| {
            let mut left = vec![0.0; tile.rows.len()];
            let in_column = |column: usize| {
                left.copy_from_slice(tile.of(&self.y, column));
                for k in 0..u.ncols() {
                    add_scaled(&mut left, -scale * v[(column, k)], tile.of(u, k));
                }
                if self.is_symmetric && tile.rows.contains(&column) {
                    left[column - tile.rows.start] = 0.0;
                }
                square(&left)
            };
            tile.columns.clone().map(in_column).sum()
        })
    }
}

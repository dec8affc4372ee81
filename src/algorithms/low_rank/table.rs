//! A user's matrix, and the same with its baseline removed and its noise made even.

use std::borrow::Cow;

use faer::Mat;

use super::scales::Scales;
use super::{Observation, passes};
use crate::numerics::vector::{dot, largest, norm, square, sum};

/// Entries that agree to this share of their size differ only by rounding.
const ROUNDING: f64 = 1e-14;
/// To the six digits that also decide symmetry.
const LARGEST_CORRELATION: f64 = 1.0 + 1e-6;

/// What is taken from each entry before factors are sought.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Baseline {
    Zero,
    GrandMean,
    ColumnMeans,
}

#[derive(Clone)]
pub struct Table {
    pub y: Mat<f64>,
    /// If so, the diagonal is 0.
    pub is_symmetric: bool,
    pub baseline: Baseline,
    /// The roots of the diagonal, if Y could be a covariance matrix.
    pub(super) deviations: Option<Vec<f64>>,
    /// How many such a matrix is from, if the user has said.
    pub observations: Option<f64>,
}

impl Table {
    /// Unless told, the columns are centred if Y is not symmetric. Centring them ends its symmetry.
    pub fn new(y: Mat<f64>, center: Option<bool>) -> Self {
        if center.unwrap_or_else(|| !Observation::looks_symmetric(&y)) {
            return Self {
                y,
                is_symmetric: false,
                baseline: Baseline::ColumnMeans,
                deviations: None,
                observations: None,
            };
        }
        let roots: Vec<_> = y.diagonal().column_vector().iter().map(|own| own.sqrt()).collect();
        let Observation { y, is_symmetric, .. } = Observation::new(y);
        let is_bounded =
            |i: usize| (0..i).all(|j| y[(j, i)].abs() <= LARGEST_CORRELATION * roots[i] * roots[j]);
        let deviations = (is_symmetric && (0..roots.len()).all(is_bounded)).then_some(roots);
        Self { y, is_symmetric, baseline: Baseline::Zero, deviations, observations: None }
    }

    pub fn is_covariance(&self) -> bool {
        self.deviations.is_some()
    }

    /// Without the rows and columns that never leave the baseline, and so have no noise to measure.
    /// Those that remain are listed.
    pub(super) fn varying(&self) -> (Cow<'_, Self>, [Vec<usize>; 2]) {
        let is_centred = self.baseline == Baseline::ColumnMeans;
        let varies = |column: usize| {
            let entries = self.y.col_as_slice(column);
            let level = if is_centred { entries[0] } else { 0.0 };
            let rounding = ROUNDING * largest(entries);
            entries.iter().any(|entry| (entry - level).abs() > rounding)
        };
        let varies = passes::map_columns(&self.y, varies);
        let columns: Vec<_> = (0..self.y.ncols()).filter(|&column| varies[column]).collect();
        let rows: Vec<_> = (0..self.y.nrows())
            .filter(|&row| is_centred || self.y.row(row).iter().any(|&entry| entry != 0.0))
            .collect();
        if (rows.len(), columns.len()) == self.y.shape() {
            return (Cow::Borrowed(self), [rows, columns]);
        }
        let y = Mat::from_fn(rows.len(), columns.len(), |i, j| self.y[(rows[i], columns[j])]);
        let deviations =
            self.deviations.as_ref().map(|all| columns.iter().map(|&j| all[j]).collect());
        (Cow::Owned(Self { y, deviations, ..*self }), [rows, columns])
    }

    /// For each column. Entries count by their precision, or the noisiest would leak into the rest.
    pub(super) fn levels(&self, scales: &Scales) -> Vec<f64> {
        let [down, across] = [&scales.rows, &scales.columns]
            .map(|scales| Vec::from_iter(scales.iter().map(|scale| scale.powi(-2))));
        let totals = passes::apply_adjoint(&self.y, &down);
        let row_weight = sum(&down);
        match self.baseline {
            Baseline::Zero => vec![0.0; totals.len()],
            Baseline::ColumnMeans => totals.iter().map(|total| total / row_weight).collect(),
            Baseline::GrandMean => {
                let diagonal = if self.is_symmetric { square(&down) } else { 0.0 };
                let weight = row_weight * sum(&across) - diagonal;
                vec![dot(&totals, &across) / weight; totals.len()]
            }
        }
    }

    /// Writes over `data`.
    pub(super) fn whiten(&self, scales: &Scales, data: &mut Observation) {
        let levels = self.levels(scales);
        let [down, across] = scales.inverses();
        let mut y = std::mem::replace(&mut data.y, Mat::new());
        if y.shape() != self.y.shape() {
            drop(y);
            y = Mat::zeros(down.len(), across.len());
        }
        passes::change_columns(&mut y, |j, column| {
            let (level, across) = (levels[j], across[j]);
            for ((entry, given), down) in column.iter_mut().zip(self.y.col_as_slice(j)).zip(&down) {
                *entry = (given - level) * (down * across);
            }
            if self.is_symmetric {
                column[j] = 0.0;
            }
        });
        let length = norm(&down);
        let removed = (self.baseline == Baseline::ColumnMeans)
            .then(|| down.iter().map(|entry| entry / length).collect());
        *data = Observation {
            y,
            is_symmetric: self.is_symmetric,
            removed,
            scales: scales.clone(),
            variance: None,
        };
    }
}

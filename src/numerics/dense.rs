//! Products and factorisations of column-major matrices.

use faer::linalg::matmul::matmul;
use faer::linalg::triangular_solve::{
    solve_lower_triangular_in_place, solve_upper_triangular_in_place,
};
use faer::reborrow::{Reborrow, ReborrowMut};
use faer::{Accum, Mat, MatMut, MatRef, Par};

use super::blocked::{STRIP, add_outer, add_product, as_slice, each_column, outer, strips};
use super::cores;
use super::vector::{add_scaled, dot, largest, vectorised};

pub fn product(left: MatRef<f64>, right: MatRef<f64>) -> Mat<f64> {
    let mut product = Mat::zeros(left.nrows(), right.ncols());
    matmul(&mut product, Accum::Replace, left, right, 1.0, Par::Seq);
    product
}

/// Solves with a positive semidefinite matrix. Directions in which that is singular are left alone.
pub struct Cholesky {
    factor: Mat<f64>,
    /// To a unit diagonal.
    scales: Vec<f64>,
    /// The least share of a row's variance that earlier rows leave unexplained.
    pub least_pivot: f64,
}

impl Cholesky {
    /// Reads the lower triangle.
    pub fn new(mut factor: Mat<f64>) -> Self {
        let size = factor.nrows();
        let scale = |diagonal: f64| if diagonal > 0.0 { diagonal.sqrt().recip() } else { 0.0 };
        let scales: Vec<_> = (0..size).map(|index| scale(factor[(index, index)])).collect();
        each_column(factor.as_mut(), |column, entries| {
            let (entries, across) = (entries.iter_mut().zip(&scales).skip(column), scales[column]);
            entries.for_each(|(entry, down)| *entry = *entry * down * across);
        });
        let (mut rest, mut least_pivot) = (factor.as_mut(), 1f64);
        while rest.nrows() > 0 {
            let width = STRIP.min(rest.nrows());
            let (mut corner, _, mut below, mut later) = rest.split_at_mut(width, width);
            least_pivot = least_pivot.min(factor_block(corner.rb_mut()));
            cores::each(strips(below.rb_mut().transpose_mut()), |(_, rows)| {
                solve_lower_triangular_in_place(corner.rb(), rows, Par::Seq);
            });
            add_outer(later.rb_mut(), -1.0, below.rb());
            rest = later;
        }
        Self { factor, scales, least_pivot }
    }

    /// Of BBᵀ.
    pub fn of_outer(b: MatRef<f64>) -> Self {
        Self::new(outer(b))
    }

    /// L⁻¹B, where LLᵀ is the matrix. If that is BBᵀ, the rows come out orthonormal.
    pub fn whiten(&self, mut right: Mat<f64>) -> Mat<f64> {
        self.rescale(&mut right);
        for start in (0..right.nrows()).step_by(STRIP) {
            let count = STRIP.min(right.nrows() - start);
            let (solved, rest) = right.split_at_row_mut(start);
            let mut own = rest.subrows_mut(0, count);
            let beside = self.factor.submatrix(start, 0, count, start);
            add_product(own.rb_mut(), -1.0, beside, solved.rb());
            let corner = self.factor.submatrix(start, start, count, count);
            cores::each(strips(own), |(_, strip)| {
                solve_lower_triangular_in_place(corner, strip, Par::Seq);
            });
        }
        right
    }

    /// For each column.
    pub fn solve_each(&self, right: Mat<f64>) -> Mat<f64> {
        let mut right = self.whiten(right);
        for start in (0..right.nrows()).step_by(STRIP).rev() {
            let count = STRIP.min(right.nrows() - start);
            let (rest, solved) = right.split_at_row_mut(start + count);
            let mut own = rest.subrows_mut(start, count);
            let below = self.factor.submatrix(start + count, start, solved.nrows(), count);
            add_product(own.rb_mut(), -1.0, below.transpose(), solved.rb());
            let corner = self.factor.submatrix(start, start, count, count).transpose();
            cores::each(strips(own), |(_, strip)| {
                solve_upper_triangular_in_place(corner, strip, Par::Seq);
            });
        }
        self.rescale(&mut right);
        right
    }

    fn rescale(&self, right: &mut Mat<f64>) {
        for column in 0..right.ncols() {
            let entries = right.col_as_slice_mut(column).iter_mut().zip(&self.scales);
            entries.for_each(|(entry, scale)| *entry *= scale);
        }
    }

    pub fn solve(&self, mut right: Vec<f64>) -> Vec<f64> {
        let rescale = |right: &mut [f64]| {
            right.iter_mut().zip(&self.scales).for_each(|(x, scale)| *x *= scale)
        };
        rescale(&mut right);
        for row in 0..right.len() {
            let column = self.factor.col_as_slice(row);
            let (solved, rest) = right.split_at_mut(row + 1);
            solved[row] /= column[row];
            add_scaled(rest, -solved[row], &column[row + 1..]);
        }
        for row in (0..right.len()).rev() {
            let column = self.factor.col_as_slice(row);
            right[row] = (right[row] - dot(&column[row + 1..], &right[row + 1..])) / column[row];
        }
        rescale(&mut right);
        right
    }
}

/// Factors a block of a matrix with a unit diagonal, and returns its least pivot.
fn factor_block(block: MatMut<f64>) -> f64 {
    // A huge pivot in place of one lost to rounding drops that unknown (Wright 1999).
    const DROPPED: f64 = 1e100;
    const LOST: f64 = 1e-13;
    let mut columns: Vec<_> = block.col_iter_mut().map(as_slice).collect();
    let mut least_pivot = 1f64;
    for at in 0..columns.len() {
        let (earlier, later) = columns.split_at_mut(at);
        let own = &mut later[0][at..];
        vectorised(
            #[inline(always)]
            || {
                for column in earlier.iter().map(|column| &column[at..]) {
                    let factor = column[0];
                    own.iter_mut().zip(column).for_each(|(own, entry)| *own -= factor * entry);
                }
            },
        );
        let is_kept = own[0] > LOST;
        least_pivot = least_pivot.min(if is_kept { own[0] } else { 0.0 });
        let root = if is_kept { own[0] } else { DROPPED }.sqrt();
        let inverse = root.recip();
        own.iter_mut().for_each(|entry| *entry *= inverse);
        own[0] = root;
    }
    least_pivot
}

/// A = U·diag(values)·Vᵀ, with the values falling.
pub struct Singular {
    pub u: Mat<f64>,
    pub values: Vec<f64>,
    pub v_transposed: Mat<f64>,
}

impl Singular {
    /// Without the values that are zero but for rounding.
    pub fn new(a: &Mat<f64>) -> Option<Self> {
        let parts = a.thin_svd().ok()?;
        let mut values: Vec<f64> = parts.S().column_vector().iter().copied().collect();
        let rounding =
            8.0 * f64::EPSILON * (a.nrows().max(a.ncols()) as f64).sqrt() * largest(&values);
        values.retain(|&value| value > rounding);
        let u = parts.U().subcols(0, values.len()).to_owned();
        let v_transposed = parts.V().subcols(0, values.len()).transpose().to_owned();
        Some(Self { u, values, v_transposed })
    }
}

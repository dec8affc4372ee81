//! Products of large matrices, in pieces that idle cores can share.

use faer::linalg::matmul::matmul;
use faer::linalg::matmul::triangular::{self, BlockStructure};
use faer::reborrow::ReborrowMut;
use faer::traits::RealField;
use faer::{Accum, ColMut, Mat, MatMut, MatRef, Par};

use super::cores;

/// The columns of a result that make one piece. Narrower ones would spend their time on copying.
pub const STRIP: usize = 96;
/// The terms that a piece adds to each entry, which keeps it to a few milliseconds.
const DEPTH: usize = 512;

/// Each strip of columns, with the index of its first.
pub fn strips<T>(mut rest: MatMut<'_, T>) -> std::vec::IntoIter<(usize, MatMut<'_, T>)> {
    let mut strips = Vec::new();
    for start in (0..rest.ncols()).step_by(STRIP) {
        let width = STRIP.min(rest.ncols());
        let (strip, later) = rest.split_at_col_mut(width);
        strips.push((start, strip));
        rest = later;
    }
    strips.into_iter()
}

/// For a column of a matrix that is stored by columns.
pub fn as_slice<T>(column: ColMut<'_, T>) -> &mut [T] {
    column.try_as_col_major_mut().expect("stored by columns").as_slice_mut()
}

/// Does `work` on each column of such a matrix, with its index.
pub fn each_column<T: Send>(matrix: MatMut<T>, work: impl Fn(usize, &mut [T]) + Sync) {
    cores::each(strips(matrix), |(start, strip)| {
        for (index, column) in (start..).zip(strip.col_iter_mut()) {
            work(index, as_slice(column));
        }
    });
}

/// The start and the count of each run of terms.
fn layers(terms: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..terms).step_by(DEPTH).map(move |start| (start, DEPTH.min(terms - start)))
}

/// `sum` += `factor`·LR.
pub fn add_product(mut sum: MatMut<f64>, factor: f64, left: MatRef<f64>, right: MatRef<f64>) {
    if sum.nrows() > sum.ncols() && sum.ncols() <= STRIP {
        return add_product(sum.transpose_mut(), factor, right.transpose(), left.transpose());
    }
    // A thin L is soon through, so its pieces take all their terms.
    let is_thin = sum.nrows() <= STRIP;
    let mut add = |left: MatRef<f64>, right: MatRef<f64>| {
        cores::each(strips(sum.rb_mut()), |(start, strip)| {
            let right = right.subcols(start, strip.ncols());
            matmul(strip, Accum::Add, left, right, factor, Par::Seq);
        });
    };
    if is_thin {
        return add(left, right);
    }
    for (start, count) in layers(left.ncols()) {
        add(left.subcols(start, count), right.subrows(start, count));
    }
}

/// LR.
pub fn product(left: MatRef<f64>, right: MatRef<f64>) -> Mat<f64> {
    let mut product = Mat::zeros(left.nrows(), right.ncols());
    add_product(product.as_mut(), 1.0, left, right);
    product
}

/// Adds `factor`·BBᵀ to the lower triangle of `sum`.
pub fn add_outer<T: RealField + Copy>(mut sum: MatMut<T>, factor: T, b: MatRef<T>) {
    let (lower, full) = (BlockStructure::TriangularLower, BlockStructure::Rectangular);
    for (start, count) in layers(b.ncols()) {
        let b = b.subcols(start, count);
        cores::each(strips(sum.rb_mut()), |(first, strip)| {
            let (width, height) = (strip.ncols(), strip.nrows() - first);
            let (corner, below) = strip.subrows_mut(first, height).split_at_row_mut(width);
            let (own, later) = b.subrows(first, height).split_at_row(width);
            let across = own.transpose();
            triangular::matmul(
                corner,
                lower,
                Accum::Add,
                own,
                full,
                across,
                full,
                factor,
                Par::Seq,
            );
            matmul(below, Accum::Add, later, across, factor, Par::Seq);
        });
    }
}

/// The lower triangle of BBᵀ.
pub fn outer(b: MatRef<f64>) -> Mat<f64> {
    let mut sum = Mat::zeros(b.nrows(), b.nrows());
    add_outer(sum.as_mut(), 1.0, b);
    sum
}

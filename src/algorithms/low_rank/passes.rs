//! Passes over a whole matrix, in tiles that idle cores can share.
//!
//! The tiles follow from the shape alone, and their sums are added in order.

use std::ops::Range;

use faer::{Mat, MatRef};

use crate::numerics::cores;
use crate::numerics::dense::product;
use crate::numerics::vector::{add_scaled, dot, square};

/// A tile's part of a vector stays in the cache.
const TALLEST: usize = 4096;
/// So many entries make a tile's own sums a small part of its work.
const ENTRIES: usize = 1 << 19;

#[derive(Clone)]
pub struct Tile {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Tile {
    /// Its rows (side 0) or its columns.
    pub fn lines(&self, side: usize) -> Range<usize> {
        [&self.rows, &self.columns][side].clone()
    }

    /// Its part of a column.
    pub fn of<'a>(&self, y: &'a Mat<f64>, column: usize) -> &'a [f64] {
        &y.col_as_slice(column)[self.rows.clone()]
    }
}

/// Ranges of like length, none above `longest`.
fn cut(length: usize, longest: usize) -> impl ExactSizeIterator<Item = Range<usize>> {
    let step = length.div_ceil(length.div_ceil(longest).max(1)).max(1);
    (0..length).step_by(step).map(move |start| start..length.min(start + step))
}

fn on_tiles<R: Send>(y: &Mat<f64>, work: impl Fn(&Tile) -> R + Sync) -> Vec<(Tile, R)> {
    let mut tiles = Vec::new();
    for rows in cut(y.nrows(), TALLEST) {
        let columns = cut(y.ncols(), ENTRIES / rows.len());
        tiles.extend(columns.map(|columns| Tile { rows: rows.clone(), columns }));
    }
    cores::map(tiles.into_iter(), |tile| {
        let result = work(&tile);
        (tile, result)
    })
}

/// The sum of every tile's part.
pub fn total(y: &Mat<f64>, part: impl Fn(&Tile) -> f64 + Sync) -> f64 {
    on_tiles(y, part).iter().fold(0.0, |sum, (_, part)| sum + part)
}

/// So many sums for each row (side 0) or column, one line after another.
pub fn totals(
    y: &Mat<f64>,
    side: usize,
    count: usize,
    part: impl Fn(&Tile) -> Vec<f64> + Sync,
) -> Vec<f64> {
    let mut sums = vec![0.0; count * [y.nrows(), y.ncols()][side]];
    for (tile, part) in on_tiles(y, part) {
        add_scaled(&mut sums[count * tile.lines(side).start..][..part.len()], 1.0, &part);
    }
    sums
}

pub fn sum_of_squares(y: &Mat<f64>) -> f64 {
    total(y, |tile| tile.columns.clone().map(|column| square(tile.of(y, column))).sum())
}

/// Yx.
pub fn apply(y: &Mat<f64>, x: &[f64]) -> Vec<f64> {
    totals(y, 0, 1, |tile| {
        let mut sums = vec![0.0; tile.rows.len()];
        tile.columns
            .clone()
            .for_each(|column| add_scaled(&mut sums, x[column], tile.of(y, column)));
        sums
    })
}

/// Yᵀw.
pub fn apply_adjoint(y: &Mat<f64>, w: &[f64]) -> Vec<f64> {
    totals(y, 1, 1, |tile| {
        tile.columns.clone().map(|column| dot(tile.of(y, column), &w[tile.rows.clone()])).collect()
    })
}

/// YYᵀw in one pass, since each column is used again while it is in the cache.
pub fn round_trip(y: &Mat<f64>, w: &[f64]) -> Vec<f64> {
    let parts = cores::map(cut(y.ncols(), ENTRIES / y.nrows().clamp(1, TALLEST)), |columns| {
        let mut sums = vec![0.0; w.len()];
        for column in columns.map(|column| y.col_as_slice(column)) {
            add_scaled(&mut sums, dot(column, w), column);
        }
        sums
    });
    let mut sums = vec![0.0; w.len()];
    parts.iter().for_each(|part| add_scaled(&mut sums, 1.0, part));
    sums
}

/// YF (side 0) or YᵀF, for an F of few columns.
pub fn times(y: &Mat<f64>, side: usize, factor: MatRef<f64>) -> Mat<f64> {
    let parts = on_tiles(y, |tile| {
        let (own, inner) = (y.get(tile.lines(0), tile.lines(1)), tile.lines(1 - side));
        product(if side == 0 { own } else { own.transpose() }, factor.get(inner, ..))
    });
    let mut sums = Mat::zeros([y.nrows(), y.ncols()][side], factor.ncols());
    for (tile, part) in parts {
        let mut own = sums.get_mut(tile.lines(side), ..);
        own += part;
    }
    sums
}

/// Whole columns that make a piece.
pub fn strip_width(rows: usize) -> usize {
    cores::piece_length(rows)
}

/// What `work` makes of each column's index.
pub fn map_columns<R: Send>(y: &Mat<f64>, work: impl Fn(usize) -> R + Sync) -> Vec<R> {
    let strips = cut(y.ncols(), strip_width(y.nrows()));
    cores::map(strips, |strip| Vec::from_iter(strip.map(&work))).into_iter().flatten().collect()
}

/// Lets `change` work on each column, with the state of its strip. There must be a state for each.
pub fn change_columns_with<S: Send>(
    y: &mut Mat<f64>,
    states: impl Iterator<Item = S>,
    change: impl Fn(usize, &mut [f64], &mut S) + Sync,
) {
    let width = strip_width(y.nrows());
    let (mut rest, mut strips) = (y.as_mut(), Vec::new());
    for (first, state) in (0..rest.ncols()).step_by(width).zip(states) {
        let width = width.min(rest.ncols());
        let strip;
        (strip, rest) = rest.split_at_col_mut(width);
        strips.push((first, strip, state));
    }
    cores::each(strips.into_iter(), |(first, strip, mut state)| {
        for (index, column) in (first..).zip(strip.col_iter_mut()) {
            let column = column.try_as_col_major_mut().expect("contiguous columns");
            change(index, column.as_slice_mut(), &mut state);
        }
    });
}

pub fn change_columns(y: &mut Mat<f64>, change: impl Fn(usize, &mut [f64]) + Sync) {
    change_columns_with(y, std::iter::repeat(()), |index, column, ()| change(index, column));
}

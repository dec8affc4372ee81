//! One column of an operator, with or without its zeros.

use std::borrow::Cow;
use std::ops::AddAssign;

use crate::numerics::cores;
use crate::numerics::vector::{add_scaled, dot};

pub struct Column<'a> {
    /// `None` if there is a value for every row.
    rows: Option<&'a [u32]>,
    values: Cow<'a, [f64]>,
}

impl<'a> Column<'a> {
    pub fn full(values: impl Into<Cow<'a, [f64]>>) -> Self {
        Self { rows: None, values: values.into() }
    }

    pub fn sparse(rows: &'a [u32], values: &'a [f64]) -> Self {
        Self { rows: Some(rows), values: values.into() }
    }

    /// The row and value of each entry that it holds.
    #[inline]
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (usize, f64)> {
        let row = |place: usize| self.rows.map_or(place, |rows| rows[place] as usize);
        self.values.iter().enumerate().map(move |(place, &value)| (row(place), value))
    }

    #[inline]
    pub fn dot(&self, w: &[f64]) -> f64 {
        match self.rows {
            None => dot(&self.values, w),
            Some(_) => self.entries().map(|(row, value)| value * w[row]).sum(),
        }
    }

    /// `target` += `factor`·this column.
    #[inline]
    pub fn add_to(&self, target: &mut [f64], factor: f64) {
        match self.rows {
            None => add_scaled(target, factor, &self.values),
            Some(_) => self.entries().for_each(|(row, value)| target[row] += factor * value),
        }
    }

    pub fn write_to(&self, target: &mut [f64]) {
        self.write_mapped(target, |value| value);
    }

    /// Writes `map` of every entry, zeros included.
    #[inline]
    pub fn write_mapped<T: Clone>(&self, target: &mut [T], map: impl Fn(f64) -> T) {
        if self.rows.is_none() {
            target.iter_mut().zip(&*self.values).for_each(|(slot, &value)| *slot = map(value));
        } else {
            target.fill(map(0.0));
            self.entries().for_each(|(row, value)| target[row] = map(value));
        }
    }
}

/// Ax, at no cost for the zeros of x.
#[inline]
pub fn combine<'a>(
    rows: usize,
    x: impl Iterator<Item = f64>,
    column: impl Fn(usize) -> Column<'a>,
) -> Vec<f64> {
    let mut product = vec![0.0; rows];
    for (index, entry) in x.enumerate().filter(|&(_, entry)| entry != 0.0) {
        column(index).add_to(&mut product, entry);
    }
    product
}

/// How many full columns make a piece for one core. Each run has a sum of its own, so even the
/// tallest come several at a time.
pub fn run_length(rows: usize) -> usize {
    cores::piece_length(rows).max(32)
}

/// Each with its index.
pub fn nonzeros(x: &[f64]) -> Vec<(usize, f64)> {
    x.iter().copied().enumerate().filter(|&(_, entry)| entry != 0.0).collect()
}

/// A number for each column of a dense matrix of this shape.
pub fn map_runs((rows, columns): (usize, usize), of: impl Fn(usize) -> f64 + Sync) -> Vec<f64> {
    let (mut numbers, length) = (vec![0.0; columns], run_length(rows));
    cores::each(numbers.chunks_mut(length).enumerate(), |(run, numbers)| {
        (run * length..).zip(numbers).for_each(|(index, number)| *number = of(index));
    });
    numbers
}

/// A sum over some columns of a dense matrix. `add` adds one, given its index and its factor.
pub fn sum_runs<T: Copy + Default + AddAssign + Send>(
    rows: usize,
    terms: &[(usize, f64)],
    add: impl Fn(&mut [T], usize, f64) + Sync,
) -> Vec<T> {
    let sums = cores::map(terms.chunks(run_length(rows)), |run| {
        let mut sum = vec![T::default(); rows];
        run.iter().for_each(|&(index, factor)| add(&mut sum, index, factor));
        sum
    });
    total(rows, sums)
}

pub fn total<T: Copy + Default + AddAssign>(rows: usize, sums: Vec<Vec<T>>) -> Vec<T> {
    let add = |mut total: Vec<T>, sum: Vec<T>| {
        total.iter_mut().zip(sum).for_each(|(total, term)| *total += term);
        total
    };
    sums.into_iter().reduce(add).unwrap_or_else(|| vec![T::default(); rows])
}

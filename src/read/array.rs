//! A matrix or a vector, as it came from a file.

use faer::MatRef;

use super::first_row::FirstRow;
use super::meter::{DENSE_ENTRY_BYTES, SPARSE_ENTRY_BYTES, claim};
use super::{Read, invalid};
use crate::data::{MAX_ENTRIES, Matrix, Sparse};
use crate::parameter::{Reason, Refusal};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Matrix,
    Vector,
}

pub struct Parsed {
    pub matrix: Matrix,
    /// What was done to read it, in sentences.
    pub notes: Vec<String>,
    pub(super) first_row: FirstRow,
    /// Whether it was delimited text, to which `header` and `index` apply.
    pub(super) is_table: bool,
    /// Empty unless it has an index.
    pub(super) row_names: Vec<Box<str>>,
}

pub(super) fn too_large(size: &str) -> Refusal {
    let detail = format!("It has {size} entries, and the limit is 2²⁶ = {MAX_ENTRIES}.");
    Refusal::general(Reason::TooLarge, detail)
}

/// Rows and columns, from a header's dimensions. A flat array is a column.
pub(super) fn checked_shape(shape: &[usize]) -> Read<[usize; 2]> {
    checked(shape, shape.iter().copied().fold(1, usize::saturating_mul))
}

/// The same for a sparse matrix, whose zeros do not count.
pub(super) fn checked_sparse_shape(shape: &[usize], stored: usize) -> Read<[usize; 2]> {
    if stored > MAX_ENTRIES {
        return Err(too_large(&stored.to_string()));
    }
    checked(shape, shape.iter().copied().max().unwrap_or(0))
}

/// `held` is how many numbers an array of this shape takes at least.
fn checked(shape: &[usize], held: usize) -> Read<[usize; 2]> {
    let written = shape.iter().map(usize::to_string).collect::<Vec<_>>().join(" × ");
    if shape.contains(&0) {
        return Err(invalid(format!("It is empty: its shape is {written}.")));
    }
    if held > MAX_ENTRIES {
        return Err(too_large(&written));
    }
    claim(held * DENSE_ENTRY_BYTES)?;
    let sides: Vec<_> =
        shape.iter().copied().filter(|&side| side > 1 || shape.len() == 2).collect();
    match sides[..] {
        [] => Ok([1, 1]),
        [rows] => Ok([rows, 1]),
        [rows, columns] => Ok([rows, columns]),
        _ => {
            Err(invalid(format!("Its shape is {written}, but it may have at most two dimensions.")))
        }
    }
}

/// `row` and `column` count from 0.
pub(super) fn not_finite(what: &str, row: usize, column: usize) -> Refusal {
    let (row, column) = (row + 1, column + 1);
    invalid(format!(
        "It has {what} at row {row}, column {column}, counting from 1. Every entry must be a finite number."
    ))
}

impl From<Matrix> for Parsed {
    fn from(matrix: Matrix) -> Self {
        Self {
            matrix,
            notes: Vec::new(),
            first_row: FirstRow::Settled,
            is_table: false,
            row_names: Vec::new(),
        }
    }
}

impl Parsed {
    pub(super) fn new([rows, columns]: [usize; 2], values: &[f64], is_row_major: bool) -> Self {
        let view = if is_row_major {
            MatRef::from_row_major_slice
        } else {
            MatRef::from_column_major_slice
        };
        Matrix::Dense(view(values, rows, columns).to_owned()).into()
    }

    /// From entries at places that count from 0. Repeated ones add up.
    pub(super) fn from_entries(
        [rows, columns]: [usize; 2],
        entries: impl Iterator<Item = Read<(usize, usize, f64)>>,
    ) -> Read<Self> {
        let mut stored = Vec::new();
        for entry in entries {
            let (row, column, value) = entry?;
            if row >= rows || column >= columns {
                return Err(invalid(format!(
                    "One of its entries lies outside its shape, {rows} × {columns}."
                )));
            }
            if stored.len() == MAX_ENTRIES {
                return Err(too_large("more"));
            }
            claim(SPARSE_ENTRY_BYTES)?;
            stored.push((row as u32, column as u32, value));
        }
        Ok(Matrix::Sparse(Sparse::new([rows, columns], stored)).into())
    }
}

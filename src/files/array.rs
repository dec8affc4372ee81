//! A matrix or a vector, as it came from a file.

use faer::{Mat, MatRef};

use super::{Read, invalid};
use crate::algorithms::linear::largest;
use crate::algorithms::sensing::MAX_ENTRIES;
use crate::models::{Reason, Refusal, numeral};

/// The largest entry lies between this and its inverse, so that no power of it overflows.
const MAGNITUDE: f64 = 1e40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Matrix,
    Vector,
}

pub struct Array {
    pub rows: usize,
    pub columns: usize,
    pub(super) values: Vec<f64>,
    pub(super) is_row_major: bool,
    /// What was done to read it, in sentences.
    pub notes: Vec<String>,
    /// Whether its first row is 0, 1, 2, … in plain digits, as pandas writes a header.
    pub may_have_header: bool,
}

pub(super) fn too_large(size: &str) -> Refusal {
    let detail = format!("It has {size} entries, and the limit is 2²⁶ = {MAX_ENTRIES}.");
    Refusal::general(Reason::TooLarge, detail)
}

/// Rows and columns, from a header's dimensions. A flat array is a column.
pub(super) fn checked_shape(shape: &[usize]) -> Read<[usize; 2]> {
    let written = shape.iter().map(usize::to_string).collect::<Vec<_>>().join(" × ");
    if shape.contains(&0) {
        return Err(invalid(format!("It is empty: its shape is {written}.")));
    }
    if shape.iter().copied().fold(1, usize::saturating_mul) > MAX_ENTRIES {
        return Err(too_large(&written));
    }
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

impl Array {
    pub(super) fn new(
        [rows, columns]: [usize; 2],
        values: Vec<f64>,
        is_row_major: bool,
    ) -> Read<Self> {
        if let Some(index) = values.iter().position(|value| !value.is_finite()) {
            let (row, column) = if is_row_major {
                (index / columns, index % columns)
            } else {
                (index % rows, index / rows)
            };
            return Err(not_finite(&values[index].to_string(), row, column));
        }
        let top = largest(&values);
        if top != 0.0 && !(MAGNITUDE.recip()..=MAGNITUDE).contains(&top) {
            let detail = format!(
                "Its largest entry is {} in size. Rescale it to between 1e-40 and 1e40.",
                numeral(top)
            );
            return Err(Refusal::general(Reason::OutOfRange, detail));
        }
        Ok(Self { rows, columns, values, is_row_major, notes: Vec::new(), may_have_header: false })
    }

    /// From entries at places that count from 0. Repeated ones add up.
    pub(super) fn from_entries(
        shape: [usize; 2],
        entries: impl Iterator<Item = Read<(usize, usize, f64)>>,
    ) -> Read<Self> {
        let ([rows, columns], mut values) = (shape, vec![0.0; shape[0] * shape[1]]);
        for entry in entries {
            let (row, column, value) = entry?;
            if row >= rows || column >= columns {
                return Err(invalid(format!(
                    "One of its entries lies outside its shape, {rows} × {columns}."
                )));
            }
            values[column * rows + row] += value;
        }
        Self::new(shape, values, false)
    }

    pub fn shape(&self) -> String {
        format!("{} × {}", self.rows, self.columns)
    }

    pub fn is_whole_numbers(&self) -> bool {
        self.values.iter().all(|value| value.fract() == 0.0)
    }

    pub fn drop_header(&mut self) {
        self.values.drain(..self.columns);
        (self.rows, self.may_have_header) = (self.rows - 1, false);
        self.notes
            .push("Its first row, which numbers the columns from 0, was read as a header.".into());
    }

    pub fn into_matrix(self) -> Mat<f64> {
        let view = if self.is_row_major {
            MatRef::from_row_major_slice
        } else {
            MatRef::from_column_major_slice
        };
        view(&self.values, self.rows, self.columns).to_owned()
    }

    /// Row or column. `None` if it is neither.
    pub fn vector(&self) -> Option<&[f64]> {
        (self.rows == 1 || self.columns == 1).then_some(&self.values)
    }
}

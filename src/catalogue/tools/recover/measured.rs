//! What was measured and how, once the parts of a request have been checked against each other.

use crate::algorithms::imaging::Source;
use crate::data::{MAX_ENTRIES, Scalar, Tensor, shape_text};
use crate::numerics::axes::{axes, squeezed};
use crate::parameter::{Reason, Refusal};

pub const MAX_UNKNOWNS: usize = 1 << 24;

pub struct Measured {
    pub source: Source,
    /// x's, with any sides of 1 that the user's arrays have.
    pub shape: Vec<usize>,
    pub scalar: Scalar,
    /// Each y that is to be solved.
    pub columns: Vec<Vec<f64>>,
    /// The shape of one y, as it was given.
    pub y_shape: Vec<usize>,
    /// Whether that has room for the samples that were not measured.
    pub is_y_whole: bool,
    /// A variance for each real number of y.
    pub noise: Option<Vec<f64>>,
    /// If y was a picture.
    pub white: Option<f64>,
}

pub fn mismatch(name: &str, detail: impl Into<String>) -> Refusal {
    Refusal::new(Reason::MismatchedShapes, name, detail)
}

pub fn invalid(name: &str, detail: impl Into<String>) -> Refusal {
    Refusal::new(Reason::InvalidValue, name, detail)
}

/// But for sides of 1.
pub fn is_same_shape(one: &[usize], other: &[usize]) -> bool {
    squeezed(one) == squeezed(other)
}

pub fn size(shape: &[usize]) -> usize {
    shape.iter().copied().fold(1, usize::saturating_mul)
}

/// As NumPy would index it.
pub fn index_text(shape: &[usize], entry: usize) -> String {
    format!("{:?}", axes(shape).iter().map(|axis| axis.place_of(entry)).collect::<Vec<_>>())
}

pub fn check_finite(name: &str, array: &Tensor) -> Result<(), Refusal> {
    let Some(at) = array.values.iter().position(|value| !value.is_finite()) else { return Ok(()) };
    let index = index_text(&array.shape, at / array.scalar.parts());
    Err(invalid(
        name,
        format!(
            "{name} has {} at index {index}, counting from 0. Every entry must be a finite number.",
            array.values[at]
        ),
    ))
}

pub fn check_result_size(shape: &[usize], columns: usize) -> Result<(), Refusal> {
    if size(shape).saturating_mul(columns) <= MAX_ENTRIES {
        return Ok(());
    }
    let detail = format!(
        "y has {columns} columns and x is {} for each, which is over the limit of 2²⁶ = {MAX_ENTRIES} entries. Send fewer columns at a time.",
        shape_text(shape)
    );
    Err(Refusal::new(Reason::TooLarge, "y", detail))
}

/// These entries of each column of y, which is the last of its axes.
pub fn columns_of(
    y: &Tensor,
    count: usize,
    entries: impl Iterator<Item = usize> + Clone,
    scalar: Scalar,
) -> Vec<Vec<f64>> {
    let parts = y.scalar.parts();
    let column = |column: usize| {
        let mut values = Vec::with_capacity(entries.size_hint().0 * scalar.parts());
        for at in entries.clone().map(|entry| (entry * count + column) * parts) {
            values.push(y.values[at]);
            if scalar == Scalar::Complex {
                values.push(if parts == 2 { y.values[at + 1] } else { 0.0 });
            }
        }
        values
    };
    (0..count).map(column).collect()
}

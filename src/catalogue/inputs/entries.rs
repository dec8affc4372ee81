//! What the entries of every matrix and array must be. Each refusal is a sentence about "it".

use crate::data::{Matrix, Tensor, shape_text};
use crate::numerics::cores;
use crate::numerics::vector::{largest, peak};
use crate::parameter::{Reason, Refusal, numeral};

/// The largest entry lies between these, so that no power of it overflows.
pub const LEAST: f64 = 1e-40;
pub const MOST: f64 = 1e40;

/// `parts` are the real one and any imaginary one.
pub fn check_matrix(parts: &[&Matrix], least: f64) -> Result<(), Refusal> {
    check_shape(&parts[0].shape())?;
    let top = peak(&Vec::from_iter(parts.iter().map(|part| peak_of(part))));
    let mut suspects = parts.iter().filter(|_| !top.is_finite());
    if let Some((row, column, value)) = suspects.find_map(|part| first_non_finite(part)) {
        let detail = format!(
            "It has {value} at row {}, column {}, counting from 1. Every entry must be a finite number.",
            row + 1,
            column + 1
        );
        return Err(Refusal::general(Reason::InvalidValue, detail));
    }
    check_size(top, least)
}

fn peak_of(matrix: &Matrix) -> f64 {
    match matrix {
        Matrix::Dense(dense) => {
            let length = cores::piece_length(dense.nrows());
            peak(&cores::map((0..dense.ncols()).step_by(length), |start| {
                let columns = start..dense.ncols().min(start + length);
                peak(&Vec::from_iter(columns.map(|column| peak(dense.col_as_slice(column)))))
            }))
        }
        Matrix::Sparse(sparse) => peak(sparse.values()),
    }
}

pub fn check_tensor(tensor: &Tensor) -> Result<(), Refusal> {
    check_shape(&tensor.shape)?;
    // Several at a time, since one running maximum would wait for itself.
    let mut tops = [0.0; 8];
    for chunk in tensor.values.chunks(tops.len()) {
        for (top, value) in tops.iter_mut().zip(chunk) {
            let size = if value.is_finite() { value.abs() } else { 0.0 };
            *top = if size > *top { size } else { *top };
        }
    }
    check_size(largest(&tops), LEAST)
}

pub fn check_shape(shape: &[usize]) -> Result<(), Refusal> {
    if shape.contains(&0) {
        let detail = format!("It is empty: its shape is {}.", shape_text(shape));
        return Err(Refusal::general(Reason::InvalidValue, detail));
    }
    Ok(())
}

fn check_size(top: f64, least: f64) -> Result<(), Refusal> {
    if top != 0.0 && !(least..=MOST).contains(&top) {
        let detail = format!(
            "Its largest entry is {} in size. Rescale it to between 1e-40 and 1e40.",
            numeral(top)
        );
        return Err(Refusal::general(Reason::OutOfRange, detail));
    }
    Ok(())
}

fn first_non_finite(matrix: &Matrix) -> Option<(usize, usize, f64)> {
    match matrix {
        Matrix::Dense(dense) => (0..dense.ncols()).find_map(|column| {
            let entries = dense.col_as_slice(column);
            let row = entries.iter().position(|value| !value.is_finite())?;
            Some((row, column, entries[row]))
        }),
        Matrix::Sparse(sparse) => sparse.entries().find(|(.., value)| !value.is_finite()),
    }
}

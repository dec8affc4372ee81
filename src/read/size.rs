//! The limit on an array's size, which a header must meet before anything is allocated.

use super::meter::{DENSE_ENTRY_BYTES, claim};
use super::{Read, invalid};
use crate::data::{MAX_ENTRIES, Scalar, shape_text};
use crate::parameter::{Reason, Refusal};

pub fn too_large(size: &str) -> Refusal {
    let detail = format!("It has {size} entries, and the limit is 2²⁶ = {MAX_ENTRIES}.");
    Refusal::general(Reason::TooLarge, detail)
}

/// How many entries a dense array has. Their memory is claimed.
pub fn checked_size(shape: &[usize], scalar: Scalar) -> Read<usize> {
    let entries = shape.iter().copied().fold(1, usize::saturating_mul);
    check(shape, entries, scalar).map(|()| entries)
}

/// The rows and columns of a sparse matrix, whose zeros do not count.
pub fn checked_sparse_shape(shape: &[usize], stored: usize) -> Read<[usize; 2]> {
    if stored > MAX_ENTRIES {
        return Err(too_large(&stored.to_string()));
    }
    check(shape, shape.iter().copied().max().unwrap_or(0), Scalar::Real)?;
    matrix_shape(shape)
}

/// `held` is how many entries an array of this shape takes at least.
fn check(shape: &[usize], held: usize, scalar: Scalar) -> Read<()> {
    if shape.contains(&0) {
        return Err(invalid(format!("It is empty: its shape is {}.", shape_text(shape))));
    }
    if held > MAX_ENTRIES {
        return Err(too_large(&shape_text(shape)));
    }
    claim(held * scalar.parts() * DENSE_ENTRY_BYTES)
}

/// Rows and columns. A flat array is a column, and beyond two dimensions sides of 1 do not count.
pub fn matrix_shape(shape: &[usize]) -> Read<[usize; 2]> {
    let sides: Vec<_> =
        shape.iter().copied().filter(|&side| side != 1 || shape.len() == 2).collect();
    match sides[..] {
        [] => Ok([1, 1]),
        [rows] => Ok([rows, 1]),
        [rows, columns] => Ok([rows, columns]),
        _ => Err(invalid(format!(
            "Its shape is {}, but it may have at most two dimensions. If it is a stack of pictures, flatten each into a row.",
            shape_text(shape)
        ))),
    }
}

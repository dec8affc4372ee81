//! A first row of numbers that may be a header. A vector that goes with a matrix has an entry for
//! each of its rows, so each can settle this for the other.

use super::size::matrix_shape;
use super::{Parsed, Stored};
use crate::catalogue::Input;
use crate::data::Scalar;
use crate::parameter::{Reason, Refusal};

/// Fewer numbers than these are often in order by chance.
const LEAST_AXIS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FirstRow {
    /// The file is no table, or has had its header taken, or the user has said.
    Settled,
    /// Nothing sets it apart.
    Plain,
    /// 0, 1, 2, … above fractions: pandas' header, unless a vector shows otherwise.
    Numbered,
    /// It counts above whole numbers, or looks like an axis of years or wavelengths.
    Doubtful,
}

impl FirstRow {
    /// `values` are all the rows, one after another.
    pub(super) fn judge(values: &[f64], columns: usize, scalar: Scalar, is_numbered: bool) -> Self {
        let (first, rest) = values.split_at(columns * scalar.parts());
        // Whole numbers above complex ones stand out as they do above fractions.
        let has_fractions =
            || scalar == Scalar::Complex || rest.iter().any(|value| value.fract() != 0.0);
        match is_numbered {
            _ if rest.is_empty() => Self::Settled,
            true if columns > 2 && has_fractions() => Self::Numbered,
            true => Self::Doubtful,
            false if scalar == Scalar::Real && is_axis(first, rest) => Self::Doubtful,
            false => Self::Plain,
        }
    }

    /// `is_said` is whether the user has said `header=true`, perhaps of another file.
    pub(super) fn may_be_header(self, is_said: bool) -> bool {
        matches!(self, Self::Numbered | Self::Doubtful) || is_said && self == Self::Plain
    }
}

/// Whether the first row is in order, as not all others are, and is unlike them: whole numbers
/// above fractions, or outside their range.
fn is_axis(first: &[f64], rest: &[f64]) -> bool {
    let is_ordered = |row: &[f64]| row.is_sorted_by(|a, b| a < b) || row.is_sorted_by(|a, b| a > b);
    if first.len() < LEAST_AXIS || !is_ordered(first) {
        return false;
    }
    let is_whole = |row: &[f64]| row.iter().all(|value| value.fract() == 0.0);
    let least = first[0].min(first[first.len() - 1]);
    let is_above = rest.iter().all(|&value| value < least);
    let is_unlike = is_above || is_whole(first) && !rest.chunks(first.len()).any(is_whole);
    is_unlike && !rest.chunks(first.len()).all(is_ordered)
}

/// `arrays` are a matrix, and then any vectors with an entry for each of its rows.
/// `has_header` is whether the user has said `header=true`.
pub fn settle(arrays: &mut [(&Input, Parsed)], has_header: bool) -> Result<(), Refusal> {
    let Some(((input, matrix), vectors)) = arrays.split_first_mut() else { return Ok(()) };
    let may_have_header = |vector: &Parsed| vector.first_row.may_be_header(has_header);
    let [rows, _] = shape(matrix);
    let matrix_may_have_header = matrix.first_row.may_be_header(false);
    let fits = |length| length == rows || matrix_may_have_header && length + 1 == rows;
    for (_, vector) in vectors.iter_mut() {
        // Two rows are one under a header, unless they only fit as a column for each problem.
        let [height, width] = shape(vector);
        let is_one_row = height == 2 && width > 1 && (fits(width) || !fits(2) && !fits(1));
        if may_have_header(vector) && is_one_row {
            drop_header(vector);
        }
    }
    if matrix_may_have_header {
        let length = |vector: &Parsed| match shape(vector) {
            [1, length] | [length, _] => length,
        };
        let by_vector = vectors.first().and_then(|(_, vector)| {
            let fits_both_ways = length(vector) == rows && may_have_header(vector);
            (!fits_both_ways).then_some(length(vector) + 1 == rows)
        });
        let by_itself = (matrix.first_row == FirstRow::Numbered).then_some(true);
        if by_vector.or(by_itself).ok_or_else(|| ask(input))? {
            drop_header(matrix);
        }
    }
    for (_, vector) in vectors {
        if may_have_header(vector) && shape(vector)[0] == shape(matrix)[0] + 1 {
            drop_header(vector);
        }
    }
    Ok(())
}

/// One of more dimensions fits nothing, and is refused later.
fn shape(array: &Parsed) -> [usize; 2] {
    matrix_shape(array.stored.shape()).unwrap_or_default()
}

fn ask(Input { name, .. }: &Input) -> Refusal {
    let detail = format!(
        "{name}: Its first row is numbers in order, which could be headers or data. Set header to true or false."
    );
    Refusal::new(Reason::InvalidValue, name, detail)
}

/// Only a table has one, and a table is dense.
fn drop_header(array: &mut Parsed) {
    if let Stored::ByRows(table) = &mut array.stored {
        table.values.drain(..table.values.len() / table.shape[0]);
        table.shape[0] -= 1;
    }
    array.first_row = FirstRow::Settled;
    array.notes.push("Its first row of numbers was read as a header.".into());
}

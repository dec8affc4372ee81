//! A user's own A, with its y and its noise.

use std::iter::repeat_n;

use super::measured::{Measured, check_finite, check_result_size, columns_of, mismatch, size};
use crate::algorithms::imaging::Source;
use crate::catalogue::Inputs;
use crate::data::{MAX_ENTRIES, Matrix, Scalar, shape_text};
use crate::numerics::axes::squeezed;
use crate::operator::complex::in_blocks;
use crate::operator::of_matrix;
use crate::parameter::{Reason, Refusal, numeral};

pub fn read(shape: Option<Vec<usize>>, inputs: &mut Inputs) -> Result<Measured, Refusal> {
    let (real, imaginary) = inputs.take_complex_matrix("A").expect("a required input");
    let y = inputs.take_tensor("y").expect("a required input");
    let a_shape @ [rows, unknowns] = real.shape();
    let shape = shape.unwrap_or_else(|| vec![unknowns]);
    if size(&shape) != unknowns {
        let detail = format!(
            "A is {}, so x has {unknowns} entries, but shape is {}. Its sides must multiply to {unknowns}.",
            real.shape_text(),
            shape_text(&shape)
        );
        return Err(mismatch("shape", detail));
    }
    let count = match squeezed(&y.shape)[..] {
        [length] if length == rows => 1,
        [length, count] if length == rows && unknowns > 1 => count,
        _ => return Err(not_one_for_each_row("y", &y.shape, a_shape, &inputs.notes)),
    };
    check_finite("y", &y)?;
    check_result_size(&shape, count)?;
    let scalar = if imaginary.is_some() { Scalar::Complex } else { y.scalar };
    let noise = inputs
        .take_matrix("noise")
        .map(|noise| variances(&noise, a_shape, &inputs.notes))
        .transpose()?;
    let a = if scalar == Scalar::Complex { as_real(real, imaginary)? } else { real };
    Ok(Measured {
        source: Source::Matrix(of_matrix(a)),
        shape,
        scalar,
        columns: columns_of(&y, count, 0..rows, scalar),
        y_shape: vec![rows],
        is_y_whole: false,
        noise: noise.map(|noise| {
            noise.into_iter().flat_map(|variance| repeat_n(variance, scalar.parts())).collect()
        }),
        white: None,
    })
}

fn as_real(real: Matrix, imaginary: Option<Matrix>) -> Result<Matrix, Refusal> {
    let stored = |part: &Matrix| match part {
        Matrix::Dense(_) => size(&part.shape()),
        Matrix::Sparse(sparse) => {
            sparse.values().len().max(sparse.shape()[0]).max(sparse.shape()[1])
        }
    };
    if 4 * imaginary.iter().map(stored).fold(stored(&real), usize::max) > MAX_ENTRIES {
        let detail = format!(
            "A is {}, and with complex data it may have at most 2²⁴ = {} entries. If it is a fast transform, set operator in its place.",
            real.shape_text(),
            MAX_ENTRIES / 4
        );
        return Err(Refusal::new(Reason::TooLarge, "A", detail));
    }
    Ok(in_blocks(real, imaginary))
}

/// `notes` may tell why the shapes are not what the user expects.
fn not_one_for_each_row(
    name: &str,
    sides: &[usize],
    a_shape: [usize; 2],
    notes: &[String],
) -> Refusal {
    let [rows, unknowns] = a_shape;
    let shape = shape_text(sides);
    let found = match squeezed(sides)[..] {
        [length] if length == unknowns => format!("has {length} entries. A may be transposed."),
        [length] => format!("has {length} entries."),
        _ if unknowns == 1 => format!("is {shape}. The two files may be swapped."),
        [_, length] if length == rows && name == "y" => {
            format!("is {shape}. If each of its rows is a y, transpose it.")
        }
        _ => format!("is {shape}."),
    };
    let detail = format!(
        "A is {}, so {name} must be a vector of {rows} entries, but it {found} {}",
        shape_text(&a_shape),
        notes.join(" ")
    );
    mismatch(name, detail.trim_end())
}

fn variances(noise: &Matrix, a_shape: [usize; 2], notes: &[String]) -> Result<Vec<f64>, Refusal> {
    let variances = match noise.to_vector() {
        Some(one) if one.len() == 1 => vec![one[0]; a_shape[0]],
        Some(each) if each.len() == a_shape[0] => each,
        _ => return Err(not_one_for_each_row("noise", &noise.shape(), a_shape, notes)),
    };
    let Some(row) = variances.iter().position(|&variance| variance < 0.0) else {
        return Ok(variances);
    };
    let detail = format!(
        "A variance cannot be negative, but entry {} of noise is {}.",
        row + 1,
        numeral(variances[row])
    );
    Err(Refusal::new(Reason::OutOfRange, "noise", detail))
}

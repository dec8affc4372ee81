//! An operator with its parts. Each refusal names the part and what would mend it.

mod coils;
mod indices;
mod kernel;
mod layout;
mod mask;

use std::sync::Arc;

use super::measured::{
    MAX_UNKNOWNS, Measured, check_result_size, columns_of, index_text, invalid, size,
};
use crate::algorithms::imaging::Source;
use crate::catalogue::Inputs;
use crate::data::{Origin, Scalar, Tensor, shape_text};
use crate::numerics::axes::squeezed;
use crate::operator::acquisition::{Acquisition, Transform};
use crate::parameter::{Reason, Refusal, list};
use layout::Layout;

/// The parts that only some operators take.
const OWN_PARTS: [(&str, &[&str]); 3] = [
    ("sensitivities", &["fourier"]),
    ("permutation", &["hadamard", "dct"]),
    ("kernel", &["convolution"]),
];

/// What was given, as it was given.
pub struct Given<'a> {
    operator: &'a str,
    shape: Option<Vec<usize>>,
    y: Tensor,
    mask: Option<Tensor>,
    rows: Option<Tensor>,
    sensitivities: Option<Tensor>,
}

pub fn read(
    operator: &str,
    shape: Option<Vec<usize>>,
    inputs: &mut Inputs,
) -> Result<Measured, Refusal> {
    let [sensitivities, permutation, kernel] =
        OWN_PARTS.map(|(name, takers)| match inputs.take_tensor(name) {
            Some(_) if !takers.contains(&operator) => {
                let detail = format!(
                    "operator={operator} does not use {name}. Leave it out, or set operator to {}.",
                    list(takers, "or")
                );
                Err(Refusal::new(Reason::ConflictingParameters, name, detail))
            }
            part => Ok(part),
        });
    let [y, mask, rows] = ["y", "mask", "rows"].map(|name| inputs.take_tensor(name));
    let given = Given {
        operator,
        shape,
        y: y.expect("a required input"),
        mask,
        rows,
        sensitivities: sensitivities?,
    };
    let (shape, coils) = layout::of_x(&given)?;
    check_shape(operator, &shape)?;
    let (rows, layout) = layout::of_y(&given, &shape, coils)?;
    check_result_size(&shape, layout.columns)?;

    let pixels = size(&shape);
    let permutation = permutation?.map(|order| indices::permutation(&order, pixels)).transpose()?;
    let kernel = kernel?;
    let Given { y, sensitivities, .. } = given;
    let scalar = match operator {
        "fourier" => Scalar::Complex,
        _ => kernel.iter().map(|kernel| kernel.scalar).fold(y.scalar, Scalar::max),
    };
    let transform = match operator {
        "fourier" => {
            let coils = sensitivities.map(|maps| coils::read(maps, pixels)).transpose()?;
            Transform::Fourier { coils, readouts: Vec::new() }
        }
        "dct" => Transform::Cosine { permutation },
        "hadamard" => Transform::Hadamard { permutation },
        "samples" => Transform::Identity,
        _ => Transform::Convolution { kernel: Arc::new(kernel::read(kernel, &shape)?) },
    };
    if layout.columns > 1 && operator == "fourier" {
        inputs.notes.push(format!("y's last axis was read as {} separate problems. If they are coils, put that axis first and give sensitivities.", layout.columns));
    }
    let columns = measured_columns(&y, &layout, &rows, coils, pixels, scalar)?;
    match &transform {
        Transform::Hadamard { .. } => {
            columns.iter().try_for_each(|y| refuse_unsigned_patterns(y))?
        }
        Transform::Fourier { coils: Some(coils), .. } => {
            coils::refuse_dead_coils(coils, &columns[0])?
        }
        _ => {}
    }
    Ok(Measured {
        columns,
        source: Source::Acquisition(Acquisition {
            shape: squeezed(&shape),
            scalar,
            transform,
            rows: rows.into(),
        }),
        shape,
        scalar,
        y_shape: layout.shape,
        is_y_whole: layout.is_whole,
        noise: None,
        white: if let (Origin::Picture { white }, "samples" | "convolution") = (y.origin, operator)
        {
            Some(white)
        } else {
            None
        },
    })
}

fn check_shape(operator: &str, shape: &[usize]) -> Result<(), Refusal> {
    let (text, pixels) = (shape_text(shape), size(shape));
    if pixels > MAX_UNKNOWNS {
        let detail = format!(
            "x would be {text}, and the limit is 2²⁴ = {MAX_UNKNOWNS} unknowns. Solve it a slice at a time."
        );
        return Err(Refusal::new(Reason::TooLarge, "shape", detail));
    }
    if squeezed(shape).len() > 3 {
        return Err(invalid(
            "y",
            format!(
                "x would be {text}, but it may have at most three dimensions. If y's first axis is coils, give sensitivities. If its last is separate problems, give shape."
            ),
        ));
    }
    if operator == "hadamard" && !pixels.is_power_of_two() {
        return Err(invalid(
            "shape",
            format!(
                "hadamard needs a power of two of entries, but x would be {text}, which has {pixels}. Give the shape of the patterns, with any padding."
            ),
        ));
    }
    Ok(())
}

/// Mirrors are on or off, which adds half of the image's sum to every reading. That would pass for one
/// very bright pixel.
fn refuse_unsigned_patterns(y: &[f64]) -> Result<(), Refusal> {
    /// Patterns of ±1 give so many readings one sign with a chance of under 1e-9.
    const LEAST: usize = 32;
    if y.len() < LEAST || !(y.iter().all(|&y| y > 0.0) || y.iter().all(|&y| y < 0.0)) {
        return Ok(());
    }
    Err(invalid(
        "y",
        "Every entry of y has the same sign, as from patterns of 0 and 1, but hadamard's are of +1 and −1. Send 2y − y₀, where y₀ is the reading with all mirrors on, or each reading less that of its inverse pattern.",
    ))
}

fn measured_columns(
    y: &Tensor,
    layout: &Layout,
    rows: &[u32],
    coils: usize,
    pixels: usize,
    scalar: Scalar,
) -> Result<Vec<Vec<f64>>, Refusal> {
    let entry = |sample: usize| match layout.is_whole {
        true => sample / rows.len() * pixels + rows[sample % rows.len()] as usize,
        false => sample,
    };
    let columns = columns_of(y, layout.columns, (0..coils * rows.len()).map(entry), scalar);
    for (column, values) in columns.iter().enumerate() {
        if let Some(at) = values.iter().position(|value| !value.is_finite()) {
            let index = index_text(&y.shape, entry(at / scalar.parts()) * layout.columns + column);
            let fix = if layout.is_whole {
                "give a mask that is 0 there"
            } else {
                "leave it out of y and rows"
            };
            return Err(invalid(
                "y",
                format!(
                    "y has {} at index {index}, counting from 0, which is a measured sample. If it was not measured, {fix}.",
                    values[at]
                ),
            ));
        }
    }
    Ok(columns)
}

//! Which samples were measured, from a mask or from y itself.

use super::Given;
use crate::catalogue::tools::recover::measured::{invalid, is_same_shape, mismatch, size};
use crate::data::{Origin, Tensor, shape_text};
use crate::numerics::axes::{axes, outer_sum, squeezed};
use crate::numerics::vector::{largest, square};
use crate::parameter::{Reason, Refusal};

fn is_set(entry: &[f64]) -> bool {
    entry.iter().any(|&part| part != 0.0) && !entry.iter().any(|part| part.is_nan())
}

/// The mask's sides beside those of `shape`, each the same or 1, as one line stands for all its length.
fn aligned(mask: &Tensor, shape: &[usize]) -> Option<Vec<usize>> {
    let mut sides = mask.shape.clone();
    if let Origin::Cfl { .. } = mask.origin {
        sides.resize(sides.len().max(shape.len()), 1);
    }
    while sides.len() > shape.len() && sides[0] == 1 {
        sides.remove(0);
    }
    let fits = sides.len() == shape.len()
        && sides.iter().zip(shape).all(|(own, side)| own == side || *own == 1);
    fits.then_some(sides)
}

/// Whether the mask says less of x's shape than y does.
pub fn spreads_over(mask: &Tensor, y_shape: &[usize]) -> bool {
    let is_plain_column =
        matches!(mask.shape[..], [length] if y_shape.len() == 2 && y_shape[1] == length);
    aligned(mask, y_shape).is_some() || is_plain_column
}

pub fn rows(mask: &Tensor, shape: &[usize], coils: usize) -> Result<Vec<u32>, Refusal> {
    let pixels = size(shape);
    let mut flags: Vec<_> = mask.entries().map(is_set).collect();
    if coils > 1 && is_same_shape(&mask.shape, &[&[coils], shape].concat()) {
        if flags.chunks_exact(pixels).any(|own| *own != flags[..pixels]) {
            return Err(invalid(
                "mask",
                "mask differs from coil to coil, but all coils must have the same samples. Give one mask, of x's shape.",
            ));
        }
        flags.truncate(pixels);
    } else if !is_same_shape(&mask.shape, shape) && squeezed(&mask.shape) != [pixels] {
        let sides = aligned(mask, shape).ok_or_else(|| misfit(mask, shape))?;
        let offsets = axes(&sides)
            .into_iter()
            .zip(shape)
            .map(|(axis, &side)| (0..side).map(|at| at % axis.length * axis.stride).collect());
        flags = outer_sum::<usize>(&offsets.collect::<Vec<_>>())
            .into_iter()
            .map(|at| flags[at])
            .collect();
    }
    Some(places(&flags)).filter(|rows| !rows.is_empty()).ok_or_else(|| {
        invalid(
            "mask",
            "mask is 0 everywhere, so it measures nothing. It must be 1 where y was measured.",
        )
    })
}

fn misfit(mask: &Tensor, shape: &[usize]) -> Refusal {
    let fix = match squeezed(&mask.shape)[..] {
        [length] if shape.contains(&length) => format!(
            "For whole lines, say which axis they follow: make it {length} × 1 or 1 × {length}."
        ),
        _ => "Give a mask of that shape.".into(),
    };
    mismatch(
        "mask",
        format!("mask is {}, but x is {}. {fix}", shape_text(&mask.shape), shape_text(shape)),
    )
}

fn places(flags: &[bool]) -> Vec<u32> {
    (0..).zip(flags).filter(|(_, is_set)| **is_set).map(|(at, _)| at).collect()
}

/// At each pixel, whether any coil or column has a number that passes the test.
fn anywhere(y: &Tensor, pixels: usize, columns: usize, test: impl Fn(f64) -> bool) -> Vec<bool> {
    let width = columns * y.scalar.parts();
    let mut flags = vec![false; pixels];
    for coil in y.values.chunks_exact(pixels * width) {
        for (flag, own) in flags.iter_mut().zip(coil.chunks_exact(width)) {
            *flag |= own.iter().any(|&value| test(value));
        }
    }
    flags
}

/// What stands for 0 in k-space that has been through an FFT and back, or else 0 itself.
///
/// Single precision leaves errors of about 1e-7 of the root mean square, and a scanner's noise is
/// thousands of times that. So many entries below the one, and next to none just above, are rounding.
fn rounding_level(y: &Tensor) -> f64 {
    const ROUNDING: f64 = 3e-6;
    let level = ROUNDING * (square(&y.values) / y.values.len() as f64).sqrt();
    let [mut below, mut just_above] = [0, 0];
    for size in y.entries().map(largest).filter(|&size| size > 0.0) {
        below += usize::from(size <= level);
        just_above += usize::from(size > level && size <= 10.0 * level);
    }
    let is_rounding = 20 * below > size(&y.shape) && below > 10 * just_above;
    if is_rounding { 10.0 * level } else { 0.0 }
}

/// With no mask and no rows.
pub fn implied(given: &Given, pixels: usize, columns: usize) -> Result<Vec<u32>, Refusal> {
    let Given { operator, y, .. } = given;
    let needs = |what: &str| {
        Err(Refusal::new(
            Reason::MissingParameter,
            "mask",
            format!(
                "operator={operator} needs to know what was measured. Give mask or rows{what}."
            ),
        ))
    };
    let rows = match *operator {
        "fourier" => {
            let rounding = rounding_level(y);
            places(&anywhere(y, pixels, columns, |value| value.abs() > rounding || value.is_nan()))
        }
        "convolution" if !matches!(y.origin, Origin::Picture { .. }) => {
            (0..pixels as u32).collect()
        }
        "samples" | "convolution" => places(&anywhere(y, pixels, columns, |value| !value.is_nan())),
        _ => return needs(""),
    };
    match rows.len() {
        0 => Err(invalid(
            "y",
            "y has no measured sample: with no mask, those are where it has a number other than 0 for fourier, or than NaN for samples. Check y, or give mask.",
        )),
        count if count == pixels && *operator == "samples" => {
            needs(", or put NaN in y where a sample is missing")
        }
        _ => Ok(rows),
    }
}

/// A mask that is transposed, shifted or inverted still has the right shape. It shows if y is 0 or NaN
/// where it was not measured, since y's own pattern is then as large as the mask's, but elsewhere.
pub fn checked_against(
    rows: Vec<u32>,
    given: &Given,
    pixels: usize,
    columns: usize,
) -> Result<Vec<u32>, Refusal> {
    /// With fewer samples, a sparse y can match by chance.
    const LEAST: usize = 32;
    let is_filled = anywhere(&given.y, pixels, columns, |value| value != 0.0 && !value.is_nan());
    let filled = is_filled.iter().filter(|&&is_filled| is_filled).count();
    let inside = rows.iter().filter(|&&row| is_filled[row as usize]).count();
    let fix = match filled {
        0..LEAST => return Ok(rows),
        _ if inside == 0 => {
            "mask seems to be inverted: it must be 1 where y was measured, and 0 where it is missing."
        }
        _ if filled.abs_diff(rows.len()) <= filled / 100 && filled - inside >= LEAST => {
            "mask may be transposed, or shifted by fftshift when y is not."
        }
        _ => return Ok(rows),
    };
    Err(invalid(
        "mask",
        format!(
            "y has {filled} samples other than 0, and mask leaves out {} of them. {fix}",
            filled - inside
        ),
    ))
}

//! Which axes of the user's arrays are the image's, which is the coils', and which runs over several y.

use super::{Given, coils, indices, mask};
use crate::catalogue::tools::recover::measured::{is_same_shape, mismatch, size};
use crate::data::shape_text;
use crate::numerics::axes::squeezed;
use crate::parameter::{Reason, Refusal};

pub struct Layout {
    /// Of one column of y.
    pub shape: Vec<usize>,
    /// Whether y has a place for every sample, and not only for the measured ones.
    pub is_whole: bool,
    pub columns: usize,
}

/// x's shape, and how many coils see it.
pub fn of_x(given: &Given) -> Result<(Vec<usize>, usize), Refusal> {
    let Given { operator, shape, y, mask, rows, sensitivities } = given;
    if mask.is_some() && rows.is_some() {
        return Err(Refusal::new(
            Reason::ConflictingParameters,
            "rows",
            "mask and rows both say what was measured. Give only one.",
        ));
    }
    if let Some(maps) = sensitivities {
        return coils::shape_and_count(maps, given);
    }
    let shape = match (shape, mask) {
        (Some(shape), _) => shape.clone(),
        (None, _) if rows.is_some() => {
            return Err(Refusal::new(
                Reason::MissingParameter,
                "shape",
                "With rows, x's shape is needed. Set shape, as 256x256 or 4096.",
            ));
        }
        (None, Some(mask)) if !mask::spreads_over(mask, &y.shape) => mask.shape.clone(),
        (None, _) => y.shape.clone(),
    };
    if *operator == "fourier" {
        coils::refuse_without_maps(given, &shape)?;
    }
    // A row or a column of text, or of MATLAB's, is a plain vector.
    Ok((if matches!(shape[..], [1, _] | [_, 1]) { squeezed(&shape) } else { shape }, 1))
}

/// The measured entries of the transform, and how y holds them.
pub fn of_y(given: &Given, shape: &[usize], coils: usize) -> Result<(Vec<u32>, Layout), Refusal> {
    let (y, pixels) = (&given.y, size(shape));
    let laid_as = |samples: &[usize], is_whole: bool| {
        let own = [Vec::from_iter((coils > 1).then_some(coils)), samples.to_vec()].concat();
        let sides = squeezed(&y.shape);
        let (&last, leading) = sides.split_last()?;
        let columns = if is_same_shape(&sides, &own) {
            1
        } else {
            is_same_shape(leading, &own).then_some(last)?
        };
        Some(Layout { shape: own, is_whole, columns })
    };
    let with_coils =
        |text: String| if coils > 1 { format!("{coils} × {text}, coils first") } else { text };
    let found = shape_text(&y.shape);
    if let Some(rows) = &given.rows {
        let rows = indices::rows(rows, pixels)?;
        let Some(layout) = laid_as(&[rows.len()], false) else {
            let wanted = with_coils(rows.len().to_string());
            return Err(mismatch(
                "y",
                format!(
                    "rows has {} entries, so y's shape must be {wanted}, but it is {found}. For a y with a place for every sample, give mask in place of rows.",
                    rows.len()
                ),
            ));
        };
        return Ok((rows, layout));
    }

    let masked = given.mask.as_ref().map(|mask| mask::rows(mask, shape, coils)).transpose()?;
    let whole = laid_as(shape, true).or_else(|| laid_as(&[pixels], true));
    let Some(layout) = whole.or_else(|| laid_as(&[masked.as_ref()?.len()], false)) else {
        let (name, fix) = match (&given.shape, &given.sensitivities) {
            (_, Some(_)) => ("sensitivities", "Make the maps on y's own grid."),
            (Some(_), None) => ("shape", "If y has only the measured samples, give rows too."),
            (None, None) => ("mask", "mask must have y's shape, after any coil axis."),
        };
        let is_reversed = squeezed(&y.shape).iter().rev().eq(&squeezed(shape));
        let fix = if is_reversed { "One of them seems to be transposed." } else { fix };
        let wanted = with_coils(shape_text(shape));
        return Err(mismatch(
            name,
            format!("By {name}, y's shape must be {wanted}, but it is {found}. {fix}"),
        ));
    };
    let rows = match masked {
        Some(rows) if layout.is_whole => {
            mask::checked_against(rows, given, pixels, layout.columns)?
        }
        Some(rows) => rows,
        None => mask::implied(given, pixels, layout.columns)?,
    };
    Ok((rows, layout))
}

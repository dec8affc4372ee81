//! One array or group of a result as a picture, with what the rest of the result says about it.

use std::iter::once_with;

use super::room::picture_of;
use crate::catalogue::{Output, Tool, VARIABLE};
use crate::data::{Report, Values};
use crate::parameter::Refusal;
use crate::plot::{Fit, Subject};
use crate::write::{Chunks, Format};

/// The arrays that are in the units of an image that was put in.
const LIKE_THE_INPUT: [&str; 2] = ["x", "back_projection"];

pub fn encode(
    tool: &Tool,
    report: Report,
    output: &'static Output,
    format: Format,
) -> Result<Chunks, Refusal> {
    let is_png = format == Format::Png;
    if report.get(VARIABLE.name).is_some() {
        let fit = Fit::new(report, picture_of(tool, output).expect("it can be drawn"))?;
        return Ok(Box::new(once_with(move || if is_png { fit.png() } else { fit.svg() })));
    }
    let subject = subject(tool, report, output);
    Ok(Box::new(once_with(move || if is_png { subject.png() } else { subject.svg() })))
}

fn subject(tool: &Tool, mut report: Report, output: &'static Output) -> Subject {
    let main_shape = report.get(tool.main).map(|main| main.shape.clone());
    let columns = report.fields().find(|(name, _)| name.starts_with("columns."));
    let columns = columns.map(|(_, array)| array.count());
    let array = report.take(output.name).expect("it is present");
    // One mask may serve all the columns.
    let is_shared =
        matches!(array.values, Values::Flags(_)) && main_shape.as_ref() != Some(&array.shape);
    Subject {
        name: output.name,
        has_columns: !is_shared && array.shape.len() > 1 && array.shape.last() == columns.as_ref(),
        white: report.number("white").filter(|_| LIKE_THE_INPUT.contains(&output.name)),
        array,
    }
}

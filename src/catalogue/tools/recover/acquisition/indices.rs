//! `rows` and `permutation`: distinct places among x's entries, counted from 0.

use std::sync::Arc;

use crate::catalogue::tools::recover::measured::{invalid, mismatch, size};
use crate::data::{Tensor, shape_text};
use crate::numerics::axes::squeezed;
use crate::parameter::{Reason, Refusal, numeral};

pub fn rows(rows: &Tensor, pixels: usize) -> Result<Vec<u32>, Refusal> {
    if squeezed(&rows.shape).len() > 1 {
        let detail = format!(
            "rows must be a vector, but it is {}. Turn coordinates into indices with numpy.ravel_multi_index, or give mask in its place.",
            shape_text(&rows.shape)
        );
        return Err(mismatch("rows", detail));
    }
    distinct("rows", rows, pixels, "Average the measurements of a repeated row, and list it once.")
}

pub fn permutation(order: &Tensor, pixels: usize) -> Result<Arc<[u32]>, Refusal> {
    if size(&order.shape) != pixels {
        let detail = format!(
            "permutation has {} entries, but x has {pixels}. It must list each of 0 to {} once.",
            size(&order.shape),
            pixels - 1
        );
        return Err(mismatch("permutation", detail));
    }
    distinct("permutation", order, pixels, "It must list every index once.").map(Arc::from)
}

fn distinct(
    name: &str,
    indices: &Tensor,
    pixels: usize,
    if_repeated: &str,
) -> Result<Vec<u32>, Refusal> {
    let mut is_listed = vec![false; pixels];
    let checked = |(position, entry): (usize, &[f64])| {
        let found = || format!("{name} has {} at position {position}", numeral(entry[0]));
        if entry[0].fract() != 0.0 || entry[1..].iter().any(|&part| part != 0.0) {
            return Err(invalid(
                name,
                format!("{}, but each entry must be a whole number, counting from 0.", found()),
            ));
        }
        if !(0.0..pixels as f64).contains(&entry[0]) {
            let fix = if entry[0] == pixels as f64 {
                "If they count from 1, as in MATLAB and R, subtract 1."
            } else {
                "Check shape."
            };
            let detail = format!(
                "{}, but x has {pixels} entries, so each must be from 0 to {}. {fix}",
                found(),
                pixels - 1
            );
            return Err(Refusal::new(Reason::OutOfRange, name, detail));
        }
        if std::mem::replace(&mut is_listed[entry[0] as usize], true) {
            return Err(invalid(name, format!("{}, which is repeated. {if_repeated}", found())));
        }
        Ok(entry[0] as u32)
    };
    indices.entries().enumerate().map(checked).collect()
}

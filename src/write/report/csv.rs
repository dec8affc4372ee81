//! One array as CSV. It has a header only if its rows are a graph's nodes.

use super::Field;
use crate::catalogue::Output;
use crate::data::{Array, Values};
use crate::write::{Chunks, VALUES_PER_CHUNK, pieces};

pub fn encode((output, array): Field, nodes: Option<Array>) -> Chunks {
    let width = width(&array.shape);
    let header = nodes.is_some().then(|| Ok(header(output, &array.shape).into()));
    let rows = pieces(0..array.count(), VALUES_PER_CHUNK).map(move |run| {
        let mut out = String::new();
        for index in run {
            if let Some(names) = nodes.as_ref().filter(|_| index % width == 0) {
                push_cell(&mut out, &names.values, index / width);
                out.push(',');
            }
            push_cell(&mut out, &array.values, index);
            out.push(if (index + 1) % width == 0 { '\n' } else { ',' });
        }
        Ok(out.into())
    });
    Box::new(header.into_iter().chain(rows))
}

/// With more than two axes, a row runs along the last that is longer than 1, and the slices follow
/// each other.
fn width(shape: &[usize]) -> usize {
    shape.iter().skip(1).copied().rfind(|&side| side != 1).unwrap_or(1)
}

fn header(output: &Output, shape: &[usize]) -> String {
    let numbered = (0..width(shape)).map(|column| format!(",{}_{column}", output.label));
    let headings = if shape.len() == 1 { format!(",{}", output.label) } else { numbered.collect() };
    format!("node{headings}\n")
}

fn push_cell(out: &mut String, values: &Values, index: usize) {
    let mut digits = zmij::Buffer::new();
    match values {
        Values::Numbers(all) if all[index].is_nan() => {}
        Values::Numbers(all) => *out += digits.format(all[index]),
        // As Python writes it. The bracket keeps a spreadsheet from running -1+2j as a formula.
        Values::Complex(_) => {
            let [real, imaginary] = values.entry(index);
            out.extend(["(", digits.format(real)]);
            let sign = if imaginary.is_sign_negative() { "-" } else { "+" };
            out.extend([sign, digits.format(imaginary.abs()), "j)"]);
        }
        Values::Integers(all) => *out += &all[index].to_string(),
        Values::Flags(all) => *out += if all[index] { "true" } else { "false" },
        Values::Texts(all) => *out += &text_cell(&all[index]),
    }
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn text_cell(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || text.starts_with(['\t', '\r']);
    let guard = if is_formula && text.parse::<i64>().is_err() { "'" } else { "" };
    // A spreadsheet may split at semicolons or tabs too.
    match text.contains([',', ';', '\t', '"', '\r', '\n']) {
        true => format!("\"{guard}{}\"", text.replace('"', "\"\"")),
        false => format!("{guard}{text}"),
    }
}

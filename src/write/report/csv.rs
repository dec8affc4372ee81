//! One array as CSV. It has a header only if its rows are a graph's nodes.

use super::Field;
use crate::data::{Array, Values};

pub fn encode((output, array): &Field, nodes: Option<&Array>) -> Vec<u8> {
    let width: usize = array.shape.iter().skip(1).product();
    let mut out = String::new();
    if nodes.is_some() {
        let numbered = || {
            (0..width)
                .map(|column| format!("{}_{column}", output.label))
                .collect::<Vec<_>>()
                .join(",")
        };
        let headings = if array.shape.len() == 1 { output.label.to_owned() } else { numbered() };
        out += &format!("node,{headings}\n");
    }
    for row in 0..array.shape.first().copied().unwrap_or(1) {
        let name = nodes.map(|names| cell(&names.values, row));
        let values = (row * width..(row + 1) * width).map(|index| cell(&array.values, index));
        out += &name.into_iter().chain(values).collect::<Vec<_>>().join(",");
        out.push('\n');
    }
    out.into()
}

fn cell(values: &Values, index: usize) -> String {
    match values {
        Values::Numbers(all) if all[index].is_nan() => String::new(),
        Values::Numbers(all) => zmij::Buffer::new().format(all[index]).into(),
        Values::Complex(all) => format!("({}{:+}j)", all[2 * index], all[2 * index + 1]),
        Values::Integers(all) => all[index].to_string(),
        Values::Flags(all) => all[index].to_string(),
        Values::Texts(all) => text_cell(&all[index]),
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

//! A, y and the noise, read from their files and checked against one another.

use crate::files::{Array, Bundle, Wanted, read_array};
use crate::models::{Reason, Refusal, numeral};
use crate::tools::{Order, Parts};

pub struct Data {
    pub a: Array,
    pub y: Vec<f64>,
    /// A variance for each measurement.
    pub noise: Option<Vec<f64>>,
    pub notes: Vec<String>,
}

fn notes_of<'a>(name: &'a str, array: &'a Array) -> impl Iterator<Item = String> {
    array.notes.iter().map(move |note| format!("{name}: {note}"))
}

impl Data {
    pub fn read(order: &Order, parts: &Parts) -> Result<Self, Refusal> {
        let array = |name, wanted| parts.read(name, |bytes| read_array(bytes, name, wanted));
        let (mut a, mut y) = match order.uses("data") {
            true => parts.read("data", read_both)?,
            false => (array("A", Wanted::Matrix)?, array("y", Wanted::Vector)?),
        };
        drop_numbered_headers(&mut a, &mut y)?;
        let mut notes: Vec<_> = notes_of("A", &a).collect();
        let y = one_for_each_row("y", y, &a, &mut notes)?;
        let noise =
            order.parts.contains(&"noise").then(|| array("noise", Wanted::Vector)).transpose()?;
        let noise = noise.map(|noise| read_noise(noise, &a, &mut notes)).transpose()?;
        Ok(Self { a, y, noise, notes })
    }
}

fn read_both(bytes: &[u8]) -> Result<(Array, Array), Refusal> {
    let detail = "It is not a .mat or .npz file. From Octave, use save -v7; or send A and y apart.";
    let mut bundle =
        Bundle::open(bytes)?.ok_or_else(|| Refusal::general(Reason::Unreadable, detail))?;
    let mut take = |name: &str, wanted| {
        bundle.take(name, wanted).map_err(|refusal| {
            Refusal::general(refusal.reason, format!("in reading {name}: {refusal}"))
        })
    };
    Ok((take("A", Wanted::Matrix)?, take("y", Wanted::Vector)?))
}

/// pandas heads its columns 0, 1, 2, …, which only the other file can tell from data.
fn drop_numbered_headers(a: &mut Array, y: &mut Array) -> Result<(), Refusal> {
    if y.may_have_header && y.rows == 2 && y.columns > 1 {
        y.drop_header();
    }
    let length = y.rows * y.columns;
    if a.may_have_header && y.may_have_header && a.rows == length && a.columns > 2 {
        if a.is_whole_numbers() {
            let detail = "A starts with a row that counts its columns, and y with 0, which could be headers or data. \
                          Save them with no header or, if they are data, write that first 0 as 0.0.";
            return Err(Refusal::new(Reason::InvalidValue, "A", detail));
        }
        a.drop_header();
    } else if a.may_have_header && a.rows == length + 1 {
        a.drop_header();
    }
    Ok(())
}

fn one_for_each_row(
    name: &str,
    mut vector: Array,
    a: &Array,
    notes: &mut Vec<String>,
) -> Result<Vec<f64>, Refusal> {
    if vector.may_have_header && (vector.rows, vector.columns) == (a.rows + 1, 1) {
        vector.drop_header();
    }
    notes.extend(notes_of(name, &vector));
    let (found, advice) = match vector.vector() {
        Some(values) if values.len() == a.rows => return Ok(values.to_vec()),
        Some(values) if values.len() == a.columns => {
            (format!("has {} entries", values.len()), " A may be transposed.")
        }
        Some(values) => (format!("has {} entries", values.len()), ""),
        None if vector.columns == 2 && vector.is_whole_numbers() => (
            format!("is {}", vector.shape()),
            " If its commas mark decimals, write points in their place.",
        ),
        None => (format!("is {}", vector.shape()), ""),
    };
    let detail = format!(
        "A is {}, so {name} must be a vector of {} entries, but it {found}.{advice} {}",
        a.shape(),
        a.rows,
        notes.join(" ")
    );
    Err(Refusal::new(Reason::MismatchedShapes, name, detail.trim_end()))
}

fn read_noise(noise: Array, a: &Array, notes: &mut Vec<String>) -> Result<Vec<f64>, Refusal> {
    let variances = match noise.vector() {
        Some(&[for_all]) => vec![for_all; a.rows],
        _ => one_for_each_row("noise", noise, a, notes)?,
    };
    match variances.iter().position(|&variance| variance < 0.0) {
        Some(row) => {
            let detail = format!(
                "A variance cannot be negative, but entry {} of noise is {}.",
                row + 1,
                numeral(variances[row])
            );
            Err(Refusal::new(Reason::OutOfRange, "noise", detail))
        }
        None => Ok(variances),
    }
}

//! What Octave's `save -text` writes that is not a plain table.

use std::borrow::Cow;

use super::growing::Growing;
use super::meter::claim;
use super::size::checked_size;
use super::text::{all_lines, lines, number, value};
use super::{Parsed, Read, Stored, unreadable};
use crate::data::Scalar;

const ADVICE: &str = "From Octave, use save -v7.";

/// With each complex number `(1,2)` as `1+2i`, so that its comma does not divide it.
pub fn without_pairs(text: &str) -> Read<Cow<'_, str>> {
    let is_pair = |word: &str| {
        let inside = word.strip_prefix('(').and_then(|word| word.strip_suffix(')'));
        let parts = inside.and_then(|inside| inside.split_once(','));
        parts.is_some_and(|(real, imaginary)| number(real).and(number(imaginary)).is_some())
    };
    // The first line may be dimensions.
    if !lines(text).take(2).any(|(_, line)| line.split_whitespace().all(is_pair)) {
        return Ok(text.into());
    }
    claim(text.len())?;
    let rewritten =
        text.chars().filter(|&character| character != '(').map(|character| match character {
            ',' => '+',
            ')' => 'i',
            other => other,
        });
    Ok(rewritten.collect::<String>().into())
}

/// Logical and integer arrays, and those of over two dimensions, are a line of sides and then an
/// entry on each line, by columns. `None` for any other text.
pub fn read_listed(text: &str) -> Read<Option<Parsed>> {
    let comments = all_lines(text).map(|(_, line)| line).take_while(|line| line.starts_with('#'));
    let says = |start: &str| comments.clone().any(|line| line.starts_with(start));
    if says("# type: sparse") && says("# nnz:") {
        return Err(unreadable(format!("It is a sparse matrix as text. {ADVICE}")));
    }
    if !(says("# type:") && says("# ndims:")) {
        return Ok(None);
    }
    let damaged = || unreadable(format!("It is truncated, or is not one numeric array. {ADVICE}"));
    let mut lines = lines(text).map(|(_, line)| line.trim());
    let sides = lines
        .next()
        .and_then(|line| line.split_whitespace().map(|side| side.parse().ok()).collect());
    let shape: Vec<usize> = sides.ok_or_else(damaged)?;
    let mut entries = Growing::default();
    for _ in 0..checked_size(&shape, Scalar::Real)? {
        entries.push(lines.next().and_then(value).ok_or_else(damaged)?)?;
    }
    match lines.next() {
        None => Ok(Some(Stored::ByColumns(entries.into_tensor(shape)).into())),
        Some(_) => Err(damaged()),
    }
}

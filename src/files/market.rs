//! Matrix Market: a banner, a line of sizes, and the entries, either all by column or with their places.

use super::array::checked_shape;
use super::text::{lines, number};
use super::{Array, Read, complex, invalid, unreadable};
use crate::models::excerpt;

pub fn is_market(text: &str) -> bool {
    text.trim_start_matches('%')
        .get(..12)
        .is_some_and(|word| word.eq_ignore_ascii_case("MatrixMarket"))
}

pub fn read(text: &str) -> Read<Array> {
    let banner = text.trim_start().split(['\r', '\n']).next().unwrap_or_default().to_lowercase();
    let says = |word: &str| banner.split_whitespace().any(|said| said == word);
    if says("complex") {
        return Err(complex());
    }
    let (is_sparse, is_pattern, is_skew) =
        (says("coordinate"), says("pattern"), says("skew-symmetric"));
    let is_mirrored = is_skew || says("symmetric") || says("hermitian");
    if !(is_sparse || says("array")) || !(is_mirrored || says("general")) {
        return Err(unreadable(
            "Its banner must say array or coordinate, and general, symmetric or skew-symmetric.",
        ));
    }
    let mut lines = lines(text);
    let sizes = lines
        .next()
        .and_then(|(_, line)| line.split_whitespace().map(|size| size.parse().ok()).collect());
    let sizes: Vec<usize> = sizes.filter(|sizes: &Vec<_>| sizes.len() == 2 + usize::from(is_sparse)).ok_or_else(|| {
        unreadable("After its banner must come its rows, its columns and, for coordinates, its number of entries.")
    })?;
    let shape @ [rows, columns] = checked_shape(&sizes[..2])?;
    if is_mirrored && rows != columns {
        return Err(invalid(format!(
            "It says that it is symmetric, but it is {rows} × {columns}."
        )));
    }
    let first_row =
        move |column: usize| if is_mirrored { column + usize::from(is_skew) } else { 0 };
    let promised = if is_sparse {
        sizes[2]
    } else {
        (0..columns).map(|column| rows - first_row(column)).sum()
    };
    let found = lines.clone().count();
    if found != promised {
        let cause = if found < promised { "It is truncated" } else { "It is too long" };
        return Err(unreadable(format!(
            "{cause}: it has {found} entries, and its header says {promised}."
        )));
    }

    let mut places =
        (0..columns).flat_map(|column| (first_row(column)..rows).map(move |row| (row, column)));
    let mut entry = |line: &str| {
        let mut words = line.split_whitespace();
        let mut index = || words.next()?.parse::<usize>().ok()?.checked_sub(1);
        let (row, column) = if is_sparse { (index()?, index()?) } else { places.next()? };
        let value = if is_pattern { 1.0 } else { number(words.next()?)? };
        (words.next().is_none() && row < rows && column < columns).then_some((row, column, value))
    };
    let entries = lines.flat_map(|(at, line)| match entry(line) {
        Some((row, column, value)) => {
            let mirror = (column, row, if is_skew { -value } else { value });
            [Some(Ok((row, column, value))), (is_mirrored && row != column).then_some(Ok(mirror))]
        }
        None => {
            let detail = format!(
                "Line {at} is not an entry of a {rows} × {columns} matrix, counted from 1: {}",
                excerpt(line)
            );
            [Some(Err(invalid(detail))), None]
        }
    });
    Array::from_entries(shape, entries.flatten())
}

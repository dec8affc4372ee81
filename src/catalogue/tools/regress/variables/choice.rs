//! The columns that `response`, `columns` and `exclude` name.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::Source;
use crate::parameter::{Reason, Refusal, Settings, excerpt, hint};

pub fn response(table: &Source, settings: &Settings) -> Result<usize, Refusal> {
    let Some(name) = settings.text("response") else {
        let detail = format!("Set response to the column to predict. {}", offer(table));
        return Err(Refusal::new(Reason::MissingParameter, "response", detail));
    };
    let name: String = name.nfc().collect();
    let place = table.frame.columns.iter().position(|column| *column.name == name);
    place.ok_or_else(|| unknown(table, "response", &name))
}

/// In the table's order.
pub fn predictors(
    table: &Source,
    response: Option<usize>,
    settings: &Settings,
) -> Result<Vec<usize>, Refusal> {
    let (picked, excluded) =
        (named(table, "columns", settings)?, named(table, "exclude", settings)?);
    if let Some((column, _)) =
        response.zip(picked.as_ref()).filter(|(column, picked)| picked[*column])
    {
        let detail = format!(
            "{} is the response, and cannot predict itself. Take it out of columns.",
            table.name(column)
        );
        return Err(Refusal::new(Reason::ConflictingParameters, "columns", detail));
    }
    let is_used = |&column: &usize| {
        Some(column) != response
            && picked.as_ref().is_none_or(|picked| picked[column])
            && excluded.as_ref().is_none_or(|excluded| !excluded[column])
    };
    Ok((0..table.frame.columns.len()).filter(is_used).collect())
}

/// For each column, whether the option names it.
fn named(table: &Source, option: &str, settings: &Settings) -> Result<Option<Vec<bool>>, Refusal> {
    let Some(value) = settings.text(option) else { return Ok(None) };
    let value: String = value.nfc().collect();
    let places: HashMap<_, _> =
        table.frame.columns.iter().map(|column| &*column.name).zip(0..).collect();
    let mut is_named = vec![false; places.len()];
    let items: Vec<_> = value.split(',').collect();
    let mut rest = &items[..];
    // A name may have commas of its own, so the longest that fits is taken.
    let longest = places.keys().map(|name| name.split(',').count()).max().unwrap_or(1);
    while let [first, ..] = rest {
        let fits = |count: usize| Some((count, *places.get(rest[..count].join(",").trim())?));
        match (1..=longest.min(rest.len()).min(MOST_COMMAS)).rev().find_map(fits) {
            Some((count, place)) => (is_named[place], rest) = (true, &rest[count..]),
            None if first.trim().is_empty() => rest = &rest[1..],
            None => return Err(unknown(table, option, first.trim())),
        }
    }
    Ok(Some(is_named))
}

/// In one name. It bounds the search.
const MOST_COMMAS: usize = 32;

fn unknown(table: &Source, option: &str, name: &str) -> Refusal {
    let hint = hint(name, table.frame.columns.iter().map(|column| &*column.name).take(100_000));
    let detail = format!(
        "{option}: {} has no column \"{}\".{hint} {}",
        table.input,
        excerpt(name),
        offer(table)
    );
    Refusal::new(Reason::InvalidValue, option, detail)
}

fn offer(table: &Source) -> String {
    let count = table.frame.columns.len();
    let is_unnamed = (0..count).all(|column| table.name(column) == column.to_string());
    match is_unnamed {
        true => format!("The columns have no names, and are called 0 to {}.", count - 1),
        false => format!("The columns are {}.", table.names(0..count)),
    }
}

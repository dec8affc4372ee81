//! Whether the first column of a vector's table is an index, data, or the whole part of decimals.

use std::collections::HashSet;

use super::table::{Row, Table, counts_from, counts_up};
use super::text::{is_digits, is_number};
use super::{Options, Read, Wanted, invalid};
use crate::parameter::Refusal;

/// So few lines such as `0,5` and `1,25` may count the rows by chance.
const FEW_LINES: usize = 5;

/// A vector's shape shows where `index` can be meant for it, and not only for the matrix.
/// `guess` is what the rule for a matrix says.
pub fn has_index(
    table: &Table,
    guess: Option<bool>,
    wanted: Wanted,
    options: Options,
) -> Read<bool> {
    let (given, rows) = (options.index, table.sample.len());
    let may_be_several = wanted == Wanted::Columns;
    if table.width() > 2 && rows > 2 && may_be_several {
        let own = given.filter(|_| !options.follows_table);
        return own.or(guess).or(given).ok_or_else(|| table.ask_for_index());
    }
    if table.width() != 2 || rows == 1 {
        return Ok(guess == Some(true));
    }
    let counts = counts_up(table.column(0));
    let is_row_under_header =
        rows == 2 && table.header.is_none() && counts_from(0, table.sample[0].cells());
    let is_open = may_be_several && given.is_none() && (rows == 2 || !counts);
    match guess {
        _ if given == Some(true) => Ok(true),
        _ if may_be_decimals(table) && !is_row_under_header && (rows <= FEW_LINES || !counts) => {
            Err(ask_about_commas())
        }
        Some(false) if rows > 2 && !counts && !may_be_several => Err(invalid(
            "It has two columns, and a vector has one. If the first names the rows, remove it or set index to true. If its commas mark decimals, write decimal points.",
        )),
        Some(false) if is_open && !is_row_under_header && may_be_ids(table) => {
            Err(table.ask_for_index())
        }
        _ => Ok(guess != Some(false) || counts && rows > 2),
    }
}

/// Whether each line is also one number, as `1,5` and `2` are.
pub fn may_be_decimals(table: &Table) -> bool {
    let is_decimal = |row: &Row| {
        !row.quotes_its_name
            && row.width() == 2
            && row.cell(1).starts_with(|digit: char| digit.is_ascii_digit())
            && is_number(&format!("{},{}", row.cell(0), row.cell(1)))
    };
    table.separator == b','
        && table.header.as_ref().is_none_or(|header| header.width() == 1)
        && table.sample.iter().any(is_decimal)
        && table.sample.iter().all(|row| is_decimal(row) || row.width() == 1)
}

pub fn ask_about_commas() -> Refusal {
    invalid(
        "Its commas could mark decimals, or follow the rows' names. Write decimal points, or set index to true. If it is two columns of numbers, put spaces between them.",
    )
}

fn may_be_ids(table: &Table) -> bool {
    let mut seen = HashSet::new();
    table.column(0).all(|cell| is_digits(cell) && seen.insert(cell))
}

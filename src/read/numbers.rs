//! A table of numbers, as a matrix or a vector.

use std::cmp::Ordering;

use super::array::{not_finite, too_large};
use super::first_row::FirstRow;
use super::meter::{DENSE_ENTRY_BYTES, claim};
use super::spelling::Spelling;
use super::table::{Row, Table, counts_from, counts_up, is_column_of_decimals};
use super::text::{is_digits, is_word, looks_complex, may_be_name, number};
use super::{Options, Parsed, Read, Wanted, complex, invalid, unreadable};
use crate::data::MAX_ENTRIES;
use crate::parameter::excerpt;

/// So few lines such as `0,5` and `1,25` may count the rows by chance.
const FEW_LINES: usize = 5;

pub fn read(text: &str, wanted: Wanted, options: Options) -> Read<Parsed> {
    let mut table = match is_column_of_decimals(text) && options.index != Some(true) {
        true => Table::separated_by(text, b';')?,
        false => Table::open(text)?,
    };
    take_headers(&mut table, options.header)?;
    table.has_index = match wanted {
        Wanted::Matrix => {
            options.index.or_else(|| guess_index(&table)).ok_or_else(|| table.ask_for_index())?
        }
        Wanted::Vector => vector_has_index(&table, options.index)?,
    };

    let first = table.sample.first().ok_or_else(|| unreadable("It has no numbers."))?;
    let shape = Shape { line: first.line, start: table.first_column(), end: first.width() };
    check_first_row(&table, first)?;
    let may_be_header = table.header.is_none() && options.header.is_none();
    let is_numbered = numbers_its_columns(first, shape.start);
    let mut notes = table.notes();

    let mut values = Vec::new();
    let mut spelling = Spelling::default();
    let mut rows = 0;
    let mut row_names = Vec::new();
    let has_index = table.has_index;
    table.read(|row| {
        shape.check(row, rows)?;
        claim((shape.end - shape.start) * DENSE_ENTRY_BYTES)?;
        for column in shape.start..shape.end {
            let cell = row.cell(column);
            values.push(read_cell(cell, row.line, rows, column - shape.start)?);
            spelling.see(row.line, cell);
        }
        row_names.extend(has_index.then(|| row.cell(shape.start - 1).into()));
        rows += 1;
        if values.len() > MAX_ENTRIES { Err(too_large("more")) } else { Ok(()) }
    })?;
    notes.extend(spelling.check()?);

    let columns = shape.end - shape.start;
    let first_row = match may_be_header {
        true => FirstRow::judge(&values, columns, is_numbered),
        false => FirstRow::Settled,
    };
    Ok(Parsed {
        notes,
        first_row,
        is_table: true,
        row_names,
        ..Parsed::new([rows, columns], &values, true)
    })
}

/// Leaves out the titles, the header, and any further rows of words such as units.
pub fn take_headers(table: &mut Table, given: Option<bool>) -> Read<()> {
    table.skip_titles();
    let Some(top) = table.sample.first() else { return Ok(()) };
    if top.cells().any(looks_complex) {
        return Err(complex());
    }
    let has_numbers = (0..table.width()).any(|column| table.is_numeric(column));
    let guess = if has_numbers { table.guess_header() } else { Some(false) };
    if !given.or(guess).ok_or_else(|| table.ask_for_header())? {
        return Ok(());
    }
    table.take_header();
    while let [top, _, ..] = &table.sample[..]
        && has_numbers
        && top.cells().all(|cell| cell.is_empty() || is_word(cell))
    {
        table.take_header();
    }
    Ok(())
}

/// Words cannot be entries, and R quotes nothing but names.
pub fn guess_index(table: &Table) -> Option<bool> {
    let is_named = |row: &Row| is_word(row.cell(0)) || row.quotes_its_name;
    let has_names = table.width() > 1
        && table.sample.iter().any(is_named)
        && table.sample.iter().all(|row| is_named(row) || may_be_name(row.cell(0)));
    if has_names { Some(true) } else { table.guess_index() }
}

/// A vector's shape shows where `index` can be meant for it, and not only for the matrix.
fn vector_has_index(table: &Table, given: Option<bool>) -> Read<bool> {
    let guess = guess_index(table);
    if table.width() != 2 || table.sample.len() == 1 {
        return Ok(guess == Some(true));
    }
    let counts = counts_up(table.column(0));
    let is_decimal = |row: &Row| {
        !row.quotes_its_name
            && is_digits(row.cell(0).trim_start_matches('-'))
            && is_digits(row.cell(1))
    };
    let may_be_decimals = table.separator == b','
        && table.header.as_ref().is_none_or(|header| header.width() == 1)
        && table.sample.iter().all(is_decimal)
        && (table.sample.len() > 2 || table.header.is_some())
        && (table.sample.len() <= FEW_LINES || !counts);
    match guess {
        _ if given == Some(true) => Ok(true),
        _ if may_be_decimals => Err(invalid(
            "Its commas could mark decimals, or follow the rows' names. Write decimal points, or set index to true.",
        )),
        Some(false) if table.sample.len() > 2 && !counts => Err(invalid(
            "It has two columns, and a vector has one. If the first names the rows, remove it or set index to true. If its commas mark decimals, write decimal points.",
        )),
        _ => Ok(guess != Some(false) || counts && table.sample.len() > 2),
    }
}

fn check_first_row(table: &Table, first: &Row) -> Read<()> {
    if first.width() == 1 && is_word(first.cell(0)) && table.header.is_none() {
        return Err(unreadable(format!(
            "It has no numbers, but \"{}\". To send a file with curl, put @ before its name.",
            excerpt(first.cell(0))
        )));
    }
    if first.width() <= table.first_column() {
        return Err(invalid(format!(
            "Line {} has a name, but no numbers. If it is a header, set header to true.",
            first.line
        )));
    }
    match &table.header {
        Some(header) if first.width() > 1 && header.width() > first.width() => {
            Err(invalid(format!(
                "Line {} names more columns than line {} has entries. Fill the empty ones, or remove their names.",
                header.line, first.line
            )))
        }
        _ => Ok(()),
    }
}

/// As pandas does from 0, and others from 1. A row as short as 1, 2, 3 is more likely data.
fn numbers_its_columns(row: &Row, start: usize) -> bool {
    let cells = row.cells().skip(start);
    counts_from(0, cells.clone()) || row.width() > start + 3 && counts_from(1, cells)
}

/// The columns that hold the first row's numbers, which every row must fill.
struct Shape {
    line: usize,
    start: usize,
    end: usize,
}

impl Shape {
    /// `index` counts the rows before this one.
    fn check(&self, row: &Row, index: usize) -> Read<()> {
        let (short_row, filled) = match row.width().cmp(&self.end) {
            Ordering::Equal => return Ok(()),
            Ordering::Less => (index, row.width()),
            Ordering::Greater => (0, self.end),
        };
        Err(invalid(format!(
            "Line {} has {} entries, but line {} has {}: row {}, column {} is empty, or the file is truncated.",
            row.line,
            row.width(),
            self.line,
            self.end,
            short_row + 1,
            filled + 1 - self.start
        )))
    }
}

fn read_cell(text: &str, line: usize, row: usize, column: usize) -> Read<f64> {
    let what = match number(text) {
        Some(value) if value.is_finite() => return Ok(value),
        None if looks_complex(text) => return Err(complex()),
        _ if text.is_empty() => "an empty cell".into(),
        Some(value) if value.is_nan() => format!("NaN ({})", excerpt(text)),
        _ => format!("\"{}\"", excerpt(text)),
    };
    Err(not_finite(&format!("{what} on line {line},"), row, column))
}

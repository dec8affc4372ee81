//! A table of numbers as an image, a mask or a list. An empty cell is NaN.
//!
//! No matrix goes with it to show by its size what is a label. So only words are, and the numbers
//! around the empty corner that pandas writes.

use std::ops::Range;

use super::growing::Growing;
use super::numbers::{check_first_row, guess_index, open, place_of, take_headers};
use super::spelling::Spelling;
use super::table::{BLANKS, Row, Table, counts_from, counts_up};
use super::text::{is_digits, is_fraction, is_word, value};
use super::vector_index::{ask_about_commas, may_be_decimals};
use super::{Options, Parsed, Read, Stored, invalid, unreadable};
use crate::data::Tensor;

pub fn read(text: &str, options: Options) -> Read<Parsed> {
    let mut table = open(text, options)?;
    take_labels(&mut table, options)?;
    let first = table.sample.first().ok_or_else(|| unreadable("It has no numbers."))?;
    if table.header.is_none() {
        check_first_row(&table, first)?;
    }
    let mut notes = table.notes();
    if table.header.is_none() && options.header.is_none() && is_numbered(first, &table) {
        notes.push("Its first row was read as data. If it is a header, set header to true.".into());
    }

    let columns = table.data_columns();
    if columns.is_empty() {
        return Err(unreadable("It has names, but no numbers."));
    }
    let mut filled = Filled::default();
    let (mut entries, mut spelling, mut rows) = (Growing::default(), Spelling::default(), 0);
    table.read_with_gaps(text, |row| {
        let is_blank = row.cells().all(str::is_empty);
        if is_blank && (table.has_index || row.width() != columns.end) {
            return Ok(());
        }
        if row.width() != columns.end {
            return Err(invalid(format!(
                "Line {} has {} entries, but line {} has {}. The file is truncated, or a gap needs NaN in it.",
                row.line,
                row.width(),
                first.line,
                columns.end
            )));
        }
        for (column, cell) in row.cells().skip(columns.start).enumerate() {
            if cell.is_empty() {
                entries.push((f64::NAN, None))?;
                continue;
            }
            let refuse = || {
                let found = place_of(cell, row.line, rows, column);
                invalid(format!("{found} Write a number there, or NaN."))
            };
            entries.push(value(cell).ok_or_else(refuse)?)?;
            spelling.see(row.line, cell);
            filled.add(rows, column);
        }
        rows += 1;
        Ok(())
    })?;
    notes.extend(spelling.check()?);

    let mut tensor = entries.into_table(rows, columns.len());
    if let Some([kept_rows, kept_columns]) = filled.block(&table, [rows, columns.len()]) {
        tensor = cropped(tensor, kept_rows, kept_columns);
        notes.push("The empty rows or columns at its edges were left out.".into());
    }
    Ok(Parsed { notes, is_table: true, ..Stored::ByRows(tensor).into() })
}

fn take_labels(table: &mut Table, options: Options) -> Read<()> {
    let Some(top) = table.sample.first() else { return Ok(()) };
    // What was said of another table holds for this one only if it looks the part.
    let own = |said: Option<bool>, fits: bool| {
        said.filter(|&is_so| !is_so || fits || !options.follows_table)
    };
    let has_corner = has_pandas_corner(table);
    let header = own(options.header, counts_from(0, top.cells())).or(has_corner.then_some(true));
    let has_words = table.sample.iter().any(|row| row.quotes_its_name || row.cells().any(is_word));
    if has_words || header == Some(true) {
        take_headers(table, header)?;
    }
    let counts = counts_up(table.column(0));
    let index = own(options.index, counts).filter(|_| table.widest() > 1);
    let guess = match (guess_index(table), &table.header) {
        (None, Some(_)) if table.width() == 2 && counts => Some(true),
        (guess, Some(_)) => guess,
        (guess, None) => Some(has_words && guess == Some(true)),
    };
    table.has_index = index.or(guess).ok_or_else(|| table.ask_for_index())?;
    let is_mask = table.sample.iter().all(|row| row.cells().all(|cell| matches!(cell, "0" | "1")));
    let has_pairs = table.data_columns() == (0..2) && table.sample.len() > 1;
    if has_pairs && !is_mask && may_be_decimals(table) {
        return Err(ask_about_commas());
    }
    Ok(())
}

/// Whether 0, 1, 2, … head all columns but the first, which is whole numbers.
fn has_pandas_corner(table: &Table) -> bool {
    let [top, next, ..] = &table.sample[..] else { return false };
    let is_one_short = table.separator == BLANKS && top.width() + 1 == next.width();
    (top.indent() == 1 || is_one_short)
        && counts_from(0, top.cells().skip(top.indent()))
        && table.column(0).skip(1).all(is_digits)
}

/// As pandas heads a table that has no index. A list of places may well start with 0.
fn is_numbered(top: &Row, table: &Table) -> bool {
    counts_from(0, top.cells()) && (top.width() > 2 || table.column(0).any(is_fraction))
}

/// The cells that are not empty: how many, and the rows and columns that they span.
#[derive(Default)]
struct Filled {
    count: usize,
    spans: Option<[Range<usize>; 2]>,
}

impl Filled {
    fn add(&mut self, row: usize, column: usize) {
        let [rows, columns] = self.spans.get_or_insert([row..row, column..column]);
        rows.end = row + 1;
        *columns = columns.start.min(column)..columns.end.max(column + 1);
        self.count += 1;
    }

    /// Empty cells around a block with no gap are a spreadsheet's margin, unless they have labels.
    fn block(self, table: &Table, [height, width]: [usize; 2]) -> Option<[Range<usize>; 2]> {
        let [rows, columns] = self.spans?;
        let has_margin = width > 1 && self.count < height * width;
        let has_all_labels = (!table.has_index || rows.len() == height)
            && table.heading(table.first_column() + columns.len()).is_empty();
        (has_margin && has_all_labels && self.count == rows.len() * columns.len())
            .then_some([rows, columns])
    }
}

fn cropped(table: Tensor, rows: Range<usize>, columns: Range<usize>) -> Tensor {
    let parts = table.scalar.parts();
    let lines = table.values.chunks(table.shape[1] * parts).skip(rows.start).take(rows.len());
    let values = lines.flat_map(|line| &line[columns.start * parts..columns.end * parts]);
    let shape = if columns.len() == 1 { vec![rows.len()] } else { vec![rows.len(), columns.len()] };
    Tensor::new(shape, values.copied().collect(), table.scalar)
}

//! Which row, if any, names a frame's columns.

use super::cells::{is_amount, is_missing_number};
use crate::read::table::{BLANKS, Row, Rows, Table, counts_from};
use crate::read::text::{all_lines, is_digits, is_number, is_word};
use crate::read::{Options, Read};

/// Fewer whole numbers than these often rise evenly by chance.
const LEAST_YEARS: usize = 4;

/// Whether the first row spans the table, and so is no title even if it ends in a gap.
pub fn is_headed(table: &Table) -> bool {
    let Some(top) = table.sample.first().filter(|_| table.separator != BLANKS) else {
        return false;
    };
    top.width() > 1 && top.written() >= table.width() && 2 * top.width() > table.width()
}

pub fn take_header(table: &mut Table, options: Options) -> Read<Option<Row>> {
    if table.sample.is_empty() {
        return Ok(None);
    }
    let has_header = options.header.or_else(|| guess_header(table, options.response));
    if !has_header.ok_or_else(|| table.ask_for_header())? {
        return Ok(None);
    }
    let header = table.skip_row();
    if table.sample.len() > 2 && starts_with_units(table) {
        table.skip_row();
    }
    Ok(Some(header))
}

fn guess_header(table: &Table, response: Option<&str>) -> Option<bool> {
    let top = &table.sample[0];
    let columns = 0..top.width();
    // As pandas numbers them, perhaps with a named column added.
    let is_numbered = top.width() > 2 && counts_from(0, top.cells().take(top.width() - 1));
    let has_words = || columns.clone().any(|column| !table.is_numeric(column));
    let names_response =
        response.is_some_and(|name| is_word(name) && top.cells().any(|cell| cell == name));
    let has_years =
        is_word(top.cell(0)) && steps_evenly(top) && !table.sample.get(1).is_some_and(steps_evenly);
    if names_response
        || has_years
        || is_numbered && (is_word(top.cell(top.width() - 1)) || has_words())
    {
        return Some(true);
    }
    if table.sample.len() > 1 && !columns.clone().any(|column| table.is_numeric(column)) {
        let recurs = |column| table.column(column).skip(1).any(|cell| cell == top.cell(column));
        return Some(!columns.clone().any(recurs));
    }
    table.guess_header()
}

/// Whether its numbers are whole and rise in equal steps, as years above columns do.
fn steps_evenly(row: &Row) -> bool {
    let whole = |cell: &str| cell.parse::<i64>().ok().filter(|_| is_digits(cell));
    let numbers: Option<Vec<_>> = row.cells().filter(|cell| is_number(cell)).map(whole).collect();
    let Some(years) = numbers.filter(|numbers| numbers.len() >= LEAST_YEARS) else { return false };
    years.is_sorted_by(|a, b| a < b && b - a == years[1] - years[0])
}

/// Whether the row under the header has words above numbers, and no numbers.
fn starts_with_units(table: &Table) -> bool {
    let row = &table.sample[0];
    let is_unit = |cell| is_word(cell) && !is_missing_number(cell);
    let units = (0..row.width()).filter(|&at| is_unit(row.cell(at)) && table.is_numeric(at));
    !row.cells().any(|cell| is_number(cell) || is_amount(cell))
        && units.count() >= table.width().min(2)
        && table.width() > 1
}

/// As `np.savetxt` writes it: a comment just above the data, with a word for each column.
pub fn commented_header(text: &str, first: &Row, separator: u8, options: Options) -> Option<Row> {
    let (line, comment) = all_lines(text).take_while(|&(line, _)| line < first.line).last()?;
    let names = comment.strip_prefix('#').filter(|_| options.header != Some(false))?;
    let mut row = Row::default();
    Rows::new(names, separator).read(&mut row);
    row.line = line;
    let are_words = row.cells().skip(row.indent()).all(is_word);
    // A sentence may have as many words by chance.
    let is_meant = separator != BLANKS || row.cells().any(|cell| Some(cell) == options.response);
    (are_words && is_meant && row.width() == first.written()).then_some(row)
}

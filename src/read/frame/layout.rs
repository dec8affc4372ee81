//! Where a statistician's table has its header, its index and its data.
//!
//! Unlike a matrix, it may have text and gaps anywhere, so neither is taken for a label.

use unicode_normalization::UnicodeNormalization;

use super::cells::{is_amount, is_missing_number};
use crate::read::table::{BLANKS, Row, Rows, Table, counts_from};
use crate::read::text::{all_lines, is_number, is_word};
use crate::read::{Options, Read, Wanted, invalid, numbers, unreadable, vector_index};

pub struct Layout<'a> {
    text: &'a str,
    pub table: Table<'a>,
    /// One for each column after any index, empty if it has none.
    pub headings: Vec<Box<str>>,
    /// The line that says how wide a row is, and the cells that every row must at least have.
    top: (usize, usize),
}

impl<'a> Layout<'a> {
    pub fn find(text: &'a str, wanted: Wanted, options: Options) -> Read<Self> {
        let mut table = numbers::open(text, options)?;
        // Whole numbers under x,y are two columns, however much they look like decimals.
        if table.sample.first().is_some_and(|top| top.width() == 1 && is_word(top.cell(0))) {
            table = Table::open(text).map(|plain| if is_headed(&plain) { plain } else { table })?;
        }
        if !is_headed(&table) {
            table.skip_titles();
        }
        let header = take_header(&mut table, options)?;
        let first = table.sample.first().ok_or_else(|| unreadable("It has no rows of data."))?;
        if header.is_none() && table.sample.len() == 1 {
            numbers::check_first_row(&table, first)?;
        }
        let header = header.or_else(|| commented_header(text, first, table.separator, options));
        let top = header.as_ref().unwrap_or(first);
        // R's write.table has no heading above the rows' names.
        let is_longer = |row: &&Row| row.width() == top.written() + 1;
        let corner =
            usize::from(2 * table.sample.iter().filter(is_longer).count() > table.sample.len())
                * usize::from(header.is_some());
        let heading = |column: usize| match (&header, column.checked_sub(corner)) {
            (Some(header), Some(place)) => header.cell(place),
            _ => "",
        };
        let width = table.widest().max(top.width()).min(top.written() + corner);
        let top = (top.line, top.width() + corner);
        let is_unnamed = header.is_some() && ["", "Unnamed: 0"].contains(&heading(0));
        table.has_index = width > 1
            && match wanted {
                _ if is_unnamed && wanted != Wanted::Matrix => true,
                Wanted::Matrix => options.index.unwrap_or(is_unnamed),
                _ => {
                    vector_index::has_index(&table, numbers::guess_index(&table), wanted, options)?
                }
            };
        let headings =
            (table.first_column()..width).map(|column| composed(heading(column))).collect();
        table.header = header;
        Ok(Self { text, table, headings, top })
    }

    /// Calls `each` with every row of data. It can be called again.
    pub fn read(&self, mut each: impl FnMut(&Row) -> Read<()>) -> Read<()> {
        let (separator, (line, least)) = (self.table.separator, self.top);
        let most = self.table.first_column() + self.headings.len();
        // In a lone column, pandas writes a missing value as "".
        let keeps_gaps = most == 1 && separator == BLANKS;
        self.table.read_again(self.text, keeps_gaps, |row| {
            // Editors strip the tabs that end a line.
            let is_short = row.written() < least && separator != b'\t';
            if !is_short && row.width() <= most {
                return each(row);
            }
            let (cells, expected, fix) = match is_short {
                true => (
                    row.written(),
                    least,
                    "Write NA for a missing value, and remove any lines that are not data",
                ),
                false => (row.width(), most, "Put quotes around any text that holds the separator"),
            };
            Err(invalid(format!(
                "Line {} has {cells} cells, but line {line} calls for {expected}. {fix}.",
                row.line
            )))
        })
    }
}

/// So that é is the same letter from macOS and from Windows.
pub fn composed(text: &str) -> Box<str> {
    if text.is_ascii() { text.into() } else { text.nfc().collect::<String>().into() }
}

/// Whether the first row spans the table, and so is no title even if it ends in a gap.
fn is_headed(table: &Table) -> bool {
    let Some(top) = table.sample.first().filter(|_| table.separator != BLANKS) else {
        return false;
    };
    top.width() > 1 && top.written() >= table.width() && 2 * top.width() > table.width()
}

fn take_header(table: &mut Table, options: Options) -> Read<Option<Row>> {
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
    if names_response || is_numbered && (is_word(top.cell(top.width() - 1)) || has_words()) {
        return Some(true);
    }
    if table.sample.len() > 1 && !columns.clone().any(|column| table.is_numeric(column)) {
        let recurs = |column| table.column(column).skip(1).any(|cell| cell == top.cell(column));
        return Some(!columns.clone().any(recurs));
    }
    table.guess_header()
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
fn commented_header(text: &str, first: &Row, separator: u8, options: Options) -> Option<Row> {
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

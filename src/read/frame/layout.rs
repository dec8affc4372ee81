//! Where a statistician's table has its header, its index and its data.
//!
//! Unlike a matrix, it may have text and gaps anywhere, so neither is taken for a label.

use unicode_normalization::UnicodeNormalization;

use super::header::{commented_header, is_headed, take_header};
use crate::read::table::{BLANKS, Row, Table};
use crate::read::text::is_word;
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
        let headings = (table.first_column()..width).map(|column| name(heading(column))).collect();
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

/// Some of statsmodels' tables have their headings in single quotes.
fn name(heading: &str) -> Box<str> {
    composed(heading.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(heading))
}

/// So that é is the same letter from macOS and from Windows.
pub fn composed(text: &str) -> Box<str> {
    if text.is_ascii() { text.into() } else { text.nfc().collect::<String>().into() }
}

//! Text as rows of cells. The `csv` crate splits them, once each line has been made plain CSV.

use std::io::{self, Cursor};

use csv::{ReaderBuilder, StringRecord, Terminator};

use crate::read::text::{is_digits, lines, lines_with_tabs};

/// As a separator, it stands for any run of spaces and tabs.
pub const BLANKS: u8 = b' ';

/// A row's cells, trimmed, without the empty ones at its end.
#[derive(Clone, Default)]
pub struct Row {
    pub line: usize,
    /// Whether its first cell is in quotes.
    pub is_quoted: bool,
    /// Whether that is a whole number and its last cell is bare, as R writes a row's name.
    pub quotes_its_name: bool,
    record: StringRecord,
    start: usize,
    end: usize,
    /// How many cells its line has, with the empty ones.
    pub(super) count: usize,
}

impl Row {
    pub fn width(&self) -> usize {
        self.end - self.start
    }

    /// Its width with the empty cells at its end.
    pub fn written(&self) -> usize {
        self.count - self.start
    }

    /// Empty beyond the row's end.
    #[inline]
    pub fn cell(&self, column: usize) -> &str {
        self.record.get(self.start + column).map_or("", str::trim)
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.width()).map(|column| self.cell(column))
    }

    /// How many empty cells it starts with.
    pub fn indent(&self) -> usize {
        self.cells().take_while(|cell| cell.is_empty()).count()
    }

    pub fn has_line_break(&self, column: usize) -> bool {
        self.record.get(self.start + column).is_some_and(|cell| cell.contains('\n'))
    }

    /// Leaves out the empty columns to the left of a table.
    pub(super) fn drop_margin(&mut self, margin: usize) {
        self.start += self.indent().min(margin);
    }
}

type Lines<'a> = Box<dyn Iterator<Item = (usize, &'a str)> + 'a>;

pub struct Rows<'a> {
    reader: csv::Reader<PlainCsv<'a>>,
    /// Kept in step with the reader, which never sees the comments and so cannot number the lines.
    lines: Lines<'a>,
    separator: u8,
    keeps_gaps: bool,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, separator: u8) -> Self {
        Self::open(text, separator, false)
    }

    /// With the empty rows, and the empty cells at the end of a row.
    pub fn with_gaps(text: &'a str, separator: u8) -> Self {
        Self::open(text, separator, true)
    }

    fn open(text: &'a str, separator: u8, keeps_gaps: bool) -> Self {
        let lines = || -> Lines<'a> {
            match keeps_gaps && separator == b'\t' {
                true => Box::new(lines_with_tabs(text)),
                false => Box::new(lines(text)),
            }
        };
        let plain = PlainCsv { lines: lines(), separator, line: Cursor::default() };
        let reader = ReaderBuilder::new()
            .delimiter(separator)
            .terminator(Terminator::Any(b'\n'))
            .has_headers(false)
            .flexible(true)
            .from_reader(plain);
        Self { reader, lines: lines(), separator, keeps_gaps }
    }

    /// Puts the next row that is not empty in `row`, reusing its memory. False at the end.
    pub fn read(&mut self, row: &mut Row) -> bool {
        loop {
            let before = self.reader.position().line();
            if !self.reader.read_record(&mut row.record).expect("UTF-8 in memory, of any width") {
                return false;
            }
            let (line, text) = self.lines.next().unwrap_or_default();
            for _ in before + 1..self.reader.position().line() {
                self.lines.next();
            }
            row.line = line;
            row.start = 0;
            row.is_quoted = text.starts_with('"');
            row.quotes_its_name =
                row.is_quoted && is_digits(row.cell(0)) && !text.trim_end().ends_with('"');
            let last = (0..row.record.len()).rfind(|&column| !row.cell(column).is_empty());
            let filled = last.map_or(0, |last| last + 1);
            row.count = if self.separator == BLANKS { filled.max(1) } else { row.record.len() };
            row.end = if self.keeps_gaps { row.count } else { filled };
            if row.end > 0 {
                return true;
            }
        }
    }
}

/// A line's cells, and any dictionary that NetworkX wrote after them, without a closing comment.
pub(super) fn parts(line: &str) -> (&str, &str) {
    let starts_comment = |&at: &usize| {
        let (before, after) = (&line[..at], &line[at + 1..]);
        before.ends_with([' ', '\t']) && after.starts_with(' ')
    };
    let comment = line.match_indices('#').map(|(at, _)| at).find(starts_comment);
    let comment = comment.filter(|&at| line[..at].matches('"').count().is_multiple_of(2));
    let line = line[..comment.unwrap_or(line.len())].trim_matches(' ');
    let dictionary = match line.ends_with('}') {
        true => line.find("{'").or(line.strip_suffix("{}").map(str::len)),
        false => None,
    };
    line.split_at(dictionary.unwrap_or(line.len()))
}

/// The lines with no comments, with one space for each run of blanks, and dictionaries in quotes.
struct PlainCsv<'a> {
    lines: Lines<'a>,
    separator: u8,
    line: Cursor<String>,
}

impl io::Read for PlainCsv<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.position() == self.line.get_ref().len() as u64 {
            let Some((_, line)) = self.lines.next() else { return Ok(0) };
            self.line.set_position(0);
            self.line.get_mut().clear();
            write_plain(line, self.separator, self.line.get_mut());
        }
        self.line.read(buffer)
    }
}

fn write_plain(line: &str, separator: u8, plain: &mut String) {
    let (cells, dictionary) = parts(line);
    let has_quotes = cells.contains('"');
    if !has_quotes && separator != BLANKS {
        plain.push_str(cells);
    } else if !has_quotes && cells.is_ascii() {
        cells.split_ascii_whitespace().for_each(|cell| plain.extend([cell, " "]));
    } else {
        let mut is_quoted = false;
        for character in cells.chars() {
            is_quoted ^= character == '"';
            let starts_cell = plain.as_bytes().last().is_none_or(|&last| last == separator);
            let separates = separator != BLANKS && character == char::from(separator);
            if is_quoted || separates || !character.is_whitespace() {
                plain.push(character);
            } else if !starts_cell {
                // Elsewhere it is dropped, since `csv` knows a quote only at a cell's very start.
                plain.push(' ');
            }
        }
    }
    if !dictionary.is_empty() {
        plain.extend(["\"", &dictionary.replace('"', "'"), "\""]);
    }
    plain.push('\n');
}

//! Which character separates a table's cells.
//!
//! It is the tab, semicolon, comma or bar that divides most of the lines, and blanks if none does.

use super::SAMPLE_ROWS;
use super::rows::{BLANKS, parts};
use crate::read::text::{is_number, lines, number};

/// The first wins a tie.
const MARKS: [u8; 4] = *b"\t;,|";
/// As much of a line as is looked at.
const START_BYTES: usize = 4096;

pub fn choose(text: &str) -> u8 {
    let starts = lines(text).take(SAMPLE_ROWS).map(|(_, line)| unquoted_start(line));
    let is_divided =
        |line: &String| line.bytes().any(|byte| byte == BLANKS || MARKS.contains(&byte));
    let divided: Vec<_> = starts.filter(is_divided).collect();
    // Titles, which are prose, come first.
    let body = &divided[divided.len() / 2..];
    let count = |mark: u8| body.iter().filter(|line| divides(mark, line)).count();
    let best = MARKS.into_iter().rev().max_by_key(|&mark| count(mark)).unwrap_or(BLANKS);
    let divides_most = count(best) > 0 && 2 * count(best) >= body.len();
    if divides_most && !(best == b'\t' && mixes_tabs_and_spaces(&divided)) { best } else { BLANKS }
}

/// With a letter in place of whatever is in quotes.
fn unquoted_start(line: &str) -> String {
    let (cells, _) = parts(line);
    let start = &cells[..cells.floor_char_boundary(START_BYTES)];
    start.trim().split('"').step_by(2).collect::<Vec<_>>().join("q")
}

fn divides(mark: u8, line: &str) -> bool {
    let is_several_numbers =
        |cell: &str| cell.trim().contains(' ') && cell.split_whitespace().all(is_number);
    let is_decimal = |word: &str| is_number(word) && !word.starts_with(',') && !word.ends_with(',');
    let has_decimal_commas = || {
        line.contains(char::is_whitespace)
            && line.split_whitespace().filter(|word| word.contains(',')).all(is_decimal)
    };
    line.contains(char::from(mark))
        && match mark {
            b'\t' => {
                !line.split('\t').any(|cell| cell.ends_with([',', ';']) || is_several_numbers(cell))
            }
            b',' => !has_decimal_commas(),
            _ => true,
        }
}

/// Whether some rows have tabs where others have spaces, and no cell holds a space.
fn mixes_tabs_and_spaces(lines: &[String]) -> bool {
    let mut rows = lines.iter().skip_while(|line| !line.contains('\t'));
    rows.clone().any(|line| !line.contains('\t'))
        && !rows.any(|line| line.contains('\t') && line.contains(' '))
}

/// For a table of numbers: whether it is one column, whose commas mark decimals.
///
/// Two columns of whole numbers never look like -0,5 or 1,05, and hardly like 1,2345678.
pub fn is_column_of_decimals(text: &str) -> bool {
    let sample = lines(text).take(SAMPLE_ROWS).map(|(_, line)| line.trim());
    // In 1,0+2i the comma more likely follows an index.
    let is_real = |line: &str| number(line).is_some();
    let mut has_proof = false;
    for line in sample.skip_while(|line| line.len() > START_BYTES || !is_real(line)) {
        let Some((whole, fraction)) = line.split_once(',') else { continue };
        if !is_real(line) || !fraction.starts_with(|c: char| c.is_ascii_digit()) {
            return false;
        }
        let has_leading_zero = fraction.len() > 1 && fraction.starts_with('0');
        has_proof |= matches!(whole, "-0" | "−0") || has_leading_zero || fraction.len() > 6;
    }
    has_proof
}

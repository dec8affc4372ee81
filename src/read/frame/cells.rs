//! What a cell that is not a plain number stands for.

use crate::read::text::number;

/// Besides those that `number` knows. Among text, a dash may be a value, as in + and -.
const MISSING: [&str; 7] = ["", "?", ".", "..", "n.a.", "\\N", "NaT"];
const MISSING_NUMBER: [&str; 7] = ["-", "--", "---", "–", "—", "missing", "#NULL!"];

pub fn is_missing_number(cell: &str) -> bool {
    MISSING.iter().chain(&MISSING_NUMBER).any(|mark| mark.eq_ignore_ascii_case(cell))
        || number(cell).is_some_and(f64::is_nan)
}

/// None is a level, as in None, Mild and Severe, and Nan is a name.
pub fn is_missing_text(cell: &str) -> bool {
    let is_word = cell.eq_ignore_ascii_case("none") || ["Nan", "Na"].contains(&cell);
    MISSING.contains(&cell) || !is_word && number(cell).is_some_and(f64::is_nan)
}

/// A number with marks or a unit, such as <0.01, $1,200, (35), 5% or 12 kg.
pub fn is_amount(cell: &str) -> bool {
    let digits = cell.trim_start_matches(|c: char| !c.is_alphanumeric());
    let unit = digits.trim_start_matches(|c: char| {
        c.is_ascii_digit() || c.is_whitespace() || ".,'’".contains(c)
    });
    // 1.2.2020 is a date.
    let is_date = digits.split('.').count() == 3
        && !digits.split('.').skip(1).all(|part| part.len() == 3)
        && !digits.contains(',');
    digits.starts_with(|c: char| c.is_ascii_digit())
        && !is_date
        && !unit.contains(|c: char| c.is_ascii_digit())
        && !["st", "nd", "rd", "th"].contains(&unit)
}

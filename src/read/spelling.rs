//! Whether the commas in a file's numbers mark decimals or thousands.

use super::text::{is_digits, number};
use super::{Read, invalid};
use crate::parameter::excerpt;

/// What the numbers so far say about how they are written.
#[derive(Default)]
pub struct Spelling {
    has_point: bool,
    /// The line and text of the first number with a comma.
    comma: Option<(usize, String)>,
    /// Whether some comma cannot be one between thousands.
    is_comma_decimal: bool,
    /// The line and text of the first number such as `+2j`, which is half of one that a space has split.
    half: Option<(usize, String)>,
}

impl Spelling {
    pub fn see(&mut self, line: usize, text: &str) {
        if text.starts_with('+') && text.strip_suffix(['i', 'j']).and_then(number).is_some() {
            self.half.get_or_insert_with(|| (line, excerpt(text)));
        }
        if let Some((whole, fraction)) = text.split_once(',') {
            let whole = whole.trim_start_matches(['-', '−', '+']);
            let may_be_thousands = (1..=3).contains(&whole.len())
                && !whole.starts_with('0')
                && fraction.len() == 3
                && is_digits(fraction);
            self.is_comma_decimal |= !may_be_thousands;
            self.comma.get_or_insert_with(|| (line, excerpt(text)));
        } else if !self.has_point {
            self.has_point = text.contains('.');
        }
    }

    /// Of a table, from its columns'.
    pub fn of_all<'a>(columns: impl Iterator<Item = &'a Self>) -> Self {
        columns.fold(Self::default(), |all, column| {
            Self { comma: all.comma.clone().or_else(|| column.comma.clone()), ..Self::default() }
                .within(&all)
                .within(column)
        })
    }

    /// A column's, with what the rest of its table shows.
    pub fn within(self, table: &Self) -> Self {
        Self {
            has_point: self.has_point || table.has_point,
            is_comma_decimal: self.is_comma_decimal || table.is_comma_decimal,
            ..self
        }
    }

    /// A note, if there were commas.
    pub fn check(&self) -> Read<Option<String>> {
        if let Some((line, text)) = &self.half {
            return Err(invalid(format!(
                "On line {line}, {text} stands apart from its real part. Write complex numbers with no space, as 1+2j."
            )));
        }
        let Some((line, text)) = &self.comma else { return Ok(None) };
        if self.is_comma_decimal && !self.has_point {
            return Ok(Some("Its commas were read as decimal points.".into()));
        }
        Err(invalid(format!(
            "In {text} on line {line}, the comma could mark decimals or thousands. Write every number with a decimal point and no other mark."
        )))
    }
}

//! JSON: a list of numbers, or a list of rows. It is read straight into doubles.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, SeqAccess, Visitor};

use super::array::{checked_shape, not_finite, too_large};
use super::meter::claim;
use super::{Parsed, Read, invalid, unreadable};
use crate::data::MAX_ENTRIES;
use crate::parameter::Refusal;

#[derive(Default)]
struct Reader {
    values: Vec<f64>,
    depth: usize,
    /// The finished rows, and their width.
    rows: usize,
    width: usize,
    refusal: Option<Refusal>,
}

impl Reader {
    fn refuse<E: Error>(&mut self, refusal: Refusal) -> Result<(), E> {
        self.refusal = Some(refusal);
        Err(E::custom("refused"))
    }

    fn place(&self) -> (usize, usize) {
        if self.depth < 2 {
            (self.values.len(), 0)
        } else {
            (self.rows, self.values.len() - self.rows * self.width)
        }
    }
}

const FORM: &str = "It must be a list of numbers, or a list of rows of numbers.";

impl<'de> DeserializeSeed<'de> for &mut Reader {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Reader {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number or a list")
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<(), E> {
        match (self.depth, self.rows, self.values.len()) {
            (1, 1.., _) => self.refuse(invalid(FORM)),
            (.., MAX_ENTRIES) => self.refuse(too_large("more")),
            _ => {
                self.values.push(value);
                claim(size_of::<f64>()).or_else(|refusal| self.refuse(refusal))
            }
        }
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<(), E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<(), E> {
        self.visit_f64(value as f64)
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<(), E> {
        self.visit_f64(value.into())
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        let (row, column) = self.place();
        self.refuse(not_finite("null", row, column))
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut items: S) -> Result<(), S::Error> {
        if self.depth == 2 || self.values.len() != self.rows * self.width {
            return self.refuse(invalid(FORM));
        }
        self.depth += 1;
        while items.next_element_seed(&mut *self)?.is_some() {}
        if self.depth == 2 {
            let (row, width) = self.place();
            if row > 0 && width != self.width {
                return self.refuse(invalid(format!(
                    "Row {} has {width} entries, but row 1 has {}.",
                    row + 1,
                    self.width
                )));
            }
            (self.rows, self.width) = (row + 1, width);
        }
        self.depth -= 1;
        Ok(())
    }
}

pub fn read(text: &str) -> Read<Parsed> {
    let (mut reader, mut json) = (Reader::default(), serde_json::Deserializer::from_str(text));
    if let Err(error) = (&mut reader).deserialize(&mut json).and_then(|()| json.end()) {
        let (row, column) = reader.place();
        return Err(reader.refusal.unwrap_or_else(|| {
            match ["NaN", "Infinity"].into_iter().find(|word| text.contains(word)) {
                _ if text.starts_with('{') => unreadable(format!(
                    "{FORM} From pandas, use to_csv, or to_json(orient=\"values\")."
                )),
                _ if error.is_eof() => unreadable("It is truncated: a list is not closed."),
                Some(word) if error.is_syntax() => not_finite(word, row, column),
                _ => unreadable(format!("{FORM} Its JSON is not: {error}.")),
            }
        }));
    }
    let shape =
        if reader.rows == 0 { [reader.values.len(), 1] } else { [reader.rows, reader.width] };
    Ok(Parsed::new(checked_shape(&shape)?, &reader.values, true))
}

//! JSON: lists of numbers, nested to any depth. `{"re": …, "im": …}` is a complex array or entry.

use std::borrow::Cow;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::growing::Growing;
use super::meter::claim;
use super::parsed::join;
use super::text::{Value, value};
use super::{Parsed, Read, Stored, invalid, unreadable};
use crate::data::{Scalar, Tensor, shape_text};
use crate::parameter::Refusal;

const FORM: &str = "It must be a list of numbers, or a list of rows of numbers, or {\"re\": …, \"im\": …} of two such lists.";

#[derive(Default)]
struct Reader {
    entries: Growing,
    /// How many items each open list has had.
    open: Vec<usize>,
    /// The length of the lists at each depth, once one has ended.
    sides: Vec<Option<usize>>,
    has_entries: bool,
    /// The array, if it came as two parts.
    joined: Option<Tensor>,
    refusal: Option<Refusal>,
}

impl Reader {
    /// Keeps a refusal, which serde's errors cannot carry.
    fn keep<E: Error>(&mut self, result: Read<()>) -> Result<(), E> {
        result.map_err(|refusal| {
            self.refusal = Some(refusal);
            E::custom("refused")
        })
    }

    fn push<E: Error>(&mut self, value: Value) -> Result<(), E> {
        self.has_entries = true;
        let is_deepest = self.open.len() == self.sides.len();
        let pushed = if is_deepest { self.entries.push(value) } else { Err(invalid(FORM)) };
        self.keep(pushed)
    }

    fn close_list(&mut self) -> Read<()> {
        let length = self.open.pop().expect("an open list");
        let first = *self.sides[self.open.len()].get_or_insert(length);
        if length == first {
            return Ok(());
        }
        let place: Vec<_> = self.open.iter().map(|before| (before + 1).to_string()).collect();
        let (place, top) = (place.join(", "), vec!["1"; place.len()].join(", "));
        Err(invalid(format!("Row {place} has {length} entries, but row {top} has {first}.")))
    }

    fn finish(self) -> Tensor {
        let shape = self.sides.into_iter().flatten().collect();
        self.joined.unwrap_or_else(|| self.entries.into_tensor(shape))
    }

    fn add_complex<E: Error>(&mut self, real: Tensor, imaginary: Tensor) -> Result<(), E> {
        if real.shape != imaginary.shape {
            let [real, imaginary] = [real, imaginary].map(|part| shape_text(&part.shape));
            return self
                .keep(Err(invalid(format!("Its re is {real}, but its im is {imaginary}."))));
        }
        match (real.scalar.max(imaginary.scalar), &real.shape[..], &self.open[..]) {
            (Scalar::Real, [], _) => self.push((real.values[0], Some(imaginary.values[0]))),
            (Scalar::Real, shape, []) => {
                self.joined = Some(join(shape, real.values, Some(imaginary.values)));
                Ok(())
            }
            _ => self.keep(Err(invalid(FORM))),
        }
    }
}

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
        self.push((value, None))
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
        self.visit_f64(f64::NAN)
    }

    /// What JSON has no number for, as R writes it: "NA", "Inf" or "1+2i".
    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        match value(text).filter(|(real, imaginary)| !real.is_finite() || imaginary.is_some()) {
            Some(value) => self.push(value),
            None => Err(E::custom("text where a number belongs")),
        }
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut items: S) -> Result<(), S::Error> {
        let depth = self.open.len();
        if depth == self.sides.len() {
            if self.has_entries {
                return self.keep(Err(invalid(FORM)));
            }
            self.sides.push(None);
        }
        self.open.push(0);
        while items.next_element_seed(&mut *self)?.is_some() {
            self.open[depth] += 1;
        }
        let closed = self.close_list();
        self.keep(closed)
    }

    fn visit_map<M: MapAccess<'de>>(self, mut members: M) -> Result<(), M::Error> {
        let other = || {
            let advice = "From pandas, use to_csv, or to_json(orient=\"values\").";
            Err(unreadable(format!("{FORM} {advice}")))
        };
        let mut parts = [None, None];
        while let Some(key) = members.next_key::<String>()? {
            let slot = match key.as_str() {
                "re" | "real" if parts[0].is_none() => 0,
                "im" | "imag" if parts[1].is_none() => 1,
                _ => return self.keep(other()),
            };
            let mut part = Reader::default();
            members
                .next_value_seed(&mut part)
                .inspect_err(|_| self.refusal = part.refusal.take())?;
            parts[slot] = Some(part.finish());
        }
        let [Some(real), Some(imaginary)] = parts else { return self.keep(other()) };
        self.add_complex(real, imaginary)
    }
}

/// Python writes NaN and Infinity bare, which JSON does not allow.
fn with_words_quoted(text: &str) -> Read<Cow<'_, str>> {
    let is_bare = |word: &str| text.contains(word) && !text.contains(&format!("{word}\""));
    if !is_bare("NaN") && !is_bare("Infinity") {
        return Ok(text.into());
    }
    claim(4 * text.len())?;
    let quoted = text.replace("NaN", "null").replace("-Infinity", "\"-inf\"");
    Ok(quoted.replace("Infinity", "\"inf\"").into())
}

pub fn read(text: &str) -> Read<Parsed> {
    let text = with_words_quoted(text)?;
    let (mut reader, mut json) = (Reader::default(), serde_json::Deserializer::from_str(&text));
    if let Err(error) = (&mut reader).deserialize(&mut json).and_then(|()| json.end()) {
        return Err(reader.refusal.unwrap_or_else(|| match error.is_eof() {
            true => unreadable("It is truncated: a list is not closed."),
            false => unreadable(format!("{FORM} Its JSON is not: {error}.")),
        }));
    }
    let tensor = reader.finish();
    if tensor.values.is_empty() {
        return Err(invalid(format!("It is empty: its shape is {}.", shape_text(&tensor.shape))));
    }
    Ok(Stored::ByRows(tensor).into())
}

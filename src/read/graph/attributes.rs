//! Which of the edges' attributes, or of an edge list's columns, holds the weights.

use std::hash::RandomState;

use indexmap::IndexMap;

use super::Builder;
use crate::parameter::{Refusal, excerpt, hint};
use crate::read::table::listed;
use crate::read::text::{is_number, number, words_of};
use crate::read::{Read, invalid};

/// The value of `weight` that asks for an unweighted graph.
const NONE: &str = "none";
/// The first that is there wins.
const WEIGHTS: [&str; 7] = ["weight", "weights", "coupling", "value", "strength", "w", "j"];
/// Numbers under these headings are never weights by default.
const LABELS: [&str; 11] = [
    "id",
    "suid",
    "key",
    "index",
    "time",
    "timestamp",
    "datetime",
    "date",
    "year",
    "type",
    "label",
];

pub fn is_weight(name: &str) -> bool {
    WEIGHTS.iter().any(|word| word.eq_ignore_ascii_case(name))
}

pub fn is_label(name: &str) -> bool {
    words_of(name).iter().any(|word| LABELS.contains(&word.as_str()))
}

/// Each name, and whether some edge has a number under it.
#[derive(Default)]
pub struct Attributes(IndexMap<String, bool, RandomState>);

impl Attributes {
    pub fn see(&mut self, name: &str, value: &str) {
        // Not true or NA, which are numbers only where one is expected.
        let is_numeric = || !value.starts_with(char::is_alphabetic) && is_number(value);
        match self.0.get_mut(name) {
            Some(known) => *known = *known || is_numeric(),
            None => drop(self.0.insert(name.into(), is_numeric())),
        }
    }

    fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.keys().map(String::as_str)
    }

    fn numeric(&self) -> impl Iterator<Item = &str> + Clone {
        self.names().filter(|&name| self.0[name])
    }

    /// The one that the user `asked` for, or else one named like a weight, or else the format's `usual`
    /// one. Failing these, the user must say whether any other numbers are weights.
    pub fn choose(
        &self,
        asked: Option<&str>,
        usual: Option<&str>,
        builder: &mut Builder,
    ) -> Read<Option<String>> {
        let find = |wanted: &str| {
            let exact = self.names().find(|&name| name == wanted);
            exact.or_else(|| self.names().find(|name| name.eq_ignore_ascii_case(wanted)))
        };
        match asked {
            Some(asked) if asked.eq_ignore_ascii_case(NONE) => return Ok(None),
            Some(asked) => {
                return find(asked).map(|name| Some(name.into())).ok_or_else(|| self.lacks(asked));
            }
            None => {}
        }
        let chosen = WEIGHTS.into_iter().find_map(find).or(usual);
        let unused = self.numeric().filter(|&name| Some(name) != chosen);
        let mut possible = unused.clone().filter(|name| !is_label(name)).peekable();
        if let Some(&first) = possible.peek()
            && chosen.is_none()
            && builder.uses_weights()
        {
            return Err(invalid(format!(
                "Its edges have numbers that may or may not be weights, under: {}. Set weight={} to use those, or weight={NONE}.",
                listed(possible),
                excerpt(first)
            )));
        }
        if unused.clone().next().is_some() {
            let used = chosen.map_or("It was read with no weights".into(), |name| {
                format!("Its weights are those under {}", excerpt(name))
            });
            builder.notes.push(format!(
                "{used}. To use other numbers, set weight to one of: {}.",
                listed(unused)
            ));
        }
        Ok(chosen.map(String::from))
    }

    fn lacks(&self, asked: &str) -> Refusal {
        let present = match self.numeric().next() {
            Some(_) => format!("They have numbers under: {}.", listed(self.numeric())),
            None => "They have no numbers.".into(),
        };
        let hint = excerpt(&hint(asked, self.numeric().filter(|name| name.len() < 100)));
        invalid(format!("weight is {}, which its edges lack. {present}{hint}", excerpt(asked)))
    }
}

/// For a format whose weights have no name: whether they are wanted.
pub fn keeps_weights(asked: Option<&str>, builder: &mut Builder) -> Read<bool> {
    let mut only = Attributes::default();
    only.see(WEIGHTS[0], "1");
    Ok(only.choose(asked, None, builder)?.is_some())
}

pub fn read_weight(text: &str, line: usize) -> Read<f64> {
    number(text).filter(|weight| weight.is_finite()).ok_or_else(|| {
        if is_number(text) && number(text).is_none() {
            return invalid(format!("The weight on line {line} is complex, and must be real."));
        }
        invalid(format!(
            "The weight on line {line} is not a number, but \"{}\". Quote names that hold the separator, or set weight={NONE}.",
            excerpt(text)
        ))
    })
}

//! The vocabulary in which a model is declared.

use std::fmt;
use std::time::Duration;

use super::{Refusal, Request, Setting, Tile, numeral};
use crate::grid::{Columns, Field, Kind, Stopped};

pub struct Model {
    pub name: &'static str,
    /// The model's equation in a sentence.
    pub summary: &'static str,
    /// Raised whenever a bit of any result, the fields or the cost changes: stored tiles
    /// of different versions are never mixed.
    pub solver_version: u32,
    /// In the order that axes take.
    pub parameters: &'static [Parameter],
    /// Groups of parameters of which a request gives exactly one.
    pub required: &'static [&'static [&'static str]],
    /// In the order that `evaluate` pushes them. `converged` follows by itself.
    pub outputs: &'static [Output],
    /// The parameters of a point and of a grid, as `name=value` pairs.
    pub point_example: &'static str,
    pub grid_example: &'static str,
    /// Refuses values that are each in range but wrong together.
    pub check: fn(&Request) -> Result<(), Refusal>,
    /// Roughly what one cell takes on one core. It sizes tiles and decides what is worth waiting for.
    pub cell_cost: fn(&Request) -> Duration,
    pub evaluate: fn(&Tile, &mut Columns) -> Result<(), Stopped>,
}

impl Model {
    pub fn parameter(&self, name: &str) -> Option<&'static Parameter> {
        self.parameters.iter().find(|parameter| parameter.name == name)
    }

    pub fn all_outputs(&self) -> impl Iterator<Item = &'static Output> + use<> {
        self.outputs.iter().chain([&CONVERGED])
    }
}

#[derive(Clone, Copy)]
pub struct Parameter {
    pub name: &'static str,
    pub meaning: &'static str,
    pub domain: Domain,
}

#[derive(Clone, Copy)]
pub enum Domain {
    /// Only numbers can be axes.
    Number(Interval),
    /// False by default.
    Flag,
    /// The first is the default.
    Choice(&'static [&'static str]),
}

impl Domain {
    pub fn default(&self) -> Option<Setting> {
        match *self {
            Self::Number(_) => None,
            Self::Flag => Some(Setting::Flag(false)),
            Self::Choice(options) => Some(Setting::Choice(options[0])),
        }
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(interval) => interval.fmt(f),
            Self::Flag => f.write_str("true or false"),
            Self::Choice(options) => f.write_str(&options.join(" or ")),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Interval {
    pub min: f64,
    pub max: f64,
    /// Whether 0 is allowed too, although `min` is above it.
    pub or_zero: bool,
}

impl Interval {
    pub const fn zero_or(min: f64, max: f64) -> Self {
        Self { min, max, or_zero: true }
    }

    pub fn contains(&self, number: f64) -> bool {
        (self.min..=self.max).contains(&number) || (self.or_zero && number == 0.0)
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let zero = if self.or_zero { "0 or " } else { "" };
        write!(f, "{zero}in [{}, {}]", numeral(self.min), numeral(self.max))
    }
}

/// A field of a model's result.
#[derive(Clone, Copy)]
pub struct Output {
    pub name: &'static str,
    pub meaning: &'static str,
    pub kind: OutputKind,
}

#[derive(Clone, Copy)]
pub enum OutputKind {
    Number,
    Flag,
    Category(&'static [&'static str]),
}

static CONVERGED: Output = Output {
    name: "converged",
    meaning: "Whether the solver converged. If not, every other field is null.",
    kind: OutputKind::Flag,
};

impl Output {
    pub const fn number(name: &'static str, meaning: &'static str) -> Self {
        Self { name, meaning, kind: OutputKind::Number }
    }

    pub fn field(&self) -> Field {
        let kind = match self.kind {
            OutputKind::Number => Kind::Number,
            OutputKind::Flag => Kind::Flag,
            OutputKind::Category(labels) => {
                Kind::Category(labels.iter().map(|&label| label.to_owned()).collect())
            }
        };
        Field { name: self.name.to_owned(), kind }
    }
}

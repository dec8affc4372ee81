//! The vocabulary in which a model is declared.

use std::fmt;

use super::{Cost, Figure, NAMED_SIGNALS, Refusal, Request, Setting, Tile, numeral};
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
    pub figure: Figure,
    /// Refuses values that are each in range but wrong together.
    pub check: fn(&Request) -> Result<(), Refusal>,
    pub cost: fn(&Request) -> Cost,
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
    /// On a picture's axis, as "α = M/N" or "λ".
    pub label: &'static str,
    pub domain: Domain,
    /// A number's value, or 0 for a flag that is false unless given. Other domains have their own.
    pub default: Option<f64>,
}

/// Only numbers and integers can be axes.
#[derive(Clone, Copy)]
pub enum Domain {
    Number(Interval),
    Integer(Interval),
    Flag,
    /// The first is the default.
    Choice(&'static [&'static str]),
    /// A named signal, by default the first, or a mixture.
    Signal,
}

impl Parameter {
    pub const fn new(name: &'static str, meaning: &'static str, domain: Domain) -> Self {
        Self {
            name,
            meaning,
            label: name,
            domain,
            default: if matches!(domain, Domain::Flag) { Some(0.0) } else { None },
        }
    }

    pub const fn labelled(self, label: &'static str) -> Self {
        Self { label, ..self }
    }

    /// The label without its explanation, which follows " = " or ", ".
    pub fn symbol(&self) -> &'static str {
        self.label.split(['=', ',']).next().unwrap_or_default().trim_end()
    }

    pub const fn or(self, default: f64) -> Self {
        Self { default: Some(default), ..self }
    }

    pub const fn without_default(self) -> Self {
        Self { default: None, ..self }
    }

    pub fn default_setting(&self) -> Option<Setting> {
        match self.domain {
            Domain::Number(_) => self.default.map(Setting::Number),
            Domain::Integer(_) => self.default.map(|default| Setting::Integer(default as u64)),
            Domain::Flag => self.default.map(|_| Setting::Flag(false)),
            Domain::Choice(options) => Some(Setting::Choice(options[0])),
            Domain::Signal => Some(Setting::Choice(NAMED_SIGNALS[0])),
        }
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(interval) => interval.fmt(f),
            Self::Integer(interval) => write!(f, "a whole number {interval}"),
            Self::Flag => f.write_str("true or false"),
            Self::Choice(options) => f.write_str(&options.join(" or ")),
            Self::Signal => {
                write!(f, "{} or a mixture {{weights, means, variances}}", NAMED_SIGNALS.join(", "))
            }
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
    pub const fn closed(min: f64, max: f64) -> Self {
        Self { min, max, or_zero: false }
    }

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
    /// In a picture.
    pub label: &'static str,
    /// Errors are drawn on a log scale.
    pub is_error: bool,
    /// The fields of its error bars: a standard error, or the two ends of a 95% interval.
    pub bars: &'static [&'static str],
    /// The field of its theory, which is drawn beside it for the requests that have one.
    pub prediction: Option<(&'static str, Test)>,
}

type Test = fn(&Request) -> bool;

#[derive(Clone, Copy)]
pub enum OutputKind {
    Number,
    Integer,
    Flag,
    Category(&'static [&'static str]),
}

static CONVERGED: Output = Output::new(
    "converged",
    "Whether the solver converged. If not, every other field is null.",
    OutputKind::Flag,
);

impl Output {
    pub const fn new(name: &'static str, meaning: &'static str, kind: OutputKind) -> Self {
        Self { name, meaning, kind, label: name, is_error: false, bars: &[], prediction: None }
    }

    pub const fn number(name: &'static str, meaning: &'static str) -> Self {
        Self::new(name, meaning, OutputKind::Number)
    }

    pub const fn error(name: &'static str, meaning: &'static str) -> Self {
        Self { is_error: true, ..Self::number(name, meaning) }
    }

    pub const fn phase(meaning: &'static str, labels: &'static [&'static str]) -> Self {
        Self::new("phase", meaning, OutputKind::Category(labels))
    }

    pub const fn labelled(self, label: &'static str) -> Self {
        Self { label, ..self }
    }

    pub const fn with_bars(self, bars: &'static [&'static str]) -> Self {
        Self { bars, ..self }
    }

    pub const fn predicted_by(self, field: &'static str, applies: Test) -> Self {
        Self { prediction: Some((field, applies)), ..self }
    }

    pub fn field(&self) -> Field {
        let kind = match self.kind {
            OutputKind::Number => Kind::Number,
            OutputKind::Integer => Kind::Integer,
            OutputKind::Flag => Kind::Flag,
            OutputKind::Category(labels) => {
                Kind::Category(labels.iter().map(|&label| label.to_owned()).collect())
            }
        };
        Field { name: self.name.to_owned(), kind }
    }
}

//! Tools: what is done with a user's own files.
//!
//! A tool is declared once, as a model is. Its route, its subcommand, its validation and its
//! part of the OpenAPI document all come from that declaration.

mod communities;
mod factorize;
mod marginals;
mod network;
mod order;
mod recover;
mod report;

pub use communities::TOOL as COMMUNITIES;
pub use factorize::TOOL as FACTORIZE;
pub use marginals::TOOL as MARGINALS;
pub use order::{Order, Parts};
pub use recover::TOOL as RECOVER;
pub use report::{Encoding, Main, Report};

use crate::algorithms::sensing::DEFAULT_ITERATIONS;
use crate::grid::Stop;
use crate::models::{Demand, Domain, Halt, Interval, Parameter, Refusal};

pub const MAX_UPLOAD_BYTES: u64 = 520 << 20;

pub static TOOLS: &[&Tool] = &[&RECOVER, &COMMUNITIES, &FACTORIZE, &MARGINALS];

const SEED: Parameter =
    Parameter { meaning: "The same seed gives the same result.", ..crate::models::SEED };

const MAX_ITERATIONS: Parameter = Parameter::new(
    "max_iterations",
    "When to give up.",
    Domain::Integer(Interval::closed(1.0, 1e6)),
)
.or(DEFAULT_ITERATIONS as f64);

pub struct Tool {
    pub name: &'static str,
    pub summary: &'static str,
    /// Raised whenever its results change, so that an old job does not answer for a new one.
    pub version: u32,
    pub parts: &'static [Part],
    /// The sets of parts that make a request, of which it needs one. They differ in length,
    /// which is how the command line tells them apart.
    pub forms: &'static [&'static [&'static str]],
    pub options: &'static [Parameter],
    /// The fields of its result beyond those that every result has.
    pub fields: &'static [Part],
    /// Refuses options that do not go together, before any file is read.
    pub check: fn(&Order) -> Result<(), Refusal>,
    /// Reads and checks the files.
    pub prepare: fn(&Order, &Parts) -> Result<Task, Refusal>,
}

pub struct Part {
    pub name: &'static str,
    pub meaning: &'static str,
}

type Solve = Box<dyn FnOnce(&Stop) -> Result<Report, Halt>>;

pub struct Task {
    /// Estimates, on the high side.
    pub demand: Demand,
    pub result_bytes: u64,
    solve: Solve,
}

impl Task {
    pub fn run(self, stop: &Stop) -> Result<Report, Halt> {
        Halt::catch(|| (self.solve)(stop))
    }
}

pub fn find_tool(name: &str) -> Option<&'static Tool> {
    TOOLS.iter().copied().find(|tool| tool.name == name)
}

impl Tool {
    /// The declared spelling, if this names one of its parts.
    pub fn part(&self, name: &str) -> Option<&'static str> {
        self.parts.iter().map(|part| part.name).find(|&known| known == name)
    }

    pub fn has_option(&self, name: &str) -> bool {
        self.options.iter().any(|option| option.name == name)
    }
}

//! The catalogue: each model's parameters, fields, cost and evaluation.
//!
//! A model is declared once. Validation, `/models`, the OpenAPI document, the
//! command line's help and the columns all come from that declaration.

mod declaration;
mod l1;
mod l1_threshold;
mod refusal;
mod request;
mod sensing;
mod tile;

pub use declaration::{Domain, Interval, Model, Output, OutputKind, Parameter};
pub use refusal::{Reason, Refusal, excerpt, numeral};
pub use request::{MAX_AXES, MAX_CELLS, Request, Setting};
pub use tile::{Halt, Tile};

/// The models on offer. The first is the default.
pub type Catalogue = &'static [&'static Model];

pub static CATALOGUE: Catalogue = &[&l1::MODEL, &l1_threshold::MODEL];

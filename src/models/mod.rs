//! The catalogue: each model's parameters, fields, cost and evaluation.
//!
//! A model is declared once. Validation, `/models`, the OpenAPI document, the
//! command line's help and the columns all come from that declaration.

mod bayes;
mod block_model;
mod channels;
mod cost;
mod declaration;
mod figure;
mod halt;
mod l1;
mod l1_finite;
mod l1_threshold;
mod lasso;
mod low_rank;
mod low_rank_experiment;
mod refusal;
mod request;
mod sensing;
mod sensing_experiment;
mod signal;
mod spin_glass;
mod state_evolution;
mod tile;
mod trials;

pub use cost::{Cost, Demand};
pub use declaration::{Domain, Interval, Model, Output, OutputKind, Parameter};
pub use figure::{Boundary, Figure, Place};
pub use halt::Halt;
pub use refusal::{Reason, Refusal, excerpt, numeral};
pub use request::{MAX_AXES, MAX_CELLS, Request, Setting};
pub use signal::{MAX_COMPONENTS, Mixture, NAMED_SIGNALS};
pub use tile::Tile;
pub use trials::{Progressing, SEED};

/// The models on offer. The first is the default.
pub type Catalogue = &'static [&'static Model];

pub static CATALOGUE: Catalogue = &[
    &l1::MODEL,
    &l1_threshold::MODEL,
    &l1_finite::MODEL,
    &lasso::MODEL,
    &bayes::MODEL,
    &bayes::THRESHOLD,
    &bayes::POTENTIAL,
    &state_evolution::MODEL,
    &sensing_experiment::MODEL,
    &low_rank::MODEL,
    &low_rank::THRESHOLD,
    &low_rank_experiment::MODEL,
    &block_model::MODEL,
    &block_model::EXPERIMENT,
    &spin_glass::MODEL,
    &spin_glass::THRESHOLD,
];

//! Seeded random instances, and statistics over their trials.

pub mod sensing;
mod tally;

pub use tally::{Outcome, Tally};

//! What basis pursuit and the LASSO share.
//!
//! Both are min ‖x‖₁ + (λ/2)‖w‖² subject to Ax + λw = y, with λ = 0 for basis pursuit. On a
//! real matrix that can be factorised, each first sends a `scout` for the support, and falls back
//! on an interior-point method. Otherwise they use only products, in `first_order`. Whatever
//! the way, an answer counts only if its certificate holds on the data as they were given.

mod certificate;
mod cross_validation;
mod face;
pub mod first_order;
mod interior;
mod pinning;
mod pursuit;
mod reduced;
mod scout;
mod scouting;
mod sparse_fit;
mod working_set;

pub use certificate::{Bound, Candidate, Program, TOLERANCE};
pub use cross_validation::{FOLDS, choose_lambda};
pub use interior::{INDEPENDENT, Interior, row_gram};
pub use working_set::{WorkingSet, largest_lambda};

use super::{Cost, Needs, Size};
use crate::denoiser::Signs;
use crate::parameter::{Domain, Parameter, Settings};

pub const NONNEGATIVE: Parameter =
    Parameter::new("nonnegative", "For the convex methods: keep x ≥ 0.", Domain::Flag);

pub fn signs(settings: &Settings) -> Signs {
    if settings.flag(NONNEGATIVE.name) { Signs::Nonnegative } else { Signs::Both }
}

/// Of one solve.
pub fn cost(size: Size) -> Cost {
    if !Needs::Factorisations.factorises(size) {
        return Cost { micros: 20.0 + 0.3 * size.work, bytes: size.bytes_with(0.0) };
    }
    let micros = 20.0 + size.entries() * (0.06 + 5e-4 * size.rows.min(size.columns));
    Cost { micros, bytes: size.bytes_with(9.0 * size.entries()) }
}

//! Basis pursuit and the LASSO, solved to a proof.
//!
//! Both are min ‖x‖₁ + (λ/2)‖w‖² subject to Ax + λw = y, with λ = 0 for basis pursuit. Each
//! first tries a cheap way to the support, and falls back on an interior-point method. Whatever
//! the way, an answer counts only if its [`Certificate`] holds on the data as they were given.

mod basis_pursuit;
mod certificate;
mod cross_validation;
mod face;
mod interior;
mod lasso;
mod pursuit;
mod working_set;

pub use basis_pursuit::basis_pursuit;
pub use certificate::{Certificate, TOLERANCE};
pub use cross_validation::FOLDS;
pub use lasso::lasso;

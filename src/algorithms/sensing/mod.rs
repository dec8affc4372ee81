//! Recovering a sparse x from y = Ax + w.
//!
//! Every tolerance is relative, so scaling A or y scales the answer.

mod convex;
pub mod iterative;
mod prediction;
mod problem;
mod recovery;
mod size;
mod solver;
pub mod solvers;
mod system;
mod verdict;

pub use problem::{Answer, Problem};
pub use recovery::{Certificate, Ending, Evidence, Failure, Forecast, Learned, Recovery};
pub use size::{Needs, Size};
pub use solver::{Cost, Family, Limit, Matrices, MatrixKind, Prediction, Solver, Theory};
pub use solvers::{SOLVER_NAMES, SOLVERS, find_solver};
pub use system::System;
pub use verdict::{Context, Status, Verdict};

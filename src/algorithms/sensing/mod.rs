//! Recovering a sparse x from y = Ax + w.
//!
//! Every tolerance is relative, so scaling A or y scales the answer.

pub mod convex;
mod coupled;
mod gram;
pub mod iterative;
mod prediction;
mod problem;
mod recovery;
mod shared;
mod size;
mod solver;
pub mod solvers;
mod system;
pub mod verdict;

pub use problem::{Prepared, Problem};
pub use recovery::{Answer, Certificate, Ending, Evidence, Failure, Forecast, Learned, Recovery};
pub use size::{Needs, Size};
pub use solver::{Cost, Family, Limit, Matrices, MatrixKind, Prediction, Solver, Theory};
pub use solvers::{COMPLEX_SOLVER_NAMES, SOLVER_NAMES, SOLVERS, find_solver};
pub use system::System;
pub use verdict::{Context, Status, Verdict};

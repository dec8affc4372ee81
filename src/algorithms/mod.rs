//! Solvers on one matrix or graph. They use one thread, and can be stopped at every iteration.

mod chance;
mod clock;
pub mod graph;
pub mod imaging;
mod lanczos;
pub mod low_rank;
pub mod regression;
pub mod sensing;

pub use clock::{Clock, DEFAULT_ITERATIONS, MAX_ITERATIONS, iteration_limit};

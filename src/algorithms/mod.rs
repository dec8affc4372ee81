//! Solvers on one matrix. They use one thread, and poll a [`Clock`] at every iteration.

pub mod basis;
mod clock;
pub mod linear;
pub mod sensing;

pub use clock::Clock;

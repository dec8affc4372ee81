//! Likelihoods: what one measurement y says about z = (Ax)_μ, which was thought to be N(ω, V).
//!
//! With Z(ω) = ∫ P(y | z)·N(z; ω, V) dz, the response is g = ∂ ln Z/∂ω, and its precision is
//! −∂g/∂ω (Rangan 2011). The literature calls this side of the problem the output channel.

mod absolute;
pub mod gaussian;
mod huber;
mod loss;
pub mod residual;
mod squared;

pub use loss::{Clip, Loss};

pub trait Likelihood {
    fn respond(&self, y: f64, omega: f64, v: f64) -> Response;

    /// Revises its own parameters, from all measurements.
    fn learn(&mut self, _y: &[f64], _omega: &[f64], _v: &[f64]) {}

    /// The variance of the noise, if it has one.
    fn noise(&self) -> Option<f64> {
        None
    }

    /// The mean square of these responses, over the precision that it gave them. It is 1 for a
    /// likelihood that knows the size of the noise.
    fn dispersion(&self, _g: &[f64]) -> f64 {
        1.0
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Response {
    pub g: f64,
    pub precision: f64,
}

//! The replica-symmetric saddle point of L1 compressed sensing with a Gaussian
//! signal (Kabashima, Wadayama and Tanaka 2009).
//!
//! The six saddle-point equations reduce to one equation above the boundary
//! α_c(ρ) and two below it. A solution depends on (α, ρ) alone, never on a
//! neighbouring point, so a grid cell has the same bits as the lone point.

mod boundary;
mod failure;
mod success;

pub use boundary::{Boundary, Signs};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Success,
    Failure,
}

#[derive(Clone, Copy, Debug)]
pub struct Solution {
    pub phase: Phase,
    pub mse: f64,
    pub q: f64,
    pub m: f64,
    pub chi: f64,
    /// Q̂, which equals m̂.
    pub q_hat: f64,
    pub chi_hat: f64,
    pub free_energy: f64,
    pub alpha_c: f64,
    /// The larger relative residual of the two equations that were solved.
    pub residual: f64,
}

/// The part of the problem that depends on ρ alone, which a grid's cells share.
#[derive(Clone, Copy, Debug)]
pub struct Density(Boundary);

impl Density {
    /// `None` here and in `solve` means "not converged".
    pub fn new(rho: f64) -> Option<Self> {
        Boundary::at_rho(rho, Signs::Both).map(Self)
    }

    #[inline]
    pub fn solve(&self, alpha: f64) -> Option<Solution> {
        if alpha >= self.0.alpha {
            success::solve(alpha, &self.0)
        } else {
            failure::solve(alpha, &self.0)
        }
    }
}

pub fn solve(alpha: f64, rho: f64) -> Option<Solution> {
    Density::new(rho)?.solve(alpha)
}

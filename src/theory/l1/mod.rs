//! The replica-symmetric saddle point of L1 compressed sensing with a Gaussian
//! signal (Kabashima, Wadayama and Tanaka 2009).
//!
//! The six saddle-point equations reduce to one equation above the boundary
//! α_c(ρ) and two below it. A solution depends on (α, ρ) alone, never on a
//! neighbouring point, so a grid cell has the same bits as the lone point.

mod boundary;
mod complex;
mod failure;
mod mixture;
mod success;

pub use boundary::Boundary;
pub use mixture::solve_for;

use crate::denoiser::Signs;
use crate::numerics::roots::MAX_STEPS;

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

    pub fn boundary(&self) -> &Boundary {
        &self.0
    }

    pub fn solve(&self, alpha: f64) -> Option<Solution> {
        let mut batch = Batch::default();
        batch.push(alpha, Some(self));
        batch.solve().next().flatten()
    }
}

pub fn solve(alpha: f64, rho: f64) -> Option<Solution> {
    Density::new(rho)?.solve(alpha)
}

/// One point's iteration, in two halves.
trait Search {
    /// Evaluates the Gaussian moments at the current trial.
    fn look(&mut self);
    /// Moves to the next trial, or ends with the solution.
    fn step(&mut self) -> Option<Solution>;
}

/// Points solved side by side.
///
/// One point's steps form a single chain of dependent operations, which leaves most
/// of a core idle. Taking the same step for many points in turn fills it, and changes no bit.
#[derive(Default)]
pub struct Batch {
    successes: Vec<(usize, success::Threshold)>,
    failures: Vec<(usize, failure::Trial)>,
    solutions: Vec<Option<Solution>>,
}

impl Batch {
    /// Enough to fill a core, and few enough to stay in its first cache.
    pub const SIZE: usize = 32;

    #[inline]
    pub fn push(&mut self, alpha: f64, density: Option<&Density>) {
        let place = self.solutions.len();
        self.solutions.push(match density {
            Some(Density(boundary)) if boundary.rho == 0.0 => Some(success::empty_signal()),
            Some(Density(boundary)) if alpha == 0.0 => Some(failure::unmeasured(boundary)),
            Some(Density(boundary)) if alpha >= boundary.alpha => {
                self.successes.push((place, success::Threshold::new(alpha, boundary)));
                None
            }
            Some(Density(boundary)) => {
                self.failures.push((place, failure::Trial::new(alpha, boundary)));
                None
            }
            None => None,
        });
    }

    /// The solutions in the order pushed. The batch is then empty.
    pub fn solve(&mut self) -> std::vec::Drain<'_, Option<Solution>> {
        run(&mut self.successes, &mut self.solutions);
        run(&mut self.failures, &mut self.solutions);
        self.solutions.drain(..)
    }
}

fn run(searches: &mut Vec<(usize, impl Search)>, solutions: &mut [Option<Solution>]) {
    for _ in 0..MAX_STEPS {
        if searches.is_empty() {
            break;
        }
        searches.iter_mut().for_each(|(_, search)| search.look());
        searches.retain_mut(|(place, search)| {
            search.step().map(|solution| solutions[*place] = Some(solution)).is_none()
        });
    }
    searches.clear();
}

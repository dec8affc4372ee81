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
pub(super) use failure::rough_kappa_squared;
pub use mixture::solve_for;

use crate::denoiser::Signs;
use crate::numerics::batch::Width;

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
        let mut batch = Batch::<1>::default();
        batch.push(alpha, Some(self));
        batch.solve(Width::default()).next().flatten()
    }
}

pub fn solve(alpha: f64, rho: f64) -> Option<Solution> {
    Density::new(rho)?.solve(alpha)
}

/// At most `SIZE` points, which are solved side by side.
pub struct Batch<const SIZE: usize> {
    successes: success::Points<SIZE>,
    failures: failure::Points<SIZE>,
    edges: Vec<Option<Solution>>,
    places: Vec<Place>,
}

/// Where in a batch a point is kept.
#[derive(Clone, Copy)]
enum Place {
    Success(usize),
    Failure(usize),
    Edge(usize),
}

impl<const SIZE: usize> Default for Batch<SIZE> {
    fn default() -> Self {
        let (successes, failures) = (success::Points::EMPTY, failure::Points::EMPTY);
        Self { successes, failures, edges: Vec::new(), places: Vec::new() }
    }
}

impl<const SIZE: usize> Batch<SIZE> {
    #[inline]
    pub fn push(&mut self, alpha: f64, density: Option<&Density>) {
        let place = match density {
            None => self.push_edge(None),
            Some(Density(edge)) if edge.rho == 0.0 => self.push_edge(Some(success::empty_signal())),
            Some(Density(edge)) if alpha == 0.0 => self.push_edge(Some(failure::unmeasured(edge))),
            Some(&Density(Boundary { alpha: alpha_c, rho, kappa, residual })) => {
                if alpha >= alpha_c {
                    Place::Success(self.successes.push([alpha, rho, alpha_c, kappa, residual]))
                } else {
                    Place::Failure(self.failures.push([alpha, rho, alpha_c, kappa]))
                }
            }
        };
        self.places.push(place);
    }

    #[cold]
    fn push_edge(&mut self, solution: Option<Solution>) -> Place {
        self.edges.push(solution);
        Place::Edge(self.edges.len() - 1)
    }

    /// The solutions in the order pushed. The batch is then empty.
    #[inline]
    pub fn solve(&mut self, width: Width) -> impl Iterator<Item = Option<Solution>> {
        let Self { successes, failures, edges, places } = self;
        successes.solve::<success::Success>(width);
        failures.solve::<failure::Failure>(width);
        let edges = std::mem::take(edges);
        places.drain(..).map(move |place| match place {
            Place::Success(point) => successes.fields(point).map(success::solution),
            Place::Failure(point) => failures.fields(point).map(failure::solution),
            Place::Edge(point) => edges[point],
        })
    }
}

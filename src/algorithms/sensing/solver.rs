//! How a solver is declared: its options, its cost and its theory.

use std::sync::Arc;

use super::{Failure, Needs, Recovery, Size, System};
use crate::algorithms::Clock;
use crate::denoiser::signal::Signal;
use crate::parameter::{Parameter, Refusal, Settings};
use crate::theory::Rows;
use crate::theory::coupling::Design;

pub struct Solver {
    pub name: &'static str,
    /// Any other solver's option is refused.
    pub options: &'static [Parameter],
    /// Refuses options that are each in range, but wrong together or for a problem of this size.
    pub check: fn(&Settings, Option<Size>) -> Result<(), Refusal>,
    pub needs: Needs,
    pub cost: fn(Size) -> Cost,
    pub solve: fn(&System, &Settings, &mut Clock) -> Result<Recovery, Failure>,
    /// The solvers that hold for more matrices, to be tried in this order where this one fails.
    pub instead: &'static [&'static str],
    pub theory: Theory,
}

impl Solver {
    pub fn takes(&self, option: &str) -> bool {
        self.options.iter().any(|own| own.name == option)
    }

    /// Solves on any operator, which is stored first if the solver needs that.
    pub fn recover(
        &self,
        system: &System,
        settings: &Settings,
        clock: &mut Clock,
    ) -> Result<Recovery, Failure> {
        if self.needs.has_to_store(system.size()) {
            let stored = System::new(Arc::new(system.a.to_dense().into_owned()), system.y.clone())
                .of(system.scalar);
            return (self.solve)(&stored, settings, clock);
        }
        system.grams.forget();
        (self.solve)(system, settings, clock)
    }
}

/// Rough figures, for one core.
pub struct Cost {
    /// On a typical instance.
    pub micros: f64,
    /// The most that it holds, the matrix included.
    pub bytes: u64,
}

/// What is known of a solver on random instances.
pub struct Theory {
    pub family: Family,
    /// Its options in an experiment, from those that the user gave. `None` means "not converged".
    pub told: fn(&Limit, Settings) -> Option<Settings>,
    pub error: Option<Prediction>,
    /// Its error after so many iterations, for independent entries with no coupling.
    pub course: Option<fn(&Limit, usize) -> Option<f64>>,
    /// Its chance of exact recovery without noise, from N, M and K, for a real signal.
    pub success: Option<fn([usize; 3]) -> Option<f64>>,
}

/// Whose phase diagram a solver is set against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    L1,
    Bayesian,
}

/// A random problem, as N → ∞.
pub struct Limit<'a> {
    pub matrix: MatrixKind,
    /// Its layout, if it is in blocks.
    pub coupling: Option<Design>,
    pub signal: &'a Signal,
    pub alpha: f64,
    pub rho: f64,
    pub noise: f64,
}

/// All that the theory needs to know of a matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatrixKind {
    IndependentEntries,
    OrthonormalRows,
    /// The non-zeros are then circular Gaussian with E|x|² = 1, and the noise is circular with
    /// E|w|² = Δ. Counts and errors are of complex entries.
    ComplexOrthonormalRows,
}

impl MatrixKind {
    pub fn rows(self) -> Rows {
        if self == Self::IndependentEntries { Rows::Independent } else { Rows::Orthonormal }
    }

    pub fn is_complex(self) -> bool {
        self == Self::ComplexOrthonormalRows
    }
}

pub struct Prediction {
    pub holds_for: Matrices,
    /// `None` where the theory has no answer.
    pub mse: fn(&Limit, &Settings) -> Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matrices {
    IndependentEntries,
    IndependentEntriesOrCoupled,
    /// All but coupled ones.
    Uniform,
}

impl Prediction {
    pub fn holds(&self, matrix: MatrixKind, is_coupled: bool) -> bool {
        let is_independent = matrix == MatrixKind::IndependentEntries;
        match self.holds_for {
            Matrices::IndependentEntries => is_independent && !is_coupled,
            Matrices::IndependentEntriesOrCoupled => is_independent || is_coupled,
            Matrices::Uniform => !is_coupled,
        }
    }
}

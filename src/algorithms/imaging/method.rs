//! All that `recover` can be asked to run: the solvers for sparse vectors, and two for images.

use super::Source;
use crate::algorithms::sensing::solvers::lasso::LAMBDA;
use crate::algorithms::sensing::{
    COMPLEX_SOLVER_NAMES, Needs, SOLVER_NAMES, SOLVERS, Size, Solver,
};

#[derive(Clone, Copy)]
pub enum Method {
    Sparse(&'static Solver),
    Wavelets,
    TotalVariation,
}

pub const METHOD_NAMES: &[&str] = &{
    let mut names = ["total-variation"; SOLVER_NAMES.len() + 2];
    names.split_at_mut(SOLVER_NAMES.len()).0.copy_from_slice(SOLVER_NAMES);
    names[SOLVER_NAMES.len()] = "wavelets";
    names
};

impl Method {
    /// In the order of their names.
    pub fn all() -> impl Iterator<Item = Self> {
        SOLVERS.iter().copied().map(Self::Sparse).chain([Self::Wavelets, Self::TotalVariation])
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Sparse(solver) => solver.name,
            Self::Wavelets => METHOD_NAMES[SOLVERS.len()],
            Self::TotalVariation => METHOD_NAMES[SOLVERS.len() + 1],
        }
    }

    pub fn takes(self, option: &str) -> bool {
        match self {
            Self::Sparse(solver) => solver.takes(option) || option == "basis",
            Self::Wavelets => false,
            Self::TotalVariation => option == LAMBDA.name,
        }
    }

    /// The most that `wavelets` or `total-variation` holds, on the high side.
    pub fn bytes(self, source: &Source, size: Size) -> u64 {
        let (per_unknown, per_row) =
            if matches!(self, Self::Wavelets) { (12.0, 12.0) } else { (30.0, 24.0) };
        let held = match source {
            // Every coil's whole k-space exists for a moment.
            Source::Acquisition(acquisition) => {
                4.0 * acquisition.coil_count() as f64 * size.columns
            }
            Source::Matrix(_) if Needs::Spectrum.factorises(size) => {
                10.0 * size.entries() + 2.0 * size.rows.min(8192.0).powi(2)
            }
            Source::Matrix(_) => 5.0 * size.stored + 2.0 * size.rows.min(4096.0).powi(2),
        };
        (8.0 * (held + per_unknown * size.columns + per_row * size.rows)) as u64
    }

    pub fn takes_complex_data(self) -> bool {
        !matches!(self, Self::Sparse(solver) if !COMPLEX_SOLVER_NAMES.contains(&solver.name))
    }
}

//! Recovering a sparse x from y = Ax + w.
//!
//! Every tolerance is relative, so scaling A or y scales the answer.

pub mod convex;
mod gain;
pub mod iterative;
mod verdict;

use faer::Mat;

pub use verdict::{Status, Verdict};

use super::Clock;
use super::linear::{norm, residual};
use crate::grid::Stopped;
use crate::theory::l1::Signs;
use convex::Certificate;
use iterative::{Knowledge, Learned};

/// The most entries that a matrix may have.
pub const MAX_ENTRIES: usize = 1 << 26;
pub const DEFAULT_ITERATIONS: usize = 3000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    BasisPursuit,
    Lasso,
    IterativeThresholding,
    Amp,
    MeanField,
    BeliefPropagation,
    BayesAmp,
    BayesVamp,
}

impl Algorithm {
    pub const NAMES: &[&str] = &[
        "basis-pursuit",
        "lasso",
        "iterative-thresholding",
        "amp",
        "mean-field",
        "belief-propagation",
        "bayes-amp",
        "bayes-vamp",
    ];
    pub const ALL: [Self; 8] = [
        Self::BasisPursuit,
        Self::Lasso,
        Self::IterativeThresholding,
        Self::Amp,
        Self::MeanField,
        Self::BeliefPropagation,
        Self::BayesAmp,
        Self::BayesVamp,
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|algorithm| algorithm.name() == name)
    }

    pub fn is_convex(self) -> bool {
        matches!(self, Self::BasisPursuit | Self::Lasso)
    }

    pub fn is_bayesian(self) -> bool {
        !self.is_convex() && !matches!(self, Self::IterativeThresholding | Self::Amp)
    }

    /// Roughly the microseconds that an M×N problem takes, on a typical instance.
    pub fn micros(self, rows: f64, columns: f64) -> f64 {
        let (entries, side) = (rows * columns, rows.min(columns));
        20.0 + match self {
            Self::BasisPursuit | Self::Lasso => entries * (0.06 + 5e-4 * side),
            Self::IterativeThresholding | Self::Amp => 0.3 * entries + 10.0 * columns,
            Self::MeanField | Self::BayesAmp => 0.3 * entries + 20.0 * columns,
            Self::BeliefPropagation => 5.0 * entries,
            Self::BayesVamp => entries * (0.3 + 1e-3 * side) + 20.0 * columns,
        }
    }

    /// The most bytes that it holds, the matrix included.
    pub fn bytes(self, rows: usize, columns: usize) -> u64 {
        let copies = match self {
            Self::BasisPursuit | Self::Lasso | Self::BayesVamp => 10,
            Self::BeliefPropagation => 3,
            _ => 1,
        };
        8 * (copies * rows * columns + 40 * (rows + columns)) as u64
    }
}

pub struct System {
    pub a: Mat<f64>,
    pub y: Vec<f64>,
    /// Of each column.
    pub norms: Vec<f64>,
}

impl System {
    pub fn new(a: Mat<f64>, y: Vec<f64>) -> Self {
        let norms = (0..a.ncols()).map(|column| norm(a.col_as_slice(column))).collect();
        Self { a, y, norms }
    }

    pub fn rows(&self) -> usize {
        self.a.nrows()
    }

    pub fn columns(&self) -> usize {
        self.a.ncols()
    }

    pub fn column(&self, index: usize) -> &[f64] {
        self.a.col_as_slice(index)
    }

    pub fn residual(&self, x: &[f64]) -> Vec<f64> {
        residual(&self.a, x, &self.y)
    }
}

/// An algorithm, and what it is told. Each reads only its own settings.
pub struct Method {
    pub algorithm: Algorithm,
    pub signs: Signs,
    /// The LASSO's. If it is left out, cross-validation chooses it.
    pub lambda: Option<f64>,
    pub knowledge: Knowledge,
}

impl From<Algorithm> for Method {
    fn from(algorithm: Algorithm) -> Self {
        Self { algorithm, signs: Signs::Both, lambda: None, knowledge: Knowledge::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Converged,
    OutOfIterations,
    /// Rounding error kept a convex method from proving its answer.
    Stalled,
    /// x is then 0.
    Diverged,
    /// It stopped at a poor fit, on a matrix for which its equations do not hold.
    Unsuited,
}

pub struct Recovery {
    pub x: Vec<f64>,
    pub ending: Ending,
    pub evidence: Evidence,
}

pub enum Evidence {
    None,
    Certificate(Certificate),
    Posterior { variance: Vec<f64>, support: usize, learned: Learned },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failure {
    Stopped,
    /// No x fits y more closely than this share of its norm.
    Inconsistent(f64),
    /// Some x fits, but no non-negative one.
    NeedsNegativeEntries,
}

impl From<Stopped> for Failure {
    fn from(Stopped: Stopped) -> Self {
        Self::Stopped
    }
}

pub fn recover(system: &System, method: &Method, clock: &mut Clock) -> Result<Recovery, Failure> {
    match method.algorithm {
        Algorithm::BasisPursuit => convex::basis_pursuit(system, method.signs, clock),
        Algorithm::Lasso => Ok(convex::lasso(system, method.lambda, method.signs, clock)?),
        algorithm => Ok(iterative::solve(system, algorithm, &method.knowledge, clock)?),
    }
}

//! What a solver returns.

use super::Verdict;
use crate::denoiser::mixture::Law;
use crate::grid::Stopped;

/// In the user's terms.
pub struct Answer {
    pub x: Vec<f64>,
    /// In the basis, if there is one.
    pub coefficients: Option<Vec<f64>>,
    /// Any variances in it are those of x.
    pub evidence: Evidence,
    pub ending: Ending,
    pub iterations: usize,
    pub residual_norm: f64,
    pub verdict: Verdict,
    pub notes: Vec<String>,
}

pub struct Recovery {
    pub x: Vec<f64>,
    pub ending: Ending,
    pub evidence: Evidence,
    pub forecast: Forecast,
    /// What the solver did that its user should know, in sentences.
    pub notes: Vec<String>,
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

/// How a converged solver's error on a new measurement can be told from the ones that it had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forecast {
    None,
    /// x is a LASSO's solution, so generalised cross-validation holds.
    Shrinkage,
    /// The noise and the posterior variances are calibrated.
    Posterior,
}

pub enum Evidence {
    None,
    Certificate(Certificate),
    Posterior { variance: Vec<f64>, support: usize, learned: Learned },
}

pub struct Certificate {
    /// Feasible: no entry of Aᵀw is above 1, nor below −1 unless x must be non-negative.
    pub w: Vec<f64>,
    /// 0 for basis pursuit.
    pub lambda: f64,
    pub objective: f64,
    /// From the dual's objective, as a share of x's.
    pub gap: f64,
    /// ‖y − Ax‖/‖y‖ for basis pursuit. The LASSO has no constraint.
    pub infeasibility: f64,
    /// How many of the equations are independent, where that had to be found.
    pub rank: Option<usize>,
    /// The gap and the infeasibility at which it counts as converged.
    pub tolerance: f64,
    /// Whether it was found as quickly as for a random A, and leaves room off x's support. Then no
    /// other columns come near standing in for x's.
    pub is_strict: bool,
}

/// The values in use at the end, whether learned or given.
#[derive(Clone, Copy, Debug)]
pub struct Learned {
    pub law: Law,
    pub noise: f64,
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

//! The proof: any w with ‖Aᵀw‖∞ ≤ 1 bounds the least objective from below.

use crate::algorithms::Clock;
use crate::algorithms::sensing::{
    Certificate, Ending, Evidence, Forecast, Needs, Recovery, System,
};
use crate::data::Scalar;
use crate::denoiser::Signs;
use crate::numerics::vector::{distance_squared, dot, norm, scaled, square};

pub const TOLERANCE: f64 = 1e-9;
/// Without factorisations, every further digit costs as much as the first.
pub const FIRST_ORDER_TOLERANCE: f64 = 1e-6;

#[derive(Clone, Copy)]
pub struct Program<'a> {
    pub system: &'a System,
    pub lambda: f64,
    pub signs: Signs,
}

pub struct Candidate {
    pub x: Vec<f64>,
    pub certificate: Certificate,
}

/// How hard a correlation presses on the dual's constraint.
pub fn reach(signs: Signs, correlation: f64) -> f64 {
    if signs == Signs::Both { correlation.abs() } else { correlation }
}

/// The same for an entry of one part or two. A non-negative x is real.
#[inline]
pub fn reach_of_entry(signs: Signs, correlation: &[f64]) -> f64 {
    match (signs, correlation) {
        (Signs::Both, [re, im]) => (re * re + im * im).sqrt(),
        _ => reach(signs, correlation[0]),
    }
}

fn share(part: f64, whole: f64) -> f64 {
    if part == 0.0 { 0.0 } else { part / whole }
}

impl Program<'_> {
    /// Whether it is solved by factorisations.
    pub fn is_direct(&self) -> bool {
        self.system.scalar == Scalar::Real && Needs::Factorisations.factorises(self.system.size())
    }

    /// Makes x and w keep their signs and bounds, and measures how far apart they are.
    pub fn certify(&self, x: Vec<f64>, w: &[f64]) -> Candidate {
        self.certify_with(x, w, &self.system.a.apply_adjoint(w))
    }

    /// `correlations` are Aᵀw.
    pub(super) fn certify_with(
        &self,
        mut x: Vec<f64>,
        w: &[f64],
        correlations: &[f64],
    ) -> Candidate {
        let Self { system, lambda, signs } = *self;
        let parts = system.scalar.parts();
        let size = |entry: &[f64]| reach_of_entry(signs, entry);
        x.chunks_exact_mut(parts)
            .filter(|entry| size(entry) <= 0.0)
            .for_each(|entry| entry.fill(0.0));
        let excess = correlations.chunks_exact(parts).map(size).fold(1.0, f64::max);
        let penalty = x.chunks_exact(parts).map(size).sum();
        let slack = penalty - dot(&x, correlations) / excess;
        let tolerance = if self.is_direct() { TOLERANCE } else { FIRST_ORDER_TOLERANCE };
        let bound = Bound { w: scaled(w, excess.recip()), penalty, slack, tolerance };
        Candidate::new(system, lambda, x, bound)
    }

    /// Where a search starts, and what it gives if it finds nothing.
    pub fn origin(&self) -> Candidate {
        let w = scaled(&self.system.y, if self.lambda == 0.0 { 0.0 } else { self.lambda.recip() });
        self.certify(vec![0.0; self.system.columns()], &w)
    }
}

/// What a penalty J has to say of a pair x and w.
pub struct Bound {
    /// Feasible: xᵀAᵀw ≤ J(x) for every x.
    pub w: Vec<f64>,
    /// J(x).
    pub penalty: f64,
    /// J(x) − xᵀAᵀw.
    pub slack: f64,
    pub tolerance: f64,
}

impl Candidate {
    /// For the least ½‖y − Ax‖² + λJ(x) or, at λ = 0, the least J(x) with Ax = y.
    pub fn new(system: &System, lambda: f64, x: Vec<f64>, bound: Bound) -> Self {
        let Bound { w, penalty, slack, tolerance } = bound;
        let residual = system.residual(&x);
        let mut infeasibility = 0.0;
        let (objective, gap) = if lambda == 0.0 {
            infeasibility = share(norm(&residual), norm(&system.y));
            (penalty, penalty - dot(&system.y, &w))
        } else {
            // Both terms are non-negative, so a small gap keeps its digits.
            let mismatch = distance_squared(&residual, &scaled(&w, lambda)) / 2.0;
            (square(&residual) / 2.0 + lambda * penalty, mismatch + lambda * slack)
        };
        let gap = if objective == 0.0 { 0.0 } else { share(gap.abs(), objective) };
        let certificate = Certificate {
            w,
            lambda,
            objective,
            gap,
            infeasibility,
            rank: None,
            tolerance,
            is_strict: false,
        };
        Self { x, certificate }
    }

    pub fn error(&self) -> f64 {
        let Certificate { gap, infeasibility, .. } = self.certificate;
        if (gap + infeasibility).is_finite() { gap.max(infeasibility) } else { f64::INFINITY }
    }

    pub fn holds(&self) -> bool {
        self.error() <= self.certificate.tolerance
    }

    pub fn or_better(self, other: Self) -> Self {
        if other.error() < self.error() { other } else { self }
    }

    pub fn into_recovery(self, clock: &Clock) -> Recovery {
        let ending = match self.holds() {
            true => Ending::Converged,
            false if clock.has_run_out() => Ending::OutOfIterations,
            false => Ending::Stalled,
        };
        Recovery {
            x: self.x,
            ending,
            forecast: if self.certificate.lambda > 0.0 {
                Forecast::Shrinkage
            } else {
                Forecast::None
            },
            evidence: Evidence::Certificate(self.certificate),
            notes: Vec::new(),
        }
    }
}

//! A problem in its user's terms: into a solver's, and back.
//!
//! With W the weights that make the noise even, and x = Ψc, the solver sees Wy = WAΨc + noise.

use std::sync::Arc;

use super::convex::{TOLERANCE, signs};
use super::verdict::{Gaps, missed_at_ends};
use super::{
    Context, Ending, Evidence, Failure, Recovery, Size, Solver, System, Verdict, find_solver,
};
use crate::algorithms::{Clock, iteration_limit};
use crate::grid::Stop;
use crate::numerics::vector::{largest, norm, sum};
use crate::operator::{Basis, Operator, in_basis};
use crate::parameter::{Setting, Settings};

/// A measurement said to be exact gets this share of the largest variance.
const LEAST_VARIANCE: f64 = 1e-12;

pub struct Problem {
    pub a: Arc<dyn Operator>,
    pub y: Vec<f64>,
    /// The one in which x is sparse, unless that is x's own.
    pub basis: Option<Basis>,
    /// A variance for each measurement.
    pub noise: Option<Vec<f64>>,
}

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

impl Problem {
    pub fn size(&self) -> Size {
        let size = Size::of(&*self.a);
        if self.basis.is_some() { size.in_basis() } else { size }
    }

    pub fn solve(
        self,
        solver: &Solver,
        settings: &Settings,
        stop: &Stop,
    ) -> Result<Answer, Failure> {
        let size = self.size();
        let Self { mut a, y, basis, noise } = self;
        if solver.needs.has_to_store(size) {
            a = Arc::new(a.to_dense().into_owned());
        }
        let basis = basis.map(|basis| basis(a.columns()));
        let mut settings = settings.clone();
        let mut weights = vec![1.0; a.rows()];
        let mut is_weighted = false;
        if let Some(variances) = noise {
            let mean = sum(&variances) / variances.len() as f64;
            settings = settings.with("noise", Setting::Number(mean));
            is_weighted = variances.iter().any(|&variance| variance != variances[0]);
            if is_weighted {
                let floor = LEAST_VARIANCE * largest(&variances);
                weights =
                    variances.iter().map(|variance| (mean / variance.max(floor)).sqrt()).collect();
            }
        }
        let missed = basis.as_ref().and_then(|_| missed_at_ends(&*a, &weights));
        let mut system = System::new(basis.iter().fold(a, in_basis), y);
        let mut notes = Vec::new();
        if is_weighted {
            system = system.with_rows(&weights.iter().copied().enumerate().collect::<Vec<_>>());
            notes.push(
                "Each measurement was weighted by its noise. learned.noise is their mean variance."
                    .into(),
            );
        }

        let limit = iteration_limit(&settings);
        let mut clock = Clock::new(stop, limit);
        let recovery = solver.recover(&system, &settings, &mut clock)?;
        let signal = basis.as_ref().map(|basis| basis.apply(&recovery.x));
        let context = Context {
            signs: signs(&settings),
            noise: settings.number("noise"),
            signal: signal.as_ref().unwrap_or(&recovery.x),
            gaps: basis.as_ref().zip(missed).map(|(basis, at_ends)| Gaps {
                at_ends,
                solver,
                settings: &settings,
                basis,
            }),
            stop,
        };
        let verdict = Verdict::new(&system, &recovery, &context)?;
        let mut residual = system.residual(&recovery.x);
        residual.iter_mut().zip(weights).for_each(|(misfit, weight)| *misfit /= weight);

        let Recovery { mut x, ending, mut evidence, notes: remarks, .. } = recovery;
        notes.extend(explain(ending, solver, size, limit).into_iter().chain(remarks));
        if verdict.place.negligible > 0 {
            notes.push(format!("support_size leaves out {} entries that are below 1e-5 of the largest, as rounding gives.", verdict.place.negligible));
        }
        let coefficients = signal.map(|signal| std::mem::replace(&mut x, signal));
        if let (Some(basis), Evidence::Posterior { variance, .. }) = (basis, &mut evidence) {
            *variance = basis.apply_squares(variance);
        }
        let iterations = clock.iterations;
        Ok(Answer {
            x,
            coefficients,
            evidence,
            ending,
            iterations,
            residual_norm: norm(&residual),
            verdict,
            notes,
        })
    }
}

fn explain(ending: Ending, solver: &Solver, size: Size, limit: usize) -> Option<String> {
    let name = solver.name;
    let mut others = solver.instead.iter().filter_map(|name| find_solver(name));
    let other = others.find(|other| other.needs.working_size(size).is_some());
    let advice = |lead: &str| {
        other.map_or_else(String::new, |other| {
            format!("{lead} {}, which holds for more matrices", other.name)
        })
    };
    Some(match ending {
        Ending::Converged => return None,
        Ending::OutOfIterations => {
            format!(
                "{name} did not converge in {limit} iterations. Raise max_iterations{}.",
                advice(", or use")
            )
        }
        Ending::Diverged => format!("{name} diverged, so x is left at 0{}.", advice(". Use")),
        Ending::Unsuited => format!(
            "{name} diverged from the signal or stalled: it assumes independent entries in A, and this A has a mean or correlated columns{}.",
            advice(". Use")
        ),
        Ending::Stalled => format!(
            "Rounding error kept the gap and the infeasibility from reaching {TOLERANCE:e}, as happens when A is nearly singular. Use lasso, with a larger lambda."
        ),
    })
}

//! The mean square error that an estimate would make on a new measurement.
//!
//! The misfit on the given ones is smaller, because x was chosen to fit them. Two corrections are
//! used, and the smaller result counts. One holds for any solver, and one is the solver's own.

use crate::algorithms::sensing::convex::{WorkingSet, largest_lambda};
use crate::algorithms::sensing::{Ending, Evidence, Forecast, Needs, Recovery, Size, System};
use crate::algorithms::{Clock, DEFAULT_ITERATIONS};
use crate::grid::Stopped;
use crate::numerics::vector::{distance_squared, dot, multiplied, square};

use super::{Context, RISK};

/// No misfit is trusted below this share of y, which is the solvers' tolerance.
const RESOLUTION: f64 = 1e-9;
/// With fewer degrees of freedom, a variance comes out four times too small more than once in 100.
pub const LEAST_FREEDOM: usize = 10;

/// The least sum of squared misfits that means anything.
pub fn floor(system: &System) -> f64 {
    RESOLUTION * RESOLUTION * square(&system.y)
}

/// For least squares on k columns that were picked from n, as a multiple of its squared misfit.
///
/// A wrong choice leaves only a share ε of its due misfit with a chance of about ε^(m − k). Summed
/// over all choices, that is below `RISK` unless ε^(m − k) > `RISK`/C(n, k).
pub fn luck(system: &System, equations: usize, k: usize) -> f64 {
    let log_factorial = |count: usize| libm::lgamma(count as f64 + 1.0);
    let n = system.seen_columns();
    let log_choices = log_factorial(n) - log_factorial(k) - log_factorial(n - k);
    let freedom = equations.saturating_sub(k) as f64;
    let optimism = libm::exp(2.0 * (log_choices - libm::log(RISK)) / freedom);
    optimism * (equations as f64 / freedom).powi(2) / system.rows() as f64
}

/// The largest entries of x, as many as make that bound least.
pub fn clear_entries(system: &System, x: &[f64], equations: usize) -> Vec<usize> {
    let share = |index: usize| (x[index] * system.norms[index]).powi(2);
    let mut ranked: Vec<_> = (0..x.len()).filter(|&index| share(index) > 0.0).collect();
    ranked.sort_unstable_by(|&a, &b| share(b).total_cmp(&share(a)));
    let mut misfit = square(&system.residual(x)) + floor(system);
    let mut best = (f64::INFINITY, 0);
    for k in (0..=ranked.len()).rev() {
        misfit += ranked.get(k).map_or(0.0, |&index| share(index));
        if k < equations {
            let bound = misfit * luck(system, equations, k);
            best = if bound <= best.0 { (bound, k) } else { best };
        }
    }
    ranked.truncate(best.1);
    ranked
}

/// Generalised cross-validation, which for the LASSO on a random A is exact as N → ∞.
fn cross_validated(system: &System, x: &[f64], support: usize, equations: usize) -> Option<f64> {
    let freedom = equations.checked_sub(support).filter(|&freedom| freedom >= LEAST_FREEDOM)?;
    Some(
        square(&system.residual(x)) / system.rows() as f64
            * (equations as f64 / freedom as f64).powi(2),
    )
}

pub fn of_shrinkage(system: &System, x: &[f64], equations: usize) -> Option<f64> {
    cross_validated(system, x, x.iter().filter(|&&entry| entry != 0.0).count(), equations)
}

pub fn of_solver(
    system: &System,
    recovery: &Recovery,
    context: &Context,
    equations: usize,
) -> Option<f64> {
    match (recovery.forecast, &recovery.evidence) {
        _ if recovery.ending != Ending::Converged => None,
        (Forecast::Shrinkage, _) => of_shrinkage(system, &recovery.x, equations),
        (Forecast::Posterior, Evidence::Posterior { variance, support, learned }) => {
            let doubt =
                dot(variance, &multiplied(&system.norms, &system.norms)) / system.rows() as f64;
            // Non-zeros that all have one value cannot be tuned to fit y.
            let tuned = if learned.law.is_rigid() { 0 } else { *support };
            let checked = cross_validated(system, &recovery.x, tuned, equations);
            // A noise that was learned needs measurements to spare.
            Some(checked.or(context.noise)?.max(learned.noise + doubt))
        }
        (Forecast::None | Forecast::Posterior, _) => None,
    }
}

/// For an x with no forecast: a rough LASSO that has one, at the λ that bounds x's error best.
pub fn companion(
    system: &System,
    x: &[f64],
    context: &Context,
    equations: usize,
) -> Result<Option<Vec<f64>>, Stopped> {
    /// Past this share of non-zeros to equations, the forecast grows unsteady and costly.
    const CROWDED: f64 = 0.7;
    let mut lambda = largest_lambda(system, context.signs);
    if !Needs::Factorisations.factorises(Size::of(&*system.a)) || lambda == 0.0 {
        return Ok(None);
    }
    let last_lambda = RESOLUTION * lambda;
    let gain = square(&system.norms) / (system.rows() * system.columns()) as f64;
    let mut set = WorkingSet::new(system, context.signs);
    let mut clock = Clock::new(context.stop, DEFAULT_ITERATIONS);
    let mut best = None;
    let mut least = f64::INFINITY;
    while lambda > last_lambda && set.descend(lambda, 0.05, &mut clock)? {
        let other = set.x();
        let Some(forecast) = of_shrinkage(system, &other, equations) else { break };
        let support = other.iter().filter(|&&entry| entry != 0.0).count();
        let bound = forecast / gain + distance_squared(x, &other);
        if bound < least {
            least = bound;
            best = Some(other);
        }
        if support as f64 > CROWDED * equations as f64 {
            break;
        }
        lambda /= 2.0;
    }
    Ok(best)
}

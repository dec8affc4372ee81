//! The LASSO: the least ½‖y − Ax‖² + λ‖x‖₁.

use faer::Mat;

use super::certificate::{Candidate, Program, TOLERANCE};
use super::cross_validation::choose_lambda;
use super::interior::{INDEPENDENT, Interior};
use super::working_set::WorkingSet;
use crate::algorithms::Clock;
use crate::algorithms::linear::{Cholesky, Singular, add_outer, norm, scaled, transposed_times};
use crate::algorithms::sensing::{Recovery, System};
use crate::grid::Stopped;
use crate::theory::l1::Signs;

/// `lambda` is above 0.
pub fn lasso(
    system: &System,
    lambda: Option<f64>,
    signs: Signs,
    clock: &mut Clock,
) -> Result<Recovery, Stopped> {
    let lambda = lambda.map_or_else(|| choose_lambda(system, signs, clock.stop), Ok)?;
    let program = Program { system, lambda, signs };
    let mut best = program.origin();
    if best.error() > 0.0 {
        best = by_working_set(program, clock)?;
    }
    if !best.holds() && !clock.has_run_out() {
        best = by_interior_point(program, clock)?.into_iter().fold(best, Candidate::or_better);
    }
    Ok(best.into_recovery(clock))
}

fn dual_of(program: Program, x: &[f64]) -> Vec<f64> {
    scaled(&program.system.residual(x), program.lambda.recip())
}

fn by_working_set(program: Program, clock: &mut Clock) -> Result<Candidate, Stopped> {
    let mut set = WorkingSet::new(program.system, program.signs);
    let has_arrived = set.descend(program.lambda, TOLERANCE / 100.0, clock)?;
    let x = set.x();
    drop(set);
    let w = dual_of(program, &x);
    let found = program.certify(x, &w);
    if found.holds() || !has_arrived {
        return Ok(found);
    }
    // With a tiny λ, the residual is mostly rounding and makes a poor dual vector.
    let support = (0..found.x.len()).filter(|&index| found.x[index] != 0.0).collect();
    Ok(program.polish(support, &found.x, &w).into_iter().fold(found, Candidate::or_better))
}

fn by_interior_point(program: Program, clock: &mut Clock) -> Result<Option<Candidate>, Stopped> {
    let (System { a, y, .. }, Program { lambda, signs, .. }) = (program.system, program);
    // The start is ridge regression, whose penalty is the LASSO's for an entry of typical size.
    let ridged = |a: &Mat<f64>| {
        let mut gram = Mat::zeros(a.nrows(), a.nrows());
        gram.diagonal_mut().fill(lambda * norm(&program.system.norms) / norm(y));
        add_outer(&mut gram, a.as_ref());
        Cholesky::new(gram)
    };
    let gram = (a.nrows() <= a.ncols()).then(|| ridged(a));
    let found = if let Some(gram) = gram.filter(|gram| gram.least_pivot > INDEPENDENT) {
        program.pursue(Interior::new(a, y, lambda, signs, gram), |_, w| w.to_vec(), clock)
    } else {
        // Only y's part in the range of A bears on x.
        let Some(Singular { u, values, v }) = Singular::new(a) else { return Ok(None) };
        let rows =
            Mat::from_fn(values.len(), a.ncols(), |row, column| values[row] * v[(column, row)]);
        let targets = transposed_times(&u, y);
        drop((u, v));
        let point = Interior::new(&rows, &targets, lambda, signs, ridged(&rows));
        program.pursue(point, |x, _| dual_of(program, x), clock)
    };
    // With λ above 0, being stopped is the only failure.
    found.map(Some).map_err(|_| Stopped)
}

//! `lasso`: the least ½‖y − Ax‖² + λ‖x‖₁.

use faer::Mat;

use super::basis_pursuit;
use crate::algorithms::Clock;
use crate::algorithms::sensing::convex::first_order::{L1, Penalty, PrimalDual, choose_by_folds};
use crate::algorithms::sensing::convex::{
    self, Candidate, FOLDS, INDEPENDENT, Interior, NONNEGATIVE, Program, TOLERANCE, WorkingSet,
    choose_lambda, row_gram,
};
use crate::algorithms::sensing::shared::Decomposition;
use crate::algorithms::sensing::{
    Ending, Evidence, Failure, Forecast, Needs, Recovery, Size, Solver, System, prediction,
};
use crate::numerics::dense::Cholesky;
use crate::numerics::vector::{norm, scaled};
use crate::operator::Operator;
use crate::parameter::{Interval, Parameter, Reason, Refusal, Settings};

pub const SOLVER: Solver = Solver {
    name: "lasso",
    options: &[LAMBDA, NONNEGATIVE],
    check,
    needs: Needs::Factorisations,
    cost: convex::cost,
    solve,
    instead: &[],
    theory: prediction::LASSO,
};

pub const LAMBDA: Parameter = Parameter::number(
    "lambda",
    "For lasso: λ in ½‖y − Ax‖² + λ‖x‖₁, which is M times scikit-learn's alpha. Likewise for total-variation. Left out, it is cross-validated.",
    Interval::zero_or(1e-100, 1e100),
);
/// As a share of the λ that makes x zero, this stands in for λ → 0 where no x fits y.
const VANISHING_LAMBDA: f64 = 1e-10;

fn check(settings: &Settings, size: Option<Size>) -> Result<(), Refusal> {
    let refuse = |reason, detail| Err(Refusal::new(reason, LAMBDA.name, detail));
    match settings.number(LAMBDA.name) {
        Some(0.0) => {
            refuse(Reason::OutOfRange, "lambda must be above 0. For its limit, use basis-pursuit.")
        }
        None if size.is_some_and(|size| size.rows < 3.0) => refuse(
            Reason::MissingParameter,
            "Choosing lambda by cross-validation takes at least 3 measurements. Give lambda.",
        ),
        Some(_) | None => Ok(()),
    }
}

fn solve(system: &System, settings: &Settings, clock: &mut Clock) -> Result<Recovery, Failure> {
    let signs = convex::signs(settings);
    let penalty = L1 { scalar: system.scalar, signs };
    let at = |lambda, clock: &mut Clock| minimise(Program { system, lambda, signs }, clock);
    match settings.number(LAMBDA.name) {
        Some(0.0) => basis_pursuit::solve(system, signs, clock)
            .or_else(|_| at(VANISHING_LAMBDA * penalty.largest_lambda(system), clock)),
        Some(f64::INFINITY) => Ok(Recovery {
            x: vec![0.0; system.columns()],
            ending: Ending::Converged,
            evidence: Evidence::None,
            forecast: Forecast::Shrinkage,
            notes: Vec::new(),
        }),
        Some(lambda) => at(lambda, clock),
        None => {
            let choosing = &clock.stop.stage(0.0, 0.9);
            let lambda = match (Program { system, lambda: 0.0, signs }).is_direct() {
                true => choose_lambda(system, signs, choosing)?,
                false => choose_by_folds(system, &penalty, choosing)?,
            };
            let mut recovery = at(lambda, clock)?;
            recovery
                .notes
                .push(format!("lambda was chosen by cross-validation, in up to {FOLDS} folds."));
            if recovery.x.iter().all(|&entry| entry == 0.0) {
                recovery.notes.push("Nothing predicted held-out measurements better than x = 0. That is always so if each entry is seen by one measurement alone, as when A is diagonal: then give lambda.".into());
            }
            Ok(recovery)
        }
    }
}

fn minimise(program: Program, clock: &mut Clock) -> Result<Recovery, Failure> {
    let Program { system, lambda, signs } = program;
    let mut scouted = None;
    if program.is_direct()
        && let Some(mut set) = program.scouted_set(clock)?
    {
        let has_arrived = set.descend(lambda, TOLERANCE / 100.0, clock)?;
        if has_arrived || clock.has_run_out() {
            scouted = Some(proved(program, set, has_arrived, clock)?);
        }
    }
    let mut best = match scouted {
        Some(found) => found,
        None => match program.origin() {
            origin if program.is_direct() && origin.error() > 0.0 => {
                let mut set = WorkingSet::new(system, signs);
                let has_arrived = set.descend(lambda, TOLERANCE / 100.0, clock)?;
                proved(program, set, has_arrived, clock)?
            }
            origin if origin.holds() => origin,
            _ => {
                let penalty = L1 { scalar: system.scalar, signs };
                let found = PrimalDual::new(system, &penalty, clock.stop)?.solve(lambda, clock)?;
                return Ok(found.into_recovery(clock));
            }
        },
    };
    if !best.holds() && !clock.has_run_out() {
        best = by_interior_point(program, clock)?.into_iter().fold(best, Candidate::or_better);
    }
    Ok(best.into_recovery(clock))
}

/// w = (y − Ax)/λ.
fn dual_of(program: Program, x: &[f64]) -> Vec<f64> {
    scaled(&program.system.residual(x), program.lambda.recip())
}

fn proved(
    program: Program,
    set: WorkingSet,
    has_arrived: bool,
    clock: &Clock,
) -> Result<Candidate, Failure> {
    let found = set.into_candidate(program.lambda);
    if found.holds() || !has_arrived {
        return Ok(found);
    }
    // With a tiny λ, the residual is mostly rounding and makes a poor dual vector.
    let w = dual_of(program, &found.x);
    let support = (0..found.x.len()).filter(|&index| found.x[index] != 0.0).collect();
    Ok(program
        .polish(support, &found.x, &w, clock.stop)?
        .into_iter()
        .fold(found, Candidate::or_better))
}

fn by_interior_point(program: Program, clock: &mut Clock) -> Result<Option<Candidate>, Failure> {
    let Program { system: system @ System { a, y, norms, .. }, lambda, signs } = program;
    // The start is ridge regression, whose penalty is the LASSO's for an entry of typical size.
    let ridge = lambda * norm(norms) / norm(y);
    let ridged = |mut gram: Mat<f64>| {
        (0..gram.nrows()).for_each(|row| gram[(row, row)] += ridge);
        Cholesky::new(gram)
    };
    if a.rows() <= a.columns() {
        let gram = ridged(system.row_gram(clock.stop)?);
        if gram.least_pivot > INDEPENDENT {
            let point = Interior::new(&**a, y, lambda, signs, gram);
            return program.pursue(point, |_, w| w.to_vec(), clock).map(Some);
        }
    }
    // With A = USVᵀ, only Uᵀy bears on x, through SVᵀ.
    let Some(Decomposition { u, values, v_transposed }) = system.decomposition() else {
        return Ok(None);
    };
    let mut rows = Mat::clone(v_transposed);
    for (row, value) in rows.row_iter_mut().zip(values) {
        row.iter_mut().for_each(|entry| *entry *= value);
    }
    let targets = u.apply_adjoint(y);
    let point = Interior::new(&rows, &targets, lambda, signs, ridged(row_gram(&rows, clock.stop)?));
    program.pursue(point, |x, _| dual_of(program, x), clock).map(Some)
}

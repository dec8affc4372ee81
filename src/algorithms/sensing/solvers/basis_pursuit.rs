//! `basis-pursuit`: the least ‖x‖₁ with Ax = y.

use crate::algorithms::Clock;
use crate::algorithms::sensing::convex::first_order::{L1, PrimalDual, shortcut};
use crate::algorithms::sensing::convex::{
    self, Candidate, INDEPENDENT, Interior, NONNEGATIVE, Program, TOLERANCE, row_gram,
};
use crate::algorithms::sensing::shared::Decomposition;
use crate::algorithms::sensing::{Failure, Needs, Recovery, Solver, System, prediction};
use crate::denoiser::Signs;
use crate::numerics::dense::Cholesky;
use crate::numerics::vector::{largest, multiplied, norm};
use crate::operator::Operator;

pub const SOLVER: Solver = Solver {
    name: "basis-pursuit",
    options: &[NONNEGATIVE],
    check: |_, _| Ok(()),
    needs: Needs::Factorisations,
    cost: convex::cost,
    solve: |system, settings, clock| solve(system, convex::signs(settings), clock),
    instead: &[],
    theory: prediction::BASIS_PURSUIT,
};

/// Rows whose lengths differ by more are made equal, so that the short ones count too.
const UNEVEN: f64 = 30.0;
/// Where to cut the singular values. A sparse x often needs only the large ones, and those
/// give a dual vector that rounding cannot spoil.
const CUTS: [f64; 3] = [1e-5, 1e-8, 0.0];

pub(super) fn solve(system: &System, signs: Signs, clock: &mut Clock) -> Result<Recovery, Failure> {
    let program = Program { system, lambda: 0.0, signs };
    if !program.is_direct() {
        return Ok(by_products(program, clock)?.into_recovery(clock));
    }
    let lengths = system.a.row_norms();
    let longest = largest(&lengths);
    if lengths.iter().all(|&length| length == 0.0 || UNEVEN * length >= longest) {
        return Ok(search(program, clock)?.into_recovery(clock));
    }
    let factors: Vec<_> =
        lengths.iter().map(|&length| if length > 0.0 { longest / length } else { 1.0 }).collect();
    let evened = system.with_rows(&factors.iter().copied().enumerate().collect::<Vec<_>>());
    let Candidate { x, certificate } = search(Program { system: &evened, ..program }, clock)?;
    let mut found = program.certify(x, &multiplied(&certificate.w, &factors));
    found.certificate.rank = certificate.rank;
    found.certificate.infeasibility =
        found.certificate.infeasibility.max(certificate.infeasibility);
    Ok(found.into_recovery(clock))
}

fn by_products(program: Program, clock: &mut Clock) -> Result<Candidate, Failure> {
    let Program { system, signs, .. } = program;
    if norm(&system.y) == 0.0 {
        return Ok(program.origin());
    }
    match shortcut::solve(program, clock)? {
        Some(found) => Ok(found),
        None => PrimalDual::new(system, &L1 { scalar: system.scalar, signs }, clock.stop)?
            .solve(0.0, clock),
    }
}

fn search(program: Program, clock: &mut Clock) -> Result<Candidate, Failure> {
    let System { a, y, .. } = program.system;
    if norm(y) == 0.0 {
        return Ok(program.origin());
    }
    let is_wide = a.rows() <= a.columns();
    if is_wide && let Some(found) = program.by_scouting(clock)? {
        return Ok(found);
    }
    let mut best = program.origin();
    if is_wide {
        let gram = Cholesky::new(program.system.row_gram(clock.stop)?);
        if gram.least_pivot > INDEPENDENT {
            let point = Interior::new(&**a, y, 0.0, program.signs, gram);
            best = program.pursue(point, |_, w| w.to_vec(), clock)?;
        }
    }
    if best.holds() || clock.has_run_out() {
        Ok(best)
    } else {
        by_singular_vectors(program, best, clock)
    }
}

/// For dependent or ill-conditioned rows. With A = USVᵀ, the same equations are Vᵀx = S⁻¹Uᵀy.
fn by_singular_vectors(
    program: Program,
    mut best: Candidate,
    clock: &mut Clock,
) -> Result<Candidate, Failure> {
    let y = &program.system.y;
    let Some(decomposition) = program.system.decomposition() else { return Ok(best) };
    let Decomposition { u, values, v_transposed } = decomposition;
    let [projections, outside] = decomposition.project(y);
    let unexplained = norm(&outside) / norm(y);
    if unexplained > TOLERANCE {
        return Err(Failure::Inconsistent(unexplained));
    }
    let over_values = |vector: &[f64]| -> Vec<f64> {
        vector.iter().zip(values).map(|(entry, value)| entry / value).collect()
    };
    let mut ranks =
        CUTS.map(|cut| values.partition_point(|&value| value > cut * values[0])).to_vec();
    ranks.dedup();
    for rank in ranks {
        let rows = v_transposed.subrows(0, rank).to_owned();
        let targets = over_values(&projections[..rank]);
        let gram = Cholesky::new(row_gram(&rows, clock.stop)?);
        let point = Interior::new(&rows, &targets, 0.0, program.signs, gram);
        let lift = |_: &[f64], w: &[f64]| {
            let mut in_all = over_values(w);
            in_all.resize(values.len(), 0.0);
            u.apply(&in_all)
        };
        best = best.or_better(program.pursue(point, lift, clock)?);
        best.certificate.rank = Some(rank);
        if best.holds() {
            break;
        }
    }
    Ok(best)
}

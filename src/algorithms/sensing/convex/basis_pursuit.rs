//! Basis pursuit: the least ‖x‖₁ with Ax = y.

use super::certificate::{Candidate, Program, TOLERANCE};
use super::interior::{INDEPENDENT, Interior};
use crate::algorithms::Clock;
use crate::algorithms::linear::{
    Cholesky, Singular, largest, norm, residual, scale_rows, squares_times, times, transposed_times,
};
use crate::algorithms::sensing::iterative::{Iteration, Thresholding};
use crate::algorithms::sensing::{Failure, Recovery, System};
use crate::grid::Stopped;
use crate::theory::l1::Signs;

/// Rows whose lengths differ by more are made equal, so that the short ones count too.
const UNEVEN: f64 = 30.0;
/// Where to cut the singular values. A sparse x often needs only the large ones, and those
/// give a dual vector that rounding cannot spoil.
const CUTS: [f64; 3] = [1e-5, 1e-8, 0.0];

pub fn basis_pursuit(
    system: &System,
    signs: Signs,
    clock: &mut Clock,
) -> Result<Recovery, Failure> {
    let program = Program { system, lambda: 0.0, signs };
    let lengths: Vec<_> =
        squares_times(&system.a, &vec![1.0; system.columns()]).into_iter().map(f64::sqrt).collect();
    let longest = largest(&lengths);
    if lengths.iter().all(|&length| length == 0.0 || UNEVEN * length >= longest) {
        return Ok(solve(program, clock)?.into_recovery(clock));
    }
    let factors: Vec<_> =
        lengths.iter().map(|&length| if length > 0.0 { longest / length } else { 1.0 }).collect();
    let (mut a, mut y) = (system.a.clone(), system.y.clone());
    scale_rows(&mut a, &mut y, &factors);
    let even = solve(Program { system: &System::new(a, y), ..program }, clock)?;
    let w: Vec<_> = even.certificate.w.iter().zip(factors).map(|(w, factor)| w * factor).collect();
    let mut found = program.certify(even.x, &w);
    found.certificate.rank = even.certificate.rank;
    found.certificate.infeasibility =
        found.certificate.infeasibility.max(even.certificate.infeasibility);
    Ok(found.into_recovery(clock))
}

fn solve(program: Program, clock: &mut Clock) -> Result<Candidate, Failure> {
    let (System { a, y, .. }, mut best) = (program.system, program.origin());
    if best.holds() {
        return Ok(best);
    }
    if a.nrows() <= a.ncols() {
        if let Some(found) = guess(program, clock)? {
            return Ok(found);
        }
        let gram = Cholesky::of_outer(a.as_ref());
        if gram.least_pivot > INDEPENDENT {
            let point = Interior::new(a, y, 0.0, program.signs, gram);
            best = program.pursue(point, |_, w| w.to_vec(), clock)?;
        }
    }
    if best.holds() || clock.has_run_out() {
        Ok(best)
    } else {
        solve_orthonormal(program, best, clock)
    }
}

/// Well inside the success phase, message passing finds the support in a few dozen cheap steps.
fn guess(program: Program, clock: &mut Clock) -> Result<Option<Candidate>, Stopped> {
    const STRIDE: usize = 5;
    /// The error must shrink this much in each stride, or the interior-point method is quicker.
    const PROGRESS: f64 = 0.75;
    let system = program.system;
    let mut amp = Thresholding::amp(system, program.signs);
    let (mut before, mut next_try) = (f64::INFINITY, 1e-3 * norm(&system.y));
    for step in 1.. {
        if !clock.tick()? {
            break;
        }
        let misfit = amp.step().sqrt();
        if misfit <= next_try {
            next_try = misfit / 10.0;
            let found = program.polish(amp.clear_support(), amp.x(), &amp.dual());
            if found.as_ref().is_some_and(Candidate::holds)
                || found.is_some() && misfit < 1e-6 * norm(&system.y)
            {
                return Ok(found.filter(Candidate::holds));
            }
        }
        if step % STRIDE == 0 {
            if misfit >= PROGRESS * before || !misfit.is_finite() {
                break;
            }
            before = misfit;
        }
    }
    Ok(None)
}

/// For dependent or ill-conditioned rows: the same equations, in the basis of A's singular vectors.
fn solve_orthonormal(
    program: Program,
    mut best: Candidate,
    clock: &mut Clock,
) -> Result<Candidate, Failure> {
    let System { a, y, .. } = program.system;
    let Some(Singular { u, values, v }) = Singular::new(a) else { return Ok(best) };
    let projections = transposed_times(&u, y);
    let unexplained = |rank: usize| norm(&residual(&u, &projections[..rank], y)) / norm(y);
    if unexplained(values.len()) > TOLERANCE {
        return Err(Failure::Inconsistent(unexplained(values.len())));
    }
    let mut ranks =
        CUTS.map(|cut| values.partition_point(|&value| value > cut * values[0])).to_vec();
    ranks.dedup();
    for rank in ranks {
        let unscale = |vector: &[f64]| -> Vec<f64> {
            vector.iter().zip(&values).map(|(entry, value)| entry / value).collect()
        };
        let (rows, targets) =
            (v.subcols(0, rank).transpose().to_owned(), unscale(&projections[..rank]));
        let point =
            Interior::new(&rows, &targets, 0.0, program.signs, Cholesky::of_outer(rows.as_ref()));
        best = best.or_better(program.pursue(point, |_, w| times(&u, &unscale(w)), clock)?);
        best.certificate.rank = Some(rank);
        if best.holds() {
            break;
        }
    }
    Ok(best)
}

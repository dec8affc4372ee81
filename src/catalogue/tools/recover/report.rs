//! From the answer for each column of y to one result.
//!
//! With several columns, arrays gain a last axis, and each single number speaks for them all: the
//! worst verdict and gap, the mean error, and the sum of what adds up.

use super::measured::{Measured, size};
use crate::algorithms::imaging::{Method, Source, Study};
use crate::algorithms::sensing::{Answer, Certificate, Ending, Evidence, Learned, Status};
use crate::data::{Array, Report, Scalar, Values};
use crate::numerics::axes::squeezed;
use crate::numerics::vector::{norm, scaled, sum};
use crate::operator::Operator;

/// On the high side.
pub fn bytes(measured: &Measured, method: Method) -> u64 {
    let Measured { shape, y_shape, scalar, columns, .. } = measured;
    let arrays = if matches!(method, Method::Sparse(_)) { 4 } else { 2 };
    let duals = usize::from(!matches!(method, Method::Wavelets));
    let numbers = (arrays * size(shape) + duals * size(y_shape)) * scalar.parts();
    (size(shape) + columns.len() * (8 * numbers + 100)) as u64
}

pub fn assemble(
    method: Method,
    measured: &Measured,
    study: &Study,
    mut answers: Vec<Answer>,
    mut notes: Vec<String>,
) -> Report {
    let Measured { shape, scalar, columns, .. } = measured;
    for note in answers.iter().flat_map(|answer| &answer.notes) {
        if !notes.contains(note) {
            notes.push(note.clone());
        }
    }
    let has_converged = answers.iter().all(|answer| answer.ending == Ending::Converged);
    let iterations = answers.iter().map(|answer| answer.iterations).sum();
    let mut report = Report::of_run(method.name(), has_converged, iterations, notes);
    put_verdict(&mut report, &answers);
    if answers.len() > 1 {
        put_columns(&mut report, &answers);
    }
    let xs = answers.iter_mut().map(|answer| std::mem::take(&mut answer.x));
    report.put("x", stacked(shape, *scalar, xs.collect()));
    if let Some(all) = answers.iter_mut().map(|answer| answer.coefficients.take()).collect() {
        report.put("coefficients", stacked(shape, *scalar, all));
    }
    let (mut proofs, mut posteriors) = (Vec::new(), Vec::new());
    for answer in answers {
        match answer.evidence {
            Evidence::None => {}
            Evidence::Certificate(proof) => proofs.push(proof),
            Evidence::Posterior { variance, learned, .. } => posteriors.push((learned, variance)),
        }
    }
    if proofs.len() == columns.len() {
        put_proofs(&mut report, measured, proofs);
    } else if posteriors.len() == columns.len() {
        put_posteriors(&mut report, shape, posteriors);
    }
    if squeezed(shape).len() > 1 {
        let projections = columns.iter().map(|y| study.back_projection(y));
        report.put("back_projection", stacked(shape, *scalar, projections.collect()));
        if let Source::Acquisition(acquisition) = &measured.source {
            report.put(
                "mask",
                Array { shape: shape.clone(), values: Values::Flags(acquisition.mask()) },
            );
        }
    }
    if let Some(white) = measured.white {
        report.put("white", white);
    }
    report
}

fn stacked(shape: &[usize], scalar: Scalar, mut columns: Vec<Vec<f64>>) -> Array {
    if columns.len() == 1 {
        return Array::of(shape.to_vec(), columns.remove(0), scalar);
    }
    let parts = scalar.parts();
    let across =
        |entry: usize| columns.iter().flat_map(move |column| &column[entry * parts..][..parts]);
    Array::of(
        [shape, &[columns.len()]].concat(),
        (0..size(shape)).flat_map(across).copied().collect(),
        scalar,
    )
}

fn each<T, U>(all: &[T], field: impl Fn(&T) -> U) -> Vec<U> {
    all.iter().map(field).collect()
}

fn mean<T>(all: &[T], field: impl Fn(&T) -> f64) -> f64 {
    sum(&each(all, field)) / all.len() as f64
}

fn put_verdict(report: &mut Report, answers: &[Answer]) {
    let badness = |answer: &Answer| {
        let order = [Status::Recovered, Status::Unknown, Status::NotRecovered];
        (
            order.iter().position(|&status| status == answer.verdict.status),
            answer.verdict.mse_estimated.to_bits(),
        )
    };
    let (column, Answer { verdict, .. }) =
        answers.iter().enumerate().max_by_key(|(_, answer)| badness(answer)).expect("a column");
    let lead = if answers.len() > 1 {
        format!("In column {column}, the worst of {}: ", answers.len())
    } else {
        String::new()
    };
    report.put("verdict.status", verdict.status.name());
    report.put("verdict.reason", lead + &verdict.reason);
    report.put("verdict.alpha", verdict.place.alpha);
    report.put("verdict.rho", verdict.place.rho);
    report.put("verdict.alpha_c", verdict.place.alpha_c);
    report.put("mse_estimated", mean(answers, |answer| answer.verdict.mse_estimated));
    report.put("residual_norm", norm(&each(answers, |answer| answer.residual_norm)));
    report.put(
        "support_size",
        answers.iter().map(|answer| answer.verdict.place.support).sum::<usize>(),
    );
}

fn put_columns(report: &mut Report, answers: &[Answer]) {
    let lambda = |answer: &Answer| match &answer.evidence {
        Evidence::Certificate(proof) if proof.lambda > 0.0 => proof.lambda,
        _ => f64::NAN,
    };
    report.put("columns.status", each(answers, |answer| answer.verdict.status.name()));
    report.put("columns.mse_estimated", each(answers, |answer| answer.verdict.mse_estimated));
    report.put("columns.converged", each(answers, |answer| answer.ending == Ending::Converged));
    report.put("columns.iterations", each(answers, |answer| answer.iterations));
    report.put("columns.residual_norm", each(answers, |answer| answer.residual_norm));
    report.put("columns.lambda", each(answers, lambda));
}

fn put_proofs(report: &mut Report, measured: &Measured, proofs: Vec<Certificate>) {
    let lambda = proofs[0].lambda;
    if lambda > 0.0 && proofs.iter().all(|proof| proof.lambda == lambda) {
        report.put("lambda", lambda);
    }
    report.put("objective", sum(&each(&proofs, |proof| proof.objective)));
    let worst = |field: fn(&Certificate) -> f64| {
        each(&proofs, field).into_iter().max_by(f64::total_cmp).unwrap_or(0.0)
    };
    report.put("duality_gap", worst(|proof| proof.gap));
    report.put("infeasibility", worst(|proof| proof.infeasibility));
    let dual = |Certificate { w, lambda, .. }| {
        let w = if lambda > 0.0 { scaled(&w, lambda) } else { w };
        match &measured.source {
            Source::Acquisition(acquisition) if measured.is_y_whole => {
                acquisition.sampling().apply_adjoint(&w)
            }
            _ => w,
        }
    };
    report.put(
        "dual",
        stacked(&measured.y_shape, measured.scalar, proofs.into_iter().map(dual).collect()),
    );
}

fn put_posteriors(report: &mut Report, shape: &[usize], posteriors: Vec<(Learned, Vec<f64>)>) {
    let (learned, variances): (Vec<_>, Vec<_>) = posteriors.into_iter().unzip();
    report.put("learned.rho", mean(&learned, |own| own.law.rho));
    report.put("learned.mean", mean(&learned, |own| own.law.mean));
    report.put("learned.variance", mean(&learned, |own| own.law.variance));
    report.put("learned.noise", mean(&learned, |own| own.noise));
    report.put("variance", stacked(shape, Scalar::Real, variances));
}

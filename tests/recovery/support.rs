use std::sync::LazyLock;

use faer::Mat;
use phaseline::algorithms::Clock;
use phaseline::algorithms::sensing::{
    Algorithm, DEFAULT_ITERATIONS, Failure, Method, Recovery, Status, System, Verdict, recover,
};
use phaseline::experiments::sensing::{Ensemble, Matrix};
use phaseline::grid::Stop;
use phaseline::theory::l1::Signs;
use phaseline::theory::signal::Signal;

static GAUSSIAN: LazyLock<Signal> = LazyLock::new(Signal::gaussian);

pub fn ensemble(
    length: usize,
    measurements: usize,
    nonzeros: usize,
    noise: f64,
) -> Ensemble<'static> {
    Ensemble {
        length,
        measurements,
        nonzeros,
        noise,
        matrix: Matrix::Gaussian,
        signal: &GAUSSIAN,
        seed: 0,
    }
}

pub fn attempt(system: &System, method: impl Into<Method>) -> Result<Recovery, Failure> {
    recover(system, &method.into(), &mut Clock::new(&Stop::default(), DEFAULT_ITERATIONS))
}

pub fn solve(system: &System, method: impl Into<Method>) -> Recovery {
    attempt(system, method).unwrap()
}

pub fn lasso(lambda: f64) -> Method {
    Method { lambda: Some(lambda), ..Algorithm::Lasso.into() }
}

pub fn status(system: &System, recovery: &Recovery) -> Status {
    Verdict::new(system, Signs::Both, recovery).status
}

/// Plain loops, which share nothing with the solvers.
pub fn apply(a: &Mat<f64>, x: &[f64]) -> Vec<f64> {
    (0..a.nrows())
        .map(|row| (0..a.ncols()).map(|column| a[(row, column)] * x[column]).sum())
        .collect()
}

pub fn inner(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn difference(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a - b).collect()
}

pub fn relative_error(found: &[f64], truth: &[f64]) -> f64 {
    let error = difference(found, truth);
    (inner(&error, &error) / inner(truth, truth)).sqrt()
}

pub fn measure(a: Mat<f64>, truth: &[f64]) -> System {
    let y = apply(&a, truth);
    System::new(a, y)
}

pub fn with_mean(a: &Mat<f64>) -> Mat<f64> {
    Mat::from_fn(a.nrows(), a.ncols(), |row, column| a[(row, column)] + 0.2)
}

/// Neighbouring columns have a correlation of about 0.9.
pub fn correlated(a: &Mat<f64>) -> Mat<f64> {
    let mut smooth = a.clone();
    for column in 1..a.ncols() {
        (0..a.nrows()).for_each(|row| smooth[(row, column)] += 0.9 * smooth[(row, column - 1)]);
    }
    smooth
}

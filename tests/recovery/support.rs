use std::sync::{Arc, LazyLock};

use faer::Mat;
use phaseline::algorithms::sensing::{
    Context, Failure, Recovery, Status, System, Verdict, find_solver,
};
use phaseline::algorithms::{Clock, DEFAULT_ITERATIONS};
use phaseline::denoiser::Signs;
use phaseline::denoiser::signal::Signal;
use phaseline::experiments::sensing::{Ensemble, Matrix};
use phaseline::grid::Stop;
use phaseline::parameter::{Setting, Settings};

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
        coupling: None,
        signal: &GAUSSIAN,
        seed: 0,
    }
}

/// A solver's name, and its options.
pub struct Method(pub &'static str, pub Settings);

impl From<&'static str> for Method {
    fn from(name: &'static str) -> Self {
        Self(name, Settings::default())
    }
}

impl Method {
    pub fn with(self, name: &'static str, value: f64) -> Self {
        Self(self.0, self.1.with(name, Setting::Number(value)))
    }

    pub fn with_signs(self, signs: Signs) -> Self {
        Self(self.0, self.1.with("nonnegative", Setting::Flag(signs == Signs::Nonnegative)))
    }

    pub fn run(&self, system: &System, clock: &mut Clock) -> Result<Recovery, Failure> {
        find_solver(self.0).unwrap().recover(system, &self.1, clock)
    }
}

pub fn attempt(system: &System, method: impl Into<Method>) -> Result<Recovery, Failure> {
    attempt_within(system, method, DEFAULT_ITERATIONS)
}

pub fn attempt_within(
    system: &System,
    method: impl Into<Method>,
    iterations: usize,
) -> Result<Recovery, Failure> {
    method.into().run(system, &mut Clock::new(&Stop::default(), iterations))
}

pub fn system_of(a: Mat<f64>, y: Vec<f64>) -> System {
    System::new(Arc::new(a), y)
}

pub fn dense(system: &System) -> Mat<f64> {
    system.a.to_dense().into_owned()
}

pub fn solve(system: &System, method: impl Into<Method>) -> Recovery {
    attempt(system, method).unwrap()
}

pub fn lasso(lambda: f64) -> Method {
    Method::from("lasso").with("lambda", lambda)
}

pub fn status(system: &System, recovery: &Recovery) -> Status {
    verdict(system, recovery).status
}

pub fn verdict(system: &System, recovery: &Recovery) -> Verdict {
    verdict_knowing(system, recovery, None)
}

pub fn verdict_knowing(system: &System, recovery: &Recovery, noise: Option<f64>) -> Verdict {
    let context = Context {
        signs: Signs::Both,
        noise,
        signal: &recovery.x,
        gaps: None,
        stop: &Stop::default(),
    };
    Verdict::new(system, recovery, &context).unwrap()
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
    system_of(a, y)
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

/// Fails if a file or folder in `src/<folder>` implements the trait, and is not named in `checked`.
pub fn assert_all_checked(folder: &str, name_of_trait: &str, checked: &[&str]) {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder);
    for path in std::fs::read_dir(root).unwrap().map(|entry| entry.unwrap().path()) {
        let source =
            std::fs::read_to_string(if path.is_dir() { path.join("mod.rs") } else { path.clone() })
                .unwrap();
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert!(
            !source.contains(&format!("{name_of_trait} for ")) || checked.contains(&name),
            "{name} has no case"
        );
    }
}

/// The result of a call, which must have the same bits on one, two and five threads.
pub fn same_on_any_threads(mut call: impl FnMut() -> phaseline::Call) -> phaseline::Report {
    let [one, two, five] = [1, 2, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let call = call();
        pool.install(|| call.run().unwrap())
    });
    for other in [two, five] {
        for ((name, own), (_, other)) in one.fields().zip(other.fields()) {
            // NaN is not equal to itself, but prints alike.
            assert!(own == other || format!("{own:?}") == format!("{other:?}"), "{name}");
        }
    }
    one
}

//! `sensing-experiment`: recovery on random instances of finite size, beside its theory.

mod prediction;

use super::bayes::{AMP_BOUNDARY, INFORMATION_BOUNDARY};
use super::lasso::LAMBDA;
use super::sensing::{ALPHA, ALPHA_AND_DENSITY, K_OVER_M, NOISE, PerDensity, RHO, check_k_over_m};
use super::signal::SIGNAL;
use super::trials::{LENGTH, SEED, TRIALS, UNFINISHED, rounded};
use super::{
    Boundary, Cost, Domain, Figure, Interval, Model, Output, OutputKind, Parameter, Place, Reason,
    Refusal, Request, Tile, l1,
};
use crate::algorithms::sensing::{Algorithm, MAX_ENTRIES};
use crate::experiments::sensing::{Ensemble, Experiment, Matrix};
use crate::grid::Value::Number;
use crate::grid::{Columns, Stopped};

pub static MODEL: Model = Model {
    name: "sensing-experiment",
    summary: "Runs an algorithm on random instances of y = Ax₀ + w, with M = round(αn) measurements \
              and exactly K = round(ρn) non-zeros.",
    solver_version: 1,
    parameters: &[
        ALPHA,
        RHO,
        K_OVER_M,
        NOISE.or(0.0),
        LAMBDA,
        LENGTH.or(200.0),
        TRIALS,
        SEED,
        Parameter::new(
            "tolerance",
            "A trial succeeds if ‖x̂ − x₀‖/‖x₀‖ is below this, or ‖x̂‖ if x₀ is 0.",
            Domain::Number(Interval::closed(1e-15, 1e3)),
        )
        .or(1e-4),
        Parameter::new(
            "algorithm",
            "As in /recover. The Bayesian ones are told ρ, the signal and the noise.",
            Domain::Choice(Algorithm::NAMES),
        ),
        Parameter::new(
            "matrix",
            "Gaussian or ±1 entries, random orthonormal rows, or random rows of the DCT. Each has a mean square entry of 1/N.",
            Domain::Choice(Matrix::NAMES),
        ),
        SIGNAL,
    ],
    required: ALPHA_AND_DENSITY,
    outputs: &[
        Output::number("success_rate", "The share of trials that succeeded.")
            .labelled("success rate")
            .with_bars(&["success_low", "success_high"])
            .predicted_by("success_predicted", prediction::has_success),
        Output::number("success_low", "The lower end of its 95% Wilson interval."),
        Output::number("success_high", "The upper end."),
        UNFINISHED,
        Output::error("mse", "The mean of ‖x̂ − x₀‖²/N over all trials.")
            .labelled("mean squared error")
            .with_bars(&["mse_stderr"])
            .predicted_by("mse_predicted", prediction::has_error),
        Output::error("mse_stderr", "Its standard error. Undefined for one trial."),
        Output::error(
            "mse_predicted",
            "The theory for N → ∞, at M/n and K/n. Undefined where there is none.",
        )
        .labelled("theory for N → ∞"),
        Output::new("measurements", "M.", OutputKind::Integer),
        Output::new("nonzeros", "K.", OutputKind::Integer),
        Output::number(
            "success_predicted",
            "For basis pursuit without noise, the chance that l1-finite gives.",
        )
        .labelled("theory for this N"),
    ],
    point_example: "alpha=0.5 rho=0.2 n=100",
    grid_example: "alpha=0.3:0.7:9 rho=0.2 n=50",
    figure: Figure {
        fields: |request| if request.largest("noise") > 0.0 { &["mse"] } else { &["success_rate"] },
        boundaries: &[
            Boundary { formula: |place| only_if(place, false, &l1::BOUNDARY), ..l1::BOUNDARY },
            Boundary { formula: |place| only_if(place, true, &AMP_BOUNDARY), ..AMP_BOUNDARY },
            Boundary {
                formula: |place| only_if(place, true, &INFORMATION_BOUNDARY),
                ..INFORMATION_BOUNDARY
            },
        ],
    },
    check,
    cost,
    evaluate,
};

fn only_if(place: &Place, is_bayesian: bool, boundary: &Boundary) -> Option<f64> {
    (algorithm(place.request).is_bayesian() == is_bayesian).then(|| boundary.value(place))
}

fn algorithm(request: &Request) -> Algorithm {
    Algorithm::ALL[request.position("algorithm")]
}

fn matrix(request: &Request) -> Matrix {
    Matrix::ALL[request.position("matrix")]
}

/// M and N of the largest instance.
fn largest_shape(request: &Request) -> (f64, f64) {
    (rounded(request.largest("alpha"), request.largest("n")), request.largest("n"))
}

fn check(request: &Request) -> Result<(), Refusal> {
    check_k_over_m(request)?;
    let ((rows, columns), algorithm) = (largest_shape(request), algorithm(request));
    let conflict =
        |name, detail: String| Err(Refusal::new(Reason::ConflictingParameters, name, detail));
    if rows.max(1.0) * columns > MAX_ENTRIES as f64 {
        let detail = format!(
            "The largest matrix would be {rows} × {columns}, and the limit is 2²⁶ = {MAX_ENTRIES} entries. Lower n or alpha."
        );
        return Err(Refusal::new(Reason::OutOfRange, "n", detail));
    }
    if request.has("lambda") && algorithm != Algorithm::Lasso {
        return conflict(
            "lambda",
            format!(
                "{} does not use lambda. Leave it out, or set algorithm to lasso.",
                algorithm.name()
            ),
        );
    }
    if rows > columns && !matrix(request).has_independent_entries() {
        return conflict("alpha", "A matrix has at most n orthonormal rows, so alpha must be at most 1. Or set matrix to gaussian.".into());
    }
    if rows > columns && algorithm == Algorithm::BasisPursuit && request.largest("noise") > 0.0 {
        return conflict("algorithm", "With noise and alpha above 1, no x has Ax = y. Set algorithm to lasso; lambda=0 is least squares.".into());
    }
    Ok(())
}

fn cost(request: &Request) -> Cost {
    let ((rows, columns), algorithm) = (largest_shape(request), algorithm(request));
    let is_orthogonal = matrix(request) == Matrix::Orthogonal;
    let drawing =
        rows * columns * (0.01 + if is_orthogonal { 2e-4 * rows } else { 0.0 }) + 0.1 * columns;
    let copies = if is_orthogonal { 24.0 * rows * columns } else { 0.0 };
    let memory = algorithm.bytes(rows as usize, columns as usize) + copies as u64;
    Cost::of_trials(
        request.largest("trials") as usize,
        drawing + algorithm.micros(rows, columns),
        memory,
    )
}

fn evaluate(tile: &Tile, columns: &mut Columns) -> Result<(), Stopped> {
    let mut numbers =
        ["alpha", "noise", "n", "trials", "seed", "tolerance"].map(|name| tile.numbers(name));
    let (mut rhos, mut lambdas) = (PerDensity::new(tile, |rho| rho), tile.optional("lambda"));
    let (signal, algorithm, matrix) =
        (&tile.request.signal(), algorithm(tile.request), matrix(tile.request));
    tile.fill(columns, || {
        let [alpha, noise, length, trials, seed, tolerance] =
            numbers.each_mut().map(|numbers| *numbers.advance());
        let [measurements, nonzeros] =
            [alpha, *rhos.advance(alpha)].map(|share| rounded(share, length));
        let ensemble = Ensemble {
            length: length as usize,
            measurements: measurements as usize,
            nonzeros: nonzeros as usize,
            noise,
            matrix,
            signal,
            seed: seed as u64,
        };
        let lambda = match *lambdas.advance() {
            None if algorithm == Algorithm::Lasso => prediction::lasso(&ensemble, None)?.lambda,
            given => given.unwrap_or(0.0),
        };
        let experiment = Experiment { ensemble, algorithm, lambda, tolerance };
        let tally = tile.tally(trials as usize, |trial| experiment.trial(trial, tile.stop))?;
        let [low, high] = tally.success_interval();
        let [mse, success] = [prediction::error, prediction::success]
            .map(|predict| predict(&experiment).unwrap_or(f64::NAN));
        let (unfinished, rate) = (tally.unfinished as f64, tally.success_rate());
        Some(
            [
                rate,
                low,
                high,
                unfinished,
                tally.mean(),
                tally.standard_error(),
                mse,
                measurements,
                nonzeros,
                success,
            ]
            .map(Number),
        )
    })
}

//! `lasso`: the error and the support of the LASSO.

use super::l1;
use super::matrix::{MATRIX, check_theory, rows};
use super::sensing::{ALPHA, ALPHA_AND_DENSITY, K_OVER_M, NOISE, PerDensity, RHO};
use crate::catalogue::{Boundary, Cost, Figure, Model, Output, Request, Tile};
use crate::denoiser::signal::Signal;
use crate::grid::Value::Number;
use crate::grid::{Columns, Stopped, Value};
use crate::numerics::batch::{FULL, Width};
use crate::parameter::{Domain, Interval, Parameter, SIGNAL};
use crate::theory::Rows;
use crate::theory::l1::Density;
use crate::theory::lasso::gaussian::Batch;
use crate::theory::lasso::{Problem, Solution, solve};

pub const LAMBDA: Parameter = Parameter::new(
    "lambda",
    "λ, the weight of ‖x‖₁; scikit-learn's alpha is λ/M. 0 is the limit λ → 0. Left out, it is the one with least error.",
    Domain::Number(Interval::zero_or(1e-24, 1e12)),
).labelled("λ");

pub static MODEL: Model = Model {
    name: "lasso",
    summary: "The minimiser of ½‖y − Ax‖² + λ‖x‖₁ as N → ∞, where y = Ax₀ + w, A has independent \
              N(0, 1/N) entries or orthonormal rows, and w has variance Δ.",
    solver_version: 2,
    parameters: &[ALPHA, RHO, K_OVER_M, NOISE.or(0.0), LAMBDA, MATRIX, SIGNAL],
    required: ALPHA_AND_DENSITY,
    outputs: &[
        Output::error(
            "mse",
            "‖x̂ − x₀‖²/N. Infinite for a Gaussian matrix at α = 1, with noise and λ = 0.",
        )
        .labelled("mean squared error"),
        Output::number("Q", "‖x̂‖²/N."),
        Output::number("m", "x̂·x₀/N."),
        Output::number("chi", "The susceptibility: the effective threshold times the support.")
            .labelled("χ"),
        Output::number("support", "The fraction of x̂ that is not zero."),
        Output::number(
            "true_positive_rate",
            "The fraction of x₀'s non-zeros that x̂ has. Undefined at ρ = 0.",
        )
        .labelled("true positive rate"),
        Output::number(
            "false_discovery_rate",
            "The fraction of x̂'s non-zeros that x₀ lacks; 0 if x̂ is 0.",
        )
        .labelled("false discovery rate"),
        Output::number("lambda_used", "lambda or, if that was left out, the one with least error.")
            .labelled("λ used"),
    ],
    point_example: "alpha=0.5 rho=0.1 noise=0.01",
    grid_example: "alpha=0.5 rho=0.1 noise=0.001,0.01,0.1 lambda=1e-3:10:81:log",
    figure: Figure {
        fields: |_| &["mse"],
        boundaries: &[Boundary { label: "L1 boundary without noise", ..l1::BOUNDARY }],
    },
    check: check_theory,
    cost,
    evaluate,
};

fn cost(request: &Request) -> Cost {
    let parts = request.signal().components().len() as f64;
    let micros = match (request.has("lambda"), rows(request)) {
        _ if is_batched(request) => 0.5,
        (true, _) => 3.0,
        (false, Rows::Independent) => 15.0,
        (false, Rows::Orthonormal) => 30.0,
    };
    Cost::micros(parts * micros)
}

fn evaluate(tile: &Tile, columns: &mut Columns) -> Result<(), Stopped> {
    let [mut alphas, mut noises] = ["alpha", "noise"].map(|name| tile.numbers(name));
    let (mut densities, mut lambdas) =
        (PerDensity::new(tile, l1::density), tile.optional("lambda"));
    let (signal, rows) = (&tile.request.signal(), rows(tile.request));
    let mut next_cell = || {
        let (alpha, noise, lambda) = (*alphas.advance(), *noises.advance(), *lambdas.advance());
        Some(Cell { density: (*densities.advance(alpha))?, alpha, noise, lambda })
    };
    let alone = |cell: &Cell| solve(&cell.problem(signal), rows, cell.lambda);
    if !is_batched(tile.request) {
        return tile.fill(columns, || alone(&next_cell()?).map(record));
    }
    let (mut batch, mut cells) = (Batch::<FULL>::default(), Vec::new());
    tile.in_batches(FULL, |count| {
        cells.extend((0..count).map(|_| {
            let cell = next_cell()?;
            Some((cell, cell.lambda.and_then(|lambda| batch.push(&cell.problem(signal), lambda))))
        }));
        batch.solve(Width::default());
        columns.push_all::<FULL, _>(cells.drain(..).map(|cell| {
            let (cell, point) = cell?;
            point.and_then(|point| batch.solution(point)).or_else(|| alone(&cell)).map(record)
        }));
    })
}

fn is_batched(request: &Request) -> bool {
    let is_gaussian = request.signal() == Signal::gaussian() && rows(request) == Rows::Independent;
    is_gaussian && request.has("lambda")
}

#[derive(Clone, Copy)]
struct Cell {
    density: Density,
    alpha: f64,
    noise: f64,
    lambda: Option<f64>,
}

impl Cell {
    fn problem<'a>(&'a self, signal: &'a Signal) -> Problem<'a> {
        Problem { signal, density: &self.density, alpha: self.alpha, noise: self.noise }
    }
}

#[inline(always)]
fn record(solution: Solution) -> [Value; 8] {
    let Solution { mse, q, m, chi, support, true_positive_rate, false_discovery_rate, lambda } =
        solution;
    [mse, q, m, chi, support, true_positive_rate, false_discovery_rate, lambda].map(Number)
}

//! `bayes`, `bayes-threshold` and `bayes-potential`: inference that knows the signal's law.

use super::l1;
use super::matrix::{MATRIX, check_theory, matrix, rows};
use super::sensing::{ALPHA, ALPHA_AND_DENSITY, K_OVER_M, NOISE, PerDensity, RHO, check_k_over_m};
use super::tables::{cost, tables};
use crate::catalogue::{Boundary, Figure, Model, Output, Place, Tile};
use crate::grid::Value::{Category, Number};
use crate::grid::{Columns, Stopped};
use crate::parameter::{Domain, Interval, Parameter, SIGNAL};
use crate::theory::mmse::complex_table;
use crate::theory::{Rows, bayes};

pub const AMP_BOUNDARY: Boundary = Boundary {
    label: "Bayes AMP threshold α_{AMP}",
    sets: "alpha",
    follows: "rho",
    memory: |_| 0,
    formula: |place| Some(thresholds(place)?.amp),
};

pub const INFORMATION_BOUNDARY: Boundary = Boundary {
    label: "information limit α_{IT}",
    formula: |place| Some(thresholds(place)?.information),
    ..AMP_BOUNDARY
};

fn thresholds(place: &Place) -> Option<bayes::Thresholds> {
    let kind = matrix(place.request).kind();
    let table = if kind.is_complex() { complex_table(place.get("rho")?) } else { place.table() }?;
    bayes::thresholds(&table, kind.rows(), place.get("noise")?)
}

pub static MODEL: Model = Model {
    name: "bayes",
    summary: "The least error of any estimator of x₀ from y = Ax₀ + w, and the error at which \
              message passing stops: for a Gaussian matrix, fixed points of E = mmse((Δ + E)/α).",
    solver_version: 1,
    parameters: &[ALPHA, RHO, K_OVER_M, NOISE.or(0.0), MATRIX, SIGNAL],
    required: ALPHA_AND_DENSITY,
    outputs: &[
        Output::phase(
            "hard if message passing falls short of the least error; otherwise easy from alpha_amp on, \
             impossible below it, and crossover if noise has removed the transition.",
            &["easy", "hard", "impossible", "crossover"],
        ),
        Output::error("mse_amp", "The error per entry at which Bayesian message passing stops.")
            .labelled("MSE of AMP"),
        Output::error("mmse", "The least error per entry of any estimator.").labelled("MMSE"),
        Output::number(
            "mutual_information",
            "Between x₀ and y, in nats per entry. Without noise it can be infinite.",
        )
        .labelled("mutual information (nats)"),
    ],
    point_example: "alpha=0.5 rho=0.4",
    grid_example: "alpha=0:1:50 rho=0:1:50",
    figure: Figure {
        fields: |_| &["phase", "mse_amp", "mmse"],
        boundaries: &[AMP_BOUNDARY, INFORMATION_BOUNDARY, l1::BOUNDARY],
    },
    check: check_theory,
    cost: |request| cost(request, 5.0),
    evaluate,
};

fn evaluate(tile: &Tile, columns: &mut Columns) -> Result<(), Stopped> {
    let [mut alphas, mut noises] = ["alpha", "noise"].map(|name| tile.numbers(name));
    let mut tables = PerDensity::new(tile, tables(tile));
    let rows = rows(tile.request);
    tile.fill(columns, || {
        let (alpha, noise) = (*alphas.advance(), *noises.advance());
        let found = bayes::solve(tables.advance(alpha).as_ref()?, rows, alpha, noise)?;
        Some([
            Category(found.phase as i8),
            Number(found.mse_amp),
            Number(found.mmse),
            Number(found.mutual_information),
        ])
    })
}

pub static THRESHOLD: Model = Model {
    name: "bayes-threshold",
    summary: "The two values of α that bound the hard phase of Bayes-optimal compressed sensing, \
              from the curve α(v) = (Δ + mmse(v))/v.",
    solver_version: 1,
    parameters: &[RHO, NOISE.or(0.0), SIGNAL],
    required: &[&["rho"]],
    outputs: &[
        Output::number(
            "alpha_amp",
            "From here on message passing is optimal. Undefined if there is no transition.",
        )
        .labelled("α_{AMP}"),
        Output::number(
            "alpha_it",
            "Here the least error drops. Undefined if there is no transition.",
        )
        .labelled("α_{IT}"),
    ],
    point_example: "rho=0.4",
    grid_example: "rho=0:1:101",
    figure: Figure { fields: |_| &["alpha_amp", "alpha_it"], boundaries: &[] },
    check: |_| Ok(()),
    cost: |request| cost(request, 20.0),
    evaluate: evaluate_threshold,
};

fn evaluate_threshold(tile: &Tile, columns: &mut Columns) -> Result<(), Stopped> {
    let (mut tables, mut noises) = (tile.map("rho", tables(tile)), tile.numbers("noise"));
    tile.fill(columns, || {
        let noise = *noises.advance();
        let found = bayes::thresholds(tables.advance().as_ref()?, Rows::Independent, noise)?;
        Some([found.amp, found.information].map(Number))
    })
}

const MSE: Parameter = Parameter::new(
    "mse",
    "E, a trial error per entry.",
    Domain::Number(Interval::zero_or(1e-100, 1e15)),
)
.labelled("E, mean squared error");

pub static POTENTIAL: Model = Model {
    name: "bayes-potential",
    summary: "The replica potential I((Δ+E)/α) + (α/2)[ln(Δ+E) + Δ/(Δ+E)], whose local minima in E \
              are the stable fixed points of the model bayes.",
    solver_version: 1,
    parameters: &[ALPHA, RHO, K_OVER_M, NOISE.or(0.0), MSE, SIGNAL],
    required: &[&["alpha"], &["rho", "k_over_m"], &["mse"]],
    outputs: &[Output::number(
        "potential",
        "In nats per entry. Undefined where both noise and mse are 0.",
    )
    .labelled("potential (nats)")],
    point_example: "alpha=0.5 rho=0.4 mse=0.1",
    grid_example: "alpha=0.45,0.5,0.55,0.6 rho=0.4 noise=1e-6 mse=1e-7:0.4:200:log",
    figure: Figure { fields: |_| &["potential"], boundaries: &[] },
    check: check_k_over_m,
    cost: |request| cost(request, 0.2),
    evaluate: evaluate_potential,
};

fn evaluate_potential(tile: &Tile, columns: &mut Columns) -> Result<(), Stopped> {
    let mut numbers = ["alpha", "noise", "mse"].map(|name| tile.numbers(name));
    let mut tables = PerDensity::new(tile, tables(tile));
    tile.fill(columns, || {
        let [alpha, noise, mse] = numbers.each_mut().map(|numbers| *numbers.advance());
        Some([Number(bayes::potential(tables.advance(alpha).as_ref()?, alpha, noise, mse))])
    })
}

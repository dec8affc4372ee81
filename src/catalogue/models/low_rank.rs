//! `low-rank` and `low-rank-threshold`: a rank-one matrix in noise.

use super::sensing::{NOISE, RHO};
use super::tables::{cost, tables};
use crate::catalogue::{Boundary, Figure, Model, Output, Place, Tile};
use crate::grid::Value::{Category, Number};
use crate::grid::{Columns, Stopped};
use crate::parameter::SIGNAL;
use crate::theory::low_rank::{self, Solution};

const AMP_BOUNDARY: Boundary = Boundary {
    label: "AMP threshold Δ_{AMP}",
    sets: "noise",
    follows: "rho",
    memory: |_| 0,
    formula: |place| Some(thresholds(place)?.amp),
};

pub const BOUNDARIES: &[Boundary] = &[
    AMP_BOUNDARY,
    Boundary {
        label: "information limit Δ_{IT}",
        formula: |place| Some(thresholds(place)?.information),
        ..AMP_BOUNDARY
    },
    Boundary {
        label: "spinodal",
        formula: |place| Some(thresholds(place)?.spinodal),
        ..AMP_BOUNDARY
    },
];

fn thresholds(place: &Place) -> Option<low_rank::Thresholds> {
    low_rank::thresholds(&*place.table()?)
}

pub static MODEL: Model = Model {
    name: "low-rank",
    summary: "How well x₀ can be estimated from Y = x₀x₀ᵀ/√N + √Δ·W, where W is symmetric and \
              standard normal: fixed points of m = E x₀² − mmse(Δ/m).",
    solver_version: 1,
    parameters: &[RHO, NOISE, SIGNAL],
    required: &[&["rho"], &["noise"]],
    outputs: &[
        Output::phase(
            "hard if the two overlaps differ, impossible if both are 0, and otherwise easy.",
            &["easy", "hard", "impossible"],
        ),
        Output::number("overlap_amp", "|x̂·x₀|/N where message passing stops.")
            .labelled("overlap of AMP"),
        Output::number("overlap_best", "|x̂·x₀|/N for the best estimator.").labelled("best overlap"),
        Output::error("mse_amp", "E x₀² − overlap_amp.").labelled("MSE of AMP"),
        Output::error("mmse", "E x₀² − overlap_best.").labelled("MMSE"),
    ],
    point_example: "rho=0.1 noise=0.012",
    grid_example: "rho=0.01:0.3:50 noise=1e-4:0.1:50:log",
    figure: Figure {
        fields: |_| &["phase", "overlap_amp", "overlap_best"],
        boundaries: BOUNDARIES,
    },
    check: |_| Ok(()),
    cost: |request| cost(request, 5.0),
    evaluate,
};

fn evaluate(tile: &Tile, columns: &mut Columns) -> Result<(), Stopped> {
    let (mut tables, mut noises) = (tile.map("rho", tables(tile)), tile.numbers("noise"));
    tile.fill(columns, || {
        let noise = *noises.advance();
        let Solution { phase, overlap_amp, overlap_best, mse_amp, mmse } =
            low_rank::solve(tables.advance().as_ref()?, noise)?;
        Some([
            Category(phase as i8),
            Number(overlap_amp),
            Number(overlap_best),
            Number(mse_amp),
            Number(mmse),
        ])
    })
}

pub static THRESHOLD: Model = Model {
    name: "low-rank-threshold",
    summary: "The noise levels at which the model low-rank changes, from the curve \
              Δ(v) = v(E x₀² − mmse(v)). They are undefined if it has no transition.",
    solver_version: 1,
    parameters: &[RHO, SIGNAL],
    required: &[&["rho"]],
    outputs: &[
        Output::number("noise_amp", "Below this noise, message passing is optimal.")
            .labelled("Δ_{AMP}"),
        Output::number("noise_it", "Here the best overlap drops.").labelled("Δ_{IT}"),
        Output::number(
            "noise_spinodal",
            "Above this noise the high overlap is not even a fixed point.",
        )
        .labelled("Δ_{spinodal}"),
    ],
    point_example: "rho=0.1",
    grid_example: "rho=0.01:0.3:59",
    figure: Figure { fields: |_| &["noise_amp", "noise_it", "noise_spinodal"], boundaries: &[] },
    check: |_| Ok(()),
    cost: |request| cost(request, 20.0),
    evaluate: evaluate_threshold,
};

fn evaluate_threshold(tile: &Tile, columns: &mut Columns) -> Result<(), Stopped> {
    let mut tables = tile.map("rho", tables(tile));
    tile.fill(columns, || {
        let found = low_rank::thresholds(tables.advance().as_ref()?)?;
        Some([found.amp, found.information, found.spinodal].map(Number))
    })
}

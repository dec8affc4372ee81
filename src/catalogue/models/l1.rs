//! `l1`: the error of L1 minimisation without noise.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::sensing::{ALPHA, ALPHA_AND_DENSITY, K_OVER_M, PerDensity, RHO, check_k_over_m};
use crate::catalogue::{Boundary, Cost, Figure, Model, Output, Request, Tile};
use crate::denoiser::signal::Signal;
use crate::grid::Value::{Category, Number};
use crate::grid::{Columns, Stopped, Value};
use crate::numerics::batch::{FULL, Width};
use crate::parameter::SIGNAL;
use crate::theory::l1::{Batch, Density, Solution, solve_for};

pub const BOUNDARY: Boundary = Boundary {
    label: "L1 boundary α_{c}",
    sets: "alpha",
    follows: "rho",
    memory: |_| 0,
    formula: |place| Some(Density::new(place.get("rho")?)?.boundary().alpha),
};

pub static MODEL: Model = Model {
    name: "l1",
    summary: "The replica-symmetric solution, as N → ∞, of minimising ‖x‖₁ subject to y = Ax, \
              where y = Ax₀ and A is M×N with independent N(0, 1/N) entries.",
    solver_version: 2,
    parameters: &[ALPHA, RHO, K_OVER_M, SIGNAL],
    required: ALPHA_AND_DENSITY,
    outputs: &[
        Output::phase(
            "success if the estimate x̂ is exactly the signal, which is when α ≥ alpha_c.",
            &["success", "failure"],
        ),
        Output::error("mse", "‖x̂ − x₀‖²/N. Exactly 0 in the success phase.")
            .labelled("mean squared error"),
        Output::number("Q", "‖x̂‖²/N."),
        Output::number("m", "x̂·x₀/N."),
        Output::number("chi", "The susceptibility χ. Exactly 0 in the success phase.")
            .labelled("χ"),
        Output::number("Q_hat", "The conjugate of Q, α/χ. Infinite in the success phase."),
        Output::number("m_hat", "The conjugate of m, equal to Q_hat."),
        Output::number("chi_hat", "The conjugate of χ."),
        Output::number("free_energy", "The free energy, which is ‖x̂‖₁/N.").labelled("free energy"),
        Output::number("alpha_c", "The least α that recovers a signal of this density.")
            .labelled("α_{c}"),
        Output::error("residual", "The larger relative residual of the equations solved."),
    ],
    point_example: "alpha=0.5 rho=0.3",
    grid_example: "alpha=0:1:50 rho=0:1:50",
    figure: Figure { fields: |_| &["mse"], boundaries: &[BOUNDARY] },
    check: check_k_over_m,
    cost,
    evaluate,
};

fn cost(request: &Request) -> Cost {
    match request.signal() {
        signal if signal == Signal::gaussian() => Cost::micros(0.4),
        signal => Cost::micros(3.0 * signal.components().len() as f64),
    }
}

/// Remembered by each thread, since a tile has few rows and the boundary costs as much as two cells.
pub(super) fn density(rho: f64) -> Option<Density> {
    /// Enough for the side of the largest square grid, in 400 kB.
    const REMEMBERED: usize = 7000;
    thread_local!(static KNOWN: RefCell<FxHashMap<u64, Option<Density>>> = RefCell::default());
    KNOWN.with_borrow_mut(|known| {
        if known.len() == REMEMBERED {
            known.clear();
        }
        *known.entry(rho.to_bits()).or_insert_with(|| Density::new(rho))
    })
}

fn evaluate(tile: &Tile, columns: &mut Columns) -> Result<(), Stopped> {
    let mut alphas = tile.numbers("alpha");
    let mut densities = PerDensity::new(tile, density);
    let signal = tile.request.signal();
    if signal != Signal::gaussian() {
        return tile.fill(columns, || {
            let alpha = *alphas.advance();
            solve_for(&signal, alpha, densities.advance(alpha).as_ref()?).map(record)
        });
    }
    let mut batch = Batch::<FULL>::default();
    tile.in_batches(FULL, |cells| {
        for _ in 0..cells {
            let alpha = *alphas.advance();
            batch.push(alpha, densities.advance(alpha).as_ref());
        }
        columns.push_all::<FULL, _>(
            batch.solve(Width::default()).map(|solution| solution.map(record)),
        );
    })
}

#[inline(always)]
fn record(solution: Solution) -> [Value; 11] {
    [
        Category(solution.phase as i8),
        Number(solution.mse),
        Number(solution.q),
        Number(solution.m),
        Number(solution.chi),
        Number(solution.q_hat),
        Number(solution.q_hat),
        Number(solution.chi_hat),
        Number(solution.free_energy),
        Number(solution.alpha_c),
        Number(solution.residual),
    ]
}

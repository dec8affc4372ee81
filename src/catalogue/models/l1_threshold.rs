//! `l1-threshold`: the boundary of exact recovery.

use super::sensing::{ALPHA, NONNEGATIVE, RHO, signs};
use crate::catalogue::{Cost, Figure, Model, Output, Request, Tile};
use crate::grid::Value::Number;
use crate::grid::{Columns, Stopped};
use crate::parameter::{Domain, Parameter, Reason, Refusal};
use crate::theory::l1::Boundary;

const COMPLEX: Parameter = Parameter::new(
    "complex",
    "Whether A and the signal are complex. The norm is then Σ|xᵢ|, and M, N and K count complex entries.",
    Domain::Flag,
);

pub static MODEL: Model = Model {
    name: "l1-threshold",
    summary: "The point at a given α or ρ on the boundary of exact L1 recovery: \
              α = ρ + s(1−ρ)H(κ) with ρκ = s(1−ρ)[φ(κ) − κH(κ)], where s is 2, or 1 for a \
              non-negative signal. A complex signal has α = ρ(1−κ²) + (1−ρ)exp(−κ²) with \
              2ρκ = (1−ρ)√π·erfc κ.",
    solver_version: 1,
    parameters: &[ALPHA, RHO, NONNEGATIVE, COMPLEX],
    required: &[&["alpha", "rho"]],
    outputs: &[
        Output::number("alpha_c", "The least M/N that recovers the density rho_c; at most 1.")
            .labelled("α_{c} = M/N"),
        Output::number("rho_c", "The greatest K/N that alpha_c recovers.").labelled("ρ_{c} = K/N"),
        Output::number("k_over_m", "rho_c/alpha_c, the \"ρ\" of Donoho and Tanner's plots.")
            .labelled("K/M"),
    ],
    point_example: "alpha=0.5",
    grid_example: "rho=0:1:101",
    figure: Figure {
        fields: |request| if request.has("rho") { &["alpha_c"] } else { &["rho_c"] },
        boundaries: &[],
    },
    check,
    cost: |_| Cost::micros(0.4),
    evaluate,
};

fn check(request: &Request) -> Result<(), Refusal> {
    if request.flag(COMPLEX.name) && request.flag(NONNEGATIVE.name) {
        let detail = "A complex signal cannot be non-negative. Leave out complex or nonnegative.";
        return Err(Refusal::new(Reason::ConflictingParameters, COMPLEX.name, detail));
    }
    Ok(())
}

fn evaluate(tile: &Tile, columns: &mut Columns) -> Result<(), Stopped> {
    let signs = signs(tile.request);
    let mut boundaries = match (tile.request.has("rho"), tile.request.flag(COMPLEX.name)) {
        (true, false) => tile.map("rho", |rho| Boundary::at_rho(rho, signs)),
        (false, false) => tile.map("alpha", |alpha| Boundary::at_alpha(alpha, signs)),
        (true, true) => tile.map("rho", Boundary::complex_at_rho),
        (false, true) => tile.map("alpha", Boundary::complex_at_alpha),
    };
    tile.fill(columns, || {
        let boundary = boundaries.advance().as_ref()?;
        Some([boundary.alpha, boundary.rho, boundary.k_over_m()].map(Number))
    })
}

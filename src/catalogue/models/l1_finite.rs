//! `l1-finite`: how many measurements a signal of a given size needs.

use super::sensing::{NONNEGATIVE, signs};
use crate::catalogue::tile::Latest;
use crate::catalogue::trials::LENGTH;
use crate::catalogue::{Boundary, Cost, Figure, Model, Output, OutputKind, Request, Tile};
use crate::grid::Value::Number;
use crate::grid::{Columns, Stopped};
use crate::parameter::{Domain, Interval, Parameter, Reason, Refusal};
use crate::theory::finite::Transition;
use crate::theory::l1;

const fn count(name: &'static str, meaning: &'static str) -> Parameter {
    Parameter::new(name, meaning, Domain::Integer(Interval::closed(0.0, 1e9)))
}

const ASYMPTOTE: Boundary = Boundary {
    label: "L1 boundary M = Nα_{c}",
    sets: "measurements",
    follows: "k",
    memory: |_| 0,
    formula: |place| {
        let n = place.get("n")?;
        let rho = Some(place.get("k")? / n).filter(|&rho| rho <= 1.0)?;
        Some(n * l1::Boundary::at_rho(rho, signs(place.request))?.alpha)
    },
};

pub static MODEL: Model = Model {
    name: "l1-finite",
    summary: "The exact chance that minimising ‖x‖₁ subject to y = Ax recovers a given signal of \
              length n with k non-zeros, from noiseless measurements by a Gaussian matrix.",
    solver_version: 2,
    parameters: &[
        LENGTH,
        count("k", "K, how many of its entries are not zero.").labelled("K, non-zeros"),
        count("measurements", "M, for success_probability.").labelled("M, measurements"),
        Parameter::new(
            "confidence",
            "The chance of success that measurements_needed must reach.",
            Domain::Number(Interval::closed(1e-9, 0.999_999_999)),
        )
        .or(0.99),
        NONNEGATIVE,
    ],
    required: &[&["n"], &["k"]],
    outputs: &[
        Output::new(
            "measurements_needed",
            "The least M that succeeds with at least the chance confidence.",
            OutputKind::Integer,
        )
        .labelled("measurements needed"),
        Output::number("success_probability", "The chance of success with measurements, if given.")
            .labelled("probability of success"),
        Output::number(
            "midpoint",
            "nα_c − ½, the centre of the normal law that the transition tends to.",
        ),
        Output::number("width", "That law's standard deviation, in measurements."),
    ],
    point_example: "n=1000 k=50 measurements=220",
    grid_example: "n=1000 k=50 measurements=150:260:111",
    figure: Figure {
        fields: |request| match request.has("measurements") {
            true => &["success_probability"],
            false => &["measurements_needed"],
        },
        boundaries: &[ASYMPTOTE],
    },
    check,
    cost,
    evaluate,
};

fn check(request: &Request) -> Result<(), Refusal> {
    let (k, n) =
        (request.largest("k"), request.extremes("n").into_iter().fold(f64::INFINITY, f64::min));
    if k <= n {
        return Ok(());
    }
    Err(Refusal::new(
        Reason::OutOfRange,
        "k",
        format!("k must be at most n, but k is {k} where n is {n}."),
    ))
}

fn cost(request: &Request) -> Cost {
    let sharing = request.count("measurements") * request.count("confidence");
    Cost::micros(0.1 + (3000.0 + request.largest("n").sqrt()) / sharing as f64)
}

fn evaluate(tile: &Tile, columns: &mut Columns) -> Result<(), Stopped> {
    let [mut ns, mut ks, mut confidences] = ["n", "k", "confidence"].map(|name| tile.numbers(name));
    let (mut measurements, mut latest) = (tile.optional("measurements"), Latest::NONE);
    tile.fill(columns, || {
        let (n, k) = (*ns.advance() as usize, *ks.advance() as usize);
        let (given, confidence) = (*measurements.advance(), *confidences.advance());
        let transition =
            latest.get((n, k), || Transition::new(n, k, signs(tile.request))).as_ref()?;
        let needed = transition.measurements_needed(confidence) as f64;
        let chance = given.map_or(f64::NAN, |given| transition.success_probability(given as usize));
        Some([needed, chance, transition.midpoint, transition.width].map(Number))
    })
}

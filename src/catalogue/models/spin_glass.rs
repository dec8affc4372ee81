//! `spin-glass` and `spin-glass-threshold`: Ising spins with random couplings, in a field.

use crate::catalogue::{Boundary, Cost, Figure, Model, Output, Request, Tile};
use crate::grid::Value::{Category, Number};
use crate::grid::{Columns, Stop, Stopped};
use crate::parameter::{Domain, Interval, Parameter};
use crate::theory::spin_glass::{Glass, LEAST_TEMPERATURE, lattice_bytes};

const TEMPERATURE: Parameter = Parameter::new(
    "temperature",
    "T, in units of the couplings.",
    Domain::Number(Interval::closed(LEAST_TEMPERATURE, 1e6)),
)
.labelled("T, temperature");

const FIELD: Parameter = Parameter::new(
    "external_field",
    "H, the same on every spin.",
    Domain::Number(Interval::closed(-100.0, 100.0)),
)
.labelled("H, external field")
.or(0.0);

const DEGREE: Parameter = Parameter::new(
    "degree",
    "Of a random regular graph with couplings of ±1. Left out, it is the Sherrington–Kirkpatrick model, with couplings of variance 1/N.",
    Domain::Integer(Interval::closed(2.0, 100.0)),
);

pub static MODEL: Model = Model {
    name: "spin-glass",
    summary: "The replica-symmetric solution for spins σ = ±1 with the weight exp[(ΣJσσ′ + HΣσ)/T] and random couplings J.",
    solver_version: 2,
    parameters: &[TEMPERATURE, FIELD, DEGREE],
    required: &[&["temperature"]],
    outputs: &[
        Output::phase(
            "spin_glass past the de Almeida–Thouless line, where the other fields are only approximate.",
            &["paramagnet", "spin_glass"],
        ),
        Output::number("q", "The mean squared magnetisation of a spin."),
        Output::number(
            "stability",
            "The factor by which a perturbation's variance grows in one step. Above 1 the solution is unstable.",
        ),
        Output::number("free_energy", "For each spin.").labelled("free energy"),
    ],
    point_example: "temperature=0.8 external_field=0.3 degree=3",
    grid_example: "temperature=0.05:1.5:59 external_field=0:2:41",
    figure: Figure {
        fields: |_| &["q"],
        boundaries: &[Boundary {
            label: "de Almeida–Thouless line",
            sets: "temperature",
            follows: "external_field",
            memory: |request| memory(request, LEAST_TEMPERATURE),
            formula: |place| {
                let degree = if place.request.has("degree") {
                    Some(place.get("degree")?.round())
                } else {
                    None
                };
                let glass = glass(place.get("external_field")?, degree);
                Stop::of_this_thread(|stop| glass.critical_temperature(stop))
            },
        }],
    },
    check: |_| Ok(()),
    cost: |request| {
        let temperature = request.extremes("temperature").into_iter().sum::<f64>() / 8.0;
        let coldest = request.extremes("temperature").into_iter().fold(f64::INFINITY, f64::min);
        let memory = memory(request, coldest);
        Cost { memory, ..Cost::micros(micros(request, temperature)) }
    },
    evaluate,
};

fn glass(field: f64, degree: Option<f64>) -> Glass {
    Glass { degree: degree.map(|degree| degree as usize), field }
}

fn micros(request: &Request, temperature: f64) -> f64 {
    let degree = request.largest("degree");
    if request.has("degree") { degree * (150.0 + 100.0 / temperature) } else { 30.0 }
}

fn memory(request: &Request, coldest: f64) -> u64 {
    if request.has("degree") {
        lattice_bytes(request.largest("degree") as usize, coldest)
    } else {
        0
    }
}

fn evaluate(tile: &Tile, columns: &mut Columns) -> Result<(), Stopped> {
    let ([mut temperatures, mut fields], mut degrees) =
        (["temperature", "external_field"].map(|name| tile.numbers(name)), tile.optional("degree"));
    tile.fill(columns, || {
        let (temperature, glass) =
            (*temperatures.advance(), glass(*fields.advance(), *degrees.advance()));
        let found = glass.solve(temperature, tile.stop)?;
        Some([
            Category(glass.is_glassy(temperature, &found).into()),
            Number(found.q),
            Number(found.stability),
            Number(found.free_energy),
        ])
    })
}

pub static THRESHOLD: Model = Model {
    name: "spin-glass-threshold",
    summary: "The de Almeida–Thouless line of the model spin-glass: the temperature at which its stability is 1.",
    solver_version: 2,
    parameters: &[FIELD, DEGREE],
    required: &[],
    outputs: &[Output::number(
        "temperature_c",
        "Below it is the spin glass. Undefined if there is none or, on a graph, none above 0.01.",
    )
    .labelled("T_{c}")],
    point_example: "external_field=0.3 degree=3",
    grid_example: "external_field=0:3:61",
    figure: Figure { fields: |_| &["temperature_c"], boundaries: &[] },
    check: |_| Ok(()),
    cost: |request| Cost {
        memory: memory(request, LEAST_TEMPERATURE),
        ..Cost::micros(15.0 * micros(request, 0.2))
    },
    evaluate: evaluate_threshold,
};

fn evaluate_threshold(tile: &Tile, columns: &mut Columns) -> Result<(), Stopped> {
    let (mut fields, mut degrees) = (tile.numbers("external_field"), tile.optional("degree"));
    tile.fill(columns, || {
        Some([Number(
            glass(*fields.advance(), *degrees.advance()).critical_temperature(tile.stop)?,
        )])
    })
}

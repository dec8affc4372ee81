use std::collections::HashMap;

use phaseline::catalogue::{CATALOGUE, Place, Request};
use phaseline::grid::{Stop, Value as Cell};
use phaseline::parameter::Refusal;
use phaseline::parse::{Axes, Pairs, read_request};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

pub struct Row(pub HashMap<String, String>);

impl Row {
    pub fn number(&self, name: &str) -> f64 {
        self.0[name].parse().unwrap()
    }
}

pub fn table(name: &str, expected_rows: usize) -> Vec<Row> {
    let path = format!("{}/tests/reference/{name}", env!("CARGO_MANIFEST_DIR"));
    let mut reader = csv::Reader::from_path(path).unwrap();
    let rows: Vec<_> = reader.deserialize().map(|row| Row(row.unwrap())).collect();
    assert_eq!(rows.len(), expected_rows);
    rows
}

pub fn relative_error(found: f64, exact: f64) -> f64 {
    if found == exact { 0.0 } else { ((found - exact) / exact).abs() }
}

/// Keeps the largest error as a share of its tolerance, so that a failure shows the worst input.
#[derive(Default)]
pub struct Worst(f64, String);

impl Worst {
    pub fn compare(&mut self, found: f64, exact: f64, tolerance: f64, place: String) {
        let error = relative_error(found, exact);
        let share = if error.is_finite() { error / tolerance } else { f64::INFINITY };
        if share > self.0 {
            *self = Self(share, format!("{place}: {found:e}, exact {exact:e}"));
        }
    }

    pub fn assert_within_tolerance(&self) {
        assert!(self.0 <= 1.0, "{} times the tolerance at {}", self.0, self.1);
    }
}

/// Uniform, logarithmic, and crowded against 1, with the ends themselves.
pub fn fraction() -> impl Strategy<Value = f64> {
    prop_oneof![
        4 => 1e-12..1.0,
        4 => (-12.0..0.0).prop_map(|power| 10f64.powf(power)),
        3 => (-16.0..-1.0).prop_map(|power| 1.0 - 10f64.powf(power)),
        1 => prop::sample::select(vec![0.0, 1e-12, 0.5, 1.0]),
    ]
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A converged point's fields. Unlike JSON, it tells infinity from undefined.
#[derive(Debug)]
pub struct Answer {
    numbers: HashMap<String, f64>,
    pub phase: String,
}

impl std::ops::Index<&str> for Answer {
    type Output = f64;

    fn index(&self, name: &str) -> &f64 {
        &self.numbers[name]
    }
}

fn read(model: &str, mut request: Value) -> Result<Request, Refusal> {
    request["model"] = model.into();
    read_request(
        CATALOGUE,
        Pairs::from_json(request.to_string().as_bytes()).unwrap(),
        Axes::Allowed,
    )
}

#[track_caller]
pub fn refusal(model: &str, request: Value) -> String {
    read(model, request).err().expect("it should be refused").detail
}

/// Where a picture draws each of the model's boundaries, at this point.
pub fn boundaries(model: &str, request: Value) -> Vec<f64> {
    let request = read(model, request).unwrap();
    let place = Place::new(&request, std::iter::empty());
    request.model.figure.boundaries.iter().map(|boundary| boundary.value(&place)).collect()
}

#[track_caller]
pub fn ask(model: &str, request: Value) -> Answer {
    let request = read(model, request).unwrap();
    let columns = request.compute(0, &Stop::default()).unwrap();
    assert_eq!(columns.unconverged, 0, "not converged: {model} {}", request.params());
    let mut answer = Answer { numbers: HashMap::new(), phase: String::new() };
    for (field, column) in request.layout().fields.iter().zip(&columns.bytes) {
        match field.kind.read(column, 0) {
            Cell::Number(number) => drop(answer.numbers.insert(field.name.clone(), number)),
            Cell::Category(index) => answer.phase = field.kind.label(index).unwrap().into(),
            Cell::Flag(flag) => drop(answer.numbers.insert(field.name.clone(), flag.into())),
        }
    }
    answer
}

#[track_caller]
pub fn assert_close(found: f64, exact: f64, tolerance: f64) {
    assert!(relative_error(found, exact) <= tolerance, "{found:e} should be {exact:e}");
}

pub fn decades(low: f64, high: f64) -> impl Strategy<Value = f64> {
    (low..high).prop_map(|power| 10f64.powf(power))
}

pub fn any_alpha() -> impl Strategy<Value = f64> {
    prop_oneof![fraction(), decades(0.0, 6.0)]
}

pub fn zero_or_decades(low: f64, high: f64) -> impl Strategy<Value = f64> {
    prop_oneof![1 => Just(0.0), 3 => decades(low, high)]
}

/// Named signals, and mixtures whose means and deviations lie within this many decades of 1.
pub fn signal(spread: f64) -> impl Strategy<Value = Value> {
    let size = move || decades(-spread, spread);
    let part = (decades(-spread, 0.0), size(), size(), 0..5usize).prop_map(
        |(weight, mean, deviation, kind)| {
            let [sign, blur] = [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [-1.0, 1.0]][kind];
            [weight, sign * mean, blur * deviation * deviation]
        },
    );
    let mixture = prop::collection::vec(part, 1..4).prop_map(|parts| {
        let total: f64 = parts.iter().map(|part| part[0]).sum();
        let list = |index: usize, scale: f64| {
            parts.iter().map(|part| part[index] / scale).collect::<Vec<_>>()
        };
        json!({"weights": list(0, total), "means": list(1, 1.0), "variances": list(2, 1.0)})
    });
    prop_oneof![
        prop::sample::select(vec!["gaussian", "rademacher", "binary"]).prop_map(Value::from),
        mixture
    ]
}

//! The Sherrington–Kirkpatrick model: q = E tanh² x, with x = β(H + √q·z).
//!
//! The integrands are analytic in a strip, so the trapezoid rule reaches rounding error.

use std::array::from_fn;
use std::sync::LazyLock;

use super::{Solution, crossing, ln_cosh};
use crate::numerics::gaussian::PEAK_DENSITY;
use crate::numerics::lanes::{self, Lanes, WIDTH};

/// Beyond this, sech² x is below 1e-43.
const REACH: f64 = 50.0;
/// Beyond this it is below 2e-17, which is lost beside 1.
const REACH_BESIDE_ONE: f64 = 20.0;
/// In x, for a strip of half-width π/2.
const STEP: f64 = 0.2;

/// The points at which a wide field is summed, and sech² there. They are the same for all fields.
static NODES: LazyLock<Vec<[Lanes; 2]>> = LazyLock::new(|| {
    let count = (REACH / STEP) as usize;
    let group = |first: usize| {
        let x: Lanes = from_fn(|lane| STEP * ((first + lane) as f64 - count as f64));
        [x, x.map(sech_squared)]
    };
    (0..=2 * count).step_by(WIDTH).map(group).collect()
});

fn sech_squared(x: f64) -> f64 {
    let sech = libm::cosh(x).recip();
    sech * sech
}

struct Field {
    mean: f64,
    deviation: f64,
}

impl Field {
    fn new(beta: f64, field: f64, q: f64) -> Self {
        Self { mean: beta * field, deviation: beta * q.sqrt() }
    }

    fn density(z: f64) -> f64 {
        PEAK_DENSITY * libm::exp(-z * z / 2.0)
    }

    fn average(&self, function: impl Fn(f64) -> f64) -> f64 {
        let step = (STEP / self.deviation).min(0.4);
        let count = (10.0 / step) as i32;
        let both_sides = |z: f64| {
            let away = self.deviation * z;
            Self::density(z) * (function(self.mean - away) + function(self.mean + away))
        };
        let sides: f64 = (1..=count).rev().map(|index| both_sides(f64::from(index) * step)).sum();
        step * (sides + PEAK_DENSITY * function(self.mean))
    }

    /// E f(sech² x), where f(0) = 0. A wide field is summed only as far as |x| = `reach`.
    fn of_sech_squared(&self, reach: f64, f: impl Fn(f64) -> f64) -> f64 {
        if self.deviation < 1.0 {
            return self.average(|x| f(sech_squared(x)));
        }
        let (mut sums, scale) = ([0.0; WIDTH], self.deviation.recip());
        let is_near = |[x, _]: &&[Lanes; 2]| x[0] <= reach && x[WIDTH - 1] >= -reach;
        for [x, sech_squared] in NODES.iter().filter(is_near) {
            let z = x.map(|x| (x - self.mean) * scale);
            let densities = lanes::exp(z.map(|z| -z * z / 2.0));
            sums = from_fn(|lane| sums[lane] + densities[lane] * f(sech_squared[lane]));
        }
        STEP * PEAK_DENSITY * sums.iter().sum::<f64>() * scale
    }

    fn sech_fourth(&self) -> f64 {
        self.of_sech_squared(REACH, |squared| squared * squared)
    }

    fn tanh_squared(&self) -> f64 {
        if self.deviation < 1.0 {
            self.average(|x| libm::tanh(x).powi(2))
        } else {
            1.0 - self.of_sech_squared(REACH_BESIDE_ONE, |squared| squared)
        }
    }
}

/// E tanh²/q falls as q rises, so there is one root, and without a field it is not the one at 0.
fn overlap(beta: f64, field: f64) -> f64 {
    let excess = |log: f64| libm::log(Field::new(beta, field, libm::exp(log)).tanh_squared()) - log;
    let least = if field > 0.0 {
        libm::tanh(beta * field).powi(2).min(0.5) / 4.0
    } else {
        (1.0 - beta.recip()) / 4.0
    };
    libm::exp(crossing([libm::log(least.max(1e-300)), 0.0], excess)).min(1.0)
}

pub fn stability(beta: f64, field: f64) -> Option<f64> {
    Some(beta * beta * Field::new(beta, field, overlap(beta, field)).sech_fourth())
        .filter(|stability| stability.is_finite())
}

pub fn solve(beta: f64, field: f64, is_bare: bool) -> Option<Solution> {
    let q =
        if is_bare || (beta <= 1.0 && beta * field < 1e-145) { 0.0 } else { overlap(beta, field) };
    let x = Field::new(beta, field, q);
    let free_energy =
        -beta * (1.0 - q) * (1.0 - q) / 4.0 - (std::f64::consts::LN_2 + x.average(ln_cosh)) / beta;
    free_energy.is_finite().then(|| Solution {
        q,
        stability: beta * beta * x.sech_fourth(),
        free_energy,
    })
}

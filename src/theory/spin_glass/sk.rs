//! The Sherrington–Kirkpatrick model: q = E tanh² x, with x = β(H + √q·z).
//!
//! The integrands are analytic in a strip, so the trapezoid rule reaches rounding error.

use super::{Solution, crossing, ln_cosh};
use crate::numerics::gaussian::PEAK_DENSITY;

/// Beyond this, sech² x is below 1e-43.
const REACH: f64 = 50.0;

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
        let step = (0.2 / self.deviation).min(0.4);
        let count = (10.0 / step) as i32;
        let term = |z: f64| Self::density(z) * function(self.mean + self.deviation * z);
        step * (-count..=count).map(|index| term(f64::from(index) * step)).sum::<f64>()
    }

    /// E sech^`power` x. A wide field is summed only where that is not negligible.
    fn sech(&self, power: i32) -> f64 {
        let function = |x: f64| libm::cosh(x).powi(-power);
        if self.deviation < 1.0 {
            return self.average(function);
        }
        let term = |x: f64| Self::density((x - self.mean) / self.deviation) * function(x);
        let count = (5.0 * REACH) as i32;
        0.2 * (-count..=count).map(|index| term(0.2 * f64::from(index))).sum::<f64>()
            / self.deviation
    }

    fn tanh_squared(&self) -> f64 {
        if self.deviation < 1.0 {
            self.average(|x| libm::tanh(x).powi(2))
        } else {
            1.0 - self.sech(2)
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
    Some(beta * beta * Field::new(beta, field, overlap(beta, field)).sech(4))
        .filter(|stability| stability.is_finite())
}

pub fn solve(beta: f64, field: f64, is_bare: bool) -> Option<Solution> {
    let q =
        if is_bare || (beta <= 1.0 && beta * field < 1e-145) { 0.0 } else { overlap(beta, field) };
    let x = Field::new(beta, field, q);
    let free_energy =
        -beta * (1.0 - q) * (1.0 - q) / 4.0 - (std::f64::consts::LN_2 + x.average(ln_cosh)) / beta;
    free_energy.is_finite().then(|| Solution { q, stability: beta * beta * x.sech(4), free_energy })
}

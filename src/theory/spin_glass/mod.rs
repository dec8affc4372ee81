//! The replica-symmetric solution of a spin glass in a field, and where it loses its stability.

mod lattice;
mod mesh;
mod sk;

use crate::grid::Stop;
use lattice::Need;

/// On a graph the mesh must resolve the temperature, and so grows as that falls.
pub const LEAST_TEMPERATURE: f64 = 0.01;

#[derive(Clone, Copy, Debug)]
pub struct Solution {
    /// The Edwards–Anderson parameter, E m².
    pub q: f64,
    /// The factor by which a perturbation's variance grows in one step.
    pub stability: f64,
    pub free_energy: f64,
}

/// With no degree it is the Sherrington–Kirkpatrick model.
#[derive(Clone, Copy)]
pub struct Glass {
    pub degree: Option<usize>,
    pub field: f64,
}

pub fn ln_cosh(x: f64) -> f64 {
    x.abs() + libm::log1p(libm::exp(-2.0 * x.abs())) - std::f64::consts::LN_2
}

/// atanh(tanh K · tanh h): the field that a spin with cavity field h sends over a coupling K.
#[inline]
pub fn bias(coupling: f64, field: f64) -> f64 {
    let (larger, smaller) = (coupling.abs().max(field.abs()), coupling.abs().min(field.abs()));
    let near = libm::exp(-2.0 * (larger - smaller));
    let size = smaller + libm::log1p(near * libm::expm1(-4.0 * smaller) / (1.0 + near)) / 2.0;
    size * coupling.signum() * field.signum()
}

/// Its derivative in the field.
pub fn bias_slope(coupling: f64, field: f64) -> f64 {
    (libm::tanh(field + coupling) - libm::tanh(field - coupling)) / 2.0
}

impl Glass {
    fn critical_without_field(&self) -> f64 {
        self.degree.map_or(1.0, |degree| {
            if degree > 2 { libm::atanh(((degree - 1) as f64).sqrt().recip()).recip() } else { 0.0 }
        })
    }

    pub fn solve(&self, temperature: f64, stop: &Stop) -> Option<Solution> {
        let (beta, field) = (temperature.recip(), self.field.abs());
        let is_bare = field == 0.0 && temperature >= self.critical_without_field();
        match self.degree {
            None => sk::solve(beta, field, is_bare),
            Some(degree) => lattice::solve(degree, beta, field, is_bare, Need::Value, stop),
        }
    }

    /// Without a field, `stability` only touches 1 at the transition, so rounding could hide it.
    pub fn is_glassy(&self, temperature: f64, solution: &Solution) -> bool {
        if self.field == 0.0 {
            temperature < self.critical_without_field()
        } else {
            solution.stability > 1.0
        }
    }

    /// The de Almeida–Thouless line. NaN if there is none or, on a graph, none above the least temperature.
    pub fn critical_temperature(&self, stop: &Stop) -> Option<f64> {
        let top = self.critical_without_field();
        if top == 0.0 {
            return Some(f64::NAN);
        }
        if self.field == 0.0 {
            return Some(top);
        }
        let faint = Self { field: FAINT_FIELD * top, ..*self };
        if self.field.abs() < faint.field {
            let drop = top - faint.critical_temperature(stop)?;
            return Some(top - drop * libm::cbrt(self.field / faint.field).powi(2));
        }
        let excess = |temperature: f64| match self.degree {
            None => sk::stability(temperature.recip(), self.field.abs())
                .map(|stability| stability - 1.0),
            Some(degree) => lattice::solve(
                degree,
                temperature.recip(),
                self.field.abs(),
                false,
                Need::Side,
                stop,
            )
            .map(|solution| solution.stability - 1.0),
        };
        let (floor, ratio) =
            if self.degree.is_some() { (LEAST_TEMPERATURE, 0.7) } else { (1e-150, 0.01) };
        let (mut hot, mut cold) = (top, ratio * top);
        while excess(cold)? <= MARGINAL {
            if cold == floor {
                return Some(f64::NAN);
            }
            (hot, cold) = (cold, (ratio * cold).max(floor));
        }
        // The excess is flat near the top, where secants would crawl.
        while hot == top {
            let warmer = top - (top - cold) / 8.0;
            if warmer < top && excess(warmer)? > 0.0 {
                cold = warmer;
            } else {
                hot = warmer;
                break;
            }
        }
        let has_failed = std::cell::Cell::new(false);
        let falling = |log: f64| {
            let found = excess(libm::exp(log));
            has_failed.set(has_failed.get() || found.is_none());
            found.filter(|excess| excess.abs() > ROUNDING).unwrap_or(0.0)
        };
        let root = crossing([cold, hot].map(libm::log), falling);
        (!has_failed.get()).then(|| libm::exp(root))
    }
}

/// As a share of T_c. The line drops by τ ∝ H^⅔, to within τ², and the stability is within τ² of 1
/// all around it. From here down, that law is closer than a root that rounding has blurred.
const FAINT_FIELD: f64 = 1e-6;

/// Of a stability near 1.
const ROUNDING: f64 = 1e-14;

/// At whole-number fields a graph's stability tends to exactly 1 as it cools, from below.
const MARGINAL: f64 = 1e-7;

/// Where a function that is positive at the first end and not at the second changes sign.
/// The Illinois method: secants that keep the root between them.
fn crossing(ends: [f64; 2], function: impl Fn(f64) -> f64) -> f64 {
    let [mut old, mut new] = ends.map(|end| (end, function(end)));
    for _ in 0..200 {
        if new.1 == 0.0
            || old.1 * new.1 > 0.0
            || (new.0 - old.0).abs() <= 1e-14 * new.0.abs().max(1.0)
        {
            break;
        }
        let next = new.0 - new.1 * (new.0 - old.0) / (new.1 - old.1);
        let next = (next, function(next));
        old = if next.1 * new.1 < 0.0 { new } else { (old.0, old.1 / 2.0) };
        new = next;
    }
    new.0
}

/// The most that a solution on a graph holds, at this temperature or above.
pub fn lattice_bytes(degree: usize, temperature: f64) -> u64 {
    mesh::Mesh::bytes(degree, temperature.recip())
}

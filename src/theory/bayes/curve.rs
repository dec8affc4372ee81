//! The curve of fixed points, and their potential. With E = mmse(v) and u = vE/(v − E),
//!
//! ```text
//! independent entries   α(v) = (Δ + E)/v         I(v) + (α/2)[ln(1 + E/Δ) − E/(Δ+E)]
//! orthonormal rows      α(v) = (Δ + u)/(v + u)   I(v) + (α/2)ln(1 + u/Δ) − ½ln(1 + u/v)
//! ```
//!
//! The second curve is 1 − α = (1 − E/v)(1 − Δ/v), so it is below 1 for v > Δ and only there.
//! With no noise the two curves are one, and so are the differences of their potentials.

use crate::theory::Rows;
use crate::theory::landscape::Curve;
use crate::theory::mmse::{MmseTable, Reading};

pub struct Sensing<'a> {
    table: &'a MmseTable,
    rows: Rows,
    noise: f64,
}

impl<'a> Sensing<'a> {
    pub fn new(table: &'a MmseTable, rows: Rows, noise: f64) -> Self {
        Self { table, rows: if noise == 0.0 { Rows::Independent } else { rows }, noise }
    }
}

impl Curve for Sensing<'_> {
    fn table(&self) -> &MmseTable {
        self.table
    }

    fn level(&self, at: &Reading) -> f64 {
        match self.rows {
            Rows::Independent => (self.noise + at.mmse) / at.v,
            // No matrix has α > 1, so there the curve need only keep falling.
            Rows::Orthonormal if at.v < self.noise => self.noise / at.v,
            Rows::Orthonormal => (self.noise + at.mmse * (1.0 - self.noise / at.v)) / at.v,
        }
    }

    fn slope(&self, at: &Reading) -> f64 {
        match self.rows {
            Rows::Independent => at.slope / (self.noise + at.mmse) - 1.0,
            Rows::Orthonormal if at.v < self.noise => -1.0,
            Rows::Orthonormal => {
                let share = self.noise / at.v;
                let rise = at.slope * (1.0 - share) + at.mmse * share;
                rise / (self.noise + at.mmse * (1.0 - share)) - 1.0
            }
        }
    }

    fn limits(&self) -> (f64, f64) {
        (if self.noise > 0.0 { f64::INFINITY } else { self.table.prior.continuous }, 0.0)
    }

    /// With noise, this is the mutual information that the fixed point would give.
    fn potential(&self, alpha: f64, at: &Reading) -> f64 {
        let cost = match (self.rows, at.mmse / self.noise) {
            _ if self.noise == 0.0 => alpha * at.t,
            (Rows::Independent, ratio) => alpha * (libm::log1p(ratio) - ratio / (1.0 + ratio)),
            (Rows::Orthonormal, _) => {
                // A fixed point has E/v ≤ α, and rounding must not make u infinite.
                let u = at.mmse / (1.0 - (at.mmse / at.v).min(alpha)).max(f64::EPSILON);
                alpha * libm::log1p(u / self.noise) - libm::log1p(u / at.v)
            }
        };
        self.table.information(at.t) + 0.5 * cost
    }
}

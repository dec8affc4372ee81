//! What A makes of a constant image, which neither wavelets nor differences can tell from 0.

use crate::data::Scalar;
use crate::numerics::vector::{add_scaled, dot, square};
use crate::operator::Operator;

/// For 1, and for i if x is complex. `None` if A sees that only through rounding.
pub struct Constants(Vec<Option<Vec<f64>>>);

impl Constants {
    /// `gain` is A's norm.
    pub fn new(a: &dyn Operator, scalar: Scalar, gain: f64) -> Self {
        let seen = |part: usize| {
            let constant: Vec<_> =
                (0..a.columns()).map(|at| f64::from(at % scalar.parts() == part)).collect();
            Some(a.apply(&constant))
                .filter(|seen| square(seen) > 1e-20 * gain * gain * square(&constant))
        };
        Self((0..scalar.parts()).map(seen).collect())
    }

    /// Takes away the constant that fits best, and gives its parts.
    pub fn take_from(&self, y: &mut [f64]) -> Vec<f64> {
        let take = |seen: &Option<Vec<f64>>| {
            let Some(seen) = seen else { return 0.0 };
            let size = dot(seen, y) / square(seen);
            add_scaled(y, -size, seen);
            size
        };
        self.0.iter().map(take).collect()
    }
}

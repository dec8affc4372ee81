//! The λ of least error, when AAᵀ = I.
//!
//! With independent entries it is where T = ½ ∂E/∂θ vanishes. Here τ depends on the slope D as
//! well as on E, and along the solutions dE/dλ has the sign of
//!
//! ```text
//! T[α(1−α) + (α − D)²] − (1−α)(E − Dτ²)(2T·∂D/∂τ² − ∂D/∂θ·∂E/∂τ²)/Z
//! ```
//!
//! That is positive for large λ, so a bracketed search ends at a minimum of E or at the least λ.
//! That E has no second minimum is tested, not proved.

use super::{Equations, Pulls, Shrinkage};
use crate::numerics::roots::falling_root_by_secant;

/// For ln λ: every τ² and θ that it gives is within their own bracket.
const BRACKET: (f64, f64) = (-110.0, 120.0);
/// Below this D, the terms in D² are nothing beside those in D.
const NEGLIGIBLE: f64 = 1e-150;

impl<S: Shrinkage> Equations<'_, S> {
    pub(super) fn best_lambda(&self) -> Option<f64> {
        let guess = libm::log(0.5 * self.alpha * self.guess(0.0).theta);
        let descent = |at| self.descent(libm::exp(at)).unwrap_or(f64::NAN);
        falling_root_by_secant(guess, BRACKET, descent).map(libm::exp)
    }

    /// −dE/dλ, as a share of the sizes of its terms.
    fn descent(&self, lambda: f64) -> Option<f64> {
        let channel = self.settle(lambda)?;
        let at = self.shrinkage.averages(channel);
        let unseen = 1.0 - self.alpha;
        // The derivative's sign is that of weight·T/D − offset.
        let (weight, offset) = if unseen == 0.0 || at.slope < NEGLIGIBLE {
            (1.0, 0.0)
        } else {
            let slack = at.zeroed * lambda / channel.theta;
            let spill = unseen * at.surplus / at.zeroed;
            (
                self.alpha * unseen + slack * slack - 2.0 * spill * at.drift,
                spill * at.edge * (1.0 + at.bend(channel) / at.slope),
            )
        };
        let Pulls { bias, noise } = self.shrinkage.pulls(channel);
        Some((offset + weight * (noise - bias)) / (offset.abs() + weight.abs() * (noise + bias)))
    }
}

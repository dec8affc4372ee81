//! Least absolute deviations: ℓ(r) = |r|.

use super::Clip;

#[inline]
pub fn value(r: f64) -> f64 {
    r.abs()
}

/// For v > 0.
#[inline]
pub fn clip(v: f64) -> Clip {
    Clip { scale: v, cut: v }
}

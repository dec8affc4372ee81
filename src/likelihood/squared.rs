//! Least squares: ℓ(r) = r²/2.

use super::Clip;

#[inline]
pub fn value(r: f64) -> f64 {
    0.5 * r * r
}

#[inline]
pub fn clip(v: f64) -> Clip {
    Clip { scale: 1.0 + v, cut: f64::INFINITY }
}

//! Huber's loss: ℓ(r) = r²/2 up to |r| = δ, and δ|r| − δ²/2 beyond it.

use super::Clip;

#[inline]
pub fn value(delta: f64, r: f64) -> f64 {
    let inner = r.abs().min(delta);
    inner * (r.abs() - 0.5 * inner)
}

#[inline]
pub fn clip(delta: f64, v: f64) -> Clip {
    Clip { scale: 1.0 + v, cut: (1.0 + v) * delta }
}

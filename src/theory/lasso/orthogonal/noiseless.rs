//! The limit λ → 0 in the success phase, when AAᵀ = I and there is no noise.
//!
//! τ and θ vanish together, and with D = ρ + 2(1−ρ)H(κ) their ratio κ solves
//!
//! ```text
//! ρ(1+κ²) + 2(1−ρ)g(κ) = α + (α − D)²/(1−α)
//! ```
//!
//! The left side is α_c ≤ α at κ_c and grows without bound, so a bracketed search cannot fail.

use crate::numerics::gaussian::Moments;
use crate::numerics::roots::falling_root;
use crate::theory::l1::Boundary;

/// For ln κ. It is far above any solution, since κ² ≤ 1/ρ(1−α).
const LARGEST_LOG: f64 = 100.0;

/// θ/τ, for ρ > 0 and α_c ≤ α ≤ 1.
pub fn vanishing_kappa(alpha: f64, boundary: &Boundary) -> Option<f64> {
    if alpha == 1.0 {
        return Some(f64::INFINITY);
    }
    let (rho, zeros, unseen) = (boundary.rho, 1.0 - boundary.rho, 1.0 - alpha);
    let least = libm::log(boundary.kappa);
    let root = falling_root(least + 1.0, (least, LARGEST_LOG), |log_kappa| {
        let kappa = libm::exp(log_kappa);
        let at = Moments::at(kappa);
        // α − D and α − ρ − 2(1−ρ)g, in forms that keep their digits in either corner.
        let (slack, spare) = if rho < 0.5 {
            ((alpha - rho) - 2.0 * zeros * at.tail, (alpha - rho) - 2.0 * zeros * at.excess_squared)
        } else {
            (zeros * at.inside - unseen, zeros * (at.inside + 2.0 * kappa * at.excess) - unseen)
        };
        let rise = 4.0 * zeros * (at.excess + slack * at.density / unseen) - 2.0 * rho * kappa;
        (spare + slack * slack / unseen - rho * kappa * kappa, kappa * rise)
    });
    root.map(libm::exp)
}

//! The recovery boundary of a complex signal, whose norm is Σ|xᵢ|. M, N and K count complex entries.
//!
//! With w = ½√π·erfc κ and q = exp(−κ²) − 2κw,
//!
//! ```text
//! ρκ = (1−ρ)w        α_c = ρ(1+κ²) + (1−ρ)q
//! ```
//!
//! Both ρ and α_c fall from 1 to 0 as κ rises, so a bracketed search for either cannot fail.

use std::f64::consts::SQRT_2;

use super::Boundary;
use crate::numerics::gaussian::mills_ratios;
use crate::numerics::roots::falling_root;

/// For ln κ: from nearer 1 than a double can be, to ρ ≈ 1e-300.
const BRACKET: (f64, f64) = (-50.0, 3.26);

/// The point of the boundary that has this κ.
struct Point {
    kappa: f64,
    /// ρ and α_c, each beside 1 less itself.
    rho: [f64; 2],
    alpha: [f64; 2],
    /// Their slopes in ln κ.
    rho_slope: f64,
    alpha_slope: f64,
}

impl Point {
    fn at(log_kappa: f64) -> Self {
        let kappa = libm::exp(log_kappa);
        let square = kappa * kappa;
        let (outside, inside) = (libm::exp(-square), -libm::expm1(-square));
        let (tail, excess) = mills_ratios(SQRT_2 * kappa);
        let (w, q) = (outside * tail / SQRT_2, outside * excess);
        let (rho, zeros) = (w / (kappa + w), kappa / (kappa + w));
        let rho_slope = -zeros * (kappa * outside + w) / (kappa + w);
        Self {
            kappa,
            rho: [rho, zeros],
            alpha: [rho * (1.0 + square) + zeros * q, zeros * (inside + kappa * w)],
            rho_slope,
            // α_c is stationary in κ at a fixed ρ.
            alpha_slope: rho_slope * (square + inside + 2.0 * kappa * w),
        }
    }

    /// Where a share has this value, and the relative residual of its odds.
    fn find(value: f64, share: impl Fn(&Self) -> ([f64; 2], f64)) -> Option<(Self, f64)> {
        let miss = |point: &Self| {
            let ([own, rest], slope) = share(point);
            (libm::log(own / value * ((1.0 - value) / rest)), slope / (own * rest))
        };
        let guess = 0.5 * libm::log(-libm::log(value));
        let point = Self::at(falling_root(guess, BRACKET, |at| miss(&Self::at(at)))?);
        let residual = miss(&point).0.abs();
        Some((point, residual))
    }
}

impl Boundary {
    /// Its `kappa` is in units of the effective noise's root mean square modulus.
    pub fn complex_at_rho(rho: f64) -> Option<Self> {
        if rho == 0.0 {
            return Some(Self::EMPTY);
        }
        if rho == 1.0 {
            return Some(Self::DENSE);
        }
        let (point, residual) = Point::find(rho, |point| (point.rho, point.rho_slope))?;
        let [alpha, rest] = point.alpha;
        let alpha = if alpha < 0.5 { alpha } else { 1.0 - rest };
        Some(Self { alpha, rho, kappa: point.kappa, residual })
    }

    /// From α = 1 on every signal is recovered, so the boundary's end (1, 1) is the answer.
    pub fn complex_at_alpha(alpha: f64) -> Option<Self> {
        if alpha == 0.0 {
            return Some(Self::EMPTY);
        }
        if alpha >= 1.0 {
            return Some(Self::DENSE);
        }
        let (point, residual) = Point::find(alpha, |point| (point.alpha, point.alpha_slope))?;
        Some(Self { alpha, rho: point.rho[0], kappa: point.kappa, residual })
    }
}

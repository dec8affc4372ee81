//! The intrinsic volumes of the L1 norm's descent cone at a k-sparse point of ℝⁿ.
//!
//! Each is a sum over the cone's faces of an internal angle times an external one. A face has
//! a support of ℓ = k + j entries, and on it the norm either stays level (dimension ℓ − 1) or
//! falls (dimension ℓ). Each angle is one integral, which makes sense for real ℓ too.

use std::f64::consts::{LN_2, PI};

use super::peak::{NEGLIGIBLE, Peak};
use crate::denoiser::Signs;
use crate::numerics::gaussian::{Moments, PEAK_DENSITY, mills_ratios};
use crate::numerics::roots::falling_root_by_secant;
use crate::theory::l1::Boundary;

#[derive(Clone, Copy)]
pub struct Cone {
    pub n: f64,
    pub k: f64,
    pub signs: Signs,
}

impl Cone {
    /// ln of the intrinsic volume of this dimension, from k − 1 to n.
    pub fn log_volume(&self, dimension: f64) -> Option<f64> {
        let Self { n, k, signs } = *self;
        // Each new entry takes any of its s signs, and the internal angle has a factor 2⁻ʲ.
        let faces =
            |j: f64| log_binomial(n - k, j) - if signs == Signs::Both { 0.0 } else { j * LN_2 };
        let (mut level, mut falling) = (f64::NEG_INFINITY, f64::NEG_INFINITY);
        if dimension < n {
            let support = dimension + 1.0;
            let internal =
                log_internal(k, support - k, Face::Level)? + 0.5 * libm::log(2.0 * PI * support);
            level = faces(support - k) + internal + self.log_external(support)?;
        }
        // With both signs, only the cone's interior lets the norm fall.
        if dimension == n || (signs == Signs::Nonnegative && dimension >= k) {
            falling = faces(dimension - k) + log_internal(k, dimension - k, Face::Falling)?
                - (n - dimension) * LN_2;
        }
        Some(level.max(falling) + libm::log1p(libm::exp(-(level - falling).abs())))
    }

    /// ln ∫₀^∞ √ℓ·φ(√ℓ·x)(1 − sH(x))ⁿ⁻ˡ dx.
    fn log_external(&self, support: f64) -> Option<f64> {
        let (rest, s) = (self.n - support, self.signs.count());
        if rest == 0.0 {
            return Some(-LN_2);
        }
        let below = |at: &Moments| at.inside + (2.0 - s) * at.tail;
        let log_integrand = |x: f64| {
            let at = Moments::at(x);
            let log_below = if x > 1.0 { libm::log1p(-s * at.tail) } else { libm::log(below(&at)) };
            rest * log_below - 0.5 * support * x * x
        };
        // The integrand is log-concave, and its peak solves the boundary's equation.
        let centre = Boundary::at_alpha(support / self.n, self.signs)?.kappa;
        let at = Moments::at(centre);
        let hazard = s * at.density / below(&at);
        let deviation = (support + rest * hazard * (centre + hazard)).sqrt().recip();
        let top = log_integrand(centre);
        let peak = Peak { centre, deviation, height: |x| libm::exp(log_integrand(x) - top) };
        let area = peak.area_by_trapezoids().unwrap_or_else(|| peak.area_by_panels());
        Some(top + libm::log(area * PEAK_DENSITY * support.sqrt()))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Face {
    Level,
    Falling,
}

/// For the sum of k normal and j half-normal numbers, ln of its density at 0 (a level face) or
/// of its chance of being negative (a falling one).
///
/// Its Laplace transform at w = u + iy is exp(kw²/2)·(2φ(0)·R(w))ʲ, with R = H/φ. That is inverted
/// along the line through its saddle point, where the trapezoid rule converges in a few dozen steps.
fn log_internal(k: f64, j: f64, face: Face) -> Option<f64> {
    // The pole 1/w of a distribution function pushes the saddle away from 0.
    let pole = f64::from(face == Face::Falling);
    if j == 0.0 {
        return Some(if face == Face::Level { -0.5 * libm::log(2.0 * PI * k) } else { -LN_2 });
    }
    let u = libm::exp(falling_root_by_secant(0.0, (-60.0, 30.0), |log_u| {
        let u = libm::exp(log_u);
        let (mills, excess) = mills_ratios(u);
        libm::log((j * excess / mills + pole / u) / (k * u))
    })?);
    let (mills, excess) = mills_ratios(u);
    let mean = excess / mills;
    let variance = k + j * (1.0 - mean * (u + mean)).max(0.0);
    let step =
        (0.3 / variance.sqrt()).min(if face == Face::Falling { u / 6.0 } else { f64::INFINITY });

    let (mut ratio, mut sum) = ([1.0, 0.0], 0.5);
    for y in (1..1000).map(|index| step * f64::from(index)) {
        ratio = continue_mills(ratio, 1.0 / mills, [u, y - step], step);
        let log_size = 0.5 * (j * libm::log(ratio[0] * ratio[0] + ratio[1] * ratio[1]) - k * y * y);
        let size = libm::exp(log_size) / (1.0 + pole * y * y / (u * u)).sqrt();
        sum += size
            * libm::cos(j * libm::atan2(ratio[1], ratio[0]) + k * u * y - pole * libm::atan(y / u));
        if size < NEGLIGIBLE {
            let log_peak =
                0.5 * k * u * u + j * libm::log(2.0 * PEAK_DENSITY * mills) - pole * libm::log(u);
            return Some(log_peak + libm::log(sum * step / PI));
        }
    }
    None
}

/// Carries the complex f = R(w)/R(u) from w to w + i·step, by the Taylor series of f′ = wf − `source`.
fn continue_mills(value: [f64; 2], source: f64, w: [f64; 2], step: f64) -> [f64; 2] {
    // Multiplying by i·step.
    let turn = |[re, im]: [f64; 2]| [-step * im, step * re];
    let (mut sum, mut term, mut carried) = (value, value, [-source, 0.0]);
    for order in (1..60).map(f64::from) {
        let derivative = [
            w[0] * term[0] - w[1] * term[1] + carried[0],
            w[0] * term[1] + w[1] * term[0] + carried[1],
        ];
        (carried, term) = (turn(term), turn(derivative).map(|part| part * order.recip()));
        sum = [sum[0] + term[0], sum[1] + term[1]];
        if term[0].abs() + term[1].abs() + step * (carried[0].abs() + carried[1].abs()) < NEGLIGIBLE
        {
            break;
        }
    }
    sum
}

fn log_binomial(total: f64, chosen: f64) -> f64 {
    let (few, many) = (chosen.min(total - chosen), chosen.max(total - chosen));
    // ln(total!/many!). Stirling's series keeps the digits that two huge logarithms would lose.
    let falling = if many > 1e4 {
        few * (libm::log(total) - 1.0) + (many + 0.5) * libm::log1p(few / many)
            - few / (12.0 * total * many)
    } else {
        libm::lgamma(total + 1.0) - libm::lgamma(many + 1.0)
    };
    falling - libm::lgamma(few + 1.0)
}

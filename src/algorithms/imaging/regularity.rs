//! Whether a mask repeats itself, as every fourth line does.
//!
//! Its transform then has a second peak, and pixels that far apart are measured only together.
//! Held-out samples lie on the same lattice, so they are predicted well however wrong the split is.

use num_complex::Complex32;

use super::coverage::{Coverage, DENSE, Space};
use crate::numerics::axes::axes;
use crate::numerics::fft::{Direction, Fft};

/// Of the mask's main peak. A lattice reaches nearly 1, and 0.64 if its period does not divide the side.
const SECOND_PEAK: f64 = 0.5;
/// With so many coils for each pixel that folds together, the coils tell them apart.
const SPARE_COILS: f64 = 1.5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Regularity {
    Irregular,
    /// Regular, with enough coils to undo it.
    Unfolded,
    Aliased,
}

pub fn regularity(coverage: &Coverage, coils: usize) -> Regularity {
    if coverage.space == Space::Scrambled {
        return Regularity::Irregular;
    }
    let [mut taken, mut places, mut scatter] = [0.0; 3];
    let mut spread = vec![Complex32::ZERO; coverage.density.len()];
    for ((excess, &p), &is_measured) in
        spread.iter_mut().zip(&coverage.density).zip(&coverage.is_measured)
    {
        if f64::from(p) <= DENSE {
            excess.re = f32::from(is_measured) - p;
            taken += f64::from(is_measured);
            places += 1.0;
            scatter += f64::from(excess.re).powi(2);
        }
    }
    Fft::new(&axes(&coverage.grid)).transform(&mut spread, Direction::Forward);
    let peak = f64::from(spread.iter().map(Complex32::norm_sqr).fold(0.0, f32::max));
    // A random mask's largest passes this once in 100.
    let by_chance = scatter * libm::log(100.0 * places);
    match peak > by_chance && peak.sqrt() > SECOND_PEAK * taken {
        false => Regularity::Irregular,
        true if coils as f64 * taken >= SPARE_COILS * places => Regularity::Unfolded,
        true => Regularity::Aliased,
    }
}

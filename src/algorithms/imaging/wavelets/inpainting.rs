//! Missing pixels: a mix of the wavelets' image and a spline.
//!
//! Wavelets keep edges sharp, but put them in the wrong place where pixels are few. The spline blurs
//! them. Their errors differ, so the mix that predicts the held pixels best beats both.

use super::Sensor;
use super::anneal::{Annealed, anneal, largest_deviation};
use super::spline::interpolate;
use crate::algorithms::Clock;
use crate::algorithms::imaging::design::Design;
use crate::algorithms::imaging::regularity::Regularity;
use crate::algorithms::imaging::scan::Scan;
use crate::grid::Stopped;

/// The first t, over the largest deviation. The spline has already placed the broadest parts.
const FIRST_T: f32 = 0.1;

/// `z` is the back-projection of the pixels that are not held out.
pub fn solve(
    scan: &Scan,
    sensor: &mut dyn Sensor,
    mut z: Vec<f32>,
    clock: &mut Clock,
) -> Result<Annealed, Stopped> {
    let (design, stop) = (scan.design, clock.stop);
    let first_t = FIRST_T * largest_deviation(&z, design.scalar);
    interpolate(&mut z, &known(design, false), &design.shape, stop)?;
    let mut of_spline = super::room_for_misfits(design);
    sensor.pull(&mut z, Some(&mut of_spline), stop)?;
    let mut found = anneal(scan, sensor, z, first_t, clock)?;

    sensor.pull(&mut found.x, None, stop)?;
    let mut spline = found.x.clone();
    interpolate(&mut spline, &known(design, true), &design.shape, stop)?;
    // Pixels held out of a lattice or of stripes are not placed as the missing ones are, and flatter the wavelets.
    let is_patterned = design.regularity != Regularity::Irregular
        || design.holdout.tile.iter().any(|&side| side > 1);
    let share = best_share(&found.misfits, &of_spline).max(if is_patterned { 0.5 } else { 0.0 });
    for (mix, other) in [(&mut found.x, &spline), (&mut found.misfits, &of_spline)] {
        mix.iter_mut().zip(other).for_each(|(own, other)| *own += share * (other - *own));
    }
    Ok(found)
}

/// For each part of each pixel.
fn known(design: &Design, with_held: bool) -> Vec<bool> {
    let parts = design.scalar.parts();
    let mut is_known = vec![false; design.pixels() * parts];
    for (&place, slot) in design.coverage.places.iter().zip(design.holdout.slots(design.samples()))
    {
        is_known[place as usize * parts..][..parts].fill(with_held || slot.is_none());
    }
    is_known
}

/// Of the second, in the mix of two misfits that is least.
fn best_share(first: &[f32], second: &[f32]) -> f32 {
    let [mut along, mut apart] = [0.0, f64::MIN_POSITIVE];
    for (&first, &second) in first.iter().zip(second) {
        along += f64::from(first * (first - second));
        apart += f64::from(first - second).powi(2);
    }
    (along / apart).clamp(0.0, 1.0) as f32
}

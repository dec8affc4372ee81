//! What several coils show by measuring one image more than once.
//!
//! Where k-space is fully sampled, an image takes up one of every C numbers, and the misfit is the
//! noise of the other C − 1. Noise is as strong there as anywhere, but the misfit of wrong
//! sensitivities grows with the signal.

use crate::algorithms::imaging::coverage::DENSE;
use crate::algorithms::imaging::design::Design;

/// Most of what is wrong with the sensitivities goes into x, and leaves no misfit.
const ABSORBED: f64 = 4.0;

pub struct Redundancy {
    /// The variance in one coil's sample, on the low side.
    pub noise: f64,
    /// The squared error that the misfit beyond noise stands for.
    pub disagreement: f64,
}

impl Redundancy {
    pub fn of(design: &Design, residual: &[f64]) -> Option<Self> {
        let spare = design.coil_count().checked_sub(1).filter(|&spare| spare > 0)? as f64;
        let mut misfits = design.powers(residual);
        let central = misfits
            .iter()
            .enumerate()
            .filter(|&(sample, _)| design.coverage.density_at(sample) > DENSE);
        let (count, sum) =
            central.fold((0.0, 0.0), |(count, sum), (_, misfit)| (count + 1.0, sum + misfit));
        let mean = misfits.iter().sum::<f64>() / misfits.len() as f64;
        let middle = misfits.len() / 2;
        let usual = *misfits.select_nth_unstable_by(middle, f64::total_cmp).1;
        let noise = if count > 0.0 { mean.min(sum / count) } else { mean } / spare;
        Some(Self { noise, disagreement: ABSORBED * (sum - 2.0 * count * usual).max(0.0) })
    }
}

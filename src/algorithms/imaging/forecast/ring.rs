//! Samples of about the same frequency, and so of about the same power.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::algorithms::imaging::coverage::{Space, rings};
use crate::algorithms::imaging::design::Design;

/// Neighbouring rings are pooled until they have so many groups of held samples.
const POOLED_GROUPS: usize = 12;
const FAINTEST: f64 = 1e-200;

#[derive(Clone, Default)]
pub struct Ring {
    /// Samples that are missing near measured ones, and those far from any.
    pub missing: f64,
    pub holes: f64,
    /// The mean over the measured samples.
    pub power: f64,
    pub groups: usize,
    pub pool: Range<usize>,
}

/// The rings, and each sample's. Samples that are not frequencies are all in one.
pub fn sort(design: &Design, powers: &[f64], missing: f64) -> (Vec<Ring>, Vec<u8>) {
    let Design { coverage, holdout, .. } = design;
    if !coverage.is_of_frequencies() {
        return (
            vec![Ring { missing, power: 1.0, pool: 0..1, ..Ring::default() }],
            vec![0; powers.len()],
        );
    }
    let of_place = rings(&coverage.grid, coverage.space == Space::Centred);
    let of_sample: Vec<_> = coverage.places.iter().map(|&place| of_place[place as usize]).collect();
    let mut rings =
        vec![Ring::default(); 1 + usize::from(of_place.iter().copied().fold(0, u8::max))];
    for (place, &ring) in
        of_place.iter().enumerate().filter(|&(place, _)| !coverage.is_measured[place])
    {
        let Ring { missing, holes, .. } = &mut rings[usize::from(ring)];
        *(if coverage.is_hole(place) { holes } else { missing }) += coverage.readout_length as f64;
    }
    let mut seen = FxHashSet::default();
    for (&sample, group) in holdout.samples.iter().zip(&holdout.groups) {
        rings[usize::from(of_sample[sample as usize])].groups += usize::from(seen.insert(group));
    }
    let powers = mean_powers(&of_sample, powers, rings.len(), coverage.grid.len());
    for (index, power) in powers.into_iter().enumerate() {
        let within = |reach: usize| index.saturating_sub(reach)..rings.len().min(index + reach + 1);
        let is_enough = |pool: &Range<usize>| {
            rings[pool.clone()].iter().map(|ring| ring.groups).sum::<usize>() >= POOLED_GROUPS
        };
        let pool = (0..rings.len()).map(within).find(is_enough).unwrap_or(0..rings.len());
        (rings[index].power, rings[index].pool) = (power.max(FAINTEST), pool);
    }
    (rings, of_sample)
}

/// A ring with no sample takes its power from the one within, by the law of an image with edges:
/// frequency to the power −(d + 1).
fn mean_powers(ring_of: &[u8], powers: &[f64], rings: usize, dimensions: usize) -> Vec<f64> {
    let mut totals = vec![[0.0; 2]; rings];
    for (&ring, power) in ring_of.iter().zip(powers) {
        let [count, sum] = &mut totals[usize::from(ring)];
        (*count, *sum) = (*count + 1.0, *sum + power);
    }
    let fall = libm::exp2(-(dimensions as f64 + 1.0) / 2.0);
    let first = totals.iter().position(|&[count, _]| count > 0.0).unwrap_or(0);
    let mut last = totals[first][1] / totals[first][0] / fall.powi(first as i32 + 1);
    let mean = |[count, sum]: [f64; 2]| {
        last = if count > 0.0 { sum / count } else { fall * last };
        last
    };
    totals.into_iter().map(mean).collect()
}

//! From the misfits of held-out samples to the squared error on all that were not measured.
//!
//! An image's power falls steeply with frequency, so a few slow samples can outweigh all others, and
//! a plain mean would hang on whether one was held out. So frequencies are taken in rings. In each,
//!
//! ```text
//! error = missing samples × mean power of the measured ones × γ
//! ```
//!
//! where γ is the share of their power that held samples, in this ring or the nearest, were off by.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::coverage::{Space, rings};
use super::design::Design;

/// γ is pooled over neighbouring rings until it rests on so many groups of samples.
const POOLED_GROUPS: usize = 12;
/// The rings within four steps of the mean. No wavelet is that wide, so what is missing there stays so.
const SLOWEST_RINGS: usize = 5;

#[derive(Clone, Default)]
struct Ring {
    /// Samples that are missing near measured ones, and those far from any.
    missing: f64,
    holes: f64,
    measured: f64,
    power: f64,
    held: f64,
    held_power: f64,
    groups: usize,
    pool: Range<usize>,
}

pub struct Forecast {
    rings: Vec<Ring>,
    ring_of_held: Vec<u8>,
    /// How many more samples are measured than missing, if any.
    surplus: f64,
    /// The parts of a sample, if the samples are pixels.
    pixel_parts: Option<usize>,
}

/// How far the held samples can speak for the missing ones.
pub struct Trust {
    /// The power of γ that holds for missing samples, and for those in holes. At 0 they are all error.
    pub exponents: [f64; 2],
    pub finds_the_slowest: bool,
    /// Of one sample, over all coils, if it is known.
    pub noise: Option<f64>,
}

impl Forecast {
    pub fn new(design: &Design, y: &[f64]) -> Self {
        let Design { coverage, holdout, .. } = design;
        let (samples, pixels) = (design.samples() as f64, design.pixels() as f64);
        let is_direct = design.acquisition().is_some() && !design.is_blur();
        let surplus = if is_direct { (2.0 * samples - pixels).max(0.0) } else { 0.0 };
        if !coverage.is_of_frequencies() {
            let held = holdout.samples.len() as f64;
            let missing = if is_direct { pixels - samples } else { pixels };
            let pixel_parts =
                (coverage.space == Space::Pixels && is_direct).then_some(design.scalar.parts());
            let ring =
                Ring { missing, power: 1.0, held, held_power: held, pool: 0..1, ..Ring::default() };
            return Self {
                rings: vec![ring],
                ring_of_held: vec![0; holdout.samples.len()],
                surplus,
                pixel_parts,
            };
        }

        let ring_of = rings(&coverage.grid, coverage.space == Space::Centred);
        let ring_of_sample = |sample: usize| ring_of[coverage.places[sample] as usize];
        let mut rings =
            vec![Ring::default(); 1 + usize::from(ring_of.iter().copied().fold(0, u8::max))];
        for (place, &ring) in
            ring_of.iter().enumerate().filter(|&(place, _)| !coverage.is_measured[place])
        {
            let Ring { missing, holes, .. } = &mut rings[usize::from(ring)];
            *(if coverage.is_hole(place) { holes } else { missing }) +=
                coverage.readout_length as f64;
        }
        let powers = design.powers(y);
        for (sample, power) in powers.iter().enumerate() {
            let ring = &mut rings[usize::from(ring_of_sample(sample))];
            ring.measured += 1.0;
            ring.power += power;
        }
        let mut seen = FxHashSet::default();
        for (&sample, group) in holdout.samples.iter().zip(&holdout.groups) {
            let ring = &mut rings[usize::from(ring_of_sample(sample as usize))];
            ring.held += 1.0;
            ring.held_power += powers[sample as usize];
            ring.groups += usize::from(seen.insert(group));
        }
        fill_in(&mut rings, coverage.grid.len());
        let ring_of_held =
            holdout.samples.iter().map(|&sample| ring_of_sample(sample as usize)).collect();
        Self { rings, ring_of_held, surplus, pixel_parts: None }
    }

    /// Each ring's γ, and the least mean misfit of any pool, which the noise cannot exceed.
    fn shares(&self, held_errors: &[f64]) -> (Vec<f64>, f64) {
        let mut errors = vec![0.0; self.rings.len()];
        self.ring_of_held
            .iter()
            .zip(held_errors)
            .for_each(|(&ring, error)| errors[usize::from(ring)] += error);
        let over = |ring: &Ring, part: fn(&Ring) -> f64| {
            let whole: f64 = self.rings[ring.pool.clone()].iter().map(part).sum();
            if whole > 0.0 { errors[ring.pool.clone()].iter().sum::<f64>() / whole } else { 0.0 }
        };
        let noise = self
            .rings
            .iter()
            .map(|ring| over(ring, |ring| ring.held))
            .fold(f64::INFINITY, f64::min);
        let noise =
            self.pixel_parts.map_or(noise, |parts| noise.min(by_quartile(held_errors, parts)));
        (self.rings.iter().map(|ring| over(ring, |ring| ring.held_power)).collect(), noise)
    }

    /// What the held samples show, in their own units: a sum over the image, with the noise in it.
    ///
    /// The noise on missing samples stands in for that on as many measured ones.
    pub fn evident(&self, held_errors: &[f64]) -> f64 {
        let (shares, most_noise) = self.shares(held_errors);
        let missed =
            self.rings.iter().zip(shares).map(|(ring, share)| ring.missing * ring.power * share);
        missed.sum::<f64>() + self.surplus * most_noise
    }

    /// With what they cannot show. Noise that is known is left out, for the caller to count.
    pub fn total(&self, held_errors: &[f64], trust: &Trust) -> f64 {
        let (shares, most_noise) = self.shares(held_errors);
        let is_by_frequency = self.rings.len() > 1;
        let of_ring = |(index, (ring, share)): (usize, (&Ring, f64))| {
            let is_lost = is_by_frequency && index < SLOWEST_RINGS && !trust.finds_the_slowest;
            let [near, far] = trust.exponents.map(|exponent| {
                let share =
                    if is_lost { share.max(1.0) } else { share.max(libm::pow(share, exponent)) };
                (ring.power * share - trust.noise.unwrap_or(0.0)).max(0.0)
            });
            ring.missing * near + ring.holes * far
        };
        let missed: f64 = self.rings.iter().zip(shares).enumerate().map(of_ring).sum();
        missed + if trust.noise.is_some() { 0.0 } else { self.surplus * most_noise }
    }

    pub fn most_noise(&self, held_errors: &[f64]) -> f64 {
        self.shares(held_errors).1
    }
}

/// The variance of Gaussian noise whose squares have the same lower quartile. Errors at edges do not move it.
fn by_quartile(squares: &[f64], parts: usize) -> f64 {
    const QUARTILES: [f64; 2] = [0.1015, 0.2877];
    if squares.is_empty() {
        return 0.0;
    }
    *squares.to_vec().select_nth_unstable_by(squares.len() / 4, f64::total_cmp).1
        / QUARTILES[parts - 1]
}

/// Makes each ring's power a mean, and gives it a pool. One with no sample takes its power from the
/// ring within, by the law of an image with edges: frequency to the power −(d + 1).
fn fill_in(rings: &mut [Ring], dimensions: usize) {
    let fall = libm::exp2(-(dimensions as f64 + 1.0) / 2.0);
    let first = rings.iter().position(|ring| ring.measured > 0.0).unwrap_or(0);
    let mut expected = rings[first].power / rings[first].measured / fall.powi(first as i32);
    for index in 0..rings.len() {
        let Ring { power, measured, .. } = rings[index];
        rings[index].power = if measured > 0.0 { power / measured } else { expected };
        expected = fall * rings[index].power;

        let within = |reach: usize| index.saturating_sub(reach)..rings.len().min(index + reach + 1);
        let is_enough = |pool: &Range<usize>| {
            rings[pool.clone()].iter().map(|ring| ring.groups).sum::<usize>() >= POOLED_GROUPS
        };
        rings[index].pool = (0..rings.len()).map(within).find(is_enough).unwrap_or(0..rings.len());
    }
}

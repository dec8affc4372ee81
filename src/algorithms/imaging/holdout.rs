//! The samples that are kept from a solver, to show its error on those that were never taken.
//!
//! Where the density is p, a sample is held out with a chance in proportion to 1 − p. It must be as
//! hard to predict as the missing ones are. So where samples come in
//! runs, as along lines and spokes, its neighbours are held out with it.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;

use super::coverage::{Coverage, DENSE, Space};
use super::regularity::Regularity;
use crate::numerics::axes::{Axis, axes};

const SHARE: f64 = 0.05;
/// A small image gives up more, up to this share, to have so many groups and samples held out.
const LARGEST_SHARE: f64 = 0.15;
const WANTED_GROUPS: f64 = 30.0;
const WANTED_SAMPLES: f64 = 300.0;
const LARGEST_CHANCE: f64 = 0.5;
/// Each readout is held out in so many pieces. Whole ones would be too few to average.
const PIECES: usize = 8;
/// Above this correlation, samples go with their neighbours or their opposites. Below it, leaving
/// those behind makes the estimate too hopeful by less than 0.6 dB.
const CORRELATED: f64 = 0.1;
/// A spoke crosses a tile at a slant, so a tile of frequencies is several runs wide.
const RUNS_IN_A_TILE: f64 = 4.0;
const LONGEST_TILE: usize = 16;

pub struct Holdout {
    /// In order.
    pub samples: Vec<u32>,
    /// The same for those that were held out together.
    pub groups: Vec<u32>,
    /// The sides of the blocks of places that are held out together.
    pub tile: Vec<usize>,
}

impl Holdout {
    pub fn new(coverage: &Coverage, regularity: Regularity) -> Self {
        // Coils unfold a lattice with little to spare, and two lines at once are far harder than what is missing.
        let is_paired = regularity != Regularity::Unfolded && is_mirrored(coverage);
        let tile = tile(coverage);
        let (group_of, groups) = grouped(coverage, &tile, is_paired);
        let mut sizes = vec![0u32; groups];
        let mut densities = vec![0f32; groups];
        for (sample, &group) in group_of.iter().enumerate() {
            sizes[group as usize] += 1;
            densities[group as usize] += coverage.density_at(sample) as f32;
        }
        let taken: Vec<_> = (0..groups).filter(|&group| sizes[group] > 0).collect();
        let density = |group: usize| f64::from(densities[group]) / f64::from(sizes[group]);
        let of_mean =
            coverage.places.iter().position(|&place| Some(place as usize) == coverage.origin());
        let of_mean =
            of_mean.filter(|_| coverage.along.is_empty()).map(|sample| group_of[sample] as usize);

        let samples = group_of.len() as f64;
        let share = (WANTED_GROUPS / taken.len() as f64).max(WANTED_SAMPLES / samples);
        let wanted = share.clamp(SHARE, LARGEST_SHARE) * samples;
        let count = |group: &usize| f64::from(sizes[*group]);
        let sparse_samples: f64 =
            taken.iter().filter(|&&group| density(group) <= DENSE).map(count).sum();
        let spares_the_dense = LARGEST_CHANCE * sparse_samples >= wanted;
        let propensity = |group: usize| match density(group) {
            _ if Some(group) == of_mean => 0.0,
            _ if !coverage.is_of_frequencies() => 1.0,
            p if p > DENSE && spares_the_dense => 0.0,
            p => (1.0 - p).max(1e-3),
        };
        let total: f64 = taken.iter().map(|group| count(group) * propensity(*group)).sum();
        let chance = |group: usize| (wanted * propensity(group) / total).min(LARGEST_CHANCE);

        // One is drawn from each stretch of groups whose chances add up to 1, which spreads them evenly.
        let random = &mut ChaCha8Rng::seed_from_u64(0);
        let mut is_held = vec![false; groups];
        let (mut passed, mut next) = (0.0, random.random::<f64>());
        for &group in taken.iter().filter(|&&group| propensity(group) > 0.0) {
            passed += chance(group);
            while passed > next {
                is_held[group] = true;
                next = next.floor() + 1.0 + random.random::<f64>();
            }
        }

        let samples = (0..).zip(&group_of).filter(|&(_, &group)| is_held[group as usize]);
        let (samples, groups) = samples.unzip();
        Self { samples, groups, tile }
    }

    pub fn group_count(&self) -> usize {
        self.groups.iter().collect::<FxHashSet<_>>().len()
    }

    /// For each of so many samples, its position among the held ones.
    pub fn slots(&self, samples: usize) -> Vec<Option<u32>> {
        let mut slots = vec![None; samples];
        (0..).zip(&self.samples).for_each(|(slot, &sample)| slots[sample as usize] = Some(slot));
        slots
    }
}

/// Each sample's group, and how many groups there could be.
fn grouped(coverage: &Coverage, tile: &[usize], is_paired: bool) -> (Vec<u32>, usize) {
    let Coverage { grid, places, along, readout_length, .. } = coverage;
    let counts: Vec<_> = grid.iter().zip(tile).map(|(side, &tile)| side.div_ceil(tile)).collect();
    let tiles: usize = counts.iter().product();
    let axes = axes(grid);
    let tile_of = |place: u32| {
        let step =
            |index, at: usize| index * counts[at] + axes[at].place_of(place as usize) / tile[at];
        (0..grid.len()).fold(0, step) as u32
    };
    let group_of =
        |&place: &u32| tile_of(if is_paired { place.min(mirror(grid, place)) } else { place });
    let mut groups: Vec<u32> = places.iter().map(group_of).collect();
    for (group, &along) in groups.iter_mut().zip(along) {
        *group += (along as usize * PIECES / readout_length * tiles) as u32;
    }
    (groups, tiles * if along.is_empty() { 1 } else { PIECES })
}

/// The place of the opposite frequency.
fn mirror(grid: &[usize], place: u32) -> u32 {
    let opposite = |(mirrored, stride, rest): (usize, usize, usize), &side: &usize| {
        (
            mirrored + (2 * (side / 2) + side - rest % side) % side * stride,
            stride * side,
            rest / side,
        )
    };
    grid.iter().rev().fold((0, 1, place as usize), opposite).0 as u32
}

/// Whether a sample's opposite is measured more often than a missing one's is, as on spokes. For an
/// image that is nearly real, the opposite sample gives a held one away.
fn is_mirrored(coverage: &Coverage) -> bool {
    let opposite = |place| Some(mirror(&coverage.grid, place) as usize);
    coverage.space == Space::Centred && correlation(coverage, opposite) > CORRELATED
}

/// Of being measured, between a sample and the place that goes with it: 1 less how often that is
/// missing, over how often the density would have it so.
fn correlation(coverage: &Coverage, other: impl Fn(u32) -> Option<usize>) -> f64 {
    let Coverage { space, is_measured, density, places, .. } = coverage;
    let [mut found, mut expected] = [0.0; 2];
    for (place, other) in places.iter().filter_map(|&place| Some((place, other(place)?))) {
        let p = f64::from(density[place as usize]);
        if p <= DENSE || *space == Space::Pixels {
            found += f64::from(!is_measured[other]) / p;
            expected += (1.0 - f64::from(density[other])) / p;
        }
    }
    1.0 - found / expected
}

/// Along each axis, about as long as a run of samples, or of missing pixels.
fn tile(coverage: &Coverage) -> Vec<usize> {
    let Coverage { space, grid, .. } = coverage;
    let by_chance = 3.0 / (coverage.places.len() as f64).sqrt();
    let side = |axis: &Axis| {
        let next = |place: u32| {
            (axis.place_of(place as usize) + 1 < axis.length)
                .then_some(place as usize + axis.stride)
        };
        let correlation = correlation(coverage, next);
        let runs = if *space == Space::Pixels { 1.0 } else { RUNS_IN_A_TILE };
        match correlation > CORRELATED.max(by_chance) {
            true => ((runs / (1.0 - correlation)).round() as usize).min(LONGEST_TILE),
            false => 1,
        }
    };
    match *space == Space::Scrambled || grid.len() == 1 && *space != Space::Pixels {
        true => vec![1; grid.len()],
        false => axes(grid).iter().map(side).collect(),
    }
}

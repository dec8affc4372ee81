//! Where an acquisition's samples lie, among frequencies or among pixels, and how densely.

use crate::numerics::axes::{Axis, axes, outer_sum};
use crate::operator::acquisition::{Acquisition, Transform};
use crate::operator::hadamard::sequency;

/// The density is the mask, smoothed twice by a box that reaches so far to each side.
const REACH: usize = 4;
/// Above this density lies the centre of k-space, without which a solver would do far worse.
pub const DENSE: f64 = 0.9;
/// Below this density there is no sample near enough to stand for a missing one.
const HOLE: f32 = 0.02;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Space {
    /// Frequency 0 is in the middle, and the ends join.
    Centred,
    /// Frequency 0 is in the first corner, as for cosines, and for Hadamard's rows by sequency.
    Cornered,
    Pixels,
    /// Each sample is like any other.
    Scrambled,
}

pub struct Coverage {
    pub space: Space,
    /// The sides of the array of places.
    pub grid: Vec<usize>,
    /// Of each sample. Those along one readout have the same.
    pub places: Vec<u32>,
    /// How far along its readout each sample is. Empty if there is none.
    pub along: Vec<u32>,
    pub readout_length: usize,
    pub is_measured: Vec<bool>,
    /// The share of the places about each that are measured.
    pub density: Vec<f32>,
}

impl Coverage {
    pub fn of(acquisition: &Acquisition) -> Self {
        let Acquisition { shape, transform, rows, .. } = acquisition;
        let encoded = acquisition.encoded_axes();
        let grid: Vec<_> = encoded.iter().map(|&axis| shape[axis]).collect();
        let readouts: Vec<_> = (0..shape.len()).filter(|axis| !encoded.contains(axis)).collect();
        let all = axes(shape);
        let index_among = |chosen: &[usize], place: fn(usize, usize) -> usize| -> Vec<u32> {
            let chosen: Vec<Axis> = chosen.iter().map(|&axis| all[axis]).collect();
            let index = |row: u32| {
                let step = |index, axis: &Axis| {
                    index * axis.length + place(axis.place_of(row as usize), axis.length)
                };
                chosen.iter().fold(0, step) as u32
            };
            rows.iter().copied().map(index).collect()
        };
        let (space, places) = match transform {
            Transform::Fourier { .. } => (Space::Centred, index_among(&encoded, |at, _| at)),
            Transform::Cosine { permutation: None } => (Space::Cornered, rows.to_vec()),
            Transform::Hadamard { permutation: None } => {
                (Space::Cornered, index_among(&encoded, sequency))
            }
            Transform::Cosine { .. } | Transform::Hadamard { .. } => {
                (Space::Scrambled, rows.to_vec())
            }
            Transform::Identity | Transform::Convolution { .. } => (Space::Pixels, rows.to_vec()),
        };
        let along =
            if readouts.is_empty() { Vec::new() } else { index_among(&readouts, |at, _| at) };
        let readout_length = readouts.iter().map(|&axis| shape[axis]).product();
        Self { along, readout_length, ..Self::new(space, grid, places) }
    }

    /// For a matrix. Its rows may outnumber the pixels.
    pub fn of_rows(rows: usize, pixels: usize) -> Self {
        Self::new(Space::Scrambled, vec![pixels.max(rows)], (0..rows as u32).collect())
    }

    fn new(space: Space, grid: Vec<usize>, places: Vec<u32>) -> Self {
        let mut is_measured = vec![false; grid.iter().product()];
        places.iter().for_each(|&place| is_measured[place as usize] = true);
        let density = match space {
            Space::Centred | Space::Cornered => {
                smoothed(&is_measured, &grid, REACH, space == Space::Centred)
            }
            Space::Pixels | Space::Scrambled => {
                vec![places.len() as f32 / is_measured.len() as f32; is_measured.len()]
            }
        };
        Self { space, grid, places, along: Vec::new(), readout_length: 1, is_measured, density }
    }

    pub fn density_at(&self, sample: usize) -> f64 {
        self.density[self.places[sample] as usize].into()
    }

    pub fn is_hole(&self, place: usize) -> bool {
        self.density[place] < HOLE && !self.is_measured[place]
    }

    pub fn hole_share(&self) -> f64 {
        let places = 0..self.density.len();
        places.filter(|&place| self.is_hole(place)).count() as f64 / self.density.len() as f64
    }

    /// The place of the signal's mean, if it has one of its own.
    pub fn origin(&self) -> Option<usize> {
        match self.space {
            Space::Centred => {
                Some(axes(&self.grid).iter().map(|axis| axis.length / 2 * axis.stride).sum())
            }
            Space::Cornered | Space::Scrambled => Some(0),
            Space::Pixels => None,
        }
    }

    pub fn is_of_frequencies(&self) -> bool {
        matches!(self.space, Space::Centred | Space::Cornered)
    }

    /// How many pixels lie deep in a gap, which is wider than `tile` and than chance would leave.
    pub fn pixels_in_gaps(&self, tile: usize) -> usize {
        /// Wider windows cost more, and find no gap that this one misses.
        const FARTHEST: usize = 100;
        let by_chance =
            libm::log(0.01 / self.density.len() as f64) / libm::log1p(-f64::from(self.density[0]));
        let side = libm::pow(by_chance, 1.0 / self.grid.len() as f64).max(tile as f64);
        let near = smoothed(
            &self.is_measured,
            &self.grid,
            ((side / 4.0).ceil() as usize).min(FARTHEST),
            false,
        );
        near.iter().filter(|&&density| density == 0.0).count()
    }
}

/// Each frequency's ring. Ring 0 is the mean, and each further one is half an octave wide.
pub fn rings(grid: &[usize], is_centred: bool) -> Vec<u8> {
    let longest = grid.iter().copied().fold(1, usize::max) as f32;
    let of_axis = |&side: &usize| {
        let zero = if is_centred { side / 2 } else { 0 };
        (0..side).map(|at| (at.abs_diff(zero) as f32 * longest / side as f32).powi(2)).collect()
    };
    let squared_radii: Vec<f32> = outer_sum(&grid.iter().map(of_axis).collect::<Vec<_>>());
    squared_radii
        .into_iter()
        .map(|squared| (squared as u64).checked_ilog2().map_or(0, |log| log as u8 + 1))
        .collect()
}

/// By two boxes, each reaching so far to either side.
fn smoothed(mask: &[bool], grid: &[usize], reach: usize, is_periodic: bool) -> Vec<f32> {
    let width = 2 * reach + 1;
    let mut density: Vec<f32> = mask.iter().map(|&is_measured| f32::from(is_measured)).collect();
    for axis in axes(grid) {
        let length = axis.length;
        let source = |at: usize| match (at + 4 * reach * length - 2 * reach) % (2 * length) {
            within if within < length || is_periodic => within % length,
            beyond => 2 * length - 1 - beyond,
        };
        let sources: Vec<_> = (0..length + 4 * reach).map(source).collect();
        axis.change_lines(&mut density, |lines| {
            let mut padded = Vec::new();
            for line in lines.chunks_exact_mut(length) {
                padded.clear();
                padded.extend(sources.iter().map(|&at| line[at]));
                line.fill(0.0);
                // Two boxes make a triangle.
                for shift in 0..2 * width - 1 {
                    let weight =
                        (width - shift.abs_diff(width - 1)) as f32 / (width * width) as f32;
                    line.iter_mut()
                        .zip(&padded[shift..])
                        .for_each(|(sum, value)| *sum += weight * value);
                }
            }
        });
    }
    density
}

//! One level of the undecimated transform, an axis at a time.

mod rebuild;

use std::array::from_fn;
use std::f64::consts::FRAC_1_SQRT_2;

use pulp::Arch;

use super::blocks;
use super::rows::{Then, combine};
use crate::data::Scalar;
use crate::grid::{Stop, Stopped};
use crate::numerics::cores;
use crate::numerics::daubechies::filters;

/// The buffers of one axis.
#[derive(Default)]
pub struct Room {
    given: Vec<f32>,
    bands: [Vec<f32>; 2],
}

impl Room {
    pub fn for_each_axis(shape: &[usize]) -> Vec<Self> {
        shape.iter().map(|_| Self::default()).collect()
    }
}

#[derive(Clone, Copy)]
pub struct Level<'a, const TAPS: usize> {
    arch: Arch,
    scalar: Scalar,
    /// Low-pass and high-pass.
    filters: [[f32; TAPS]; 2],
    /// From one tap to the next, in entries.
    spacing: usize,
    threshold_squared: f32,
    /// `None` within a piece, which neither polls nor is cut again.
    stop: Option<&'a Stop>,
}

impl<'a, const TAPS: usize> Level<'a, TAPS> {
    pub fn new(
        arch: Arch,
        scalar: Scalar,
        spacing: usize,
        threshold: f32,
        is_mirrored: bool,
        stop: &'a Stop,
    ) -> Self {
        let place = |k: usize| if is_mirrored { TAPS - 1 - k } else { k };
        let filters =
            filters(TAPS / 2).map(|taps| from_fn(|k| (FRAC_1_SQRT_2 * taps[place(k)]) as f32));
        let threshold_squared = (threshold * threshold).max(f32::MIN_POSITIVE);
        Self { arch, scalar, filters, spacing, threshold_squared, stop: Some(stop) }
    }

    fn check(&self) -> Result<(), Stopped> {
        self.stop.map_or(Ok(()), Stop::check)
    }

    /// In slabs, from the first tap to the last.
    fn reach(&self) -> usize {
        (TAPS - 1) * self.spacing
    }

    /// The slabs in a piece, if the first axis is the one to cut.
    fn piece_height(&self, slabs: usize, size: usize) -> Option<usize> {
        self.stop.and(blocks::height(slabs, size, self.reach()))
    }

    /// Lets `work` deal with each piece, in rooms of its own.
    fn share<P>(
        &self,
        shape: &[usize],
        pieces: impl ExactSizeIterator<Item = P> + Send,
        work: impl Fn(&Self, P, &mut [Room]) -> Result<(), Stopped> + Sync,
    ) -> Result<(), Stopped> {
        let within = Self { stop: None, ..*self };
        let in_own_rooms = |piece| {
            work(&within, piece, &mut Room::for_each_axis(shape)).expect("a piece is not stopped");
        };
        cores::try_each(pieces, || self.check(), in_own_rooms)
    }

    /// The slabs under the taps, from this one on.
    fn under(&self, slab: usize, slabs: usize) -> [usize; TAPS] {
        from_fn(|k| (slab + k * self.spacing) % slabs)
    }

    /// How far each tap is along a row of so many numbers.
    fn offsets(&self, length: usize) -> [usize; TAPS] {
        from_fn(|k| k * self.spacing * self.scalar.parts() % length)
    }

    /// The row as each tap sees it.
    fn shifted<'b>(&self, row: &[f32], buffer: &'b mut Vec<f32>) -> [&'b [f32]; TAPS] {
        let offsets = self.offsets(row.len());
        buffer.clear();
        buffer.extend_from_slice(row);
        buffer.extend_from_slice(&row[..offsets.into_iter().fold(0, usize::max)]);
        offsets.map(|offset| &buffer[offset..])
    }

    /// The coarse band.
    pub fn smooth(
        &self,
        shape: &[usize],
        image: &[f32],
        coarse: &mut [f32],
        rooms: &mut [Room],
    ) -> Result<(), Stopped> {
        if let [Room { given, .. }] = rooms {
            combine(self.arch, self.filters[0], self.shifted(image, given), Then::Write, coarse);
            return self.check();
        }
        let size = image.len() / shape[0];
        let Some(height) = self.piece_height(shape[0], size) else {
            return self.smooth_slabs(shape, image, 0, coarse, rooms);
        };
        let pieces = coarse.chunks_mut(height * size).enumerate();
        self.share(shape, pieces, |level, (piece, coarse), rooms| {
            level.smooth_slabs(shape, image, piece * height, coarse, rooms)
        })
    }

    /// `coarse` is for the slabs from `first` on.
    fn smooth_slabs(
        &self,
        shape: &[usize],
        image: &[f32],
        first: usize,
        coarse: &mut [f32],
        rooms: &mut [Room],
    ) -> Result<(), Stopped> {
        let (Room { given, .. }, rooms) = rooms.split_first_mut().expect("a room for each axis");
        let size = image.len() / shape[0];
        given.resize(size, 0.0);
        for (slab, target) in (first..).zip(coarse.chunks_exact_mut(size)) {
            let under = self.under(slab, shape[0]).map(|at| &image[at * size..]);
            combine(self.arch, self.filters[0], under, Then::Write, given);
            self.smooth(&shape[1..], given, target, rooms)?;
        }
        Ok(())
    }
}

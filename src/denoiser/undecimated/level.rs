//! One level of the undecimated transform, an axis at a time.

use std::array::from_fn;
use std::f64::consts::FRAC_1_SQRT_2;

use pulp::Arch;

use super::rows::{Then, combine};
use crate::data::Scalar;
use crate::grid::{Stop, Stopped};
use crate::numerics::daubechies::filters;

/// The buffers of one axis.
#[derive(Default)]
pub struct Room {
    given: Vec<f32>,
    bands: [Vec<f32>; 2],
}

pub struct Level<'a, const TAPS: usize> {
    arch: Arch,
    scalar: Scalar,
    /// Low-pass and high-pass.
    filters: [[f32; TAPS]; 2],
    /// From one tap to the next, in entries.
    spacing: usize,
    threshold_squared: f32,
    stop: &'a Stop,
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
        Self { arch, scalar, filters, spacing, threshold_squared, stop }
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
        let (Room { given, .. }, rooms) = rooms.split_first_mut().expect("a room for each axis");
        let low = self.filters[0];
        if rooms.is_empty() {
            combine(self.arch, low, self.shifted(image, given), Then::Write, coarse);
            return self.stop.check();
        }
        let size = image.len() / shape[0];
        given.resize(size, 0.0);
        for (slab, target) in coarse.chunks_exact_mut(size).enumerate() {
            let under = self.under(slab, shape[0]).map(|at| &image[at * size..]);
            combine(self.arch, low, under, Then::Write, given);
            self.smooth(&shape[1..], given, target, rooms)?;
        }
        Ok(())
    }

    /// The image with its bands shrunk, but for the coarse one, which is replaced if it is given.
    pub fn rebuild(
        &self,
        shape: &[usize],
        image: &[f32],
        coarse: Option<&[f32]>,
        rebuilt: &mut [f32],
        rooms: &mut [Room],
    ) -> Result<(), Stopped> {
        let (room, rooms) = rooms.split_first_mut().expect("a room for each axis");
        if rooms.is_empty() {
            self.rebuild_row(image, coarse, rebuilt, room);
            return self.stop.check();
        }
        let Room { given, bands } = room;
        let size = image.len() / shape[0];
        bands.iter_mut().chain([&mut *given]).for_each(|buffer| buffer.resize(size, 0.0));
        rebuilt.fill(0.0);
        for slab in 0..shape[0] {
            let under = self.under(slab, shape[0]);
            let own_coarse = [coarse.map(|coarse| &coarse[slab * size..][..size]), None];
            for ((filter, coarse), band) in
                self.filters.into_iter().zip(own_coarse).zip(&mut *bands)
            {
                combine(self.arch, filter, under.map(|at| &image[at * size..]), Then::Write, given);
                self.rebuild(&shape[1..], given, coarse, band, rooms)?;
            }
            for (k, at) in under.into_iter().enumerate() {
                let weights = self.filters.map(|filter| filter[k]);
                let target = &mut rebuilt[at * size..][..size];
                combine(self.arch, weights, [&bands[0], &bands[1]], Then::Add, target);
            }
        }
        Ok(())
    }

    fn rebuild_row(
        &self,
        row: &[f32],
        coarse: Option<&[f32]>,
        rebuilt: &mut [f32],
        room: &mut Room,
    ) {
        let Room { given, bands: [padded, _] } = room;
        let shifted = self.shifted(row, given);
        let offsets = self.offsets(row.len());
        let lead = offsets.into_iter().fold(0, usize::max);
        padded.resize(lead + row.len(), 0.0);
        for (half, (filter, coarse)) in self.filters.into_iter().zip([coarse, None]).enumerate() {
            let band = &mut padded[lead..];
            if let Some(coarse) = coarse {
                band.copy_from_slice(coarse);
            } else {
                combine(
                    self.arch,
                    filter,
                    shifted,
                    Then::Shrink(self.scalar, self.threshold_squared),
                    band,
                );
            }
            padded.copy_within(row.len().., 0);
            let then = if half == 0 { Then::Write } else { Then::Add };
            combine(
                self.arch,
                filter,
                offsets.map(|offset| &padded[lead - offset..]),
                then,
                rebuilt,
            );
        }
    }
}

//! The way back: splitting into bands, shrinking them, and adding them up again.

use super::super::blocks::{self, Block};
use super::super::rows::{Then, combine};
use super::{Level, Room};
use crate::grid::Stopped;

impl<const TAPS: usize> Level<'_, TAPS> {
    /// The image with its bands shrunk, but for the coarse one, which is replaced if it is given.
    pub fn rebuild(
        &self,
        shape: &[usize],
        image: &[f32],
        coarse: Option<&[f32]>,
        rebuilt: &mut [f32],
        rooms: &mut [Room],
    ) -> Result<(), Stopped> {
        if let [room] = rooms {
            self.rebuild_row(image, coarse, rebuilt, room);
            return self.check();
        }
        let size = image.len() / shape[0];
        let Some(height) = self.piece_height(shape[0], size) else {
            return self.rebuild_block(shape, image, coarse, Block::whole(rebuilt, size), rooms);
        };
        blocks::fill(rebuilt, size, height, self.reach(), |blocks| {
            self.share(shape, blocks.into_iter(), |level, block, rooms| {
                level.rebuild_block(shape, image, coarse, block, rooms)
            })
        })
    }

    fn rebuild_block(
        &self,
        shape: &[usize],
        image: &[f32],
        coarse: Option<&[f32]>,
        mut block: Block,
        rooms: &mut [Room],
    ) -> Result<(), Stopped> {
        let (Room { given, bands }, rooms) = rooms.split_first_mut().expect("a room for each axis");
        let size = image.len() / shape[0];
        bands.iter_mut().chain([&mut *given]).for_each(|buffer| buffer.resize(size, 0.0));
        block.clear();
        for slab in block.slabs() {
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
                let target = block.slab(at, shape[0]);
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

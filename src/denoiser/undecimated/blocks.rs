//! Cutting an image into blocks of slabs, which can be rebuilt at the same time.
//!
//! A slab adds to the next few as well. What a block adds beyond its end is kept apart, as its
//! spill, until all blocks are done.

use std::ops::Range;

use crate::grid::Stopped;
use crate::numerics::cores::piece_length;

/// A block is at least so many times as high as its spill, which bounds the extra work and memory.
const LEAST_REACHES: usize = 4;
/// A block of more numbers would keep a core for too long, so a later axis is cut.
const LARGEST: usize = 1 << 21;

/// How many slabs of this size make a block, if they are worth cutting.
pub fn height(slabs: usize, size: usize, reach: usize) -> Option<usize> {
    let height = piece_length(2 * size).max(LEAST_REACHES * reach);
    (height < slabs && height * size <= LARGEST).then_some(height)
}

pub struct Block<'a> {
    first: usize,
    /// Of a slab.
    size: usize,
    own: &'a mut [f32],
    spill: &'a mut [f32],
}

impl<'a> Block<'a> {
    /// It wraps around onto itself, and so spills nothing.
    pub fn whole(image: &'a mut [f32], size: usize) -> Self {
        Self { first: 0, size, own: image, spill: &mut [] }
    }

    pub fn slabs(&self) -> Range<usize> {
        self.first..self.first + self.own.len() / self.size
    }

    pub fn clear(&mut self) {
        self.own.fill(0.0);
    }

    /// Where to add to this one of all `slabs`.
    pub fn slab(&mut self, at: usize, slabs: usize) -> &mut [f32] {
        let start = (at + if at < self.first { slabs } else { 0 } - self.first) * self.size;
        match start.checked_sub(self.own.len()) {
            None => &mut self.own[start..][..self.size],
            Some(beyond) => &mut self.spill[beyond..][..self.size],
        }
    }
}

/// Has `rebuild` fill the image's blocks, and then adds their spills.
pub fn fill(
    image: &mut [f32],
    size: usize,
    height: usize,
    reach: usize,
    rebuild: impl FnOnce(Vec<Block>) -> Result<(), Stopped>,
) -> Result<(), Stopped> {
    let slabs = image.len() / size;
    let mut spills = vec![0.0; slabs.div_ceil(height) * reach * size];
    let parts = image.chunks_mut(height * size).zip(spills.chunks_exact_mut(reach * size));
    let block = |(index, (own, spill))| Block { first: index * height, size, own, spill };
    rebuild(parts.enumerate().map(block).collect())?;
    for (index, spill) in spills.chunks_exact(reach * size).enumerate() {
        let end = slabs.min((index + 1) * height);
        for (at, spilt) in (end..).zip(spill.chunks_exact(size)) {
            let slab = &mut image[at % slabs * size..][..size];
            slab.iter_mut().zip(spilt).for_each(|(sum, spilt)| *sum += spilt);
        }
    }
    Ok(())
}

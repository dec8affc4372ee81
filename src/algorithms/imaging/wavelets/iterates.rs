//! The images that the iteration keeps, and the denoiser that moves them on.

use super::Sensor;
use crate::algorithms::imaging::design::Design;
use crate::denoiser::undecimated::{Family, Undecimated};
use crate::grid::{Stop, Stopped};
use crate::numerics::cores;

pub const MOMENTUM: f32 = 0.9;

/// Each step takes the next wavelet. Their artefacts differ, so a mean over the steps has less of any.
struct Recipe {
    wavelets: [Family; 4],
    /// The threshold's fall from one level to the next, beyond that of white noise.
    fall: f32,
}

const USUAL: Recipe = Recipe {
    wavelets: [Family::Daubechies2, Family::Haar, Family::MirroredDaubechies2, Family::Haar],
    fall: 0.8,
};

/// Between given pixels the error is nearly all fine detail, and Haar's wavelets would fill in flat patches.
const INPAINTING: Recipe = Recipe {
    wavelets: [
        Family::Daubechies2,
        Family::Daubechies3,
        Family::MirroredDaubechies2,
        Family::MirroredDaubechies3,
    ],
    fall: 0.5,
};

pub struct Iterates {
    x: Vec<f32>,
    before: Vec<f32>,
    pub z: Vec<f32>,
    denoiser: Undecimated,
    wavelets: [Family; 4],
    steps: usize,
}

impl Iterates {
    pub fn new(design: &Design, shape: &[usize], start: Vec<f32>) -> Self {
        let Recipe { wavelets, fall } = if design.is_inpainting() { INPAINTING } else { USUAL };
        let denoiser = Undecimated::new(shape, design.scalar, levels(design), fall);
        Self { x: start.clone(), before: start.clone(), z: start, denoiser, wavelets, steps: 0 }
    }

    /// Denoises z, which has been pulled towards the data.
    pub fn advance(&mut self, t: f32, stop: &Stop) -> Result<(), Stopped> {
        let family = self.wavelets[self.steps % self.wavelets.len()];
        self.steps += 1;
        std::mem::swap(&mut self.x, &mut self.before);
        self.denoiser.denoise(&self.z, family, t, &mut self.x, stop)?;
        Self::blend(&self.x, &self.before, &mut self.z, |x, before| x + MOMENTUM * (x - before));
        Ok(())
    }

    pub fn write_mean(&self, mean: &mut Vec<f32>) {
        mean.resize(self.x.len(), 0.0);
        Self::blend(&self.x, &self.before, mean, |x, before| (x + before) / 2.0);
    }

    /// Sets each entry of `target` from those of the last two x.
    fn blend(x: &[f32], before: &[f32], target: &mut [f32], rule: impl Fn(f32, f32) -> f32 + Sync) {
        let length = cores::piece_length(2);
        let pieces = target.chunks_mut(length).zip(x.chunks(length)).zip(before.chunks(length));
        cores::each(pieces, |((target, x), before)| {
            for ((target, &x), &before) in target.iter_mut().zip(x).zip(before) {
                *target = rule(x, before);
            }
        });
    }

    /// So many steps from `start` with all samples. It gives the mean over the last round of wavelets.
    pub fn finish(
        mut self,
        mut start: Vec<f32>,
        t: f32,
        steps: usize,
        sensor: &mut dyn Sensor,
        stop: &Stop,
    ) -> Result<Vec<f32>, Stopped> {
        for own in [&mut self.x, &mut self.before, &mut self.z] {
            own.copy_from_slice(&start);
        }
        let (mean, round) = (&mut start, self.wavelets.len());
        mean.fill(0.0);
        for step in 0..steps {
            sensor.pull(&mut self.z, None, stop)?;
            self.advance(t, stop)?;
            if step + round >= steps {
                mean.iter_mut().zip(&self.x).for_each(|(mean, x)| *mean += x / round as f32);
            }
            stop.advance_to(step as f64 / steps as f64);
        }
        Ok(start)
    }
}

/// The coarse band is not shrunk, so it must be a small part of what is measured.
fn levels(design: &Design) -> usize {
    let coarse_share = (design.rate() / 4.0).min(1.0 / 64.0);
    let levels = (-libm::log2(coarse_share) / design.shape.len() as f64).ceil() as usize;
    let longest = design.shape.iter().copied().fold(2, usize::max);
    levels.max(3).min(longest.ilog2() as usize)
}

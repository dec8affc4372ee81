//! A denoiser for whole images: shrinking their periodic undecimated wavelet coefficients.
//!
//! The filters are the orthonormal ones over √2, spread out by 2ʲ at level j, so the synthesis is the
//! adjoint and any size works. The coarse band is left alone, and in d dimensions every other becomes
//!
//! ```text
//! c·|c|²/(|c|² + Tⱼ²)        Tⱼ = t·fʲ·2^(−d(j + 1)/2)
//! ```
//!
//! The power of 2 is the size of white noise in that band, and f lets the threshold fall faster than that. No band is ever stored whole: each slab
//! along the first axis is split, dealt with along the other axes, and added back.

mod blocks;
mod level;
mod rows;

use pulp::Arch;

use crate::data::Scalar;
use crate::grid::{Stop, Stopped};
use level::{Level, Room};

#[derive(Clone, Copy)]
pub enum Family {
    Haar,
    Daubechies2,
    MirroredDaubechies2,
    Daubechies3,
    MirroredDaubechies3,
}

pub struct Undecimated {
    shape: Vec<usize>,
    scalar: Scalar,
    /// The image, smoothed once, twice, and so on.
    coarse: Vec<Vec<f32>>,
    rooms: Vec<Room>,
    fall: f32,
}

impl Undecimated {
    pub fn new(shape: &[usize], scalar: Scalar, levels: usize, fall: f32) -> Self {
        let size = shape.iter().product::<usize>() * scalar.parts();
        Self {
            shape: shape.to_vec(),
            scalar,
            fall,
            coarse: vec![vec![0.0; size]; levels],
            rooms: Room::for_each_axis(shape),
        }
    }

    /// `denoised` is written over.
    pub fn denoise(
        &mut self,
        image: &[f32],
        family: Family,
        t: f32,
        denoised: &mut Vec<f32>,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        let is_mirrored =
            matches!(family, Family::MirroredDaubechies2 | Family::MirroredDaubechies3);
        let with_taps = match family {
            Family::Haar => Self::with_taps::<2>,
            Family::Daubechies2 | Family::MirroredDaubechies2 => Self::with_taps::<4>,
            Family::Daubechies3 | Family::MirroredDaubechies3 => Self::with_taps::<6>,
        };
        with_taps(self, image, is_mirrored, t, denoised, stop)
    }

    fn with_taps<const TAPS: usize>(
        &mut self,
        image: &[f32],
        is_mirrored: bool,
        t: f32,
        denoised: &mut Vec<f32>,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        let Self { shape, scalar, coarse, rooms, fall } = self;
        let per_level = 0.5f32.powi(shape.len() as i32).sqrt();
        let level = |j: usize| {
            let threshold = t * per_level * (*fall * per_level).powi(j as i32);
            Level::<TAPS>::new(Arch::new(), *scalar, 1 << j, threshold, is_mirrored, stop)
        };
        for j in 0..coarse.len() {
            let (finer, own) = coarse.split_at_mut(j);
            level(j).smooth(
                shape,
                finer.last().map_or(image, |finer| finer),
                &mut own[0],
                rooms,
            )?;
        }
        for j in (0..coarse.len()).rev() {
            let finer = if j == 0 { image } else { &coarse[j - 1] };
            level(j).rebuild(shape, finer, Some(&coarse[j]), denoised, rooms)?;
            if j > 0 {
                std::mem::swap(denoised, &mut coarse[j - 1]);
            }
        }
        Ok(())
    }
}

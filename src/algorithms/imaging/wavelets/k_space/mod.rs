//! The step for Fourier samples: z is transformed, its measured entries are replaced by y, and it is
//! transformed back.
//!
//! The image is kept with its readouts as the first axes, so each place along them is a small
//! problem that stays in the cache for all coils. It is also kept rolled by half, as the FFT wants
//! it, which a periodic denoiser cannot notice. With coils, the unknown is x·√Σ|s|², whose own
//! sensitivities have Σ|s|² = 1.

mod step;

use num_complex::{Complex32, Complex64};

use super::Sensor;
use crate::algorithms::imaging::design::Design;
use crate::grid::{Stop, Stopped};
use crate::numerics::axes::{axes, outer_sum};
use crate::numerics::cores;
use crate::numerics::fft::{Fft, as_complex, as_complex_mut};
use crate::numerics::vector::largest;
use crate::operator::acquisition::Acquisition;
use step::Misfits;

/// A slab of more entries, over all coils, would keep a core for too long. It is itself cut up.
const LARGEST_PIECE: usize = 1 << 19;

pub struct KSpace {
    shape: Vec<usize>,
    /// The user's index of each entry.
    order: Vec<u32>,
    fft: Fft<f32>,
    /// The measured places within a slab, which are the same for all.
    places: Vec<u32>,
    /// By slab and place: the sample's position among the held ones.
    slots: Vec<Option<u32>>,
    /// By slab, coil and place, on the scale of the FFT.
    y: Vec<Complex32>,
    /// By slab, coil and pixel. Empty without coils.
    maps: Vec<Complex32>,
    /// From the unknown to x at each pixel, in the user's order. Empty without coils.
    unshading: Vec<f64>,
    unit: f64,
}

impl KSpace {
    pub fn new(design: &Design, acquisition: &Acquisition, y: &[f64]) -> Self {
        let encoded = acquisition.encoded_axes();
        let all = axes(&design.shape);
        let mut sorted: Vec<_> = (0..all.len()).collect();
        sorted.sort_by_key(|axis| encoded.contains(axis));
        let offsets = |axis: &usize| {
            let (length, stride) = (all[*axis].length, all[*axis].stride);
            let roll = if encoded.contains(axis) { length / 2 } else { 0 };
            (0..length).map(|at| ((at + roll) % length * stride) as u32).collect()
        };
        let order: Vec<u32> = outer_sum(&sorted.iter().map(offsets).collect::<Vec<_>>());
        let shape: Vec<_> = sorted.iter().map(|&axis| design.shape[axis]).collect();
        let fft = Fft::new(&axes(&shape[shape.len() - encoded.len()..]));

        let mut sample_at = vec![u32::MAX; order.len()];
        (0..).zip(&*acquisition.rows).for_each(|(sample, &row)| sample_at[row as usize] = sample);
        let is_measured = |place: &u32| sample_at[order[*place as usize] as usize] != u32::MAX;
        let places: Vec<u32> = (0..fft.size() as u32).filter(is_measured).collect();
        let slabs = || order.chunks_exact(fft.size());
        let samples: Vec<usize> = slabs()
            .flat_map(|slab| {
                places.iter().map(|&place| sample_at[slab[place as usize] as usize] as usize)
            })
            .collect();
        let slot_of = design.holdout.slots(samples.len());

        let unit =
            Some(largest(y)).filter(|&top| top > 0.0).unwrap_or(1.0) / (fft.size() as f64).sqrt();
        let factor = (fft.size() as f64).sqrt() / unit;
        let single = |value: Complex64| Complex32::new(value.re as f32, value.im as f32);
        let mut ordered = Vec::with_capacity(y.len() / 2);
        for slab in samples.chunks_exact(places.len()) {
            for coil in as_complex(y).chunks_exact(samples.len()) {
                ordered.extend(slab.iter().map(|&sample| single(coil[sample] * factor)));
            }
        }
        let (mut maps, mut unshading) = (Vec::new(), Vec::new());
        if let Some((coils, shading)) = acquisition.coils().zip(design.shading.as_ref()) {
            unshading.clone_from(&shading.inverse);
            maps.reserve_exact(coils.count() * order.len());
            for slab in slabs() {
                for map in coils.maps() {
                    maps.extend(
                        slab.iter().map(|&at| single(map[at as usize] * unshading[at as usize])),
                    );
                }
            }
        }
        let slots = samples.iter().map(|&sample| slot_of[sample]).collect();
        Self { shape, order, fft, places, slots, y: ordered, maps, unshading, unit }
    }
}

impl Sensor for KSpace {
    fn shape(&self) -> &[usize] {
        &self.shape
    }

    fn pull(
        &mut self,
        z: &mut [f32],
        misfits: Option<&mut [f32]>,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        let entries = self.coil_count() * self.fft.size();
        let slabs = cores::piece_length(8 * entries);
        let images = as_complex_mut(z).chunks_mut(slabs * self.fft.size());
        let mut found = vec![Misfits::new(); images.len()];
        let pieces = images.enumerate().zip(&mut found);
        let pull = |((piece, images), found): ((usize, &mut [Complex32]), &mut Misfits)| {
            *found = self.pull_slabs(piece * slabs, images, misfits.is_some());
        };
        if entries <= LARGEST_PIECE {
            cores::try_each(pieces, || stop.check(), pull)?;
        } else {
            for piece in pieces {
                stop.check()?;
                pull(piece);
            }
        }
        if let Some(misfits) = misfits.map(as_complex_mut) {
            found.into_iter().flatten().for_each(|(at, misfit)| misfits[at] = misfit);
        }
        Ok(())
    }

    fn unit(&self) -> f64 {
        self.unit
    }

    fn image(&self, x: &[f32]) -> Vec<f64> {
        let mut image = vec![[0.0; 2]; self.order.len()];
        for (&at, entry) in self.order.iter().zip(x.as_chunks::<2>().0) {
            let factor = self.unit * self.unshading.get(at as usize).unwrap_or(&1.0);
            image[at as usize] = entry.map(|part| factor * f64::from(part));
        }
        image.into_flattened()
    }
}

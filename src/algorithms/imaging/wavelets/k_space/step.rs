//! The step on some slabs. A slab that is large is itself cut into pieces.

use num_complex::Complex32;
use pulp::{Arch, Simd, WithSimd};

use super::KSpace;
use crate::numerics::cores;
use crate::numerics::fft::Direction;

/// Each with its position among all misfits.
pub type Misfits = Vec<(usize, Complex32)>;

impl KSpace {
    pub(super) fn coil_count(&self) -> usize {
        (self.maps.len() / self.order.len()).max(1)
    }

    /// The step for the slabs from `first` on.
    pub(super) fn pull_slabs(
        &self,
        first: usize,
        images: &mut [Complex32],
        holds_out: bool,
    ) -> Misfits {
        let (size, length) = (self.fft.size(), cores::piece_length(4));
        let scale = (size as f32).recip();
        let rescale = |part: &mut [Complex32]| part.iter_mut().for_each(|entry| *entry *= scale);
        let mut views = vec![Complex32::ZERO; self.maps.len() / self.order.len() * size];
        let mut misfits = Misfits::new();
        for (slab, image) in (first..).zip(images.chunks_exact_mut(size)) {
            if views.is_empty() {
                misfits.extend(self.fit(slab, image, holds_out));
                cores::each(image.chunks_mut(length), rescale);
                continue;
            }
            let maps = &self.maps[slab * views.len()..][..views.len()];
            let coils = cores::piece_length(4 * size) * size;
            cores::each(views.chunks_mut(coils).zip(maps.chunks(coils)), |(views, maps)| {
                for (view, map) in views.chunks_exact_mut(size).zip(maps.chunks_exact(size)) {
                    view.fill(Complex32::ZERO);
                    add_products::<false>(view, map, image);
                }
            });
            misfits.extend(self.fit(slab, &mut views, holds_out));
            cores::each(image.chunks_mut(length).enumerate(), |(piece, part)| {
                let own = piece * length..piece * length + part.len();
                part.fill(Complex32::ZERO);
                for (view, map) in views.chunks_exact(size).zip(maps.chunks_exact(size)) {
                    add_products::<true>(part, &map[own.clone()], &view[own.clone()]);
                }
                rescale(part);
            });
        }
        misfits
    }

    /// `views` is one slab of the image as each coil sees it. It comes back times the FFT's size.
    fn fit(&self, slab: usize, views: &mut [Complex32], holds_out: bool) -> Misfits {
        let length = cores::piece_length(4);
        self.fft.transform(views, Direction::Forward);
        let misfits = cores::map(views.chunks_mut(length).enumerate(), |(piece, part)| {
            self.replace(slab, piece * length, part, holds_out)
        });
        self.fft.transform(views, Direction::Inverse);
        misfits.concat()
    }

    /// Puts y into the part of a slab's transformed views that begins at `start`.
    fn replace(
        &self,
        slab: usize,
        start: usize,
        part: &mut [Complex32],
        holds_out: bool,
    ) -> Misfits {
        let (size, count, coils) = (self.fft.size(), self.places.len(), self.coil_count());
        let scale = (size as f32).sqrt().recip();
        let slots = &self.slots[slab * count..][..count];
        let (end, mut misfits) = (start + part.len(), Misfits::new());
        for coil in start / size..end.div_ceil(size) {
            let y = &self.y[(slab * coils + coil) * count..][..count];
            let index = |place: u32| coil * size + place as usize;
            let [from, to] =
                [start, end].map(|edge| self.places.partition_point(|&place| index(place) < edge));
            for at in from..to {
                let seen = &mut part[index(self.places[at]) - start];
                match slots[at] {
                    Some(slot) if holds_out => {
                        misfits.push((slot as usize * coils + coil, (y[at] - *seen) * scale));
                    }
                    _ => *seen = y[at],
                }
            }
        }
        misfits
    }
}

/// `sums` += a·b, or conj(a)·b.
fn add_products<const CONJUGATE: bool>(sums: &mut [Complex32], a: &[Complex32], b: &[Complex32]) {
    struct Products<'a, const CONJUGATE: bool>(
        &'a mut [Complex32],
        &'a [Complex32],
        &'a [Complex32],
    );

    impl<const CONJUGATE: bool> WithSimd for Products<'_, CONJUGATE> {
        type Output = ();

        #[inline(always)]
        fn with_simd<S: Simd>(self, simd: S) {
            let (sums, last_sums) = S::as_mut_simd_c32s(self.0);
            let ((a, last_a), (b, last_b)) = (S::as_simd_c32s(self.1), S::as_simd_c32s(self.2));
            for ((sum, &a), &b) in sums.iter_mut().zip(a).zip(b) {
                *sum = if CONJUGATE {
                    simd.conj_mul_add_e_c32s(a, b, *sum)
                } else {
                    simd.mul_add_e_c32s(a, b, *sum)
                };
            }
            for ((sum, a), b) in last_sums.iter_mut().zip(last_a).zip(last_b) {
                *sum += if CONJUGATE { a.conj() * b } else { a * b };
            }
        }
    }

    Arch::new().dispatch(Products::<CONJUGATE>(sums, a, b));
}

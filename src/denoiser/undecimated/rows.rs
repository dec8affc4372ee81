//! Weighted sums of rows of an image, in single precision. SIMD is chosen at run time.

use std::array::from_fn;

use pulp::{Arch, Simd, WithSimd};

use crate::data::Scalar;

/// What becomes of a sum c.
#[derive(Clone, Copy)]
pub enum Then {
    Write,
    Add,
    /// c·|c|²/(|c|² + T²) is written, given T².
    Shrink(Scalar, f32),
}

/// Σ weight·source. A source may be longer than the target.
#[inline]
pub fn combine<const K: usize>(
    arch: Arch,
    weights: [f32; K],
    sources: [&[f32]; K],
    then: Then,
    target: &mut [f32],
) {
    arch.dispatch(Sum { weights, sources, then, target });
}

struct Sum<'a, const K: usize> {
    weights: [f32; K],
    sources: [&'a [f32]; K],
    then: Then,
    target: &'a mut [f32],
}

impl<const K: usize> WithSimd for Sum<'_, K> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        // Without SIMD a vector is one number, and cannot hold both parts of a complex one.
        let lanes = if S::F32_LANES > 1 { S::F32_LANES } else { usize::MAX };
        let whole = self.target.len() / lanes * lanes;
        let (vectors, rest) = self.target.split_at_mut(whole);
        let vectors = S::as_mut_simd_f32s(vectors).0;
        let mut sources: [&[S::f32s]; K] = [&[]; K];
        let mut weights = [simd.splat_f32s(0.0); K];
        for k in 0..K {
            sources[k] = &S::as_simd_f32s(self.sources[k]).0[..vectors.len()];
            weights[k] = simd.splat_f32s(self.weights[k]);
        }
        for (at, slot) in vectors.iter_mut().enumerate() {
            let mut c = simd.mul_f32s(weights[0], sources[0][at]);
            for k in 1..K {
                c = simd.mul_add_e_f32s(weights[k], sources[k][at], c);
            }
            *slot = match self.then {
                Then::Write => c,
                Then::Add => simd.add_f32s(*slot, c),
                Then::Shrink(scalar, threshold_squared) => {
                    let power = match scalar {
                        Scalar::Real => simd.mul_f32s(c, c),
                        Scalar::Complex => bytemuck::cast(simd.abs2_c32s(bytemuck::cast(c))),
                    };
                    let whole = simd.add_f32s(power, simd.splat_f32s(threshold_squared));
                    simd.mul_f32s(c, simd.div_f32s(power, whole))
                }
            };
        }
        finish(self.weights, from_fn(|k| &self.sources[k][whole..]), self.then, rest);
    }
}

/// The same for the numbers that do not fill a vector.
#[inline(always)]
fn finish<const K: usize>(weights: [f32; K], sources: [&[f32]; K], then: Then, target: &mut [f32]) {
    for (at, slot) in target.iter_mut().enumerate() {
        let c: f32 = (0..K).map(|k| weights[k] * sources[k][at]).sum();
        *slot = if let Then::Add = then { *slot + c } else { c };
    }
    if let Then::Shrink(scalar, threshold_squared) = then {
        for entry in target.chunks_exact_mut(scalar.parts()) {
            let power: f32 = entry.iter().map(|part| part * part).sum();
            entry.iter_mut().for_each(|part| *part *= power / (power + threshold_squared));
        }
    }
}

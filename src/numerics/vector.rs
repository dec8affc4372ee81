//! Arithmetic on slices. SIMD is chosen at run time.

use pulp::{Arch, Simd, WithSimd};

/// Runs a loop as compiled for the processor's own SIMD. The closure must be `#[inline(always)]`.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    Arch::new().dispatch(work)
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    struct Dot<'a>(&'a [f64], &'a [f64]);

    impl WithSimd for Dot<'_> {
        type Output = f64;

        #[inline(always)]
        fn with_simd<S: Simd>(self, simd: S) -> f64 {
            let ((a, a_rest), (b, b_rest)) = (S::as_simd_f64s(self.0), S::as_simd_f64s(self.1));
            let ((a_fours, a), (b_fours, b)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
            let mut sums = [simd.splat_f64s(0.0); 4];
            for (a, b) in a_fours.iter().zip(b_fours) {
                for lane in 0..4 {
                    sums[lane] = simd.mul_add_e_f64s(a[lane], b[lane], sums[lane]);
                }
            }
            for ((sum, &a), &b) in sums.iter_mut().zip(a).zip(b) {
                *sum = simd.mul_add_e_f64s(a, b, *sum);
            }
            let sum =
                simd.add_f64s(simd.add_f64s(sums[0], sums[1]), simd.add_f64s(sums[2], sums[3]));
            a_rest.iter().zip(b_rest).fold(simd.reduce_sum_f64s(sum), |sum, (a, b)| sum + a * b)
        }
    }

    assert_eq!(a.len(), b.len());
    Arch::new().dispatch(Dot(a, b))
}

/// `target` += `factor`·`addend`.
pub fn add_scaled(target: &mut [f64], factor: f64, addend: &[f64]) {
    struct AddScaled<'a>(&'a mut [f64], f64, &'a [f64]);

    impl WithSimd for AddScaled<'_> {
        type Output = ();

        #[inline(always)]
        fn with_simd<S: Simd>(self, _: S) {
            self.0.iter_mut().zip(self.2).for_each(|(target, addend)| *target += self.1 * addend);
        }
    }

    assert_eq!(target.len(), addend.len());
    Arch::new().dispatch(AddScaled(target, factor, addend));
}

pub fn square(a: &[f64]) -> f64 {
    dot(a, a)
}

pub fn norm(a: &[f64]) -> f64 {
    square(a).sqrt()
}

pub fn norm_1(a: &[f64]) -> f64 {
    a.iter().fold(0.0, |sum, entry| sum + entry.abs())
}

pub fn largest(a: &[f64]) -> f64 {
    a.iter().fold(0.0, |most, entry| entry.abs().max(most))
}

/// As `largest`, but quicker on a long slice, and not finite if any entry is not.
pub fn peak(a: &[f64]) -> f64 {
    // Without their sign, numbers are in the order of their bits, with infinity and then NaN last.
    vectorised(
        #[inline(always)]
        || {
            let top = a.iter().fold(0, |top, entry| top.max(entry.abs().to_bits() as i64));
            f64::from_bits(top as u64)
        },
    )
}

pub fn distance_squared(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}

pub fn scaled(a: &[f64], factor: f64) -> Vec<f64> {
    a.iter().map(|entry| entry * factor).collect()
}

/// Entry by entry.
pub fn multiplied(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a * b).collect()
}

pub fn sum(a: &[f64]) -> f64 {
    a.iter().sum()
}

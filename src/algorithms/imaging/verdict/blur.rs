//! The error of a deblurred image, which no held-out sample shows.
//!
//! With S an image's power at a frequency, g the kernel's squared gain there and σ² the noise, the best
//! linear filter is off by Sσ²/(σ² + gS). S is read from x in the rings that stand clear of the noise.
//! Beyond them it is taken to fall as frequency to the power −d, which is slower than most images do.

use crate::algorithms::imaging::coverage::rings;
use crate::algorithms::imaging::design::Design;
use crate::data::{Scalar, Tensor};
use crate::numerics::axes::axes;
use crate::numerics::fft::as_complex;
use crate::operator::Operator;
use crate::operator::acquisition::Transform;
use crate::operator::convolution::Convolution;
use crate::operator::fourier::Fourier;

const CLEAR: f64 = 4.0;

/// As a sum of squares. `None` unless the operator is a convolution.
pub fn error(design: &Design, x: &[f64], noise: f64) -> Option<f64> {
    let Some(Transform::Convolution { kernel }) = design.transform() else { return None };
    let (shape, pixels) = (&design.shape, design.pixels());
    let noise = noise / design.rate();
    let fourier = Fourier::new(pixels, &axes(shape));
    let powers = |values: &[f64]| {
        as_complex(&fourier.apply(values)).iter().map(|entry| entry.norm_sqr()).collect::<Vec<_>>()
    };
    let mut spike = vec![0.0; 2 * pixels];
    spike[0] = (pixels as f64).sqrt();
    let gains = powers(&Convolution::new(shape, kernel, Scalar::Complex).apply(&spike));
    let found =
        powers(&Tensor::new(shape.clone(), x.to_vec(), design.scalar).into_values(Scalar::Complex));

    let ring_of = rings(shape, true);
    let mut sums = vec![[0.0; 3]; 1 + usize::from(ring_of.iter().copied().fold(0, u8::max))];
    for ((&ring, gain), power) in ring_of.iter().zip(&gains).zip(found) {
        let [count, gains, seen] = &mut sums[usize::from(ring)];
        (*count, *gains, *seen) = (*count + 1.0, *gains + gain, *seen + gain * power);
    }
    let fall = libm::exp2(-(shape.len() as f64) / 2.0);
    let mut spectrum: Vec<f64> = Vec::new();
    for [count, gains, seen] in sums {
        let beyond = fall * spectrum.last().unwrap_or(&0.0);
        spectrum.push(if seen > CLEAR * noise * count { seen / gains } else { beyond });
    }
    let at_frequency = |(&ring, gain): (&u8, &f64)| {
        let power = spectrum[usize::from(ring)];
        power * noise / (noise + gain * power).max(f64::MIN_POSITIVE)
    };
    Some(ring_of.iter().zip(&gains).map(at_frequency).sum())
}

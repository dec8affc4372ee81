//! The smoothest surface through the known pixels: a spline in tension (Smith and Wessel 1990).
//!
//! With L the Laplacian, it makes ‖Lx‖² + κ·xᵀLx least. Conjugate gradients carry values only a pixel
//! or two at a step, so they start from means of the known pixels over ever wider windows.

use crate::grid::{Stop, Stopped};
use crate::numerics::axes::{Axis, axes};
use crate::numerics::conjugate::conjugate_gradients;
use crate::numerics::vector::{add_scaled, sum};

/// κ. From 0.1 to 0.5, six photographs and scans moved by about 0.1 dB.
const TENSION: f64 = 0.25;
const TOLERANCE: f64 = 3e-3;
const MOST_STEPS: usize = 100;
/// A window with this share of the usual count of known pixels has half the say.
const ENOUGH: f64 = 0.1;

/// Writes over the pixels that are not known. Both arrays have an entry for each part of each pixel.
pub fn interpolate(
    image: &mut [f32],
    is_known: &[bool],
    shape: &[usize],
    stop: &Stop,
) -> Result<(), Stopped> {
    let parts = image.len() / shape.iter().product::<usize>();
    let axes: Vec<_> =
        axes(shape).into_iter().map(|axis| Axis { stride: axis.stride * parts, ..axis }).collect();
    let start = from_windows(image, is_known, &axes, stop)?;
    let stiffness = |x: &[f64]| {
        let mut bent = laplacian(x, &axes);
        add_scaled(&mut bent, TENSION, x);
        let mut forces = laplacian(&bent, &axes);
        forces
            .iter_mut()
            .zip(is_known)
            .for_each(|(force, &is_known)| *force *= f64::from(!is_known));
        forces
    };
    let excess =
        conjugate_gradients(&stiffness, stiffness(&start), None, TOLERANCE, MOST_STEPS, || {
            stop.check()
        })?;
    image
        .iter_mut()
        .zip(start)
        .zip(excess)
        .for_each(|((pixel, start), excess)| *pixel = (start - excess) as f32);
    Ok(())
}

/// Each pixel's excess over its neighbours, summed.
fn laplacian(x: &[f64], axes: &[Axis]) -> Vec<f64> {
    let mut sums = vec![0.0; x.len()];
    for &Axis { length, stride } in axes {
        for (sums, x) in sums.chunks_exact_mut(length * stride).zip(x.chunks_exact(length * stride))
        {
            let steps = || x.iter().zip(&x[stride..]).map(|(here, next)| next - here);
            sums.iter_mut().zip(steps()).for_each(|(sum, step)| *sum -= step);
            sums[stride..].iter_mut().zip(steps()).for_each(|(sum, step)| *sum += step);
        }
    }
    sums
}

/// Each missing pixel takes its value from the narrowest windows that hold enough known ones.
fn from_windows(
    image: &[f32],
    is_known: &[bool],
    axes: &[Axis],
    stop: &Stop,
) -> Result<Vec<f64>, Stopped> {
    let mut counts: Vec<_> = is_known.iter().map(|&is_known| f64::from(is_known)).collect();
    let mut sums: Vec<_> =
        image.iter().zip(&counts).map(|(&pixel, count)| count * f64::from(pixel)).collect();
    let mut undecided: Vec<_> = counts.iter().map(|count| 1.0 - count).collect();
    let mut filled = sums.clone();
    let enough = (ENOUGH * sum(&counts) / counts.len() as f64).max(f64::MIN_POSITIVE);
    let longest = axes.iter().map(|axis| axis.length).fold(1, usize::max);
    for spacing in (0..=longest.ilog2()).map(|level| 1 << level) {
        for Axis { length, stride } in axes {
            stop.check()?;
            [sums, counts] =
                [&sums, &counts].map(|values| smoothed(values, length * stride, spacing * stride));
        }
        for (((pixel, undecided), sum), count) in
            filled.iter_mut().zip(&mut undecided).zip(&sums).zip(&counts)
        {
            let say = *undecided / (count + enough);
            *pixel += say * sum;
            *undecided = say * enough;
        }
    }
    Ok(filled)
}

/// By the weights ¼, ½, ¼, so many places apart, within each block.
fn smoothed(values: &[f64], block: usize, apart: usize) -> Vec<f64> {
    let mut smooth: Vec<_> = values.iter().map(|value| value / 2.0).collect();
    let apart = apart.min(block);
    for (smooth, values) in smooth.chunks_exact_mut(block).zip(values.chunks_exact(block)) {
        smooth.iter_mut().zip(&values[apart..]).for_each(|(sum, value)| *sum += value / 4.0);
        smooth[apart..].iter_mut().zip(values).for_each(|(sum, value)| *sum += value / 4.0);
    }
    smooth
}

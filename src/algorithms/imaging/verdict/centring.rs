//! Signs that y does not follow k-space's convention. x then fits y as well as ever.

use super::doubt::Doubt;
use crate::algorithms::imaging::design::Design;
use crate::numerics::axes::{Axis, axes};
use crate::numerics::vector::sum;
use crate::operator::acquisition::{Acquisition, Transform};

/// So many times another stands out beyond chance, as a sum of squares over a whole slice.
const STANDS_OUT: f64 = 4.0;
/// A shorter axis has no middle and edges to compare.
const LEAST_SIDE: usize = 16;

fn long_axes(shape: &[usize]) -> impl Iterator<Item = Axis> {
    axes(shape).into_iter().filter(|axis| axis.length >= LEAST_SIDE)
}

/// The mean over the middle eighth of a profile, and over the eighth about its ends.
fn middle_and_ends(sums: &[f64], counts: &[f64]) -> [f64; 2] {
    let length = sums.len();
    [length / 2, 0].map(|centre| {
        let about = |values: &[f64]| {
            (0..length / 8)
                .map(|at| values[(centre + length - length / 16 + at) % length])
                .sum::<f64>()
        };
        about(sums) / about(counts).max(1.0)
    })
}

/// An image has most of its power at slow frequencies. A sparse signal has as much at all.
pub fn of_k_space(acquisition: &Acquisition, y: &[f64]) -> Option<Doubt> {
    let is_off_centre = |axis: Axis| {
        let [mut sums, mut counts] = [(); 2].map(|()| vec![0.0; axis.length]);
        let places: Vec<_> =
            acquisition.rows.iter().map(|&row| axis.place_of(row as usize)).collect();
        for (&at, [re, im]) in places.iter().cycle().zip(y.as_chunks().0) {
            sums[at] += re * re + im * im;
            counts[at] += 1.0;
        }
        let [middle, ends] = middle_and_ends(&sums, &counts);
        ends > STANDS_OUT * middle
    };
    let is_fourier = matches!(acquisition.transform, Transform::Fourier { .. });
    let is_real = y.iter().skip(1).step_by(2).all(|&im| im == 0.0) && y.iter().any(|&re| re != 0.0);
    if is_fourier && is_real && acquisition.shape.len() > 1 {
        return Some(Doubt::RealKSpace);
    }
    (is_fourier && long_axes(&acquisition.shape).any(is_off_centre))
        .then_some(Doubt::UncentredKSpace)
}

/// A photograph's own edges meet in a seam, and a scan's are dark. Neither belongs in the middle.
pub fn of_image(design: &Design, x: &[f64]) -> Option<Doubt> {
    if !matches!(design.transform(), Some(Transform::Fourier { coils: None, .. }))
        || design.shape.len() < 2
    {
        return None;
    }
    let x = x.as_chunks::<2>().0;
    let is_swapped = |Axis { length, stride }: Axis| {
        let [mut powers, mut jumps] = [(); 2].map(|()| vec![0.0; length]);
        for block in x.chunks_exact(length * stride) {
            for at in 0..length {
                let [own, before] =
                    [at, (at + length - 1) % length].map(|at| &block[at * stride..][..stride]);
                for ([a, b], [c, d]) in own.iter().zip(before) {
                    powers[at] += a * a + b * b;
                    jumps[at] += (a - c).powi(2) + (b - d).powi(2);
                }
            }
        }
        let is_seam = |at: usize| {
            let nearby = [3, 4, 5].iter().flat_map(|step| [at + step, at + length - step]);
            jumps[at] > STANDS_OUT * nearby.map(|at| jumps[at % length]).sum::<f64>() / 6.0
        };
        let [middle, ends] = middle_and_ends(&powers, &vec![1.0; length]);
        let is_hollow = ends > sum(&powers) / length as f64 && ends > STANDS_OUT.powi(2) * middle;
        is_hollow || (is_seam(length / 2) || is_seam(length.div_ceil(2))) && !is_seam(0)
    };
    long_axes(&design.shape).any(is_swapped).then_some(Doubt::UncentredImage)
}

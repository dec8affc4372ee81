//! Daubechies' periodic wavelets, in any number of dimensions.
//!
//! The coefficients are those of PyWavelets' `coeffs_to_array(wavedecn(x, mode="periodization"))`.
//! Where a level has an odd length, PyWavelets repeats a sample and is no longer a basis. Here the
//! last sample joins the coarse half as it is, which keeps the transform orthonormal.
//!
//! Squared entries are taken level by level. That is exact for Haar's wavelets, and otherwise a
//! smoothed picture with the right sums.

use std::sync::Arc;

use super::{Form, Operator};
use crate::numerics::axes::{axes, outer_sum, squeezed};
use crate::numerics::daubechies::filters;
use crate::numerics::vector::{add_scaled, multiplied};

pub struct Wavelet {
    shape: Vec<usize>,
    filters: Filters,
    /// The corner that each level works on, finest first.
    corners: Vec<Vec<usize>>,
}

pub fn basis<const ORDER: usize>(shape: &[usize]) -> Arc<dyn Operator> {
    let shape = squeezed(shape);
    let shortest = shape.iter().copied().min().unwrap_or(1);
    let levels = (shortest / (2 * ORDER - 1)).max(1).ilog2();
    let corner = |level: u32| shape.iter().map(|side| side.div_ceil(1 << level)).collect();
    let corners = (0..levels).map(corner).collect();
    Arc::new(Wavelet { filters: Filters(filters(ORDER)), corners, shape })
}

/// Low-pass and high-pass.
struct Filters([Vec<f64>; 2]);

impl Filters {
    fn squared(&self) -> Self {
        Self(self.0.each_ref().map(|taps| multiplied(taps, taps)))
    }

    /// For the even taps and the odd: where the first of them meets the line's first `2 * pairs`
    /// samples, which wrap around. Each then moves on by two.
    fn starts(&self, pairs: usize) -> [usize; 2] {
        [0, 1].map(|phase| (2 * pairs + phase + 1 - self.0[0].len() / 2) % (2 * pairs))
    }

    fn split(&self, line: &mut [f64], phases: &mut [Vec<f64>; 2]) {
        let (pairs, coarse) = (line.len() / 2, line.len().div_ceil(2));
        for (samples, start) in phases.iter_mut().zip(self.starts(pairs)) {
            samples.clear();
            samples.extend(line.as_chunks::<2>().0.iter().map(|pair| pair[start % 2]));
            samples.rotate_left(start / 2);
            samples.extend_from_within(..self.0[0].len() / 2 - 1);
        }
        line[coarse - 1] = line[line.len() - 1];
        for (filter, start) in self.0.iter().zip([0, coarse]) {
            let band = &mut line[start..][..pairs];
            band.fill(0.0);
            for (tap, &weight) in filter.iter().enumerate() {
                add_scaled(band, weight, &phases[tap % 2][tap / 2..][..pairs]);
            }
        }
    }

    fn join(&self, line: &mut [f64], phases: &mut [Vec<f64>; 2]) {
        let (pairs, coarse) = (line.len() / 2, line.len().div_ceil(2));
        for samples in phases.iter_mut() {
            samples.clear();
            samples.resize(pairs + self.0[0].len() / 2 - 1, 0.0);
        }
        for (filter, start) in self.0.iter().zip([0, coarse]) {
            for (tap, &weight) in filter.iter().enumerate() {
                add_scaled(
                    &mut phases[tap % 2][tap / 2..][..pairs],
                    weight,
                    &line[start..][..pairs],
                );
            }
        }
        line[line.len() - 1] = line[coarse - 1];
        for (samples, start) in phases.iter_mut().zip(self.starts(pairs)) {
            let (samples, wrapped) = samples.split_at_mut(pairs);
            samples.iter_mut().zip(wrapped).for_each(|(sample, more)| *sample += *more);
            samples.rotate_right(start / 2);
            line.as_chunks_mut::<2>()
                .0
                .iter_mut()
                .zip(samples)
                .for_each(|(pair, sample)| pair[start % 2] = *sample);
        }
    }
}

impl Wavelet {
    fn analyse(&self, filters: &Filters, signal: &[f64]) -> Vec<f64> {
        let mut values = signal.to_vec();
        for corner in &self.corners {
            self.change_corner(&mut values, corner, |line, phases| filters.split(line, phases));
        }
        values
    }

    fn synthesise(&self, filters: &Filters, coefficients: &[f64]) -> Vec<f64> {
        let mut values = coefficients.to_vec();
        for corner in self.corners.iter().rev() {
            self.change_corner(&mut values, corner, |line, phases| filters.join(line, phases));
        }
        values
    }

    fn change_corner(
        &self,
        values: &mut [f64],
        corner: &[usize],
        change: impl Fn(&mut [f64], &mut [Vec<f64>; 2]) + Sync,
    ) {
        let (&width, outer) = corner.split_last().expect("a dimension");
        let offsets = outer.iter().zip(axes(&self.shape));
        let offsets = offsets.map(|(&side, axis)| (0..side).map(|at| at * axis.stride).collect());
        let starts: Vec<usize> = outer_sum(&offsets.collect::<Vec<_>>());
        let mut block = Vec::with_capacity(starts.len() * width);
        starts.iter().for_each(|&start| block.extend_from_slice(&values[start..][..width]));
        for axis in axes(corner) {
            axis.change_lines(&mut block, |lines| {
                let mut phases = Default::default();
                lines.chunks_exact_mut(axis.length).for_each(|line| change(line, &mut phases));
            });
        }
        for (&start, row) in starts.iter().zip(block.chunks_exact(width)) {
            values[start..][..width].copy_from_slice(row);
        }
    }
}

impl Operator for Wavelet {
    fn rows(&self) -> usize {
        self.shape.iter().product()
    }

    fn columns(&self) -> usize {
        self.rows()
    }

    fn apply(&self, coefficients: &[f64]) -> Vec<f64> {
        self.synthesise(&self.filters, coefficients)
    }

    fn apply_adjoint(&self, signal: &[f64]) -> Vec<f64> {
        self.analyse(&self.filters, signal)
    }

    fn form(&self) -> Form<'_> {
        Form::OrthonormalRows
    }

    fn apply_squares(&self, v: &[f64]) -> Vec<f64> {
        self.synthesise(&self.filters.squared(), v)
    }

    fn apply_adjoint_squares(&self, w: &[f64]) -> Vec<f64> {
        self.analyse(&self.filters.squared(), w)
    }
}

//! The discrete Fourier transform along some axes of an array. Neither direction is scaled.

use std::sync::Arc;

use num_complex::Complex;
use rustfft::{FftNum, FftPlanner};

use super::axes::Axis;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Inverse,
}

type Plan<T> = Arc<dyn rustfft::Fft<T>>;

pub struct Fft<T> {
    plans: Vec<(Axis, [Plan<T>; 2])>,
}

impl<T: FftNum + Default> Fft<T> {
    pub fn new(axes: &[Axis]) -> Self {
        let mut planner = FftPlanner::new();
        let plan = |&axis: &Axis| {
            (axis, [planner.plan_fft_forward(axis.length), planner.plan_fft_inverse(axis.length)])
        };
        Self { plans: axes.iter().filter(|axis| axis.length > 1).map(plan).collect() }
    }

    /// The factor by which the two directions together multiply an array.
    pub fn size(&self) -> usize {
        self.plans.iter().map(|(axis, _)| axis.length).product()
    }

    /// `values` may be several arrays, end to end.
    pub fn transform(&self, values: &mut [Complex<T>], direction: Direction) {
        for (axis, plans) in &self.plans {
            let plan = &plans[direction as usize];
            axis.change_lines(values, |lines| plan.process(lines));
        }
    }
}

/// Real and imaginary parts that lie side by side, as complex numbers.
pub fn as_complex<T: bytemuck::Pod>(parts: &[T]) -> &[Complex<T>] {
    bytemuck::cast_slice(parts)
}

pub fn as_complex_mut<T: bytemuck::Pod>(parts: &mut [T]) -> &mut [Complex<T>] {
    bytemuck::cast_slice_mut(parts)
}

/// The least length from this one on that has no prime factor above 5.
pub fn quick_length(least: usize) -> usize {
    let without = |mut length: usize, prime: usize| {
        while length.is_multiple_of(prime) {
            length /= prime;
        }
        length
    };
    (least..).find(|&length| [2, 3, 5].into_iter().fold(length, without) == 1).unwrap_or(least)
}

//! Periodic convolution, as `scipy.ndimage.convolve(x, kernel, mode="wrap")`.
//!
//! The kernel's centre is at index ⌊n/2⌋ of each of its axes.

use num_complex::Complex64;

use super::Operator;
use crate::data::{Scalar, Tensor};
use crate::numerics::axes::{axes, outer_sum};
use crate::numerics::fft::{Direction, Fft};

pub struct Convolution {
    scalar: Scalar,
    fft: Fft<f64>,
    /// The spectra of the kernel and of its squared size, over the FFT's factor.
    transfer: Vec<Complex64>,
    transfer_of_squares: Vec<Complex64>,
}

fn entry(parts: &[f64]) -> Complex64 {
    Complex64::new(parts[0], parts.get(1).copied().unwrap_or(0.0))
}

impl Convolution {
    /// The kernel has as many dimensions as `shape`, and is no larger in any. `scalar` is x's.
    pub fn new(shape: &[usize], kernel: &Tensor, scalar: Scalar) -> Self {
        let axes = axes(shape);
        let offsets = kernel.shape.iter().zip(&axes).map(|(&side, axis)| {
            (0..side).map(|at| (at + axis.length - side / 2) % axis.length * axis.stride).collect()
        });
        let places: Vec<usize> = outer_sum(&offsets.collect::<Vec<_>>());
        let fft = Fft::new(&axes);
        let spectrum = |map: fn(Complex64) -> Complex64| {
            let mut values = vec![Complex64::ZERO; fft.size()];
            for (&place, tap) in places.iter().zip(kernel.entries()) {
                values[place] = map(entry(tap)) / fft.size() as f64;
            }
            fft.transform(&mut values, Direction::Forward);
            values
        };
        let transfer = spectrum(|tap| tap);
        let transfer_of_squares = spectrum(|tap| tap.norm_sqr().into());
        Self { scalar, fft, transfer, transfer_of_squares }
    }

    fn filter(&self, x: &[f64], transfer: impl Iterator<Item = Complex64>) -> Vec<f64> {
        let mut values: Vec<_> = x.chunks_exact(self.scalar.parts()).map(entry).collect();
        self.fft.transform(&mut values, Direction::Forward);
        values.iter_mut().zip(transfer).for_each(|(value, gain)| *value *= gain);
        self.fft.transform(&mut values, Direction::Inverse);
        match self.scalar {
            Scalar::Real => values.iter().map(|value| value.re).collect(),
            Scalar::Complex => bytemuck::cast_slice(&values).to_vec(),
        }
    }
}

/// Rounding can leave a sum of squares just below 0.
fn at_least_zero(mut sums: Vec<f64>) -> Vec<f64> {
    sums.iter_mut().for_each(|sum| *sum = sum.max(0.0));
    sums
}

impl Operator for Convolution {
    fn rows(&self) -> usize {
        self.transfer.len() * self.scalar.parts()
    }

    fn columns(&self) -> usize {
        self.rows()
    }

    fn apply(&self, x: &[f64]) -> Vec<f64> {
        self.filter(x, self.transfer.iter().copied())
    }

    fn apply_adjoint(&self, w: &[f64]) -> Vec<f64> {
        self.filter(w, self.transfer.iter().map(Complex64::conj))
    }

    fn apply_squares(&self, v: &[f64]) -> Vec<f64> {
        at_least_zero(self.filter(v, self.transfer_of_squares.iter().copied()))
    }

    fn apply_adjoint_squares(&self, w: &[f64]) -> Vec<f64> {
        at_least_zero(self.filter(w, self.transfer_of_squares.iter().map(Complex64::conj)))
    }
}

//! The centred unitary Fourier transform: `fftshift(fftn(ifftshift(x), norm="ortho"))`.
//!
//! Position 0 and frequency 0 are both at index ⌊n/2⌋ of each axis. A squared entry is taken as the
//! mean over its real and imaginary part.

use super::{Form, Operator};
use crate::numerics::axes::Axis;
use crate::numerics::fft::{Direction, Fft, as_complex_mut};
use crate::numerics::vector::scaled;

pub struct Fourier {
    /// How many complex entries there are, perhaps of several arrays that lie end to end.
    size: usize,
    axes: Vec<Axis>,
    fft: Fft<f64>,
}

impl Fourier {
    pub fn new(size: usize, axes: &[Axis]) -> Self {
        Self { size, axes: axes.to_vec(), fft: Fft::new(axes) }
    }

    fn transform(&self, values: &[f64], direction: Direction) -> Vec<f64> {
        let mut values = scaled(values, (self.fft.size() as f64).sqrt().recip());
        let entries = as_complex_mut(&mut values);
        for Axis { length, stride } in &self.axes {
            let blocks = entries.chunks_exact_mut(length * stride);
            blocks.for_each(|block| block.rotate_left(length / 2 * stride));
        }
        self.fft.transform(entries, direction);
        for Axis { length, stride } in &self.axes {
            let blocks = entries.chunks_exact_mut(length * stride);
            blocks.for_each(|block| block.rotate_right(length / 2 * stride));
        }
        values
    }
}

impl Operator for Fourier {
    fn rows(&self) -> usize {
        2 * self.size
    }

    fn columns(&self) -> usize {
        2 * self.size
    }

    fn apply(&self, x: &[f64]) -> Vec<f64> {
        self.transform(x, Direction::Forward)
    }

    fn apply_adjoint(&self, w: &[f64]) -> Vec<f64> {
        self.transform(w, Direction::Inverse)
    }

    fn form(&self) -> Form<'_> {
        Form::OrthonormalRows
    }

    fn apply_squares(&self, v: &[f64]) -> Vec<f64> {
        let mut means = v.to_vec();
        let among_parts = self.axes.iter().map(|axis| Axis { stride: 2 * axis.stride, ..*axis });
        for axis in among_parts.chain([Axis { length: 2, stride: 1 }]) {
            axis.change_lines(&mut means, |lines| {
                for line in lines.chunks_exact_mut(axis.length) {
                    let mean = line.iter().sum::<f64>() / axis.length as f64;
                    line.fill(mean);
                }
            });
        }
        means
    }

    fn apply_adjoint_squares(&self, w: &[f64]) -> Vec<f64> {
        self.apply_squares(w)
    }
}

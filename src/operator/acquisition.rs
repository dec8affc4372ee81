//! How an instrument measures a signal or an image: some entries of a fast transform of it.

use std::sync::Arc;

use super::coils::Coils;
use super::complex::acting_on;
use super::convolution::Convolution;
use super::fourier::Fourier;
use super::hadamard::Hadamard;
use super::product::{Adjoint, chain};
use super::sampled_dct::SampledDct;
use super::selection::Selection;
use super::{Operator, cosine};
use crate::data::{Scalar, Tensor};
use crate::numerics::axes::{Axis, axes};

#[derive(Clone)]
pub struct Acquisition {
    /// x's, with no side of 1 unless it is the only one.
    pub shape: Vec<usize>,
    pub scalar: Scalar,
    pub transform: Transform,
    /// The distinct entries of the transform that are measured, in y's order. With coils, y has
    /// them for one coil after another.
    pub rows: Arc<[u32]>,
}

/// A permutation is of x's entries, and comes first.
#[derive(Clone)]
pub enum Transform {
    /// Along all axes but the readouts, where y is still in the image's own space.
    Fourier {
        coils: Option<Arc<Coils>>,
        readouts: Vec<usize>,
    },
    Cosine {
        permutation: Option<Arc<[u32]>>,
    },
    Hadamard {
        permutation: Option<Arc<[u32]>>,
    },
    Identity,
    Convolution {
        kernel: Arc<Tensor>,
    },
}

impl Acquisition {
    pub fn pixels(&self) -> usize {
        self.shape.iter().product()
    }

    pub fn coils(&self) -> Option<&Arc<Coils>> {
        if let Transform::Fourier { coils, .. } = &self.transform { coils.as_ref() } else { None }
    }

    pub fn coil_count(&self) -> usize {
        self.coils().map_or(1, |coils| coils.count())
    }

    /// The positions of the axes that are transformed.
    pub fn encoded_axes(&self) -> Vec<usize> {
        let is_readout = |axis: &usize| matches!(&self.transform, Transform::Fourier { readouts, .. } if readouts.contains(axis));
        (0..self.shape.len()).filter(|axis| !is_readout(axis)).collect()
    }

    /// Whether each entry of the transform is measured.
    pub fn mask(&self) -> Vec<bool> {
        let mut mask = vec![false; self.pixels()];
        self.rows.iter().for_each(|&row| mask[row as usize] = true);
        mask
    }

    /// From the whole transform to y.
    pub fn sampling(&self) -> Selection {
        Selection::new(&self.rows, self.pixels(), self.coil_count(), self.scalar)
    }

    pub fn operator(&self) -> Arc<dyn Operator> {
        let Self { shape, scalar, transform, rows } = self;
        let (pixels, scalar) = (self.pixels(), *scalar);
        let sampled = |whole| chain(Arc::new(self.sampling()), whole);
        let permuted = |a, permutation: &Option<Arc<[u32]>>| match permutation {
            Some(order) => chain(a, Arc::new(Selection::new(order, pixels, 1, scalar))),
            None => a,
        };
        match transform {
            Transform::Fourier { coils, .. } => {
                let all = axes(shape);
                let encoded: Vec<Axis> =
                    self.encoded_axes().iter().map(|&axis| all[axis]).collect();
                let a = sampled(Arc::new(Fourier::new(self.coil_count() * pixels, &encoded)));
                coils.iter().fold(a, |a, coils| chain(a, coils.clone()))
            }
            Transform::Cosine { permutation } if shape.len() == 1 => {
                let frequencies = rows.iter().map(|&row| row as usize).collect();
                permuted(
                    acting_on(scalar, Arc::new(SampledDct::new(pixels, frequencies))),
                    permutation,
                )
            }
            Transform::Cosine { permutation } => permuted(
                sampled(acting_on(scalar, Arc::new(Adjoint(cosine::basis(shape))))),
                permutation,
            ),
            Transform::Hadamard { permutation } => {
                permuted(sampled(acting_on(scalar, Arc::new(Hadamard(pixels)))), permutation)
            }
            Transform::Identity => Arc::new(self.sampling()),
            Transform::Convolution { kernel } => {
                sampled(Arc::new(Convolution::new(shape, kernel, scalar)))
            }
        }
    }
}

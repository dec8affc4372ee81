//! An image as each of several coils sees it: multiplied by that coil's complex sensitivity.

use num_complex::Complex64;

use super::Operator;
use crate::numerics::fft::{as_complex, as_complex_mut};

pub struct Coils {
    /// One coil after another.
    pub sensitivities: Vec<f64>,
    pub pixels: usize,
}

impl Coils {
    pub fn count(&self) -> usize {
        self.sensitivities.len() / (2 * self.pixels)
    }

    pub fn maps(&self) -> impl Iterator<Item = &[Complex64]> {
        as_complex(&self.sensitivities).chunks_exact(self.pixels)
    }

    /// Σ|s|² at each pixel.
    pub fn gains(&self) -> Vec<f64> {
        let mut gains = vec![0.0; self.pixels];
        for map in self.maps() {
            gains.iter_mut().zip(map).for_each(|(gain, s)| *gain += s.norm_sqr());
        }
        gains
    }

    fn spread(&self, x: &[f64], term: impl Fn(Complex64, Complex64) -> Complex64) -> Vec<f64> {
        let mut seen = Vec::with_capacity(self.count() * self.pixels);
        for map in self.maps() {
            seen.extend(
                map.iter().zip(as_complex(x)).map(|(&s, &x)| term(s, x)).map(|z| [z.re, z.im]),
            );
        }
        seen.into_flattened()
    }

    fn gather_with(&self, w: &[f64], term: impl Fn(Complex64, Complex64) -> Complex64) -> Vec<f64> {
        let mut sums = vec![0.0; 2 * self.pixels];
        for (map, seen) in self.maps().zip(as_complex(w).chunks_exact(self.pixels)) {
            let terms = as_complex_mut(&mut sums).iter_mut().zip(map).zip(seen);
            terms.for_each(|((sum, &s), &w)| *sum += term(s, w));
        }
        sums
    }
}

/// The variances of the two parts of s·x, from those of x's.
fn variances(s: Complex64, v: Complex64) -> Complex64 {
    let (straight, crossed) = (s.re * s.re, s.im * s.im);
    Complex64::new(straight * v.re + crossed * v.im, crossed * v.re + straight * v.im)
}

impl Operator for Coils {
    fn rows(&self) -> usize {
        self.sensitivities.len()
    }

    fn columns(&self) -> usize {
        2 * self.pixels
    }

    fn apply(&self, x: &[f64]) -> Vec<f64> {
        self.spread(x, |s, x| s * x)
    }

    fn apply_adjoint(&self, w: &[f64]) -> Vec<f64> {
        self.gather_with(w, |s, w| s.conj() * w)
    }

    fn work(&self) -> f64 {
        2.0 * self.rows() as f64
    }

    fn apply_squares(&self, v: &[f64]) -> Vec<f64> {
        self.spread(v, variances)
    }

    fn apply_adjoint_squares(&self, w: &[f64]) -> Vec<f64> {
        self.gather_with(w, variances)
    }
}

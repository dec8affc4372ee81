//! The cosine basis of the DCT-II, as SciPy's with `norm="ortho"`:
//!
//! ```text
//! Ψₙₖ = √(2/N)·cos(πk(2n + 1)/2N)        Ψₙ₀ = √(1/N)
//! ```
//!
//! For k > 0, NΨ²ₙₖ is 1 plus the cosine of frequency 2k. So products with Ψ² are transforms too.

use std::cmp::Ordering;
use std::sync::Arc;

use super::{Form, Operator, separable};
use crate::numerics::dct::Dct;
use crate::numerics::vector::sum;

pub struct Cosine(pub(super) Dct);

pub fn basis(shape: &[usize]) -> Arc<dyn Operator> {
    separable::on_each_axis(shape, |length| Arc::new(Cosine::new(length)))
}

impl Cosine {
    pub fn new(length: usize) -> Self {
        Self(Dct::new(length))
    }

    /// The frequency below N that has the same cosine as twice this one, and the factor that makes
    /// its column of Ψ the varying part of this one's square.
    fn doubled(&self, frequency: usize) -> Option<(usize, f64)> {
        let length = self.rows();
        let factor = (2.0 * length as f64).sqrt().recip();
        match (2 * frequency).cmp(&length) {
            _ if frequency == 0 => None,
            Ordering::Less => Some((2 * frequency, factor)),
            Ordering::Equal => None,
            Ordering::Greater => Some((2 * (length - frequency), -factor)),
        }
    }

    /// Ψ²v, for a v that is 0 but at these frequencies.
    pub(super) fn spread(&self, v: impl Iterator<Item = (usize, f64)> + Clone) -> Vec<f64> {
        let mean = v.clone().map(|(_, variance)| variance).sum::<f64>() / self.rows() as f64;
        let waves = v.filter_map(|(frequency, variance)| {
            self.doubled(frequency)
                .map(|(doubled, factor)| (self.0.row(doubled), factor * variance))
        });
        let mut sums = self.0.signal(waves);
        sums.iter_mut().for_each(|wave| *wave = (mean + *wave).max(0.0));
        sums
    }
}

impl Operator for Cosine {
    fn rows(&self) -> usize {
        self.0.length()
    }

    fn columns(&self) -> usize {
        self.0.length()
    }

    fn apply(&self, coefficients: &[f64]) -> Vec<f64> {
        self.0.signal(
            coefficients
                .iter()
                .enumerate()
                .map(|(frequency, &value)| (self.0.row(frequency), value)),
        )
    }

    fn apply_adjoint(&self, signal: &[f64]) -> Vec<f64> {
        self.0.coefficients(signal, (0..signal.len()).map(|frequency| self.0.row(frequency)))
    }

    fn form(&self) -> Form<'_> {
        Form::OrthonormalRows
    }

    fn apply_squares(&self, v: &[f64]) -> Vec<f64> {
        self.spread(v.iter().copied().enumerate())
    }

    fn apply_adjoint_squares(&self, w: &[f64]) -> Vec<f64> {
        let waves = self.apply_adjoint(w);
        let mean = sum(w) / w.len() as f64;
        let weighted_square = |frequency| {
            let wave =
                self.doubled(frequency).map_or(0.0, |(doubled, factor)| factor * waves[doubled]);
            (mean + wave).max(0.0)
        };
        (0..w.len()).map(weighted_square).collect()
    }
}

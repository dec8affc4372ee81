//! Chosen rows of the orthonormal DCT-II: `y = dct(x)[frequencies]`.

use std::sync::Arc;

use super::cosine::Cosine;
use super::{Form, Operator};
use crate::numerics::dct::{Dct, Row};

pub struct SampledDct {
    cosine: Cosine,
    frequencies: Vec<usize>,
}

struct Rough(Dct<f32>, Vec<Row<f32>>);

impl SampledDct {
    /// The frequencies are distinct, and below `length`.
    pub fn new(length: usize, frequencies: Vec<usize>) -> Self {
        Self { cosine: Cosine::new(length), frequencies }
    }

    fn dct_rows(&self) -> impl ExactSizeIterator<Item = Row<f64>> {
        self.frequencies.iter().map(|&frequency| self.cosine.0.row(frequency))
    }
}

impl Operator for SampledDct {
    fn rows(&self) -> usize {
        self.frequencies.len()
    }

    fn columns(&self) -> usize {
        self.cosine.rows()
    }

    fn apply(&self, x: &[f64]) -> Vec<f64> {
        self.cosine.0.coefficients(x, self.dct_rows())
    }

    fn apply_adjoint(&self, w: &[f64]) -> Vec<f64> {
        self.cosine.0.signal(self.dct_rows().zip(w.iter().copied()))
    }

    fn form(&self) -> Form<'_> {
        Form::OrthonormalRows
    }

    fn rough(&self) -> Option<Arc<dyn Operator>> {
        let dct = Dct::new(self.columns());
        let rows = self.frequencies.iter().map(|&frequency| dct.row(frequency)).collect();
        Some(Arc::new(Rough(dct, rows)))
    }

    fn apply_squares(&self, v: &[f64]) -> Vec<f64> {
        let all = self.cosine.apply_adjoint_squares(v);
        self.frequencies.iter().map(|&frequency| all[frequency]).collect()
    }

    fn apply_adjoint_squares(&self, w: &[f64]) -> Vec<f64> {
        self.cosine.spread(self.frequencies.iter().copied().zip(w.iter().copied()))
    }
}

impl Operator for Rough {
    fn rows(&self) -> usize {
        self.1.len()
    }

    fn columns(&self) -> usize {
        self.0.length()
    }

    fn apply(&self, x: &[f64]) -> Vec<f64> {
        self.0.coefficients(x, self.1.iter().copied())
    }

    fn apply_adjoint(&self, w: &[f64]) -> Vec<f64> {
        self.0.signal(self.1.iter().copied().zip(w.iter().copied()))
    }
}

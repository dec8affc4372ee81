//! Some entries of a vector, in any order. With all of them it is a permutation.

use super::{Form, Operator};
use crate::data::Scalar;
use crate::numerics::cores;

pub struct Selection {
    /// Distinct places among the real numbers.
    places: Vec<u32>,
    columns: usize,
}

impl Selection {
    /// The same distinct entries from each of `blocks` vectors of this length, which lie end to end.
    pub fn new(chosen: &[u32], length: usize, blocks: usize, scalar: Scalar) -> Self {
        let parts = scalar.parts() as u32;
        let mut places = Vec::with_capacity(blocks * chosen.len() * scalar.parts());
        for start in (0..blocks).map(|block| (block * length) as u32) {
            for entry in chosen {
                places.extend((0..parts).map(|part| (start + entry) * parts + part));
            }
        }
        Self { places, columns: blocks * length * scalar.parts() }
    }
}

impl Operator for Selection {
    fn rows(&self) -> usize {
        self.places.len()
    }

    fn columns(&self) -> usize {
        self.columns
    }

    fn apply(&self, x: &[f64]) -> Vec<f64> {
        let (mut chosen, length) = (vec![0.0; self.places.len()], cores::piece_length(8));
        cores::each(chosen.chunks_mut(length).zip(self.places.chunks(length)), |(own, places)| {
            own.iter_mut().zip(places).for_each(|(value, &place)| *value = x[place as usize]);
        });
        chosen
    }

    fn apply_adjoint(&self, w: &[f64]) -> Vec<f64> {
        let mut x = vec![0.0; self.columns];
        self.places.iter().zip(w).for_each(|(&place, &value)| x[place as usize] = value);
        x
    }

    fn form(&self) -> Form<'_> {
        Form::OrthonormalRows
    }

    fn work(&self) -> f64 {
        self.columns as f64
    }

    fn apply_squares(&self, v: &[f64]) -> Vec<f64> {
        self.apply(v)
    }

    fn apply_adjoint_squares(&self, w: &[f64]) -> Vec<f64> {
        self.apply_adjoint(w)
    }
}

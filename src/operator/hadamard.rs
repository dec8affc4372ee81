//! The Walsh–Hadamard transform in Sylvester's order: `scipy.linalg.hadamard(n) @ x / √n`.

use super::{Form, Operator};
use crate::numerics::vector::{scaled, sum};

/// Its length is a power of two.
pub struct Hadamard(pub usize);

/// How often a row changes sign, which is its place in order of frequency.
pub fn sequency(row: usize, length: usize) -> usize {
    let gray = row.reverse_bits().checked_shr(usize::BITS - length.ilog2()).unwrap_or(0);
    (0..length.ilog2()).fold(0, |changes, shift| changes ^ (gray >> shift))
}

/// Halves are finished one at a time, so most of the work is in the cache.
fn transform(values: &mut [f64]) {
    if let [a, b, c, d] = values {
        let [sums, differences] = [[*a + *b, *c + *d], [*a - *b, *c - *d]];
        (*a, *c) = (sums[0] + sums[1], sums[0] - sums[1]);
        (*b, *d) = (differences[0] + differences[1], differences[0] - differences[1]);
    } else if values.len() > 1 {
        let (left, right) = values.split_at_mut(values.len() / 2);
        transform(left);
        transform(right);
        left.iter_mut().zip(right).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
    }
}

impl Operator for Hadamard {
    fn rows(&self) -> usize {
        self.0
    }

    fn columns(&self) -> usize {
        self.0
    }

    fn apply(&self, x: &[f64]) -> Vec<f64> {
        let mut values = scaled(x, (self.0 as f64).sqrt().recip());
        transform(&mut values);
        values
    }

    fn apply_adjoint(&self, w: &[f64]) -> Vec<f64> {
        self.apply(w)
    }

    fn form(&self) -> Form<'_> {
        Form::OrthonormalRows
    }

    fn apply_squares(&self, v: &[f64]) -> Vec<f64> {
        vec![sum(v) / self.0 as f64; self.0]
    }

    fn apply_adjoint_squares(&self, w: &[f64]) -> Vec<f64> {
        self.apply_squares(w)
    }
}

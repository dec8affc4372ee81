//! The Walsh–Hadamard transform in Sylvester's order: `scipy.linalg.hadamard(n) @ x / √n`.

use super::{Form, Operator};
use crate::numerics::cores;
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
        join((left, right));
    }
}

fn join((left, right): (&mut [f64], &mut [f64])) {
    left.iter_mut().zip(right).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
}

/// The same sums, with the blocks and then each round of joins shared out.
fn transform_in_pieces(values: &mut [f64]) {
    let block = cores::piece_length(8).next_power_of_two();
    cores::each(values.chunks_mut(block), transform);
    for half in (block.ilog2()..values.len().ilog2()).map(|round| 1 << round) {
        let pairs = values.chunks_exact_mut(2 * half).flat_map(|whole| {
            let (left, right) = whole.split_at_mut(half);
            left.chunks_mut(block).zip(right.chunks_mut(block))
        });
        cores::each(Vec::from_iter(pairs).into_iter(), join);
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
        transform_in_pieces(&mut values);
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

//! Haar wavelets, for any length.
//!
//! Coefficient 0 is the mean's. Any other belongs to the wavelet that changes sign just before
//! that sample. The transform joins neighbouring blocks, finest first, each by one reflection.

use std::sync::Arc;

use super::{Form, Operator, wavelet};
use crate::numerics::axes::squeezed;

pub struct Haar(pub usize);

/// In more dimensions it is the first of Daubechies' bases.
pub fn basis(shape: &[usize]) -> Arc<dyn Operator> {
    match squeezed(shape)[..] {
        [length] => Arc::new(Haar(length)),
        _ => wavelet::basis::<1>(shape),
    }
}

/// Joins the blocks that start at `left` and `right`, of which the first has `share` of the samples.
struct Merge {
    left: usize,
    right: usize,
    share: f64,
}

impl Merge {
    /// It is its own inverse.
    fn reflect(self, mut values: Vec<f64>) -> Vec<f64> {
        let (cosine, sine) = (self.share.sqrt(), (1.0 - self.share).sqrt());
        let (left, right) = (values[self.left], values[self.right]);
        values[self.left] = cosine * left + sine * right;
        values[self.right] = sine * left - cosine * right;
        values
    }

    /// The same with each entry squared. Only one path joins a sample to a coefficient, so the
    /// product of these is the square of the product.
    fn blend(self, mut values: Vec<f64>) -> Vec<f64> {
        let (left, right) = (values[self.left], values[self.right]);
        values[self.left] = self.share * left + (1.0 - self.share) * right;
        values[self.right] = (1.0 - self.share) * left + self.share * right;
        values
    }
}

/// Finest first.
fn merges(length: usize) -> impl DoubleEndedIterator<Item = Merge> {
    (0..length.next_power_of_two().ilog2()).flat_map(move |level| {
        let block = 1 << level;
        (block..length).step_by(2 * block).map(move |right| {
            let share = block as f64 / (block + block.min(length - right)) as f64;
            Merge { left: right - block, right, share }
        })
    })
}

impl Operator for Haar {
    fn rows(&self) -> usize {
        self.0
    }

    fn columns(&self) -> usize {
        self.0
    }

    fn apply(&self, coefficients: &[f64]) -> Vec<f64> {
        merges(self.0).rfold(coefficients.to_vec(), |values, merge| merge.reflect(values))
    }

    fn apply_adjoint(&self, signal: &[f64]) -> Vec<f64> {
        merges(self.0).fold(signal.to_vec(), |values, merge| merge.reflect(values))
    }

    fn form(&self) -> Form<'_> {
        Form::OrthonormalRows
    }

    fn apply_squares(&self, v: &[f64]) -> Vec<f64> {
        merges(self.0).rfold(v.to_vec(), |values, merge| merge.blend(values))
    }

    fn apply_adjoint_squares(&self, w: &[f64]) -> Vec<f64> {
        merges(self.0).fold(w.to_vec(), |values, merge| merge.blend(values))
    }
}

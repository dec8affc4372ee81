//! An orthonormal transform of vectors, applied along each axis of an array.

use std::sync::Arc;

use super::{Form, Operator};
use crate::numerics::axes::{Axis, axes, squeezed};

struct Separable {
    size: usize,
    factors: Vec<(Axis, Arc<dyn Operator>)>,
}

pub fn on_each_axis(
    shape: &[usize],
    of_length: fn(usize) -> Arc<dyn Operator>,
) -> Arc<dyn Operator> {
    let shape = squeezed(shape);
    if let [length] = shape[..] {
        return of_length(length);
    }
    let factors = axes(&shape).into_iter().map(|axis| (axis, of_length(axis.length))).collect();
    Arc::new(Separable { size: shape.iter().product(), factors })
}

impl Separable {
    fn each(
        &self,
        values: &[f64],
        map: impl Fn(&dyn Operator, &[f64]) -> Vec<f64> + Sync,
    ) -> Vec<f64> {
        let mut values = values.to_vec();
        for (axis, factor) in &self.factors {
            axis.change_lines(&mut values, |lines| {
                for line in lines.chunks_exact_mut(axis.length) {
                    let changed = map(&**factor, line);
                    line.copy_from_slice(&changed);
                }
            });
        }
        values
    }
}

impl Operator for Separable {
    fn rows(&self) -> usize {
        self.size
    }

    fn columns(&self) -> usize {
        self.size
    }

    fn apply(&self, x: &[f64]) -> Vec<f64> {
        self.each(x, |factor, line| factor.apply(line))
    }

    fn apply_adjoint(&self, w: &[f64]) -> Vec<f64> {
        self.each(w, |factor, line| factor.apply_adjoint(line))
    }

    fn form(&self) -> Form<'_> {
        Form::OrthonormalRows
    }

    fn apply_squares(&self, v: &[f64]) -> Vec<f64> {
        self.each(v, |factor, line| factor.apply_squares(line))
    }

    fn apply_adjoint_squares(&self, w: &[f64]) -> Vec<f64> {
        self.each(w, |factor, line| factor.apply_adjoint_squares(line))
    }
}

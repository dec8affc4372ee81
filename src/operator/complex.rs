//! Operators on complex vectors, made from real ones.

use std::sync::Arc;

use faer::Mat;

use super::{Form, Operator};
use crate::data::{Matrix, Scalar, Sparse};

/// A real operator, applied to the real and the imaginary part alike.
struct OnBothParts(Arc<dyn Operator>);

/// For vectors of this kind.
pub fn acting_on(scalar: Scalar, real: Arc<dyn Operator>) -> Arc<dyn Operator> {
    match scalar {
        Scalar::Real => real,
        Scalar::Complex => Arc::new(OnBothParts(real)),
    }
}

fn on_each_part(values: &[f64], map: impl Fn(&[f64]) -> Vec<f64>) -> Vec<f64> {
    let part =
        |at: usize| values.as_chunks::<2>().0.iter().map(|pair| pair[at]).collect::<Vec<_>>();
    let [real, imaginary] = [0, 1].map(|at| map(&part(at)));
    real.into_iter().zip(imaginary).map(<[f64; 2]>::from).collect::<Vec<_>>().into_flattened()
}

impl Operator for OnBothParts {
    fn rows(&self) -> usize {
        2 * self.0.rows()
    }

    fn columns(&self) -> usize {
        2 * self.0.columns()
    }

    fn apply(&self, x: &[f64]) -> Vec<f64> {
        on_each_part(x, |part| self.0.apply(part))
    }

    fn apply_adjoint(&self, w: &[f64]) -> Vec<f64> {
        on_each_part(w, |part| self.0.apply_adjoint(part))
    }

    fn form(&self) -> Form<'_> {
        if let Form::OrthonormalRows = self.0.form() {
            Form::OrthonormalRows
        } else {
            Form::Implicit
        }
    }

    fn work(&self) -> f64 {
        2.0 * self.0.work()
    }

    fn apply_squares(&self, v: &[f64]) -> Vec<f64> {
        on_each_part(v, |part| self.0.apply_squares(part))
    }

    fn apply_adjoint_squares(&self, w: &[f64]) -> Vec<f64> {
        on_each_part(w, |part| self.0.apply_adjoint_squares(part))
    }
}

/// The real matrix in which each entry a + ib has become the block [a −b; b a].
pub fn in_blocks(real: Matrix, imaginary: Option<Matrix>) -> Matrix {
    let [rows, columns] = real.shape().map(|side| 2 * side);
    match (real, imaginary) {
        (Matrix::Sparse(real), imaginary @ (None | Some(Matrix::Sparse(_)))) => {
            let mut entries = Vec::new();
            let mut put =
                |row: usize, column: usize, value| entries.push((row as u32, column as u32, value));
            for (row, column, a) in real.entries() {
                put(2 * row, 2 * column, a);
                put(2 * row + 1, 2 * column + 1, a);
            }
            if let Some(Matrix::Sparse(imaginary)) = imaginary {
                for (row, column, b) in imaginary.entries() {
                    put(2 * row, 2 * column + 1, -b);
                    put(2 * row + 1, 2 * column, b);
                }
            }
            Matrix::Sparse(Sparse::new([rows, columns], entries))
        }
        (real, imaginary) => {
            let (real, imaginary) = (real.into_dense(), imaginary.map(Matrix::into_dense));
            Matrix::Dense(Mat::from_fn(rows, columns, |row, column| {
                let place = (row / 2, column / 2);
                let b = || imaginary.as_ref().map_or(0.0, |imaginary| imaginary[place]);
                match (row % 2, column % 2) {
                    (0, 1) => -b(),
                    (1, 0) => b(),
                    _ => real[place],
                }
            }))
        }
    }
}

//! A matrix with every entry stored, by columns.

use faer::Mat;
use pulp::{Arch, Simd, WithSimd};

use super::column::{map_runs, nonzeros, run_length, sum_runs, total};
use super::{Column, Form, Operator};
use crate::numerics::blocked::product;
use crate::numerics::cores;
use crate::numerics::vector::{add_scaled, dot, norm, vectorised};

impl Operator for Mat<f64> {
    fn rows(&self) -> usize {
        self.nrows()
    }

    fn columns(&self) -> usize {
        self.ncols()
    }

    fn apply(&self, x: &[f64]) -> Vec<f64> {
        sum_runs(self.nrows(), &nonzeros(x), |sum, index, entry| {
            add_scaled(sum, entry, self.col_as_slice(index));
        })
    }

    fn apply_adjoint(&self, w: &[f64]) -> Vec<f64> {
        map_runs(self.shape(), |index| dot(self.col_as_slice(index), w))
    }

    fn form(&self) -> Form<'_> {
        Form::Dense(self)
    }

    fn work(&self) -> f64 {
        self.nrows() as f64 * self.ncols() as f64
    }

    #[inline]
    fn column(&self, index: usize) -> Column<'_> {
        Column::full(self.col_as_slice(index))
    }

    fn apply_squares(&self, v: &[f64]) -> Vec<f64> {
        sum_runs(self.nrows(), &nonzeros(v), |sums, index, variance| {
            let terms = sums.iter_mut().zip(self.col_as_slice(index));
            vectorised(
                #[inline(always)]
                || terms.for_each(|(sum, entry): (&mut f64, _)| *sum += variance * entry * entry),
            );
        })
    }

    fn apply_adjoint_squares(&self, w: &[f64]) -> Vec<f64> {
        map_runs(self.shape(), |index| weighted_square(self.col_as_slice(index), w))
    }

    fn apply_to_each(&self, x: &Mat<f64>) -> Mat<f64> {
        product(self.as_ref(), x.as_ref())
    }

    fn apply_adjoint_to_each(&self, w: &Mat<f64>) -> Mat<f64> {
        // This way round, only the small factor is rearranged for the product.
        product(w.transpose().to_owned().as_ref(), self.as_ref()).transpose().to_owned()
    }

    fn column_norms(&self) -> Vec<f64> {
        map_runs(self.shape(), |index| norm(self.col_as_slice(index)))
    }
}

fn weighted_square(column: &[f64], weights: &[f64]) -> f64 {
    struct Squares<'a>(&'a [f64], &'a [f64]);

    impl WithSimd for Squares<'_> {
        type Output = f64;

        #[inline(always)]
        fn with_simd<S: Simd>(self, simd: S) -> f64 {
            let ((a, a_rest), (w, w_rest)) = (S::as_simd_f64s(self.0), S::as_simd_f64s(self.1));
            let [mut sum, mut other] = [simd.splat_f64s(0.0); 2];
            for (&a, &w) in a.iter().zip(w) {
                // Two sums take turns, so that neither waits for the last.
                (sum, other) = (other, simd.mul_add_e_f64s(simd.mul_f64s(a, w), a, sum));
            }
            let sum = simd.reduce_sum_f64s(simd.add_f64s(sum, other));
            a_rest.iter().zip(w_rest).fold(sum, |sum, (a, w)| sum + w * a * a)
        }
    }

    Arch::new().dispatch(Squares(column, weights))
}

/// Ax in the same pass as Aᵀw, while each column is still in the cache. From i and (Aᵀw)ᵢ, `entry`
/// gives xᵢ and whatever else is wanted of that column.
pub fn round_trip<T: Send>(
    a: &Mat<f64>,
    w: &[f64],
    entry: impl Fn(usize, f64) -> (f64, T) + Sync,
) -> (Vec<f64>, impl Iterator<Item = T>) {
    const TOGETHER: usize = 8;
    let length = run_length(a.nrows());
    let runs = cores::map((0..a.ncols()).step_by(length), |start| {
        let mut sum = vec![0.0; a.nrows()];
        let columns = start..a.ncols().min(start + length);
        let mut others = Vec::with_capacity(columns.len());
        // Each stage is done for a few columns, whose long chains of divisions then overlap.
        for first in columns.clone().step_by(TOGETHER) {
            let (few, mut values) = (first..columns.end.min(first + TOGETHER), [0.0; TOGETHER]);
            for (index, value) in few.clone().zip(&mut values) {
                *value = dot(a.col_as_slice(index), w);
            }
            for (index, value) in few.clone().zip(&mut values) {
                let other;
                (*value, other) = entry(index, *value);
                others.push(other);
            }
            for (index, x) in few.zip(values).filter(|&(_, x)| x != 0.0) {
                add_scaled(&mut sum, x, a.col_as_slice(index));
            }
        }
        (sum, others)
    });
    let (sums, others): (Vec<_>, Vec<_>) = runs.into_iter().unzip();
    (total(a.nrows(), sums), others.into_iter().flatten())
}

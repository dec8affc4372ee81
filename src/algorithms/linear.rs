//! Dense linear algebra on slices and column-major matrices. SIMD is chosen at run time.

use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::cholesky::llt::factor::{
    LltRegularization, cholesky_in_place, cholesky_in_place_scratch,
};
use faer::linalg::matmul::matmul;
use faer::linalg::matmul::triangular::{self, BlockStructure};
use faer::traits::RealField;
use faer::{Accum, ColMut, ColRef, Mat, MatRef, Par};
use pulp::{Arch, Simd, WithSimd};

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    struct Dot<'a>(&'a [f64], &'a [f64]);

    impl WithSimd for Dot<'_> {
        type Output = f64;

        #[inline(always)]
        fn with_simd<S: Simd>(self, simd: S) -> f64 {
            let ((a, a_rest), (b, b_rest)) = (S::as_simd_f64s(self.0), S::as_simd_f64s(self.1));
            let ((a_fours, a), (b_fours, b)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
            let mut sums = [simd.splat_f64s(0.0); 4];
            for (a, b) in a_fours.iter().zip(b_fours) {
                for lane in 0..4 {
                    sums[lane] = simd.mul_add_e_f64s(a[lane], b[lane], sums[lane]);
                }
            }
            for ((sum, &a), &b) in sums.iter_mut().zip(a).zip(b) {
                *sum = simd.mul_add_e_f64s(a, b, *sum);
            }
            let sum =
                simd.add_f64s(simd.add_f64s(sums[0], sums[1]), simd.add_f64s(sums[2], sums[3]));
            a_rest.iter().zip(b_rest).fold(simd.reduce_sum_f64s(sum), |sum, (a, b)| sum + a * b)
        }
    }

    assert_eq!(a.len(), b.len());
    Arch::new().dispatch(Dot(a, b))
}

/// `target` += `factor`·`addend`.
pub fn add_scaled(target: &mut [f64], factor: f64, addend: &[f64]) {
    struct AddScaled<'a>(&'a mut [f64], f64, &'a [f64]);

    impl WithSimd for AddScaled<'_> {
        type Output = ();

        #[inline(always)]
        fn with_simd<S: Simd>(self, _: S) {
            self.0.iter_mut().zip(self.2).for_each(|(target, addend)| *target += self.1 * addend);
        }
    }

    assert_eq!(target.len(), addend.len());
    Arch::new().dispatch(AddScaled(target, factor, addend));
}

pub fn square(a: &[f64]) -> f64 {
    dot(a, a)
}

pub fn norm(a: &[f64]) -> f64 {
    square(a).sqrt()
}

pub fn norm_1(a: &[f64]) -> f64 {
    a.iter().fold(0.0, |sum, entry| sum + entry.abs())
}

pub fn largest(a: &[f64]) -> f64 {
    a.iter().fold(0.0, |most, entry| entry.abs().max(most))
}

pub fn distance_squared(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}

pub fn scaled(a: &[f64], factor: f64) -> Vec<f64> {
    a.iter().map(|entry| entry * factor).collect()
}

/// Ax, at no cost for the zeros of x. Any columns past the end of x are left out.
pub fn times(a: &Mat<f64>, x: &[f64]) -> Vec<f64> {
    let mut product = vec![0.0; a.nrows()];
    for (column, &entry) in x.iter().enumerate().filter(|(_, entry)| **entry != 0.0) {
        add_scaled(&mut product, entry, a.col_as_slice(column));
    }
    product
}

/// y − Ax.
pub fn residual(a: &Mat<f64>, x: &[f64], y: &[f64]) -> Vec<f64> {
    y.iter().zip(times(a, x)).map(|(y, fitted)| y - fitted).collect()
}

/// Aᵀw.
pub fn transposed_times(a: &Mat<f64>, w: &[f64]) -> Vec<f64> {
    (0..a.ncols()).map(|column| dot(a.col_as_slice(column), w)).collect()
}

/// The sum over columns of weight times entry squared, for each row.
pub fn squares_times(a: &Mat<f64>, weights: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; a.nrows()];
    for (column, &weight) in weights.iter().enumerate() {
        let terms = sums.iter_mut().zip(a.col_as_slice(column));
        terms.for_each(|(sum, entry)| *sum += weight * entry * entry);
    }
    sums
}

pub fn columns(a: &Mat<f64>, chosen: &[usize]) -> Mat<f64> {
    let mut gathered = Mat::zeros(a.nrows(), chosen.len());
    for (place, &column) in chosen.iter().enumerate() {
        gathered.col_as_slice_mut(place).copy_from_slice(a.col_as_slice(column));
    }
    gathered
}

pub fn product(left: MatRef<f64>, right: MatRef<f64>) -> Mat<f64> {
    let mut product = Mat::zeros(left.nrows(), right.ncols());
    matmul(&mut product, Accum::Replace, left, right, 1.0, Par::Seq);
    product
}

/// Adds BBᵀ to the lower triangle of `sum`.
pub fn add_outer<T: RealField>(sum: &mut Mat<T>, b: MatRef<T>) {
    let (lower, full) = (BlockStructure::TriangularLower, BlockStructure::Rectangular);
    triangular::matmul(
        sum,
        lower,
        Accum::Add,
        b,
        full,
        b.transpose(),
        full,
        T::one_impl(),
        Par::Seq,
    );
}

/// Solves with a positive semidefinite matrix. Directions in which that is singular are left alone.
pub struct Cholesky {
    factor: Mat<f64>,
    /// To a unit diagonal.
    scales: Vec<f64>,
    /// The least share of a row's variance that earlier rows leave unexplained.
    pub least_pivot: f64,
}

impl Cholesky {
    /// Reads the lower triangle.
    pub fn new(mut factor: Mat<f64>) -> Self {
        // A huge pivot in place of one lost to rounding drops that unknown (Wright 1999).
        const DROPPED: f64 = 1e100;
        const LOST: f64 = 1e-13;
        let size = factor.nrows();
        let scale = |diagonal: f64| if diagonal > 0.0 { diagonal.sqrt().recip() } else { 0.0 };
        let scales: Vec<_> = (0..size).map(|index| scale(factor[(index, index)])).collect();
        for (column, &across) in scales.iter().enumerate() {
            let entries = factor.col_as_slice_mut(column).iter_mut().zip(&scales).skip(column);
            entries.for_each(|(entry, down)| *entry = *entry * down * across);
        }
        let dropping = LltRegularization {
            dynamic_regularization_delta: DROPPED,
            dynamic_regularization_epsilon: LOST,
        };
        let mut scratch =
            MemBuffer::new(cholesky_in_place_scratch::<f64>(size, Par::Seq, Default::default()));
        let stack = MemStack::new(&mut scratch);
        let outcome =
            cholesky_in_place(factor.as_mut(), dropping, Par::Seq, stack, Default::default());
        let mut least_pivot = f64::from(outcome.is_ok());
        for diagonal in factor.diagonal_mut().column_vector_mut().iter_mut() {
            // faer divides the column by the root of the new pivot, but does not store that root.
            let is_kept = *diagonal > LOST.sqrt() && *diagonal < 2.0;
            least_pivot = least_pivot.min(if is_kept { *diagonal * *diagonal } else { 0.0 });
            *diagonal = if is_kept { *diagonal } else { DROPPED.sqrt() };
        }
        Self { factor, scales, least_pivot }
    }

    /// Of BBᵀ.
    pub fn of_outer(b: MatRef<f64>) -> Self {
        let mut gram = Mat::zeros(b.nrows(), b.nrows());
        add_outer(&mut gram, b);
        Self::new(gram)
    }

    pub fn solve(&self, mut right: Vec<f64>) -> Vec<f64> {
        let rescale = |right: &mut [f64]| {
            right.iter_mut().zip(&self.scales).for_each(|(x, scale)| *x *= scale)
        };
        rescale(&mut right);
        for row in 0..right.len() {
            let (column, (solved, rest)) =
                (self.factor.col_as_slice(row), right.split_at_mut(row + 1));
            solved[row] /= column[row];
            add_scaled(rest, -solved[row], &column[row + 1..]);
        }
        for row in (0..right.len()).rev() {
            let column = self.factor.col_as_slice(row);
            right[row] = (right[row] - dot(&column[row + 1..], &right[row + 1..])) / column[row];
        }
        rescale(&mut right);
        right
    }
}

/// A = U·diag(values)·Vᵀ, with the values falling.
pub struct Singular {
    pub u: Mat<f64>,
    pub values: Vec<f64>,
    pub v: Mat<f64>,
}

impl Singular {
    /// Without the values that are zero but for rounding.
    pub fn new(a: &Mat<f64>) -> Option<Self> {
        let parts = a.thin_svd().ok()?;
        let mut values: Vec<f64> = parts.S().column_vector().iter().copied().collect();
        let rounding =
            8.0 * f64::EPSILON * (a.nrows().max(a.ncols()) as f64).sqrt() * largest(&values);
        values.retain(|&value| value > rounding);
        let [u, v] =
            [parts.U(), parts.V()].map(|vectors| vectors.subcols(0, values.len()).to_owned());
        Some(Self { u, values, v })
    }
}

/// Multiplies each row by its factor.
pub fn scale_rows(a: &mut Mat<f64>, y: &mut [f64], factors: &[f64]) {
    let scale = |column: ColMut<f64>| {
        faer::zip!(column, ColRef::from_slice(factors))
            .for_each(|faer::unzip!(entry, factor)| *entry *= *factor);
    };
    a.col_iter_mut().chain([ColMut::from_slice_mut(y)]).for_each(scale);
}

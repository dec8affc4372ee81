//! Linear operators: the one way in which a solver sees A.
//!
//! An operator must apply itself and its adjoint. All else has a default, which it replaces if it
//! knows a quicker way. Vectors are real. A complex operator acts on real and imaginary parts
//! that lie side by side, since the real adjoint of that map is its conjugate transpose.

pub mod acquisition;
pub mod blocks;
pub mod coarse;
pub mod coils;
mod column;
pub mod complex;
pub mod convolution;
pub mod cosine;
mod dense;
pub mod fourier;
pub mod haar;
pub mod hadamard;
pub mod product;
pub mod sampled_dct;
pub mod selection;
mod separable;
mod sparse;
pub mod wavelet;

use std::borrow::Cow;
use std::sync::Arc;

use faer::{Mat, MatMut};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub use column::Column;
pub use dense::round_trip;
pub use product::{in_basis, with_columns, with_rows};

use crate::data::{Matrix, Sparse};
use crate::grid::{Stop, Stopped};
use crate::numerics::blocked::each_column;
use crate::numerics::vector::{norm, scaled};

pub trait Operator: Send + Sync {
    fn rows(&self) -> usize;

    fn columns(&self) -> usize;

    /// Ax.
    fn apply(&self, x: &[f64]) -> Vec<f64>;

    /// Aᵀw.
    fn apply_adjoint(&self, w: &[f64]) -> Vec<f64>;

    fn form(&self) -> Form<'_> {
        Form::Implicit
    }

    /// About how many multiplications one product takes. The default is a fast transform's.
    fn work(&self) -> f64 {
        transform_work(self.rows().max(self.columns()) as f64)
    }

    /// The same products to about seven digits, if that is much quicker.
    fn rough(&self) -> Option<Arc<dyn Operator>> {
        None
    }

    fn column(&self, index: usize) -> Column<'_> {
        let mut unit = vec![0.0; self.columns()];
        unit[index] = 1.0;
        Column::full(self.apply(&unit))
    }

    /// A²v, with A squared entry by entry: the variance of Ax, if x has the variances v.
    fn apply_squares(&self, v: &[f64]) -> Vec<f64> {
        let mut sums = vec![0.0; self.rows()];
        for (index, variance) in v.iter().enumerate() {
            for (row, entry) in self.column(index).entries() {
                sums[row] += variance * entry * entry;
            }
        }
        sums
    }

    /// (A²)ᵀw.
    fn apply_adjoint_squares(&self, w: &[f64]) -> Vec<f64> {
        let weighted_square = |index| {
            self.column(index).entries().map(|(row, entry)| w[row] * entry * entry).sum::<f64>()
        };
        (0..self.columns()).map(weighted_square).collect()
    }

    /// AX. A dense matrix is read once for all the columns.
    fn apply_to_each(&self, x: &Mat<f64>) -> Mat<f64> {
        map_columns(x, self.rows(), |x| self.apply(x))
    }

    /// AᵀW.
    fn apply_adjoint_to_each(&self, w: &Mat<f64>) -> Mat<f64> {
        map_columns(w, self.columns(), |w| self.apply_adjoint(w))
    }

    /// y − Ax.
    fn residual(&self, x: &[f64], y: &[f64]) -> Vec<f64> {
        y.iter().zip(self.apply(x)).map(|(y, fitted)| y - fitted).collect()
    }

    fn column_norms(&self) -> Vec<f64> {
        self.apply_adjoint_squares(&vec![1.0; self.rows()]).into_iter().map(f64::sqrt).collect()
    }

    fn row_norms(&self) -> Vec<f64> {
        self.apply_squares(&vec![1.0; self.columns()]).into_iter().map(f64::sqrt).collect()
    }

    /// The largest singular value, from just above.
    fn largest_gain(&self, stop: &Stop) -> Result<f64, Stopped> {
        const STEPS: usize = 30;
        /// After so many steps of the power method from a random start, the rest is below this.
        const MARGIN: f64 = 1.05;
        if let Form::OrthonormalRows = self.form() {
            return Ok(1.0);
        }
        let random = &mut ChaCha8Rng::seed_from_u64(0);
        let mut x: Vec<f64> = (0..self.columns()).map(|_| random.random_range(-1.0..2.0)).collect();
        for _ in 0..STEPS {
            stop.check()?;
            x = self
                .apply_adjoint(&self.apply(&scaled(&x, norm(&x).max(f64::MIN_POSITIVE).recip())));
        }
        Ok(MARGIN * norm(&x).sqrt())
    }

    /// Every entry, for a factorisation.
    fn to_dense(&self) -> Cow<'_, Mat<f64>> {
        match self.form() {
            Form::Dense(matrix) => Cow::Borrowed(matrix),
            Form::Sparse(_) | Form::OrthonormalRows | Form::Implicit => {
                Cow::Owned(self.gather(&(0..self.columns()).collect::<Vec<_>>()))
            }
        }
    }

    /// The chosen columns, side by side.
    fn gather(&self, chosen: &[usize]) -> Mat<f64> {
        let mut gathered = Mat::zeros(self.rows(), chosen.len());
        self.write_columns(chosen, gathered.as_mut());
        gathered
    }

    fn write_columns(&self, chosen: &[usize], target: MatMut<f64>) {
        each_column(target, |place, entries| self.column(chosen[place]).write_to(entries));
    }
}

fn map_columns(matrix: &Mat<f64>, rows: usize, map: impl Fn(&[f64]) -> Vec<f64>) -> Mat<f64> {
    let mut mapped = Mat::zeros(rows, matrix.ncols());
    for index in 0..matrix.ncols() {
        mapped.col_as_slice_mut(index).copy_from_slice(&map(matrix.col_as_slice(index)));
    }
    mapped
}

/// What is known of an operator beyond its products.
#[derive(Clone, Copy)]
pub enum Form<'a> {
    Dense(&'a Mat<f64>),
    Sparse(&'a Sparse),
    /// Never stored, and AAᵀ = I.
    OrthonormalRows,
    /// Never stored.
    Implicit,
}

impl Form<'_> {
    /// The mean count of non-zeros in a column, if most entries are 0, however they are stored.
    pub fn sparse_column_length(self) -> Option<f64> {
        let (nonzeros, [rows, columns]) = match self {
            Self::Dense(matrix) => {
                let in_column = |index| {
                    matrix.col_as_slice(index).iter().filter(|&&entry| entry != 0.0).count()
                };
                ((0..matrix.ncols()).map(in_column).sum(), [matrix.nrows(), matrix.ncols()])
            }
            Self::Sparse(matrix) => (matrix.values().len(), matrix.shape()),
            Self::OrthonormalRows | Self::Implicit => return None,
        };
        (2 * nonzeros < rows * columns).then(|| nonzeros as f64 / columns as f64)
    }

    pub fn is_mostly_zeros(self) -> bool {
        self.sparse_column_length().is_some()
    }
}

/// An orthonormal basis for arrays of this shape. It is applied to coefficients, and gives their signal.
pub type Basis = fn(&[usize]) -> Arc<dyn Operator>;

/// The bases in which a signal may be sparse, by name.
pub const BASES: &[(&str, Basis)] = &[
    ("dct", cosine::basis),
    ("haar", haar::basis),
    ("db2", wavelet::basis::<2>),
    ("db3", wavelet::basis::<3>),
    ("db4", wavelet::basis::<4>),
    ("db5", wavelet::basis::<5>),
    ("db6", wavelet::basis::<6>),
    ("db7", wavelet::basis::<7>),
    ("db8", wavelet::basis::<8>),
];

/// Those, after the signal's own.
pub const BASIS_NAMES: &[&str] = &{
    let mut names = ["identity"; BASES.len() + 1];
    let mut index = 0;
    while index < BASES.len() {
        names[index + 1] = BASES[index].0;
        index += 1;
    }
    names
};

/// `None` for `identity`.
pub fn find_basis(name: &str) -> Option<Basis> {
    BASES.iter().find(|(own, _)| *own == name).map(|&(_, basis)| basis)
}

pub fn transform_work(length: f64) -> f64 {
    5.0 * length * length.max(2.0).log2()
}

pub fn of_matrix(matrix: Matrix) -> Arc<dyn Operator> {
    match matrix {
        Matrix::Dense(matrix) => Arc::new(matrix),
        Matrix::Sparse(matrix) => Arc::new(matrix),
    }
}

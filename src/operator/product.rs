//! One operator after another, and the products that solvers ask for: some rows, some columns, a basis.

use std::sync::Arc;

use faer::Mat;

use super::selection::Selection;
use super::{Form, Operator};
use crate::data::{Scalar, Sparse};
use crate::numerics::vector::{norm, scaled};

/// LR, which is never formed.
///
/// Its squared entries are taken as L²R². That is exact if each row of L has one entry, and is
/// their mean if L's entries have random signs, which is what message passing supposes.
pub struct Product {
    pub left: Arc<dyn Operator>,
    pub right: Arc<dyn Operator>,
}

impl Operator for Product {
    fn rows(&self) -> usize {
        self.left.rows()
    }

    fn columns(&self) -> usize {
        self.right.columns()
    }

    fn apply(&self, x: &[f64]) -> Vec<f64> {
        self.left.apply(&self.right.apply(x))
    }

    fn apply_adjoint(&self, w: &[f64]) -> Vec<f64> {
        self.right.apply_adjoint(&self.left.apply_adjoint(w))
    }

    fn form(&self) -> Form<'_> {
        match [self.left.form(), self.right.form()] {
            [Form::OrthonormalRows, Form::OrthonormalRows] => Form::OrthonormalRows,
            _ => Form::Implicit,
        }
    }

    fn work(&self) -> f64 {
        self.left.work() + self.right.work()
    }

    fn apply_squares(&self, v: &[f64]) -> Vec<f64> {
        self.left.apply_squares(&self.right.apply_squares(v))
    }

    fn apply_adjoint_squares(&self, w: &[f64]) -> Vec<f64> {
        self.right.apply_adjoint_squares(&self.left.apply_adjoint_squares(w))
    }
}

/// `right`, and then `left`.
pub fn chain(left: Arc<dyn Operator>, right: Arc<dyn Operator>) -> Arc<dyn Operator> {
    Arc::new(Product { left, right })
}

/// A number times A.
pub struct Scaled(pub f64, pub Arc<dyn Operator>);

impl Operator for Scaled {
    fn rows(&self) -> usize {
        self.1.rows()
    }

    fn columns(&self) -> usize {
        self.1.columns()
    }

    fn apply(&self, x: &[f64]) -> Vec<f64> {
        scaled(&self.1.apply(x), self.0)
    }

    fn apply_adjoint(&self, w: &[f64]) -> Vec<f64> {
        self.1.apply_adjoint(&scaled(w, self.0))
    }
}

/// Aᵀ.
pub struct Adjoint(pub Arc<dyn Operator>);

impl Operator for Adjoint {
    fn rows(&self) -> usize {
        self.0.columns()
    }

    fn columns(&self) -> usize {
        self.0.rows()
    }

    fn apply(&self, x: &[f64]) -> Vec<f64> {
        self.0.apply_adjoint(x)
    }

    fn apply_adjoint(&self, w: &[f64]) -> Vec<f64> {
        self.0.apply(w)
    }

    fn form(&self) -> Form<'_> {
        match self.0.form() {
            Form::OrthonormalRows if self.rows() == self.columns() => Form::OrthonormalRows,
            _ => Form::Implicit,
        }
    }

    fn work(&self) -> f64 {
        self.0.work()
    }

    fn apply_squares(&self, v: &[f64]) -> Vec<f64> {
        self.0.apply_adjoint_squares(v)
    }

    fn apply_adjoint_squares(&self, w: &[f64]) -> Vec<f64> {
        self.0.apply_squares(w)
    }
}

/// Distinct rows of A, each times its factor. A stored matrix stays stored.
pub fn with_rows(a: &Arc<dyn Operator>, picks: &[(usize, f64)]) -> Arc<dyn Operator> {
    match a.form() {
        Form::Dense(matrix) => Arc::new(Mat::from_fn(picks.len(), a.columns(), |place, column| {
            let (row, factor) = picks[place];
            factor * matrix[(row, column)]
        })),
        Form::Sparse(matrix) => {
            let mut places = vec![None; a.rows()];
            for (place, &(row, factor)) in (0..).zip(picks) {
                places[row] = Some((place, factor));
            }
            let entries = matrix.entries().filter_map(|(row, column, value)| {
                places[row].map(|(place, factor)| (place, column as u32, factor * value))
            });
            Arc::new(Sparse::new([picks.len(), a.columns()], entries.collect()))
        }
        Form::OrthonormalRows if picks.iter().all(|&(_, factor)| factor == 1.0) => {
            let rows: Vec<_> = picks.iter().map(|&(row, _)| row as u32).collect();
            chain(Arc::new(Selection::new(&rows, a.rows(), 1, Scalar::Real)), a.clone())
        }
        Form::OrthonormalRows | Form::Implicit => {
            let entries =
                (0..).zip(picks).map(|(place, &(row, factor))| (place, row as u32, factor));
            let selection = Sparse::new([picks.len(), a.rows()], entries.collect());
            chain(Arc::new(selection), a.clone())
        }
    }
}

/// Distinct columns of A. A stored matrix stays stored.
pub fn with_columns(a: &Arc<dyn Operator>, chosen: &[usize]) -> Arc<dyn Operator> {
    let places = (0..).zip(chosen);
    match a.form() {
        Form::Dense(matrix) => Arc::new(matrix.gather(chosen)),
        Form::Sparse(matrix) => {
            let entries = places.flat_map(|(place, &column)| {
                let (rows, values) = matrix.column_entries(column);
                rows.iter().zip(values).map(move |(&row, &value)| (row, place, value))
            });
            Arc::new(Sparse::new([a.rows(), chosen.len()], entries.collect()))
        }
        Form::OrthonormalRows | Form::Implicit => {
            let entries = places.map(|(place, &column)| (column as u32, place, 1.0));
            let selection = Sparse::new([a.columns(), chosen.len()], entries.collect());
            chain(a.clone(), Arc::new(selection))
        }
    }
}

/// AΨ, which acts on coefficients. It is formed if A is dense, since that takes no more room.
pub fn in_basis(a: Arc<dyn Operator>, basis: &Arc<dyn Operator>) -> Arc<dyn Operator> {
    let Form::Dense(matrix) = a.form() else {
        return chain(a, basis.clone());
    };
    let mut product = Mat::zeros(a.rows(), a.columns());
    for (row, target) in matrix.row_iter().zip(product.row_iter_mut()) {
        let coefficients = basis.apply_adjoint(&row.iter().copied().collect::<Vec<_>>());
        // What is left of an exact zero would count as a very short column.
        let rounding = 4.0 * f64::EPSILON * norm(&coefficients);
        for (entry, value) in target.iter_mut().zip(coefficients) {
            *entry = if value.abs() > rounding { value } else { 0.0 };
        }
    }
    Arc::new(product)
}

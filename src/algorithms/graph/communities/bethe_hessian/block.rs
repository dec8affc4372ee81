//! A block of vectors on its way to the Bethe Hessian's lowest eigenvectors.

use faer::{Mat, MatRef, Side};

use super::matrix::{Hessian, LANES, Row};
use crate::grid::{Stop, Stopped};
use crate::numerics::dense::product;
use crate::numerics::vector::norm;

/// Products with the block are taken so many nodes at a time, with a check between.
const SLAB: usize = 2048;

pub struct Block<'a> {
    pub hessian: Hessian<'a>,
    pub vectors: Mat<f64>,
}

impl Block<'_> {
    fn panel(&self, first: usize) -> Vec<Row> {
        let columns: [_; LANES] =
            std::array::from_fn(|lane| self.vectors.col_as_slice(first + lane));
        (0..self.vectors.nrows()).map(|node| columns.map(|column| column[node])).collect()
    }

    fn image(&self, panel: &[Row]) -> Vec<Row> {
        let mut image = vec![[0.0; LANES]; panel.len()];
        self.hessian.recur(panel, &mut image, 0.0, 1.0);
        image
    }

    /// By the polynomial of this degree that stays within ±1 from `cut` to `top`, and orthogonally to `found`.
    pub fn filter(
        &mut self,
        [cut, top]: [f64; 2],
        degree: usize,
        found: &[Vec<f64>],
        stop: &Stop,
    ) -> Result<(), Stopped> {
        let (centre, radius) = (cut.midpoint(top), (top - cut) / 2.0);
        for first in (0..self.vectors.ncols()).step_by(LANES) {
            let mut now = self.panel(first);
            let mut before = vec![[0.0; LANES]; now.len()];
            for step in 0..degree {
                stop.check()?;
                let scale = if step == 0 { 1.0 } else { 2.0 } / radius;
                self.hessian.recur(&now, &mut before, centre, scale);
                std::mem::swap(&mut now, &mut before);
                for vector in found {
                    stop.check()?;
                    deflate(&mut now, vector);
                }
            }
            self.vectors.subcols_mut(first, LANES).copy_from(as_matrix(&now));
        }
        Ok(())
    }

    /// Turns the vectors into the best eigenvectors in their span, and returns their rising values.
    pub fn sort(&mut self, stop: &Stop) -> Result<Option<Vec<f64>>, Stopped> {
        let (nodes, width) = self.vectors.shape();
        let gram = self.overlaps(self.vectors.as_ref(), stop)?;
        let mut projected = Mat::zeros(width, width);
        for first in (0..width).step_by(LANES) {
            let overlaps = self.overlaps(as_matrix(&self.image(&self.panel(first))), stop)?;
            projected.subcols_mut(first, LANES).copy_from(overlaps);
        }
        let Some((values, rotation)) = eigenpairs(&projected, &gram) else { return Ok(None) };
        for first in (0..nodes).step_by(SLAB) {
            stop.check()?;
            let mut slab = self.vectors.subrows_mut(first, SLAB.min(nodes - first));
            slab.copy_from(product(slab.as_ref(), rotation.as_ref()));
        }
        Ok(Some(values))
    }

    /// Of each vector with each column of `others`.
    fn overlaps(&self, others: MatRef<f64>, stop: &Stop) -> Result<Mat<f64>, Stopped> {
        let mut sum = Mat::zeros(self.vectors.ncols(), others.ncols());
        for first in (0..others.nrows()).step_by(SLAB) {
            stop.check()?;
            let rows = SLAB.min(others.nrows() - first);
            sum +=
                product(self.vectors.subrows(first, rows).transpose(), others.subrows(first, rows));
        }
        Ok(sum)
    }

    /// ‖Hx − λx‖/‖x‖ for each vector.
    pub fn residuals(&self, values: &[f64], stop: &Stop) -> Result<Vec<f64>, Stopped> {
        let mut residuals = Vec::new();
        for first in (0..values.len()).step_by(LANES) {
            let image = self.image(&self.panel(first));
            for lane in 0..LANES {
                stop.check()?;
                let (vector, value) =
                    (self.vectors.col_as_slice(first + lane), values[first + lane]);
                let misses = image.iter().zip(vector).map(|(row, entry)| row[lane] - value * entry);
                residuals.push(misses.map(|miss| miss * miss).sum::<f64>().sqrt() / norm(vector));
            }
        }
        Ok(residuals)
    }
}

fn as_matrix(panel: &[Row]) -> MatRef<'_, f64> {
    MatRef::from_row_major_slice(panel.as_flattened(), panel.len(), LANES)
}

/// Takes a unit vector's part out of each of the panel's.
fn deflate(panel: &mut [Row], vector: &[f64]) {
    let parts = panel.iter().zip(vector).fold([0.0; LANES], |parts: Row, (row, entry)| {
        std::array::from_fn(|lane| parts[lane] + entry * row[lane])
    });
    for (row, entry) in panel.iter_mut().zip(vector) {
        *row = std::array::from_fn(|lane| row[lane] - entry * parts[lane]);
    }
}

/// The rising λ and the columns w with `matrix`·w = λ·`gram`·w and wᵀ·`gram`·w = 1.
fn eigenpairs(matrix: &Mat<f64>, gram: &Mat<f64>) -> Option<(Vec<f64>, Mat<f64>)> {
    let size = gram.nrows();
    let lengths: Vec<_> = (0..size).map(|index| gram[(index, index)].sqrt()).collect();
    let cosines = Mat::from_fn(size, size, |a, b| gram[(a, b)] / (lengths[a] * lengths[b]));
    let axes = cosines.self_adjoint_eigen(Side::Lower).ok()?;
    let rounding = size as f64 * f64::EPSILON;
    let orthonormal = Mat::from_fn(size, size, |row, axis| {
        axes.U()[(row, axis)] / (lengths[row] * axes.S()[axis].max(rounding).sqrt())
    });
    let images = product(matrix.as_ref(), orthonormal.as_ref());
    let pairs =
        product(orthonormal.transpose(), images.as_ref()).self_adjoint_eigen(Side::Lower).ok()?;
    let values = pairs.S().column_vector().iter().copied().collect();
    Some((values, product(orthonormal.as_ref(), pairs.U())))
}

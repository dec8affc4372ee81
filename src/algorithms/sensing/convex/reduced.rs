//! What is left of basis pursuit if some entries of x are known to be non-zero, with known signs.
//!
//! Their dual constraints are then equations: w = w₀ + Zv, where Z spans the directions that those
//! columns do not see. The other columns give a small program of the same kind, with the matrix
//! ZᵀA, the measurements Zᵀy, and the constraints |Aᵀw₀ + AᵀZv| ≤ 1.

use faer::reborrow::ReborrowMut;
use faer::{Mat, MatMut, MatRef};

use super::INDEPENDENT;
use super::face::Face;
use crate::algorithms::sensing::System;
use crate::grid::{Stop, Stopped};
use crate::numerics::blocked::{STRIP, add_product};
use crate::numerics::dense::Cholesky;
use crate::numerics::vector::{add_scaled, norm};
use crate::operator::Operator;

pub struct Reduced<'a> {
    system: &'a System,
    /// The columns that were pinned at first, some of which may since have been freed.
    pub face: Face,
    /// For each of those, or 0 once it is free.
    pub signs: Vec<f64>,
    /// Which of A's columns each of `a`'s is.
    pub free: Vec<usize>,
    origin: Vec<f64>,
    /// Zᵀ.
    directions: Mat<f64>,
    pub a: Mat<f64>,
}

impl<'a> Reduced<'a> {
    /// `w` is a rough dual vector. `None` if the pinned columns, or their first rows, are dependent.
    pub fn new(
        system: &'a System,
        pinned: Vec<usize>,
        signs: Vec<f64>,
        mut w: Vec<f64>,
        stop: &Stop,
    ) -> Result<Option<Self>, Stopped> {
        let mut is_free = vec![true; system.columns()];
        pinned.iter().for_each(|&index| is_free[index] = false);
        let free: Vec<_> = (0..is_free.len()).filter(|&index| is_free[index]).collect();
        let face = Face::new(system, pinned, stop)?;
        if face.gram.least_pivot < INDEPENDENT {
            return Ok(None);
        }
        face.project(&mut w, &signs);
        let Some(directions) = unseen_by(&face, stop)? else { return Ok(None) };
        let mut a = Mat::zeros(directions.nrows(), free.len());
        project_columns(system, directions.as_ref(), &free, a.as_mut(), stop)?;
        Ok(Some(Self { system, face, signs, free, origin: w, directions, a }))
    }

    pub fn y(&self) -> Vec<f64> {
        self.directions.apply(&self.system.y)
    }

    /// Aᵀw₀.
    pub fn offsets(&self) -> Vec<f64> {
        let all = self.system.a.apply_adjoint(&self.origin);
        self.free.iter().map(|&index| all[index]).collect()
    }

    pub fn lift_dual(&self, v: &[f64]) -> Vec<f64> {
        let mut w = self.directions.apply_adjoint(v);
        add_scaled(&mut w, 1.0, &self.origin);
        w
    }

    /// The face's entries that go with these free ones. Those that have been freed come out as 0.
    pub fn pinned_entries(&self, free: &[f64]) -> Vec<f64> {
        let mut x = vec![0.0; self.system.columns()];
        self.free.iter().zip(free).for_each(|(&index, &entry)| x[index] = entry);
        let left = self.system.residual(&x);
        self.face.gram.solve(self.face.columns.apply_adjoint(&left))
    }

    /// Each of these places in the face gives Z a direction that its column alone sees.
    pub fn release(&mut self, places: &[usize], stop: &Stop) -> Result<(), Stopped> {
        let unit = |place: usize, at: usize| f64::from(places[at] == place);
        let units = Mat::from_fn(self.signs.len(), places.len(), unit);
        let new = self.face.columns.apply_to_each(&self.face.gram.solve_each(units));
        let (rows, old_rows) = (self.system.rows(), self.a.nrows());
        let lengths: Vec<_> = (0..places.len()).map(|at| norm(new.col_as_slice(at))).collect();
        self.directions.resize_with(old_rows + places.len(), rows, |direction, row| {
            new[(row, direction - old_rows)] / lengths[direction - old_rows]
        });
        for &place in places {
            self.free.push(self.face.support[place]);
            self.signs[place] = 0.0;
        }
        self.a.resize_with(self.directions.nrows(), self.free.len(), |_, _| 0.0);
        let added = self.directions.subrows(old_rows, places.len());
        let target = self.a.subrows_mut(old_rows, places.len());
        project_columns(self.system, added, &self.free, target, stop)
    }
}

/// Adds ZᵀA for the chosen columns, a few at a time.
fn project_columns(
    system: &System,
    directions: MatRef<f64>,
    chosen: &[usize],
    mut sum: MatMut<f64>,
    stop: &Stop,
) -> Result<(), Stopped> {
    const PANEL: usize = 6 * STRIP;
    for (index, panel) in chosen.chunks(PANEL).enumerate() {
        stop.check()?;
        let sum = sum.rb_mut().subcols_mut(index * PANEL, panel.len());
        add_product(sum, 1.0, directions, system.a.gather(panel).as_ref());
    }
    Ok(())
}

/// Orthonormal rows, made from what the face's columns leave of the last unit vectors.
fn unseen_by(face: &Face, stop: &Stop) -> Result<Option<Mat<f64>>, Stopped> {
    let (rows, pinned) = face.columns.shape();
    stop.check()?;
    let fits =
        face.gram.solve_each(face.columns.subrows(pinned, rows - pinned).transpose().to_owned());
    stop.check()?;
    let mut left = Mat::from_fn(rows - pinned, rows, |unit, row| f64::from(row == pinned + unit));
    let fits = fits.transpose().to_owned();
    add_product(left.as_mut(), -1.0, fits.as_ref(), face.columns.transpose());
    stop.check()?;
    let gram = Cholesky::of_outer(left.as_ref());
    Ok((gram.least_pivot > INDEPENDENT).then(|| gram.whiten(left)))
}

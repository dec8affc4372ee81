//! From a guess of the support to the exact solution on it, and to a dual vector that proves it.

use faer::Mat;

use super::certificate::{Candidate, Program, TOLERANCE, reach};
use crate::algorithms::sensing::System;
use crate::grid::{Stop, Stopped};
use crate::numerics::dense::Cholesky;
use crate::numerics::vector::{add_scaled, norm, scaled};
use crate::operator::Operator;

/// Normal equations square the condition number, and repeating the solve wins the digits back.
const REFINEMENTS: usize = 3;
/// An entry that explains less than this share of y is rounding error.
const ROUNDING: f64 = 1e-11;
const DUAL_ROUNDS: usize = 8;

/// Some columns, factored.
pub struct Face {
    pub support: Vec<usize>,
    pub columns: Mat<f64>,
    pub gram: Cholesky,
}

impl Face {
    pub fn new(system: &System, support: Vec<usize>, stop: &Stop) -> Result<Self, Stopped> {
        Self::factored(system, system.a.gather(&support), support, stop)
    }

    fn factored(
        system: &System,
        columns: Mat<f64>,
        support: Vec<usize>,
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let gram = Cholesky::new(system.grams.of(&support, columns.as_ref(), stop)?);
        stop.check().map(|()| Self { support, columns, gram })
    }

    /// With room to grow to so many columns, and not be copied.
    pub fn empty(system: &System, room: usize, stop: &Stop) -> Result<Self, Stopped> {
        let mut columns = Mat::with_capacity(system.rows(), room);
        columns.resize_with(system.rows(), 0, |_, _| 0.0);
        Self::factored(system, columns, Vec::new(), stop)
    }

    /// With more columns.
    pub fn with(self, system: &System, new: &[usize], stop: &Stop) -> Result<Self, Stopped> {
        let Self { support, mut columns, gram } = self;
        drop(gram);
        columns.resize_with(system.rows(), support.len() + new.len(), |_, _| 0.0);
        system.a.write_columns(new, columns.subcols_mut(support.len(), new.len()));
        Self::factored(system, columns, [&support, new].concat(), stop)
    }

    /// Moves x to where the correlations of its residual are `pull`.
    pub fn fit(&self, x: &mut [f64], y: &[f64], pull: &[f64]) {
        for _ in 0..REFINEMENTS {
            let mut imbalance = self.columns.apply_adjoint(&self.columns.residual(x, y));
            add_scaled(&mut imbalance, -1.0, pull);
            add_scaled(x, 1.0, &self.gram.solve(imbalance));
        }
    }

    /// Moves w the least way to where its correlations are `targets`.
    pub fn project(&self, w: &mut [f64], targets: &[f64]) {
        for _ in 0..REFINEMENTS {
            let mut imbalance = self.columns.apply_adjoint(w);
            add_scaled(&mut imbalance, -1.0, targets);
            add_scaled(w, -1.0, &self.columns.apply(&self.gram.solve(imbalance)));
        }
    }
}

pub fn signs_of(values: &[f64]) -> Vec<f64> {
    values.iter().map(|value| value.signum()).collect()
}

impl Program<'_> {
    /// `x` and `w` are rough. `None` if basis pursuit's equations cannot be met on this support.
    pub fn polish(
        &self,
        support: Vec<usize>,
        x: &[f64],
        w: &[f64],
        stop: &Stop,
    ) -> Result<Option<Candidate>, Stopped> {
        let Self { system, lambda, .. } = *self;
        let mut values: Vec<_> = support.iter().map(|&index| x[index]).collect();
        let mut face = Face::new(system, support, stop)?;
        let pull = scaled(&signs_of(&values), lambda);
        face.fit(&mut values, &system.y, &pull);
        let misfit = face.columns.residual(&values, &system.y);
        if lambda == 0.0 {
            if norm(&misfit) > TOLERANCE * norm(&system.y) {
                return Ok(None);
            }
            (face, values) = self.without_rounding(face, values, stop)?;
        }
        let start = if lambda == 0.0 { w.to_vec() } else { scaled(&misfit, lambda.recip()) };
        let found = self.prove(face, &values, start, stop)?;
        if found.holds() {
            return Ok(Some(found));
        }
        let by_given = self.certify(found.x.clone(), w);
        Ok(Some(found.or_better(by_given)))
    }

    /// For values that fit y exactly.
    pub(super) fn without_rounding(
        &self,
        face: Face,
        values: Vec<f64>,
        stop: &Stop,
    ) -> Result<(Face, Vec<f64>), Stopped> {
        let (system, least) = (self.system, ROUNDING * norm(&self.system.y));
        let entries = face.support.iter().copied().zip(values.iter().copied());
        let (support, mut kept): (Vec<_>, Vec<_>) =
            entries.filter(|&(index, value)| value.abs() * system.norms[index] > least).unzip();
        if kept.len() == values.len() {
            return Ok((face, values));
        }
        drop(face);
        let face = Face::new(system, support, stop)?;
        face.fit(&mut kept, &system.y, &vec![0.0; face.support.len()]);
        Ok((face, kept))
    }

    /// Certifies these values on the face, by a dual vector near `w`.
    pub(super) fn prove(
        &self,
        face: Face,
        values: &[f64],
        w: Vec<f64>,
        stop: &Stop,
    ) -> Result<Candidate, Stopped> {
        let mut x = vec![0.0; self.system.columns()];
        face.support.iter().zip(values).for_each(|(&index, &value)| x[index] = value);
        let (w, correlations) = self.find_dual(face, signs_of(values), w, stop)?;
        Ok(self.certify_with(x, &w, &correlations))
    }

    /// w and Aᵀw. The LASSO's dual is unique. Basis pursuit's has room, so each constraint that it
    /// breaks is pinned in turn.
    fn find_dual(
        &self,
        mut face: Face,
        mut targets: Vec<f64>,
        mut w: Vec<f64>,
        stop: &Stop,
    ) -> Result<(Vec<f64>, Vec<f64>), Stopped> {
        let mut rounds = 1..DUAL_ROUNDS;
        loop {
            face.project(&mut w, &targets);
            let correlations = self.system.a.apply_adjoint(&w);
            let (broken, pressures): (Vec<_>, Vec<_>) = (0..)
                .zip(correlations.iter().copied())
                .filter(|&(_, correlation)| reach(self.signs, correlation) > 1.0 + TOLERANCE / 10.0)
                .unzip();
            let has_room = self.lambda == 0.0 && targets.len() + broken.len() <= w.len();
            if broken.is_empty() || !has_room || rounds.next().is_none() {
                return Ok((w, correlations));
            }
            targets.extend(signs_of(&pressures));
            face = face.with(self.system, &broken, stop)?;
        }
    }
}

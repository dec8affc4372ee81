//! Basis pursuit where it succeeds: an x with far fewer non-zeros than rows fits y exactly.
//!
//! The scout's clear entries are fitted by least squares. The columns that stand out against what
//! is left join them, until nothing is left (Donoho, Tsaig, Drori and Starck 2012).

use super::certificate::{Candidate, Program, TOLERANCE, reach};
use super::face::{Face, signs_of};
use super::scout::Scout;
use crate::grid::{Stop, Stopped};
use crate::numerics::vector::norm;
use crate::operator::Operator;

/// In deviations of the noise. About one zero in a hundred passes, and costs only its column.
const CLEAR: f64 = 2.5;
const MOST_ROUNDS: usize = 8;
/// A round that leaves more than this share of the misfit is fitting noise.
const PROGRESS: f64 = 0.8;
/// Of the rows. With more columns, the misfit no longer tells the missing ones from the others.
const FULLEST: f64 = 0.85;

pub enum SparseFit {
    Proved(Candidate),
    /// There is one, but no dual vector was found for it.
    Unproved,
    NotFound,
}

impl Program<'_> {
    pub(super) fn fit_sparsely(&self, scout: &Scout, stop: &Stop) -> Result<SparseFit, Stopped> {
        let Some((face, values)) = self.complete(scout, stop)? else {
            return Ok(SparseFit::NotFound);
        };
        let (face, values) = self.without_rounding(face, values, stop)?;
        let Some(w) = Scout::dual_for(*self, &face.support, &signs_of(&values), stop)? else {
            return Ok(SparseFit::Unproved);
        };
        let found = self.prove(face, &values, w, stop)?;
        Ok(if found.holds() { SparseFit::Proved(found) } else { SparseFit::Unproved })
    }

    /// Those whose correlation is too large to be chance, if `noise` is unrelated to them.
    fn standing_out(&self, correlations: &[f64], noise: &[f64]) -> Vec<usize> {
        let least = CLEAR * norm(noise) / (noise.len() as f64).sqrt();
        let is_clear = |&index: &usize| {
            reach(self.signs, correlations[index]) > least * self.system.norms[index]
        };
        (0..correlations.len()).filter(is_clear).collect()
    }

    fn complete(&self, scout: &Scout, stop: &Stop) -> Result<Option<(Face, Vec<f64>)>, Stopped> {
        let system = self.system;
        let mut face = Face::empty(system, system.rows(), stop)?;
        let mut new = self.standing_out(&scout.pulls, &scout.z);
        let mut misfit_before = norm(&system.y);
        for _ in 0..MOST_ROUNDS {
            let size = face.support.len() + new.len();
            if new.is_empty() || size as f64 > FULLEST * system.rows() as f64 {
                break;
            }
            face = face.with(system, &new, stop)?;
            let mut values = face.gram.solve(face.columns.apply_adjoint(&system.y));
            let left = face.columns.residual(&values, &system.y);
            // One solve with normal equations gives only about half the digits.
            if norm(&left) <= TOLERANCE.sqrt() * norm(&system.y) {
                face.fit(&mut values, &system.y, &vec![0.0; size]);
                if norm(&face.columns.residual(&values, &system.y)) <= TOLERANCE * norm(&system.y) {
                    return Ok(Some((face, values)));
                }
            }
            if norm(&left) > PROGRESS * misfit_before {
                break;
            }
            misfit_before = norm(&left);
            let mut correlations = system.coarse().apply_adjoint(&left);
            face.support.iter().for_each(|&index| correlations[index] = 0.0);
            new = self.standing_out(&correlations, &left);
        }
        Ok(None)
    }
}

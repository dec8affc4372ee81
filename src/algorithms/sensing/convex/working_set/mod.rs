//! The LASSO on a growing set of columns, whose Gram matrix is kept.
//!
//! Coordinate descent finds the signs, and a Newton step then solves for the values. λ is
//! approached from above, so that few columns enter that the solution does not need. If the scout
//! has found them already, the set starts with those.

mod settling;

use faer::Mat;
use faer::reborrow::Reborrow;

use super::certificate::{Candidate, Program, reach};
use super::scout::Scout;
use crate::algorithms::Clock;
use crate::algorithms::sensing::System;
use crate::algorithms::sensing::gram::add_products;
use crate::denoiser::Signs;
use crate::grid::{Stop, Stopped};
use crate::numerics::blocked::each_column;
use crate::numerics::vector::scaled;
use crate::operator::Operator;

/// λ falls by this factor in a round.
const DESCENT: f64 = 0.5;
/// On the way down, conditions need only hold to this share of λ.
const LOOSE: f64 = 0.05;
/// A column that pulls with this share of the scout's threshold may yet cross it.
const NEAR: f64 = 0.97;

pub struct WorkingSet<'a> {
    system: &'a System,
    signs: Signs,
    members: Vec<usize>,
    gathered: Mat<f64>,
    gram: Mat<f64>,
    /// Of the members: their entries of x, and their correlations with the residual.
    values: Vec<f64>,
    correlations: Vec<f64>,
    /// Aᵀ(y − Ax), if x has not moved since that was found.
    pressures: Option<Vec<f64>>,
    level: f64,
    /// Correlations are not known more closely than this.
    rounding: f64,
    /// The multiplications left before the interior-point method would have been cheaper.
    allowance: f64,
    is_scouted: bool,
}

/// The least λ at which x is 0.
pub fn largest_lambda(system: &System, signs: Signs) -> f64 {
    system
        .a
        .apply_adjoint(&system.y)
        .into_iter()
        .map(|correlation| reach(signs, correlation))
        .fold(0.0, f64::max)
}

impl<'a> WorkingSet<'a> {
    pub fn new(system: &'a System, signs: Signs) -> Self {
        Self::empty(system, signs, largest_lambda(system, signs))
    }

    /// Starts from the scout's x. `top` is about the largest entry of Aᵀy.
    pub(super) fn near(
        Program { system, signs, .. }: Program<'a>,
        scout: &Scout,
        top: f64,
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let mut set = Self::empty(system, signs, top);
        set.is_scouted = true;
        set.level = scout.theta * (1.0 - scout.beta);
        let is_near = |&index: &usize| reach(signs, scout.pulls[index]) > NEAR * scout.theta;
        set.take_in(&Vec::from_iter((0..system.columns()).filter(is_near)), stop)?;
        set.values = set.members.iter().map(|&index| scout.x[index]).collect();
        Ok(set)
    }

    fn empty(system: &'a System, signs: Signs, level: f64) -> Self {
        // Room for a usual support, so that growing seldom copies.
        let room = system.rows().min(system.columns());
        Self {
            system,
            signs,
            members: Vec::new(),
            gathered: Mat::with_capacity(system.rows(), room),
            gram: Mat::with_capacity(room, room),
            values: Vec::new(),
            correlations: Vec::new(),
            pressures: None,
            level,
            rounding: 1e-14 * level,
            allowance: 0.0,
            is_scouted: false,
        }
    }

    pub fn x(&self) -> Vec<f64> {
        let mut x = vec![0.0; self.system.columns()];
        self.members.iter().zip(&self.values).for_each(|(&index, &value)| x[index] = value);
        x
    }

    /// With the dual vector (y − Ax)/λ. Its Gram matrix is left with the system.
    pub fn into_candidate(self, lambda: f64) -> Candidate {
        let (system, x) = (self.system, self.x());
        let residual = system.residual(&x);
        let pressures = self.pressures.unwrap_or_else(|| system.a.apply_adjoint(&residual));
        system.grams.keep(&self.members, self.gram);
        let [w, correlations] = [residual, pressures].map(|own| scaled(&own, lambda.recip()));
        Program { system, lambda, signs: self.signs }.certify_with(x, &w, &correlations)
    }

    fn support(&self) -> Vec<usize> {
        (0..self.values.len()).filter(|&member| self.values[member] != 0.0).collect()
    }

    /// Goes on from the last λ, until every condition holds to `tolerance`·λ. False if it gave up.
    pub fn descend(
        &mut self,
        lambda: f64,
        tolerance: f64,
        clock: &mut Clock,
    ) -> Result<bool, Stopped> {
        let (rows, columns) = (self.system.rows(), self.system.columns());
        self.allowance = 1e6 + (rows * columns) as f64 * (50.0 + 3.0 * rows.min(columns) as f64);
        let mut is_tight = false;
        while self.allowance > 0.0 && clock.tick()? {
            let afresh = || self.system.a.apply_adjoint(&self.system.residual(&self.x()));
            let all = self.pressures.clone().unwrap_or_else(afresh);
            self.allowance -= (rows * columns) as f64;
            self.level = lambda.max(DESCENT * self.level);
            let entered =
                self.admit(all.clone(), (tolerance * lambda).max(self.rounding), clock.stop)?;
            let has_arrived = entered == 0 && is_tight;
            self.pressures = has_arrived.then_some(all);
            if has_arrived {
                return Ok(true);
            }
            let is_nearly_complete = entered <= self.values.len() / 50;
            is_tight |= self.level == lambda && is_nearly_complete;
            let share = if is_tight { tolerance } else { LOOSE };
            self.settle((share * self.level).max(self.rounding), clock.stop)?;
        }
        Ok(false)
    }

    /// Takes in the columns that most want to enter, and returns how many there were.
    fn admit(&mut self, mut all: Vec<f64>, slack: f64, stop: &Stop) -> Result<usize, Stopped> {
        let support = self.support();
        if self.members.len() > 2 * support.len() + 100 {
            self.keep_only(&support);
        }
        self.correlations =
            self.members.iter().map(|&index| std::mem::take(&mut all[index])).collect();
        let excess = |index: usize| reach(self.signs, all[index]) - self.level;
        let mut new: Vec<_> = (0..all.len()).filter(|&index| excess(index) > slack).collect();
        let gain = |index: usize| excess(index) / self.system.norms[index];
        new.sort_unstable_by(|&a, &b| gain(b).total_cmp(&gain(a)));
        new.truncate((support.len() / 3).max(40).min(self.system.rows()));

        self.take_in(&new, stop)?;
        self.correlations.extend(new.iter().map(|&index| all[index]));
        Ok(new.len())
    }

    fn take_in(&mut self, new: &[usize], stop: &Stop) -> Result<(), Stopped> {
        let (old, size) = (self.members.len(), self.members.len() + new.len());
        self.members.extend(new);
        self.values.resize(size, 0.0);
        self.gathered.resize_with(self.system.rows(), size, |_, _| 0.0);
        self.system.a.write_columns(new, self.gathered.subcols_mut(old, new.len()));

        self.gram.resize_with(size, size, |_, _| 0.0);
        add_products(self.gram.as_mut(), self.gathered.as_ref(), old, stop)?;
        for member in old..size {
            let (earlier, own) = self.gram.split_at_col_mut(member);
            let row = earlier.rb().row(member).transpose();
            own.col_mut(0).subrows_mut(0, member).copy_from(row);
        }
        Ok(())
    }

    fn keep_only(&mut self, kept: &[usize]) {
        self.gathered = self.gathered.gather(kept);
        self.gram = self.gram_of(kept);
        self.members = kept.iter().map(|&member| self.members[member]).collect();
        self.values = kept.iter().map(|&member| self.values[member]).collect();
    }

    fn gram_of(&self, chosen: &[usize]) -> Mat<f64> {
        let mut gram = Mat::zeros(chosen.len(), chosen.len());
        each_column(gram.as_mut(), |place, entries| {
            let column = self.gram.col_as_slice(chosen[place]);
            entries.iter_mut().zip(chosen).for_each(|(entry, &other)| *entry = column[other]);
        });
        gram
    }
}

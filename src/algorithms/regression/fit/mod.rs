//! One fit, on some of the rows, that moves from one λ to the next.
//!
//! Every loss is Huber's here: the squared one has δ = ∞, a row that is held out has δ = 0, and
//! `absolute.rs` reaches the absolute one through a few of them. Sweeps of coordinate descent over
//! a working set find which coefficients are not 0, and Newton's steps then settle those. Neither
//! ever raises the objective.

mod absolute;
mod gap;
mod newton;
mod search;

use super::design::{Design, clip};
use crate::denoiser::penalty::Penalty;
use crate::grid::{Stop, Stopped};
use crate::likelihood::Loss;
use crate::numerics::vector::{scaled, square};
use absolute::Multipliers;
use newton::Curvature;

/// A step this small, against the response, is rounding.
const ROUNDING: f64 = 1e-14;

#[derive(Clone, Copy)]
pub struct Effort {
    /// No step moves the fit by more than this share of the misfit.
    tolerance: f64,
    /// The most Newton steps and sweeps, for each of at most so many values of the multipliers.
    rounds: usize,
    updates: usize,
}

/// For the answer.
pub const TIGHT: Effort = Effort { tolerance: 1e-12, rounds: 400, updates: 100 };
/// For the fits on the way, whose error then is far below what a fold can show.
pub const LOOSE: Effort = Effort { tolerance: 1e-4, rounds: 25, updates: 2 };

#[derive(Clone)]
pub struct Fit<'a> {
    pub design: &'a Design,
    pub beta: Vec<f64>,
    /// Of every row. For the absolute loss they are shifted by δ times its multipliers.
    residuals: Vec<f64>,
    /// Each row's δ, and its residual within that.
    limits: Vec<f64>,
    pub clipped: Vec<f64>,
    /// Of the sum of Huber's losses.
    pub weight: f64,
    /// Each column's sum of squares over the rows in use.
    pub squares: Vec<f64>,
    /// The columns that are swept.
    working: Vec<usize>,
    is_working: Vec<bool>,
    curvature: Curvature,
    multipliers: Option<Multipliers>,
    first_size: f64,
    pub rounds: usize,
}

impl<'a> Fit<'a> {
    pub fn new(
        design: &'a Design,
        loss: Loss,
        weight: f64,
        is_used: impl Fn(usize) -> bool,
    ) -> Self {
        let used: Vec<_> = (0..design.y.len()).map(|row| f64::from(is_used(row))).collect();
        let multipliers =
            matches!(loss, Loss::Absolute).then(|| Multipliers::new(&design.y, weight));
        let (delta, weight) = match (loss, &multipliers) {
            (_, Some(multipliers)) => (multipliers.delta, weight / multipliers.delta),
            (Loss::Huber(delta), _) => (delta, weight),
            _ => (f64::MAX, weight),
        };
        let limits = scaled(&used, delta);
        let clipped: Vec<_> =
            design.y.iter().zip(&limits).map(|(&y, &limit)| clip(y, limit)).collect();
        Self {
            design,
            beta: vec![0.0; design.columns()],
            residuals: design.y.clone(),
            first_size: square(&clipped).sqrt(),
            limits,
            clipped,
            weight,
            squares: design.operator().apply_adjoint_squares(&used),
            working: (design.penalised..design.columns()).collect(),
            is_working: (0..design.columns()).map(|column| column >= design.penalised).collect(),
            curvature: Curvature::default(),
            multipliers,
            rounds: 0,
        }
    }

    /// For a fit that is new.
    pub fn start_at(&mut self, support: &[(usize, f64)]) {
        for &(column, value) in support {
            self.beta[column] = value;
            self.design.shift(column, value, &mut self.residuals, &self.limits, &mut self.clipped);
        }
        self.screen(&vec![0.0; self.beta.len()], 0.0);
    }

    /// y less the fit, in every row.
    pub fn misfits(&self) -> Vec<f64> {
        match &self.multipliers {
            Some(multipliers) => multipliers.unshifted(&self.residuals),
            None => self.residuals.clone(),
        }
    }

    pub fn support(&self) -> impl Iterator<Item = (usize, f64)> {
        self.working
            .iter()
            .map(|&column| (column, self.beta[column]))
            .filter(|&(_, value)| value != 0.0)
    }

    /// Makes the working set the support, and the columns whose pull is above `least`.
    pub fn screen(&mut self, correlations: &[f64], least: f64) {
        for (column, is_working) in self.is_working.iter_mut().enumerate() {
            let is_pulled =
                self.weight * correlations[column].abs() > least && self.squares[column] > 0.0;
            *is_working = is_pulled || self.beta[column] != 0.0 || column >= self.design.penalised;
        }
        self.working = (0..self.beta.len()).filter(|&column| self.is_working[column]).collect();
    }

    /// Adds the columns that would move if they were swept, and says whether there were any.
    pub fn admit(&mut self, correlations: &[f64], penalty: Penalty) -> bool {
        let count = self.working.len();
        for (column, (&correlation, &square)) in correlations.iter().zip(&self.squares).enumerate()
        {
            // A penalty that is not convex can let a weak column jump from 0 below its threshold.
            let may_move =
                self.weight * correlation.abs() > penalty.threshold() || !penalty.is_convex();
            if may_move
                && !self.is_working[column]
                && square > 0.0
                && penalty.prox(correlation / square, (self.weight * square).recip()) != 0.0
            {
                self.is_working[column] = true;
                self.working.push(column);
            }
        }
        self.working.len() > count
    }

    /// On the working set. It says whether the tolerance was met.
    pub fn settle(
        &mut self,
        penalty: Penalty,
        effort: Effort,
        stop: &Stop,
    ) -> Result<bool, Stopped> {
        match self.multipliers {
            Some(_) => self.settle_absolute(penalty, effort, stop),
            None => self.settle_smooth(penalty, effort, stop),
        }
    }

    /// The same on all columns. It also gives their correlations with the clipped residuals.
    pub fn solve(
        &mut self,
        penalty: Penalty,
        effort: Effort,
        stop: &Stop,
    ) -> Result<(bool, Vec<f64>), Stopped> {
        loop {
            let has_settled = self.settle(penalty, effort, stop)?;
            let correlations = self.design.operator().apply_adjoint(&self.clipped);
            if !self.admit(&correlations, penalty) {
                return Ok((has_settled, correlations));
            }
        }
    }

    fn settle_smooth(
        &mut self,
        penalty: Penalty,
        effort: Effort,
        stop: &Stop,
    ) -> Result<bool, Stopped> {
        for round in 0..effort.rounds {
            self.rounds += 1;
            self.newton(penalty, round, stop)?;
            let moved = self.sweep(penalty, stop)?;
            if moved <= effort.tolerance * square(&self.clipped).sqrt() + ROUNDING * self.first_size
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Each coefficient minimises a quadratic that lies above the loss. It gives the longest move of the fit.
    fn sweep(&mut self, penalty: Penalty, stop: &Stop) -> Result<f64, Stopped> {
        let Self { design, beta, residuals, limits, clipped, weight, squares, working, .. } = self;
        let mut longest = 0f64;
        for (count, &column) in working.iter().enumerate() {
            if count % 256 == 0 {
                stop.check()?;
            }
            let free = beta[column] + design.dot(column, clipped) / squares[column];
            let next = if column < design.penalised {
                penalty.prox(free, (*weight * squares[column]).recip())
            } else {
                free
            };
            let step = next - beta[column];
            let length = step.abs() * squares[column].sqrt();
            // After an exact Newton step most are rounding, and not worth a pass over the rows.
            if length > ROUNDING * self.first_size / 8.0 || (next == 0.0 && step != 0.0) {
                design.shift(column, step, residuals, limits, clipped);
                beta[column] = next;
                longest = longest.max(length);
            }
        }
        Ok(longest)
    }

    fn set_residuals(&mut self, residuals: Vec<f64>) {
        self.clipped = residuals
            .iter()
            .zip(&self.limits)
            .map(|(&residual, &limit)| clip(residual, limit))
            .collect();
        self.residuals = residuals;
    }

    /// The weighted sum of Huber's losses.
    fn loss_at(&self, residuals: &[f64]) -> f64 {
        let loss = |(&residual, &limit): (&f64, &f64)| {
            clip(residual, limit) * (residual - clip(residual, limit) / 2.0)
        };
        self.weight * residuals.iter().zip(&self.limits).map(loss).sum::<f64>()
    }

    fn penalty_at(
        &self,
        coefficients: impl Iterator<Item = (usize, f64)>,
        penalty: Penalty,
    ) -> f64 {
        coefficients
            .filter(|&(column, _)| column < self.design.penalised)
            .map(|(_, value)| penalty.value(value))
            .sum()
    }
}

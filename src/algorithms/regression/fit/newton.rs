//! Newton's step on the coefficients that are not 0.
//!
//! The Hessian's factor is kept from step to step, and from λ to λ, as columns come and go. For the
//! LASSO it stays exact. Otherwise it preconditions conjugate gradients, and is renewed when they slow.

use super::Fit;
use super::search::Direction;
use crate::denoiser::penalty::Penalty;
use crate::grid::{Stop, Stopped};
use crate::numerics::updating::Updating;
use crate::numerics::vector::{add_scaled, dot, multiplied, square};

/// Beyond so many columns, or twice the rows, the diagonal preconditions in the factor's place.
const LARGEST_FACTOR: usize = 1200;
/// Of a column's own curvature. A dependent column then takes a long step, which ends where one is 0.
const LEAST_PIVOT: f64 = 1e-12;
const MOST_STEPS: usize = 40;
const SLOW_STEPS: usize = 8;
/// By then the rows that curve may be others than the factor's, and it would mislead.
const FRESH_FROM_ROUND: usize = 2;
const STEP_TOLERANCE: f64 = 1e-3;
/// How often a step that was cut short at a 0 is followed at once by another.
const MOST_CUTS: usize = 30;

#[derive(Clone, Default)]
pub struct Curvature {
    factor: Updating,
    /// The factor's columns, each with the penalty's curvature that it was made with.
    columns: Vec<(usize, f64)>,
    /// And the rows' weights.
    weights: Vec<f64>,
    is_stale: bool,
}

impl Fit<'_> {
    /// `round` counts the tries at this λ so far.
    pub(super) fn newton(
        &mut self,
        penalty: Penalty,
        round: usize,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        for _ in 0..MOST_CUTS {
            if !self.step(penalty, round, stop)? {
                break;
            }
        }
        Ok(())
    }

    fn bend(&self, column: usize, penalty: Penalty) -> f64 {
        if column < self.design.penalised {
            penalty.curvature(self.beta[column]) / self.weight
        } else {
            0.0
        }
    }

    /// Whether it was cut short where a coefficient reached 0.
    fn step(&mut self, penalty: Penalty, round: usize, stop: &Stop) -> Result<bool, Stopped> {
        // A row in the linear part of the loss has no curvature. It is lent less and less of a quadratic's above it.
        let damping = 0.01f64.powi(1 + round.min(4) as i32);
        let weight = |(residual, &limit): (&f64, &f64)| match residual.abs() {
            _ if limit == 0.0 => 0.0,
            size if size <= limit => 1.0,
            size => damping * limit / size,
        };
        let weights: Vec<_> = self.residuals.iter().zip(&self.limits).map(weight).collect();
        let mut support: Vec<_> = self.support().map(|(column, _)| column).collect();
        let is_factored = support.len() <= LARGEST_FACTOR.min(2 * weights.len());
        self.curvature.is_stale |= round >= FRESH_FROM_ROUND && self.curvature.weights != weights;
        if is_factored {
            support = self.refactor(&support, &weights, penalty, stop)?;
        }
        let pull = |&column: &usize| {
            let slope =
                if column < self.design.penalised { penalty.slope(self.beta[column]) } else { 0.0 };
            self.design.dot(column, &self.clipped) - slope / self.weight
        };
        let pulls: Vec<_> = support.iter().map(pull).collect();
        let bends: Vec<_> = support.iter().map(|&column| self.bend(column, penalty)).collect();
        let Curvature { columns, factor, weights: factored, .. } = &self.curvature;
        let is_exact = is_factored
            && *factored == weights
            && columns.iter().map(|own| own.1).eq(bends.iter().copied());
        let image_of = |direction: &[f64]| {
            let mut image = vec![0.0; weights.len()];
            support
                .iter()
                .zip(direction)
                .for_each(|(&column, &by)| self.design.add_to(&mut image, by, column));
            image
        };
        let precondition = |r: &[f64]| match is_factored {
            true => factor.solve(r.to_vec()),
            false => r
                .iter()
                .zip(&support)
                .zip(&bends)
                .map(|((r, &column), bend)| r / (self.squares[column] + bend.max(0.0)))
                .collect(),
        };

        let (mut r, mut p) = (pulls.clone(), precondition(&pulls));
        let [mut direction, mut image] = [r.len(), weights.len()].map(|length| vec![0.0; length]);
        let mut size = dot(&r, &p);
        let (enough, mut steps) = (STEP_TOLERANCE * STEP_TOLERANCE * size, 0);
        while size > enough && steps < MOST_STEPS {
            stop.check()?;
            let along = image_of(&p);
            let (weighed, bent) = (multiplied(&along, &weights), multiplied(&p, &bends));
            let curving = dot(&along, &weighed) + dot(&p, &bent);
            // Where a concave penalty wins, the objective falls all the way to the next kink.
            let is_last = is_exact || curving <= 0.0;
            let length = if is_last { 1.0 } else { size / curving };
            add_scaled(&mut direction, length, &p);
            add_scaled(&mut image, length, &along);
            steps += 1;
            if is_last {
                break;
            }
            for ((r, &column), bent) in r.iter_mut().zip(&support).zip(bent) {
                *r -= length * (self.design.dot(column, &weighed) + bent);
            }
            let mut z = precondition(&r);
            let size_before = std::mem::replace(&mut size, dot(&r, &z));
            add_scaled(&mut z, size / size_before, &p);
            p = z;
        }
        self.curvature.is_stale = steps > SLOW_STEPS;
        Ok(steps > 0
            && self.search(
                &Direction { support: &support, steps: &direction, image: &image },
                penalty,
            ))
    }

    /// Brings the factor to this support, and gives that in the factor's order.
    fn refactor(
        &mut self,
        support: &[usize],
        weights: &[f64],
        penalty: Penalty,
        stop: &Stop,
    ) -> Result<Vec<usize>, Stopped> {
        let mut own = std::mem::take(&mut self.curvature);
        if own.is_stale || own.columns.is_empty() {
            own = Curvature { weights: weights.to_vec(), ..Curvature::default() };
        }
        for place in (0..own.columns.len()).rev() {
            if self.beta[own.columns[place].0] == 0.0 {
                own.factor.remove(place);
                own.columns.remove(place);
            }
        }
        let mut present: Vec<_> = own.columns.iter().map(|own| own.0).collect();
        if present.len() < support.len() {
            present.sort_unstable();
            for &column in support.iter().filter(|column| present.binary_search(column).is_err()) {
                stop.check()?;
                let mut weighed = vec![0.0; weights.len()];
                self.design.add_to(&mut weighed, 1.0, column);
                weighed.iter_mut().zip(&own.weights).for_each(|(entry, weight)| *entry *= weight);
                let bend = self.bend(column, penalty).max(0.0);
                let row = own.factor.forward(
                    own.columns.iter().map(|other| self.design.dot(other.0, &weighed)).collect(),
                );
                let diagonal = self.design.dot(column, &weighed) + bend;
                let pivot =
                    (diagonal - square(&row)).max(LEAST_PIVOT * diagonal.max(self.squares[column]));
                own.factor.push(row, pivot);
                own.columns.push((column, bend));
            }
        }
        self.curvature = own;
        Ok(self.curvature.columns.iter().map(|own| own.0).collect())
    }
}

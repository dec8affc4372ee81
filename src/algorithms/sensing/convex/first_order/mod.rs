//! The least J(x) + ‖y − Ax‖²/2λ, from products with A alone.
//!
//! This is the primal–dual method of Chambolle and Pock (2011), over-relaxed. The equations are
//! first brought to the form S(Kx − t) = 0 with ‖K‖ ≤ 1. Then
//!
//! ```text
//! x⁺ = prox of τJ at x − τKᵀv        v⁺ = (v + σ(K(2x⁺ − x) − t))/(1 + σλ/S²)        τσ ≤ 1
//! ```
//!
//! It converges for every τ. So that no scale has to be known, τ is set from how far x and v have
//! lately moved, at ever longer intervals (Applegate et al. 2021).

mod l1;
mod levelled;
mod path;
pub mod shortcut;

pub use l1::L1;
pub use path::{Choice, choose_by_folds, choose_on_path};

use super::Candidate;
use crate::algorithms::Clock;
use crate::algorithms::sensing::{Failure, System};
use crate::grid::{Stop, Stopped};
use crate::numerics::vector::{add_scaled, distance_squared, norm};
use levelled::Levelled;

/// Each step goes so many times as far. Any factor below 2 converges.
pub const RELAXATION: f64 = 1.8;
/// Over a typical entry: about the error at one, a few steps in.
const FIRST_TAU: f64 = 0.1;
/// τ is kept for this share of the steps so far.
const LENGTHENING: f64 = 0.5;
/// A certificate costs about two steps.
const STEPS_PER_CHECK: usize = 20;

/// J. One that has no cheap prox keeps a dual vector p of its own.
pub trait Penalty {
    /// The length of p, and the share of τσ ≤ 1 that its steps use.
    fn dual(&self) -> (usize, f64) {
        (0, 0.0)
    }

    /// From x − τKᵀv to x⁺.
    fn descend(&self, moved: &mut [f64], p: &[f64], tau: f64);

    /// Moves p, given 2x⁺ − x.
    fn ascend(&self, _p: &mut [f64], _reflected: &[f64], _tau: f64) {}

    /// The square of the norm in which p's steps are like v's.
    fn dual_weight(&self) -> f64 {
        0.0
    }

    fn certify(&self, system: &System, lambda: f64, x: Vec<f64>, w: &[f64], p: &[f64])
    -> Candidate;

    /// From this λ on, x has no detail left.
    fn largest_lambda(&self, system: &System) -> f64;

    /// How often that may be halved before the tolerance is too costly to reach.
    fn most_halvings(&self) -> usize {
        path::HALVINGS
    }
}

#[derive(Clone)]
struct Point {
    x: Vec<f64>,
    v: Vec<f64>,
    p: Vec<f64>,
}

impl Point {
    fn move_towards(&mut self, other: &Self, share: f64) {
        for (own, other) in
            [(&mut self.x, &other.x), (&mut self.v, &other.v), (&mut self.p, &other.p)]
        {
            own.iter_mut().zip(other).for_each(|(own, other)| *own += share * (other - *own));
        }
    }
}

pub struct PrimalDual<'a> {
    system: &'a System,
    penalty: &'a dyn Penalty,
    data: Levelled<'a>,
    point: Point,
    tau: f64,
}

impl<'a> PrimalDual<'a> {
    pub fn new(system: &'a System, penalty: &'a dyn Penalty, stop: &Stop) -> Result<Self, Stopped> {
        let data = Levelled::new(system, stop)?;
        let point = Point {
            x: vec![0.0; system.columns()],
            v: vec![0.0; data.targets.len()],
            p: vec![0.0; penalty.dual().0],
        };
        let tau = FIRST_TAU * data.typical_entry().max(f64::MIN_POSITIVE);
        Ok(Self { system, penalty, data, point, tau })
    }

    /// Goes on from the answer to a nearby problem.
    pub fn start_at(&mut self, choice: &Choice) {
        self.point.x.clone_from(&choice.x);
        self.point.p.clone_from(&choice.p);
        self.tau = choice.tau;
    }

    fn choice(&self, lambda: f64, x: Vec<f64>) -> Choice {
        Choice { lambda, x, p: self.point.p.clone(), tau: self.tau }
    }

    /// Until the certificate holds, or the clock runs out.
    pub fn solve(&mut self, lambda: f64, clock: &mut Clock) -> Result<Candidate, Failure> {
        let mut best = self.certify(lambda, self.point.x.clone());
        let unexplained = norm(&self.data.outside) / norm(&self.system.y);
        if lambda == 0.0 && unexplained > best.certificate.tolerance {
            return Err(Failure::Inconsistent(unexplained));
        }
        let mut steps = 0;
        while !best.holds() && !clock.has_run_out() {
            let checks = (steps as f64 * LENGTHENING) as usize / STEPS_PER_CHECK;
            let length = STEPS_PER_CHECK * checks.max(1);
            best = self.epoch(lambda, length, best, clock)?;
            steps += length;
        }
        Ok(best)
    }

    /// So many steps at one τ. Near a corner of a linear program they circle the answer, so the next
    /// epoch starts from their mean if that is nearer.
    fn epoch(
        &mut self,
        lambda: f64,
        length: usize,
        mut best: Candidate,
        clock: &mut Clock,
    ) -> Result<Candidate, Stopped> {
        let before = self.point.clone();
        let mut mean = before.clone();
        let mut last_error = f64::INFINITY;
        for step in 1..=length {
            if best.holds() || !clock.tick()? {
                return Ok(best);
            }
            let x = self.step(lambda);
            mean.move_towards(&self.point, 1.0 / step as f64);
            if step % STEPS_PER_CHECK == 0 || clock.has_run_out() {
                let found = self.certify(lambda, x);
                last_error = found.error();
                best = best.or_better(found);
                clock.report(best.error(), best.certificate.tolerance);
            }
        }
        let last = std::mem::replace(&mut self.point, mean);
        let x = self.step(lambda);
        let of_mean = self.certify(lambda, x);
        if of_mean.error() >= last_error {
            self.point = last;
        }
        self.balance(&before);
        Ok(best.or_better(of_mean))
    }

    /// So many steps, with no proof.
    fn approach(&mut self, lambda: f64, steps: usize, stop: &Stop) -> Result<Vec<f64>, Stopped> {
        let before = self.point.clone();
        for _ in 1..steps {
            stop.check()?;
            self.step(lambda);
        }
        let x = self.step(lambda);
        self.balance(&before);
        Ok(x)
    }

    /// Gives x⁺, which unlike the relaxed x has exact zeros.
    fn step(&mut self, lambda: f64) -> Vec<f64> {
        let Self { penalty, data, point: Point { x, v, p }, tau, .. } = self;
        let mut next = data.k.apply_adjoint(v);
        next.iter_mut().zip(&*x).for_each(|(pull, x)| *pull = x - *tau * *pull);
        penalty.descend(&mut next, p, *tau);
        let reflected: Vec<_> = next.iter().zip(&*x).map(|(next, x)| 2.0 * next - x).collect();
        penalty.ascend(p, &reflected, *tau);

        let sigma = (1.0 - penalty.dual().1) / *tau;
        let mut misfit = data.k.apply(&reflected);
        add_scaled(&mut misfit, -1.0, &data.targets);
        for ((v, misfit), gain) in v.iter_mut().zip(misfit).zip(&data.gains) {
            let next = (*v + sigma * misfit) / (1.0 + sigma * lambda / (gain * gain));
            *v += RELAXATION * (next - *v);
        }
        x.iter_mut().zip(&next).for_each(|(x, next)| *x += RELAXATION * (next - *x));
        next
    }

    /// Halfway, on a log scale, to the τ at which x and the duals would have moved alike.
    fn balance(&mut self, before: &Point) {
        let Point { x, v, p } = &self.point;
        let of_duals = distance_squared(v, &before.v) / (1.0 - self.penalty.dual().1)
            + distance_squared(p, &before.p) * self.penalty.dual_weight();
        let even = (distance_squared(x, &before.x) / of_duals).sqrt();
        if even.is_normal() {
            self.tau *= (even / self.tau).sqrt().clamp(0.1, 10.0);
        }
    }

    fn certify(&self, lambda: f64, x: Vec<f64>) -> Candidate {
        let w = self.data.dual(&self.point.v, lambda);
        self.penalty.certify(self.system, lambda, x, &w, &self.point.p)
    }
}

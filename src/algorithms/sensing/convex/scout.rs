//! Cheap guesses at a support, on a coarse copy of A. Nothing here is trusted until it is proved.
//!
//! For columns of length 1, a step is soft thresholding with momentum:
//!
//! ```text
//! x = soft(x + ηAᵀz; ηθ)        z = y − Ax + βz
//! ```
//!
//! For any θ and β < 1, its fixed point is the LASSO's solution at λ = θ(1 − β). With β = ‖x‖₀/M and
//! η = 1 it is AMP, so on a random A it takes few steps. On any other it may run away.

use super::certificate::{Program, reach};
use crate::grid::{Stop, Stopped};
use crate::numerics::vector::{add_scaled, distance_squared, norm, scaled, square};
use crate::operator::Operator;

/// η. At 1 a support of nearly M columns is on the edge of stability, and a finite A falls over it.
const STEP: f64 = 0.85;
/// The most non-zeros, as a share of the rows. Nearer 1, x is nearer basis pursuit's but later.
const FULLEST: f64 = 0.99;
/// A z of this many times y has run away.
const RUNAWAY: f64 = 10.0;

pub struct Scout<'a> {
    program: Program<'a>,
    a: &'a dyn Operator,
    pub x: Vec<f64>,
    pub z: Vec<f64>,
    /// What the last step held against θ, for each column.
    pub pulls: Vec<f64>,
    pub theta: f64,
    pub beta: f64,
}

impl<'a> Scout<'a> {
    pub fn new(program: Program<'a>) -> Self {
        let (system, zeros) = (program.system, vec![0.0; program.system.columns()]);
        let (a, z) = (system.coarse(), system.y.clone());
        Self { program, a, x: zeros.clone(), z, pulls: zeros, theta: 0.0, beta: 0.0 }
    }

    fn stiffness(&self, index: usize) -> f64 {
        self.program.system.norms[index].powi(2) / STEP
    }

    fn feel(&mut self, correlations: Vec<f64>) {
        self.pulls = correlations;
        for index in 0..self.x.len() {
            self.pulls[index] += self.stiffness(index) * self.x[index];
        }
    }

    fn shrunk(&self, index: usize) -> f64 {
        let excess = reach(self.program.signs, self.pulls[index]) - self.theta;
        if excess > 0.0 { excess.copysign(self.pulls[index]) / self.stiffness(index) } else { 0.0 }
    }

    /// Towards the program's λ, or the least that leaves x short of M non-zeros. Returns how far z
    /// moved, as a share of itself, or `None` if it has run away.
    pub fn step(&mut self) -> Option<f64> {
        let y = &self.program.system.y;
        self.feel(self.a.apply_adjoint(&self.z));
        self.choose_threshold();
        self.x = (0..self.x.len()).map(|index| self.shrunk(index)).collect();
        let mut z = self.a.residual(&self.x, y);
        add_scaled(&mut z, self.beta, &self.z);
        let change = (distance_squared(&z, &self.z) / square(&z)).sqrt();
        self.z = z;
        (norm(&self.z) < RUNAWAY * norm(y)).then_some(change)
    }

    fn choose_threshold(&mut self) {
        let Program { system, lambda, signs } = self.program;
        let rows = system.rows() as f64;
        let most = ((FULLEST * rows) as usize).min(self.x.len());
        // Numbers that are not negative are in the order of their bits.
        let key = |&pull: &f64| std::cmp::Reverse(reach(signs, pull).max(0.0).abs().to_bits());
        let mut keys: Vec<_> = self.pulls.iter().chain(&[0.0]).map(key).collect();
        let (above, ..) = keys.select_nth_unstable(most);
        if lambda > 0.0 {
            above.sort_unstable();
        }
        let size = |count: usize| f64::from_bits(keys[count].0);
        let room = |count: usize| 1.0 - count as f64 / rows;
        let arrives = |&count: &usize| size(count) * room(count) <= lambda;
        (self.theta, self.beta) = match (0..=most).find(arrives).filter(|_| lambda > 0.0) {
            Some(0) => (lambda, 0.0),
            Some(count) => {
                let theta = (lambda / room(count)).min(size(count - 1));
                (theta, 1.0 - lambda / theta)
            }
            None => {
                let count = (0..most).filter(|&count| size(count) > size(most)).count();
                (size(most), 1.0 - room(count))
            }
        };
    }

    /// The program's dual vector, roughly.
    pub fn w(&self) -> Vec<f64> {
        scaled(&self.z, if self.theta > 0.0 { self.theta.recip() } else { 0.0 })
    }

    /// A rough dual vector for an x with these signs on this support, with room in its other
    /// constraints. It is what z/θ tends to if x is found and θ → 0.
    pub fn dual_for(
        program: Program<'a>,
        support: &[usize],
        signs: &[f64],
        stop: &Stop,
    ) -> Result<Option<Vec<f64>>, Stopped> {
        /// More room takes fewer steps, but near the phase boundary there is none.
        const BOUND: f64 = 0.98;
        const MOST_STEPS: usize = 150;
        /// After so many steps β follows the count ever more slowly, or one column that comes and goes
        /// would keep z swinging.
        const NIMBLE_STEPS: f64 = 10.0;
        let rows = program.system.rows();
        let mut scout = Self { z: vec![0.0; rows], theta: BOUND, ..Self::new(program) };
        let mut targets = vec![0.0; scout.x.len()];
        support.iter().zip(signs).for_each(|(&index, &sign)| targets[index] = sign);
        for step in 1..=MOST_STEPS {
            stop.check()?;
            let correlations = scout.a.apply_adjoint(&scout.z);
            let (mut pressure, mut miss) = (0f64, 0f64);
            for (&correlation, &target) in correlations.iter().zip(&targets) {
                match target == 0.0 {
                    true => pressure = pressure.max(reach(program.signs, correlation)),
                    false => miss = miss.max((correlation - target).abs()),
                }
            }
            // Making up the misses moves the other correlations, by less.
            if step > 1 && pressure + miss / 2.0 < 1.0 {
                break;
            }
            scout.feel(correlations);
            let entry = |(index, &target): (usize, &f64)| match target == 0.0 {
                true => scout.shrunk(index),
                false => (scout.pulls[index] - target) / scout.stiffness(index),
            };
            scout.x = targets.iter().enumerate().map(entry).collect();
            let count = scout.x.iter().filter(|&&entry| entry != 0.0).count();
            if count > rows || !(0.0..RUNAWAY).contains(&miss) {
                return Ok(None);
            }
            let share = (count as f64 / rows as f64).min(FULLEST);
            scout.beta += (share - scout.beta) * (NIMBLE_STEPS / step as f64).min(1.0);
            scout.z = scout.a.residual(&scout.x, &scaled(&scout.z, scout.beta));
        }
        Ok(Some(scout.z))
    }
}

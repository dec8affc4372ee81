//! Variational Bayes with independent entries, a coordinate at a time.
//!
//! It takes the noise for the only doubt about an entry. So it needs the noise learned, from
//! y's whole power down, and a noise that is given is only where that stops.

use super::Iteration;
use super::beliefs::Beliefs;
use crate::algorithms::linear::{add_scaled, dot, square};
use crate::algorithms::sensing::System;

pub struct MeanField<'a> {
    system: &'a System,
    beliefs: Beliefs,
}

impl<'a> MeanField<'a> {
    pub fn new(system: &'a System, mut beliefs: Beliefs) -> Self {
        beliefs.set_noise(square(&system.y) / system.rows() as f64);
        Self { system, beliefs }
    }
}

impl Iteration for MeanField<'_> {
    fn step(&mut self) -> f64 {
        let Self { system, beliefs } = self;
        let (mut residual, noise, mut doubt) =
            (system.residual(&beliefs.means), beliefs.learned.noise, 0.0);
        for (index, norm) in system.norms.iter().enumerate() {
            let (column, before) = (system.column(index), beliefs.means[index]);
            beliefs.observe(
                index,
                (norm * norm * before + dot(column, &residual)) / noise,
                norm * norm / noise,
            );
            add_scaled(&mut residual, before - beliefs.means[index], column);
            doubt += norm * norm * beliefs.variances[index];
        }
        beliefs.set_noise((square(&residual) + doubt) / system.rows() as f64);
        // While the noise explains most of y, the posterior says nothing of the prior.
        if beliefs.learned.noise < 0.01 * square(&system.y) / system.rows() as f64
            || beliefs.learned.noise > 0.99 * noise
        {
            beliefs.learn_prior();
        }
        square(&residual)
    }

    fn x(&self) -> &[f64] {
        &self.beliefs.means
    }

    fn beliefs(&self) -> Option<&Beliefs> {
        Some(&self.beliefs)
    }
}

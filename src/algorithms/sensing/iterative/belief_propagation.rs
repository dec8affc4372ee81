//! Belief propagation with a mean and a variance on each message (Krzakala et al. 2012).
//!
//! Messages from entries to measurements are kept. Those coming back follow from each
//! measurement's totals, less the entry's own share. Entries are updated one after another.

use faer::Mat;

use super::Iteration;
use super::beliefs::Beliefs;
use crate::algorithms::linear::square;
use crate::algorithms::sensing::System;

pub struct Messages<'a> {
    system: &'a System,
    beliefs: Beliefs,
    means: Mat<f64>,
    variances: Mat<f64>,
}

impl<'a> Messages<'a> {
    pub fn new(system: &'a System, beliefs: Beliefs) -> Self {
        let [means, variances] = [beliefs.prior.mean, beliefs.prior.variance]
            .map(|start| Mat::full(system.rows(), system.columns(), start));
        Self { system, beliefs, means, variances }
    }

    /// Each measurement's misfit and doubt. Summed afresh, since the doubts fall by many decades.
    fn totals(&self) -> (Vec<f64>, Vec<f64>) {
        let (mut misfits, mut doubts) = (self.system.y.clone(), vec![0.0; self.system.rows()]);
        for index in 0..self.system.columns() {
            let (means, variances) =
                (self.means.col_as_slice(index), self.variances.col_as_slice(index));
            for (row, entry) in self.system.column(index).iter().enumerate() {
                misfits[row] -= entry * means[row];
                doubts[row] += entry * entry * variances[row];
            }
        }
        (misfits, doubts)
    }
}

impl Iteration for Messages<'_> {
    fn step(&mut self) -> f64 {
        let (mut misfits, mut doubts) = self.totals();
        let Self { system, beliefs, means, variances } = self;
        beliefs.learn_noise(
            misfits.iter().zip(&doubts).map(|(misfit, &doubt)| (misfit * misfit, doubt)),
        );
        let noise = beliefs.learned.noise;
        let mut incoming = vec![(0.0, 0.0); system.rows()];
        for index in 0..system.columns() {
            let (column, means, variances) = (
                system.column(index),
                means.col_as_slice_mut(index),
                variances.col_as_slice_mut(index),
            );
            let (mut field, mut precision) = (0.0, 0.0);
            for (row, entry) in column.iter().enumerate() {
                misfits[row] += entry * means[row];
                doubts[row] = (doubts[row] - entry * entry * variances[row]).max(0.0);
                let weight = entry / (noise + doubts[row]);
                incoming[row] = (weight * misfits[row], weight * entry);
                (field, precision) = (field + incoming[row].0, precision + incoming[row].1);
            }
            beliefs.observe(index, field, precision);
            for (row, entry) in column.iter().enumerate().filter(|(_, entry)| **entry != 0.0) {
                let cavity =
                    beliefs.prior.posterior(field - incoming[row].0, precision - incoming[row].1);
                (means[row], variances[row]) = (cavity.mean, cavity.variance);
                misfits[row] -= entry * cavity.mean;
                doubts[row] += entry * entry * cavity.variance;
            }
        }
        beliefs.learn_prior();
        square(&misfits)
    }

    fn x(&self) -> &[f64] {
        &self.beliefs.means
    }

    fn beliefs(&self) -> Option<&Beliefs> {
        Some(&self.beliefs)
    }
}

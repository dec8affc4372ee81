//! Bayesian approximate message passing (Krzakala et al. 2012). With A² entrywise,
//!
//! ```text
//! V = A²v      ω = Aa − Vg      g = (y − ω)/(Δ + V)      1/Σ² = (A²)ᵀ[1/(Δ + V)]
//! ```
//!
//! and each entry is then seen as a + Σ²Aᵀg, with variance Σ².

use super::Iteration;
use super::beliefs::Beliefs;
use crate::algorithms::linear::{dot, square, squares_times};
use crate::algorithms::sensing::System;

/// The first steps are undamped, and so follow state evolution. A run that is still going
/// after them may be circling its fixed point.
const UNDAMPED_STEPS: usize = 100;
const DAMPING: f64 = 0.7;

pub struct BayesAmp<'a> {
    system: &'a System,
    beliefs: Beliefs,
    steps: usize,
    g: Vec<f64>,
    doubts: Vec<f64>,
    /// The means, damped as g is.
    anchors: Vec<f64>,
}

impl<'a> BayesAmp<'a> {
    pub fn new(system: &'a System, beliefs: Beliefs) -> Self {
        let (g, anchors) = (vec![0.0; system.rows()], beliefs.means.clone());
        Self { system, beliefs, steps: 0, doubts: g.clone(), g, anchors }
    }
}

impl Iteration for BayesAmp<'_> {
    fn step(&mut self) -> f64 {
        let Self { system, beliefs, steps, g, doubts, anchors } = self;
        *steps += 1;
        let rate = if *steps <= UNDAMPED_STEPS { 1.0 } else { DAMPING };
        let relax = |old: &mut f64, new: f64| *old = (1.0 - rate) * *old + rate * new;

        doubts
            .iter_mut()
            .zip(squares_times(&system.a, &beliefs.variances))
            .for_each(|(old, new)| relax(old, new));
        let mut misfits = system.residual(&beliefs.means);
        misfits
            .iter_mut()
            .zip(&*doubts)
            .zip(&*g)
            .for_each(|((misfit, doubt), g)| *misfit += doubt * g);
        beliefs.learn_noise(
            misfits.iter().zip(&*doubts).map(|(misfit, &doubt)| (misfit * misfit, doubt)),
        );
        let weights: Vec<_> =
            doubts.iter().map(|doubt| (beliefs.learned.noise + doubt).recip()).collect();
        g.iter_mut()
            .zip(&misfits)
            .zip(&weights)
            .for_each(|((g, misfit), weight)| relax(g, misfit * weight));

        let mut weighted = vec![0.0; system.rows()];
        for (index, anchor) in anchors.iter_mut().enumerate() {
            let column = system.column(index);
            weighted
                .iter_mut()
                .zip(column)
                .zip(&weights)
                .for_each(|((product, entry), weight)| *product = entry * weight);
            let precision = dot(column, &weighted);
            relax(anchor, beliefs.means[index]);
            beliefs.observe(index, precision * *anchor + dot(column, g), precision);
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

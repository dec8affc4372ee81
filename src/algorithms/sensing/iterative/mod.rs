//! The six methods that iterate to a fixed point, and the loop that they share.

mod bayes_amp;
mod belief_propagation;
mod beliefs;
mod mean_field;
mod suitability;
mod thresholding;
mod vamp;

pub use beliefs::{Knowledge, Learned};
pub use suitability::looks_random;
pub use thresholding::{NEARLY_SQUARE, Thresholding, shrink};

use super::{Algorithm, Ending, Evidence, Recovery, System};
use crate::algorithms::Clock;
use crate::algorithms::linear::{distance_squared, norm_1, square};
use crate::grid::Stopped;
use crate::theory::l1::Signs;
use beliefs::Beliefs;

/// A step this small ends the iteration: as a share of x, or of its posterior deviation.
const SETTLED: [f64; 2] = [1e-10, 1e-5];
/// A misfit this many times y is a divergence.
const RUNAWAY: f64 = 1e4;

pub trait Iteration {
    /// Returns the squared misfit that the step saw.
    fn step(&mut self) -> f64;

    fn x(&self) -> &[f64];

    fn beliefs(&self) -> Option<&Beliefs> {
        None
    }
}

/// At iteration 0. `None` if the method's factorisation fails.
pub fn start<'a>(
    system: &'a System,
    algorithm: Algorithm,
    knowledge: &Knowledge,
) -> Option<Box<dyn Iteration + 'a>> {
    let beliefs = || Beliefs::new(system, knowledge);
    Some(match algorithm {
        Algorithm::IterativeThresholding => Box::new(Thresholding::plain(system)),
        Algorithm::MeanField => Box::new(mean_field::MeanField::new(system, beliefs())),
        Algorithm::BeliefPropagation => {
            Box::new(belief_propagation::Messages::new(system, beliefs()))
        }
        Algorithm::BayesAmp => Box::new(bayes_amp::BayesAmp::new(system, beliefs())),
        Algorithm::BayesVamp => Box::new(vamp::Vamp::new(system, beliefs())?),
        _ => Box::new(Thresholding::amp(system, Signs::Both)),
    })
}

pub fn solve(
    system: &System,
    algorithm: Algorithm,
    knowledge: &Knowledge,
    clock: &mut Clock,
) -> Result<Recovery, Stopped> {
    let untouched = |ending| {
        let x = vec![0.0; system.columns()];
        let evidence = if algorithm.is_bayesian() {
            Beliefs::new(system, knowledge).into_evidence()
        } else {
            Evidence::None
        };
        Recovery { x, ending, evidence }
    };
    if square(&system.y) == 0.0 || square(&system.norms) == 0.0 {
        return Ok(untouched(Ending::Converged));
    }
    let Some(mut iteration) = start(system, algorithm, knowledge) else {
        return Ok(untouched(Ending::Diverged));
    };
    let mut ending = run(system, &mut *iteration, clock)?;
    if ending == Ending::Diverged {
        return Ok(untouched(ending));
    }
    let evidence =
        iteration.beliefs().map_or(Evidence::None, |beliefs| beliefs.clone().into_evidence());
    let x = iteration.x().to_vec();
    let fits = square(&system.residual(&x)) <= 1e-12 * square(&system.y);
    if algorithm != Algorithm::BayesVamp && !fits && !looks_random(system) {
        ending = Ending::Unsuited;
    }
    Ok(Recovery { x, ending, evidence })
}

fn run(
    system: &System,
    iteration: &mut dyn Iteration,
    clock: &mut Clock,
) -> Result<Ending, Stopped> {
    let (mut before, mut calm_steps, mut ceiling) = (iteration.x().to_vec(), 0, None);
    while clock.tick()? {
        let misfit = iteration.step();
        let x = iteration.x();
        let (change, doubt) = (
            distance_squared(x, &before),
            iteration.beliefs().map_or(0.0, |beliefs| norm_1(&beliefs.variances)),
        );
        let ceiling = *ceiling.get_or_insert(RUNAWAY * RUNAWAY * square(&system.y).max(misfit));
        if !(change + doubt + misfit).is_finite() || misfit > ceiling {
            return Ok(Ending::Diverged);
        }
        let is_calm =
            change <= SETTLED[0] * SETTLED[0] * square(x) + SETTLED[1] * SETTLED[1] * doubt;
        // One calm step can be the turning point of a swing.
        calm_steps = if is_calm { calm_steps + 1 } else { 0 };
        if calm_steps == 3 {
            return Ok(Ending::Converged);
        }
        before.copy_from_slice(x);
    }
    Ok(Ending::OutOfIterations)
}

//! Choosing the LASSO's λ by how well it predicts measurements that were held out.

use super::working_set::{WorkingSet, largest_lambda};
use crate::algorithms::sensing::System;
use crate::algorithms::{Clock, DEFAULT_ITERATIONS};
use crate::denoiser::Signs;
use crate::grid::{Stop, Stopped};
use crate::numerics::vector::square;

/// With fewer, a fold would lack enough measurements to cross the phase boundary.
pub const FOLDS: usize = 10;
const PER_DECADE: usize = 10;
const DECADES: usize = 7;
/// A fold stops once its error has not improved for this many values of λ.
const PATIENCE: usize = 15;

pub fn choose_lambda(system: &System, signs: Signs, stop: &Stop) -> Result<f64, Stopped> {
    let top = largest_lambda(system, signs);
    let folds = FOLDS.min(system.rows());
    if top == 0.0 {
        // Every λ gives x = 0.
        return Ok(1.0);
    }
    let steps = 0..=DECADES * PER_DECADE;
    let lambdas: Vec<_> =
        steps.map(|step| top * libm::exp10(-(step as f64) / PER_DECADE as f64)).collect();
    let mut totals = vec![0.0; lambdas.len()];
    for fold in 0..folds {
        let [training, held_out] =
            [false, true].map(|is_held| rows_of(system, |row| (row % folds == fold) == is_held));
        // λ weighs against a sum over rows, so it shrinks with them.
        let share = training.rows() as f64 / system.rows() as f64;
        let errors = path_errors(
            &training,
            &held_out,
            signs,
            lambdas.iter().map(|lambda| share * lambda),
            stop,
        )?;
        stop.advance_to((fold + 1) as f64 / folds as f64);
        totals
            .iter_mut()
            .enumerate()
            .for_each(|(step, total)| *total += errors[step.min(errors.len() - 1)]);
    }
    Ok(lambdas[best_step(&totals)])
}

/// The first, among equals.
fn best_step(errors: &[f64]) -> usize {
    (0..errors.len()).min_by(|&a, &b| errors[a].total_cmp(&errors[b])).unwrap_or(0)
}

fn rows_of(system: &System, is_wanted: impl Fn(usize) -> bool) -> System {
    let rows = (0..system.rows()).filter(|&row| is_wanted(row));
    system.only_rows(&rows.collect::<Vec<_>>())
}

fn path_errors(
    training: &System,
    held_out: &System,
    signs: Signs,
    lambdas: impl Iterator<Item = f64>,
    stop: &Stop,
) -> Result<Vec<f64>, Stopped> {
    let mut set = WorkingSet::new(training, signs);
    let mut errors = Vec::new();
    for lambda in lambdas {
        let has_arrived = set.descend(lambda, 1e-3, &mut Clock::new(stop, DEFAULT_ITERATIONS))?;
        let x = set.x();
        errors.push(square(&held_out.residual(&x)));
        // With as many non-zeros as rows, a smaller λ changes next to nothing.
        let support = x.iter().filter(|&&entry| entry != 0.0).count();
        let is_full = support as f64 >= 0.98 * training.rows() as f64;
        let since_best = errors.len() - 1 - best_step(&errors);
        if !has_arrived || since_best >= PATIENCE || (is_full && since_best > 0) {
            break;
        }
    }
    Ok(errors)
}

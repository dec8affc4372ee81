//! Survey propagation on a user's symmetric table, in its own units.

use faer::Mat;

use super::super::answer::explained;
use super::super::scales::Scales;
use super::super::start::nothing;
use super::super::{Answer, Factor, Factorisation, Observation, Table};
use super::spike::Spike;
use super::{Ending, Surveyed, propagate};
use crate::algorithms::Clock;
use crate::denoiser::mixture::Law;
use crate::grid::Stopped;
use crate::numerics::vector::{square, sum};
use crate::theory::survey::Setup;

/// The level and the spike each bias the other, so they are learned in turns.
const MAX_LEVEL_ROUNDS: usize = 5;
/// As a share of ρ, for a spike of ±1. Less noise would only widen fields that are already 100
/// deviations from doubt.
const LEAST_NOISE: f64 = 1e-4;

/// What is left out is learned.
pub struct Options {
    pub rho: Option<f64>,
    pub assumed_noise: Option<f64>,
    pub parisi: f64,
}

pub struct Finding {
    pub answer: Answer,
    /// `None` if nothing stood out, so that there was no iteration.
    pub ending: Option<Ending>,
    pub measured_noise: f64,
    pub looks_gaussian: bool,
}

pub fn survey_table(
    table: &Table,
    options: &Options,
    seed: u64,
    clock: &mut Clock,
) -> Result<Finding, Stopped> {
    let size = table.y.nrows();
    let pairs = (size * (size - 1)) as f64;
    let unit = table.y.norm_max().max(f64::MIN_POSITIVE);
    let mut data = Observation::new(&table.y / unit);
    let mut level = data.y.sum() / pairs;
    lower(&mut data.y, level);
    let mut spike = Spike::of(&data, seed, clock.stop)?;
    for _ in 0..MAX_LEVEL_ROUNDS {
        let Some(found) = &spike else { break };
        let left = found.level(&data, options.rho.unwrap_or_else(|| found.rho()));
        // Within its standard error.
        if left * left <= 2.0 * found.noise / pairs {
            break;
        }
        level += left;
        lower(&mut data.y, left);
        spike = Spike::of(&data, seed, clock.stop)?;
    }

    let noise = spike.as_ref().map_or(data.sum_of_squares() / pairs, |spike| spike.noise);
    let measured_noise = noise * unit * unit;
    let mut fit = nothing(&data, options.assumed_noise.unwrap_or(measured_noise), true);
    let mut ending = None;
    if let Some(spike) = &spike {
        let rho = options.rho.unwrap_or_else(|| spike.rho());
        // The missing diagonal takes one of the ρN non-zeros from the eigenvalue.
        let amplitude = spike.power / (rho - (size as f64).recip()).max(rho / 2.0);
        data.y *= spike.sign / amplitude;
        let in_model = |noise: f64| (noise / (amplitude * amplitude)).max(LEAST_NOISE * rho);
        let assumed = options.assumed_noise.map_or(noise, |given| given / unit / unit);
        let (noise, assumed_noise) = (in_model(noise), in_model(assumed));
        let setup = Setup { rho, noise, assumed_noise, parisi: options.parisi };
        // The best linear estimate. Its doubt goes between states: within them, too low an assumed
        // noise would make V¹ negative, and turn every 0 into ±1.
        let start = setup.start_from([1.0 - spike.blur, spike.blur, 0.0]);
        let found = propagate(&data, setup, &spike.direction, start, clock)?;
        ending = Some(found.ending);
        fit.has_converged = found.ending == Ending::Converged;
        // Less than a hundredth of one entry is what remains of a decay to 0.
        if square(&found.means()) > 1e-4 {
            fit.factors = vec![factor(&found, rho, amplitude * unit)];
            fit.signs = vec![spike.sign];
            fit.tidy(&[0]);
        }
    }
    drop(data);
    let looks_gaussian = spike.is_some_and(|spike| spike.looks_gaussian());
    Ok(Finding { answer: answer(table, level * unit, fit), ending, measured_noise, looks_gaussian })
}

/// Off the diagonal.
fn lower(y: &mut Mat<f64>, level: f64) {
    y.col_iter_mut().for_each(|column| column.iter_mut().for_each(|entry| *entry -= level));
    y.diagonal_mut().fill(0.0);
}

/// Its non-zeros are ±√`amplitude`.
fn factor(Surveyed { entries, .. }: &Surveyed, rho: f64, amplitude: f64) -> Factor {
    let size = entries.len();
    let means = Mat::from_fn(size, 1, |i, _| amplitude.sqrt() * entries[i].mean);
    let mut factor = Factor::new(means, &[0.0], vec![Law { rho, mean: 0.0, variance: amplitude }]);
    factor.variances =
        Mat::from_fn(size, 1, |i, _| amplitude * (entries[i].between + entries[i].within));
    factor.nonzeros = Mat::from_fn(size, 1, |i, _| entries[i].nonzero);
    factor
}

fn answer(table: &Table, level: f64, fit: Factorisation) -> Answer {
    let mut about_level = table.clone();
    lower(&mut about_level.y, level);
    let explained = explained(&about_level, &fit, &mut Observation::room());
    Answer {
        means: vec![level; table.y.ncols()],
        standardized: sum(&explained) + 0.0,
        explained,
        scales: Scales::even(table.y.shape()),
        fit,
    }
}

//! Whether anything stands out of the noise: whether Y, less its means, has a larger singular value
//! than copies of it in which the structure has been destroyed. It must beat two kinds of copy.
//!
//! - Entries shuffled, each within its column if the columns are centred. That test is exact for
//!   independent columns of any laws, but would take uneven rows for structure.
//! - Signs flipped at random (Hong, Sheng and Dobriban 2020). That one allows every entry its own
//!   variance, but is exact only for noise that is symmetric about a known mean.
//!
//! A covariance matrix must beat those of independent variables, in place of the shuffles.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::independence::Correlations;
use super::scales::Scales;
use super::scrambling::{flip, places, shuffle};
use super::spectrum::{edge_width, largest_value, noise_edge};
use super::{Baseline, Observation, Table};
use crate::algorithms::chance::{EXACT_DRAWS, Test};
use crate::grid::{Stop, Stopped};

/// p variables have 2^((p − 1)(p − 2)/2 − 1) flips that differ in their singular values. From here
/// on, 99 draws seldom meet Y's own, which Y could not beat.
const LEAST_FOR_FLIPS: usize = 7;

#[derive(Clone, Copy)]
enum Scrambling {
    Flips,
    Shuffles,
}

pub fn stands_out(table: &Table, seed: u64, stop: &Stop) -> Result<bool, Stopped> {
    let (mut table, _) = table.varying();
    let (rows, columns) = table.y.shape();
    if rows.min(columns) < 2 {
        return Ok(false);
    }
    if let Some(deviations) = &table.deviations {
        let correlations = Correlations::new(&table.y, deviations);
        if !correlations.are_beyond_chance(table.observations, seed, stop)? {
            return Ok(false);
        }
        // Correlations that are all alike are a factor, and no baseline. Flips still rule out one
        // large correlation, as two variables with heavy tails may have by chance.
        if correlations.could_be_sampled || table.observations.is_some() {
            return Ok(rows < LEAST_FOR_FLIPS || beats(&table, &[Scrambling::Flips], seed, stop)?);
        }
    }
    if table.baseline == Baseline::Zero {
        table.to_mut().baseline = Baseline::GrandMean;
    }
    let is_flat = places(&table).all(|place| table.y[place] == table.y[(1, 0)]);
    Ok(!is_flat && beats(&table, &[Scrambling::Flips, Scrambling::Shuffles], seed, stop)?)
}

fn beats(table: &Table, ways: &[Scrambling], seed: u64, stop: &Stop) -> Result<bool, Stopped> {
    let (rows, columns) = table.y.shape();
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let room = &mut Observation::room();
    let observed = tops(table, room, random, stop)?;
    let levels = table.levels(&Scales::of_totals(table, room));
    let mut copy = table.clone();

    let scale = edge_width(rows, columns) / noise_edge(rows, columns);
    let draws = [if rows * columns > 250_000 { 2 } else { 8 }, EXACT_DRAWS];
    for way in ways {
        let mut draw = || {
            match way {
                Scrambling::Flips => flip(table, &levels, &mut copy.y, random),
                Scrambling::Shuffles => shuffle(table, &mut copy.y, random),
            }
            tops(&copy, room, random, stop)
        };
        // One copy, which takes no other part, makes one statistic of the two values.
        let usual = draw()?;
        let lead = |tops: [f64; 2]| (tops[0] / usual[0]).max(tops[1] / usual[1]);
        let test = Test { safe_lead: 8.0 * scale * lead(observed), draws };
        if !test.is_beyond_chance(lead(observed), || draw().map(lead))? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The largest singular value as a share of the whole: in Y's own units, where a large factor with
/// few entries shows, and with rows and columns scaled alike, where the rest do.
fn tops(
    table: &Table,
    room: &mut Observation,
    random: &mut ChaCha8Rng,
    stop: &Stop,
) -> Result<[f64; 2], Stopped> {
    let totals = Scales::of_totals(table, room);
    let mut top = |scales: Scales| {
        table.whiten(&scales, room);
        Ok(largest_value(room, random.random(), stop)? / room.sum_of_squares().sqrt())
    };
    Ok([top(Scales::even(table.y.shape()))?, top(totals)?])
}

//! Whether anything stands out of the noise: whether Y, less its mean, has a larger singular value
//! than the same entries have in a random order. That needs no assumption on the noise's law.

use faer::Mat;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Observation;
use super::spectrum::squared;
use crate::algorithms::chance::{EXACT_DRAWS, Test};
use crate::grid::{Stop, Stopped};

const STEPS: usize = 32;

pub fn stands_out(data: &Observation, seed: u64, stop: &Stop) -> Result<bool, Stopped> {
    let ((rows, columns), is_symmetric) = (data.y.shape(), data.is_symmetric);
    let places = || {
        (0..columns).flat_map(|column| {
            (if is_symmetric { column + 1 } else { 0 }..rows).map(move |row| (row, column))
        })
    };
    let mean = data.y.sum() / data.entries();
    let mut entries: Vec<_> = places().map(|place| data.y[place] - mean).collect();
    let mut arranged = Observation { y: Mat::zeros(rows, columns), is_symmetric };
    let mut top = |entries: &[f64], seed: u64| {
        for ((row, column), &entry) in places().zip(entries) {
            arranged.y[(row, column)] = entry;
            if is_symmetric {
                arranged.y[(column, row)] = entry;
            }
        }
        Ok(squared(&arranged, seed)
            .probe(|_| STEPS, stop)?
            .map_or(0.0, |ritz| (-ritz.value).max(0.0).sqrt()))
    };
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let observed = top(&entries, random.random())?;
    // Tracy and Widom's scale for the largest singular value, as a share of it.
    let [a, b] = [rows, columns].map(|side| (side as f64).sqrt());
    let scale = libm::cbrt(a.recip() + b.recip()) / (a + b) / 2.0;
    let test = Test {
        safe_lead: 8.0 * scale * observed,
        draws: [if rows * columns > 250_000 { 2 } else { 8 }, EXACT_DRAWS],
    };
    test.is_beyond_chance(observed, || {
        entries.shuffle(random);
        top(&entries, random.random())
    })
}

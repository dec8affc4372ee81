//! Copies of a table in which its structure has been destroyed. Each is written over `copy`.

use std::iter::once;

use faer::Mat;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::passes::{change_columns_with, strip_width};
use super::{Baseline, Table};

/// The first row of a column whose entry is an observation of its own.
fn first_own(table: &Table, column: usize) -> usize {
    if table.is_symmetric { column + 1 } else { 0 }
}

/// Of those entries, column by column.
pub fn places(table: &Table) -> impl Iterator<Item = (usize, usize)> {
    let (rows, columns) = table.y.shape();
    (0..columns).flat_map(move |j| (first_own(table, j)..rows).map(move |i| (i, j)))
}

/// Each entry's departure from its column's level, with a random sign.
pub fn flip(table: &Table, levels: &[f64], copy: &mut Mat<f64>, random: &mut ChaCha8Rng) {
    change_at_random(copy, random, |column, entries, random| {
        let pairs = entries.iter_mut().zip(table.y.col_as_slice(column));
        for (entry, given) in pairs.skip(first_own(table, column)) {
            *entry = (given - levels[column]) * if random.random() { 1.0 } else { -1.0 };
        }
    });
    mirror_if_symmetric(table, copy);
}

/// Within each column if the columns are centred, and otherwise among all entries.
pub fn shuffle(table: &Table, copy: &mut Mat<f64>, random: &mut ChaCha8Rng) {
    if table.baseline == Baseline::ColumnMeans {
        return change_at_random(copy, random, |column, entries, random| {
            entries.copy_from_slice(table.y.col_as_slice(column));
            entries.shuffle(random);
        });
    }
    let mut entries: Vec<_> = places(table).map(|place| table.y[place]).collect();
    entries.shuffle(random);
    places(table).zip(entries).for_each(|(place, entry)| copy[place] = entry);
    mirror_if_symmetric(table, copy);
}

/// Each strip of columns after the first has a generator of its own, seeded from `random`.
fn change_at_random(
    copy: &mut Mat<f64>,
    random: &mut ChaCha8Rng,
    change: impl Fn(usize, &mut [f64], &mut ChaCha8Rng) + Sync,
) {
    let strips = copy.ncols().div_ceil(strip_width(copy.nrows()));
    let mut others: Vec<_> = (1..strips).map(|_| ChaCha8Rng::from_rng(random)).collect();
    change_columns_with(copy, once(random).chain(&mut others), |column, entries, random| {
        change(column, entries, random)
    });
}

fn mirror_if_symmetric(table: &Table, copy: &mut Mat<f64>) {
    if table.is_symmetric {
        places(table).for_each(|(row, column)| copy[(column, row)] = copy[(row, column)]);
    }
}

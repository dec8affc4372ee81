//! The noise's weighted sum of squares in each row (side 0) or column, at even and at odd places.

use super::passes::{Tile, totals};
use super::residual::Residual;
use super::{NOISE_FLOOR, Observation};
use crate::numerics::vector::sum;

/// Sums that are kept side by side, so that they vectorise. It is even.
const LANES: usize = 8;

/// With no residual, all of Y is noise, of which centring has taken a share.
pub fn noise_by_halves(
    data: &Observation,
    residual: Option<&Residual>,
    side: usize,
    weights: &[f64],
) -> Vec<[f64; 2]> {
    let gains = match residual {
        Some(_) => vec![1.0; data.y.nrows()],
        None => data.uncentred_shares().iter().map(|share| share.sqrt().recip()).collect(),
    };
    let wholes = squares_by_halves(data, side, weights, |tile, column, entries| {
        let given = tile.of(&data.y, column).iter().zip(&gains[tile.rows.clone()]);
        entries.iter_mut().zip(given).for_each(|(entry, (y, gain))| *entry = y * gain);
    });
    let mut noises = match residual {
        Some(left) => squares_by_halves(data, side, weights, |tile, column, entries| {
            left.write(data, tile, column, entries)
        }),
        None => wholes.clone(),
    };
    // A centred row may lie on the means but for rounding, so its own total is no measure of it.
    let scales = [&data.scales.rows, &data.scales.columns][side];
    let sizes = wholes.iter().zip(scales).map(|(whole, scale)| sum(whole) * scale * scale);
    let mean_size = sizes.sum::<f64>() / wholes.len() as f64;
    for ((noise, whole), scale) in noises.iter_mut().zip(&wholes).zip(scales) {
        let has_own_size = sum(whole) > 0.0 && (side == 1 || data.removed.is_none());
        let size = if has_own_size { sum(whole) } else { mean_size / (scale * scale) };
        *noise = noise.map(|half| half + NOISE_FLOOR * size);
    }
    noises
}

/// Of the matrix of which `write` gives a tile's part of a column.
fn squares_by_halves(
    data: &Observation,
    side: usize,
    weights: &[f64],
    write: impl Fn(&Tile, usize, &mut [f64]) + Sync,
) -> Vec<[f64; 2]> {
    let sums = totals(&data.y, side, 2, |tile| {
        let mut entries = vec![0.0; tile.rows.len()];
        let mut halves = [(); 2].map(|()| vec![0.0; tile.lines(side).len()]);
        for (at, column) in tile.columns.clone().enumerate() {
            write(tile, column, &mut entries);
            if side == 0 {
                let (sums, weight) = (halves[column % 2].iter_mut(), weights[column]);
                sums.zip(&entries).for_each(|(sum, entry)| *sum += entry * entry * weight);
            } else {
                let lanes = squares_by_lanes(&entries, &weights[tile.rows.clone()]);
                (tile.rows.start..).zip(lanes).for_each(|(row, sum)| halves[row % 2][at] += sum);
            }
        }
        halves[0].iter().zip(&halves[1]).flat_map(|(&even, &odd)| [even, odd]).collect()
    });
    sums.as_chunks().0.to_vec()
}

fn squares_by_lanes(entries: &[f64], weights: &[f64]) -> [f64; LANES] {
    let mut sums = [0.0; LANES];
    let mut add = |entries: &[f64], weights: &[f64]| {
        for ((sum, entry), weight) in sums.iter_mut().zip(entries).zip(weights) {
            *sum += entry * entry * weight;
        }
    };
    let (entries, last_entries) = entries.as_chunks::<LANES>();
    let (weights, last_weights) = weights.as_chunks::<LANES>();
    entries.iter().zip(weights).for_each(|(entries, weights)| add(entries, weights));
    add(last_entries, last_weights);
    sums
}

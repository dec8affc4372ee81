//! k-means, from several k-means++ starts.

mod lloyd;

use rand::RngExt;
use rand::seq::index;
use rand_chacha::ChaCha8Rng;

use crate::grid::{Stop, Stopped};
use crate::numerics::vector::distance_squared;

/// The centres are fitted to at most this many points.
const SAMPLE: usize = 20_000;

fn nearest(centres: &[Vec<f64>], point: &[f64]) -> (usize, f64) {
    let distances = centres.iter().map(|centre| distance_squared(centre, point)).enumerate();
    distances.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((0, f64::INFINITY))
}

/// Roughly what clustering a graph's eigenvectors takes, in visits to an arc.
pub fn work(nodes: usize, groups: usize) -> f64 {
    (40 * nodes.min(SAMPLE) * groups * groups) as f64
}

/// `points` are rows with a number for each group. One at the origin says nothing, and places no centre.
pub fn cluster(
    points: &[f64],
    groups: usize,
    random: &mut ChaCha8Rng,
    stop: &Stop,
) -> Result<Vec<u32>, Stopped> {
    let telling: Vec<_> =
        points.chunks(groups).filter(|point| point.iter().any(|&entry| entry != 0.0)).collect();
    let drawn = index::sample(random, telling.len(), telling.len().min(SAMPLE));
    // Copied, so that they are read in the order in which they lie.
    let entries: Vec<_> = drawn.into_iter().flat_map(|place| telling[place]).copied().collect();
    let sample: Vec<_> = entries.chunks(groups).collect();
    let mut best = (f64::INFINITY, Vec::new());
    for _ in 0..(3_000_000 / (sample.len() * groups * groups).max(1)).clamp(4, 100) {
        let (centres, scatter) =
            lloyd::settle(&sample, seed(&sample, groups, random, stop)?, stop)?;
        best = if scatter < best.0 { (scatter, centres) } else { best };
    }
    Ok(points.chunks(groups).map(|point| nearest(&best.1, point).0 as u32).collect())
}

/// Each new centre is the best of a few points, drawn by their squared distance from the others.
fn seed(
    sample: &[&[f64]],
    groups: usize,
    random: &mut ChaCha8Rng,
    stop: &Stop,
) -> Result<Vec<Vec<f64>>, Stopped> {
    let (mut centres, mut distances) = (Vec::new(), vec![1e100; sample.len()]);
    while centres.len() < groups && distances.iter().any(|&distance| distance > 0.0) {
        stop.check()?;
        let total: f64 = distances.iter().sum();
        let candidate = |_| {
            let mut left = total * random.random::<f64>();
            let is_drawn = |&distance: &f64| {
                left -= distance;
                left < 0.0
            };
            let centre = sample[distances.iter().position(is_drawn).unwrap_or(0)];
            let after: Vec<_> = sample
                .iter()
                .zip(&distances)
                .map(|(point, &distance)| distance_squared(centre, point).min(distance))
                .collect();
            (after.iter().sum::<f64>(), centre, after)
        };
        let (_, centre, after) =
            (0..3).map(candidate).min_by(|a, b| a.0.total_cmp(&b.0)).expect("three candidates");
        centres.push(centre.to_vec());
        distances = after;
    }
    Ok(centres)
}

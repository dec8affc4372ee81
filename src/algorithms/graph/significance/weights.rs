//! Whether the weights hold groups, given which edges there are.
//!
//! A node whose edges are all heavy is no group, so what single nodes explain is first taken out of
//! the logs of the weights. The statistic is the top eigenvalue of what is left. It is calibrated
//! on the same edges with the weights shuffled, which is exact for independent weights of any law.
//!
//! Counts are larger and vary more between busy nodes. So weights move only within a run of √m
//! edges whose ends have about the same product of degrees.

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::algorithms::chance::Test;
use crate::algorithms::lanczos::Lanczos;
use crate::data::Graph;
use crate::grid::{Stop, Stopped};
use crate::numerics::vector::{square, sum};

const FITTING_SWEEPS: usize = 20;
/// The share of the variance that so many sweeps may leave of weights that nodes explain in full.
const FITTING_ERROR: f64 = 1e-4;
const LANCZOS_STEPS: usize = 32;

pub fn stand_out(
    graph: &Graph,
    test: &Test,
    random: &mut ChaCha8Rng,
    stop: &Stop,
) -> Result<bool, Stopped> {
    let mut listed: Vec<_> = graph.edge_list().collect();
    // Ties fall at random, or a run could lie within one group.
    listed.shuffle(random);
    listed.sort_by_key(|&([a, b], _)| graph.degree(a as usize) * graph.degree(b as usize));
    let (edges, mut weights): (Vec<_>, Vec<_>) = listed.into_iter().unzip();
    let statistic = |weights: &[f64], seed: u64| match residuals(graph, &edges, weights, stop)? {
        Some(residuals) => log_top_eigenvalue(graph.nodes(), &edges, residuals, seed, stop),
        None => Ok(f64::NEG_INFINITY),
    };
    let observed = statistic(&weights, random.random())?;
    test.is_beyond_chance(observed, || {
        weights.chunks_mut(edges.len().isqrt()).for_each(|run| run.shuffle(random));
        statistic(&weights, random.random())
    })
}

/// For each node, the sum over its edges.
fn totals(nodes: usize, edges: &[[u32; 2]], values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut totals = vec![0.0; nodes];
    for (ends, value) in edges.iter().zip(values) {
        ends.iter().for_each(|&end| totals[end as usize] += value);
    }
    totals
}

/// What the better of two fits leaves of ln wᵢⱼ; `None` if that is nothing. One is aᵢ + aⱼ. The
/// other starts with a rising function of the strengths' product, since counts, which cannot fall
/// below 1, do not follow that product in proportion.
fn residuals(
    graph: &Graph,
    edges: &[[u32; 2]],
    weights: &[f64],
    stop: &Stop,
) -> Result<Option<Vec<f64>>, Stopped> {
    let mut logs: Vec<_> = weights.iter().map(|&weight| libm::log(weight / weights[0])).collect();
    let mean = sum(&logs) / logs.len() as f64;
    logs.iter_mut().for_each(|log| *log -= mean);
    let strengths = totals(graph.nodes(), edges, weights.iter().copied());
    let products: Vec<_> =
        edges.iter().map(|&[a, b]| strengths[a as usize] * strengths[b as usize]).collect();

    let plain = less_node_effects(graph, edges, &logs, stop)?;
    let curved = less_node_effects(graph, edges, &less_rising_fit(&logs, &products), stop)?;
    let best = if square(&plain) <= square(&curved) { plain } else { curved };
    Ok((square(&best) > FITTING_ERROR * square(&logs)).then_some(best))
}

/// Less the least-squares fit of aᵢ + aⱼ, by Gauss and Seidel's sweeps.
fn less_node_effects(
    graph: &Graph,
    edges: &[[u32; 2]],
    values: &[f64],
    stop: &Stop,
) -> Result<Vec<f64>, Stopped> {
    let totals = totals(graph.nodes(), edges, values.iter().copied());
    let mut effects = vec![0.0; graph.nodes()];
    for _ in 0..FITTING_SWEEPS {
        stop.check()?;
        for node in 0..graph.nodes() {
            let others: f64 =
                graph.neighbours(node).iter().map(|&other| effects[other as usize]).sum();
            effects[node] = (totals[node] - others) / graph.degree(node).max(1) as f64;
        }
    }
    let fits = edges.iter().map(|&[a, b]| effects[a as usize] + effects[b as usize]);
    Ok(values.iter().zip(fits).map(|(value, fit)| value - fit).collect())
}

/// Less the least-squares fit that never falls as the key rises, by pooling adjacent violators.
fn less_rising_fit(values: &[f64], keys: &[f64]) -> Vec<f64> {
    let mut order: Vec<_> = keys.iter().copied().zip(0..).collect();
    order.sort_unstable_by(|a: &(f64, usize), b| a.0.total_cmp(&b.0));
    let mut pools: Vec<(f64, usize)> = Vec::new();
    for tied in order.chunk_by(|a, b| a.0 == b.0) {
        let mut total: f64 = tied.iter().map(|&(_, edge)| values[edge]).sum();
        let mut count = tied.len();
        while let Some(last) = pools.pop_if(|last| last.0 / last.1 as f64 >= total / count as f64) {
            total += last.0;
            count += last.1;
        }
        pools.push((total, count));
    }
    let fits =
        pools.iter().flat_map(|&(total, count)| std::iter::repeat_n(total / count as f64, count));
    let mut residuals = values.to_vec();
    order.iter().zip(fits).for_each(|(&(_, edge), fit)| residuals[edge] -= fit);
    residuals
}

/// Of the matrix of residuals, scaled so that each row has about the same sum of squares, 1.
fn log_top_eigenvalue(
    nodes: usize,
    edges: &[[u32; 2]],
    mut residuals: Vec<f64>,
    seed: u64,
    stop: &Stop,
) -> Result<f64, Stopped> {
    // One typical edge is added to each row, so that a row of small residuals is not blown up.
    let typical = square(&residuals) / edges.len() as f64;
    let rows = totals(nodes, edges, residuals.iter().map(|residual| residual * residual));
    for (residual, ends) in residuals.iter_mut().zip(edges) {
        *residual /= ends.iter().map(|&end| rows[end as usize] + typical).product::<f64>().sqrt();
    }
    let scale = (2.0 * square(&residuals) / nodes as f64).sqrt();
    let matrix = Graph::new(nodes, edges, Some(&residuals));
    let negated = |x: &[f64], image: &mut [f64]| {
        for (node, image) in image.iter_mut().enumerate() {
            *image = -matrix.links(node).map(|(other, entry)| entry * x[other]).sum::<f64>();
        }
    };
    let lowest =
        Lanczos::new(Box::new(negated), nodes, 1e-6, seed).probe(|_| LANCZOS_STEPS, stop)?;
    Ok(libm::log(-lowest.expect("a graph has nodes").value / scale))
}

//! Simulated annealing of the Potts energy, with a heat bath over the neighbours' groups.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::leiden::{move_nodes, visiting_order};
use super::potts::{Level, compact};
use super::tallies::Tallies;
use super::{Partition, greedy};
use crate::data::Graph;
use crate::grid::{Stop, Stopped};

/// In units of the mean weight of an edge. The first is times the root of the mean degree.
const TEMPERATURES: [f64; 2] = [0.5, 0.03];
const SWEEPS: usize = 300;

pub fn run(
    graph: &Graph,
    resolution: f64,
    random: &mut ChaCha8Rng,
    stop: &Stop,
) -> Result<Partition, Stopped> {
    let level = Level::new(graph, resolution);
    let runs = (20_000 / (graph.nodes() + graph.edges())).clamp(1, 30);
    let all = (0..runs)
        .map(|_| anneal(&level, random, stop).map(|labels| (level.quality(&labels), labels)));
    let best = all.collect::<Result<Vec<_>, _>>()?.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
    Ok(Partition::new(best.expect("at least one run").1, runs * SWEEPS))
}

fn anneal(level: &Level, random: &mut ChaCha8Rng, stop: &Stop) -> Result<Vec<u32>, Stopped> {
    let (graph, mut labels) = (&level.graph, level.singletons());
    let (mut volumes, mut tallies) = (level.strengths.clone(), Tallies::new(labels.len()));
    let (arcs, mut gains) = (2.0 * graph.edges().max(1) as f64, Vec::new());
    let [hot, cold] = [TEMPERATURES[0] * (arcs / labels.len() as f64).sqrt(), TEMPERATURES[1]]
        .map(|share| share * level.total / arcs);
    for sweep in 0..SWEEPS {
        stop.check()?;
        let temperature = hot * libm::pow(cold / hot, (sweep as f64 / SWEEPS as f64).powi(2));
        for node in visiting_order(labels.len(), random).into_iter().map(|node| node as usize) {
            let strength = level.strengths[node];
            volumes[labels[node] as usize] -= strength;
            graph.links(node).for_each(|(other, weight)| tallies.add(labels[other], weight));
            // Any group at all may be offered too, which is how a new one begins.
            tallies.add(random.random_range(0..labels.len() as u32), f64::MIN_POSITIVE);
            gains.clear();
            gains.extend(tallies.touched().iter().map(|&label| {
                tallies.get(label) - level.repulsion * strength * volumes[label as usize]
            }));
            let top = gains.iter().copied().fold(f64::NEG_INFINITY, f64::max);
            let mut total = 0.0;
            for gain in &mut gains {
                total += libm::exp((*gain - top) / temperature);
                *gain = total;
            }
            let drawn = total * random.random::<f64>();
            labels[node] = tallies.touched()
                [gains.partition_point(|&below| below <= drawn).min(gains.len() - 1)];
            volumes[labels[node] as usize] += strength;
            tallies.clear();
        }
    }
    // Single spins cannot part the pieces of a group, nor join two groups, so the quench does.
    labels = graph.explore(|node, arc| labels[node] == labels[graph.targets[arc] as usize]).1;
    let count = compact(&mut labels);
    let joined = greedy::run(&level.merged(&labels, count, stop)?, None, stop)?.labels;
    labels.iter_mut().for_each(|label| *label = joined[*label as usize]);
    move_nodes(level, &mut labels, random, stop)?;
    Ok(labels)
}

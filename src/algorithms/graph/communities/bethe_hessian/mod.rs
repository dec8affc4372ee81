//! Groups from the Bethe Hessian, (r² − 1)I − rA + D (Saade, Krzakala and Zdeborová 2014).
//!
//! It has a negative eigenvalue for each group that can be detected: at +r for groups that attract,
//! and at −r for groups that avoid one another. The rest, the bulk, ends at about 0.

mod block;
mod crowd;
mod matrix;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::description::saving;
use super::spectral::{MAX_STEPS, TOLERANCE, cluster_on_sphere, points};
use super::{MAX_GROUPS, Partition, kmeans};
use crate::algorithms::lanczos::{Lanczos, Progress};
use crate::data::Graph;
use crate::grid::{Stop, Stopped};
use crate::numerics::vector::dot;
use matrix::{Hessian, LANES};

/// An eigenvalue that is not negative by now is at the edge of the bulk, which tells of nothing.
const COUNTING_STEPS: usize = 120;

/// Tracy and Widom's law, of the last eigenvalue of a random matrix, passes this once in 1000 times.
const TRACY_WIDOM_TAIL: f64 = 3.27;

/// The odds on a variant's groups at which they replace the published method's: the 1% level.
const CLEAR_ODDS: f64 = 100.0;

#[derive(Clone, Copy)]
pub struct Search {
    /// Left out, they are counted.
    pub groups: Option<usize>,
    /// Whether to look for groups that avoid one another too.
    pub may_avoid: bool,
    /// The work, in visits to an arc, after which it gives up with one group that has not converged.
    pub allowance: f64,
}

/// The most that are counted, so that their eigenvectors take at most about a gigabyte.
pub fn most_groups(nodes: usize) -> usize {
    (120_000_000 / nodes.max(1)).clamp(4, MAX_GROUPS)
}

/// r² = ⟨d²⟩/⟨d⟩ − 1, the mean number of edges that lead on from an edge.
fn branching(graph: &Graph) -> f64 {
    graph.mean_end_degree() - 1.0
}

/// A value that is 0 but for rounding, as for a cycle, is not negative.
fn is_negative(value: f64) -> bool {
    value < -1e-9
}

/// Up to `most` eigenpairs, each paid for out of `allowance`, until that falls below 0.
fn keep_negative(
    hessian: Hessian,
    side: &mut Lanczos,
    most: usize,
    allowance: &mut f64,
    random: &mut ChaCha8Rng,
    stop: &Stop,
) -> Result<(), Stopped> {
    let graph = hessian.graph;
    while side.vectors.len() < most && *allowance >= 0.0 {
        // A step multiplies by the matrix, and takes out each vector that has been found.
        let step = (2 * graph.edges() + graph.nodes() * (10 + side.vectors.len() / 2)) as f64;
        let (affordable, wanted) = ((*allowance / step) as usize, most - side.vectors.len());
        // A block needs most of the spectrum to lie above it.
        let suits_a_block = wanted >= LANES && 4 * most <= graph.nodes();
        let is_crowded = |seen: Progress| {
            suits_a_block && seen.steps >= COUNTING_STEPS && seen.negatives >= LANES
        };
        let is_enough = |seen: Progress| {
            let steps = if is_negative(seen.value) { MAX_STEPS } else { COUNTING_STEPS };
            seen.steps >= steps.min(affordable) || is_crowded(seen)
        };
        let Some((ritz, seen)) = side.probe_until(is_enough, stop)? else { break };
        if is_negative(seen.value) && is_crowded(seen) {
            *allowance -= step * seen.steps as f64;
            return crowd::keep_negative(hessian, side, (wanted, seen), allowance, random, stop);
        }
        // Making the vector takes the same steps again.
        let runs = if is_negative(seen.value) { 2 } else { 1 };
        *allowance -= step * (runs * seen.steps) as f64;
        if !is_negative(seen.value) || *allowance < 0.0 {
            break;
        }
        side.keep(ritz, stop)?;
    }
    Ok(())
}

/// The eigenpairs for groups that attract, and for groups that avoid one another.
fn negative_pairs<'a>(
    graph: &'a Graph,
    search: &mut Search,
    random: &mut ChaCha8Rng,
    stop: &Stop,
) -> Result<[Lanczos<'a>; 2], Stopped> {
    let most = search.groups.unwrap_or(most_groups(graph.nodes()));
    let r = branching(graph).max(1.0).sqrt();
    let hessians = [r, -r].map(|r| Hessian { graph, r });
    let [mut attracting, mut avoiding] = hessians.map(|hessian| {
        let operator = move |x: &[f64], image: &mut [f64]| hessian.apply(x, image);
        Lanczos::new(Box::new(operator), graph.nodes(), TOLERANCE, random.random())
    });
    if r > 1.0 {
        keep_negative(hessians[0], &mut attracting, most, &mut search.allowance, random, stop)?;
    }
    if !search.may_avoid || attracting.values.is_empty() {
        return Ok([attracting, avoiding]);
    }
    let left = most - attracting.values.len();
    keep_negative(hessians[1], &mut avoiding, left, &mut search.allowance, random, stop)?;
    // The last that attracts may be far weaker than one that avoids.
    while search.groups == Some(attracting.values.len() + avoiding.values.len())
        && let [_, .., weakest] = attracting.values[..]
        && let Some(ritz) = avoiding
            .probe(|value| if value < weakest { MAX_STEPS } else { COUNTING_STEPS / 3 }, stop)?
        && ritz.value < weakest
    {
        avoiding.keep(ritz, stop)?;
        attracting.values.pop();
        attracting.vectors.pop();
    }
    Ok([attracting, avoiding])
}

pub fn run(
    graph: &Graph,
    mut search: Search,
    random: &mut ChaCha8Rng,
    stop: &Stop,
) -> Result<Partition, Stopped> {
    let [mut attracting, avoiding] = negative_pairs(graph, &mut search, random, stop)?;
    let found = attracting.values.len() + avoiding.values.len();
    let wanted = search.groups.unwrap_or(0).saturating_sub(avoiding.values.len());
    attracting.extend_to(wanted, MAX_STEPS, stop)?;
    let iterations = attracting.products + avoiding.products;
    if search.allowance < kmeans::work(graph.nodes(), found) {
        let undivided = Partition::new(vec![0; graph.nodes()], iterations);
        return Ok(Partition { has_converged: false, ..undivided });
    }

    let mut labels = cluster(graph, &attracting.vectors, &avoiding.vectors, random, stop)?;
    // The edge of the bulk wanders about 0 by r²/N^⅔. Beside groups that stand clear of it, those
    // within its reach count only if they shorten the description.
    let reach = TRACY_WIDOM_TAIL * branching(graph) / libm::cbrt(graph.nodes() as f64).powi(2);
    let clear = [&attracting, &avoiding]
        .map(|side| &side.vectors[..side.values.partition_point(|&value| value < -reach)]);
    if search.groups.is_none() && (2..found).contains(&(clear[0].len() + clear[1].len())) {
        let fewer = cluster(graph, clear[0], clear[1], random, stop)?;
        if saving(graph, &fewer) > saving(graph, &labels) {
            labels = fewer;
        }
    }

    let note = match search.groups {
        None if found == most_groups(graph.nodes()) => Some(format!(
            "Counting stopped at {found} groups, and there may be more. modularity has no such limit."
        )),
        Some(groups) if found.max(1) < groups => Some(format!(
            "The Bethe Hessian finds evidence of only {} of the {groups} groups.",
            found.max(1)
        )),
        _ => None,
    };
    Ok(Partition {
        has_converged: attracting.has_converged && avoiding.has_converged,
        notes: note.into_iter().collect(),
        ..Partition::new(labels, iterations)
    })
}

/// Into as many groups as there are vectors.
fn cluster(
    graph: &Graph,
    attracting: &[Vec<f64>],
    avoiding: &[Vec<f64>],
    random: &mut ChaCha8Rng,
    stop: &Stop,
) -> Result<Vec<u32>, Stopped> {
    let vectors: Vec<_> = attracting.iter().chain(avoiding).map(Vec::as_slice).collect();
    let preferred = |published: Vec<u32>, variant: Vec<u32>| {
        let gain = saving(graph, &variant) - saving(graph, &published);
        if gain > libm::log(CLEAR_ODDS) { variant } else { published }
    };
    let signs = |vector: &[f64]| vector.iter().map(|&entry| u32::from(entry > 0.0)).collect();
    Ok(match vectors[..] {
        [] | [_] => vec![0; graph.nodes()],
        [_, second] if !avoiding.is_empty() || graph.component_count() == 1 => signs(second),
        // If the groups are apart, the first vector need not be the trivial one, and the mixture
        // of the two that is orthogonal to the degrees may do better.
        [first, second] => {
            let degrees = graph.strengths();
            let [a, b] = [first, second].map(|vector| dot(vector, &degrees));
            let mixed: Vec<_> = first.iter().zip(second).map(|(x, y)| a * y - b * x).collect();
            preferred(signs(second), signs(&mixed))
        }
        _ if !avoiding.is_empty() => cluster_on_sphere(graph, &vectors, random, stop)?,
        // Uneven degrees spread each group along a ray, which only the sphere undoes.
        _ => preferred(
            kmeans::cluster(&points(graph, &vectors), vectors.len(), random, stop)?,
            cluster_on_sphere(graph, &vectors, random, stop)?,
        ),
    })
}

//! Many negative eigenvalues that lie close together, as a lattice has.
//!
//! Lanczos' recurrence must part each from the next, which takes more steps the larger the graph,
//! and then start again. Here a block of vectors need only part them all from the rest. A Chebyshev
//! polynomial damps the spectrum above the block, and the Rayleigh–Ritz step sorts out what is
//! inside (Zhou, Saad, Tiago and Chelikowsky 2006).

use faer::Mat;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::block::Block;
use super::matrix::{Hessian, LANES};
use super::{COUNTING_STEPS, is_negative};
use crate::algorithms::graph::communities::spectral::{MAX_STEPS, TOLERANCE};
use crate::algorithms::lanczos::{Lanczos, Progress};
use crate::grid::{Stop, Stopped};
use crate::numerics::vector::largest;

/// The most that one filter raises a direction over another. The block's Gram matrix has the square
/// of this as its condition number, which leaves it six digits.
const AMPLIFICATION: f64 = 1e5;

/// A fifth more vectors than are wanted, which sets the gap that the filter works on.
pub fn width(wanted: usize) -> usize {
    (wanted + wanted.div_ceil(5)).next_multiple_of(LANES)
}

/// Adds up to `wanted` negative eigenpairs to `side`, whose last probe ended as `seen`. They are
/// paid for out of `allowance`, and none is added if that falls below 0.
pub fn keep_negative(
    hessian: Hessian,
    side: &mut Lanczos,
    (wanted, seen): (usize, Progress),
    allowance: &mut f64,
    random: &mut ChaCha8Rng,
    stop: &Stop,
) -> Result<(), Stopped> {
    let (nodes, width) = (hessian.graph.nodes(), width(wanted));
    // In visits to an arc, as measured.
    let step = (width * (hessian.graph.edges() + nodes * (2 + side.vectors.len())) / 2) as f64;
    let sorting = (nodes * width * width / 2) as f64;
    // A probe's norm is an estimate from below, and whatever lay above the filter would grow.
    let (mut lowest, mut cut, top) = (seen.value, 0.0, 1.01 * seen.norm);
    let (mut block, mut steps) = (None, 0);
    loop {
        let reach = libm::acosh(1.0 + 2.0 * (cut - lowest) / (top - cut));
        let degree = ((libm::acosh(AMPLIFICATION) / reach) as usize).clamp(1, MAX_STEPS - steps);
        *allowance -= degree as f64 * step + sorting;
        if *allowance < 0.0 {
            return Ok(());
        }
        let block = block.get_or_insert_with(|| Block {
            hessian,
            vectors: Mat::from_fn(nodes, width, |_, _| random.random::<f64>() - 0.5),
        });
        block.filter([cut, top], degree, &side.vectors, stop)?;
        steps += degree;
        side.products += degree * width;
        let Some(values) = block.sort(stop)? else {
            side.has_converged = false;
            return Ok(());
        };

        let count = values[..wanted].partition_point(|&value| is_negative(value));
        let residual = largest(&block.residuals(&values, stop)?[..count]);
        let is_counted = count == wanted || steps >= COUNTING_STEPS;
        let has_converged = is_counted && residual <= TOLERANCE * seen.norm;
        if has_converged || steps == MAX_STEPS {
            side.values.extend(&values[..count]);
            side.vectors.extend((0..count).map(|index| block.vectors.col_as_slice(index).to_vec()));
            side.has_converged &= has_converged;
            return Ok(());
        }
        // Eigenvalues that are closer than the residual need not be parted yet.
        let above_the_block = values[width - 1].max(values[wanted - 1] + residual);
        (lowest, cut) = (lowest.min(values[0]), above_the_block.min(lowest.midpoint(top)));
    }
}

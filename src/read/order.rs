//! From column-major order, which is MATLAB's, BART's and Fortran's, to row-major.

use super::Read;
use super::meter::go_on;
use crate::data::Scalar;

/// The side of a square that is copied while it is in the cache.
const BLOCK: usize = 16;

/// `values` are arrays of this shape, one after another.
pub fn to_row_major(values: Vec<f64>, shape: &[usize], scalar: Scalar) -> Read<Vec<f64>> {
    let sides: Vec<_> = shape.iter().copied().filter(|&side| side > 1).collect();
    let [first, ref middle @ .., last] = sides[..] else { return Ok(values) };
    let size = sides.iter().product::<usize>() * scalar.parts();
    let reorder = if scalar == Scalar::Real { reorder::<1> } else { reorder::<2> };
    let mut reordered = vec![0.0; values.len()];
    for (from, to) in values.chunks(size).zip(reordered.chunks_mut(size)) {
        reorder(from, to, first, middle, last)?;
    }
    Ok(reordered)
}

/// For each place along the middle axes, the first and the last make a matrix to transpose.
fn reorder<const PARTS: usize>(
    from: &[f64],
    to: &mut [f64],
    first: usize,
    middle: &[usize],
    last: usize,
) -> Read<()> {
    let (from, to) = (from.as_chunks::<PARTS>().0, to.as_chunks_mut::<PARTS>().0);
    let places: usize = middle.iter().product();
    for old in 0..places {
        let (new, _) = middle
            .iter()
            .fold((0, old), |(new, rest), side| (new * side + rest % side, rest / side));
        for top in (0..first).step_by(BLOCK) {
            go_on()?;
            for left in (0..last).step_by(BLOCK) {
                for row in top..first.min(top + BLOCK) {
                    for column in left..last.min(left + BLOCK) {
                        to[(row * places + new) * last + column] =
                            from[(column * places + old) * first + row];
                    }
                }
            }
        }
    }
    Ok(())
}

//! What a user's own A sees of an image.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::coverage::rings;
use crate::algorithms::sensing::verdict::WEAK;
use crate::data::Scalar;
use crate::grid::{Stop, Stopped};
use crate::numerics::vector::{square, sum};
use crate::operator::complex::acting_on;
use crate::operator::{Operator, cosine};

/// The squared length of each row, without its mean. An image's mean is soon found, so the error
/// that a row sees is in the rest.
pub fn centred_squares(a: &dyn Operator) -> Vec<f64> {
    let ones = vec![1.0; a.columns()];
    let rows = a.apply_squares(&ones).into_iter().zip(a.apply(&ones));
    // Rows that are all constant still get a scale.
    rows.map(|(square, sum)| (square - sum * sum / ones.len() as f64).max(1e-12 * square)).collect()
}

/// From a row's squared misfit to the squared error at a pixel, if the row is in no special direction.
pub fn sensitivity(a: &dyn Operator) -> f64 {
    let total = sum(&centred_squares(a));
    if total > 0.0 { a.rows() as f64 / total } else { 1.0 }
}

/// How well A sees the kind of detail that it sees worst, against a random matrix of its strength.
///
/// The kinds are each of the slowest cosines, which hold most of an image, each band of faster
/// ones, and the dimmest pixels.
pub fn weakest_gain(
    a: &dyn Operator,
    shape: &[usize],
    scalar: Scalar,
    stop: &Stop,
) -> Result<f64, Stopped> {
    const SLOWEST: usize = 16;
    /// Fewer dim pixels than this share are filled in from their neighbours.
    const DIM: f64 = 0.05;
    let typical = a.rows() as f64 / (sensitivity(a) * a.columns() as f64);
    let basis = acting_on(scalar, cosine::basis(shape));
    let ring_of = rings(shape, false);
    let mut by_ring: Vec<_> = (0..ring_of.len()).collect();
    by_ring.sort_by_key(|&place| ring_of[place]);
    let (slowest, faster) = by_ring.split_at(SLOWEST.min(by_ring.len()));

    let random = &mut ChaCha8Rng::seed_from_u64(0);
    let mut weakest = f64::INFINITY;
    for places in slowest.chunks(1).chain(faster.chunk_by(|&a, &b| ring_of[a] == ring_of[b])) {
        stop.check()?;
        let mut coefficients = vec![0.0; a.columns()];
        for place in places {
            coefficients[place * scalar.parts()] = if random.random() { 1.0 } else { -1.0 };
        }
        weakest = weakest.min(square(&a.apply(&basis.apply(&coefficients))) / places.len() as f64);
    }
    let mut norms = a.column_norms();
    let dim =
        norms.select_nth_unstable_by((DIM * a.columns() as f64) as usize, f64::total_cmp).1.powi(2);
    let gain = weakest.min(dim) / typical;
    Ok(if gain < WEAK { gain } else { 1.0 })
}

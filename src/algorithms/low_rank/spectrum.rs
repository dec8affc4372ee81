//! The largest singular values of Y, and their vectors.

use super::passes::{apply, apply_adjoint, round_trip};
use super::{NOISE_FLOOR, Observation};
use crate::algorithms::lanczos::Lanczos;
use crate::grid::{Stop, Stopped};
use crate::numerics::vector::{dot, norm, scaled, square};

const TOLERANCE: f64 = 1e-8;
/// A value that needs more is at the edge of the noise.
const MAX_STEPS: usize = 160;
/// Enough to compare a largest value with those of copies, which get as many.
const PROBING_STEPS: usize = 32;
/// Up to so many rows for each column, the longer vectors of YYᵀ cost little beside Y itself.
const NOT_TALL: usize = 4;

pub struct Triplet {
    pub value: f64,
    pub left: Vec<f64>,
    pub right: Vec<f64>,
}

/// The largest singular value of noise of variance 1, near enough.
pub(super) fn noise_edge(rows: usize, columns: usize) -> f64 {
    (rows as f64).sqrt() + (columns as f64).sqrt()
}

/// Tracy and Widom's scale for how that varies.
pub(super) fn edge_width(rows: usize, columns: usize) -> f64 {
    libm::cbrt((rows as f64).sqrt().recip() + (columns as f64).sqrt().recip()) / 2.0
}

/// How many such widths noise passes the edge by about once in 100.
pub(super) fn chance_margin(is_symmetric: bool) -> f64 {
    if is_symmetric { 4.0 } else { 2.5 }
}

/// The singular value that noise of variance 1, in a matrix like this, passes about once in 100.
pub(super) fn chance_edge(data: &Observation) -> f64 {
    let (rows, columns) = data.y.shape();
    noise_edge(rows, columns) + chance_margin(data.is_symmetric) * edge_width(rows, columns)
}

/// On the negative of a product, so that its lowest eigenvalues are the ones wanted.
fn negated<'a>(product: impl Fn(&[f64]) -> Vec<f64> + 'a, size: usize, seed: u64) -> Lanczos<'a> {
    let operator = move |x: &[f64], image: &mut [f64]| {
        image.iter_mut().zip(product(x)).for_each(|(image, pulled)| *image = -pulled);
    };
    Lanczos::new(Box::new(operator), size, TOLERANCE, seed)
}

/// On −YᵀY.
fn squared(data: &Observation, seed: u64) -> Lanczos<'_> {
    negated(|x| apply_adjoint(&data.y, &apply(&data.y, x)), data.y.ncols(), seed)
}

pub(super) fn largest_value(data: &Observation, seed: u64, stop: &Stop) -> Result<f64, Stopped> {
    let (rows, columns) = data.y.shape();
    let mut lanczos = match rows <= NOT_TALL * columns {
        true => negated(|w| round_trip(&data.y, w), rows, seed),
        false => squared(data, seed),
    };
    let ritz = lanczos.probe(|_| PROBING_STEPS, stop)?;
    Ok(ritz.map_or(0.0, |ritz| (-ritz.value).max(0.0).sqrt()))
}

/// For a symmetric Y they are eigenvectors, and the right one is the left or its negative.
pub fn leading(
    data: &Observation,
    count: usize,
    seed: u64,
    stop: &Stop,
) -> Result<Vec<Triplet>, Stopped> {
    let mut lanczos = squared(data, seed);
    let triplet = |right: &[f64]| {
        let image = apply(&data.y, right);
        let left = match data.is_symmetric {
            true => scaled(right, dot(right, &image).signum()),
            false => scaled(&image, norm(&image).max(f64::MIN_POSITIVE).recip()),
        };
        Triplet { value: dot(&left, &image), left, right: right.to_vec() }
    };
    let whole = data.sum_of_squares();
    let mut left_over = whole;
    for found in 0..count {
        // Past an exact rank, rounding would pass for more vectors.
        if found > 0 && left_over <= NOISE_FLOOR * whole {
            break;
        }
        lanczos.extend_to(found + 1, MAX_STEPS, stop)?;
        // Squaring mixes the vectors of λ and −λ, and Y + λ parts them again.
        if let Some(vector) = lanczos.vectors.get_mut(found).filter(|_| data.is_symmetric) {
            let image = apply(&data.y, vector);
            let shift = norm(&image).copysign(dot(vector, &image));
            let parted: Vec<_> =
                image.iter().zip(&*vector).map(|(image, own)| image + shift * own).collect();
            if shift != 0.0 {
                *vector = scaled(&parted, norm(&parted).recip());
            }
        }
        left_over -=
            lanczos.vectors.get(found).map_or(0.0, |vector| square(&apply(&data.y, vector)));
    }
    Ok(lanczos.vectors.iter().map(|vector| triplet(vector)).collect())
}

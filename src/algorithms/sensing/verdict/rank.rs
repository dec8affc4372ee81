//! How many of the measurements are independent.

use std::collections::HashSet;

use faer::{Mat, Side};

use crate::algorithms::sensing::{Needs, System};
use crate::numerics::blocked::outer;
use crate::numerics::vector::largest;
use crate::operator::Form;

/// Squared singular values below this share of the largest are rounding.
const LOST: f64 = 1e-13;
/// With no more rows or columns than this, a spectrum costs less than a solve.
const CHEAP_SPECTRUM_SIDE: usize = 256;

/// Exact for a small A, and otherwise an upper bound.
pub fn quick_rank(system: &System) -> usize {
    if let Form::OrthonormalRows = system.a.form() {
        return system.rows();
    }
    let is_small = system.rows().min(system.columns()) <= CHEAP_SPECTRUM_SIDE;
    let rank = is_small.then(|| deficient_rank(system)).flatten();
    rank.unwrap_or_else(|| distinct_rows(system))
}

/// Not counting rows of zeros, or a measurement that is repeated exactly.
fn distinct_rows(system: &System) -> usize {
    let probe: Vec<_> =
        (0..system.columns()).map(|column| libm::sin(1.0 + column as f64)).collect();
    let prints =
        system.a.apply(&probe).into_iter().zip(&system.y).filter(|(print, _)| *print != 0.0);
    prints.map(|(print, y)| [print, *y].map(f64::to_bits)).collect::<HashSet<_>>().len()
}

/// A's rank, if that is below both its sides and A is small enough to tell.
pub fn deficient_rank(system: &System) -> Option<usize> {
    *system.shared.deficient_rank.get_or_init(|| rank_by_spectrum(system))
}

fn rank_by_spectrum(system: &System) -> Option<usize> {
    if !Needs::Spectrum.factorises(system.size()) {
        return None;
    }
    let size = system.rows().min(system.seen_columns());
    // Lengths say nothing of dependence, so the shorter side's are made equal.
    let is_wide = size == system.rows();
    let lengths = if is_wide { system.a.row_norms() } else { system.norms.to_vec() };
    let a = system.a.to_dense();
    let mut gram = outer(if is_wide { Mat::as_ref(&a) } else { a.transpose() });
    for (column, across) in gram.col_iter_mut().zip(&lengths) {
        for (entry, down) in column.iter_mut().zip(&lengths) {
            *entry /= (down * across).max(f64::MIN_POSITIVE);
        }
    }
    let powers = gram.self_adjoint_eigenvalues(Side::Lower).ok()?;
    let floor = LOST * largest(&powers);
    Some(powers.iter().filter(|&&power| power > floor).count()).filter(|&rank| rank < size)
}

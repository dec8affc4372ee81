//! How far each column of A lies from those that an estimate clearly uses.
//!
//! With P the projection away from their span, pⱼ = ‖PAⱼ‖² is the mean of (AⱼᵀPz)² over standard
//! normal z. So a few random probes give every pⱼ at once.

use std::iter::repeat_n;

use faer::Mat;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;

use super::fit::Fit;
use super::rank::deficient_rank;
use super::{Context, forecast};
use crate::algorithms::sensing::System;
use crate::grid::Stopped;
use crate::numerics::vector::{add_scaled, multiplied};
use crate::operator::Form;

/// With so many, a pⱼ comes out four times too small about once in 200.
pub const PROBES: usize = 12;

/// How many probes go together, in turn. A dense A is read once for them all, and beside any other
/// they would take up much of the memory.
pub fn batches(system: &System) -> impl Iterator<Item = usize> {
    let width = if let Form::Dense(_) = system.a.form() { PROBES } else { 1 };
    repeat_n(width, PROBES / width)
}

pub fn normals(rows: usize, columns: usize, random: &mut ChaCha8Rng) -> Mat<f64> {
    let mut normals = Mat::zeros(rows, columns);
    for column in 0..columns {
        normals.col_as_slice_mut(column).fill_with(|| random.sample(StandardNormal));
    }
    normals
}

/// The clear entries of an estimate, and how each column lies to their span.
pub struct Span<'a> {
    pub clear: Vec<usize>,
    pub fit: Fit<'a>,
    pub equations: usize,
    /// pⱼ, scaled so that it would be the whole squared length for a random A.
    pub outside: Vec<f64>,
    /// Of that, over the squared length, among the other columns.
    pub median_share: f64,
}

impl<'a> Span<'a> {
    /// `equations` is an upper bound, which is lowered to A's rank if the probes cast doubt on it.
    pub fn new(
        system: &System,
        x: &[f64],
        equations: usize,
        context: &Context<'a>,
    ) -> Result<Self, Stopped> {
        let within = |equations| {
            Self::probed(system, forecast::clear_entries(system, x, equations), equations, context)
        };
        let span = within(equations)?;
        // Dependent rows leave less outside the span than random ones do. Any shortfall counts: a
        // Bayesian fit with few clear entries shows little of it, yet can be five times too sure.
        let rank = (span.median_share < 1.0).then(|| deficient_rank(system)).flatten();
        rank.filter(|&rank| rank < equations).map_or(Ok(span), within)
    }

    /// How much less freedom all of x's non-zeros leave than their count suggests. If some rows of A
    /// say little, the small entries of x can use up all the others.
    pub fn crowding(
        &self,
        system: &System,
        x: &[f64],
        context: &Context<'a>,
    ) -> Result<f64, Stopped> {
        let support: Vec<_> = (0..x.len()).filter(|&index| x[index] != 0.0).collect();
        if support.len() == self.clear.len() || support.len() >= self.equations {
            return Ok(1.0);
        }
        let whole = Self::probed(system, support, self.equations, context)?;
        Ok((self.median_share / whole.median_share).max(1.0))
    }

    fn probed(
        system: &System,
        mut clear: Vec<usize>,
        equations: usize,
        context: &Context<'a>,
    ) -> Result<Self, Stopped> {
        clear.sort_unstable();
        let fit = Fit::plain(system, &clear, context.stop)?;
        let random = &mut ChaCha8Rng::seed_from_u64(0);
        let free_share = 1.0 - clear.len() as f64 / equations.max(1) as f64;
        let mut outside = vec![0.0; system.columns()];
        // It is 1/pⱼ that should be right on average, hence the 2.
        let weight = ((PROBES - 2) as f64 * free_share).recip();
        for width in batches(system) {
            let probes = normals(system.rows(), width, random);
            let remainders = &probes - fit.columns.apply_to_each(&fit.solve_each(&probes)?);
            let along = system.a.apply_adjoint_to_each(&remainders);
            for along in (0..width).map(|probe| along.col_as_slice(probe)) {
                add_scaled(&mut outside, weight, &multiplied(along, along));
            }
        }
        let is_other =
            |index: &usize| system.norms[*index] > 0.0 && clear.binary_search(index).is_err();
        let mut shares: Vec<_> = (0..system.columns())
            .filter(is_other)
            .map(|index| outside[index] / system.norms[index].powi(2))
            .collect();
        let median_share = match shares.len() {
            0 => 1.0,
            count => shares.select_nth_unstable_by(count / 2, f64::total_cmp).1.min(1.0),
        };
        Ok(Self { clear, fit, equations, outside, median_share })
    }
}

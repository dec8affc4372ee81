//! How far each column of A lies from those that an estimate clearly uses.
//!
//! With P the projection away from their span, pⱼ = ‖PAⱼ‖² is the mean of (AⱼᵀPz)² over standard
//! normal z. So a few random probes give every pⱼ at once.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;

use super::fit::Fit;
use super::rank::deficient_rank;
use super::{Context, forecast};
use crate::algorithms::sensing::System;
use crate::grid::Stopped;
use crate::numerics::vector::{add_scaled, multiplied};

/// With so many, a pⱼ comes out four times too small about once in 200.
pub const PROBES: usize = 12;

pub fn normals(count: usize, random: &mut ChaCha8Rng) -> Vec<f64> {
    (0..count).map(|_| random.sample(StandardNormal)).collect()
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
        let fit = Fit::plain(system, &clear, context.stop);
        let random = &mut ChaCha8Rng::seed_from_u64(0);
        let free_share = 1.0 - clear.len() as f64 / equations.max(1) as f64;
        let mut outside = vec![0.0; system.columns()];
        for _ in 0..PROBES {
            let along = system.a.apply_adjoint(&fit.remainder(&normals(system.rows(), random))?);
            // It is 1/pⱼ that should be right on average, hence the 2.
            add_scaled(
                &mut outside,
                ((PROBES - 2) as f64 * free_share).recip(),
                &multiplied(&along, &along),
            );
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

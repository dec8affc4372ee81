//! Gaussian moments for vector instructions, which are slow to read a table and quick to multiply.
//!
//! Only the six values at the nearest node x₀ are read. With h = x − x₀, the density's Taylor series
//! is φ(x₀) Σ sₖ/k!, where s₀ = 1, s₁ = −x₀h and sₖ₊₁ = −x₀h·sₖ − kh²·sₖ₋₁. The other moments need
//! its n-fold integrals from x₀, which are φ(x₀)hⁿ Σ sₖ/(k+n)!.

use std::sync::LazyLock;

use super::{column, pick, set_column};
use crate::numerics::gaussian::Moments;
use crate::numerics::lanes::{INVERSE_FACTORIALS, ROUNDER};

const NODES_PER_UNIT: f64 = 256.0;
const NODES: usize = 2048;
/// Half a node spacing from x = 8, the first term left out is 5e-17 of the sum.
const TERMS: usize = 7;

static TABLE: LazyLock<Vec<Moments>> =
    LazyLock::new(|| (0..NODES).map(|node| Moments::at(node as f64 / NODES_PER_UNIT)).collect());

/// For each of so many points, the nearest node and the moments there. Past the table, a point is
/// its own node.
pub(super) struct Nodes<const SIZE: usize> {
    places: [f64; SIZE],
    moments: [[f64; SIZE]; 6],
}

impl<const SIZE: usize> Nodes<SIZE> {
    pub const UNREAD: Self = Self { places: [f64::NAN; SIZE], moments: [[0.0; SIZE]; 6] };

    #[inline(always)]
    pub fn read(&mut self, points: &[f64]) {
        let mut has_moved = false;
        for (place, &x) in self.places.iter_mut().zip(points) {
            let nearest = (x.mul_add(NODES_PER_UNIT, ROUNDER) - ROUNDER) / NODES_PER_UNIT;
            let node = pick(nearest < NODES as f64 / NODES_PER_UNIT, nearest, x);
            has_moved |= node != *place;
            *place = node;
        }
        // The last steps are too short to reach another node.
        if !has_moved {
            return;
        }
        let table = &**TABLE;
        for point in 0..points.len().min(SIZE) {
            let node = self.places[point];
            let index = node.mul_add(NODES_PER_UNIT, ROUNDER).to_bits() ^ ROUNDER.to_bits();
            let Moments { density, tail, excess, excess_squared, inside, inside_squared } =
                table.get(index as usize).copied().unwrap_or_else(|| beyond_table(node));
            let values = [density, tail, excess, excess_squared, inside, inside_squared];
            set_column(&mut self.moments, point, values);
        }
    }

    /// At the same x that was read for this point.
    #[inline(always)]
    pub fn moments(&self, point: usize, x: f64) -> Moments {
        let node = self.places[point];
        let [density, tail, excess, excess_squared, inside, inside_squared] =
            column(&self.moments, point);
        let h = x - node;
        let (slope, square) = (-node * h, h * h);
        let mut terms = [1.0; TERMS];
        terms[1] = slope;
        for k in 1..TERMS - 1 {
            terms[k + 1] = slope.mul_add(terms[k], -(k as f64 * square) * terms[k - 1]);
        }
        let once = density * h * series::<1>(&terms);
        let twice = density * square * series::<2>(&terms);
        let thrice = density * square * h * series::<3>(&terms);
        Moments {
            density: density * series::<0>(&terms),
            tail: tail - once,
            excess: excess + h.mul_add(-tail, twice),
            excess_squared: excess_squared
                + h.mul_add(h.mul_add(tail, -2.0 * excess), -2.0 * thrice),
            inside: once.mul_add(2.0, inside),
            inside_squared: x
                .mul_add(x.mul_add(once, -2.0 * twice), 2.0 * thrice)
                .mul_add(2.0, inside_squared),
        }
    }
}

#[cold]
fn beyond_table(x: f64) -> Moments {
    Moments::at(x)
}

/// Σ sₖ/(k+n)!, from its small end. Each integral is smaller by a factor of h, and needs a term less.
#[inline(always)]
fn series<const N: usize>(terms: &[f64; TERMS]) -> f64 {
    let last = TERMS - N.max(1);
    let mut sum = terms[last] * INVERSE_FACTORIALS[last + N];
    for k in (0..last).rev() {
        sum = terms[k].mul_add(INVERSE_FACTORIALS[k + N], sum);
    }
    sum
}

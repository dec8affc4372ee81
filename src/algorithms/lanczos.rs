//! The lowest eigenpairs of a symmetric operator, one at a time.
//!
//! Each is found by Lanczos' recurrence, kept orthogonal to those before, so repeated eigenvalues
//! all appear. The recurrence is run again for the vector, and no basis is ever stored.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::grid::{Stop, Stopped};
use crate::numerics::vector::{add_scaled, dot, norm, scaled};

const CHECK_EVERY: usize = 8;

/// Writes the image of its first argument into its second.
pub type Operator<'a> = Box<dyn Fn(&[f64], &mut [f64]) + 'a>;

pub struct Lanczos<'a> {
    operator: Operator<'a>,
    size: usize,
    random: ChaCha8Rng,
    /// Of a residual, as a share of the operator's norm.
    tolerance: f64,
    pub values: Vec<f64>,
    pub vectors: Vec<Vec<f64>>,
    pub products: usize,
    pub has_converged: bool,
}

/// The lowest eigenvalue that is left, and how to make its vector.
pub struct Ritz {
    pub value: f64,
    start: Vec<f64>,
    weights: Vec<f64>,
    has_converged: bool,
}

/// What a probe has seen so far.
#[derive(Clone, Copy)]
pub struct Progress {
    pub steps: usize,
    pub value: f64,
    /// About how many of the eigenvalues that are left it has found below 0.
    pub negatives: usize,
    /// About the operator's.
    pub norm: f64,
}

impl<'a> Lanczos<'a> {
    pub fn new(operator: Operator<'a>, size: usize, tolerance: f64, seed: u64) -> Self {
        let (random, values, vectors) = (ChaCha8Rng::seed_from_u64(seed), Vec::new(), Vec::new());
        Self {
            operator,
            size,
            random,
            tolerance,
            values,
            vectors,
            products: 0,
            has_converged: true,
        }
    }

    fn deflate(&self, vector: &mut [f64]) {
        self.vectors.iter().for_each(|found| add_scaled(vector, -dot(found, vector), found));
    }

    /// Gives `visit` each vector with its diagonal entry and the next off-diagonal one, until that says to end.
    fn recur(
        &mut self,
        start: &[f64],
        stop: &Stop,
        mut visit: impl FnMut(&[f64], f64, f64) -> bool,
    ) -> Result<(), Stopped> {
        let (mut current, mut previous, mut next, mut link) =
            (start.to_vec(), vec![0.0; self.size], vec![0.0; self.size], 0.0);
        loop {
            stop.check()?;
            (self.operator)(&current, &mut next);
            self.products += 1;
            add_scaled(&mut next, -link, &previous);
            let diagonal = dot(&next, &current);
            add_scaled(&mut next, -diagonal, &current);
            self.deflate(&mut next);
            link = norm(&next);
            if !visit(&current, diagonal, link) {
                return Ok(());
            }
            previous
                .iter_mut()
                .zip(&next)
                .for_each(|(new, unscaled)| *new = unscaled * link.recip());
            std::mem::swap(&mut previous, &mut current);
        }
    }

    /// `steps` says how many to allow, given the value so far. `None` if no dimension is left.
    pub fn probe(
        &mut self,
        steps: impl Fn(f64) -> usize,
        stop: &Stop,
    ) -> Result<Option<Ritz>, Stopped> {
        let found = self.probe_until(|seen| seen.steps >= steps(seen.value), stop)?;
        Ok(found.map(|(ritz, _)| ritz))
    }

    /// Until it converges, or has seen enough.
    pub fn probe_until(
        &mut self,
        is_enough: impl Fn(Progress) -> bool,
        stop: &Stop,
    ) -> Result<Option<(Ritz, Progress)>, Stopped> {
        if self.vectors.len() >= self.size {
            return Ok(None);
        }
        let mut start: Vec<_> = (0..self.size).map(|_| self.random.random::<f64>() - 0.5).collect();
        self.deflate(&mut start);
        let (start, tolerance) = (scaled(&start, norm(&start).recip()), self.tolerance);
        let (mut matrix, mut found) = (Tridiagonal::default(), None);
        self.recur(&start, stop, |_, diagonal, link| {
            matrix.push(diagonal, link);
            let is_exhausted = link <= 1e-12 * matrix.norm;
            if is_exhausted || matrix.diagonal.len() % CHECK_EVERY == 0 {
                let (value, weights) = matrix.lowest();
                let has_converged = is_exhausted
                    || (link * weights[weights.len() - 1]).abs() <= tolerance * matrix.norm;
                let (steps, negatives) = (weights.len(), matrix.negatives());
                let seen = Progress { steps, value, negatives, norm: matrix.norm };
                found =
                    (has_converged || is_enough(seen)).then_some((seen, weights, has_converged));
            }
            found.is_none()
        })?;
        Ok(found.map(|(seen, weights, has_converged)| {
            (Ritz { value: seen.value, start, weights, has_converged }, seen)
        }))
    }

    pub fn keep(
        &mut self,
        Ritz { value, start, weights, has_converged }: Ritz,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        let (mut vector, mut weights) = (vec![0.0; self.size], weights.into_iter());
        self.recur(&start, stop, |basis, _, _| {
            add_scaled(&mut vector, weights.next().unwrap_or(0.0), basis);
            weights.len() > 0
        })?;
        self.deflate(&mut vector);
        self.vectors.push(scaled(&vector, norm(&vector).recip()));
        self.values.push(value);
        self.has_converged &= has_converged;
        Ok(())
    }

    /// Until it has `count` pairs, or all that there are.
    pub fn extend_to(&mut self, count: usize, steps: usize, stop: &Stop) -> Result<(), Stopped> {
        while self.vectors.len() < count
            && let Some(ritz) = self.probe(|_| steps, stop)?
        {
            self.keep(ritz, stop)?;
        }
        Ok(())
    }
}

#[derive(Default)]
struct Tridiagonal {
    diagonal: Vec<f64>,
    /// The last is not part of the matrix yet.
    links: Vec<f64>,
    norm: f64,
}

impl Tridiagonal {
    fn push(&mut self, diagonal: f64, link: f64) {
        self.norm = self.norm.max(diagonal.abs() + link + self.links.last().unwrap_or(&0.0));
        self.diagonal.push(diagonal);
        self.links.push(link);
    }

    /// Of the matrix less `shift`, if that is positive definite.
    fn pivots(&self, shift: f64) -> Option<Vec<f64>> {
        let mut carried = 0.0;
        let pivot = |(diagonal, link): (&f64, &f64)| {
            let pivot = diagonal - shift - carried;
            carried = link * (link / pivot);
            (pivot > 0.0).then_some(pivot)
        };
        self.diagonal.iter().zip(&self.links).map(pivot).collect()
    }

    /// How many eigenvalues are, which is as many as the pivots (Sylvester's law of inertia).
    fn negatives(&self) -> usize {
        let mut carried = 0.0;
        let is_negative = |&(diagonal, link): &(&f64, &f64)| {
            let pivot = diagonal - carried;
            carried = link * (link / pivot);
            pivot < 0.0
        };
        self.diagonal.iter().zip(&self.links).filter(is_negative).count()
    }

    /// By bisection, and inverse iteration from just below.
    fn lowest(&self) -> (f64, Vec<f64>) {
        let (mut below, mut above) = (-2.0 * self.norm, 2.0 * self.norm);
        for _ in 0..50 {
            let middle = below.midpoint(above);
            *(if self.pivots(middle).is_some() { &mut below } else { &mut above }) = middle;
        }
        let mut vector = vec![0.0; self.diagonal.len()];
        vector[0] = 1.0;
        let Some(pivots) = self.pivots(below) else { return (below, vector) };
        for _ in 0..2 {
            (1..vector.len()).for_each(|row| {
                vector[row] -= self.links[row - 1] / pivots[row - 1] * vector[row - 1]
            });
            let mut later = 0.0;
            for row in (0..vector.len()).rev() {
                later = (self.norm * vector[row] - self.links[row] * later) / pivots[row];
                vector[row] = later;
            }
            vector = scaled(&vector, norm(&vector).recip());
        }
        (above, vector)
    }
}

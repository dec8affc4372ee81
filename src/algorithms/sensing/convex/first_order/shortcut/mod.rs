//! Basis pursuit in a few dozen transforms, if A has orthonormal rows and x is well within reach.
//!
//! Without noise, and with α = M/N and d the mean slope of η, vector AMP is only
//!
//! ```text
//! r = r̃ + Aᵀ(y − Ar̃)/α        r̃ = (η(r) − dr)/(1 − d)
//! ```
//!
//! With the posterior mean of a sparse Gaussian prior as η, it finds the sparse x. With y = 0, and
//! η(r) as what r has beyond the dual's constraints, the same steps find a dual vector. That proves
//! x to be basis pursuit's answer, however it was found.

mod dual;

use crate::algorithms::Clock;
use crate::algorithms::sensing::System;
use crate::algorithms::sensing::convex::certificate::FIRST_ORDER_TOLERANCE;
use crate::algorithms::sensing::convex::{Candidate, Program};
use crate::data::Scalar;
use crate::denoiser::Signs;
use crate::denoiser::sparse_gaussian::SparseGaussian;
use crate::grid::Stopped;
use crate::numerics::vector::{add_scaled, norm, square};
use crate::operator::{Form, Operator};

/// It is given up unless the error shrinks to this share in so many steps.
const PROGRESS: f64 = 0.8;
const STRIDE: usize = 8;
/// Above this misfit, seven digits of Ar̃ are enough.
const ROUGH_MISFIT: f64 = 5e-6;
/// Single precision holds the squares of no more than this, and of its inverse.
const ROUGH_RANGE: f64 = 1e18;

pub fn solve(program: Program, clock: &mut Clock) -> Result<Option<Candidate>, Stopped> {
    let system = program.system;
    let applies = matches!(system.a.form(), Form::OrthonormalRows)
        && program.signs == Signs::Both
        && system.rows() < system.columns();
    match system.scalar {
        _ if !applies => Ok(None),
        Scalar::Real => solve_for::<1>(program, clock),
        Scalar::Complex => solve_for::<2>(program, clock),
    }
}

fn solve_for<const PARTS: usize>(
    program: Program,
    clock: &mut Clock,
) -> Result<Option<Candidate>, Stopped> {
    let system = program.system;
    let is_in_range = (ROUGH_RANGE.recip()..ROUGH_RANGE).contains(&norm(&system.y));
    let rough = system.a.rough().filter(|_| is_in_range).unwrap_or_else(|| system.a.clone());
    let Some(x) = sparse_solution::<PARTS>(system, &*rough, clock)? else { return Ok(None) };
    let Some(w) = dual::find::<PARTS>(&*system.a, &*rough, &x, clock)? else { return Ok(None) };
    let mut found = program.certify(x, &w);
    found.certificate.is_strict = true;
    Ok(Some(found).filter(Candidate::holds))
}

fn is_stuck(errors: &[f64]) -> bool {
    let progresses = |recent: &[f64]| recent[STRIDE] < PROGRESS * recent[0];
    errors.last_chunk::<{ STRIDE + 1 }>().is_some_and(|recent| !progresses(recent))
}

fn sparse_solution<const PARTS: usize>(
    system: &System,
    rough: &dyn Operator,
    clock: &mut Clock,
) -> Result<Option<Vec<f64>>, Stopped> {
    let alpha = system.rows() as f64 / system.columns() as f64;
    let size = norm(&system.y);
    let rho = alpha / 4.0;
    let mut prior = SparseGaussian::new(rho, system.power() / rho);
    let mut r = vec![0.0; system.columns()];
    let mut z = system.y.clone();
    let mut errors = Vec::new();
    while !is_stuck(&errors) && clock.tick()? {
        let noise = (1.0 / alpha - 1.0) * square(&z) / z.len() as f64;
        add_scaled(&mut r, alpha.recip(), &rough.apply_adjoint(&z));
        let error = norm(&z) / size;
        if error <= FIRST_ORDER_TOLERANCE {
            prior.keep_likely::<PARTS>(&mut r, noise);
            return Ok(Some(r));
        }
        prior.reflect::<PARTS>(&mut r, noise);
        z = if error > ROUGH_MISFIT { rough } else { &*system.a }.residual(&r, &system.y);
        errors.push(error);
        clock.report(error.sqrt(), FIRST_ORDER_TOLERANCE);
    }
    Ok(None)
}

//! `amp`: AMP with soft thresholding (Donoho, Maleki and Montanari 2009). For columns of length 1,
//!
//! ```text
//! z = y − Ax + (‖x‖₀/M)z        x = soft(x + Aᵀz; κ‖z‖/√M)
//! ```
//!
//! with the κ that puts its transition on the L1 boundary.

use std::ops::Range;

use crate::algorithms::DEFAULT_ITERATIONS;
use crate::algorithms::sensing::iterative::{self, Amp, Damping, INSTEAD_OF_AMP, Variances};
use crate::algorithms::sensing::{
    Cost, Family, Limit, Matrices, Needs, Prediction, Size, Solver, System, Theory,
};
use crate::denoiser::Signs;
use crate::denoiser::soft_threshold::SoftThreshold;
use crate::likelihood::residual::Residual;
use crate::parameter::Settings;
use crate::theory::l1::{Boundary, Density};
use crate::theory::state_evolution::Trajectory;

pub const SOLVER: Solver = Solver {
    name: "amp",
    options: &[],
    check: |_, _| Ok(()),
    needs: Needs::Products,
    cost,
    solve: |system, settings, clock| {
        iterative::solve_if_random(system, start(system), settings, clock)
    },
    instead: INSTEAD_OF_AMP,
    theory: Theory {
        family: Family::L1,
        told: |_, settings| Some(settings),
        error: Some(Prediction { holds_for: Matrices::IndependentEntries, mse }),
        course: Some(course),
        success: None,
    },
};

/// State evolution's misfit never doubles, so one that does is a swing.
const DAMPING: Damping = Damping { rate: 0.6, after_steps: 301, after_rise: 4.0 };
/// The best threshold is 0 at α = 1, where the Onsager term would be z and nothing would decay.
/// Within this range of α, the threshold is that of its start.
const NEARLY_SQUARE: Range<f64> = 0.97..1.1;

/// Not counting columns of zeros.
pub(super) fn alpha_of(system: &System) -> f64 {
    system.rows() as f64 / system.seen_columns().max(1) as f64
}

pub fn start(system: &System) -> Amp<'_, SoftThreshold, Residual> {
    let signs = Signs::Both;
    let alpha = alpha_of(system);
    let alpha = if NEARLY_SQUARE.contains(&alpha) { NEARLY_SQUARE.start } else { alpha };
    let kappa = Boundary::at_alpha(alpha, signs).map_or(0.0, |boundary| boundary.kappa);
    Amp::new(
        system,
        SoftThreshold { kappa, signs },
        Residual { reach: 1.0 },
        Variances::Averaged,
        DAMPING,
    )
}

pub(super) fn cost(size: Size) -> Cost {
    iterative::cost(0.3 * size.work + 10.0 * size.columns, size.bytes_with(0.0))
}

fn mse(&Limit { signal, alpha, rho, noise, .. }: &Limit, _: &Settings) -> Option<f64> {
    let alpha_c = Density::new(rho)?.boundary().alpha;
    let recovers_at = |alpha: f64| noise == 0.0 && alpha > alpha_c;
    if NEARLY_SQUARE.contains(&alpha) {
        recovers_at(NEARLY_SQUARE.start).then_some(0.0)
    } else if recovers_at(alpha) {
        Some(0.0)
    } else {
        Some(Trajectory::amp(signal, alpha, rho, noise)?.after(DEFAULT_ITERATIONS))
    }
}

fn course(&Limit { signal, alpha, rho, noise, .. }: &Limit, iterations: usize) -> Option<f64> {
    let trajectory = Trajectory::amp(signal, alpha, rho, noise);
    trajectory
        .filter(|_| !NEARLY_SQUARE.contains(&alpha))?
        .if_damped_from(DAMPING.after_steps, iterations)
}

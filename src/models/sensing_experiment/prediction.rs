//! The theory that matches an experiment, where there is one.
//!
//! The theory is for independent entries. Without noise, basis pursuit and VAMP see only the null
//! space of A, which is as random for orthonormal rows, so for them it holds there too.

use super::{algorithm, matrix};
use crate::algorithms::sensing::iterative::NEARLY_SQUARE;
use crate::algorithms::sensing::{Algorithm, DEFAULT_ITERATIONS};
use crate::experiments::sensing::{Ensemble, Experiment, Matrix};
use crate::models::Request;
use crate::models::channels::channel;
use crate::theory::finite::Transition;
use crate::theory::l1::{Density, Signs};
use crate::theory::state_evolution::Trajectory;
use crate::theory::{bayes, lasso};

fn has_theory(algorithm: Algorithm, matrix: Matrix, is_noiseless: bool) -> bool {
    match algorithm {
        Algorithm::IterativeThresholding | Algorithm::MeanField => false,
        Algorithm::BasisPursuit | Algorithm::BayesVamp if is_noiseless => true,
        _ => matrix.has_independent_entries(),
    }
}

fn has_noiseless_cells(request: &Request) -> bool {
    request.extremes("noise").contains(&0.0)
}

pub fn has_error(request: &Request) -> bool {
    has_theory(algorithm(request), matrix(request), has_noiseless_cells(request))
}

pub fn has_success(request: &Request) -> bool {
    algorithm(request) == Algorithm::BasisPursuit && has_noiseless_cells(request)
}

pub fn lasso(ensemble: &Ensemble, lambda: Option<f64>) -> Option<lasso::Solution> {
    let (density, Ensemble { signal, noise, .. }) = (&Density::new(ensemble.rho())?, *ensemble);
    lasso::solve(&lasso::Problem { signal, density, alpha: ensemble.alpha(), noise }, lambda)
}

pub fn error(Experiment { ensemble, algorithm, lambda, .. }: &Experiment) -> Option<f64> {
    let (alpha, rho, Ensemble { signal, noise, matrix, .. }) =
        (ensemble.alpha(), ensemble.rho(), *ensemble);
    match algorithm {
        _ if !has_theory(*algorithm, matrix, noise == 0.0) => None,
        Algorithm::Lasso if lambda.is_infinite() => Some(rho * signal.power()),
        Algorithm::BasisPursuit | Algorithm::Lasso => Some(lasso(ensemble, Some(*lambda))?.mse),
        Algorithm::Amp if NEARLY_SQUARE.contains(&alpha) => (noise == 0.0
            && NEARLY_SQUARE.start > Density::new(rho)?.boundary().alpha)
            .then_some(0.0),
        Algorithm::Amp if noise == 0.0 && alpha > Density::new(rho)?.boundary().alpha => Some(0.0),
        Algorithm::Amp => {
            Some(Trajectory::amp(signal, alpha, rho, noise)?.after(DEFAULT_ITERATIONS))
        }
        _ => Some(bayes::solve(&*channel(signal, rho)?, alpha, noise)?.mse_amp),
    }
}

pub fn success(Experiment { ensemble, algorithm, .. }: &Experiment) -> Option<f64> {
    if *algorithm != Algorithm::BasisPursuit || ensemble.noise > 0.0 {
        return None;
    }
    Some(
        Transition::new(ensemble.length, ensemble.nonzeros, Signs::Both)?
            .success_probability(ensemble.measurements),
    )
}

//! Message passing against its theory, and where that does not hold.

use phaseline::algorithms::sensing::iterative::Iteration;
use phaseline::algorithms::sensing::solvers::{amp, bayes_amp};
use phaseline::algorithms::sensing::{Ending, Evidence, SOLVER_NAMES, Status};
use phaseline::denoiser::signal::{Component, Prior, Signal};
use phaseline::experiments::sensing::Ensemble;
use phaseline::parameter::Settings;
use phaseline::theory::mmse::MmseTable;
use phaseline::theory::state_evolution::Trajectory;

use crate::support::*;

const BAYESIAN: [&str; 4] = ["mean-field", "belief-propagation", "bayes-amp", "bayes-vamp"];

#[test]
fn amp_and_bayes_amp_follow_state_evolution_step_by_step() {
    const TRIALS: usize = 6;
    // With ±1 entries the signal's power does not vary between instances.
    let (signal, noise) = (Signal::rademacher(), 2e-2);
    let ensemble = Ensemble { signal: &signal, ..ensemble(4000, 2000, 600, noise) };
    let mut errors = [[0.0; 10]; 2];
    for trial in 0..TRIALS {
        let (system, truth) = ensemble.instance(trial);
        let told = (bayes_amp::SOLVER.theory.told)(&ensemble.limit(), Settings::default()).unwrap();
        let iterations: [Box<dyn Iteration>; 2] =
            [Box::new(amp::start(&system)), Box::new(bayes_amp::start(&system, &told))];
        for (mut iteration, errors) in iterations.into_iter().zip(&mut errors) {
            for error in errors {
                *error += 0.15 * relative_error(&iteration.estimates().means, &truth).powi(2)
                    / TRIALS as f64;
                iteration.step();
            }
        }
    }
    let table = Box::new(MmseTable::new(Prior::new(&signal, 0.15)).unwrap());
    let theories = [
        Trajectory::amp(&signal, 0.5, 0.15, noise).unwrap(),
        Trajectory::bayes_amp(table, 0.5, noise),
    ];
    for (mut theory, errors) in theories.into_iter().zip(errors) {
        for (step, error) in errors.into_iter().enumerate() {
            assert!(
                (error - theory.after(step)).abs() < 0.004,
                "step {step}: {error} for {}",
                theory.after(step)
            );
        }
    }
}

#[test]
fn bayesian_message_passing_recovers_what_basis_pursuit_cannot() {
    for trial in 0..3 {
        let (system, truth) = ensemble(400, 200, 100, 0.0).instance(trial);
        assert!(relative_error(&solve(&system, "basis-pursuit").x, &truth) > 0.05);
        for algorithm in ["bayes-amp", "bayes-vamp", "belief-propagation"] {
            let found = solve(&system, algorithm);
            assert!(relative_error(&found.x, &truth) < 1e-8, "{algorithm:?}");
            assert_eq!(status(&system, &found), Status::Recovered);
        }
    }
}

#[test]
fn the_prior_and_the_noise_are_learned_and_the_variances_are_honest() {
    let signal = Signal::mixture([Component { weight: 1.0, mean: 3.0, variance: 0.5 }]);
    let (system, truth) = Ensemble { signal: &signal, ..ensemble(800, 480, 80, 0.01) }.instance(0);
    // Eighty entries' own variance is often a quarter off the law's.
    let spread = inner(&truth, &truth) / 80.0 - (truth.iter().sum::<f64>() / 80.0).powi(2);
    for algorithm in BAYESIAN {
        let found = solve(&system, algorithm);
        let Evidence::Posterior { variance, learned, support } = found.evidence else {
            panic!("no posterior")
        };
        let ratios = [
            learned.law.rho / 0.1,
            learned.law.mean / 3.0,
            learned.law.variance / spread,
            learned.noise / 0.01,
            support as f64 / 80.0,
        ];
        let error = difference(&found.x, &truth);
        assert!(
            ratios.iter().all(|ratio| (ratio - 1.0).abs() < 0.25),
            "{algorithm:?}: {learned:?}"
        );
        assert!(
            (0.6..1.6).contains(&(inner(&error, &error) / variance.iter().sum::<f64>())),
            "{algorithm:?}"
        );
    }
}

#[test]
fn on_an_unsuitable_matrix_only_a_right_answer_is_marked_converged_and_vamp_finds_it() {
    for trial in 0..2 {
        let (random, truth) = ensemble(160, 80, 14, 0.0).instance(trial);
        for system in [with_mean, correlated].map(|spoil| measure(spoil(&dense(&random)), &truth)) {
            for algorithm in BAYESIAN.into_iter().chain(["iterative-thresholding", "amp"]) {
                let found = solve(&system, algorithm);
                let (error, has_converged) =
                    (relative_error(&found.x, &truth), found.ending == Ending::Converged);
                assert!(
                    error.is_finite() && (!has_converged || error < 1e-6),
                    "{algorithm:?}: {error}"
                );
                assert!(has_converged || algorithm != "bayes-vamp");
                assert!(
                    error < 0.2 || status(&system, &found) != Status::Recovered,
                    "{algorithm:?}"
                );
                assert!(!has_converged || algorithm != "amp");
            }
        }
    }
}

#[test]
fn no_algorithm_claims_a_recovery_with_too_few_measurements() {
    for trial in 0..3 {
        let (system, _) = ensemble(120, 48, 54, 0.0).instance(trial);
        for &algorithm in SOLVER_NAMES {
            assert_ne!(
                status(&system, &solve(&system, algorithm)),
                Status::Recovered,
                "{algorithm:?}"
            );
        }
    }
}

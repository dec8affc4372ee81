//! The solvers that use only products, against those that factorise and against the theory.

use phaseline::Call;
use phaseline::algorithms::Clock;
use phaseline::algorithms::sensing::convex::Program;
use phaseline::algorithms::sensing::convex::first_order::{L1, PrimalDual, shortcut};
use phaseline::algorithms::sensing::{Ending, Evidence, System};
use phaseline::data::Scalar;
use phaseline::denoiser::Signs;
use phaseline::experiments::sensing::{Ensemble, Matrix};
use phaseline::grid::Stop;
use phaseline::operator::with_rows;

use crate::support::*;

fn instance(matrix: Matrix, sizes: [usize; 3], noise: f64) -> (System, Vec<f64>) {
    Ensemble { matrix, ..ensemble(sizes[0], sizes[1], sizes[2], noise) }.instance(0)
}

#[test]
fn products_alone_reach_the_objective_that_factorising_does() {
    for (nonzeros, lambda, signs) in [
        (20, 0.0, Signs::Both),
        (90, 0.0, Signs::Both),
        (30, 0.02, Signs::Both),
        (30, 0.02, Signs::Nonnegative),
    ] {
        let (even, _) = instance(Matrix::Cosine, [300, 120, nonzeros], lambda * lambda);
        let picks: Vec<_> = (0..120).map(|row| (row, 1.0 + (row % 3) as f64)).collect();
        for system in [even.with_rows(&picks), even] {
            let method = if lambda > 0.0 { lasso(lambda) } else { "basis-pursuit".into() };
            let Evidence::Certificate(exact) = solve(&system, method.with_signs(signs)).evidence
            else {
                panic!("no proof")
            };
            let (stop, penalty) = (Stop::default(), L1 { scalar: Scalar::Real, signs });
            let mut method = PrimalDual::new(&system, &penalty, &stop).unwrap();
            let found = method.solve(lambda, &mut Clock::new(&stop, 5000)).unwrap().certificate;
            assert!((found.objective / exact.objective - 1.0).abs() < 1e-5, "{nonzeros}, {lambda}");
            assert!(
                lambda == 0.0
                    || found.objective * (1.0 - found.gap) <= exact.objective * (1.0 + 1e-12)
            );
        }
    }
}

#[test]
fn the_shortcut_proves_an_easy_answer_and_never_claims_one_that_l1_would_miss() {
    // At α = 1/4, L1 ends at ρ = 0.067, or 0.087 if complex. Message passing still finds x at 0.1.
    for (matrix, nonzeros, is_easy) in [
        (Matrix::Cosine, 300, true),
        (Matrix::Cosine, 800, false),
        (Matrix::Fourier, 400, true),
        (Matrix::Fourier, 900, false),
    ] {
        let (system, truth) = instance(matrix, [8000, 2000, nonzeros], 0.0);
        for scale in [1.0, 1e-30, 1e30] {
            let system = &system.with_y(system.y.iter().map(|y| scale * y).collect());
            let program = Program { system, lambda: 0.0, signs: Signs::Both };
            let found = shortcut::solve(program, &mut Clock::new(&Stop::default(), 100)).unwrap();
            assert_eq!(found.is_some(), is_easy, "{matrix:?}, {nonzeros}");
            if let Some(found) = found {
                assert!(
                    relative_error(&Vec::from_iter(found.x.iter().map(|x| x / scale)), &truth)
                        < 1e-6
                );
            }
        }
    }
}

#[test]
fn vamp_needs_no_decomposition_of_a_large_operator() {
    let (even, truth) = instance(Matrix::Cosine, [6000, 2400, 700], 0.0);
    let picks: Vec<_> = (0..2400).map(|row| (row, 1.0 + (row % 4) as f64)).collect();
    let a = with_rows(&even.a, &picks);
    let found = solve(&System::new(a.clone(), a.apply(&truth)), "bayes-vamp");
    assert_eq!(found.ending, Ending::Converged);
    assert!(relative_error(&found.x, &truth) < 1e-7);
}

#[test]
fn complex_experiments_follow_the_complex_theory() {
    let experiment = |algorithm: &str, alpha: f64, noise: f64| {
        let call =
            Call::new("sensing-experiment").with("matrix", "fourier").with("algorithm", algorithm);
        call.with("n", 4096)
            .with("trials", 4)
            .with("rho", 0.1)
            .with("alpha", alpha)
            .with("noise", noise)
            .run()
            .unwrap()
    };
    // Complex recovery starts at α = 0.279, and real recovery at 0.329.
    for (alpha, rate) in [(0.255, 0.0), (0.305, 1.0)] {
        assert_eq!(experiment("basis-pursuit", alpha, 0.0).number("success_rate"), Some(rate));
    }
    for algorithm in ["basis-pursuit", "lasso", "bayes-vamp"] {
        let found = experiment(algorithm, 0.5, 0.003);
        let ratio = found.number("mse").unwrap() / found.number("mse_predicted").unwrap();
        assert!((ratio - 1.0).abs() < 0.08, "{algorithm}: {ratio}");
    }
}

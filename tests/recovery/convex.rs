//! Each certificate is checked again here, from its definition.

use faer::Mat;
use phaseline::algorithms::Clock;
use phaseline::algorithms::sensing::convex::Program;
use phaseline::algorithms::sensing::{
    Ending, Evidence, Failure, Recovery, SOLVER_NAMES, Status, System,
};
use phaseline::denoiser::Signs;
use phaseline::grid::Stop;

use crate::support::*;

#[track_caller]
fn assert_proved(system: &System, signs: Signs, recovery: &Recovery, case: &str) {
    let Evidence::Certificate(proof) = &recovery.evidence else { panic!("no certificate") };
    assert_eq!(recovery.ending, Ending::Converged, "{case}");
    let (x, y, w, lambda) = (&recovery.x, &system.y, &proof.w, proof.lambda);
    for correlation in apply(&dense(system).transpose().to_owned(), w) {
        assert!(
            correlation <= 1.0 + 1e-9
                && (signs == Signs::Nonnegative || correlation >= -1.0 - 1e-9),
            "{case}"
        );
    }
    assert!(signs == Signs::Both || x.iter().all(|&entry| entry >= 0.0), "{case}");
    let (residual, length) =
        (difference(y, &apply(&dense(system), x)), x.iter().map(|entry| entry.abs()).sum::<f64>());
    let (primal, dual) = if lambda == 0.0 {
        assert!(inner(&residual, &residual) <= 1e-18 * inner(y, y), "{case}");
        (length, inner(y, w))
    } else {
        (
            inner(&residual, &residual) / 2.0 + lambda * length,
            lambda * inner(y, w) - lambda * lambda * inner(w, w) / 2.0,
        )
    };
    assert!(
        (primal - dual).abs() <= 1e-9 * primal
            && (primal - proof.objective).abs() <= 1e-12 * primal,
        "{case}"
    );
}

fn awkward_matrices(a: &Mat<f64>) -> Vec<(&'static str, Mat<f64>)> {
    let (rows, columns) = a.shape();
    let each = |entry: &dyn Fn(usize, usize) -> f64| Mat::from_fn(rows, columns, entry);
    vec![
        ("plain", a.clone()),
        ("with a mean", with_mean(a)),
        ("correlated", correlated(a)),
        ("repeated rows", each(&|row, column| a[(row % (2 * rows).div_ceil(3), column)])),
        ("repeated columns", each(&|row, column| a[(row, column % (columns - 9))])),
        (
            "zero rows and columns",
            each(&|row, column| if column % 7 == 3 || row == 1 { 0.0 } else { a[(row, column)] }),
        ),
        ("sparse ones", each(&|row, column| f64::from(a[(row, column)] > 0.15))),
        ("a row of ones", each(&|row, column| if row == 0 { 1.0 } else { a[(row, column)] })),
        ("uneven rows", each(&|row, column| a[(row, column)] * 3f64.powi(row as i32 % 5 - 2))),
    ]
}

#[test]
fn awkward_problems_of_every_shape_are_proved() {
    for (trial, (rows, nonzeros)) in
        [(1, 2), (12, 3), (30, 5), (30, 25), (60, 9), (60, 55), (90, 20)].into_iter().enumerate()
    {
        let (random, signed) = ensemble(60, rows, nonzeros, 0.0).instance(trial);
        for (kind, a) in awkward_matrices(&dense(&random)) {
            for signs in [Signs::Both, Signs::Nonnegative] {
                let truth = as_signs_allow(&signed, signs);
                let (mut system, case) = (
                    measure(a.clone(), &truth),
                    format!("{kind}, {rows} rows, {nonzeros} non-zeros, {signs:?}"),
                );
                assert_proved(
                    &system,
                    signs,
                    &solve(&system, Method::from("basis-pursuit").with_signs(signs)),
                    &case,
                );
                system
                    .y
                    .iter_mut()
                    .enumerate()
                    .for_each(|(row, y)| *y += 0.01 * (row as f64).sin());
                for lambda in [Some(1e-4), Some(0.03), Some(1e3), (rows < 3).then_some(1.0)] {
                    let found =
                        solve(&system, lambda.map_or("lasso".into(), lasso).with_signs(signs));
                    assert_proved(&system, signs, &found, &format!("{case}, λ {lambda:?}"));
                }
            }
        }
    }
}

#[test]
fn the_lasso_is_proved_on_columns_that_are_nearly_the_same_and_takes_one_of_each() {
    type Copy = fn(f64) -> f64;
    let copies: [(&str, Copy); 4] = [
        ("single precision", |entry| f64::from(entry as f32)),
        ("1 + 1e-8", |entry| entry * (1.0 + 1e-8)),
        ("1 + 1e-6", |entry| entry * (1.0 + 1e-6)),
        ("turned over", |entry| -entry * (1.0 - 1e-7)),
    ];
    for trial in 0..4 {
        let (random, _) = ensemble(200, 100, 8, 0.0).instance(trial);
        let a = dense(&random);
        for (kind, copy) in copies {
            let entry = |row, column| match column < 200 {
                true => a[(row, column)],
                false => copy(a[(row, column - 200)]),
            };
            let system = system_of(Mat::from_fn(100, 400, entry), random.y.clone());
            for lambda in [0.05, 1e-3, 1e-5] {
                let (found, case) =
                    (solve(&system, lasso(lambda)), format!("{kind}, {trial}, {lambda}"));
                assert_proved(&system, Signs::Both, &found, &case);
                let is_split = |column: usize| found.x[column] * found.x[column + 200] != 0.0;
                assert!(lambda < 1e-4 || !(0..200).any(is_split), "{case}");
            }
        }
    }
}

fn as_signs_allow(signal: &[f64], signs: Signs) -> Vec<f64> {
    signal.iter().map(|&entry| if signs == Signs::Both { entry } else { entry.abs() }).collect()
}

#[test]
fn scouting_alone_proves_basis_pursuit_on_either_side_of_the_boundary() {
    let cases = [(Signs::Both, [20, 50, 100]), (Signs::Nonnegative, [20, 70, 130])];
    for (signs, counts) in cases {
        for (nonzeros, trial) in counts.into_iter().flat_map(|count| [(count, 0), (count, 1)]) {
            let (random, signed) = ensemble(320, 160, nonzeros, 0.0).instance(trial);
            let system = measure(dense(&random), &as_signs_allow(&signed, signs));
            let (stop, case) = (Stop::default(), format!("{signs:?}, {nonzeros}, {trial}"));
            let mut clock = Clock::new(&stop, 3000);
            let found = Program { system: &system, lambda: 0.0, signs }.by_scouting(&mut clock);
            let found = found.unwrap().unwrap_or_else(|| panic!("{case}")).into_recovery(&clock);
            assert_proved(&system, signs, &found, &case);
        }
    }
}

#[test]
fn awkward_problems_that_are_large_enough_to_pin_are_proved() {
    let (random, truth) = ensemble(200, 130, 90, 0.0).instance(0);
    for (kind, a) in awkward_matrices(&dense(&random)) {
        let system = measure(a, &truth);
        assert_proved(&system, Signs::Both, &solve(&system, "basis-pursuit"), kind);
    }
}

#[test]
fn scaling_a_or_y_scales_the_answer_of_every_algorithm() {
    let (system, _) = ensemble(120, 72, 10, 1e-4).instance(0);
    for &algorithm in SOLVER_NAMES {
        let plain = solve(&system, algorithm);
        for (by_a, by_y) in
            [(1e8, 1.0), (1e-8, 1.0), (1.0, 1e8), (1.0, 1e-8), (1e-38, 1e38), (1e38, 1e-38)]
        {
            let scaled =
                system_of(&dense(&system) * by_a, system.y.iter().map(|y| y * by_y).collect());
            let found = solve(&scaled, algorithm);
            let undone: Vec<_> = found.x.iter().map(|entry| entry * by_a / by_y).collect();
            assert!(relative_error(&undone, &plain.x) < 1e-6, "{algorithm:?} {by_a} {by_y}");
            assert_eq!(
                (found.ending, status(&scaled, &found)),
                (Ending::Converged, status(&system, &plain))
            );
        }
    }
}

#[test]
fn nothing_measured_gives_zero_for_every_algorithm() {
    let (system, _) = ensemble(20, 10, 0, 0.0).instance(0);
    for &algorithm in SOLVER_NAMES {
        let found = solve(&system, algorithm);
        assert_eq!((found.ending, &found.x), (Ending::Converged, &vec![0.0; 20]), "{algorithm:?}");
        assert_eq!(verdict(&system, &found).place.support, 0);
    }
}

#[test]
fn a_system_with_no_solution_says_which_kind() {
    let (tall, _) = ensemble(20, 30, 3, 1e-10).instance(0);
    let contradictory = system_of(Mat::full(2, 5, 1.0), vec![1.0, 2.0]);
    for system in [tall, contradictory, system_of(Mat::zeros(2, 3), vec![1.0, 0.0])] {
        assert!(matches!(attempt(&system, "basis-pursuit"), Err(Failure::Inconsistent(_))));
        assert_proved(&system, Signs::Both, &solve(&system, lasso(0.01)), "inconsistent");
    }
    for trial in 0..10 {
        let (signed, _) = ensemble(40, 36, 20, 0.0).instance(trial);
        let method = Method::from("basis-pursuit").with_signs(Signs::Nonnegative);
        assert_eq!(attempt(&signed, method).err(), Some(Failure::NeedsNegativeEntries));
    }
}

#[test]
fn the_verdict_is_right_on_every_instance_near_the_boundary() {
    let recovered = (0..60).filter(|&trial| {
        let (system, truth) = ensemble(100, 50, 19, 0.0).instance(trial);
        let found = solve(&system, "basis-pursuit");
        let error = relative_error(&found.x, &truth);
        let is_right = error < 1e-10;
        let verdict = verdict(&system, &found);
        assert_eq!(verdict.place.support, if is_right { 19 } else { 50 });
        match verdict.status {
            Status::Recovered => assert!(error < 0.1, "{error}"),
            Status::Unknown | Status::NotRecovered => {
                assert!(!is_right && verdict.reason.contains("lasso"), "{}", verdict.reason)
            }
        }
        is_right
    });
    assert!((15..45).contains(&recovered.count()));
}

#[test]
fn single_precision_and_slight_noise_are_still_a_recovery() {
    let (mut system, truth) = ensemble(200, 100, 20, 0.0).instance(0);
    system.y.iter_mut().for_each(|y| *y = f64::from(*y as f32));
    let found = solve(&system, "basis-pursuit");
    assert_proved(&system, Signs::Both, &found, "rounded");
    let verdict = verdict(&system, &found);
    assert!(
        relative_error(&found.x, &truth) < 1e-6
            && (verdict.status, verdict.place.support) == (Status::Recovered, 20)
    );

    let (noisy, truth) = ensemble(200, 100, 15, 1e-5).instance(0);
    assert_eq!(status(&noisy, &solve(&noisy, "basis-pursuit")), Status::Recovered);
    let validated = solve(&noisy, "lasso");
    assert!(
        relative_error(&validated.x, &truth) < 0.03
            && status(&noisy, &validated) == Status::Recovered
    );
}

#[test]
fn repeats_do_not_pass_for_measurements_nor_twin_columns_for_a_recovery() {
    let (system, truth) = ensemble(100, 25, 30, 0.0).instance(0);
    let a = dense(&system);
    let repeated = measure(Mat::from_fn(100, 100, |row, column| a[(row % 25, column)]), &truth);
    for method in ["basis-pursuit".into(), lasso(1e-7)] {
        let verdict = verdict(&repeated, &solve(&repeated, method));
        assert_eq!((verdict.status, verdict.place.alpha), (Status::NotRecovered, 0.25));
    }
    let twins = system_of(
        Mat::from_fn(25, 30, |row, column| a[(row, column % 29)]),
        a.col_as_slice(0).to_vec(),
    );
    assert_eq!(status(&twins, &solve(&twins, "basis-pursuit")), Status::Unknown);
}

#[test]
fn every_algorithm_heeds_its_clock() {
    let (system, _) = ensemble(100, 50, 30, 1e-4).instance(0);
    let stop = Stop::default();
    for &algorithm in SOLVER_NAMES {
        let (method, mut clock) =
            (Method::from(algorithm).with("lambda", 1e-3), Clock::new(&stop, 2));
        assert_eq!(
            (method.run(&system, &mut clock).unwrap().ending, clock.iterations),
            (Ending::OutOfIterations, 2)
        );
    }
    stop.raise();
    for &algorithm in SOLVER_NAMES {
        assert_eq!(
            Method::from(algorithm).run(&system, &mut Clock::new(&stop, 99)).err(),
            Some(Failure::Stopped)
        );
    }
}

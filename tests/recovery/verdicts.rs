//! Matrices on which a wrong x fits y well.

use faer::Mat;
use phaseline::algorithms::sensing::{Ending, SOLVER_NAMES, Status};
use phaseline::{Call, Report};

use crate::battery::Draws;
use crate::support::*;

fn gaussian(rows: usize, columns: usize) -> Mat<f64> {
    dense(&ensemble(columns, rows, 1, 0.0).instance(0).0)
}

#[test]
fn dependent_rows_do_not_count_as_measurements() {
    let truth = ensemble(200, 100, 15, 0.0).instance(0).1;
    let system = measure(gaussian(100, 20) * gaussian(20, 200), &truth);
    for &algorithm in SOLVER_NAMES {
        let found = solve(&system, algorithm);
        let verdict = verdict(&system, &found);
        assert_ne!(verdict.status, Status::Recovered, "{algorithm:?}");
        assert!(found.ending != Ending::Converged || verdict.place.alpha == 0.1, "{algorithm:?}");
    }
}

#[test]
fn dependent_rows_of_a_large_matrix_are_found_from_a_slight_sign() {
    let mut draws = Draws::new(8);
    for _ in 0..4 {
        let a = draws.gaussian(260, 100) * draws.gaussian(100, 400);
        let truth: Vec<_> = (0..400).map(|index| f64::from(index < 24) * draws.normal()).collect();
        let system = measure(a, &truth);
        assert_eq!(verdict(&system, &solve(&system, "bayes-vamp")).place.alpha, 0.25);
    }
}

#[test]
fn fitting_a_few_strong_directions_is_no_recovery() {
    let (plain, mut full) = ensemble(200, 100, 200, 0.0).instance(0);
    let plain = dense(&plain);
    full[0] = 2.0;
    let scaled = |factor: fn(usize, usize) -> f64| {
        Mat::from_fn(100, 200, |row, column| plain[(row, column)] * factor(row, column))
    };
    let positive: Vec<_> = full.iter().map(|entry| entry.abs()).collect();
    for system in [
        measure(with_mean(&plain), &positive),
        measure(scaled(|row, _| if row < 3 { 1e3 } else { 1.0 }), &full),
        measure(scaled(|_, column| if column == 0 { 1e3 } else { 1.0 }), &full),
        measure(scaled(|_, column| if column == 0 { 1e7 } else { 1.0 }), &full),
    ] {
        for algorithm in ["basis-pursuit", "lasso", "bayes-vamp"] {
            assert_ne!(
                status(&system, &solve(&system, algorithm)),
                Status::Recovered,
                "{algorithm:?}"
            );
        }
    }
    let sparse = measure(with_mean(&plain), &ensemble(200, 100, 10, 0.0).instance(0).1);
    assert_eq!(status(&sparse, &solve(&sparse, "lasso")), Status::Recovered);
}

#[test]
fn slight_noise_is_not_cut_off_at_an_arbitrary_size() {
    let (system, _) = ensemble(200, 100, 10, 2e-10).instance(0);
    let verdict = verdict(&system, &solve(&system, "basis-pursuit"));
    assert!(
        verdict.place.support == 100 && verdict.status == Status::Recovered,
        "{}",
        verdict.reason
    );
}

#[test]
fn what_is_largely_unseen_is_unknown() {
    let (full, truth) = ensemble(100, 50, 4, 0.0).instance(0);
    let full = dense(&full);
    for seen in [0, 50] {
        let a = Mat::from_fn(50, 100, |row, column| full[(row, column)] * f64::from(column < seen));
        let system = measure(a, &truth);
        assert_eq!(status(&system, &solve(&system, "basis-pursuit")), Status::Unknown);
    }
}

#[test]
fn equal_non_zeros_can_outnumber_the_measurements() {
    let truth: Vec<_> = (0..200).map(|index| f64::from(index < 125)).collect();
    let system = measure(gaussian(120, 200), &truth);
    let found = solve(&system, "bayes-vamp");
    assert!(relative_error(&found.x, &truth) < 1e-6);
    assert_eq!(status(&system, &found), Status::Recovered);
}

#[test]
fn amp_recovers_through_a_square_matrix() {
    for rows in [199, 200, 202] {
        let (system, truth) = ensemble(200, rows, 10, 0.0).instance(0);
        assert!(relative_error(&solve(&system, "amp").x, &truth) < 1e-6, "{rows}");
    }
}

fn through_the_tool(a: &Mat<f64>, y: &[f64], algorithm: &str, basis: &str) -> Report {
    let by_rows: Vec<_> = a.row_iter().flat_map(|row| row.iter().copied()).collect();
    let call = Call::new("recover").matrix("A", [a.nrows(), a.ncols()], &by_rows).vector("y", y);
    call.with("algorithm", algorithm).with("basis", basis).run().unwrap()
}

#[test]
fn a_constant_in_y_is_not_taken_for_signal() {
    let mut draws = Draws::new(3);
    // Like a table of raw measurements: each column's mean is many of its deviations.
    let table = Mat::from_fn(300, 8, |_, column| (1.0 + column as f64) * (8.0 + draws.normal()));
    for noise in [0.1, 5.0, 60.0] {
        for slope in [0.0, 3.0] {
            let y: Vec<_> = (0..300)
                .map(|row| 120.0 + slope * table[(row, 2)] + noise * draws.normal())
                .collect();
            let found = through_the_tool(&table, &y, "lasso", "identity");
            let reason = found.text("verdict.reason").unwrap();
            assert_ne!(found.text("verdict.status"), Some("recovered"), "{noise} {slope}");
            assert!(noise > 10.0 || reason.contains("constant"), "{reason}");
        }
    }
}

#[test]
fn the_error_is_measured_against_the_variation_and_alike_for_every_algorithm() {
    let mut draws = Draws::new(4);
    let pulse = |sample: usize| (-((sample % 100) as f64 - 40.0).powi(2) / 60.0).exp();
    for level in [0.0, 300.0] {
        let signal: Vec<_> =
            (0..256).map(|sample| level + pulse(sample) + 0.015 * draws.normal()).collect();
        let mean = signal.iter().sum::<f64>() / 256.0;
        let variation: f64 = signal.iter().map(|value| (value - mean).powi(2)).sum();
        for (rows, is_enough) in [(24, false), (190, true)] {
            let a = draws.gaussian(rows, 256);
            for algorithm in ["basis-pursuit", "lasso", "bayes-vamp"] {
                let found = through_the_tool(&a, &apply(&a, &signal), algorithm, "dct");
                let error = difference(found.numbers("x").unwrap(), &signal);
                let share = (inner(&error, &error) / variation).sqrt();
                let case = format!(
                    "{algorithm}, {rows} rows, level {level}: {share}, {:?}",
                    found.text("verdict.reason")
                );
                let is_recovered = found.text("verdict.status") == Some("recovered");
                assert!(if is_recovered { share < 0.12 } else { share > 0.07 }, "{case}");
                assert!(is_enough || !is_recovered, "{case}");
            }
        }
    }
}

/// 128 samples, and their sum of squares about the mean.
fn smooth_walk(draws: &mut Draws) -> (Vec<f64>, f64) {
    let steps = (0..128).map(|_| draws.normal());
    let walk: Vec<_> = steps
        .scan([0.0; 2], |[level, slope], step| {
            *slope = 0.9 * *slope + step;
            *level += *slope;
            Some(*level)
        })
        .collect();
    let mean = walk.iter().sum::<f64>() / 128.0;
    let variation = walk.iter().map(|value| (value - mean).powi(2)).sum();
    (walk, variation)
}

#[test]
fn a_gap_is_not_taken_to_be_as_easy_as_the_samples_around_it() {
    let mut draws = Draws::new(6);
    let mut recovered = [0; 2];
    for trial in 0..12 {
        let (walk, variation) = smooth_walk(&mut draws);
        let gap = [50, 104][trial % 2];
        let kept_by: [&dyn Fn(&usize) -> bool; 2] =
            [&|sample| !(gap..gap + 24).contains(sample), &|sample| sample % 11 != 5];
        for (is_kept, recovered) in kept_by.into_iter().zip(&mut recovered) {
            let kept: Vec<_> = (0..128).filter(is_kept).collect();
            let a = Mat::from_fn(kept.len(), 128, |row, column| f64::from(kept[row] == column));
            for algorithm in ["basis-pursuit", "bayes-vamp"] {
                let found = through_the_tool(&a, &apply(&a, &walk), algorithm, "dct");
                let error = difference(found.numbers("x").unwrap(), &walk);
                let is_recovered = found.text("verdict.status") == Some("recovered");
                assert!(
                    !is_recovered || inner(&error, &error) < 0.04 * variation,
                    "{trial} {algorithm}"
                );
                *recovered += usize::from(is_recovered && algorithm == "basis-pursuit");
            }
        }
    }
    assert_eq!(recovered[1], 12, "basis pursuit fills in scattered samples with ease");
}

#[test]
fn a_signal_that_runs_away_past_its_last_or_first_sample_is_not_called_recovered() {
    let mut draws = Draws::new(8);
    for trial in 0..24 {
        let steps = (0..128).map(|_| 0.015 + 0.04 * draws.normal());
        let mut prices: Vec<_> = steps
            .scan(1.0, |price, step: f64| {
                *price *= step.exp();
                Some(*price)
            })
            .collect();
        let missed = [4, 6, 8][trial % 3];
        let first = if trial % 2 == 0 { 0 } else { missed };
        if first > 0 {
            prices.reverse();
        }
        let mean = prices.iter().sum::<f64>() / 128.0;
        let variation: f64 = prices.iter().map(|price| (price - mean).powi(2)).sum();
        let a = Mat::from_fn(128 - missed, 128, |row, column| f64::from(first + row == column));
        let found = through_the_tool(&a, &apply(&a, &prices), "basis-pursuit", "dct");
        let error = difference(found.numbers("x").unwrap(), &prices);
        let is_recovered = found.text("verdict.status") == Some("recovered");
        assert!(!is_recovered || inner(&error, &error) < 0.04 * variation, "{trial}");
    }
}

#[test]
fn samples_that_are_drowned_in_known_noise_are_a_gap() {
    let mut draws = Draws::new(7);
    let identity: Vec<_> = (0..128 * 128).map(|entry| f64::from(entry % 129 == 0)).collect();
    let [mut blames_gap, mut fills_short_gap] = [0; 2];
    for _ in 0..12 {
        let (walk, variation) = smooth_walk(&mut draws);
        for drowned in [96..128, 60..62] {
            let share = |sample| if drowned.contains(&sample) { 10.0 } else { 1e-4 };
            let noise: Vec<_> = (0..128).map(|sample| share(sample) * variation / 128.0).collect();
            let y: Vec<_> = walk
                .iter()
                .zip(&noise)
                .map(|(x, noise)| x + noise.sqrt() * draws.normal())
                .collect();
            let call = Call::new("recover").matrix("A", [128, 128], &identity).vector("y", &y);
            let call = call.vector("noise", &noise).with("basis", "dct");
            let found = call.with("algorithm", "bayes-vamp").run().unwrap();
            let error = difference(found.numbers("x").unwrap(), &walk);
            let reason = found.text("verdict.reason").unwrap();
            let is_recovered = found.text("verdict.status") == Some("recovered");
            assert!(!is_recovered || inner(&error, &error) < 0.04 * variation, "{reason}");
            blames_gap += usize::from(reason.contains("misses some samples"));
            fills_short_gap += usize::from(is_recovered && drowned.len() == 2);
        }
    }
    assert!(blames_gap > 0 && fills_short_gap >= 10, "{blames_gap} {fills_short_gap}");
}

//! The estimated error against the true one, and the cases in which held-out samples would mislead.

use std::f64::consts::PI;

use phaseline::numerics::axes::axes;
use phaseline::operator::Operator;
use phaseline::operator::fourier::Fourier;
use phaseline::{Call, Report};

use super::scene::*;
use crate::support::inner;

const SHAPE: [usize; 2] = [128, 128];

#[test]
fn the_estimate_is_never_3_db_too_hopeful_and_seldom_4_too_gloomy() {
    let mut hopes = Vec::new();
    for seed in 0..8 {
        let mut scene = Scene::new(&SHAPE, seed);
        let (maps, lines) = (scene.coils(), scene.lines(0));
        let cut_short: Vec<_> =
            lines.iter().enumerate().map(|(at, line)| line * f64::from(at % 128 > 10)).collect();
        let masks = [
            scene.scattered(),
            scene.lines(1),
            cut_short,
            scene.mask(|place| 0.85 + 0.01 / inner(place, place)),
        ];
        let mut calls = Vec::from_iter(masks.iter().map(|mask| scene.scan(mask)));
        calls.push(scene.scan_with_coils(&lines, &maps, &maps));
        if seed < 2 {
            calls.push(scene.scan(&masks[0]).with("algorithm", "total-variation"));
            calls.push(scene.scan(&lines).with("algorithm", "lasso").with("basis", "db2"));
        }
        hopes.extend(calls.into_iter().map(|call| hope(&call.run().unwrap(), &scene.complex())));
    }
    assert!(hopes.iter().all(|&hope| hope < 3.0), "{hopes:.1?}");
    // Much of the error in these scenes is noise, where the estimate is at its gloomiest.
    assert!(5 * hopes.iter().filter(|&&hope| hope < -4.0).count() <= hopes.len(), "{hopes:.1?}");
    assert!(hopes.iter().all(|&hope| hope > -7.0), "{hopes:.1?}");
}

#[test]
fn a_real_image_does_not_give_away_held_samples_through_their_opposites() {
    for seed in 0..3 {
        let mut scene = Scene::new(&SHAPE, seed);
        let image: Vec<_> = scene.grey.iter().flat_map(|&grey| [grey, 0.0]).collect();
        let opposite = |at: usize| (128 - at / 128) % 128 * 128 + (128 - at % 128) % 128;
        let mirrored =
            |mask: Vec<f64>| Vec::from_iter((0..mask.len()).map(|at| mask[at.min(opposite(at))]));
        let on_spoke = |place: &[f64]| {
            let away =
                |spoke: u8| (place[0].atan2(place[1]) - PI * f64::from(spoke) / 29.0).sin().abs();
            f64::from((0..29).any(|spoke| 128.0 * away(spoke) * inner(place, place).sqrt() < 1.0))
        };
        for mask in [mirrored(scene.scattered()), mirrored(scene.lines(0)), scene.mask(on_spoke)] {
            let y = scene.k_space(&image, &mask);
            let hope = hope(&with("fourier").complex_array("y", &SHAPE, &y).run().unwrap(), &image);
            assert!(hope < 3.0, "{hope}");
        }
    }
}

#[track_caller]
fn assert_doubted(call: Call, cause: &str) -> Report {
    let found = call.run().unwrap();
    let reason = found.text("verdict.reason").unwrap();
    assert!(
        found.text("verdict.status") != Some("recovered") && reason.contains(cause),
        "{reason}"
    );
    found
}

/// By half of each axis that is chosen.
fn rolled(values: &[f64], [down, across]: [usize; 2]) -> Vec<f64> {
    let source = |at: usize| (at / 256 + 64 * down) % 128 * 256 + (at + 128 * across) % 256;
    (0..values.len()).map(|at| values[source(at)]).collect()
}

#[test]
fn data_that_are_not_centred_are_never_recovered() {
    for (seed, chosen) in (0..).zip([[1, 1], [1, 0], [0, 1]]) {
        let mut scene = Scene::new(&SHAPE, seed);
        let (mask, image) = (scene.scattered(), scene.complex());
        let y = scene.k_space(&image, &mask);
        let call = |y: &[f64]| with("fourier").complex_array("y", &SHAPE, y);
        assert_eq!(call(&y).run().unwrap().text("verdict.status"), Some("recovered"));
        assert_doubted(call(&rolled(&y, chosen)), "k-space does not seem to be centred");
        let on_black = image.chunks(2).zip(scene.places()).flat_map(|(entry, place)| {
            [0, 1].map(|part| entry[part] * f64::from(inner(&place, &place) < 0.6))
        });
        for image in [on_black.collect(), image] {
            assert_doubted(
                call(&scene.k_space(&rolled(&image, chosen), &mask)),
                "halves look swapped",
            );
        }
    }
}

#[test]
fn masks_that_hide_error_are_named_and_their_estimate_allows_for_it() {
    let mut scene = Scene::new(&SHAPE, 20);
    let regular =
        |place: &[f64]| f64::from(place[0].abs() < 0.1 || (32.0 * place[0]).fract() == 0.0);
    for (mask, cause) in [
        (scene.mask(|place| f64::from(inner(place, place) < 0.15)), "holes in k-space"),
        (scene.mask(regular), "regular"),
        (scene.mask(|place| 0.4 * f64::from(inner(place, place) > 0.001)), "mean is not measured"),
    ] {
        let hope = hope(&assert_doubted(scene.scan(&mask), cause), &scene.complex());
        assert!(hope < 3.0, "{cause}: {hope}");
    }
}

#[test]
fn wrong_sensitivities_and_wide_gaps_are_named() {
    let mut scene = Scene::new(&SHAPE, 21);
    let (maps, lines) = (scene.coils(), scene.lines(0));
    let mut swapped = maps.clone();
    swapped.rotate_left(maps.len() / 4);
    assert_doubted(scene.scan_with_coils(&lines, &maps, &swapped), "sensitivities");
    let holed = scene.mask(|place| 0.7 * f64::from(inner(place, place) > 0.15));
    assert_doubted(
        with("samples").array("y", &SHAPE, &scene.grey).array("mask", &SHAPE, &holed),
        "gaps",
    );
}

#[test]
fn too_few_samples_and_a_real_k_space_are_no_evidence() {
    let mut scene = Scene::new(&SHAPE, 24);
    let few = scene.mask(|_| 0.001);
    let found = assert_doubted(
        with("samples").array("y", &SHAPE, &scene.grey).array("mask", &SHAPE, &few),
        "mask is 1 where",
    );
    assert!(found.text("verdict.reason").unwrap().contains("100%"));
    let mask = scene.scattered();
    let real: Vec<_> = scene.k_space(&scene.complex(), &mask).into_iter().step_by(2).collect();
    assert_doubted(with("fourier").array("y", &SHAPE, &real), "y is real");
}

#[test]
fn a_matrix_that_blurs_cannot_vouch_for_itself() {
    let scene = Scene::new(&[24, 24], 22);
    let places = scene.places();
    let weight = |one: &[f64], other: &[f64]| (-30.0 * squared_error(one, other)).exp();
    let a: Vec<_> =
        places.iter().flat_map(|one| places.iter().map(|other| weight(one, other))).collect();
    let y: Vec<_> = a.chunks(576).map(|row| inner(row, &scene.grey)).collect();
    assert_doubted(
        Call::new("recover").with("shape", "24x24").matrix("A", [576, 576], &a).vector("y", &y),
        "weakly",
    );
}

#[test]
fn a_long_sparse_vector_is_exact_from_random_rows_and_doubted_from_regular_ones() {
    let mut scene = Scene::new(&[8192], 23);
    let spikes = scene.mask(|_| 0.02);
    let x: Vec<_> = scene.complex().iter().enumerate().map(|(at, x)| x * spikes[at / 2]).collect();
    let y = Fourier::new(8192, &axes(&[8192])).apply(&x);
    let call = |mask: &[f64], algorithm| {
        with("fourier")
            .with("algorithm", algorithm)
            .complex_array("y", &[8192], &y)
            .vector("mask", mask)
    };
    let (random, regular) =
        (scene.mask(|_| 0.25), Vec::from_iter((0..8192).map(|at| f64::from(at % 2 == 0))));
    for algorithm in ["basis-pursuit", "lasso", "bayes-vamp"] {
        let found = call(&random, algorithm).run().unwrap();
        assert_eq!(found.text("verdict.status"), Some("recovered"));
        assert!(squared_error(values(&found, "x"), &x) < 1e-10 * inner(&x, &x), "{algorithm}");
        assert_ne!(
            call(&regular, algorithm).run().unwrap().text("verdict.status"),
            Some("recovered")
        );
    }
}

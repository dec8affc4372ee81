//! Images through `recover`: that they come back, by every way of measuring them.

mod errors;
mod pieces;
mod refusals;
mod scene;

use phaseline::operator::Operator;
use phaseline::operator::hadamard::Hadamard;
use phaseline::{Call, Report};
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::support::{inner, relative_error};
use scene::*;

/// Over the back-projection, in decibels.
fn gain(report: &Report, truth: &[f64]) -> f64 {
    let [plain, found] =
        ["back_projection", "x"].map(|name| squared_error(values(report, name), truth));
    decibels(plain / found)
}

#[test]
fn k_space_of_any_shape_gives_an_image_far_better_than_its_back_projection() {
    for shape in [&[96, 96][..], &[75, 101], &[24, 31, 28]] {
        let mut scene = Scene::new(shape, 1);
        for mask in [scene.scattered(), scene.lines(0), scene.lines(1)] {
            let found = scene.scan(&mask).run().unwrap();
            assert_eq!(
                (found.text("algorithm"), found.flag("converged")),
                (Some("wavelets"), Some(true))
            );
            assert_eq!(found.get("x").unwrap().shape, shape);
            let gain = gain(&found, &scene.complex());
            assert!(gain > 4.0, "{shape:?}: {gain}");
        }
    }
}

#[test]
fn coils_help_though_their_sensitivities_are_not_normalised() {
    let mut scene = Scene::new(&[81, 96], 2);
    let (maps, truth) = (scene.coils(), scene.complex());
    for mask in [scene.scattered(), scene.lines(0), scene.lines(1)] {
        let [one, four] = [scene.scan(&mask), scene.scan_with_coils(&mask, &maps, &maps)]
            .map(|call| call.run().unwrap());
        let gain = decibels(
            squared_error(values(&one, "x"), &truth) / squared_error(values(&four, "x"), &truth),
        );
        assert!(gain > 2.0, "{gain}");
    }
}

#[test]
fn whole_k_space_gives_its_inverse_transform() {
    let found = Scene::new(&[40, 33], 3).scan(&[1.0]).run().unwrap();
    assert!(relative_error(values(&found, "x"), values(&found, "back_projection")) < 1e-6);
}

#[test]
fn an_images_units_change_nothing() {
    let mut scene = Scene::new(&[64, 64], 4);
    let mask = scene.scattered();
    let y = scene.k_space(&scene.complex(), &mask);
    for operator in ["fourier", "samples"] {
        let [plain, tiny, huge] = [1.0, 2f64.powi(-110), 2f64.powi(110)].map(|unit| {
            let y: Vec<_> = if operator == "fourier" { y.clone() } else { scene.complex() }
                .iter()
                .map(|y| unit * y)
                .collect();
            let found = with(operator)
                .complex_array("y", &[64, 64], &y)
                .array("mask", &[64, 64], &mask)
                .run()
                .unwrap();
            Vec::from_iter(values(&found, "x").iter().map(|x| x / unit))
        });
        assert!(relative_error(&tiny, &plain) < 1e-6 && relative_error(&huge, &plain) < 1e-6);
    }
}

#[test]
fn a_single_pixel_camera_works_by_its_name_and_as_a_matrix_of_zeros_and_ones() {
    let mut scene = Scene::new(&[32, 32], 5);
    let mut order: Vec<usize> = (0..1024).collect();
    order.shuffle(&mut scene.random);
    let shuffled: Vec<_> = order.iter().map(|&at| scene.grey[at]).collect();
    let numbers = |indices: &[usize]| Vec::from_iter(indices.iter().map(|&at| at as f64));
    let named = with("hadamard")
        .vector("y", &Hadamard(1024).apply(&shuffled)[..512])
        .vector("rows", &numbers(&Vec::from_iter(0..512)))
        .vector("permutation", &numbers(&order));
    let patterns: Vec<_> =
        (0..512 * 1024).map(|_| f64::from(scene.random.random::<bool>())).collect();
    let y: Vec<_> = patterns.chunks(1024).map(|pattern| inner(pattern, &scene.grey)).collect();
    for call in [named, Call::new("recover").matrix("A", [512, 1024], &patterns).vector("y", &y)] {
        let found = call.with("shape", "32x32").run().unwrap();
        let (error, hope) =
            (relative_error(values(&found, "x"), &scene.grey), hope(&found, &scene.grey));
        // The best linear estimate misses the half of the variation that was not measured.
        let linear = relative_error(&[scene.grey.iter().sum::<f64>() / 1024.0; 1024], &scene.grey)
            / 2f64.sqrt();
        assert!(error < linear / 2.0 && hope.abs() < 4.0, "{error}, {linear}, {hope}");
    }
}

#[test]
fn the_lassos_own_lambda_is_as_good_whatever_the_images_mean() {
    let mut scene = Scene::new(&[64, 64], 7);
    let mut order: Vec<usize> = (0..4096).collect();
    order.shuffle(&mut scene.random);
    let error_with = |mean: f64, basis: &str| {
        let grey: Vec<_> = scene.grey.iter().map(|grey| grey + mean).collect();
        let shuffled: Vec<_> = order.iter().map(|&at| grey[at]).collect();
        let call = with("hadamard")
            .vector("y", &Hadamard(4096).apply(&shuffled)[..2048])
            .vector("rows", &Vec::from_iter((0..2048).map(f64::from)))
            .vector("permutation", &Vec::from_iter(order.iter().map(|&at| at as f64)));
        let call = call.with("shape", "64x64").with("algorithm", "lasso").with("basis", basis);
        squared_error(values(&call.with("max_iterations", 200).run().unwrap(), "x"), &grey)
    };
    for basis in ["haar", "db4"] {
        let plain = error_with(0.0, basis);
        for mean in [2.0, 10.0, 100.0] {
            assert!(error_with(mean, basis) < 1.5 * plain, "{basis}, {mean}");
        }
    }
}

#[test]
fn inpainting_beats_linear_interpolation_and_keeps_the_given_pixels() {
    let scene = Scene::new(&[81, 81], 6);
    let grey: Vec<_> = scene.grey.iter().map(|grey| 1e4 + grey).collect();
    for step in [2, 4] {
        let is_given = |at: usize| (at / 81).is_multiple_of(step) && (at % 81).is_multiple_of(step);
        let y: Vec<_> =
            (0..grey.len()).map(|at| if is_given(at) { grey[at] } else { f64::NAN }).collect();
        let near =
            |one: usize, other: usize| (1.0 - one.abs_diff(other) as f64 / step as f64).max(0.0);
        let given: Vec<_> = (0..grey.len()).filter(|&at| is_given(at)).collect();
        let bilinear = |at: usize| {
            given
                .iter()
                .map(|&from| near(at / 81, from / 81) * near(at % 81, from % 81) * grey[from])
                .sum()
        };
        let found = with("samples").array("y", &[81, 81], &y).run().unwrap();
        let x = values(&found, "x");
        assert!(
            squared_error(x, &grey)
                < squared_error(&Vec::from_iter((0..grey.len()).map(bilinear)), &grey),
            "{step}"
        );
        assert!(given.iter().all(|&at| (x[at] - grey[at]).abs() < 1e-6));
    }
}

#[test]
fn gaps_in_a_vector_are_filled_by_default() {
    let mut scene = Scene::new(&[1500], 11);
    let wave: Vec<_> = (0..1500).map(|at| (f64::from(at) / 9.0).sin()).collect();
    let found =
        with("samples").vector("y", &wave).vector("mask", &scene.mask(|_| 0.5)).run().unwrap();
    assert!(relative_error(values(&found, "x"), &wave) < 0.05);
}

#[test]
fn a_blur_is_undone_though_it_mixes_in_what_lies_beyond_the_edges() {
    let wide = Scene::new(&[64, 72], 7).grey;
    let inside = || (0..64 * 64).map(|at| at / 64 * 72 + at % 64 + 4);
    let truth: Vec<_> = inside().map(|at| wide[at]).collect();
    let y: Vec<_> = inside().map(|at| wide[at - 4..=at + 4].iter().sum::<f64>() / 9.0).collect();
    let found = with("convolution")
        .array("y", &[64, 64], &y)
        .array("kernel", &[1, 9], &[1.0 / 9.0; 9])
        .run()
        .unwrap();
    assert!(decibels(squared_error(&y, &truth) / squared_error(values(&found, "x"), &truth)) > 8.0);
    assert_eq!(found.text("verdict.status"), Some("unknown"));
    assert!(found.text("verdict.reason").unwrap().contains("blur"));
}

#[test]
fn each_column_of_y_gets_the_answer_that_it_would_alone() {
    let mut scenes = [8, 9, 10].map(|seed| Scene::new(&[12, 12], seed));
    let a: Vec<f64> = (0..80 * 144).map(|_| scenes[0].random.random_range(-1.0..1.0)).collect();
    let ys = scenes.map(|scene| Vec::from_iter(a.chunks(144).map(|row| inner(row, &scene.grey))));
    let all: Vec<_> = (0..240).map(|at| ys[at % 3][at / 3]).collect();
    for (algorithm, basis) in [
        ("wavelets", "identity"),
        ("total-variation", "identity"),
        ("basis-pursuit", "db2"),
        ("bayes-vamp", "dct"),
    ] {
        let call = || {
            Call::new("recover")
                .with("algorithm", algorithm)
                .with("basis", basis)
                .with("shape", "12x12")
                .matrix("A", [80, 144], &a)
        };
        let together = call().matrix("y", [80, 3], &all).run().unwrap();
        assert_eq!(together.get("x").unwrap().shape, [12, 12, 3]);
        for (column, y) in ys.iter().enumerate() {
            let alone = call().vector("y", y).run().unwrap();
            assert!(values(&together, "x").iter().skip(column).step_by(3).eq(values(&alone, "x")));
            assert_eq!(
                Some(values(&together, "columns.mse_estimated")[column]),
                alone.number("mse_estimated")
            );
        }
    }
}

#[test]
fn blank_constant_and_tiny_images_give_finite_answers() {
    for shape in [[2, 2], [3, 1], [2, 40], [20, 20]] {
        let pixels = shape[0] * shape[1];
        for (level, step) in [(0.0, 2), (3.0, 2), (3.0, 1), (3.0, pixels)] {
            let mask: Vec<_> = (0..pixels).map(|at| f64::from(at % step == 0)).collect();
            for operator in ["fourier", "dct", "samples", "convolution"] {
                for algorithm in ["wavelets", "total-variation"] {
                    let mut call =
                        with(operator).with("algorithm", algorithm).with("max_iterations", 50);
                    if operator == "convolution" {
                        call = call.array("kernel", &[1, 1], &[2.0]);
                    }
                    let found = call
                        .array("y", &shape, &vec![level; pixels])
                        .array("mask", &shape, &mask)
                        .run();
                    let case = format!("{shape:?}, {level}, {step}, {operator}, {algorithm}");
                    let found = found.unwrap_or_else(|error| panic!("{case}: {error}"));
                    assert!(
                        values(&found, "x")
                            .iter()
                            .chain(values(&found, "mse_estimated"))
                            .all(|x| x.is_finite()),
                        "{case}"
                    );
                }
            }
        }
    }
}

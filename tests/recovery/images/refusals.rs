//! Parts that do not go together, and the several ways of giving the same thing.

use phaseline::Call;

use super::scene::*;

fn filled(call: Call, name: &str, shape: &[usize]) -> Call {
    let values = (0..shape.iter().product()).map(|at| 2.0 + (at as f64).sin());
    call.array(name, shape, &values.collect::<Vec<_>>())
}

fn y(operator: &str, shape: &[usize]) -> Call {
    filled(with(operator), "y", shape)
}

#[test]
fn each_refusal_names_the_part_and_the_fix() {
    let image = || y("fourier", &[16, 20]);
    let rows = |rows: &[f64]| y("dct", &[3]).with("shape", 8).vector("rows", rows);
    let stripes: Vec<_> = (0..400).map(|at| f64::from(at % 20 < 8)).collect();
    let across: Vec<_> = (0..400).map(|at| f64::from(at / 20 < 8)).collect();
    let inverted: Vec<_> = stripes.iter().map(|flag| 1.0 - flag).collect();
    let striped = |mask: &[f64]| {
        with("fourier").array("y", &[20, 20], &stripes).array("mask", &[20, 20], mask)
    };
    let cases = [
        (filled(image(), "mask", &[16, 16]), "mask", "must have y's shape"),
        (filled(image(), "mask", &[20, 16]), "mask", "transposed"),
        (filled(image(), "mask", &[20]), "mask", "20 × 1 or 1 × 20"),
        (image().array("mask", &[16, 20], &[0.0; 320]), "mask", "measures nothing"),
        (striped(&across), "mask", "transposed"),
        (striped(&inverted), "mask", "inverted"),
        (with("fourier").array("y", &[4, 4], &[0.0; 16]), "y", "no measured sample"),
        (image().with("shape", "16x16"), "shape", "give rows"),
        (image().with("shape", "16 by 20"), "shape", "256x256"),
        (y("dct", &[16, 20]), "mask", "mask or rows"),
        (y("samples", &[16, 20]), "mask", "put NaN"),
        (y("dct", &[3]).vector("rows", &[0.0, 1.0, 2.0]), "shape", "Set shape"),
        (rows(&[1.0, 5.0, 1.0]), "rows", "repeated"),
        (rows(&[1.0, 5.0, 8.0]), "rows", "subtract 1"),
        (rows(&[1.0, -5.0, 2.0]), "rows", "from 0 to 7"),
        (rows(&[1.0, 0.5, 2.0]), "rows", "whole number"),
        (rows(&[1.0, f64::NAN, 2.0]), "rows", "whole number"),
        (rows(&[1.0, 2.0]), "y", "rows has 2 entries"),
        (filled(rows(&[0.0, 1.0, 2.0]), "mask", &[8]), "rows", "only one"),
        (rows(&[0.0, 1.0, 2.0]).vector("permutation", &[0.0; 8]), "permutation", "repeated"),
        (rows(&[0.0, 1.0, 2.0]).vector("permutation", &[0.0, 1.0]), "permutation", "0 to 7"),
        (y("hadamard", &[1]).with("shape", "6x4").vector("rows", &[0.0]), "shape", "power of two"),
        (y("dct", &[1]).with("shape", "4097x4096").vector("rows", &[0.0]), "shape", "2²⁴"),
        (
            with("fourier").array("y", &[2, 2], &[1.0, 0.0, f64::NAN, 1.0]),
            "y",
            "NaN at index [1, 0]",
        ),
        (filled(y("fourier", &[16, 20, 4]), "sensitivities", &[4, 16, 20]), "y", "moveaxis"),
        (
            filled(y("fourier", &[4, 16, 20]), "sensitivities", &[16, 20, 4]),
            "sensitivities",
            "moveaxis",
        ),
        (
            filled(y("fourier", &[16, 20, 4]), "sensitivities", &[16, 20, 4]),
            "sensitivities",
            "moveaxis",
        ),
        (
            filled(y("fourier", &[3, 16, 20]), "sensitivities", &[4, 16, 20]),
            "sensitivities",
            "4 × 16 × 20",
        ),
        (y("fourier", &[4, 80, 70]), "sensitivities", "4 coils"),
        (y("fourier", &[80, 70, 4]), "sensitivities", "4 coils"),
        (filled(y("fourier", &[4, 16, 20]), "mask", &[16, 20]), "sensitivities", "4 coils"),
        (filled(y("fourier", &[4, 16, 20]), "mask", &[1, 1, 20]), "sensitivities", "4 coils"),
        (filled(image(), "kernel", &[3, 3]), "kernel", "operator to convolution"),
        (y("convolution", &[16, 20]), "kernel", "point-spread"),
        (filled(y("convolution", &[16, 20]), "kernel", &[17, 3]), "kernel", "no larger"),
        (
            y("convolution", &[20]).vector("kernel", &[&[1.0; 2][..], &[0.0; 17], &[1.0]].concat()),
            "kernel",
            "fftshift",
        ),
        (y("hadamard", &[8, 8]).array("mask", &[8, 8], &[1.0; 64]), "y", "2y − y₀"),
        (
            filled(
                with("fourier").array("y", &[2, 2, 2], &[1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0]),
                "sensitivities",
                &[2, 2, 2],
            ),
            "y",
            "coil 1",
        ),
        (image().with("lambda", 1), "lambda", "lasso or total-variation"),
        (
            image().with("algorithm", "wavelets").with("basis", "db4"),
            "basis",
            "wavelets does not use basis",
        ),
        (image().with("algorithm", "amp"), "algorithm", "complex"),
        (
            filled(filled(Call::new("recover"), "A", &[3, 8]), "y", &[3]).with("shape", "3x3"),
            "shape",
            "multiply to 8",
        ),
        (filled(filled(Call::new("recover"), "A", &[3, 8]), "y", &[2, 3]), "y", "transpose"),
    ];
    for (call, part, fix) in cases {
        let Err(error) = call.run() else { panic!("{part}, {fix}: accepted") };
        assert!(
            error.parameter() == Some(part) && error.to_string().contains(fix),
            "{part}, {fix}: {error}"
        );
    }
}

#[test]
fn every_way_of_saying_what_was_measured_gives_the_same_image() {
    let mut scene = Scene::new(&[24, 30], 0);
    let mask = scene.lines(1);
    let y = scene.k_space(&scene.complex(), &mask);
    let rows: Vec<_> = (0..720).filter(|&at| mask[at] > 0.0).collect();
    let short: Vec<_> = rows.iter().flat_map(|&at| [y[2 * at], y[2 * at + 1]]).collect();
    let with_nans: Vec<_> = y.iter().map(|&y| if y == 0.0 { f64::NAN } else { y }).collect();
    let rounded = |(at, &y): (usize, &f64)| if y == 0.0 { 1e-7 * (at as f64).sin() } else { y };
    let with_rounding: Vec<_> = y.iter().enumerate().map(rounded).collect();
    let whole = |shape: &[usize], y: &[f64]| with("fourier").complex_array("y", shape, y);
    let expected = whole(&[24, 30], &y).run().unwrap();
    for call in [
        whole(&[24, 30], &with_nans).array("mask", &[24, 30], &mask),
        whole(&[24, 30], &y).array("mask", &[1, 30], &mask[..30]),
        whole(&[24, 30], &with_rounding),
        whole(&[1, 24, 30], &y),
        whole(&[720], &y).with("shape", "(24, 30)"),
        whole(&[rows.len()], &short).array("mask", &[24, 30], &mask),
        whole(&[1, rows.len()], &short)
            .with("shape", "24×30")
            .vector("rows", &Vec::from_iter(rows.iter().map(|&at| at as f64))),
    ] {
        assert_eq!(values(&call.run().unwrap(), "x"), values(&expected, "x"));
    }
}

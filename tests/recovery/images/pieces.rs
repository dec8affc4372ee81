//! Images that are large enough to be cut into pieces for several cores.

use std::f64::consts::TAU;

use num_complex::Complex64;
use phaseline::Stop;
use phaseline::data::Scalar;
use phaseline::denoiser::undecimated::{Family, Undecimated};
use phaseline::numerics::axes::{axes, outer_sum};
use phaseline::numerics::cores::Spare;
use phaseline::numerics::fft::{Direction, Fft};
use phaseline::operator::Operator;
use phaseline::operator::hadamard::Hadamard;

use super::gain;
use super::scene::Scene;
use crate::support::same_on_any_threads;

fn wavy(at: usize) -> f64 {
    ((at * at) as f64).sin()
}

#[test]
fn a_large_scan_has_the_same_bits_on_any_threads() {
    let mut scene = Scene::new(&[270, 300], 1);
    let (maps, truth) = (scene.coils(), scene.complex());
    for mask in [scene.scattered(), scene.lines(0)] {
        let random = scene.random.clone();
        let [one, four] = [false, true].map(|has_coils| {
            same_on_any_threads(|| {
                scene.random = random.clone();
                match has_coils {
                    true => scene.scan_with_coils(&mask, &maps, &maps).with("max_iterations", 1),
                    false => scene.scan(&mask).with("max_iterations", 40),
                }
            })
        });
        assert!(gain(&one, &truth) > 4.0, "{}", gain(&one, &truth));
        assert!(gain(&four, &truth) > 0.0, "{}", gain(&four, &truth));
    }
}

/// The denoiser is periodic, so a tiling of a small image, which is one piece, gives the tiled result.
#[test]
fn the_denoiser_leaves_no_seam_between_pieces() {
    let denoise = |shape: &[usize], image: &[f32], family| {
        let (mut denoiser, mut found) =
            (Undecimated::new(shape, Scalar::Complex, 3, 0.8), image.to_vec());
        let work = || denoiser.denoise(image, family, 0.7, &mut found, &Stop::default());
        Spare::among(5).lend_to(work).unwrap();
        found
    };
    // The first has a last block of two rows, and the last is cut along its second axis.
    for (small, large) in [
        (&[13, 16][..], &[130, 1024][..]),
        (&[7, 3, 5], &[210, 21, 25]),
        (&[2, 9, 8], &[2, 144, 512]),
    ] {
        let places = axes(small).into_iter().zip(large).map(|(axis, &side)| {
            (0..side).map(|at| 2 * (at % axis.length) * axis.stride).collect()
        });
        let sources: Vec<usize> = outer_sum(&Vec::from_iter(places.chain([vec![0, 1]])));
        let tiled = |image: &[f32]| Vec::from_iter(sources.iter().map(|&at| image[at]));
        let size = 2 * small.iter().product::<usize>();
        let image: Vec<_> = (0..size).map(|at| wavy(at) as f32).collect();
        for family in [Family::Haar, Family::Daubechies2, Family::MirroredDaubechies3] {
            let expected = tiled(&denoise(small, &image, family));
            let found = denoise(large, &tiled(&image), family);
            assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-5), "{large:?}");
        }
    }
}

#[test]
fn large_transforms_are_their_definitions() {
    for shape in [&[301, 503][..], &[130, 30, 37], &[2, 1100, 70]] {
        let (size, axes) = (shape.iter().product(), axes(shape));
        let given: Vec<_> = (0..size).map(|at| Complex64::new(wavy(at), wavy(at + 7))).collect();
        let mut found = given.clone();
        Spare::among(5).lend_to(|| Fft::new(&axes).transform(&mut found, Direction::Forward));
        for frequency in [1, size / 3, size / 2 + 11, size - 1] {
            let turns = axes.iter().map(|axis| {
                let step = axis.place_of(frequency) as f64 / axis.length as f64;
                (0..axis.length).map(|at| step * at as f64).collect()
            });
            let waves = outer_sum(&turns.collect::<Vec<Vec<f64>>>());
            let terms = given.iter().zip(waves).map(|(x, turn)| x * Complex64::cis(-TAU * turn));
            assert!((terms.sum::<Complex64>() - found[frequency]).norm() < 1e-7, "{shape:?}");
        }
    }
    let given: Vec<_> = (0..1 << 18).map(wavy).collect();
    let found = Spare::among(5).lend_to(|| Hadamard(given.len()).apply(&given));
    for row in [0, 5, 40_000, 100_001, 200_003, given.len() - 1] {
        let sign = |at: usize| if (at & row).count_ones().is_multiple_of(2) { 1.0 } else { -1.0 };
        let expected: f64 = given.iter().enumerate().map(|(at, x)| sign(at) * x / 512.0).sum();
        assert!((found[row] - expected).abs() < 1e-10, "{row}");
    }
}

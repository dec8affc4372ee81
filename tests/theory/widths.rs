//! Points that are solved side by side: every width against one point alone on plain instructions.

use phaseline::denoiser::signal::Signal;
use phaseline::numerics::batch::{FULL, Points, Search, Width};
use phaseline::numerics::gaussian::Moments;
use phaseline::numerics::lanes::rough_log;
use phaseline::theory::Rows;
use phaseline::theory::l1::{self, Density};
use phaseline::theory::lasso::{self, Problem, gaussian};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::{
    Worst, any_alpha, assert_close, decades, fraction, seeded, table, zero_or_decades,
};

/// One that this processor lacks falls back to the next narrower.
const WIDTHS: [Width; 3] = [Width::Baseline, Width::Avx2, Width::Avx512];

/// Solves nothing, and gives the moments at the given x.
struct Look;

impl Search<1, 1, 6> for Look {
    fn guess(given: [f64; 1]) -> [f64; 1] {
        given
    }

    fn step(_: [f64; 1], x: [f64; 1], _: [Moments; 1]) -> ([f64; 1], bool) {
        (x, true)
    }

    fn fields(_: [f64; 1], _: [f64; 1], [at]: [Moments; 1]) -> [f64; 6] {
        [at.density, at.tail, at.excess, at.excess_squared, at.inside, at.inside_squared]
    }
}

#[test]
fn a_batch_has_the_exact_gaussian_moments() {
    let names = ["density", "tail", "excess", "excess_squared", "inside", "inside_squared"];
    let (mut worst, mut points) = (Worst::default(), Points::<1, 1, 1, 6>::EMPTY);
    for row in table("gaussian.csv", 76) {
        let x = row.number("x");
        points.push([x]);
        points.solve::<Look>(Width::default());
        for (name, value) in names.into_iter().zip(points.fields(0).unwrap()) {
            worst.compare(value, row.number(name), 5e-15, format!("{name}({x})"));
        }
    }
    worst.assert_within_tolerance();
}

/// `Debug` spells every bit of a number.
fn l1_texts<const SIZE: usize>(points: &[(f64, f64)], width: Width) -> Vec<String> {
    let (mut batch, mut texts) = (l1::Batch::<SIZE>::default(), Vec::new());
    for chunk in points.chunks(SIZE) {
        chunk.iter().for_each(|&(alpha, rho)| batch.push(alpha, Density::new(rho).as_ref()));
        texts.extend(batch.solve(width).map(|solution| format!("{:?}", solution.unwrap())));
    }
    texts
}

fn lasso_solutions<const SIZE: usize>(
    points: &[[f64; 4]],
    width: Width,
) -> Vec<Option<lasso::Solution>> {
    let (mut batch, mut solutions) = (gaussian::Batch::<SIZE>::default(), Vec::new());
    let signal = &Signal::gaussian();
    for chunk in points.chunks(SIZE) {
        let push = |&[alpha, rho, noise, lambda]: &[f64; 4]| {
            let density = &Density::new(rho).unwrap();
            batch.push(&Problem { signal, density, alpha, noise }, lambda)
        };
        let numbers: Vec<_> = chunk.iter().map(push).collect();
        batch.solve(width);
        solutions.extend(numbers.into_iter().map(|number| batch.solution(number?)));
    }
    solutions
}

fn lasso_point() -> impl Strategy<Value = [f64; 4]> {
    let anywhere = (any_alpha(), fraction(), zero_or_decades(-24.0, 12.0), decades(-24.0, 12.0));
    let usual = (0.01..2.0, 0.01..1.0, zero_or_decades(-8.0, 0.0), decades(-6.0, 0.0));
    prop_oneof![anywhere.prop_map(<[f64; 4]>::from), usual.prop_map(<[f64; 4]>::from)]
}

#[test]
fn the_lasso_leaves_no_cell_of_a_usual_diagram_to_the_general_method() {
    let shares = || (1..=30).map(|step| f64::from(step) / 30.0);
    for (noise, lambda) in [(1e-4, 0.01), (0.1, 0.3), (0.01, 1e-5)] {
        let points: Vec<_> = shares()
            .flat_map(|alpha| shares().map(move |rho| [alpha, rho, noise, lambda]))
            .collect();
        assert!(lasso_solutions::<FULL>(&points, Width::default()).iter().all(Option::is_some));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn l1_has_the_same_bits_at_any_width(points in vec((any_alpha(), fraction()), 1..4 * FULL)) {
        let alone = l1_texts::<1>(&points, Width::Baseline);
        for width in WIDTHS {
            prop_assert_eq!(&l1_texts::<FULL>(&points, width), &alone);
            prop_assert_eq!(&l1_texts::<1>(&points, width), &alone);
        }
    }

    #[test]
    fn the_lasso_has_the_same_bits_at_any_width(points in vec(lasso_point(), 1..4 * FULL)) {
        let alone = format!("{:?}", lasso_solutions::<1>(&points, Width::Baseline));
        for width in WIDTHS {
            prop_assert_eq!(&format!("{:?}", lasso_solutions::<FULL>(&points, width)), &alone);
        }
    }

    #[test]
    fn the_batched_lasso_agrees_with_the_general_method(points in vec(lasso_point(), FULL)) {
        let solutions = lasso_solutions::<FULL>(&points, Width::default());
        for ([alpha, rho, noise, lambda], batched) in points.into_iter().zip(solutions) {
            let Some(batched) = batched else { continue };
            let (signal, density) = (&Signal::gaussian(), &Density::new(rho).unwrap());
            let problem = Problem { signal, density, alpha, noise };
            let general = lasso::solve(&problem, Rows::Independent, Some(lambda)).unwrap();
            let fields = |s: lasso::Solution| {
                [s.mse, s.q, s.m, s.chi, s.support, s.true_positive_rate, s.false_discovery_rate]
            };
            for (found, expected) in fields(batched).into_iter().zip(fields(general)) {
                // Subnormal numbers have few digits.
                let allowed = 1e-10 * expected + 1e-300;
                prop_assert!((found - expected).abs() <= allowed, "{batched:?} {general:?} at {alpha} {rho} {noise}");
            }
        }
    }

    #[test]
    fn a_rough_logarithm_has_four_digits(x in prop_oneof![decades(-300.0, 300.0), 0.5..2.0]) {
        assert_close(rough_log(x), x.ln(), 1e-4);
    }
}

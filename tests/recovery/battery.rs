//! The verdict's promise, counted over many kinds of matrix and signal.

use faer::Mat;
use phaseline::algorithms::sensing::Status;
use phaseline::operator::cosine;
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::support::*;

const M: usize = 60;
const N: usize = 120;

pub struct Draws(TestRng);

impl Draws {
    pub fn new(seed: u8) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]))
    }

    fn uniform(&mut self) -> f64 {
        self.0.random()
    }

    pub fn normal(&mut self) -> f64 {
        (-2.0 * (1.0 - self.uniform()).ln()).sqrt() * (std::f64::consts::TAU * self.uniform()).cos()
    }

    pub fn gaussian(&mut self, rows: usize, columns: usize) -> Mat<f64> {
        Mat::from_fn(rows, columns, |_, _| self.normal())
    }

    fn shuffled(&mut self, length: usize) -> Vec<usize> {
        let mut order: Vec<_> = (0..length).collect();
        order.sort_by_cached_key(|_| self.0.random::<u64>());
        order
    }

    /// These values at random places, and zeros elsewhere.
    fn scattered(&mut self, length: usize, values: &[f64]) -> Vec<f64> {
        self.shuffled(length)
            .into_iter()
            .map(|place| values.get(place).copied().unwrap_or(0.0))
            .collect()
    }

    fn sparse(&mut self, length: usize, nonzeros: usize) -> Vec<f64> {
        let values: Vec<_> = (0..nonzeros).map(|_| self.normal()).collect();
        self.scattered(length, &values)
    }

    /// Ax, with noise of this share of its deviation.
    fn measure(&mut self, a: &Mat<f64>, x: &[f64], noise: f64) -> Vec<f64> {
        let clean = apply(a, x);
        let deviation = noise * variance(&clean).sqrt();
        clean.into_iter().map(|y| y + deviation * self.normal()).collect()
    }
}

fn variance(values: &[f64]) -> f64 {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / values.len() as f64
}

fn mse(found: &[f64], truth: &[f64]) -> f64 {
    let error = difference(found, truth);
    inner(&error, &error) / truth.len() as f64
}

fn random_matrices(draws: &mut Draws) -> Vec<(&'static str, Mat<f64>)> {
    let g = draws.gaussian(M, N);
    let frequencies = draws.shuffled(N);
    let waves = cosine::basis(&[N]).to_dense().into_owned();
    vec![
        ("signs", Mat::from_fn(M, N, |i, j| g[(i, j)].signum())),
        ("rows of the DCT", Mat::from_fn(M, N, |i, j| waves[(j, frequencies[i])])),
        ("tall", draws.gaussian(N, M)),
        ("gaussian", g),
    ]
}

fn structured_matrices(draws: &mut Draws) -> Vec<(&'static str, Mat<f64>)> {
    let g = draws.gaussian(M, N);
    let scales: Vec<_> = (0..N).map(|_| (2.0 * draws.normal()).exp()).collect();
    let waves = cosine::basis(&[N]).to_dense().into_owned();
    let each = |entry: &dyn Fn(usize, usize) -> f64| Mat::from_fn(M, N, entry);
    let offset = |i: usize, j: usize| (2 * i).abs_diff(j) as f64;
    let decaying = Mat::from_fn(M, N, |i, j| g[(i, j)] * 1e-4f64.powf(i as f64 / M as f64));
    vec![
        ("triangles", each(&|i, j| (2.0 - offset(i, j)).max(0.0))),
        ("blur", each(&|i, j| (-offset(i, j).powi(2) / 18.0).exp())),
        ("low frequencies", each(&|i, j| waves[(j, i)])),
        ("running sums", each(&|i, j| f64::from(j <= 2 * i + 1))),
        (
            "row and column sums",
            Mat::from_fn(22, N, |i, j| f64::from(j % 10 == i || j / 10 + 10 == i)),
        ),
        ("pairs 1% apart", each(&|i, j| g[(i, j - j % 2)] + 0.01 * g[(i, j)])),
        ("five twins", each(&|i, j| g[(i, j % (N - 5))])),
        ("a tenth zero", each(&|i, j| g[(i, j)] * f64::from(j % 10 != 0))),
        ("two zero", each(&|i, j| g[(i, j)] * f64::from(j > 1))),
        ("zeros and ones", each(&|i, j| f64::from(g[(i, j)] > 0.0))),
        ("mostly zeros", each(&|i, j| g[(i, j)] * f64::from(g[(i, j)].abs() > 1.9))),
        ("uneven columns", each(&|i, j| g[(i, j)] * scales[j])),
        ("uneven rows", each(&|i, j| g[(i, j)] * scales[i])),
        (
            "rows that are nearly empty",
            each(&|i, j| (g[(i, j)] + 2.0) * f64::from(i >= 14 || j % 40 == i)),
        ),
        ("correlated", correlated(&g)),
        ("rank 20", draws.gaussian(M, 20) * draws.gaussian(20, N)),
        ("ill-conditioned", draws.gaussian(M, M) * decaying),
    ]
}

#[test]
fn at_most_one_in_a_hundred_recovered_answers_is_off_by_a_fifth() {
    let mut draws = Draws::new(1);
    let [mut recovered, mut far_off] = [0; 2];
    let mut mistakes = Vec::new();
    for other in ["amp", "bayes-amp", "mean-field"] {
        for (kind, a) in [random_matrices(&mut draws), structured_matrices(&mut draws)].concat() {
            let length = a.ncols();
            let decaying: Vec<_> =
                (1..=length).map(|rank| draws.normal().signum() / rank as f64).collect();
            let signals = [
                (draws.sparse(length, 7), 0.0),
                (draws.sparse(length, 7), 0.02),
                (draws.sparse(length, 20), 0.0),
                (draws.scattered(length, &[1.0; 7]), 0.0),
                (draws.scattered(length, &decaying), 0.0),
            ];
            for (truth, noise) in signals {
                let system = system_of(a.clone(), draws.measure(&a, &truth, noise));
                for algorithm in ["basis-pursuit", "lasso", "bayes-vamp", other] {
                    let Ok(found) = attempt_within(&system, algorithm, 300) else { continue };
                    let is_far_off = mse(&found.x, &truth) > 0.2 * 0.2 * variance(&truth);
                    let is_recovered = status(&system, &found) == Status::Recovered;
                    recovered += usize::from(is_recovered);
                    far_off += usize::from(is_far_off);
                    mistakes
                        .extend((is_recovered && is_far_off).then_some((kind, algorithm, noise)));
                }
            }
        }
    }
    assert!(recovered > 200 && far_off > 200, "{recovered} recovered, and {far_off} far off");
    assert!(100 * mistakes.len() <= recovered, "of {recovered}: {mistakes:?}");
}

#[test]
fn clear_random_cases_are_recovered_and_know_their_error() {
    let mut draws = Draws::new(2);
    let mut missed = Vec::new();
    let mut ratios = Vec::new();
    let mut cases = 0;
    for (kind, a) in (0..5).flat_map(|_| random_matrices(&mut draws)).collect::<Vec<_>>() {
        for noise in [0.0, 0.01] {
            let truth = draws.sparse(a.ncols(), 6);
            let system = system_of(a.clone(), draws.measure(&a, &truth, noise));
            for algorithm in
                ["basis-pursuit", "lasso", "amp", "mean-field", "bayes-amp", "bayes-vamp"]
            {
                // Noise leaves a tall system with no exact solution.
                let Ok(found) = attempt(&system, algorithm) else { continue };
                let verdict = verdict(&system, &found);
                cases += 1;
                missed.extend(
                    (verdict.status != Status::Recovered).then_some((kind, algorithm, noise)),
                );
                let ratio = (verdict.mse_estimated / mse(&found.x, &truth)).sqrt();
                ratios.extend((noise > 0.0).then_some(ratio));
            }
        }
    }
    assert!(cases > 180 && 20 * missed.len() <= cases, "of {cases}: {missed:?}");
    // Noise that is not known counts as error, so the estimate leans high.
    ratios.sort_by(f64::total_cmp);
    assert!(ratios[0] > 0.5 && ratios[ratios.len() / 2] < 3.0, "{ratios:?}");
}

#[test]
fn with_the_noise_given_the_estimate_is_close() {
    let mut draws = Draws::new(5);
    let [mut estimated, mut actual] = [0.0; 2];
    for _ in 0..8 {
        let a = draws.gaussian(200, 400);
        let truth = draws.sparse(400, 30);
        let y: Vec<_> = apply(&a, &truth).into_iter().map(|y| y + 0.7 * draws.normal()).collect();
        let system = system_of(a, y);
        let found = solve(&system, Method::from("bayes-vamp").with("noise", 0.49));
        estimated += verdict_knowing(&system, &found, Some(0.49)).mse_estimated;
        actual += mse(&found.x, &truth);
    }
    assert!((0.7..2.0).contains(&(estimated / actual)), "{estimated} for {actual}");
}

//! The solvers against their peers in Python, on the same instances and one thread each.

use phaseline::algorithms::sensing::{Ending, Evidence, System, find_solver};
use phaseline::algorithms::{Clock, DEFAULT_ITERATIONS};
use phaseline::grid::Stop;
use phaseline::operator::of_matrix;
use phaseline::parameter::{Setting, Settings};
use phaseline::read::{Bundle, Parsed, Wanted};

use crate::baseline::python;
use crate::solver::sweep;
use crate::{best_of_five_in_turn, report, report_against, seconds};

const DENSITIES: [f64; 3] = [0.1, 0.18, 0.3];

/// Seconds for us and for the quicker peer, which must reach the same objective.
fn race(algorithm: &str, length: usize, rho: f64, seed: usize) -> [f64; 2] {
    let path = format!("{}/instance.npz", env!("CARGO_TARGET_TMPDIR"));
    let peers = python(&[
        "benches/peers.py",
        algorithm,
        &length.to_string(),
        &rho.to_string(),
        &seed.to_string(),
        &path,
    ]);
    let bytes = std::fs::read(&path).expect("the instance");
    let mut bundle = Bundle::open(&bytes, &[]).ok().flatten().expect("an archive");
    let a = of_matrix(bundle.take("A", Wanted::Matrix).and_then(Parsed::into_matrix).expect("A"));
    let y = bundle
        .take("y", Wanted::Vector)
        .and_then(Parsed::into_matrix)
        .expect("y")
        .to_vector()
        .expect("a vector");
    let system = System::new(a, y);
    let solver = find_solver(algorithm).expect("a solver");
    let settings = Settings::default().with("lambda", Setting::Number(0.01));
    let solve = || {
        solver
            .recover(&system, &settings, &mut Clock::new(&Stop::default(), DEFAULT_ITERATIONS))
            .expect("an answer")
    };
    let found = solve();
    let (Evidence::Certificate(proof), Ending::Converged) = (found.evidence, found.ending) else {
        panic!("no proof")
    };
    let time_of = |line: &str| {
        let figures: Vec<f64> = line.split(' ').flat_map(str::parse).collect();
        // LARS gathers rounding error along its path: at N = 4000 it ends 1.4e-8 below the proved bound.
        assert!(
            (figures[1] / proof.objective - 1.0).abs() < 1e-11 * length as f64,
            "{line}, against {}",
            proof.objective
        );
        figures[0]
    };
    let ours = (0..3).map(|_| seconds(solve)).fold(f64::INFINITY, f64::min);
    [ours, peers.lines().map(time_of).fold(f64::INFINITY, f64::min)]
}

fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}

fn compare(algorithm: &str, length: usize, seeds: usize, least: Option<f64>) -> f64 {
    let ratios = DENSITIES.map(|rho| {
        let races: Vec<_> = (0..seeds).map(|seed| race(algorithm, length, rho, seed)).collect();
        let [ours, theirs] =
            [0, 1].map(|side| 1e3 * geometric_mean(races.iter().map(|times| times[side])));
        let (what, ratio) = (format!("{algorithm}, N = {length}, ρ = {rho}"), theirs / ours);
        let figure = format!("{ours:.1} ms, {theirs:.0} ms, {ratio:.1}×");
        match least {
            Some(least) => report_against(&what, figure, &format!("≥ {least}×"), ratio >= least),
            None => report(&what, figure),
        }
        ratio
    });
    geometric_mean(ratios.into_iter())
}

pub fn solvers() {
    let mean = compare("basis-pursuit", 1000, 3, Some(1.0));
    report_against("their geometric mean", format!("{mean:.1}×"), "≥ 4×", mean >= 4.0);
    compare("lasso", 1000, 3, Some(2.0));
}

pub fn large_solvers() {
    compare("basis-pursuit", 4000, 1, None);
    compare("lasso", 4000, 1, None);
}

pub fn experiment() {
    const DIAGRAM: &str = "model=sensing-experiment alpha=0.05:1:20 rho=0.05:1:20 n=200 trials=20";
    let [one_thread, two_threads] =
        best_of_five_in_turn([&|| sweep(DIAGRAM, 1), &|| sweep(DIAGRAM, 2)]);
    let lars: f64 = python(&["benches/peers.py", "diagram"]).trim().parse().expect("seconds");
    let (ratio, gain) = (lars / one_thread, one_thread / two_threads);
    report_against(
        "20×20, n = 200, 20 trials, against LARS",
        format!("{one_thread:.1} s, {lars:.0} s, {ratio:.1}×"),
        "≥ 5×",
        ratio >= 5.0,
    );
    report_against("two threads against one", format!("{gain:.2}×"), "≥ 1.6×", gain >= 1.6);
}

pub fn regression() {
    let printed = python(&["benches/regression.py", env!("CARGO_BIN_EXE_phaseline")]);
    let times: Vec<f64> = printed.split_whitespace().flat_map(str::parse).collect();
    let [ours, scikit_learn, adelie] = times[..] else { panic!("{printed}") };
    let ratio = scikit_learn.min(adelie) / ours;
    report_against(
        "500×2000, 10 folds: ours, scikit-learn, adelie",
        format!("{ours:.2}, {scikit_learn:.2}, {adelie:.2} s, {ratio:.1}×"),
        "≥ 2×",
        ratio >= 2.0,
    );
    print!("{}", python(&["benches/intervals.py", env!("CARGO_BIN_EXE_phaseline")]));
}

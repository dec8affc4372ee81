//! Grids computed in this process, with every field, and not stored.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use phaseline::catalogue::{CATALOGUE, Progressing, Request};
use phaseline::grid::{Spool, Stop};
use phaseline::numerics::batch::Width;
use phaseline::parse::{Axes, Pairs, read_request};
use phaseline::write::{Format, Header, Options, Table, encode};
use rayon::prelude::*;

use crate::{
    baseline, best_of_five, best_of_five_in_turn, report, report_against, report_growth,
    report_speedup, seconds,
};

fn request(words: &str) -> Request {
    let pairs = Pairs::from_words(words.split(' ')).expect("pairs");
    read_request(CATALOGUE, pairs, Axes::Allowed).expect("a valid request")
}

/// Seconds for the whole grid.
pub fn sweep(words: &str, threads: usize) -> f64 {
    let work = Progressing::new(request(words));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads");
    let take = |turn| {
        let finished =
            std::hint::black_box(work.take_turn(turn, &Stop::default())).expect("a turn");
        assert!(finished.is_none_or(|(_, columns)| columns.unconverged == 0));
    };
    seconds(|| pool.install(|| work.turns(|_| true).par_bridge().for_each(take)))
}

/// In a mean cell of the unit square, counted in the compiled loops. 74% of cells fail, and take
/// 145 and 122 for each of 3.4 steps. The others take 48 and 54 for each of 3.9.
const MULTIPLICATIONS: f64 = 480.0;

/// Seconds for a multiply-add, in independent chains that keep every unit of a core busy.
fn quickest_multiplication() -> f64 {
    const ROUNDS: usize = 20_000_000;
    const CHAINS: usize = 48;
    let chains = || {
        Width::default().run(
            #[inline(always)]
            || {
                let (mut sums, factor) = std::hint::black_box(([1.0f64; CHAINS], 0.5));
                for _ in 0..ROUNDS {
                    for sum in &mut sums {
                        *sum = sum.mul_add(factor, factor);
                    }
                }
                sums
            },
        )
    };
    seconds(chains) / (ROUNDS * CHAINS) as f64
}

pub fn grid() {
    const SQUARE: &str = "alpha=0:1:1000 rho=0:1:1000";
    report_speedup("the same iteration in Rust, per point", baseline::rust(), None);
    let [one_thread, two_threads, multiplication] = best_of_five_in_turn([
        &|| sweep(SQUARE, 1),
        &|| sweep(SQUARE, 2),
        &quickest_multiplication,
    ]);
    report_speedup("1000×1000, one thread, per cell", one_thread / 1e6, Some(200_000.0));
    let floor = MULTIPLICATIONS * multiplication;
    let figure =
        format!("{:.1} ns, which a cell takes {:.1}×", floor * 1e9, one_thread / 1e6 / floor);
    report("its multiplications at the core's peak rate", figure);
    let gain = one_thread / two_threads;
    report_against("two threads against one", format!("{gain:.2}×"), "≥ 1.6×", gain >= 1.6);
    report_growth(|| sweep(SQUARE, 1), || sweep("alpha=0:1:3125 rho=0:1:3200", 1));
}

/// ρ is nudged for each run, so that no run finds the tables of an earlier one.
fn cold(words: impl Fn(f64) -> String) -> f64 {
    static RUNS: AtomicU32 = AtomicU32::new(0);
    best_of_five(|| {
        sweep(&words(1.0 - 1e-9 * f64::from(RUNS.fetch_add(1, Ordering::Relaxed) + 1)), 1)
    })
}

pub fn models() {
    const LASSO: &str = "model=lasso alpha=0:1:300 rho=0:1:300 noise=1e-4";
    for (what, extra, target) in
        [("lasso, λ = 0.01", " lambda=0.01", Some(20_000.0)), ("lasso, best λ", "", None)]
    {
        report_speedup(what, best_of_five(|| sweep(&format!("{LASSO}{extra}"), 1)) / 9e4, target);
    }
    const REGRESSION: &str = "model=regression alpha=1:3:20 rho=0.05:0.3:20 noise=0.02 outliers=0.1 \
                              outlier_noise=5 loss=huber huber_delta=0.4 lambda=0.35";
    for penalty in ["l1", "ridge", "elastic-net", "scad", "mcp", "lp"] {
        let micros = best_of_five(|| sweep(&format!("{REGRESSION} penalty={penalty}"), 1)) / 4e-4;
        let target = if penalty == "lp" { 1000.0 } else { 50.0 };
        report_against(
            &format!("regression, huber and {penalty}"),
            format!("{micros:.1} µs"),
            &format!("≤ {target} µs"),
            micros <= target,
        );
    }
    for noise in ["0", "1e-4"] {
        let time = cold(|top| format!("model=bayes alpha=0:1:300 rho=0:{top}:300 noise={noise}"));
        report_speedup(&format!("bayes, 300×300, noise {noise}"), time / 9e4, Some(1000.0));
    }
    for model in ["coupling alpha=0.5", "coupling alpha=0.46", "coupling-threshold"] {
        let millis = 1e3 * cold(|top| format!("model={model} rho={}", 0.4 * top));
        let points = millis / 1e3 / *baseline::PYTHON;
        let figure = format!("{millis:.1} ms, {points:.2} points");
        report_against(&format!("{model}, cold"), figure, "≤ 20 ms", millis <= 20.0);
    }
    for model in ["bayes alpha=0.5", "bayes-threshold"] {
        let times = [0.01, 0.1, 0.4, 0.9]
            .map(|rho| cold(|top| format!("model={model} rho={} noise=1e-6", rho * top)));
        let slowest = times.into_iter().fold(0.0, f64::max);
        report_speedup(&format!("{model}, cold, slowest of four ρ"), slowest, Some(20.0));
    }
}

/// From finished tiles to the file's bytes, boundaries included.
pub fn picture() {
    for (model, format) in [("l1", Format::Png), ("bayes", Format::Png), ("l1", Format::Svg)] {
        let request = request(&format!("model={model} alpha=0:1:1000 rho=0:1:1000"));
        let header = Header::from(&request);
        let options =
            || Options::read_for(format, Pairs::default(), &header, CATALOGUE).expect("defaults");
        let spool = Arc::new(Spool::new(&header.layout, options().fields, &std::env::temp_dir()));
        for tile in 0..header.layout.tiles() {
            spool
                .insert(tile, &request.compute(tile, &Stop::default()).expect("a tile"))
                .expect("room");
        }
        let draw = || {
            let chunks = encode(Table::new(header.clone(), spool.clone(), &options()), options());
            chunks.map(|chunk| chunk.expect("a picture").len()).sum::<usize>()
        };
        let time = best_of_five(|| seconds(draw));
        let points = time / *baseline::PYTHON;
        let figure = format!("{:.0} ms, {points:.1} points, {} kB", time * 1e3, draw() / 1000);
        report_against(
            &format!("{model}, 1000×1000, {}", format.name()),
            figure,
            "≤ 30 points",
            points <= 30.0,
        );
    }
}

//! Grids computed in this process, with every field, and not stored.

use phaseline::grid::Stop;
use phaseline::input::{Axes, Pairs, read_request};
use phaseline::models::CATALOGUE;
use rayon::prelude::*;

use crate::{
    baseline, best_of_five_in_turn, report_against, report_growth, report_speedup, seconds,
};

/// Seconds for the whole grid.
fn sweep(words: &str, threads: usize) -> f64 {
    let pairs = Pairs::from_words(words.split(' ')).expect("pairs");
    let request = read_request(CATALOGUE, pairs, Axes::Allowed).expect("a valid request");
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads");
    let compute = |tile| {
        let columns = std::hint::black_box(request.compute(tile, &Stop::default()));
        assert_eq!(columns.expect("a tile").unconverged, 0);
    };
    let tiles = || (0..request.layout().tiles()).into_par_iter().with_max_len(1).for_each(compute);
    seconds(|| pool.install(tiles))
}

pub fn grid() {
    const SQUARE: &str = "alpha=0:1:1000 rho=0:1:1000";
    report_speedup("the same iteration in Rust, per point", baseline::rust(), None);
    let [one_thread, two_threads] =
        best_of_five_in_turn([&|| sweep(SQUARE, 1), &|| sweep(SQUARE, 2)]);
    report_speedup("1000×1000, one thread, per cell", one_thread / 1e6, Some(50_000.0));
    let gain = one_thread / two_threads;
    report_against("two threads against one", format!("{gain:.2}×"), "≥ 1.6×", gain >= 1.6);
    report_growth(|| sweep(SQUARE, 1), || sweep("alpha=0:1:3125 rho=0:1:3200", 1));
}

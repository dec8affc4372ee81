//! Speed and memory, as ratios to a peer measured in the same run. `docs/performance.md` has the method.
//!
//! usage: cargo bench [-- PART...], where a part is one of the names in `PARTS`.

mod baseline;
#[expect(dead_code, reason = "the tests look at more of a reply")]
#[path = "../../tests/service/support/client.rs"]
mod client;
mod cores;
#[expect(dead_code, reason = "the tests send more kinds of field")]
#[path = "../../tests/service/support/form.rs"]
mod form;
mod graphs;
mod imaging;
mod isolation;
mod kills;
mod package;
mod presets;
#[path = "../../tests/service/support/process.rs"]
mod process;
mod recovery;
mod service;
mod solver;
mod sparse;

use std::time::Instant;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const PARTS: &[(&str, fn())] = &[
    ("grid", solver::grid),
    ("models", solver::models),
    ("picture", solver::picture),
    ("job", service::job),
    ("rate", service::rate),
    ("latency", service::latency),
    ("isolation", isolation::rows),
    ("stopping", isolation::stopping),
    ("kills", kills::thousand),
    ("memory", service::memory),
    ("solvers", recovery::solvers),
    ("large-solvers", recovery::large_solvers),
    ("sparse", sparse::memory),
    ("imaging", imaging::against_peers),
    ("imaging-errors", imaging::estimated_errors),
    ("cores", cores::two_against_one),
    ("presets", presets::each),
    ("regression", recovery::regression),
    ("experiment", recovery::experiment),
    ("trials", service::trials),
    ("python", package::against_library),
    ("communities", graphs::against_leiden),
    ("graph-growth", graphs::growth),
];

fn main() {
    let chosen: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, part) in PARTS {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            println!("\n{name}");
            part();
        }
    }
}

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed().as_secs_f64()
}

fn best_of_five(run: impl Fn() -> f64) -> f64 {
    best_of_five_in_turn([&run])[0]
}

/// Rivals alternate, so that a slow spell of the machine does not fall on one of them.
fn best_of_five_in_turn<const N: usize>(rivals: [&dyn Fn() -> f64; N]) -> [f64; N] {
    (0..5).fold([f64::INFINITY; N], |best, _| {
        std::array::from_fn(|index| best[index].min(rivals[index]()))
    })
}

/// Ten small runs are set against one large one, so that both meet as much of the machine's noise.
fn report_growth(small: impl Fn() -> f64, large: impl Fn() -> f64) {
    let [large, ten_small] = best_of_five_in_turn([&large, &|| (0..10).map(|_| small()).sum()]);
    let growth = 10.0 * large / ten_small;
    report_against(
        "time for ten times the cells",
        format!("{growth:.1}×"),
        "≤ 12×",
        growth <= 12.0,
    );
}

fn report(what: &str, figure: String) {
    println!("  {what:<52}{figure}");
}

fn report_against(what: &str, figure: String, target: &str, is_met: bool) {
    report(what, format!("{figure:<32}{target}: {}", if is_met { "met" } else { "MISSED" }));
}

/// Reports seconds per point against the Python baseline.
fn report_speedup(what: &str, per_point: f64, target: Option<f64>) {
    let ratio = *baseline::PYTHON / per_point;
    let figure = format!("{:.3} µs, {ratio:.0}×", per_point * 1e6);
    match target {
        Some(target) => report_against(what, figure, &format!("≥ {target}×"), ratio >= target),
        None => report(what, figure),
    }
}

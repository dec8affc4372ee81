//! Speed and memory, as ratios to a peer measured in the same run. `docs/performance.md` has the method.
//!
//! usage: cargo bench [-- PART...], where a part is one of the names in `PARTS`.

mod baseline;
#[path = "../../tests/service/support/client.rs"]
mod client;
#[path = "../../tests/service/support/process.rs"]
mod process;
mod service;
mod solver;

use std::time::Instant;

const PARTS: &[(&str, fn())] = &[
    ("grid", solver::grid),
    ("job", service::job),
    ("rate", service::rate),
    ("latency", service::latency),
    ("memory", service::memory),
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

fn best_of_five(mut run: impl FnMut() -> f64) -> f64 {
    (0..5).map(|_| run()).fold(f64::INFINITY, f64::min)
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

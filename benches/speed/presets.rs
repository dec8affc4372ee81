//! The dashboard's presets, each drawn by a whole command on one thread.

use crate::cores::command;
use crate::{baseline, best_of_five, report, report_against};

/// In the baseline's points, which take 20 ms each on the machine of `docs/performance.md`.
const TARGET: f64 = 23.0;

/// Each one's title and parameters.
fn presets() -> Vec<(&'static str, String)> {
    let texts: Vec<_> =
        include_str!("../../web/presets.js").split('"').skip(1).step_by(2).collect();
    let words = |url: &str| url.strip_prefix('#').expect("a view's URL").replace('&', " ");
    texts.as_chunks().0.iter().map(|&[title, url]| (title, words(url))).collect()
}

pub fn each() {
    let (folder, point) = (tempfile::tempdir().expect("a folder"), *baseline::PYTHON);
    let figure = |time: f64| format!("{time:.2} s, {:.1} points", time / point);
    let mut slowest = 0.0f64;
    for (title, parameters) in presets() {
        let words = format!("sweep {parameters} --threads 1 -o preset.svg");
        let time = best_of_five(|| command(folder.path(), &words));
        report(title, figure(time));
        slowest = slowest.max(time);
    }
    let target = format!("≤ {TARGET} points");
    report_against("the slowest", figure(slowest), &target, slowest / point <= TARGET);
}

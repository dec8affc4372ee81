//! The peer: damped iteration of the six equations, in Python and, line for line, in Rust.

use std::f64::consts::{PI, SQRT_2};
use std::hint::black_box;
use std::process::Command;
use std::sync::LazyLock;

use crate::{best_of_five, report, seconds};

/// What a script prints. `PYTHON` names an interpreter that has `benches/requirements.txt`.
pub fn python(arguments: &[&str]) -> String {
    let python = std::env::var("PYTHON").unwrap_or_else(|_| "python3".into());
    let output = Command::new(python).args(arguments).output().expect("Python starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// Seconds per point of `baseline.py`.
pub static PYTHON: LazyLock<f64> = LazyLock::new(|| {
    let per_point: f64 = python(&["benches/baseline.py"]).trim().parse().expect("a number");
    report("baseline.py, per point", format!("{:.2} ms", per_point * 1e3));
    per_point
});

/// Seconds per point, on the points of `baseline.py`.
pub fn rust() -> f64 {
    let axis = || (0..12).map(|index| (f64::from(index) + 0.5) / 12.0);
    let sweep =
        || axis().flat_map(|alpha| axis().map(move |rho| mse(black_box(alpha), rho))).sum::<f64>();
    best_of_five(|| seconds(sweep)) / 144.0
}

fn moments(variance: f64) -> (f64, f64) {
    let x = 1.0 / variance.sqrt();
    let tail = libm::erfc(x / SQRT_2) / 2.0;
    (tail, (1.0 + variance) * tail - (-x * x / 2.0).exp() / (x * (2.0 * PI).sqrt()))
}

fn mse(alpha: f64, rho: f64) -> f64 {
    let relax = |value: &mut f64, target: f64| *value += 0.1 * (target - *value);
    let [mut q, mut chi, mut m, mut q_hat, mut chi_hat, mut m_hat] = [1.0, 1.0, 0.0, 1.0, 1.0, 0.0];
    for _ in 0..2000 {
        relax(&mut q_hat, alpha / chi);
        relax(&mut m_hat, alpha / chi);
        relax(&mut chi_hat, (alpha * (rho - 2.0 * m + q)).max(0.0) / (chi * chi));
        let ((h_off, g_off), (h_on, g_on)) = (moments(chi_hat), moments(chi_hat + m_hat * m_hat));
        relax(&mut q, 2.0 * ((1.0 - rho) * g_off + rho * g_on) / (q_hat * q_hat));
        relax(&mut chi, 2.0 * ((1.0 - rho) * h_off + rho * h_on) / q_hat);
        relax(&mut m, 2.0 * rho * m_hat * h_on / q_hat);
        if rho - 2.0 * m + q < 1e-10 {
            break;
        }
    }
    rho - 2.0 * m + q
}

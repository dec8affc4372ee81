//! How many non-zeros an answer has, and where that puts it on the phase diagram of a random A.

use super::error::Error;
use crate::algorithms::sensing::convex::TOLERANCE;
use crate::algorithms::sensing::{Evidence, Recovery, System};
use crate::denoiser::Signs;
use crate::denoiser::signal::{Prior, Signal};
use crate::numerics::vector::{largest, multiplied, square};
use crate::theory::Rows;
use crate::theory::bayes;
use crate::theory::l1::Boundary;
use crate::theory::mmse::MmseTable;

/// Entries below this share of the largest are what single precision, or six digits, leave behind.
const ROUNDED_DATA: f64 = 1e-5;
/// Those must lie this far below the rest, or the cut is arbitrary.
const GAP: f64 = 3.0;
const NEARLY_ALL: f64 = 0.9;

pub struct Place {
    pub alpha: f64,
    pub rho: f64,
    pub alpha_c: f64,
    pub support: usize,
    /// Non-zeros that `support` leaves out, as no more than rounding in the data.
    pub negligible: usize,
}

impl Place {
    pub(super) fn new(
        system: &System,
        recovery: &Recovery,
        signs: Signs,
        error: &Error,
        is_recovered: bool,
    ) -> Self {
        let length = system.columns() as f64;
        let alpha = error.equations as f64 / length;
        if let Evidence::Posterior { support, learned, .. } = recovery.evidence {
            let rho = if square(&system.y) > 0.0 { learned.law.rho } else { 0.0 };
            let alpha_c = bayes_threshold(rho, learned.law.is_rigid()).unwrap_or(f64::NAN);
            return Self { alpha, rho, alpha_c, support, negligible: 0 };
        }
        let sizes = multiplied(&recovery.x, &system.norms);
        let all = sizes.iter().filter(|&&size| size != 0.0).count();
        let above_rounding = above_rounding(&recovery.x, &sizes);
        let fills = |count: usize| count as f64 >= NEARLY_ALL * error.equations as f64;
        // Rounded data fill the support up, and so does thresholding that has not quite ended.
        let may_be_padded = fills(all) || matches!(recovery.evidence, Evidence::None);
        let is_padded = is_exact_fit(system, recovery) && may_be_padded && !fills(above_rounding);
        let support = if is_padded { above_rounding } else { all };
        let rho = if is_recovered { error.clear } else { support } as f64 / length;
        let alpha_c = Boundary::at_rho(rho, signs).map_or(f64::NAN, |boundary| boundary.alpha);
        Self { alpha, rho, alpha_c, support, negligible: all - support }
    }
}

/// As exact as the solver can make it.
pub fn is_exact_fit(system: &System, recovery: &Recovery) -> bool {
    let exactness = match recovery.evidence {
        Evidence::Certificate(_) => TOLERANCE,
        Evidence::None => ROUNDED_DATA / 10.0,
        Evidence::Posterior { .. } => return false,
    };
    square(&system.residual(&recovery.x)) <= exactness * exactness * square(&system.y)
}

/// The non-zeros that are more than rounding, in size or in what they add to y.
fn above_rounding(x: &[f64], sizes: &[f64]) -> usize {
    let [top, top_size] = [x, sizes].map(largest);
    let (clear, faint): (Vec<f64>, Vec<f64>) = x
        .iter()
        .zip(sizes)
        .filter(|(_, size)| **size != 0.0)
        .map(|(entry, size)| (entry.abs() / top).max(size.abs() / top_size))
        .partition(|&share| share > ROUNDED_DATA);
    let floor = GAP * largest(&faint);
    clear.len() + if clear.iter().all(|&share| share > floor) { 0 } else { faint.len() }
}

fn bayes_threshold(rho: f64, is_rigid: bool) -> Option<f64> {
    let rho = if rho < 1e-12 { 0.0 } else { rho.min(1.0) };
    let signal = if is_rigid { Signal::binary() } else { Signal::gaussian() };
    Some(bayes::thresholds(&MmseTable::new(Prior::new(&signal, rho))?, Rows::Independent, 0.0)?.amp)
}

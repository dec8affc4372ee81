//! How many non-zeros an answer has, and where that puts it on the phase diagram of a random A.

use crate::algorithms::sensing::{Evidence, Recovery, System};
use crate::data::Scalar;
use crate::denoiser::Signs;
use crate::denoiser::signal::{Prior, Signal};
use crate::numerics::vector::{largest, square};
use crate::theory::Rows;
use crate::theory::bayes;
use crate::theory::l1::Boundary;
use crate::theory::mmse::{MmseTable, complex_table};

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
    /// `equations` are the independent ones, and `clear` the entries that are surely not 0, if the
    /// verdict has found them. Both count a complex entry twice.
    pub fn new(
        system: &System,
        recovery: &Recovery,
        signs: Signs,
        equations: usize,
        clear: Option<usize>,
    ) -> Self {
        let (scalar, parts) = (system.scalar, system.scalar.parts());
        let alpha = equations as f64 / system.columns() as f64;
        if let Evidence::Posterior { support, learned, .. } = recovery.evidence {
            let rho = if square(&system.y) > 0.0 { learned.law.rho } else { 0.0 };
            let alpha_c = bayes_threshold(rho, learned.law.is_rigid(), scalar).unwrap_or(f64::NAN);
            return Self { alpha, rho, alpha_c, support: support / parts, negligible: 0 };
        }
        let nonzeros = recovery.x.chunks_exact(parts).zip(system.norms.iter().step_by(parts));
        let nonzeros = nonzeros
            .filter(|(entry, length)| **length > 0.0 && entry.iter().any(|&part| part != 0.0));
        let modulus = |entry: &[f64]| entry.iter().fold(0.0, |size, &part| libm::hypot(size, part));
        let (x, sizes): (Vec<_>, Vec<_>) =
            nonzeros.map(|(entry, length)| (modulus(entry), modulus(entry) * length)).unzip();
        let (all, above_rounding) = (x.len(), above_rounding(&x, &sizes));
        let fills = |count: usize| (count * parts) as f64 >= NEARLY_ALL * equations as f64;
        // Rounded data fill the support up, and so does thresholding that has not quite ended.
        let may_be_padded = fills(all) || matches!(recovery.evidence, Evidence::None);
        let is_padded = may_be_padded && !fills(above_rounding) && is_exact_fit(system, recovery);
        let support = if is_padded { above_rounding } else { all };
        let rho = clear.unwrap_or(support * parts) as f64 / system.columns() as f64;
        let boundary = match (scalar, signs) {
            (Scalar::Complex, Signs::Both) => Boundary::complex_at_rho(rho),
            (Scalar::Complex, Signs::Nonnegative) => None,
            (Scalar::Real, _) => Boundary::at_rho(rho, signs),
        };
        let alpha_c = boundary.map_or(f64::NAN, |boundary| boundary.alpha);
        Self { alpha, rho, alpha_c, support, negligible: all - support }
    }

    /// For an x that is not sought as a sparse one.
    pub fn off_the_diagram(alpha: f64, x: &[f64], scalar: Scalar) -> Self {
        let support = x
            .chunks_exact(scalar.parts())
            .filter(|entry| entry.iter().any(|&part| part != 0.0))
            .count();
        Self { alpha, rho: f64::NAN, alpha_c: f64::NAN, support, negligible: 0 }
    }
}

/// As exact as the solver can make it.
pub fn is_exact_fit(system: &System, recovery: &Recovery) -> bool {
    let exactness = match &recovery.evidence {
        Evidence::Certificate(proof) => proof.tolerance,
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
        .map(|(entry, size)| (entry.abs() / top).max(size.abs() / top_size))
        .partition(|&share| share > ROUNDED_DATA);
    let floor = GAP * largest(&faint);
    clear.len() + if clear.iter().all(|&share| share > floor) { 0 } else { faint.len() }
}

fn bayes_threshold(rho: f64, is_rigid: bool, scalar: Scalar) -> Option<f64> {
    let rho = if rho < 1e-12 { 0.0 } else { rho.min(1.0) };
    let signal = if is_rigid { Signal::binary() } else { Signal::gaussian() };
    let table = match scalar {
        Scalar::Real => MmseTable::new(Prior::new(&signal, rho))?.into(),
        Scalar::Complex => complex_table(rho)?,
    };
    Some(bayes::thresholds(&table, Rows::Independent, 0.0)?.amp)
}

//! Penalised regression: the least w·Σ loss(y − b − Xβ) + Σ J(βⱼ), for any loss and penalty of the core.

mod analysis;
mod design;
mod fit;
mod inference;
mod path;
mod standardised;
mod validation;

pub use analysis::{Analysis, LEAST_ROWS_TO_VALIDATE, Model, Request, analyse};
pub use inference::Intervals;
pub use standardised::Dependent;

use faer::Mat;

use crate::data::Matrix;
use crate::denoiser::penalty::Penalty;
use crate::grid::{Stop, Stopped};
use crate::likelihood::Loss;
use design::Design;
use fit::Fit;

pub struct Solution {
    pub x: Vec<f64>,
    pub has_converged: bool,
}

/// With w = 1, no intercept, and the columns as they are. It comes down from large λ, which for a
/// penalty that is not convex decides the minimum that it finds.
pub fn minimise(
    a: &Mat<f64>,
    y: &[f64],
    loss: Loss,
    penalty: Penalty,
    stop: &Stop,
) -> Result<Solution, Stopped> {
    let design = Design::new(Matrix::Dense(a.clone()), y.to_vec(), false);
    let mut fit = Fit::new(&design, loss, 1.0, |_| true);
    let has_converged = path::descend(&mut fit, penalty, stop)?;
    Ok(Solution { x: fit.beta, has_converged })
}

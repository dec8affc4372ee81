//! One y, in the terms of its design.

use super::design::Design;
use super::forecast::Forecast;
use super::verdict::{Evidence, Judgement};
use crate::algorithms::sensing::verdict::Place;
use crate::algorithms::sensing::{Ending, Recovery, Verdict};
use crate::grid::{Stop, Stopped};
use crate::numerics::vector::{distance_squared, norm};

pub struct Scan<'a> {
    pub design: &'a Design,
    /// As the user gave it.
    given: &'a [f64],
    pub y: Vec<f64>,
    pub forecast: Forecast,
}

pub struct Solved<'a> {
    pub x: &'a [f64],
    /// Of an x that was found without the held samples.
    pub held_errors: Vec<f64>,
    pub unsettled: f64,
    /// Its variance, if the user gave it.
    pub noise: Option<f64>,
    /// Whether x was sought as sparse in its own entries.
    pub is_spiky: bool,
    pub place: Place,
}

/// A solver that was cut short may be further off than its trial was, by the distance between them.
pub fn unsettled(recovery: &Recovery, trial: &[f64]) -> f64 {
    if recovery.ending == Ending::Converged { 0.0 } else { distance_squared(&recovery.x, trial) }
}

impl<'a> Scan<'a> {
    pub const LAMBDA_NOTE: &'static str =
        "lambda was chosen by how well x predicted samples that were held out.";

    pub fn new(design: &'a Design, given: &'a [f64]) -> Self {
        let y = design.measurements(given);
        Self { design, given, forecast: Forecast::new(design, &y), y }
    }

    /// The measurements that are not held out.
    pub fn used(&self) -> Vec<f64> {
        self.design.split()[0].iter().map(|&at| self.y[at]).collect()
    }

    pub fn held_errors(&self, x: &[f64]) -> Vec<f64> {
        let residual = self.design.a.residual(x, &self.y);
        let held = self
            .design
            .positions(self.design.holdout.samples.iter().map(|&sample| sample as usize));
        self.design.by_sample(&held.into_iter().map(|at| residual[at]).collect::<Vec<_>>())
    }

    pub fn evident_error(&self, x: &[f64]) -> f64 {
        self.forecast.evident(&self.held_errors(x))
    }

    /// With ‖y − Ax‖.
    pub fn judge(&self, solved: Solved, stop: &Stop) -> Result<(Verdict, f64), Stopped> {
        let Solved { x, held_errors, unsettled, noise, is_spiky, place } = solved;
        let residual = self.design.a.residual(x, &self.y);
        stop.check()?;
        let evidence = Evidence {
            design: self.design,
            forecast: &self.forecast,
            y: self.given,
            x,
            residual: &residual,
            held_errors: &held_errors,
            unsettled,
            noise,
            freedom: place.support,
            is_spiky,
        };
        let Judgement { status, reason, mse_estimated } = evidence.judge(stop)?;
        Ok((Verdict { status, reason, mse_estimated, place }, norm(&residual)))
    }
}

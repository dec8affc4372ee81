//! Whether to believe an image, from the samples that were held out and from what they cannot show.

mod blur;
mod centring;
mod doubt;
mod noise;

use super::coverage::Space;
use super::design::{Design, Source};
use super::forecast::{Forecast, Trust};
use super::matrix::weakest_gain;
use super::regularity::Regularity;
use crate::algorithms::sensing::Status;
use crate::algorithms::sensing::verdict::{CLOSE, FAR, size_of_error, variation, yardstick};
use crate::grid::{Stop, Stopped};
use doubt::Doubt;
use noise::Redundancy;

/// With more of k-space in holes, their error is mostly a guess.
const MANY_HOLES: f64 = 0.3;
/// With this share in holes, the held samples say nothing of them.
const ALL_HOLES: f64 = 0.5;
/// On regular lines, the error lies between what held samples show and all that is missing. This
/// power of γ was the nearest on six photographs and scans, at 2× and 4×.
const ALIASED: f64 = 0.4;
/// A group's error scatters by about this multiple of its mean. The estimate is raised by one
/// standard error, since too much hope is the worse fault.
const SCATTER: f64 = 1.5;
/// Fewer groups can be four times too hopeful more than once in 100.
const LEAST_GROUPS: usize = 10;

pub struct Evidence<'a> {
    pub design: &'a Design,
    pub forecast: &'a Forecast,
    /// As the user gave it.
    pub y: &'a [f64],
    pub x: &'a [f64],
    /// y − Ax, in the design's terms.
    pub residual: &'a [f64],
    pub held_errors: &'a [f64],
    /// Squared error that the held samples have not seen.
    pub unsettled: f64,
    /// Its variance, if the user gave it.
    pub noise: Option<f64>,
    /// How many of x's numbers were free to fit the noise.
    pub freedom: usize,
    /// Whether x was sought as sparse in its own entries, and so has no smooth part.
    pub is_spiky: bool,
}

pub struct Judgement {
    pub status: Status,
    pub reason: String,
    pub mse_estimated: f64,
}

impl Evidence<'_> {
    pub fn judge(&self, stop: &Stop) -> Result<Judgement, Stopped> {
        let Self { design, forecast, x, held_errors, .. } = *self;
        let variation = yardstick(x, design.scalar);
        let evident = design.amplification * forecast.evident(held_errors);
        let (error, doubt) = self.error(variation, stop)?;
        let has_few_groups = design.holdout.group_count() < LEAST_GROUPS;
        let doubt = doubt.or(has_few_groups.then_some(Doubt::FewSamples));
        let error = error + self.unsettled;
        let error =
            if has_few_groups || doubt.is_some_and(|doubt| doubt.is_boundless(self.is_spiky)) {
                error.max(variation)
            } else {
                error
            };

        let exceeds =
            |squared: f64, share: f64| squared > share * share * variation || squared.is_nan();
        let is_far = exceeds(evident.min(error), FAR) && !design.is_blur();
        let (status, cause) = match doubt {
            Some(doubt) => {
                (if is_far { Status::NotRecovered } else { Status::Unknown }, doubt.cause())
            }
            None if !exceeds(error, CLOSE) => (Status::Recovered, ""),
            None if is_far => (
                Status::NotRecovered,
                "There are too few measurements for this much detail, or too much noise.",
            ),
            None => (
                Status::Unknown,
                "That is above the 10% that counts as recovered. It is less if part of what x leaves unexplained is noise.",
            ),
        };
        let size = size_of_error(error, variation, doubt.is_some());
        let reason = format!("{size}. {cause}").trim_end().into();
        Ok(Judgement { status, reason, mse_estimated: error / design.pixels() as f64 })
    }

    /// The sum of squares, and the chief reason to doubt it.
    fn error(&self, yardstick: f64, stop: &Stop) -> Result<(f64, Option<Doubt>), Stopped> {
        let Self { design, forecast, x, held_errors, .. } = *self;
        let Design { coverage, amplification, .. } = design;
        if let Some(error) = blur::error(design, x, forecast.most_noise(held_errors)) {
            return Ok((error, Some(Doubt::Blur)));
        }
        let redundancy = Redundancy::of(design, self.residual);
        let noise = self.noise.or(redundancy.as_ref().map(|found| found.noise));
        let coils = design.coil_count() as f64;
        let noise = noise.map(|noise| noise.min(forecast.most_noise(held_errors) / coils));
        let is_aliased = coverage.is_of_frequencies() && design.regularity == Regularity::Aliased;
        let holes = if coverage.is_of_frequencies() { coverage.hole_share() } else { 0.0 };
        // Where lines are so few as to leave holes, a missing one is further from the rest than a held one.
        let near = if is_aliased {
            ALIASED
        } else if coverage.readout_length > 1 {
            1.0 - holes
        } else {
            1.0
        };
        let trust = Trust {
            exponents: [near, near * (1.0 - holes / ALL_HOLES).max(0.0)],
            finds_the_slowest: self.is_spiky || coils > 1.0,
            noise: noise.map(|noise| coils * noise),
        };
        let fitted = self.freedom.min(design.samples() * design.coil_count()) as f64;
        let margin = 1.0 + SCATTER / (design.holdout.group_count().max(1) as f64).sqrt();
        let mut error = amplification
            * (margin * forecast.total(held_errors, &trust) + fitted * noise.unwrap_or(0.0));

        let mut doubts = Vec::new();
        if let Some(acquisition) = design.acquisition() {
            doubts.extend(centring::of_k_space(acquisition, self.y));
            let lacks_mean = coverage.origin().is_some_and(|origin| !coverage.is_measured[origin]);
            doubts.extend((lacks_mean && !trust.finds_the_slowest).then_some(Doubt::NoMean));
            doubts.extend(centring::of_image(design, x).filter(|_| !self.is_spiky));
        }
        doubts.extend((holes > MANY_HOLES).then_some(Doubt::Holes));
        doubts.extend(is_aliased.then_some(Doubt::Regular));
        // What only a check of its own finds is a doubt once it is most of the error.
        let mut add = |hidden: f64, doubt| {
            doubts.extend(
                (hidden > error && error + hidden > CLOSE * CLOSE * yardstick).then_some(doubt),
            );
            error += hidden;
        };
        if let Some(Redundancy { disagreement, .. }) = redundancy {
            add(amplification * disagreement, Doubt::Sensitivities);
        }
        if coverage.space == Space::Pixels {
            let lost = match self.is_spiky {
                true => design.pixels() - design.samples(),
                false => {
                    coverage.pixels_in_gaps(design.holdout.tile.iter().copied().fold(1, usize::max))
                }
            };
            add(
                lost as f64 * variation(x, design.scalar)
                    / design.samples().max(design.pixels() - lost) as f64,
                Doubt::Gaps,
            );
        }
        if let Source::Matrix(a) = &design.source {
            let gain = weakest_gain(&**a, &design.shape, design.scalar, stop)?;
            if gain < 1.0 {
                error = (error / gain).min(yardstick).max(error);
                doubts.push(Doubt::UnevenMatrix);
            }
        }
        Ok((error, doubts.first().copied()))
    }
}

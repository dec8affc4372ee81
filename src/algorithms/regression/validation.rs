//! The path of fits, and how well each λ predicts rows that were held out.

use faer::Mat;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::design::Design;
use super::fit::Fit;
use super::path::Convoy;
use crate::data::Matrix;
use crate::denoiser::penalty::Penalty;
use crate::grid::{Stop, Stopped};
use crate::likelihood::Loss;
use crate::numerics::vector::{dot, sum};

/// glmnet's path: so many λ, down to this share of the first if rows are more than columns, or if not.
const STEPS: usize = 100;
const DEPTHS: [f64; 2] = [1e-4, 1e-2];
/// It goes on, at most this far, while the last λ is the best and better by 1% than five steps before.
const MOST_STEPS: usize = 300;
const GAIN: f64 = 0.99;
/// So many folds move together.
const CONVOY: usize = 10;

pub struct Folds {
    pub of_row: Vec<usize>,
    /// How many of the user's rows each has.
    pub sizes: Vec<f64>,
}

impl Folds {
    /// There are none if `count` is 0.
    pub fn new(rows: usize, count: usize, seed: u64) -> Self {
        let mut of_row: Vec<_> = (0..rows).map(|row| row % count.max(1)).collect();
        of_row.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        Self {
            of_row,
            sizes: (0..count).map(|fold| (rows - fold).div_ceil(count) as f64).collect(),
        }
    }

    /// For the squared loss, a fold's rows can be replaced by the triangle of their QR factorisation.
    /// `None` unless that is far smaller.
    pub fn condensed(
        &self,
        design: &Design,
        stop: &Stop,
    ) -> Result<Option<(Design, Self)>, Stopped> {
        let (width, count) = (design.columns() + 1, self.sizes.len());
        let Matrix::Dense(z) = &design.z else { return Ok(None) };
        if count == 0 || design.y.len() < 2 * count * width {
            return Ok(None);
        }
        let mut rows_of = vec![Vec::new(); count];
        self.of_row.iter().enumerate().for_each(|(row, &fold)| rows_of[fold].push(row));
        let mut stacked = Mat::zeros(count * width, width);
        for (fold, rows) in rows_of.iter().enumerate() {
            stop.check()?;
            let entry = |at: usize, column: usize| {
                if column < z.ncols() { z[(rows[at], column)] } else { design.y[rows[at]] }
            };
            stacked
                .subrows_mut(fold * width, width)
                .copy_from(Mat::from_fn(rows.len(), width, entry).qr().thin_R());
        }
        let (z, y) = (
            Matrix::Dense(stacked.subcols(0, width - 1).to_owned()),
            stacked.col_as_slice(width - 1).to_vec(),
        );
        let of_row = (0..count * width).map(|row| row / width).collect();
        Ok(Some((
            Design { z, y, penalised: design.penalised },
            Self { of_row, sizes: self.sizes.clone() },
        )))
    }

    fn held(&self, fold: usize) -> impl Iterator<Item = usize> {
        (0..self.of_row.len()).filter(move |&row| self.of_row[row] == fold)
    }
}

pub struct Step {
    pub lambda: f64,
    /// Of the fit on all rows.
    pub support: Vec<(usize, f64)>,
    /// Each fold's mean loss on its held rows. The squared loss is not halved here.
    losses: Vec<f64>,
    /// Summed over all held rows.
    pub squared_error: f64,
    /// The median size of a misfit: first in the fit on all rows, and then in each fold's held rows.
    pub typical_misfits: Vec<f64>,
}

impl Step {
    /// The mean over the folds, and its standard error.
    pub fn error(&self, folds: &Folds) -> [f64; 2] {
        let mean = dot(&self.losses, &folds.sizes) / sum(&folds.sizes);
        let squares: Vec<_> = self.losses.iter().map(|loss| (loss - mean).powi(2)).collect();
        [
            mean,
            (dot(&squares, &folds.sizes) / sum(&folds.sizes) / (squares.len() as f64 - 1.0)).sqrt(),
        ]
    }

    fn record(&mut self, fit: &Fit, fold: usize, folds: &Folds, loss: Loss) {
        let misfits = fit.misfits();
        let held: Vec<_> = folds.held(fold).map(|row| misfits[row].abs()).collect();
        let factor = if matches!(loss, Loss::Squared) { 2.0 } else { 1.0 };
        self.losses.push(
            factor * held.iter().map(|&misfit| loss.value(misfit)).sum::<f64>() / folds.sizes[fold],
        );
        self.squared_error += dot(&held, &held);
        self.typical_misfits.push(median(held));
    }
}

pub struct Validation<'a> {
    pub design: &'a Design,
    pub folds: &'a Folds,
    /// The user's.
    pub rows: usize,
    pub loss: Loss,
    pub penalty: Penalty,
    /// A λ that the path must pass through. With no penalty it is 0, and the only one.
    pub given: Option<f64>,
}

impl<'a> Validation<'a> {
    pub fn whole(&self) -> Fit<'a> {
        Fit::new(self.design, self.loss, (self.rows as f64).recip(), |_| true)
    }

    fn without(&self, fold: usize) -> Fit<'a> {
        let weight = (self.rows as f64 - self.folds.sizes[fold]).recip();
        Fit::new(self.design, self.loss, weight, |row| self.folds.of_row[row] != fold)
    }

    /// The steps, and how many rounds of the solver the fit on all rows took.
    pub fn run(&self, stop: &Stop) -> Result<(Vec<Step>, usize), Stopped> {
        let Self { folds, loss, penalty, .. } = *self;
        let count = folds.sizes.len();
        let first =
            [self.whole()].into_iter().chain((0..count.min(CONVOY)).map(|fold| self.without(fold)));
        let mut convoy = Convoy::new(first.collect(), penalty, stop)?;
        let (lambdas, planned) = self.lambdas(convoy.scales(penalty));
        let mut steps: Vec<Step> = Vec::new();
        for &lambda in &lambdas {
            if steps.len() >= planned && !is_still_gaining(&steps) {
                break;
            }
            convoy.move_to(penalty.with_lambda(lambda), stop)?;
            let support = convoy.fits[0].support().collect();
            let mut step = Step {
                lambda,
                support,
                losses: Vec::new(),
                squared_error: 0.0,
                typical_misfits: vec![typical_misfit(&convoy.fits[0])],
            };
            convoy.fits[1..]
                .iter()
                .enumerate()
                .for_each(|(fold, fit)| step.record(fit, fold, folds, loss));
            steps.push(step);
            stop.advance_to(
                (steps.len() as f64 / planned as f64).powi(2).min(1.0)
                    / count.div_ceil(CONVOY).max(1) as f64,
            );
        }
        let rounds = convoy.fits[0].rounds;
        for start in (CONVOY..count).step_by(CONVOY) {
            convoy = Convoy::new(
                (start..count.min(start + CONVOY)).map(|fold| self.without(fold)).collect(),
                penalty,
                stop,
            )?;
            for step in &mut steps {
                convoy.move_to(penalty.with_lambda(step.lambda), stop)?;
                (start..)
                    .zip(&convoy.fits)
                    .for_each(|(fold, fit)| step.record(fit, fold, folds, loss));
            }
            stop.advance_to((start + CONVOY) as f64 / count as f64);
        }
        Ok((steps, rounds))
    }

    /// All that may be needed, and how many surely are.
    fn lambdas(&self, [top, balanced]: [f64; 2]) -> (Vec<f64>, usize) {
        if self.given == Some(0.0) {
            return (vec![0.0], 1);
        }
        let bottom = DEPTHS[usize::from(self.rows <= self.design.penalised)] * balanced.min(top);
        let at = |step: usize| top * libm::pow(bottom / top, step as f64 / (STEPS - 1) as f64);
        let mut lambdas: Vec<_> =
            (0..MOST_STEPS).map(at).filter(|&lambda| Some(lambda) != self.given).collect();
        let Some(given) = self.given else { return (lambdas, STEPS) };
        let place = lambdas.partition_point(|&lambda| lambda > given);
        lambdas.insert(place, given);
        (lambdas, STEPS.max(place) + 1)
    }
}

/// Of a fit on all rows. Those whose response is the median itself are left out: if they are many, as the
/// zeros of a count are, they would be fitted exactly and pass for an absence of noise.
fn typical_misfit(fit: &Fit) -> f64 {
    let rows = fit.misfits().into_iter().zip(&fit.design.y);
    median(rows.filter(|(_, y)| **y != 0.0).map(|(misfit, _)| misfit.abs()).collect())
}

/// 0 if there are none.
pub fn median(mut values: Vec<f64>) -> f64 {
    let count = values.len();
    let mut at = |place: usize| *values.select_nth_unstable_by(place, f64::total_cmp).1;
    if count == 0 { 0.0 } else { (at(count / 2) + at((count - 1) / 2)) / 2.0 }
}

fn is_still_gaining(steps: &[Step]) -> bool {
    let errors: Vec<_> = steps.iter().map(|step| sum(&step.losses)).collect();
    let last = errors[errors.len() - 1];
    errors.len() > 5
        && last < GAIN * errors[errors.len() - 6]
        && errors.iter().all(|&error| error >= last)
}

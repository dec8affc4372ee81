//! A statistician's whole request: standardise, cross-validate, fit, and give intervals.

use super::fit::Fit;
use super::inference::{self, Intervals};
use super::path::{descend, finish};
use super::standardised::{Dependent, Standardised};
use super::validation::{Folds, Step, Validation, median};
use crate::data::Matrix;
use crate::denoiser::penalty::Penalty;
use crate::grid::{Stop, Stopped};
use crate::likelihood::Loss;

/// Huber's δ over the median size of the misfits: 1.345 standard deviations of Gaussian noise, where
/// it is 95% as efficient as least squares.
const DELTA_OVER_MEDIAN: f64 = 1.345 / 0.6745;
/// δ is set anew from the misfits until it changes by less than this factor.
const DELTA_SETTLED: f64 = 1.1;
const DELTA_ROUNDS: usize = 8;
const PROVED: f64 = 1e-9;
/// Below so many rows, a fold would be fitted on one.
pub const LEAST_ROWS_TO_VALIDATE: usize = 3;

#[derive(Clone, Copy)]
pub struct Request {
    /// A δ of NaN is found from the data.
    pub loss: Loss,
    pub penalty: Penalty,
    /// `None` to cross-validate it.
    pub lambda: Option<f64>,
    pub has_intercept: bool,
    pub is_standardised: bool,
    pub folds: usize,
    pub seed: u64,
    pub confidence: Option<f64>,
}

/// In the data's units.
pub struct Model {
    pub lambda: f64,
    /// Those that are not 0.
    pub coefficients: Vec<(usize, f64)>,
    pub intercept: f64,
}

pub struct Analysis {
    pub model: Model,
    pub loss: Loss,
    pub objective: f64,
    pub duality_gap: Option<f64>,
    pub has_converged: bool,
    pub iterations: usize,
    pub path: Vec<Model>,
    /// At each step of the path: the held-out loss and its standard error.
    pub errors: Vec<[f64; 2]>,
    pub lambda_1se: Option<f64>,
    pub r_squared: f64,
    pub deviations: Vec<f64>,
    pub constant: Vec<usize>,
    pub copies: Vec<[usize; 2]>,
    /// Or why there are none.
    pub intervals: Option<Result<Intervals, String>>,
}

/// With no penalty, a dependent column leaves no one answer.
pub fn analyse(
    x: &Matrix,
    y: &[f64],
    request: Request,
    stop: &Stop,
) -> Result<Result<Analysis, Dependent>, Stopped> {
    let Request { penalty, lambda, .. } = request;
    // A strictly convex penalty shares a coefficient among copies. Any other may as well use the first.
    let drops_copies = lambda != Some(0.0) && penalty.with_lambda(1.0).curvature(1.0) <= 0.0;
    let data =
        Standardised::new(x, y, request.has_intercept, request.is_standardised, drops_copies);
    if let Some(dependent) =
        (lambda == Some(0.0)).then(|| data.factor().2.into_iter().next()).flatten()
    {
        return Ok(Err(dependent));
    }
    let count = if y.len() < LEAST_ROWS_TO_VALIDATE { 0 } else { request.folds.min(y.len()) };
    let folds = Folds::new(y.len(), count, request.seed);
    let condensed = if matches!(request.loss, Loss::Squared) {
        folds.condensed(&data.design, stop)?
    } else {
        None
    };
    let (design, own_folds) =
        condensed.as_ref().map_or((&data.design, &folds), |(design, folds)| (design, folds));
    let mut validation = Validation {
        design,
        folds: own_folds,
        rows: y.len(),
        loss: request.loss,
        penalty,
        given: lambda,
    };
    let (steps, rounds) = with_delta(
        &mut validation,
        &stop.stage(0.0, if request.confidence.is_some() { 0.5 } else { 0.95 }),
    )?;

    let chosen = &steps[chosen_step(&steps, &validation)];
    let penalty = penalty.with_lambda(chosen.lambda);
    let (fit, has_settled) = final_fit(&validation, chosen, penalty, stop)?;
    let duality_gap = penalty.is_convex().then(|| fit.duality_gap(penalty));
    let model = |lambda, support: &mut dyn Iterator<Item = (usize, f64)>| {
        let (coefficients, intercept) = data.restore(support);
        Model { lambda, coefficients, intercept }
    };
    let errors: Vec<_> =
        steps.iter().filter(|_| count > 0).map(|step| step.error(&folds)).collect();
    let path: Vec<_> =
        steps.iter().map(|step| model(step.lambda, &mut step.support.iter().copied())).collect();
    let intervals = match request.confidence {
        Some(level) => Some(inference::intervals(x, y, request, level, &stop.stage(0.5, 1.0))?),
        None => None,
    };
    Ok(Ok(Analysis {
        model: model(chosen.lambda, &mut fit.support()),
        loss: validation.loss,
        objective: fit.objective(penalty),
        duality_gap,
        has_converged: duality_gap.map_or(has_settled, |gap| gap <= PROVED),
        iterations: rounds + fit.rounds,
        lambda_1se: within_one_error(&errors).map(|step| steps[step].lambda),
        r_squared: Some(error_of_mean(y, &folds))
            .filter(|&error| error > 0.0)
            .map_or(f64::NAN, |error| 1.0 - chosen.squared_error / error),
        path,
        errors,
        deviations: data.deviations.clone(),
        constant: data.constant.clone(),
        copies: data.copies.clone(),
        intervals,
    }))
}

/// Runs it, and gives it a δ if it needs one.
fn with_delta(validation: &mut Validation, stop: &Stop) -> Result<(Vec<Step>, usize), Stopped> {
    if !matches!(validation.loss, Loss::Huber(delta) if delta.is_nan()) {
        return validation.run(stop);
    }
    let sizes: Vec<_> =
        validation.design.y.iter().map(|y| y.abs()).filter(|&size| size > 0.0).collect();
    let first = if sizes.is_empty() { 1.0 } else { DELTA_OVER_MEDIAN * median(sizes) };
    let (mut delta, mut round) = (first, 0.0);
    loop {
        validation.loss = Loss::Huber(delta);
        let (steps, rounds) =
            validation.run(&stop.stage(round / (round + 1.0), (round + 1.0) / (round + 2.0)))?;
        let Step { support, typical_misfits, .. } = &steps[chosen_step(&steps, validation)];
        let (rows, used) = (validation.rows as f64, support.len() as f64);
        // A fit's own misfits are too small by what it has used up, and say nothing once that is most.
        let typical = match 2.0 * used <= rows {
            true => typical_misfits[0] * (rows / (rows - used)).sqrt(),
            false => median(typical_misfits[1..].to_vec()),
        };
        let next =
            if typical > 0.0 { (DELTA_OVER_MEDIAN * typical).max(1e-6 * first) } else { delta };
        round += 1.0;
        if (next / delta).max(delta / next) < DELTA_SETTLED || round as usize == DELTA_ROUNDS {
            return Ok((steps, rounds));
        }
        delta = next;
    }
}

/// The given λ's, or else the one of least error. Among equals that is the largest λ.
pub(super) fn chosen_step(steps: &[Step], validation: &Validation) -> usize {
    let error = |&step: &usize| steps[step].error(validation.folds)[0];
    let given = steps.iter().position(|step| Some(step.lambda) == validation.given);
    given.or_else(|| (0..steps.len()).min_by(|a, b| error(a).total_cmp(&error(b)))).expect("a step")
}

/// The largest λ whose error is within one standard error of the least.
fn within_one_error(errors: &[[f64; 2]]) -> Option<usize> {
    let [least, stderr] = errors.iter().min_by(|a, b| a[0].total_cmp(&b[0]))?;
    errors.iter().position(|[error, _]| *error <= least + stderr)
}

/// For a given λ, a penalty that is not convex also tries two other starts, and takes the lowest.
fn final_fit<'a>(
    validation: &Validation<'a>,
    step: &Step,
    penalty: Penalty,
    stop: &Stop,
) -> Result<(Fit<'a>, bool), Stopped> {
    let mut starts = vec![validation.whole()];
    starts[0].start_at(&step.support);
    if !penalty.is_convex() && validation.given.is_some() {
        let mut lasso = validation.whole();
        descend(&mut lasso, Penalty::new("l1", penalty.lambda(), 0.0), stop)?;
        starts.extend([lasso, validation.whole()]);
    }
    let mut finished = Vec::new();
    for mut fit in starts {
        let has_settled = finish(&mut fit, penalty, stop)?;
        finished.push((fit.objective(penalty), fit, has_settled));
    }
    let (_, fit, has_settled) =
        finished.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("a start");
    Ok((fit, has_settled))
}

/// The squared error of predicting each fold by the mean of the others.
fn error_of_mean(y: &[f64], folds: &Folds) -> f64 {
    let mut sums = vec![0.0; folds.sizes.len()];
    if sums.is_empty() {
        return 0.0;
    }
    y.iter().zip(&folds.of_row).for_each(|(value, &fold)| sums[fold] += value - y[0]);
    let total: f64 = sums.iter().sum();
    let mean = |fold: usize| (total - sums[fold]) / (y.len() as f64 - folds.sizes[fold]);
    y.iter().zip(&folds.of_row).map(|(value, &fold)| (value - y[0] - mean(fold)).powi(2)).sum()
}

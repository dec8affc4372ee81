//! From the error on a new measurement, σ², to the error in x, on the user's own A.
//!
//! Let S be the clear entries of x, and pⱼ the squared length of what column j has outside their
//! span. Error can then hide in three places:
//!
//! - Outside S. What is not known to be noise may be small entries, each of size² σ²M/(N·pⱼ).
//! - Within S, and on lookalikes: columns so near its span that they could stand in for it.
//!   Signals like x are planted on those columns, and fitted through the same noise.
//! - In a constant added to y, which the columns of S have taken up.
//!
//! For a random A the first and the second are the same error, so the larger counts.

use faer::Mat;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::fit::Fit;
use super::forecast::{self, LEAST_FREEDOM};
use super::intercept::Intercept;
use super::rank::quick_rank;
use super::span::{PROBES, Span, batches, normals};
use super::{CLOSE, Context, OFF, WEAK, variation};
use crate::algorithms::sensing::{Ending, Evidence, Recovery, System};
use crate::grid::Stopped;
use crate::numerics::vector::{distance_squared, square, sum};

/// An effect smaller than so many standard errors goes unseen.
const DEVIATIONS: f64 = 3.0;
/// Below this share of a column's squared length, a ridge would be lost in rounding.
const LEAST_RIDGE: f64 = 1e-11;
/// An error below this share of the variation is not worth a second estimate.
const SLIGHT: f64 = CLOSE / 30.0;

/// Sums of squares over all entries.
pub struct Error {
    pub total: f64,
    /// The part that shows in y. The rest is what A could be hiding.
    pub evident: f64,
    /// The most that can show, given how well the clear entries alone fit y.
    most_evident: f64,
    /// The chance that a blind column has an entry that would alone put x far off.
    pub risk: f64,
    /// How many columns are blind: too weak to show such an entry.
    pub blind: usize,
    pub lookalikes: usize,
    pub has_offset: bool,
    pub clear: usize,
    pub equations: usize,
}

impl Error {
    pub fn of(
        system: &System,
        recovery: &Recovery,
        context: &Context,
        variation: f64,
    ) -> Result<Self, Stopped> {
        let x = &recovery.x;
        let proved =
            if let Evidence::Certificate(proof) = &recovery.evidence { proof.rank } else { None };
        let is_tall = system.rows() > system.columns();
        let equations = proved.filter(|_| !is_tall).unwrap_or_else(|| quick_rank(system));
        let span = Span::new(system, x, equations, context)?;
        let equations = span.equations;
        let scene = Scene { system, context, variation, noise: known_noise(system, context)? };
        let own = forecast::of_solver(system, recovery, context, equations);
        let error = scene.error(x, &span, own)?;
        let is_settled = own.is_some()
            || recovery.ending == Ending::Diverged
            || error.total <= SLIGHT * SLIGHT * variation;
        if is_settled {
            return Ok(error);
        }
        let Some(other) = forecast::companion(system, x, context, equations)? else {
            return Ok(error);
        };
        let span = Span::new(system, &other, equations, context)?;
        let of_other =
            scene.error(&other, &span, forecast::of_shrinkage(system, &other, span.equations))?;
        // By way of the companion, x is off by the companion's error and the distance between them.
        let total = of_other.total + distance_squared(x, &other);
        let apart_in_y = distance_squared(&system.a.apply(x), &system.a.apply(&other));
        let evident = (of_other.evident + scene.spread_evenly(apart_in_y)).min(error.most_evident);
        let tighter = if total < error.total { Self { total, ..of_other } } else { error };
        Ok(Self { evident, ..tighter })
    }
}

/// The noise's variance as given, or as measured outside the range of a tall A, or else 0.
fn known_noise(system: &System, context: &Context) -> Result<f64, Stopped> {
    let freedom = system.rows().saturating_sub(system.seen_columns());
    if context.noise.is_some() || freedom < LEAST_FREEDOM {
        return Ok(context.noise.unwrap_or(0.0));
    }
    let seen: Vec<_> = (0..system.columns()).filter(|&index| system.norms[index] > 0.0).collect();
    Ok(square(&Fit::plain(system, &seen, context.stop)?.remainder(&system.y)?) / freedom as f64)
}

struct Scene<'a> {
    system: &'a System,
    context: &'a Context<'a>,
    variation: f64,
    noise: f64,
}

impl Scene<'_> {
    /// The error in x that gives y this much, if it lies in no special direction.
    fn spread_evenly(&self, error_in_y: f64) -> f64 {
        error_in_y * self.system.seen_columns() as f64
            / square(&self.system.norms).max(f64::MIN_POSITIVE)
    }

    /// `forecast` is the solver's own σ², if it has one.
    fn error(&self, x: &[f64], span: &Span, forecast: Option<f64>) -> Result<Error, Stopped> {
        let Self { system, variation, .. } = *self;
        let Span { clear, fit, equations, outside, median_share } = span;
        let [m, n, k] = [system.rows(), x.len(), clear.len()].map(|count| count as f64);
        let remainder = fit.remainder(&system.y)?;
        let bound = square(&remainder) * forecast::luck(system, (*equations).max(1), clear.len());
        let misfit = square(&system.residual(x)) / m;
        let shown = forecast.map_or(misfit, |forecast| forecast.min(bound).max(misfit));
        let forecast = match forecast.filter(|&forecast| forecast < bound) {
            Some(forecast) => Some(forecast * span.crowding(system, x, self.context)?.powi(2)),
            None => None,
        };
        let sigma_squared =
            bound.min(forecast.unwrap_or(system.power())).max(forecast::floor(system) / m);

        // No entry is expected to hide more than one of the signal's own.
        let unexplained = (sigma_squared - self.noise).max(0.0) * m;
        let total_gain = square(&system.norms).max(f64::MIN_POSITIVE);
        let ceiling = variation / n + unexplained / total_gain;
        let typical = ceiling * n / k.max(1.0);
        let unseen_size = |index: usize| DEVIATIONS * DEVIATIONS * sigma_squared / outside[index];
        let is_lookalike = |&index: &usize| {
            let is_near = outside[index] < WEAK * median_share * system.norms[index].powi(2);
            is_near && unseen_size(index) > CLOSE * CLOSE * typical
        };
        let others = || (0..x.len()).filter(|index| clear.binary_search(index).is_err());
        let (lookalikes, rest): (Vec<_>, Vec<_>) = others().partition(is_lookalike);

        // Even in known noise, a share K/N of the columns have an entry, and it may be too small to see.
        let each = unexplained.max(k * sigma_squared) / n;
        let hidden = |gain: f64| if gain > 0.0 { ceiling.min(each / gain) } else { ceiling };
        let usual = |&index: &usize| hidden(median_share * system.norms[index].powi(2));
        let spread = rest
            .iter()
            .map(|&index| hidden(outside[index]))
            .chain(clear.iter().chain(&lookalikes).map(usual))
            .sum::<f64>();

        // The bound is for a fit on the clear entries alone, so all others of x are error. A
        // solver's own forecast has already allowed for them.
        let is_own = forecast.is_some_and(|forecast| forecast < bound);
        let chosen = [&clear[..], &lookalikes].concat();
        let within = self.error_within(
            &chosen,
            &Part::new(system, x, &chosen, is_own),
            sigma_squared,
            typical,
        )?;
        let shift = self.offset_shift(fit, &remainder, sigma_squared)?;
        let large = OFF * OFF * variation;
        let blind = rest
            .iter()
            .filter(|&&index| system.norms[index] == 0.0 || unseen_size(index) > large)
            .count();
        let large_count = if clear.is_empty() {
            1
        } else {
            x.iter().filter(|&&entry| entry * entry > large).count()
        };
        let in_x = |shown: f64| {
            self.spread_evenly(m * (shown - self.noise).max(0.0)) + shift.unwrap_or(0.0)
        };
        Ok(Error {
            total: spread.max(within) + shift.unwrap_or(0.0),
            evident: in_x(shown),
            most_evident: in_x(bound.max(misfit)),
            risk: (blind * large_count) as f64 / n,
            blind,
            lookalikes: lookalikes.len(),
            has_offset: shift.is_some_and(|shift| shift > CLOSE * CLOSE * variation / 2.0),
            clear: clear.len(),
            equations: *equations,
        })
    }

    /// The posterior error of x, if the signal is Gaussian on the chosen columns and 0 elsewhere.
    fn error_within(
        &self,
        chosen: &[usize],
        part: &Part,
        sigma_squared: f64,
        typical: f64,
    ) -> Result<f64, Stopped> {
        let Self { system, context, variation, .. } = *self;
        if typical == 0.0 {
            return Ok(0.0);
        }
        // Only the mean's coefficient, or a lone entry, can exceed the whole variation.
        let prior = |value: &f64| {
            if value * value > variation { typical.max(value * value) } else { typical }
        };
        let priors: Vec<_> = part.values.iter().map(prior).collect();
        let ridge = |(&index, prior): (&usize, &f64)| {
            (sigma_squared / prior).max(LEAST_RIDGE * system.norms[index].powi(2))
        };
        let fit = Fit::ridged(
            system,
            chosen,
            chosen.iter().zip(&priors).map(ridge).collect(),
            context.stop,
        )?;

        let random = &mut ChaCha8Rng::seed_from_u64(1);
        let deviations: Vec<_> = priors.iter().map(|prior| prior.sqrt()).collect();
        let mut scatter = 0.0;
        for width in batches(system) {
            // Each column has the signal's entries, and then the noise's.
            let drawn = normals(chosen.len() + system.rows(), width, random);
            let (signals, noise) = drawn.split_at_row(chosen.len());
            let planted = Mat::from_fn(chosen.len(), width, |index, probe| {
                deviations[index] * signals[(index, probe)]
            });
            let y = fit.columns.apply_to_each(&planted) + noise * sigma_squared.sqrt();
            let found = fit.solve_each(&y)?;
            for probe in 0..width {
                let [found, planted] = [&found, &planted].map(|own| own.col_as_slice(probe));
                scatter += distance_squared(found, planted) / PROBES as f64;
            }
        }
        Ok(scatter + distance_squared(&part.values, &fit.solve(&part.y)?) + part.rest)
    }

    /// How far x would move if y were allowed a constant part. `None` if y shows none.
    fn offset_shift(
        &self,
        fit: &Fit,
        remainder: &[f64],
        sigma_squared: f64,
    ) -> Result<Option<f64>, Stopped> {
        let y = &self.system.y;
        let Intercept { value: offset, as_x, t_squared } =
            Intercept::beside(self.system, fit, remainder)?;
        let is_noisy = square(remainder) > forecast::floor(self.system);
        let is_significant = t_squared > DEVIATIONS * DEVIATIONS;
        let mean = sum(y) / y.len() as f64;
        // x may also be too noisy for that test, and yet predict y no better than its mean does.
        let is_all_offset =
            variation(y, self.system.scalar) <= y.len() as f64 * sigma_squared.min(mean * mean);
        Ok(match is_noisy && offset.is_finite() {
            true if is_all_offset => Some(mean * mean * square(&as_x)),
            true if is_significant => Some(offset * offset * square(&as_x)),
            true | false => None,
        })
    }
}

/// Some entries of x, and what they are to explain.
struct Part {
    values: Vec<f64>,
    y: Vec<f64>,
    /// The sum of squares of the other entries, unless those are taken as right.
    rest: f64,
}

impl Part {
    fn new(system: &System, x: &[f64], chosen: &[usize], is_rest_right: bool) -> Self {
        let mut others = x.to_vec();
        let values = chosen.iter().map(|&index| std::mem::take(&mut others[index])).collect();
        match is_rest_right {
            true => Self { values, y: system.residual(&others), rest: 0.0 },
            false => Self { values, y: system.y.clone(), rest: square(&others) },
        }
    }
}

//! Low-rank approximate message passing (Lesieur, Krzakala and Zdeborová 2017).
//!
//! Y = UVᵀ/√N + √Δ·W, where N counts Y's rows. A row of U is seen through a field B and a precision A:
//!
//! ```text
//! A = VᵀV/(NΔ)        B = YV/(√N·Δ) − U_before·ΣC_V/(NΔ)
//! ```
//!
//! where ΣC_V sums the covariances of V's rows. In a symmetric Y, V is U with a sign for each
//! column, and the diagonal is not used.
//!
//! A user's table first loses its means and has its noise made even. Centring hides a part of U,
//! for which the fit stands in. So a sparse U with a mean of its own stays sparse.

mod answer;
mod covariance;
mod drift;
mod factor;
mod halves;
mod independence;
mod observation;
mod passes;
mod residual;
mod scales;
mod scrambling;
mod shrinkage;
mod significance;
mod spectrum;
mod start;
pub mod survey;
mod table;

use faer::Mat;

pub use answer::{Answer, analyse};
pub use factor::Factor;
pub use observation::Observation;
pub use significance::stands_out;
pub use spectrum::leading;
pub use table::{Baseline, Table};

use super::Clock;
use crate::denoiser::signal::Prior;
use crate::grid::Stopped;
use crate::numerics::dense::product;

pub const MAX_RANK: usize = 10;
/// The laws and the noise drift on long after the factors care, so learning ends here.
const LEARNING_STEPS: usize = 150;
/// As a share of Y's mean square.
const NOISE_FLOOR: f64 = 1e-12;

/// What is not known is learned.
#[derive(Clone, Default)]
pub struct Knowledge {
    pub rho: Option<f64>,
    pub noise: Option<f64>,
    /// The whole law of an entry, for a symmetric Y of rank one.
    pub prior: Option<Prior>,
}

pub struct Factorisation {
    /// U and V, or only U for a symmetric Y. They lack the columns that were lost in the noise.
    pub factors: Vec<Factor>,
    pub signs: Vec<f64>,
    pub noise: f64,
    pub has_converged: bool,
}

impl Factorisation {
    pub fn u(&self) -> &Mat<f64> {
        &self.factors[0].means
    }

    pub fn v(&self) -> Mat<f64> {
        let last = &self.factors[self.factors.len() - 1].means;
        Mat::from_fn(last.nrows(), last.ncols(), |row, k| self.signs[k] * last[(row, k)])
    }

    fn update(&mut self, side: usize, data: &Observation) {
        let (size, signs) = (data.y.nrows() as f64, &self.signs);
        let other = if side == 0 { self.v() } else { data.visible(self.u()) };
        let (own, spread) =
            (&self.factors[side], &self.factors[self.factors.len() - 1 - side].covariance);
        let spread =
            Mat::from_fn(signs.len(), signs.len(), |k, l| signs[k] * signs[l] * spread[(k, l)]);
        let mut field = passes::times(&data.y, side, other.as_ref()) * size.sqrt();
        let gram = product(other.transpose(), other.as_ref());
        let echoed = if data.is_symmetric { &own.before } else { &own.means };
        field -= product(echoed.as_ref(), spread.as_ref());
        if side == 0 && data.removed.is_some() {
            let hidden = &own.means - data.visible(&own.means);
            field += product(hidden.as_ref(), (&gram + &spread).as_ref());
        }
        if data.is_symmetric {
            // The fit stands in for the diagonal.
            for row in 0..field.nrows() {
                let fitted = own.means.row(row) * other.row(row).transpose();
                let fitted = fitted.min(data.most_on_diagonal() * size.sqrt());
                (0..signs.len()).for_each(|k| field[(row, k)] += fitted * other[(row, k)]);
            }
        }
        let scale = (size * self.noise).recip();
        // Undamped, U's length in a symmetric Y would swing between too long and too short.
        let kept = if data.is_symmetric { 0.5 } else { 0.0 };
        self.factors[side].observe(field * scale, gram * scale, kept);
    }
}

pub fn factorise(
    data: &Observation,
    rank: usize,
    knowledge: &Knowledge,
    seed: u64,
    clock: &mut Clock,
) -> Result<Factorisation, Stopped> {
    let mut fit = start::start(data, rank, knowledge, seed, clock.stop)?;
    let gram = |a: &Mat<f64>, b: &Mat<f64>| product(a.transpose(), b.as_ref());
    let inner =
        |a: Mat<f64>, b: &Mat<f64>| faer::zip!(&a, b).map(|faer::unzip!(a, b)| *a * *b).sum();
    // A noise set too high upsets the iteration, whose misfit would then raise it further.
    let most_noise = fit.noise;
    let mut drift = drift::Drift::default();
    let mut calm_steps = if fit.signs.is_empty() { 3 } else { 0 };
    while calm_steps < 3 && clock.tick()? {
        let is_late = clock.iterations > LEARNING_STEPS && knowledge.prior.is_none();
        if is_late && clock.iterations.is_multiple_of(drift::WINDOW) {
            drift.follow(&mut fit.factors);
        }
        let (old_u, old_v, is_learning) =
            (data.visible(fit.u()), fit.v(), clock.iterations <= LEARNING_STEPS);
        for side in 0..fit.factors.len() {
            fit.update(side, data);
            if is_learning && knowledge.prior.is_none() {
                fit.factors[side].learn(knowledge.rho);
            }
        }
        let (u, v) = (&data.visible(fit.u()), &fit.v());
        if !(u.is_all_finite() && v.is_all_finite()) {
            return Ok(start::nothing(data, fit.noise, false));
        }
        // The change of UVᵀ, which a rotation or a rescaling of the factors does not make.
        let [uu, vv] = [gram(u, u), gram(v, v)];
        let (power, cross) = (inner(uu.clone(), &vv), inner(gram(u, &old_u), &gram(v, &old_v)));
        let change = power + inner(gram(&old_u, &old_u), &gram(&old_v, &old_v)) - 2.0 * cross;
        let spreads = [0, fit.factors.len() - 1].map(|side| &fit.factors[side].covariance);
        let doubt = (inner(vv, spreads[0]).abs() + inner(uu, spreads[1]).abs())
            .max(spreads[0].norm_l2() * spreads[1].norm_l2());
        calm_steps = if change <= 1e-13 * power + 1e-9 * doubt { calm_steps + 1 } else { 0 };
        if is_learning && knowledge.noise.is_none() {
            fit.noise = data.noise_from(data.misfit(u, v), fit.signs.len()).min(most_noise);
        }
    }
    fit.has_converged = calm_steps >= 3;
    let share_left = data.misfit(&data.visible(fit.u()), &fit.v()) / data.sum_of_squares();
    let is_worse_than_nothing = !fit.signs.is_empty() && share_left > 1.0 + 1e-9;
    if knowledge.prior.is_none() && is_worse_than_nothing {
        // Even a fit that has nothing to do with Y leaves less, unless it has outgrown Y.
        let has_diverged = share_left > 2.0;
        return Ok(start::nothing(data, fit.noise, fit.has_converged && !has_diverged));
    }
    Ok(fit)
}

//! Approximate message passing, for any operator, denoiser and likelihood (Rangan 2011).
//!
//! With a and v the estimates and their variances, and A² squared entry by entry, a step is
//!
//! ```text
//! V = A²v               ω = Aa − Vg          g, p = the likelihood's response to y, ω and V
//! 1/Σ² = (A²)ᵀp         r = a + Σ²Aᵀg        a, v = the denoiser's estimate from r and Σ²
//! ```
//!
//! −Vg is the Onsager term, which makes r the signal plus Gaussian noise of variance Σ². If the
//! likelihood knows p only up to a factor, that factor is measured from g, as its dispersion.

use super::{Iteration, learned_by};
use crate::algorithms::sensing::{Learned, System};
use crate::denoiser::{Denoiser, Estimates, Seen};
use crate::likelihood::Likelihood;
use crate::numerics::vector::{distance_squared, dot, multiplied, scaled, sum};
use crate::operator::{Form, round_trip};

/// How V and Σ² are found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variances {
    Entrywise,
    /// As if each column had entries of one size, which saves two products.
    Averaged,
    /// The same, with V = 0: no Onsager term.
    Ignored,
}

/// The first steps are undamped, and so follow state evolution. At finite N they can end up
/// circling a fixed point. Damping then leaves that point as it is.
#[derive(Clone, Copy)]
pub struct Damping {
    /// The share of the way that g, p, an entrywise V, and the a in r then move in a step.
    pub rate: f64,
    pub after_steps: usize,
    /// It also starts once the squared misfit is this many times its least.
    pub after_rise: f64,
}

impl Damping {
    pub const NONE: Self = Self { rate: 1.0, after_steps: 0, after_rise: f64::INFINITY };
}

pub struct Amp<'a, D, L> {
    system: &'a System,
    pub denoiser: D,
    likelihood: L,
    variances: Variances,
    damping: Damping,
    estimates: Estimates,
    /// Aa.
    fitted: Vec<f64>,
    /// a, damped.
    anchors: Vec<f64>,
    pub g: Vec<f64>,
    p: Vec<f64>,
    big_v: Vec<f64>,
    /// Of each column.
    squared_norms: Vec<f64>,
    dispersion: f64,
    steps: usize,
    least_misfit: f64,
    has_risen: bool,
}

impl<'a, D: Denoiser, L: Likelihood> Amp<'a, D, L> {
    pub fn new(
        system: &'a System,
        denoiser: D,
        likelihood: L,
        variances: Variances,
        damping: Damping,
    ) -> Self {
        let estimates = Estimates::new(&denoiser, system.columns());
        Self {
            system,
            denoiser,
            likelihood,
            variances,
            damping,
            fitted: system.a.apply(&estimates.means),
            anchors: estimates.means.clone(),
            estimates,
            g: vec![0.0; system.rows()],
            p: vec![0.0; system.rows()],
            big_v: vec![0.0; system.rows()],
            squared_norms: multiplied(&system.norms, &system.norms),
            dispersion: 1.0,
            steps: 0,
            least_misfit: f64::INFINITY,
            has_risen: false,
        }
    }

    fn update_big_v(&mut self, rate: f64) {
        let v = &self.estimates.variances;
        match self.variances {
            Variances::Entrywise => {
                for (old, new) in self.big_v.iter_mut().zip(self.system.a.apply_squares(v)) {
                    relax(old, new / self.dispersion, rate);
                }
            }
            Variances::Averaged => {
                let mean = dot(&self.squared_norms, v) / self.system.rows() as f64;
                self.big_v.fill(mean / self.dispersion);
            }
            Variances::Ignored => {}
        }
    }

    fn respond(&mut self, omega: &[f64], rate: f64, rate_of_variances: f64) {
        let y = &self.system.y;
        self.likelihood.learn(y, omega, &self.big_v);
        for row in 0..y.len() {
            let response = self.likelihood.respond(y[row], omega[row], self.big_v[row]);
            relax(&mut self.g[row], response.g, rate);
            relax(&mut self.p[row], response.precision, rate_of_variances);
        }
    }

    fn denoise(&mut self, rate: f64) {
        let p = &self.p;
        let precisions = match self.variances {
            Variances::Entrywise => self.system.a.apply_adjoint_squares(p),
            Variances::Averaged | Variances::Ignored => {
                scaled(&self.squared_norms, sum(p) / p.len() as f64)
            }
        };
        self.dispersion = self.likelihood.dispersion(&self.g);
        let sharpness = self.dispersion.recip();
        let means = self.anchors.iter_mut().zip(&self.estimates.means);
        means.for_each(|(anchor, &mean)| relax(anchor, mean, rate));
        let anchors = &self.anchors;
        let look = |index: usize, correlation: f64| {
            let precision = precisions[index];
            let seen = Seen::from_field(precision * anchors[index] + correlation, precision);
            Seen { precision: seen.precision * sharpness, ..seen }
        };
        let a = &self.system.a;
        if let (Form::Dense(matrix), false) = (a.form(), self.denoiser.takes_notes()) {
            let denoiser = &self.denoiser;
            let (fitted, estimates) = round_trip(matrix, &self.g, |index, correlation| {
                let estimate = denoiser.estimate(look(index, correlation));
                (estimate.mean, estimate)
            });
            estimates.enumerate().for_each(|(index, own)| self.estimates.set(index, own));
            self.fitted = fitted;
        } else {
            for (index, correlation) in a.apply_adjoint(&self.g).into_iter().enumerate() {
                self.estimates
                    .set(index, self.denoiser.estimate_and_note(look(index, correlation)));
            }
            self.fitted = a.apply(&self.estimates.means);
        }
        self.denoiser.learn(&self.estimates);
    }
}

#[inline]
fn relax(old: &mut f64, new: f64, rate: f64) {
    *old = (1.0 - rate) * *old + rate * new;
}

impl<D: Denoiser, L: Likelihood> Iteration for Amp<'_, D, L> {
    fn step(&mut self) -> f64 {
        self.steps += 1;
        let is_damped = self.has_risen || self.steps > self.damping.after_steps;
        let rate = if is_damped { self.damping.rate } else { 1.0 };
        // The first step has no variances to keep a share of.
        let rate_of_variances = if self.steps == 1 { 1.0 } else { rate };

        self.update_big_v(rate_of_variances);
        let onsager = self.big_v.iter().zip(&self.g).map(|(big_v, g)| big_v * g);
        let omega: Vec<_> =
            self.fitted.iter().zip(onsager).map(|(fitted, term)| fitted - term).collect();
        self.respond(&omega, rate, rate_of_variances);
        self.denoise(rate);

        let misfit = distance_squared(&self.system.y, &omega);
        self.has_risen |= misfit > self.damping.after_rise * self.least_misfit;
        self.least_misfit = self.least_misfit.min(misfit);
        misfit
    }

    fn estimates(&self) -> &Estimates {
        &self.estimates
    }

    fn learned(&self) -> Option<Learned> {
        learned_by(&self.denoiser, &self.likelihood)
    }
}

//! `bayes-vamp`: vector AMP (Rangan, Schniter and Fletcher 2019), which holds for far more
//! matrices than AMP.
//!
//! It alternates between the best linear estimate and the denoiser. Each passes on only what the
//! other does not know: r̃ with variance τ̃, and r with precision γ. With A = USVᵀ,
//!
//! ```text
//! z = Uᵀy − SVᵀr̃        dₖ = sₖ²τ̃ + Δ        b = Σ(sₖ²/dₖ)/N
//! r = r̃ + V(sz/d)/b     γ = b/(1 − τ̃b)
//! a, v = the denoiser's estimate from r        η′ = γ·mean v
//! r̃ = a + (a − r)·η′/(1 − η′)                  τ̃ = η′/(γ(1 − η′))
//! ```
//!
//! One variance serves all entries, so each is measured in units of its column's length.

use std::iter::repeat_n;
use std::sync::Arc;

use crate::algorithms::sensing::iterative::{self, Iteration, bayesian, learned_by};
use crate::algorithms::sensing::{Cost, Learned, Matrices, Needs, Size, Solver, System};
use crate::denoiser::{Denoiser, Estimates, Seen};
use crate::likelihood::gaussian::Gaussian;
use crate::numerics::dense::Singular;
use crate::numerics::vector::{add_scaled, dot, multiplied, square};
use crate::operator::{Form, Operator};

pub const SOLVER: Solver = Solver {
    name: "bayes-vamp",
    options: bayesian::OPTIONS,
    check: bayesian::check,
    needs: Needs::Spectrum,
    cost,
    solve: |system, settings, clock| {
        let (denoiser, likelihood) = bayesian::start(system, settings);
        iterative::solve(system, Vamp::new(system, denoiser, likelihood), settings, clock)
    },
    instead: &["lasso", "basis-pursuit"],
    theory: bayesian::state_evolution(Matrices::All),
};

/// The share of the way that r̃ and √τ̃ move in a step.
const DAMPING: f64 = 0.75;
/// At η′ = 1 the denoiser would know nothing, and τ̃ would be infinite.
const STEEPEST: f64 = 0.99;

fn cost(size: Size) -> Cost {
    let decomposition = 1e-3 * size.stored * size.rows.min(size.columns);
    let micros = decomposition + 0.3 * size.work + 20.0 * size.columns;
    iterative::cost(micros, size.bytes_with(9.0 * size.stored))
}

/// The equations in the basis of A's singular vectors.
struct Spectrum {
    /// The unit of each entry of x.
    lengths: Vec<f64>,
    s: Vec<f64>,
    v_transposed: Arc<dyn Operator>,
    /// Uᵀy.
    projections: Vec<f64>,
    /// The dimensions of y outside A's range, and its mean square in them.
    outside_count: usize,
    outside_power: f64,
}

impl Spectrum {
    /// `None` if the decomposition fails.
    fn new(system: &System) -> Option<Self> {
        if let Form::OrthonormalRows = system.a.form() {
            return Some(Self {
                lengths: vec![1.0; system.columns()],
                s: vec![1.0; system.rows()],
                v_transposed: system.a.clone(),
                projections: system.y.clone(),
                outside_count: 0,
                outside_power: 0.0,
            });
        }
        let mut unit_columns = system.a.to_dense().into_owned();
        for (column, norm) in unit_columns.col_iter_mut().zip(&system.norms) {
            column.iter_mut().for_each(|entry| *entry /= norm.max(f64::MIN_POSITIVE));
        }
        let Singular { u, values, v_transposed } = Singular::new(&unit_columns)?;
        let projections = u.apply_adjoint(&system.y);
        let outside_count = system.rows() - values.len();
        Some(Self {
            lengths: system.norms.clone(),
            s: values,
            v_transposed: Arc::new(v_transposed),
            outside_count,
            outside_power: square(&u.residual(&projections, &system.y))
                / outside_count.max(1) as f64,
            projections,
        })
    }
}

struct Vamp<D> {
    spectrum: Option<Spectrum>,
    /// N, without the columns of zeros.
    n: f64,
    denoiser: D,
    likelihood: Gaussian,
    estimates: Estimates,
    r_tilde: Vec<f64>,
    tau_tilde: f64,
}

impl<D: Denoiser> Vamp<D> {
    fn new(system: &System, denoiser: D, likelihood: Gaussian) -> Self {
        let spectrum = Spectrum::new(system);
        let lengths = spectrum.as_ref().map_or(&system.norms, |spectrum| &spectrum.lengths);
        let n = lengths.iter().filter(|&&length| length > 0.0).count() as f64;
        let estimates = Estimates::new(&denoiser, system.columns());
        let r_tilde = multiplied(lengths, &estimates.means);
        let tau_tilde = dot(&multiplied(lengths, lengths), &estimates.variances) / n;
        Self { spectrum, n, denoiser, likelihood, estimates, r_tilde, tau_tilde }
    }
}

impl<D: Denoiser> Iteration for Vamp<D> {
    fn step(&mut self) -> f64 {
        let Self { spectrum, n, denoiser, likelihood, estimates, r_tilde, tau_tilde } = self;
        let Some(Spectrum { lengths, s, v_transposed, projections, outside_count, outside_power }) =
            spectrum
        else {
            return f64::NAN;
        };
        let mut z = projections.clone();
        add_scaled(&mut z, -1.0, &multiplied(s, &v_transposed.apply(r_tilde)));
        let inside = z.iter().zip(&*s).map(|(z, s)| (z * z, s * s * *tau_tilde));
        likelihood.learn_from(inside.chain(repeat_n((*outside_power, 0.0), *outside_count)));

        let delta = likelihood.variance();
        let d: Vec<_> = s.iter().map(|s| s * s * *tau_tilde + delta).collect();
        let b = s.iter().zip(&d).map(|(s, d)| s * s / d).sum::<f64>() / *n;
        // 1 − τ̃b, as a sum of positive terms.
        let unmeasured = (*n - s.len() as f64 + d.iter().map(|d| delta / d).sum::<f64>()) / *n;
        let gamma = b / unmeasured;
        let steps: Vec<_> = (0..s.len()).map(|k| s[k] * z[k] / d[k] / b).collect();
        let mut r = v_transposed.apply_adjoint(&steps);
        add_scaled(&mut r, 1.0, r_tilde);

        let mut slope = 0.0;
        for (index, length) in lengths.iter().enumerate() {
            let precision = gamma * length * length;
            let estimate =
                denoiser.estimate(Seen::from_field(gamma * length * r[index], precision));
            estimates.set(index, estimate);
            slope += estimate.variance * precision / *n;
        }
        denoiser.learn(estimates);

        let slope = slope.min(STEEPEST);
        let odds = slope / (1.0 - slope);
        for (index, r_tilde) in r_tilde.iter_mut().enumerate() {
            let a = estimates.means[index] * lengths[index];
            *r_tilde += DAMPING * (a + (a - r[index]) * odds - *r_tilde);
        }
        *tau_tilde = (DAMPING * (odds / gamma).sqrt() + (1.0 - DAMPING) * tau_tilde.sqrt()).powi(2);
        square(&z)
    }

    fn estimates(&self) -> &Estimates {
        &self.estimates
    }

    fn learned(&self) -> Option<Learned> {
        learned_by(&self.denoiser, &self.likelihood)
    }
}

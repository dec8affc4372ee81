//! The linear half of vector AMP: what y says of x beyond the guess r̃, whose variance is τ̃.
//!
//! ```text
//! z = y − Ar̃        C = τ̃AAᵀ + Δ        b = tr(AᵀC⁻¹A)/N
//! r = r̃ + AᵀC⁻¹z/b        γ = b/(1 − τ̃b)
//! ```
//!
//! C is diagonal among A's singular vectors. Without those it is inverted by conjugate gradients,
//! and the trace is taken along one random vector.

use std::iter::repeat_n;
use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::algorithms::sensing::{Needs, System};
use crate::grid::Stop;
use crate::likelihood::gaussian::Gaussian;
use crate::numerics::conjugate::conjugate_gradients;
use crate::numerics::vector::{add_scaled, dot, multiplied, scaled, square};
use crate::operator::{Form, Operator};

/// Each solve starts from the last, so these need only keep up with the iteration.
const TOLERANCE: f64 = 1e-3;
const MOST_STEPS: usize = 30;

pub struct Linear<'a> {
    /// The unit of each entry of x.
    pub lengths: Vec<f64>,
    /// N, without the entries whose unit is 0.
    pub n: f64,
    way: Way<'a>,
}

enum Way<'a> {
    Spectrum(Spectrum),
    Products(Products<'a>),
}

pub struct Look {
    pub r: Vec<f64>,
    pub gamma: f64,
    /// ‖z‖².
    pub misfit: f64,
}

impl<'a> Linear<'a> {
    pub fn new(system: &'a System, stop: &'a Stop) -> Self {
        let ones = || vec![1.0; system.columns()];
        let is_decomposed = Needs::Spectrum.factorises(system.size());
        let (lengths, way) = if let Form::OrthonormalRows = system.a.form() {
            (ones(), Way::Spectrum(Spectrum::of_orthonormal_rows(system)))
        } else if let Some(spectrum) =
            is_decomposed.then(|| Spectrum::of_unit_columns(system)).flatten()
        {
            (system.norms.to_vec(), Way::Spectrum(spectrum))
        } else {
            (ones(), Way::Products(Products::new(system, stop)))
        };
        let n = lengths.iter().filter(|&&length| length > 0.0).count() as f64;
        Self { lengths, n, way }
    }

    /// The noise takes a step of learning too.
    pub fn look(&mut self, r_tilde: &[f64], tau_tilde: f64, likelihood: &mut Gaussian) -> Look {
        let mut look = match &mut self.way {
            Way::Spectrum(spectrum) => spectrum.step(r_tilde, tau_tilde, self.n, likelihood),
            Way::Products(products) => products.step(r_tilde, tau_tilde, likelihood),
        };
        add_scaled(&mut look.r, 1.0, r_tilde);
        look
    }
}

/// The equations in the basis of A's singular vectors.
struct Spectrum {
    s: Vec<f64>,
    v_transposed: Arc<dyn Operator>,
    /// Uᵀy.
    projections: Vec<f64>,
    /// The dimensions of y outside A's range, and its mean square in them.
    outside_count: usize,
    outside_power: f64,
}

impl Spectrum {
    fn of_orthonormal_rows(system: &System) -> Self {
        Self {
            s: vec![1.0; system.rows()],
            v_transposed: system.a.clone(),
            projections: system.y.clone(),
            outside_count: 0,
            outside_power: 0.0,
        }
    }

    fn of_unit_columns(system: &System) -> Option<Self> {
        let decomposition = system.unit_decomposition()?;
        let [projections, outside] = decomposition.project(&system.y);
        let outside_count = system.rows() - projections.len();
        Some(Self {
            s: decomposition.values.clone(),
            v_transposed: decomposition.v_transposed.clone(),
            projections,
            outside_count,
            outside_power: square(&outside) / outside_count.max(1) as f64,
        })
    }

    /// With r − r̃ in place of r.
    fn step(&self, r_tilde: &[f64], tau_tilde: f64, n: f64, likelihood: &mut Gaussian) -> Look {
        let Self { s, v_transposed, projections, outside_count, outside_power } = self;
        let mut z = projections.clone();
        add_scaled(&mut z, -1.0, &multiplied(s, &v_transposed.apply(r_tilde)));
        let inside = z.iter().zip(s).map(|(z, s)| (z * z, s * s * tau_tilde));
        likelihood.learn_from(inside.chain(repeat_n((*outside_power, 0.0), *outside_count)));

        let delta = likelihood.variance();
        let d: Vec<_> = s.iter().map(|s| s * s * tau_tilde + delta).collect();
        let b = s.iter().zip(&d).map(|(s, d)| s * s / d).sum::<f64>() / n;
        // 1 − τ̃b, as a sum of positive terms.
        let unmeasured = (n - s.len() as f64 + d.iter().map(|d| delta / d).sum::<f64>()) / n;
        let steps: Vec<_> = (0..s.len()).map(|k| s[k] * z[k] / d[k] / b).collect();
        Look { r: v_transposed.apply_adjoint(&steps), gamma: b / unmeasured, misfit: square(&z) }
    }
}

/// The same through G = AᵀA + Δ/τ̃, which also holds if A is tall: AᵀC⁻¹ = G⁻¹Aᵀ/τ̃.
struct Products<'a> {
    system: &'a System,
    stop: &'a Stop,
    /// Random signs, and AᵀA times them.
    probe: [Vec<f64>; 2],
    /// The last solutions, for z and for the probe.
    solutions: [Vec<f64>; 2],
}

impl<'a> Products<'a> {
    fn new(system: &'a System, stop: &'a Stop) -> Self {
        let random = &mut ChaCha8Rng::seed_from_u64(0);
        let signs: Vec<_> =
            (0..system.columns()).map(|_| if random.random() { 1.0 } else { -1.0 }).collect();
        let image = system.a.apply_adjoint(&system.a.apply(&signs));
        Self {
            system,
            stop,
            probe: [signs, image],
            solutions: [(); 2].map(|()| vec![0.0; system.columns()]),
        }
    }

    fn step(&mut self, r_tilde: &[f64], tau_tilde: f64, likelihood: &mut Gaussian) -> Look {
        let Self { system, stop, probe: [signs, image], solutions } = self;
        let delta = likelihood.variance();
        let gram = |x: &[f64]| {
            let mut product = system.a.apply_adjoint(&system.a.apply(x));
            add_scaled(&mut product, delta / tau_tilde, x);
            product
        };
        let z = system.residual(r_tilde);
        for (solution, mut right) in
            solutions.iter_mut().zip([system.a.apply_adjoint(&z), image.clone()])
        {
            add_scaled(&mut right, -1.0, &gram(solution));
            // If it is stopped, the next tick of the clock says so.
            let go_on = || stop.check();
            if let Ok(change) =
                conjugate_gradients(&gram, right, None, TOLERANCE, MOST_STEPS, go_on)
            {
                add_scaled(solution, 1.0, &change);
            }
        }
        let [step, of_probe] = &*solutions;
        // τ̃b, the share of x that y fixes.
        let n = signs.len() as f64;
        let fixed = (dot(signs, of_probe) / n).clamp(f64::EPSILON, 1.0 - f64::EPSILON);
        likelihood.revise(square(&system.a.residual(step, &z)), z.len() as f64, fixed * n);
        Look {
            r: scaled(step, fixed.recip()),
            gamma: fixed / (tau_tilde * (1.0 - fixed)),
            misfit: square(&z),
        }
    }
}

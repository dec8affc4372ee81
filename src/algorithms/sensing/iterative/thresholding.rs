//! Soft thresholding of x + Aᵀz, in units in which each column has length 1.
//!
//! With the Onsager term, z = y − Ax + (‖x‖₀/M)z, this is AMP (Donoho, Maleki and Montanari
//! 2009). Without it, steps must be shorter and the threshold higher (Maleki and Donoho 2010).

use std::ops::Range;

use super::Iteration;
use crate::algorithms::linear::{add_scaled, dot, norm, scaled, square};
use crate::algorithms::sensing::System;
use crate::numerics::gaussian::Moments;
use crate::numerics::roots::unit_ratio;
use crate::theory::l1::{Boundary, Signs};

const RELAXATION: f64 = 0.6;
/// Of the zeros, this share of α passes the plain method's threshold by chance.
const FALSE_ALARMS: f64 = 0.4;
/// At finite N, AMP can swing about a fixed point. It is damped, which leaves that point as it is,
/// once its misfit doubles, as state evolution's never does, or after this many steps.
const UNDAMPED_STEPS: usize = 300;
const DAMPING: f64 = 0.6;
/// The best threshold is 0 at α = 1, where the Onsager term would be 1 and nothing would decay.
/// Within this range of α, the threshold is that of its start.
pub const NEARLY_SQUARE: Range<f64> = 0.97..1.1;

pub fn shrink(value: f64, threshold: f64, signs: Signs) -> f64 {
    match signs {
        Signs::Both => value - value.clamp(-threshold, threshold),
        Signs::Nonnegative => (value - threshold).max(0.0),
    }
}

pub struct Thresholding<'a> {
    system: &'a System,
    signs: Signs,
    /// The threshold, in deviations of the effective noise.
    kappa: f64,
    /// `None` for the plain method.
    onsager: Option<f64>,
    steps: usize,
    rate: f64,
    least_misfit: f64,
    threshold: f64,
    x: Vec<f64>,
    /// x, damped as z is.
    anchors: Vec<f64>,
    residual: Vec<f64>,
    z: Vec<f64>,
}

fn alpha_of(system: &System) -> f64 {
    system.rows() as f64 / system.norms.iter().filter(|&&norm| norm > 0.0).count().max(1) as f64
}

impl<'a> Thresholding<'a> {
    pub fn amp(system: &'a System, signs: Signs) -> Self {
        let alpha = alpha_of(system);
        let alpha = if NEARLY_SQUARE.contains(&alpha) { NEARLY_SQUARE.start } else { alpha };
        let kappa = Boundary::at_alpha(alpha, signs).map_or(0.0, |boundary| boundary.kappa);
        let (x, z) = (vec![0.0; system.columns()], vec![0.0; system.rows()]);
        Self {
            system,
            signs,
            kappa,
            onsager: Some(0.0),
            steps: 0,
            rate: 1.0,
            least_misfit: f64::INFINITY,
            threshold: 0.0,
            anchors: x.clone(),
            x,
            residual: system.y.clone(),
            z,
        }
    }

    pub fn plain(system: &'a System) -> Self {
        let tail = FALSE_ALARMS * alpha_of(system).min(1.0) / 2.0;
        let kappa = unit_ratio((-libm::log(tail)).sqrt(), |kappa| {
            let at = Moments::at(kappa);
            (tail / at.tail, kappa * at.density / at.tail)
        });
        Self { kappa: kappa.unwrap_or(1.0), onsager: None, ..Self::amp(system, Signs::Both) }
    }

    /// The entries that stand well clear of the threshold.
    pub fn clear_support(&self) -> Vec<usize> {
        let noise = norm(&self.z) / (self.z.len() as f64).sqrt();
        let is_clear = |&index: &usize| {
            self.x[index].abs() * self.system.norms[index] + self.threshold > 2.5 * noise
        };
        (0..self.x.len()).filter(|&index| self.x[index] != 0.0).filter(is_clear).collect()
    }

    /// Half of what is nearly a dual vector of basis pursuit, which leaves its constraints room.
    pub fn dual(&self) -> Vec<f64> {
        let length = norm(&self.system.norms) / (self.x.len() as f64).sqrt();
        scaled(&self.z, if self.threshold > 0.0 { 0.5 / (self.threshold * length) } else { 0.0 })
    }
}

impl Iteration for Thresholding<'_> {
    fn step(&mut self) -> f64 {
        let Self { system, signs, rate, x, anchors, residual, z, .. } = self;
        let (rows, memory) = (z.len() as f64, self.onsager.unwrap_or(0.0));
        z.iter_mut()
            .zip(&*residual)
            .for_each(|(z, residual)| *z += *rate * (residual + memory * *z - *z));
        let misfit = square(z);
        if !misfit.is_finite() {
            return misfit;
        }
        let reach = if self.onsager.is_some() { 1.0 } else { RELAXATION };
        self.threshold = reach * self.kappa * (misfit / rows).sqrt();

        // One pass over A makes both products.
        let mut support = 0.0;
        residual.copy_from_slice(&system.y);
        for (index, &length) in system.norms.iter().enumerate().filter(|(_, length)| **length > 0.0)
        {
            let (column, before) = (system.column(index), x[index]);
            anchors[index] = (1.0 - *rate) * anchors[index] + *rate * before;
            x[index] = shrink(
                anchors[index] * length + reach * dot(column, z) / length,
                self.threshold,
                *signs,
            ) / length;
            if x[index] != 0.0 {
                add_scaled(residual, -x[index], column);
                support += 1.0;
            }
        }
        if let Some(onsager) = &mut self.onsager {
            self.steps += 1;
            *onsager = support / rows;
            *rate = if misfit > 4.0 * self.least_misfit || self.steps > UNDAMPED_STEPS {
                DAMPING
            } else {
                *rate
            };
        }
        self.least_misfit = self.least_misfit.min(misfit);
        misfit
    }

    fn x(&self) -> &[f64] {
        &self.x
    }
}

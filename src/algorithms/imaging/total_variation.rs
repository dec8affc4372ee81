//! `total-variation`: the least ½‖y − Ax‖² + λΣ‖(Dx)ᵢ‖, for images that are flat between edges.
//!
//! (Dx)ᵢ holds the step from entry i to the next along each axis, and 0 at the last. Any w with
//! Aᵀw = Dᵀp and every ‖pᵢ‖ ≤ 1 bounds the objective from below. The iterates meet that equation
//! only in the limit, so the proof first mends p by solving DᵀDu = Aᵀw − Dᵀp, which the DCT makes diagonal.

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use super::constants::Constants;
use crate::algorithms::sensing::System;
use crate::algorithms::sensing::convex::first_order::{Penalty, RELAXATION};
use crate::algorithms::sensing::convex::{Bound, Candidate};
use crate::data::Scalar;
use crate::numerics::axes::{Axis, axes, outer_sum};
use crate::numerics::vector::{dot, largest, scaled, sum};
use crate::operator::complex::acting_on;
use crate::operator::{Operator, cosine};

/// The picture has long stopped changing by then.
const TOLERANCE: f64 = 1e-3;
/// Of the step's budget, what goes to p.
const SHARE: f64 = 0.8;

pub struct TotalVariation {
    scalar: Scalar,
    /// With strides in real numbers.
    axes: Vec<Axis>,
    cosine: Arc<dyn Operator>,
    /// Of DᵀD, for each cosine.
    eigenvalues: Vec<f64>,
}

impl TotalVariation {
    pub fn new(shape: &[usize], scalar: Scalar) -> Self {
        let of_axis = |&side: &usize| {
            (0..side)
                .map(|k| (2.0 * libm::sin(FRAC_PI_2 * k as f64 / side as f64)).powi(2))
                .collect()
        };
        let widened = |axis: Axis| Axis { stride: axis.stride * scalar.parts(), ..axis };
        Self {
            scalar,
            axes: axes(shape).into_iter().map(widened).collect(),
            cosine: acting_on(scalar, cosine::basis(shape)),
            eigenvalues: outer_sum(&shape.iter().map(of_axis).collect::<Vec<_>>()),
        }
    }

    /// p += factor·Dx. p has one axis's steps after another's.
    fn add_steps(&self, p: &mut [f64], factor: f64, x: &[f64]) {
        for (Axis { length, stride }, p) in self.axes.iter().zip(p.chunks_exact_mut(x.len())) {
            for (p, x) in p.chunks_exact_mut(length * stride).zip(x.chunks_exact(length * stride)) {
                for ((p, here), next) in p.iter_mut().zip(x).zip(&x[*stride..]) {
                    *p += factor * (next - here);
                }
            }
        }
    }

    /// x += factor·Dᵀp.
    fn add_adjoint(&self, x: &mut [f64], factor: f64, p: &[f64]) {
        for (Axis { length, stride }, p) in self.axes.iter().zip(p.chunks_exact(x.len())) {
            for (x, p) in x.chunks_exact_mut(length * stride).zip(p.chunks_exact(length * stride)) {
                let inner = &p[..p.len() - stride];
                x.iter_mut().zip(inner).for_each(|(x, p)| *x -= factor * p);
                x[*stride..].iter_mut().zip(inner).for_each(|(x, p)| *x += factor * p);
            }
        }
    }

    /// ‖pᵢ‖, once for each part of entry i.
    fn lengths(&self, p: &[f64]) -> Vec<f64> {
        let mut squares = vec![0.0; self.cosine.rows()];
        for along in p.chunks_exact(squares.len()) {
            squares.iter_mut().zip(along).for_each(|(sum, step)| *sum += step * step);
        }
        if self.scalar == Scalar::Complex {
            squares
                .as_chunks_mut()
                .0
                .iter_mut()
                .for_each(|pair: &mut [f64; 2]| *pair = [pair[0] + pair[1]; 2]);
        }
        squares.iter_mut().for_each(|square| *square = square.sqrt());
        squares
    }

    /// To the nearest p with every ‖pᵢ‖ ≤ 1.
    fn clip(&self, p: &mut [f64]) {
        let mut factors = self.lengths(p);
        factors
            .iter_mut()
            .for_each(|length| *length = if *length > 1.0 { length.recip() } else { 1.0 });
        for along in p.chunks_exact_mut(factors.len()) {
            along.iter_mut().zip(&factors).for_each(|(p, factor)| *p *= factor);
        }
    }

    /// To the nearest p with Dᵀp = target, whose mean is 0.
    fn mend(&self, p: &mut [f64], target: &[f64]) {
        let mut rest = target.to_vec();
        self.add_adjoint(&mut rest, -1.0, p);
        let mut waves = self.cosine.apply_adjoint(&rest);
        for (wave, &eigenvalue) in
            waves.chunks_exact_mut(self.scalar.parts()).zip(&self.eigenvalues)
        {
            wave.iter_mut()
                .for_each(|part| *part = if eigenvalue > 0.0 { *part / eigenvalue } else { 0.0 });
        }
        self.add_steps(p, 1.0, &self.cosine.apply(&waves));
    }

    /// Aᵀw, once w has lost the part that would give it a mean.
    fn correlations(&self, system: &System, w: &mut [f64]) -> Vec<f64> {
        Constants::new(&*system.a, self.scalar, largest(&system.norms)).take_from(w);
        system.a.apply_adjoint(w)
    }

    /// ‖D‖² is below this.
    fn gain(&self) -> f64 {
        4.0 * self.axes.len() as f64
    }
}

impl Penalty for TotalVariation {
    fn dual(&self) -> (usize, f64) {
        (self.axes.len() * self.cosine.rows(), SHARE)
    }

    fn descend(&self, moved: &mut [f64], p: &[f64], tau: f64) {
        self.add_adjoint(moved, -tau, p);
    }

    fn ascend(&self, p: &mut [f64], reflected: &[f64], tau: f64) {
        let mut next = p.to_vec();
        self.add_steps(&mut next, SHARE / (tau * self.gain()), reflected);
        self.clip(&mut next);
        p.iter_mut().zip(next).for_each(|(p, next)| *p += RELAXATION * (next - *p));
    }

    fn dual_weight(&self) -> f64 {
        self.gain() / SHARE
    }

    fn certify(
        &self,
        system: &System,
        lambda: f64,
        x: Vec<f64>,
        w: &[f64],
        p: &[f64],
    ) -> Candidate {
        let (mut w, mut p) = (w.to_vec(), p.to_vec());
        let correlations = self.correlations(system, &mut w);
        self.mend(&mut p, &correlations);
        let excess = largest(&self.lengths(&p)).max(1.0);
        p.fill(0.0);
        self.add_steps(&mut p, 1.0, &x);
        let penalty = sum(&self.lengths(&p)) / self.scalar.parts() as f64;
        let slack = penalty - dot(&x, &correlations) / excess;
        Candidate::new(
            system,
            lambda,
            x,
            Bound { w: scaled(&w, excess.recip()), penalty, slack, tolerance: TOLERANCE },
        )
    }

    fn most_halvings(&self) -> usize {
        14
    }

    /// Not the λ that makes x constant, which is far larger, but one that leaves only its broadest parts.
    fn largest_lambda(&self, system: &System) -> f64 {
        largest(&self.correlations(system, &mut system.y.clone()))
    }
}

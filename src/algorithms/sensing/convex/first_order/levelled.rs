//! The equations as S(Kx − t) = 0, with S diagonal and ‖K‖ ≤ 1.
//!
//! If A can be decomposed, K is its right singular vectors, and the steps do not feel how unequal
//! S is. Otherwise K is A over its norm.

use std::sync::Arc;

use crate::algorithms::sensing::shared::Decomposition;
use crate::algorithms::sensing::{Needs, System};
use crate::grid::{Stop, Stopped};
use crate::numerics::vector::{add_scaled, largest, multiplied, norm, scaled};
use crate::operator::product::Scaled;
use crate::operator::{Form, Operator};

pub struct Levelled<'a> {
    pub k: Arc<dyn Operator>,
    pub targets: Vec<f64>,
    pub gains: Vec<f64>,
    decomposition: Option<&'a Decomposition>,
    /// The part of y that no x can give, where that is known.
    pub outside: Vec<f64>,
}

impl<'a> Levelled<'a> {
    pub fn new(system: &'a System, stop: &Stop) -> Result<Self, Stopped> {
        let is_stored = matches!(system.a.form(), Form::Dense(_) | Form::Sparse(_));
        let is_decomposed = is_stored && Needs::Spectrum.factorises(system.size());
        if let Some(decomposition) = is_decomposed.then(|| system.decomposition()).flatten() {
            let [projections, outside] = decomposition.project(&system.y);
            let gains = decomposition.values.clone();
            let targets = projections.iter().zip(&gains).map(|(part, gain)| part / gain).collect();
            let k = decomposition.v_transposed.clone();
            return Ok(Self { k, targets, gains, decomposition: Some(decomposition), outside });
        }
        let gain = Some(system.largest_gain(stop)?).filter(|&gain| gain > 0.0).unwrap_or(1.0);
        let k = if gain == 1.0 {
            system.a.clone()
        } else {
            Arc::new(Scaled(gain.recip(), system.a.clone()))
        };
        let targets = scaled(&system.y, gain.recip());
        Ok(Self {
            k,
            gains: vec![gain; targets.len()],
            targets,
            decomposition: None,
            outside: Vec::new(),
        })
    }

    /// The root mean square of an x that would give y through the strongest directions.
    pub fn typical_entry(&self) -> f64 {
        norm(&multiplied(&self.targets, &self.gains))
            / largest(&self.gains)
            / (self.k.columns() as f64).sqrt()
    }

    /// The w that goes with A as v goes with K.
    pub fn dual(&self, v: &[f64], lambda: f64) -> Vec<f64> {
        let own: Vec<_> = v.iter().zip(&self.gains).map(|(v, gain)| -v / gain).collect();
        let Some(Decomposition { u, .. }) = self.decomposition else { return own };
        let mut w = u.apply(&own);
        if lambda > 0.0 {
            add_scaled(&mut w, lambda.recip(), &self.outside);
        }
        w
    }
}

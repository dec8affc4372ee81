//! How brightly the coils together see each pixel: √Σ|s|².

use crate::numerics::vector::{largest, square};
use crate::operator::coils::Coils;

/// A pixel that is seen this faintly, against the brightest, would be all noise. ESPIRiT's maps are
/// 0 outside the object.
const UNSEEN: f64 = 1e-3;

pub struct Shading {
    /// 0 at the pixels that no coil sees.
    pub inverse: Vec<f64>,
}

impl Shading {
    pub fn of(coils: &Coils) -> Self {
        let gains = coils.gains();
        let least = UNSEEN * UNSEEN * largest(&gains);
        let inverse = |&gain: &f64| if gain > least { gain.sqrt().recip() } else { 0.0 };
        Self { inverse: gains.iter().map(inverse).collect() }
    }

    pub fn unseen(&self) -> usize {
        self.inverse.iter().filter(|&&inverse| inverse == 0.0).count()
    }

    /// From squared error in what the coils see to squared error in x, if it is spread evenly.
    pub fn amplification(&self) -> f64 {
        square(&self.inverse) / (self.inverse.len() - self.unseen()).max(1) as f64
    }
}
